"""An open store, and its transactions."""

from __future__ import annotations

import copy
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, Dialect, Executable, Row, Select, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from avatar_dsl.errors import printable
from selfperception.crew.store import image_holds, migrations
from selfperception.crew.store.connections import Connections
from selfperception.crew.store.location import (
    LONG_QUERY_SECONDS,
    QUERY_SECONDS,
    WAIT_SECONDS,
    Db,
    QueryTimeoutError,
    StoreError,
    locate,
)
from selfperception.crew.store.overwriting import MARKER
from selfperception.crew.store.postgresql import PostgresqlConnections
from selfperception.crew.store.sqlite import SqliteConnections
from selfperception.crew.store.tables import version
from selfperception.settings import STALE_AFTER, Limits

UNHEALTHY_SECONDS = 60  # After a query has met damage.

_FORMAT: Select[Any] = select(version.c.version_num)
_log = logging.getLogger("selfperception")


@dataclass(frozen=True)
class Tx:
    """One transaction, with who is acting and when. Service functions take one."""

    connection: Connection
    actor: str
    now: float
    stale_after: float
    limits: Limits
    cleanup: ExitStack  # Runs when the transaction ends.

    def run(self, statement: Executable, *parameters: Any) -> Any:
        return self.connection.execute(statement, *parameters)

    def rows(self, statement: Executable) -> list[Row[Any]]:
        return list(self.connection.execute(statement))

    def row(self, statement: Executable) -> Row[Any] | None:
        return self.connection.execute(statement).first()


