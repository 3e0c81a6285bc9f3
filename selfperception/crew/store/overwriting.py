"""Noticing that another file was copied over a SQLite store that is in use.

The copy keeps the file's inode, and SQLite would mix the old write-ahead log into it. So the file's header
carries a stamp. A checkpoint only ever moves that stamp forward, and a copy brings another or an earlier one.
"""

from __future__ import annotations

import os
import secrets
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from selfperception.crew.store.location import Location

HOW_TO_RESTORE = "`selfperception restore FILE` puts a backup in its place."
# An empty file with this ending lies beside an overwritten store. Every process refuses it, until a restore.
MARKER = "-overwritten"

FileId = tuple[int, int] | None  # The device and the inode, or None where there is no file.


@dataclass(frozen=True)
class Stamp:
    identity: int = 0  # Random, and different in each backup. 0 in a file that has no stamp yet.
    generation: int = 0  # Raised by the first write after each checkpoint.
    schema: int = 0  # SQLite's own count of schema changes, which its tools alter in a copy.

    def can_follow(self, earlier: Stamp) -> bool:
        """Whether checkpoints can have turned a file with the `earlier` stamp into one with this."""
        if not earlier.identity:
            return True
        if self.identity != earlier.identity:
            return False
        return self.generation >= earlier.generation and self.schema >= earlier.schema

    def fits_log(self, with_log: Stamp) -> bool:
        """Whether a file with this stamp belongs to the log through which `with_log` was read before."""
        if not with_log.identity:
            return True
        if not self.identity:
            return with_log.generation == 0  # The first stamp has not reached the file yet.
        return self.identity == with_log.identity and self.generation >= with_log.generation - 1


class FileWatch:
    """Watches the file that a pool has open. Each check raises `StoreError` once it has been overwritten."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._name = os.path.realpath(location.path) if location.path else ""
        self._file: FileId = None
        # What each file had when it was last read. Around a restore, threads have two files open.
        self._stamps: dict[FileId, Stamp] = {}
        self._changed_at = 0
        self._is_overwritten = False

    def check_new_connection(self, connection: sqlite3.Connection, file: FileId) -> None:
        if file is None:
            return
        if self._check(file, read_stamp(connection)) is not None:
            self._file = file

    def check_if_changed(self) -> None:
        """Cheap enough for every use of the store."""
        if self._file is None:
            return
        self._refuse_if_known()
        with suppress(OSError):  # The pool reports a file that is gone.
            changed_at = os.stat(self._name).st_ctime_ns  # noqa: PTH116  As in `file_id`.
            if changed_at != self._changed_at:
                self._check(self._file, Stamp())
                self._changed_at = changed_at

    def begin_write(self, connection: sqlite3.Connection, file: FileId) -> None:
        """Call this with the write lock held, and the file that this connection has open."""
        if file is None:
            return
        with_log = read_stamp(connection)
        in_file = self._check(file, with_log)
        if in_file is None or not in_file.identity:
            return
        if in_file.schema > with_log.schema:
            self._mark_and_refuse()
        if in_file.generation == with_log.generation:
            connection.execute(f"PRAGMA user_version = {with_log.generation + 1}")

    def follow_checkpoint(self, connection: sqlite3.Connection, file: FileId) -> None:
        """If the file has caught up with the log, start the next generation at once.

        The log then tells every process which generation the file must have, even one that has been idle.
        """
        self.check_if_changed()
        in_file = self._stamps.get(file, Stamp())
        if not in_file.identity:
            return
        # If the store is busy or the disk is full, the next write does this.
        with suppress(sqlite3.OperationalError), connection:
            if read_stamp(connection).generation == in_file.generation:
                connection.execute("BEGIN IMMEDIATE")
                self.begin_write(connection, file)

    def _check(self, file: FileId, with_log: Stamp) -> Stamp | None:
        """The file's own stamp, or None if the name has passed to another file, as in a restore."""
        self._refuse_if_known()
        earlier = self._stamps.get(file, Stamp())
        try:
            in_file = _read_stamp_without_log(Path(self._name))
        except sqlite3.Error as error:
            raise self._location.unusable(str(error)) from error
        if file_id(self._name) != file:
            return None
        if not in_file.can_follow(earlier) or not in_file.fits_log(with_log):
            self._mark_and_refuse()
        self._stamps[file] = in_file
        return in_file

    def _refuse_if_known(self) -> None:
        if self._is_overwritten or os.access(self._name + MARKER, os.F_OK):
            self._refuse()

    def _mark_and_refuse(self) -> NoReturn:
        self._is_overwritten = True
        with suppress(OSError):
            Path(self._name + MARKER).touch(0o600)
        self._refuse()

    def _refuse(self) -> NoReturn:
        raise self._location.unusable(f"another file was copied over it. {HOW_TO_RESTORE}")


def read_stamp(connection: sqlite3.Connection) -> Stamp:
    (identity,) = connection.execute("PRAGMA application_id").fetchone()
    (generation,) = connection.execute("PRAGMA user_version").fetchone()
    (schema,) = connection.execute("PRAGMA schema_version").fetchone()
    return Stamp(identity, generation, schema)


def give_new_identity(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {1 + secrets.randbelow(2**31 - 1)}")
    connection.execute("PRAGMA user_version = 0")


def file_id(name: str) -> FileId:
    try:
        status = os.stat(name)  # noqa: PTH116  Every block pays for this, and pathlib doubles the cost.
    except OSError:
        return None
    return status.st_dev, status.st_ino


def file_uri(path: Path, mode: str) -> str:
    return f"{path.absolute().as_uri()}?mode={mode}"


def _read_stamp_without_log(path: Path) -> Stamp:
    """Through SQLite, because closing a file that we opened ourselves would drop this process's locks."""
    with closing(sqlite3.connect(file_uri(path, "ro&immutable=1"), uri=True)) as connection:
        try:
            # During a checkpoint the file may be shorter than its header says. This lets SQLite read it.
            connection.execute("PRAGMA writable_schema = ON")
            return read_stamp(connection)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            return Stamp()
