"""Connections to a SQLite file, which may be deleted or replaced while it is open, or to memory."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import Lock, RLock
from typing import Any
from weakref import WeakSet, ref

from sqlalchemy import Connection

from selfperception.crew.store import overwriting
from selfperception.crew.store.connections import Connections
from selfperception.crew.store.forking import ForkGuard
from selfperception.crew.store.location import MEMORY, WAIT_SECONDS, Location, StoreError
from selfperception.crew.store.overwriting import HOW_TO_RESTORE, FileId, FileWatch, file_id, file_uri
from selfperception.crew.store.sqlite_driver import FileConnection, get_driver, make_engine, result_code

POOL_SIZE = 8
ERASURE_TRIES = 20
ERASURE_PAUSE = 0.05


class SqliteConnections(Connections):
    def __init__(self, location: Location) -> None:
        super().__init__(location)
        if location.path:
            self._name: str | None = str(location.path)
            self._log_name = _find_log_name(location.path)
            size = POOL_SIZE
            overflow = -1  # No limit.
        else:
            self._name = None
            self._log_name = ""
            # Memory lasts as long as its one connection, which the pool lends to one thread at a time.
            size = 1
            overflow = 0
        with _fork_guard:
            self.engine = make_engine(self._connect, size=size, overflow=overflow, wait=location.wait)
        # A plain list, because SQLAlchemy's pool would cost a block more than its query does.
        self._for_lookups: list[sqlite3.Connection] = []
        # Not a WeakSet, which cannot be listed while another thread adds to it.
        self._connections_made: set[ref[FileConnection]] = set()
        self.writers = self.row_writers = Lock()
        self._file: FileId = None  # What the pool's connections have open.
        self._log: FileId = None
        self._watch = FileWatch(location)
        self._pid = os.getpid()
        self._current_uses: list[None] = []  # A list, because appending is atomic and adding is not.
        self._was_forked_in_use = False
        with _fork_guard:
            _leave_parents_connections()
            _all_pools.add(self)

    @contextmanager
    def use(self) -> Iterator[None]:
        with _fork_guard:
            _leave_parents_connections()
            if self._was_forked_in_use:
                raise self.location.unusable(
                    "this process was forked during a transaction. Fork between calls."
                )
            self._follow_file()
            self._current_uses.append(None)
            try:
                yield
            finally:
                self._current_uses.pop()

    def fetch(self, sql: str, parameters: Any) -> list[Any]:
        with self.use():
            if self._name is None:
                with closing(self.engine.raw_connection()) as pooled:
                    return list(pooled.execute(sql, parameters))
            idle = self._for_lookups
            try:
                connection = idle.pop()
            except IndexError:
                connection = self._connect()
            try:
                return connection.execute(sql, parameters).fetchall()
            finally:
                if idle is self._for_lookups and len(idle) < POOL_SIZE:
                    idle.append(connection)
                else:
                    connection.close()

    def close(self) -> None:
        with _fork_guard:
            _leave_parents_connections()
            # Closing mixes the log into the file, after which no one could tell that it was overwritten.
            with suppress(StoreError):
                self._watch.check_if_changed()
            self._close_idle()

    def stamp_file(self) -> None:
        """Give the file its first stamp, unless it has one."""
        if self._name is None:
            return
        with self.use(), closing(self._connect()) as connection:
            if overwriting.read_stamp(connection).identity:
                return
            connection.execute("BEGIN IMMEDIATE")
            if not overwriting.read_stamp(connection).identity:  # Another may have been first.
                overwriting.give_new_identity(connection)
            connection.execute("COMMIT")
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            self._watch.check_if_changed()

    def limit_queries(self, connection: Connection, seconds: float) -> None:
        get_driver(connection).query_seconds = seconds

    def begin_read(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN").close()

    def begin_write(self, connection: Connection, wait: float, *, exclusive: bool) -> None:
        with self._waiting(connection, wait):
            connection.exec_driver_sql("BEGIN IMMEDIATE").close()
        driver = get_driver(connection)
        self._watch.begin_write(driver, driver.file)

    def check_before_commit(self, connection: Connection) -> None:
        if self._name and get_driver(connection).file != file_id(self._name):
            raise self.location.unusable("its file was deleted or replaced during a write, which was undone.")
        self._watch.check_if_changed()

    def check_after_commit(self, connection: Connection) -> None:
        driver = get_driver(connection)
        with self._waiting(connection, 0):
            self._watch.follow_checkpoint(driver, driver.file)

    def is_locked(self, error: BaseException) -> bool:
        return result_code(error) == sqlite3.SQLITE_BUSY

    def is_damage(self, error: BaseException) -> bool:
        return result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

    def finish_erasure(self) -> str | None:
        """Empties the write-ahead log. While that waits for a reader it stops writers, so it never waits."""
        for _ in range(ERASURE_TRIES):
            with self.use(), self.engine.connect() as connection, self._waiting(connection, 0):
                if not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    driver = get_driver(connection)
                    self._watch.follow_checkpoint(driver, driver.file)
                    return None
            time.sleep(ERASURE_PAUSE)
        return (
            "another connection is using the store, so deleted rows are still in its files. "
            "Run `selfperception init` when that has ended, to remove them."
        )

    @contextmanager
    def _waiting(self, connection: Connection, seconds: float) -> Iterator[None]:
        driver = get_driver(connection)
        driver.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
        try:
            yield
        finally:
            if not connection.invalidated:  # SQLAlchemy closes a connection whose query was interrupted.
                driver.execute(f"PRAGMA busy_timeout = {self.location.wait * 1000:.0f}")

    def _connect(self) -> sqlite3.Connection:
        file = file_id(self._name) if self._name else None
        # mode=rw never makes a file, so a store that is moved away is an error and not an empty crew.
        connection = sqlite3.connect(
            file_uri(self.location.path, "rw") if self.location.path else MEMORY,
            uri=True,
            timeout=self.location.wait,
            isolation_level=None,
            check_same_thread=False,
            factory=FileConnection,
        )
        try:
            # The last statement reads the file, and so opens its write-ahead log.
            connection.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA schema_version;"
            )
            self._watch.check_new_connection(connection, file)
        except BaseException:
            connection.close()
            raise
        connection.file = file
        self._connections_made.add(ref(connection, self._connections_made.discard))
        if self._name and self._file is None:
            self._file = file
            self._log = file_id(self._log_name)
        return connection

    def _follow_file(self) -> None:
        """Move to a restored file. Refuse if the file is gone, or no longer belongs with its log."""
        if self._name is None or self._file is None:
            return
        file = file_id(self._name)
        log = file_id(self._log_name)
        if file == self._file:
            self._watch.check_if_changed()
            self._log = self._log or log
            if log != self._log:
                if self._open_connections():
                    raise self.location.unusable(
                        "its -wal file was deleted. Restart every program that uses it."
                    )
                self._file = self._log = None  # SQLite itself deletes it, when the last connection closes.
        elif file is None:
            raise self.location.unusable(f"its file was deleted or moved. {HOW_TO_RESTORE}")
        elif log and log == self._log:
            raise self.location.unusable(f"its file was replaced, but not its -wal file. {HOW_TO_RESTORE}")
        else:
            self._close_idle()
            self._log_name = _find_log_name(self._name)
            self.damage = None

    def _open_connections(self) -> list[FileConnection]:
        connections = [reference() for reference in self._connections_made.copy()]
        return [connection for connection in connections if connection and not connection.is_closed]

    def _close_all(self) -> None:
        """Call it while no connection is in use. It also closes those that an earlier `close` had to skip."""
        self._close_idle()
        if not self._was_forked_in_use:
            for connection in self._open_connections():
                connection.close()

    def _close_idle(self) -> None:
        if not self._was_forked_in_use:
            self._file = self._log = None
            self._watch = FileWatch(self.location)
            idle = self._for_lookups
            self._for_lookups = []
            with suppress(IndexError):  # Other threads may be taking from the list too.
                while True:
                    idle.pop().close()
            self.engine.dispose()


@contextmanager
def plain_connection(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    """A connection of its own, for a file that is copied or checked."""
    uri = file_uri(path, mode)
    with _fork_guard, closing(sqlite3.connect(uri, timeout=WAIT_SECONDS, uri=True)) as connection:
        yield connection


def _find_log_name(path: Path | str) -> str:
    """SQLite follows links, and keeps its write-ahead log beside the real file."""
    return f"{os.path.realpath(path)}-wal"


def _close_files() -> None:
    _leave_parents_connections()
    for pool in list(_all_pools):
        if pool.location.path:
            pool._close_all()


def _leave_parents_connections() -> None:
    """In a new child, close whatever the parent had open. A host such as uWSGI forks with no warning."""
    global _pid
    if _pid == os.getpid():
        return
    with _leaving_locks.setdefault(os.getpid(), RLock()), ExitStack() as readers:
        inherited = [pool for pool in _all_pools if pool._pid != os.getpid()]
        for pool in inherited:
            pool.writers = pool.row_writers = Lock()
            pool._pid = os.getpid()
            if pool._current_uses:
                pool._was_forked_in_use = True
            if pool._was_forked_in_use:
                _never_closed.append(pool)
            elif pool.location.path and pool._open_connections():
                # A file's last connection to close would copy and delete the log, on the parent's outdated
                # view of it. A read-only one cannot, so that is made the last.
                with suppress(sqlite3.Error):
                    reader = readers.enter_context(plain_connection(pool.location.path, "ro"))
                    reader.execute("PRAGMA schema_version").fetchall()
        for pool in inherited:
            if pool.location.path:
                pool._close_all()
        readers.close()
        _pid = os.getpid()


_all_pools: WeakSet[SqliteConnections] = WeakSet()
_never_closed: list[SqliteConnections] = []  # Closing one would undo its parent's transaction.
_pid = os.getpid()
_leaving_locks: dict[int, RLock] = {}
_fork_guard = ForkGuard(_close_files)
