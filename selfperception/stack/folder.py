"""Finding a workspace's files, in any letter case, without being led out of it."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from avatar_dsl.caching import cached_property
from avatar_dsl.syntax.files import FilePath, as_text
from avatar_errors import InputError, Problem, printable
from selfperception.stack.layers import FILES, PRIVATE, Layer

MAX_BYTES = 10_000_000
MAX_NOTES = 200  # Of the two days.
MAX_SKILL_FOLDERS = 5000
SKILL_DEPTH = 3
SKILL_HOMES = ("skills", ".agents/skills", ".claude/skills")  # Of two skills with one name, the first wins.

LEADS_OUT = "it is a link that leads out of the workspace and the allowed folders"
NOTE = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})(?:[-_ ].*)?\.md", re.IGNORECASE | re.DOTALL)
# A file that has become a link or a pipe since it was looked at is neither followed nor waited for.
SAFELY = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class Unusable(Exception):
    """Why a file is refused."""


class Place(NamedTuple):
    name: str  # From the workspace, as it is spelled.
    path: str  # With links resolved.
    is_linked: bool = False
    status: os.stat_result | None = None
    refusal: str | None = None

    def read(self, count: int = MAX_BYTES + 1) -> bytes:
        if self.refusal or self.status is None:
            raise Unusable(self.refusal)
        if not stat.S_ISREG(self.status.st_mode):
            raise Unusable("it is not a regular file")
        if self.status.st_size > MAX_BYTES:
            raise Unusable(f"it has {self.status.st_size:,} bytes, and the limit is 10 MB")
        try:
            descriptor = os.open(self.path, os.O_RDONLY | SAFELY)
            try:
                return os.read(descriptor, min(count, self.status.st_size))
            finally:
                os.close(descriptor)
        except OSError as error:
            raise Unusable(f"cannot read it: {error.strerror}") from None


class Found(NamedTuple):
    layer: Layer
    kind: str
    place: Place


def text_of(data: bytes) -> str:
    try:
        return as_text("", data)
    except InputError as error:
        raise Unusable(f"it is {error.problems[0].message}. Save it as UTF-8") from None


class Folder:
    """A workspace as it is now."""

    def __init__(self, path: FilePath, allowed: Iterable[FilePath]) -> None:
        self.root = Place("", os.path.realpath(path))
        self._inside = [Path(os.path.realpath(one)) for one in (path, *allowed)]
        try:
            self._names = sorted(os.listdir(self.root.path))
        except OSError as error:
            hint = "A workspace is the folder that holds SOUL.md and AGENTS.md."
            raise InputError(Problem(f"cannot list it: {error.strerror}", hint, os.fspath(path))) from None
        self.note_folders = [one for one in self.called("memory") if one.refusal or _is_folder(one)]

    def called(self, name: str) -> list[Place]:
        """Whatever has that name in some letter case; the exact spelling first."""
        spellings = [one for one in self._names if one.lower() == name.lower()]
        return [self.look(self.root, one) for one in sorted(spellings, key=lambda one: one != name)]

    def files(self, today: date, with_skills: bool) -> list[Found]:
        """In load order. Nothing is opened. A file that is reached twice is found once."""
        found = [Found(layer, kind, place) for kind, layer in FILES.items() for place in self.called(kind)]
        found += [Found("capability", "skills", place) for place in (self._skills() if with_skills else ())]
        lessons, notes = self._in_memory(today)
        found = [Found("memory", "lessons", place) for place in lessons] + found
        found += [Found("memory", "note", place) for place in notes]
        owners: dict[object, Found] = {}
        # A file's own name is preferred to a link. In a tie the private layer gets it, so nothing leaks.
        for one in sorted(found, key=lambda one: (one.place.is_linked, one.layer not in PRIVATE)):
            owners.setdefault(_identity(one.place), one)
        kept = []
        for one in found:
            owner = owners[_identity(one.place)]
            if one.layer not in PRIVATE and (owner.layer in PRIVATE or self._is_among_notes(one.place)):
                refusal = "it is another name for a file of the relationship or memory layer"
                kept.append(one._replace(place=one.place._replace(refusal=refusal)))
            elif owner.layer != one.layer and one.layer == "boundaries":
                # Whoever is given only the boundaries must still get them.
                kept = [other for other in kept if other is not owner] + [one]
                owners[_identity(one.place)] = one
            elif owner is one:
                kept.append(one)
        return kept

    def look(self, parent: Place, entry: str) -> Place:
        name, path = f"{parent.name}/{entry}".removeprefix("/"), f"{parent.path}{os.sep}{entry}"
        is_link = False
        try:
            status = os.lstat(path)
            if is_link := stat.S_ISLNK(status.st_mode):
                path = os.path.realpath(path)
                if not any(map(Path(path).is_relative_to, self._inside)):
                    return Place(name, path, True, None, LEADS_OUT)
                status = os.lstat(path)
        except OSError as error:
            refusal = "it is a link to nothing" if is_link else f"cannot read it: {error.strerror}"
            return Place(name, path, is_link, None, refusal)
        return Place(name, path, is_link or parent.is_linked, status)

    def listed(self, folder: Place) -> list[str]:
        if folder.refusal:
            raise Unusable(folder.refusal)
        try:
            return os.listdir(folder.path)
        except OSError as error:
            raise Unusable(f"cannot list it: {error.strerror}") from None

    def _in_memory(self, today: date) -> tuple[list[Place], list[Place]]:
        """The lessons, and the notes of the two days."""
        days = str(today - timedelta(1)), str(today)
        lessons, notes = [], []
        for folder in self.note_folders:
            try:
                listed = self.listed(folder)
            except Unusable as why:
                notes.append(folder._replace(refusal=str(why)))
                continue
            lessons += [self.look(folder, one) for one in listed if one.lower() == "lessons.md"]
            names = [one for one in listed if one.startswith(days) and NOTE.fullmatch(one)]
            names.sort(key=lambda name: name[:-3])
            if len(names) > MAX_NOTES:
                too_many = f"the two days have {len(names):,} notes, and only the last {MAX_NOTES} are read"
                notes.append(folder._replace(refusal=too_many))
            notes += [self.look(folder, name) for name in names[-MAX_NOTES:]]
        return sorted(lessons, key=lambda place: place.name, reverse=True), notes

    def _skills(self) -> list[Place]:
        homes = []
        for home in SKILL_HOMES:
            top, _, inner = home.partition("/")
            for place in self.called(top):
                if not inner:
                    homes.append(place)
                elif os.path.lexists(f"{place.path}{os.sep}{inner}"):
                    homes.append(place if place.refusal else self.look(place, inner))
        skills: list[Place] = []
        seen = set()
        waiting = [(home, 0) for home in reversed(homes)]
        while waiting:
            folder, depth = waiting.pop()
            if (not folder.refusal and not _is_folder(folder)) or _identity(folder) in seen:
                continue
            seen.add(_identity(folder))
            if len(seen) > MAX_SKILL_FOLDERS:
                too_many = f"it and those after it are past the limit of {MAX_SKILL_FOLDERS:,} folders"
                return [*skills, folder._replace(refusal=too_many)]
            try:
                names = sorted(self.listed(folder))
            except Unusable as why:
                skills.append(folder._replace(refusal=str(why)))
                continue
            own = [name for name in names if name.lower() == "skill.md"]
            skills += [self.look(folder, name) for name in own]
            if depth < SKILL_DEPTH and not (own and depth):
                names = [name for name in names if name[0] != "." and name not in ("node_modules", *own)]
                waiting += [(self.look(folder, name), depth + 1) for name in reversed(names)]
        return skills

    def _is_among_notes(self, place: Place) -> bool:
        folders = [Path(one.path) for one in self.note_folders if not one.refusal]
        if place.is_linked and (
            any(map(Path(place.path).is_relative_to, folders)) or _identity(place) in self._linked_from_notes
        ):
            return True
        status = place.status
        return status is not None and status.st_nlink > 1 and (status.st_dev, status.st_ino) in self._inodes

    @cached_property
    def _inodes(self) -> set[tuple[int, int]]:
        """Of every file among the notes. Only a hard link needs them."""
        inodes = set()
        for folder in (one for one in self.note_folders if not one.refusal):
            with suppress(OSError):
                for note in filter(Path.is_file, Path(folder.path).iterdir()):
                    status = note.stat()
                    inodes.add((status.st_dev, status.st_ino))
        return inodes

    @cached_property
    def _linked_from_notes(self) -> set[object]:
        """What the notes of any day lead to, where they are links."""
        targets = set()
        for folder in (one for one in self.note_folders if not one.refusal):
            with suppress(OSError), os.scandir(folder.path) as entries:
                names = [one.name for one in entries if one.is_symlink() and NOTE.fullmatch(one.name)]
                targets |= {_identity(self.look(folder, name)) for name in names}
        return targets


def _is_folder(place: Place) -> bool:
    return place.status is not None and stat.S_ISDIR(place.status.st_mode)


def _identity(place: Place) -> object:
    if place.refusal or place.status is None:
        return printable(place.name), place.refusal
    return (place.status.st_dev, place.status.st_ino) if place.status.st_ino else place.path
