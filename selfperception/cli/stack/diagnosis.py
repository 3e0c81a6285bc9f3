"""What `stack doctor` found, printed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from selfperception.cli.output import print_table, say

if TYPE_CHECKING:
    from selfperception.workspace.checks.doctor import Diagnosis

MAX_SOURCES = 20  # How many sources are printed with one remark.


def print_diagnosis(found: Diagnosis) -> None:
    rows = [
        (layer.layer, layer.state, f"{layer.characters:,}", ", ".join(layer.sources))
        for layer in found.layers
    ]
    print_table(("LAYER", "STATE", "CHARACTERS", "FROM"), rows)
    status = "It is protected." if found.is_protected else "It is not protected."
    say(f"\nThe private stack takes {found.characters:,} of {found.budget:,} characters. {status}")
    for fault in found.faults:
        say(f"\n{fault.source}: {fault.kind}: {fault.detail}\n  Symptom: {fault.symptom}\n  Fix: {fault.fix}")
    for remark in found.remarks:
        sources = ", ".join(remark.sources[:MAX_SOURCES])
        if len(remark.sources) > MAX_SOURCES:
            sources += f", and {len(remark.sources) - MAX_SOURCES:,} more (see --json)"
        say(f"\nnote: {sources}\n  {remark.detail}")
