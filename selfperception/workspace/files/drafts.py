"""Removing the hidden drafts that a killed `forget` or `restore` has left in a workspace."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from pathlib import Path

from avatar_dsl.errors import SelfPerceptionError, printable
from selfperception.draft_files import remove_drafts
from selfperception.workspace.files.appending import LOCK_WAIT, try_lock
from selfperception.workspace.files.folder import Folder
from selfperception.workspace.files.memory_files import memory_files

KEPT = ".unapproved"  # The folder of what `restore` has replaced.


@contextmanager
def drafting(folder: Folder, approved_names: Iterable[str]) -> Iterator[None]:
    """Write drafts only within this. It locks the workspace, so any draft found on entry was abandoned."""
    with ExitStack() as cleanup:
        try:
            _lock(folder.root.path, cleanup)
            for parent in _folders_with_drafts(folder, approved_names):
                with suppress(FileNotFoundError, NotADirectoryError):
                    remove_drafts(parent)
        except OSError as error:
            place = printable(str(error.filename or folder.root.path))
            raise SelfPerceptionError(f"{place}: cannot clear old drafts: {error.strerror}") from None
        yield


def _lock(root: str, cleanup: ExitStack) -> None:
    if sys.platform == "win32":  # It locks no folder, but neither does it remove a draft that is open.
        return
    descriptor = os.open(root, os.O_RDONLY)
    cleanup.callback(os.close, descriptor)
    deadline = time.monotonic() + LOCK_WAIT
    while not try_lock(descriptor, cleanup):
        if time.monotonic() > deadline:
            raise SelfPerceptionError(
                f"{printable(root)}: another program has kept it locked for {LOCK_WAIT} s"
            )
        time.sleep(0.005)


def _folders_with_drafts(folder: Folder, approved_names: Iterable[str]) -> set[Path]:
    """A draft is beside the file that it was to replace, and a killed `restore` may have moved that away."""
    places = memory_files(folder)
    places += [found.place for found in folder.files(date.max, False)]  # The day chooses only notes.
    # To make a Path for each of many notes would take longer than to find them.
    parents = {os.path.dirname(place.path) for place in places if not place.refusal}  # noqa: PTH120
    parent_names = {name.rpartition("/")[0] for name in approved_names}
    for name in (KEPT, "memory", *filter(None, parent_names)):
        parents.update(place.path for place in folder.at(name) if not place.refusal)
    return {Path(parent) for parent in (*parents, folder.root.path)}
