"""Adding an entry to the memory layer."""

from __future__ import annotations

import os
from datetime import datetime
from pathlib import Path
from typing import Literal

from avatar_errors import InputError, Problem, SelfPerceptionError, printable
from selfperception.stack.appending import append_whole, opened_to_append
from selfperception.stack.folder import MAX_BYTES, Folder, Place, Unusable, text_of
from selfperception.stack.layers import LESSONS
from selfperception.stack.markers import on_one_line

MAX_ENTRY = 4000

Destination = Literal["today", "memory", "lessons"]


def append(folder: Folder, text: str, now: datetime, to: Destination) -> Path:
    """Add the entry to the file's end. If that fails, the file is left as it was."""
    if not isinstance(text, str) or not text.strip() or len(text) > MAX_ENTRY:
        raise InputError(Problem(f"an entry is text of 1 to {MAX_ENTRY:,} characters"))
    lines = [on_one_line(line.expandtabs()).rstrip() for line in text.strip().splitlines()]
    lines[0] = f"- {now:{'%H:%M' if to == 'today' else '%Y-%m-%d'}} {lines[0].removeprefix('- ')}"
    name = {"today": f"memory/{now.date()}.md", "memory": "MEMORY.md", "lessons": LESSONS}[to]
    try:
        place = _target(folder, name)
        name = place.name
        if place.status or place.refusal:
            place.read(0)  # Refuses what is not a regular file, or is too large.
        if place.status and not _is_memory(folder, place, now):
            raise Unusable("it is another name for a file of another layer")
        with opened_to_append(place.path) as file:
            # Read under the lock, where no other writer's failed entry is half written.
            append_whole(file, place.path, _entry(lines, file.read(MAX_BYTES + 1)))
    except (Unusable, OSError) as why:
        raise SelfPerceptionError(
            f"{printable(name)}: cannot add to it: {getattr(why, 'strerror', why)}"
        ) from None
    return Path(folder.root.path, name)


def _entry(lines: list[str], before: bytes) -> bytes:
    """The bytes to add to a file that holds `before`."""
    text_of(before)
    end = "\r\n" if b"\r\n" in before else "\n"
    start = end * (before.removeprefix(b"\xef\xbb\xbf")[-1:] not in (b"", b"\n"))
    entry = (start + f"{end}  ".join(lines) + end).encode()
    if len(before) + len(entry) > MAX_BYTES:
        raise Unusable("it would be over the limit of 10 MB")
    return entry


def _target(folder: Folder, name: str) -> Place:
    """The file of that name in any letter case, or where it is to be made."""
    parent, entry = folder.root, name.removeprefix("memory/")
    if entry != name:
        if not folder.note_folders:
            Path(parent.path, "memory").mkdir(exist_ok=True)
        parent = folder.note_folders[0] if folder.note_folders else folder.look(parent, "memory")
    spellings = sorted(one for one in folder.listed(parent) if one.lower() == entry.lower())
    if spellings:
        return folder.look(parent, entry if entry in spellings else spellings[0])
    return Place(f"{parent.name}/{entry}".removeprefix("/"), f"{parent.path}{os.sep}{entry}")


def _is_memory(folder: Folder, place: Place, now: datetime) -> bool:
    others = [one.place for one in folder.files(now.date(), True) if one.layer != "memory"]
    return not any(other.path == place.path and not other.refusal for other in others)
