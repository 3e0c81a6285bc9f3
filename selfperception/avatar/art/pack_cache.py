"""What decoding a costume's pictures has shown, kept in the user's cache folder. It holds no picture.

An entry is named after all that it depends on, so a change leads to another entry and none is ever stale.
The folder is safe to delete.
"""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import PIL
from platformdirs import user_cache_path

import avatar_dsl
from selfperception.avatar.art.pack_files import Candidate
from selfperception.draft_files import replace_file

MAX_ENTRIES = 1_000
# A file system's clock may tick this slowly, so a newer file could change again and keep its times.
SETTLING_SECONDS = 2


def name_entry(candidates: Mapping[str, Candidate]) -> str | None:
    """None if a picture has no file that vouches for it."""
    facts: list[object] = []
    settled = time.time() - SETTLING_SECONDS
    for label, candidate in sorted(candidates.items()):
        if candidate.file is None:
            return None
        try:
            status = candidate.file.stat()
        except (OSError, ValueError):
            return None
        if status.st_ctime > settled:
            return None
        picture = (label, candidate.name, candidate.cell, candidate.frames, candidate.fps)
        facts.append((picture, str(candidate.file), _identify_file(status)))
    return name_facts(facts)


def name_facts(facts: list[object]) -> str:
    """The name of the entry that depends on nothing but these and our code."""
    return hashlib.sha256(json.dumps([_CODE, facts]).encode()).hexdigest()


def read_entry(name: str) -> bytes | None:
    with suppress(OSError, RuntimeError):  # The second is for a user with no home.
        return (_get_folder() / name).read_bytes()
    return None


def write_entry(name: str, data: bytes) -> None:
    """The oldest entries make room. Where nothing can be written, nothing is."""
    with suppress(OSError, RuntimeError):
        folder = _get_folder()
        folder.mkdir(0o700, parents=True, exist_ok=True)
        replace_file(folder / name, data, 0o600)
        entries = list(folder.iterdir())
        if len(entries) > MAX_ENTRIES:
            entries.sort(key=os.path.getmtime)
            for entry in entries[:-MAX_ENTRIES]:
                entry.unlink(missing_ok=True)


def _get_folder() -> Path:
    return user_cache_path("selfperception") / "art"


def _identify_file(status: os.stat_result) -> tuple[int, ...]:
    """A program can set a file's `mtime` back, but not its `ctime`."""
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _identify_code() -> list[object]:
    """It changes with any installation or edit of the code that reads art."""
    folders = (Path(__file__).parent, Path(avatar_dsl.__file__).parent)
    sources = sorted(source for folder in folders for source in folder.glob("*.py"))
    return [PIL.__version__, *(_identify_file(source.stat()) for source in sources)]


_CODE = _identify_code()  # As it is loaded, since it may be upgraded while a process runs.
