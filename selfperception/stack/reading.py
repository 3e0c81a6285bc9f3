"""From a folder to the parts of the layers that were asked for. No other file is opened."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from selfperception.stack.capabilities import Capability, listing, skill_in
from selfperception.stack.folder import Folder, Found, Unusable, text_of
from selfperception.stack.layers import Layer
from selfperception.stack.markers import label
from selfperception.stack.memory.files import older_memory
from selfperception.stack.parts import LeftOut, Part, tidy


@dataclass(frozen=True)
class Edit:
    """A guarded file that is not on disk as it was approved."""

    file: str
    state: str  # A sentence's end, such as "proposal 3 waits for the Captain".
    is_decided: bool = False


@dataclass(frozen=True)
class CaptainsNote:
    """A note that came with a decision on a file. It is for the agent, and not for a group."""

    proposal_id: int
    file: str
    outcome: str
    text: str


@dataclass
class Reading:
    layers: Collection[Layer]
    today: date
    found: list[Found]
    parts: list[Part] = field(default_factory=list)
    refused: list[LeftOut] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)  # The kinds of which a file was refused.
    is_protected: bool = False
    edits: list[Edit] = field(default_factory=list)
    notes: list[CaptainsNote] = field(default_factory=list)  # Those that no stack has shown yet.
    older_memory: str = ""  # A line on the memory files that a stack does not show.
    unrecorded: str | None = None  # Why the store did not take what has changed.

    def text(self, kind: str) -> str:
        return "".join(part.text for part in self.parts if part.kind == kind)


def read(folder: Folder, layers: Collection[Layer], today: date) -> Reading:
    found = [one for one in folder.files(today, "capability" in layers) if one.layer in layers]
    reading = Reading(layers, today, found)
    skills: list[Capability] = []
    for layer, kind, place in found:
        try:
            if kind == "skills":
                skills += filter(None, [skill_in(place)])
                continue
            text = tidy(text_of(place.read()))
        except Unusable as why:
            reading.refused.append(LeftOut(layer, label(place.name), "refused", f"refused: {why}"))
            reading.unread.add(kind)
            continue
        # A checkout that cannot make links holds a copy in place of each.
        if kind == "note" or not any((part.kind, part.text) == (kind, text) for part in reading.parts):
            reading.parts.append(Part(layer, kind, place.name, text))
    if "memory" in layers:
        reading.older_memory = older_memory(folder, {one.place.name for one in found})
    if skills:
        part, left_out = listing("skills", skills)
        reading.parts.append(part)
        reading.refused += left_out
    return reading
