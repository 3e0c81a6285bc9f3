"""From a folder to the parts of the layers that were asked for. No other file is opened."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from selfperception.workspace.capabilities import listing
from selfperception.workspace.files.added_files import parse_added_files, settings_text
from selfperception.workspace.files.folder import Folder
from selfperception.workspace.files.memory_files import older_memory
from selfperception.workspace.files.places import LayerFile, Unusable, decode_text
from selfperception.workspace.layers import SETTINGS, Layer
from selfperception.workspace.markers import label
from selfperception.workspace.parts import LeftOut, Part, tidy
from selfperception.workspace.skills.reading import Skill, read_skill
from selfperception.workspace.skills.requirements import Machine

if TYPE_CHECKING:
    from selfperception.crew.records import CaptainsNote


@dataclass(frozen=True)
class Edit:
    """A guarded file that is not on disk as it was approved."""

    file: str
    layer: Layer
    state: str  # A sentence's end, such as "proposal 3 waits for the Captain".
    is_decided: bool = False


@dataclass
class Reading:
    layers: Collection[Layer]
    today: date
    found: list[LayerFile]
    parts: list[Part] = field(default_factory=list)
    refused: list[LeftOut] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)  # The kinds of which a file was refused, and why.
    skills: list[Skill] = field(default_factory=list)  # Also those that this machine cannot use.
    hidden_skills: list[str] = field(default_factory=list)  # The files that ask not to be listed.
    added: dict[str, Layer] = field(default_factory=dict)  # By the settings in force.
    absent: list[str] = field(default_factory=list)  # The added files that are not there.
    settings: str = ""  # The text of self-model.toml on disk. It is read with the boundaries.
    is_partly_loaded: bool = False  # The host has loaded some files itself, so `parts` lacks them.
    is_protected: bool = False
    edits: list[Edit] = field(default_factory=list)
    notes: list[CaptainsNote] = field(default_factory=list)  # Those that no stack has shown yet.
    older_memory: str = ""  # A line on the memory files that a stack does not show.
    unrecorded: str | None = None  # Why the store did not take what has changed.

    def text(self, kind: str) -> str:
        if kind == SETTINGS:
            return self.settings
        return "".join(part.text for part in self.parts if part.kind == kind)

    def refuse(self, layer: Layer, kind: str, name: str, why: Unusable) -> None:
        self.refused.append(LeftOut(layer, label(name), "refused", f"refused: {why}"))
        self.unread.setdefault(kind, f"refused: {why}")


def read(folder: Folder, layers: Collection[Layer], today: date) -> Reading:
    files = folder.files(today, with_skills="capability" in layers)
    found = [file for file in files if file.layer in layers]
    reading = Reading(layers, today, found, added=folder.added)
    reading.absent = [path for path, layer in folder.added.items() if layer in layers and not folder.at(path)]
    if "boundaries" in layers:  # If the settings cannot be used, some boundaries may be missing.
        try:
            reading.settings = settings_text(folder)
            parse_added_files(reading.settings)
        except Unusable as why:
            reading.refuse("boundaries", SETTINGS, SETTINGS, why)
    machine = Machine()
    for file in found:
        try:
            if file.kind == "skills":
                _add_skill(reading, file, machine)
            else:
                _add_part(reading, file)
        except Unusable as why:
            reading.refuse(file.layer, file.kind, file.place.name, why)
    if "memory" in layers:
        reading.older_memory = older_memory(folder, {file.place.name for file in found})
    skills = [skill.capability for skill in reading.skills if not skill.unmet]
    if skills:
        part, left_out = listing("skills", skills)
        reading.parts.append(part)
        reading.refused += left_out
    return reading


def _add_skill(reading: Reading, file: LayerFile, machine: Machine) -> None:
    skill = read_skill(file.place, machine)
    if skill:
        reading.skills.append(skill)
    else:
        reading.hidden_skills.append(file.place.name)


def _add_part(reading: Reading, file: LayerFile) -> None:
    text = tidy(decode_text(file.place.read()))
    # A checkout that cannot make links holds a copy in place of each.
    if file.kind != "note" and any(part.kind == file.kind and part.text == text for part in reading.parts):
        return
    reading.parts.append(Part(file.layer, file.kind, file.place.name, text))
