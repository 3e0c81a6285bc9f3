"""Adding an entry to the memory layer."""

from __future__ import annotations

import os
from datetime import datetime
from pathlib import Path
from typing import Literal

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError, printable
from selfperception.stack.folder import MAX_BYTES, SAFELY, Folder, Place, Unusable, text_of
from selfperception.stack.layers import LESSONS
from selfperception.stack.markers import on_one_line

MAX_ENTRY = 4000

Destination = Literal["today", "memory", "lessons"]


def append(folder: Folder, text: str, now: datetime, to: Destination) -> Path:
    """One write to the file's end, so writers need no lock and none can lose another's entry."""
    if not isinstance(text, str) or not text.strip() or len(text) > MAX_ENTRY:
        raise InputError(Problem(f"an entry is text of 1 to {MAX_ENTRY:,} characters"))
    lines = [on_one_line(line.expandtabs()).rstrip() for line in text.strip().splitlines()]
    lines[0] = f"- {now:{'%H:%M' if to == 'today' else '%Y-%m-%d'}} {lines[0].removeprefix('- ')}"
    name = {"today": f"memory/{now.date()}.md", "memory": "MEMORY.md", "lessons": LESSONS}[to]
    try:
        place = _target(folder, name)
        name, before = place.name, place.read() if place.status or place.refusal else b""
        text_of(before)
        if place.status and not _is_memory(folder, place, now):
            raise Unusable("it is another name for a file of another layer")
        end = "\r\n" if b"\r\n" in before else "\n"
        start = end * (before.removeprefix(b"\xef\xbb\xbf")[-1:] not in (b"", b"\n"))
        entry = (start + f"{end}  ".join(lines) + end).encode()
        if len(before) + len(entry) > MAX_BYTES:
            raise Unusable("it would be over the limit of 10 MB")
        descriptor = os.open(place.path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | SAFELY, 0o666)
        try:
            if os.write(descriptor, entry) < len(entry):
                raise Unusable("the disk took only part of the entry")
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except (Unusable, OSError) as why:
        raise SelfPerceptionError(
            f"{printable(name)}: cannot add to it: {getattr(why, 'strerror', why)}"
        ) from None
    return Path(folder.root.path, name)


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
