"""Where Claude Code keeps a folder's transcripts."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_KEPT = 200  # Of a longer folder name, this much is kept and a hash is added.
_STARTED_IN = re.compile(rb'"cwd": ?("(?:[^"\\]|\\.)*")')


def transcripts_of(folder: Path, top: Path) -> Iterator[Path]:
    """Newest first: those of sessions that began in the folder, then those from above it in the project."""
    projects = Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser() / "projects"
    for start in (folder, *(parent for parent in folder.parents if parent.is_relative_to(top))):
        name, found = _encoded(str(start)), []
        for path in projects.glob(f"{name[:_KEPT]}{'*' * (len(name) > _KEPT)}/*.jsonl"):
            with suppress(OSError):
                if path.is_file() and not path.name.startswith("agent-"):
                    found.append((path.stat().st_mtime, path))
        yield from (path for _, path in sorted(found, reverse=True) if not _is_anothers(path, start))


def _encoded(folder: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", lambda one: "-" * (1 + (ord(one[0]) > 0xFFFF)), folder)


def _is_anothers(path: Path, folder: Path) -> bool:
    """`a/b` and `a-b` share one place, and the other's work must not be sent."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        if found := _STARTED_IN.search(file.read(1 << 20)):
            began = json.loads(found[1])
            return began != str(folder) and _encoded(began)[:_KEPT] == _encoded(str(folder))[:_KEPT]
    return False
