"""What `doctor` says of files that are not loaded, or not as their authors may expect. None is a problem."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from selfperception.workspace.files.folder import Folder
from selfperception.workspace.files.skill_files import HOMES
from selfperception.workspace.layers import SETTINGS
from selfperception.workspace.markers import label
from selfperception.workspace.stack.reading import Reading

MAX_FOLDERS = 5000
MAX_NAMED = 1000

_NOT_LOADED = f"Not loaded. To add one to a layer, name it in {SETTINGS}."


@dataclass(frozen=True)
class Remark:
    detail: str
    sources: tuple[str, ...]


def make_remarks(folder: Folder, reading: Reading) -> list[Remark]:
    """One remark for each detail, with all the files that it is true of."""
    by_detail: dict[str, list[str]] = {}
    for source, detail in (*_on_skills(reading), *_on_other_files(folder, reading)):
        by_detail.setdefault(detail, []).append(label(source))
    if reading.older_memory:
        by_detail["Its other files are not loaded, and `stack recall` searches them."] = ["memory/"]
    return [Remark(detail, tuple(sources)) for detail, sources in by_detail.items()]


def _on_skills(reading: Reading) -> Iterator[tuple[str, str]]:
    for skill in reading.skills:
        if skill.unmet:
            yield skill.capability.where, f"Not listed: {skill.unmet}."
        elif skill.flaw:
            yield skill.capability.where, f"Listed, but {skill.flaw}."
    for name in reading.hidden_skills:
        yield name, "Not listed: it has disable-model-invocation."


def _on_other_files(folder: Folder, reading: Reading) -> Iterator[tuple[str, str]]:
    loaded = {file.place.path for file in reading.found}
    names = (
        name
        for name, path in _markdown_files(folder)
        if name.endswith("/") or os.path.realpath(path) not in loaded
    )
    for count, name in enumerate(islice(names, MAX_NAMED + 1)):
        if name.endswith("/") or count == MAX_NAMED:
            yield name, "The search for files that are not loaded reached its limit here."
        else:
            yield name, _NOT_LOADED


def _markdown_files(folder: Folder) -> Iterator[tuple[str, Path]]:
    """Those nearest the top first. Past the limit, the last is a folder."""
    waiting = deque([("", Path(folder.root.path))])
    count = 0
    while waiting:
        prefix, parent = waiting.popleft()
        count += 1
        if count > MAX_FOLDERS:
            yield prefix, parent
            return
        with suppress(OSError), os.scandir(parent) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                name = prefix + entry.name
                if entry.name[0] == "." or entry.name == "node_modules" or name.lower() in (*HOMES, "memory"):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append((f"{name}/", Path(entry.path)))
                elif name.lower().endswith(".md"):
                    yield name, Path(entry.path)
