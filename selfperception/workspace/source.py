"""Where a workspace's texts come from: its folder, and the store if the workspace is protected."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError, printable, quoted
from avatar_dsl.syntax.files import FilePath
from selfperception.crew.refusals import not_found
from selfperception.crew.store.default import is_any_store
from selfperception.workspace.files.folder import Folder
from selfperception.workspace.layers import Layer
from selfperception.workspace.protection import marker_file
from selfperception.workspace.stack.reading import Reading, read
from selfperception.workspace.warning_log import WarningLog

if TYPE_CHECKING:
    from selfperception.workspace.protection.protection import Protection


class Source:
    """Reads a protected workspace's approved texts, and refuses to read it without its store."""

    def __init__(
        self, path: FilePath, allow: Iterable[FilePath] | None, db: FilePath | None, must_be_protected: bool
    ) -> None:
        if isinstance(allow, str | Path):
            allow = [allow]
        self.path = absolute_path(path)
        self.warnings = WarningLog()
        self._allowed = [absolute_path(folder) for folder in allow or ()]
        self._db = db
        self._must_be_protected = must_be_protected
        self._protections: dict[Path, Protection] = {}  # One at most; see `protection`.
        try:
            self.folder()
        except InputError:  # A folder that is gone can still have its texts fetched, or erased.
            if not (self.has_store() and self.protection().find()):
                raise
        for folder in self._allowed:
            if not os.path.isdir(folder):  # noqa: PTH112  It answers "no" where pathlib raises.
                raise InputError(Problem("there is no such folder to allow", source=str(folder)))

    def folder(self, settings: str | None = None) -> Folder:
        return Folder(self.path, self._allowed, settings)

    def has_store(self) -> bool:
        return bool(self._protections) or is_any_store(self._db)

    def protection(self, *, may_create: bool = False) -> Protection:
        # A folder alone needs no database library.
        from selfperception.workspace.protection.protection import Protection

        if not self.has_store():
            self._refuse_if_marked()
            if not may_create:
                raise not_found("protected workspace at", str(self.path))
        if self.path not in self._protections:
            # Of threads that open the store at once, the first wins. A lock could be left held by a fork.
            opened = Protection(self._db, self.path, may_create=may_create)
            if self._protections.setdefault(self.path, opened) is not opened:
                opened.store.close()
        return self._protections[self.path]

    def read(
        self, layers: Collection[Layer], now: datetime, *, by_captain: bool = False, reopen: bool = False
    ) -> Reading:
        def from_disk(settings: str | None = None) -> Reading:
            return read(self.folder(settings), layers, now.date())

        if self.has_store():
            reading = self.protection().held(from_disk, by_captain=by_captain, reopen=reopen)
        else:
            reading = from_disk()
        warnings = []
        if reading.unrecorded:
            warnings.append(f"a change was not recorded: {reading.unrecorded}")
        self.warnings.update(frozenset(layers), warnings)
        self._check_protection(reading.is_protected)
        return reading

    def approved_folder(self) -> Folder:
        """If the workspace is protected, only the approved settings add files to this folder's layers."""
        settings = None
        if self.has_store():
            settings = self.protection().approved_settings()
        self._check_protection(settings is not None)
        return self.folder(settings)

    @contextmanager
    def changing_memory(self, moment: datetime) -> Iterator[None]:
        if self._must_be_protected:
            self.read((), moment)
        yield
        try:
            if self.has_store():
                self.read(["memory"], moment)
        except SelfPerceptionError as error:  # The file is written, so this is no failure.
            self.warnings.update("entry", [f"the entry is not yet logged: {error}"])
        else:
            self.warnings.update("entry", [])

    def _check_protection(self, is_protected: bool) -> None:
        if is_protected:
            return
        if self.has_store():
            self.protection().refuse_moved_without_marker(self.folder())
        else:
            self._refuse_if_marked()
        if self._must_be_protected:
            hint = "Check --db and the folder's path, or run `selfperception stack protect`."
            raise InputError(Problem("this workspace is not protected in the store", hint, str(self.path)))

    def _refuse_if_marked(self) -> None:
        """For when there is no store."""
        marker = marker_file.find(self.path)
        if marker:
            raise marker_file.not_in_store(self.path, marker, None)


def absolute_path(path: object) -> Path:
    name = path
    if isinstance(name, os.PathLike):
        name = os.fspath(name)
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise InputError(Problem(f"{quoted(path)} is not a folder's path"))
    try:
        return Path(name).expanduser().absolute()
    except (OSError, RuntimeError) as error:
        raise InputError(Problem(printable(str(error)), source=name)) from None
