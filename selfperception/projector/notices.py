"""What an agent is told beyond its description."""

from __future__ import annotations

import re
from dataclasses import dataclass

from avatar_errors import InputError, Problem, printable, quoted
from selfperception.projector.version_history import VERSION_HISTORY

PIPELINE_VERSION = VERSION_HISTORY[-1].version

_VERSION = re.compile(r"v?([0-9]{1,9})\.([0-9]{1,9})\.([0-9]{1,9})", re.IGNORECASE)
_NO_MARKERS = str.maketrans("[]", "()")


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to tell the agent. `id` names it, and is not shown to the agent."""

    id: str
    text: str

    def _line(self) -> str:
        """The text as one line without square brackets, so that it cannot close or forge a block."""
        return f"notice: {printable(self.text).translate(_NO_MARKERS)}\n"


def version_number(version: object) -> tuple[int, ...]:
    match = _VERSION.fullmatch(version.strip()) if isinstance(version, str) else None
    if not match:
        hint = f"A version is three numbers, such as {PIPELINE_VERSION}."
        raise InputError(Problem(f"{quoted(version)} is not a pipeline version", hint))
    return tuple(map(int, match.groups()))


def version_notices(previous: str | None, current: str) -> tuple[Notice, ...]:
    """The notice, if one is due, for an agent whose last block had the version `previous`."""
    if previous is None:
        return ()
    old, new = version_number(previous), version_number(current)
    if old == new:
        return ()
    shown = ".".join(map(str, old))
    changes = [entry.change for entry in VERSION_HISTORY if old < version_number(entry.version) <= new]
    sentences = (
        f"The pipeline that draws and describes you {'changed' if old < new else 'went back'} "
        f"from version {shown} to {current}.",
        *changes,
        "Any difference that this makes comes from the software, not from you.",
    )
    return (Notice(f"pipeline:{shown}:{current}", " ".join(sentences)),)