class Store:
    """Safe to share between threads, and to use on both sides of a fork."""

    def __init__(
        self,
        db: Db,
        *,
        create: bool = False,
        stale_after: float | None = None,
        wait: float = WAIT_SECONDS,
        query_seconds: float = QUERY_SECONDS,
        migrate: bool = True,
    ) -> None:
        location = replace(locate(db), wait=wait, query_seconds=query_seconds)
        self.location = location
        self.stale_after = _read_stale_after(stale_after)
        self.limits = Limits.from_environment()
        self.clock: Callable[[], float] = time.time
        self.is_sqlite = location.url is None
        self.connections: Connections
        if location.url:
            self.connections = PostgresqlConnections(location, location.url)
        else:
            self.connections = SqliteConnections(location)
        self.close = self.connections.close  # It holds no reference to the store.
        self.attached: dict[str, Any] = {}  # What higher layers keep for as long as the store exists.
        self._authorize: Callable[[Tx], None] | None = None
        self._waiting_since: float | None = None
        try:
            in_memory = self.is_sqlite and location.path is None
            self.was_created = self._prepare(create or in_memory, migrate)
        except BaseException:
            self.close()
            raise

    def for_request(self, authorize: Callable[[Tx], None]) -> Self:
        """The same store, for one caller. Each of its writes calls `authorize` inside the transaction.

        The wait of its first write counts from now, so time in a queue for a thread is part of it.
        """
        store = copy.copy(self)
        store._authorize = authorize
        store._waiting_since = time.monotonic()
        return store

    def for_long_work(self) -> Self:
        """The same store, for work whose queries grow with it, such as a migration or an import."""
        store = copy.copy(self)
        store.location = replace(self.location, query_seconds=LONG_QUERY_SECONDS)
        return store

    @contextmanager
    def read(self) -> Iterator[Tx]:
        """A consistent view, which waits for no writer."""
        with self._as_store_errors(), self.connections.use(), self.connections.engine.begin() as connection:
            self.connections.limit_queries(connection, self.location.query_seconds)
            self.connections.begin_read(connection)
            with ExitStack() as cleanup:
                yield Tx(connection, "", self.clock(), self.stale_after, self.limits, cleanup)

    def write(self, actor: str, *, wait: float | None = None) -> AbstractContextManager[Tx]:
        """Writers take turns across all workers, so a race has one winner and the audit log one order.

        Do only database work in it: parse, draw, compare and fetch before or after.
        """
        if wait is None:
            wait = self.location.wait
        return self._write(actor, wait, exclusive=True)

    def write_rows(self) -> AbstractContextManager[Tx]:
        """For a write that is not audited and locks the rows that it reads: it need not wait its turn."""
        return self._write("", self.location.wait, exclusive=False)

    @contextmanager
    def erase(self, actor: str) -> Iterator[Tx]:
        """A write whose deleted rows must also leave the disk. It warns if they cannot do so yet."""
        with self.write(actor) as tx:
            yield tx
        self.finish_erasure()

    def finish_erasure(self) -> None:
        """Delete removed members' images, and take deleted rows off the disk."""
        store = copy.copy(self)
        store._authorize = None  # The act is done, even if its caller's token has ended since.
        store._waiting_since = None
        try:
            image_holds.release(store, image_holds.REMOVAL)
            with self._as_store_errors():
                obstacle = self.connections.finish_erasure()
        except StoreError as error:  # The rows are deleted all the same, so the act has not failed.
            obstacle = str(error)
        if obstacle:
            _log.warning("the erasure is not yet complete: %s", obstacle)

    def look_up(self, query: Select[Any], wanted: Collection[str], **values: object) -> list[Any]:
        """The plain rows of a query that every block needs. It is compiled once, and skips SQLAlchemy.

        The first column is the key that was asked for. A row with any other key could be another agent's,
        from a connection that was shared by mistake, so it is never given out (AD-727, rule 7).
        """
        rows = self._fetch(query, values)
        if any(row[0] not in wanted for row in rows):
            self.close()
            raise self.location.unusable("the database answered with a row that was not asked for")
        return rows

    def check_health(self) -> None:
        """Raise unless the store can be read, is in today's format, and has shown no damage lately."""
        formats = [row[0] for row in self._fetch(_FORMAT, {})]
        if not formats or formats[0] in migrations.REVISIONS[:-1]:
            raise self.location.unusable("it is in an older format. `selfperception init` migrates it.")
        if self.connections.damage:
            found_at, description = self.connections.damage
            if time.monotonic() - found_at < UNHEALTHY_SECONDS:
                raise self.location.unusable(f"it is damaged: {description}")

    def damaged(self, description: str) -> StoreError:
        """The error for damage, which also fails the health check for a while."""
        self.connections.damage = time.monotonic(), description
        return self.location.unusable(f"it is damaged: {description}")

    @contextmanager
    def _write(self, actor: str, wait: float, *, exclusive: bool) -> Iterator[Tx]:
        deadline = (self._waiting_since or time.monotonic()) + wait
        self._waiting_since = None
        connections = self.connections
        with self._as_store_errors(wait), connections.use():
            queue = connections.writers if exclusive else connections.row_writers
            if not queue.acquire(timeout=_seconds_until(deadline)):
                raise self._locked_error(wait)
            try:
                with connections.engine.connect() as connection:
                    with connection.begin(), ExitStack() as cleanup:
                        connections.limit_queries(connection, self.location.query_seconds)
                        connections.begin_write(connection, _seconds_until(deadline), exclusive=exclusive)
                        tx = Tx(connection, actor, self.clock(), self.stale_after, self.limits, cleanup)
                        # A revocation needs the exclusive lock. Without that lock, the check comes last.
                        if self._authorize and exclusive:
                            self._authorize(tx)
                        yield tx
                        if self._authorize and not exclusive:
                            self._authorize(tx)
                        connections.check_before_commit(connection)
                    connections.check_after_commit(connection)
            finally:
                queue.release()

    def _fetch(self, query: Select[Any], values: dict[str, object]) -> list[Any]:
        dialect = self.connections.engine.dialect
        compiled = _compile_once(query, dialect)
        parameters: Any = compiled.defaults | values
        if compiled.positions:
            parameters = [parameters[name] for name in compiled.positions]
        try:
            return self.connections.fetch(compiled.sql, parameters)
        except (SQLAlchemyError, dialect.loaded_dbapi.Error) as error:
            raise self._store_error(error, self.location.wait) from error

    @contextmanager
    def _as_store_errors(self, wait: float | None = None) -> Iterator[None]:
        if wait is None:
            wait = self.location.wait
        try:
            yield
        except (SQLAlchemyError, sqlite3.Error, QueryTimeoutError) as error:
            raise self._store_error(error, wait) from error

    def _store_error(self, error: BaseException, wait: float) -> StoreError:
        if isinstance(error, DBAPIError) and error.orig:
            error = error.orig
        if self.connections.is_locked(error):
            return self._locked_error(wait)
        first_line = printable(str(error).partition("\n")[0])
        if self.connections.is_damage(error):
            return self.damaged(first_line)
        return self.location.unusable(first_line)

    def _locked_error(self, wait: float) -> StoreError:
        return self.location.unusable(f"another writer has held it for {wait:g} s")

    def _prepare(self, create: bool, migrate: bool) -> bool:
        """Whether the store was made. Nothing is written until it is known to be ours, and not too new."""
        revision = None
        if self._find_or_make_file(create):
            with self.read() as tx:
                revision = migrations.read_revision(tx.connection, self.location)
        if revision is None and not create:
            raise self.location.missing()
        if revision is None or (migrate and revision != migrations.REVISIONS[-1]):
            revision = self._upgrade()
        if migrate and isinstance(self.connections, SqliteConnections):
            with self._as_store_errors():
                self.connections.stamp_file()
        return revision is None

    def _find_or_make_file(self, create: bool) -> bool:
        """False if the store needs a file and has none."""
        path = self.location.path
        if path is None:
            return True
        try:
            if create and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                Path(f"{path}{MARKER}").unlink(missing_ok=True)
                path.touch(0o600)
            return path.exists()
        except OSError as error:
            raise StoreError(f"{self.location}: cannot make a store there: {error.strerror}") from None

    def _upgrade(self) -> str | None:
        """Bring the store to the newest format. Returns the format that it had, or None if it was empty."""
        newest = migrations.REVISIONS[-1]
        if self.is_sqlite:
            self._use_write_ahead_log()
        with self.for_long_work().write("") as tx:
            # Read again under the lock, since another process may have upgraded it first.
            revision = migrations.read_revision(tx.connection, self.location)
            has_erased = migrations.upgrade(tx.connection, revision)
        if has_erased:
            self.finish_erasure()
        if revision not in (None, newest):
            message = "%s: the store was migrated from format %s to %s, which earlier releases do not open"
            _log.warning(message, self.location, revision, newest)
        return revision

    def _use_write_ahead_log(self) -> None:
        # This one statement does not wait for a busy store. Whoever holds it is setting the same mode.
        for tries_left in reversed(range(50)):
            try:
                with (
                    self._as_store_errors(),
                    self.connections.use(),
                    self.connections.engine.connect() as connection,
                ):
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                    return
            except StoreError:
                if not tries_left:
                    raise
                time.sleep(0.02)


def _seconds_until(deadline: float) -> float:
    return max(0, deadline - time.monotonic())


def _read_stale_after(stale_after: float | None) -> float:
    with suppress(TypeError, ValueError):
        if stale_after is None:
            stale_after = float(os.environ.get("SELFPERCEPTION_STALE_AFTER") or STALE_AFTER)
        seconds = float(stale_after)
        if seconds > 0:
            return seconds
    raise StoreError("stale_after, or SELFPERCEPTION_STALE_AFTER, must be a number of seconds above 0")


class _CompiledQuery(NamedTuple):
    sql: str
    defaults: dict[str, Any]
    positions: list[str] | None  # The parameters' names in order, for a driver that takes them as a list.


_compiled_queries: dict[tuple[Select[Any], str], _CompiledQuery] = {}


def _compile_once(query: Select[Any], dialect: Dialect) -> _CompiledQuery:
    key = query, dialect.name
    if key not in _compiled_queries:
        compiled = query.compile(dialect=dialect)
        _compiled_queries[key] = _CompiledQuery(str(compiled), dict(compiled.params), compiled.positiontup)
    return _compiled_queries[key]
