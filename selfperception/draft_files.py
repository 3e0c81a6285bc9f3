"""A file is replaced whole or not at all, by writing a draft and renaming that over it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """An unused hidden name in the same folder. A file that still has it at the end is removed."""
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        yield draft
    finally:
        if os.path.lexists(draft):  # Removing raises in a read-only folder, even if there is no such file.
            draft.unlink()
