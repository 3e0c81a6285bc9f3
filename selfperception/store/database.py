"""An open store, and its transactions."""

from __future__ import annotations

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Dialect, Engine, Executable, Row, Select, inspect, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from avatar_dsl.errors import printable
from selfperception.settings import Limits
from selfperception.store import migrations
from selfperception.store.location import WAIT_SECONDS, Db, StoreError, locate
from selfperception.store.tables import metadata

STALE_AFTER = 60.0

_WRITERS_LOCK = 727  # Any number that no other user of the database takes.
_LOCK_NOT_AVAILABLE = "55P03"


@dataclass(frozen=True)
class Tx:
    """One transaction, with who is acting and when. Service functions take one."""

    connection: Connection
    actor: str
    now: float
    stale_after: float
    limits: Limits

    def run(self, statement: Executable, *parameters: Any) -> Any:
        return self.connection.execute(statement, *parameters)

    def rows(self, statement: Executable) -> list[Row[Any]]:
        return list(self.connection.execute(statement))

    def row(self, statement: Executable) -> Row[Any] | None:
        return self.connection.execute(statement).first()


class Store:
    def __init__(
        self,
        db: Db,
        *,
        create: bool = False,
        stale_after: float | None = None,
        wait: float = WAIT_SECONDS,
        migrate: bool = True,
    ) -> None:
        self.location = replace(locate(db), wait=wait)
        self._patience = f"SELECT set_config('lock_timeout', '{wait * 1000:.0f}', true)"
        self.stale_after = _seconds(stale_after)
        self.limits = Limits.from_environment()
        self.clock: Callable[[], float] = time.time
        self.is_sqlite = self.location.url is None
        self.engine = self.location.engine()
        self._for_blocks = self.location.engine_for_blocks() or self.engine
        self.close = partial(_dispose, self.engine, self._for_blocks)  # It holds no reference to the store.
        try:
            in_memory = self.is_sqlite and self.location.path is None
            self.was_created = self._prepare(create or self.location.is_default or in_memory, migrate)
        except BaseException:
            self.close()
            raise

    def read(self) -> AbstractContextManager[Tx]:
        """A consistent view, which waits for no writer."""
        return self._transaction("", "BEGIN", "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")

    @contextmanager
    def write(self, actor: str, *, wait: float | None = None) -> Iterator[Tx]:
        """Writers take turns across all workers, so a race has one winner and the audit log one order."""
        millis = f"{(self.location.wait if wait is None else wait) * 1000:.0f}"
        locking = (
            f"SELECT set_config('lock_timeout', '{millis}', true), pg_advisory_xact_lock({_WRITERS_LOCK})"
        )
        with self._transaction(actor, f"PRAGMA busy_timeout = {millis}", locking) as tx:
            if self.is_sqlite:
                tx.connection.exec_driver_sql("BEGIN IMMEDIATE").close()
            yield tx

    def write_rows(self) -> AbstractContextManager[Tx]:
        """For a write that is not audited and locks the rows that it reads: it need not wait its turn."""
        return self._transaction("", "BEGIN IMMEDIATE", self._patience)

    def fetch(self, query: Select[Any], **values: object) -> list[Any]:
        """The plain rows of a query that every block needs. It is compiled once, and skips SQLAlchemy."""
        sql, fixed, order = _compiled(query, self.engine.dialect)
        named = fixed | values
        try:
            return self._rows(sql, [named[name] for name in order] if order else named)
        except (SQLAlchemyError, self.engine.dialect.loaded_dbapi.Error) as error:
            raise self._failure(error) from error

    def _rows(self, sql: str, parameters: Any, is_retry: bool = False) -> list[Any]:
        with closing(self._for_blocks.raw_connection()) as connection:
            try:
                with closing(connection.cursor()) as cursor:
                    cursor.execute(sql, parameters)
                    return list(cursor.fetchall())
            except Exception as error:
                if not getattr(connection.dbapi_connection, "closed", False):
                    raise
                # PostgreSQL may have restarted, and so have ended the pool's other connections too.
                connection.invalidate()
                self._for_blocks.dispose()
                if is_retry:
                    raise self._failure(error) from error
        return self._rows(sql, parameters, is_retry=True)

    def backup(self, file: Path) -> None:
        if not self.is_sqlite:
            raise StoreError("backup copies a SQLite store. For PostgreSQL, use pg_dump.")
        draft = file.with_name(f".{file.name}.{time.time_ns()}.tmp")
        try:
            if file.exists():
                raise StoreError(
                    f"{printable(str(file))}: it exists. A backup replaces nothing; give a new name."
                )
            draft.touch(0o600, exist_ok=False)
            with closing(self.engine.raw_connection()) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
            draft.replace(file)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(
                f"{printable(str(file))}: cannot write it: {getattr(error, 'strerror', error)}"
            ) from None
        finally:
            if draft.exists():
                draft.unlink()

    @contextmanager
    def erase(self, actor: str) -> Iterator[Tx]:
        """A write, after which SQLite's write-ahead log is emptied: it would still hold what was deleted."""
        with self.write(actor) as tx:
            yield tx
        if self.is_sqlite:
            with self._transaction("", "PRAGMA wal_checkpoint(TRUNCATE)", None):
                pass

    @contextmanager
    def _transaction(self, actor: str, on_sqlite: str, on_postgresql: str | None) -> Iterator[Tx]:
        try:
            with self.engine.begin() as connection:
                if start := on_sqlite if self.is_sqlite else on_postgresql:
                    connection.exec_driver_sql(start).close()
                yield Tx(connection, actor, self.clock(), self.stale_after, self.limits)
        except SQLAlchemyError as error:
            raise self._failure(error) from error

    def _failure(self, error: BaseException) -> StoreError:
        cause = error.orig if isinstance(error, DBAPIError) else error
        said = printable(str(cause).partition("\n")[0])
        if said == "database is locked" or getattr(cause, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            said = f"another writer has held it for {self.location.wait:g} s"
        return StoreError(f"{self.location}: the store cannot be used: {said}")

    def _prepare(self, create: bool, migrate: bool) -> bool:
        """Whether the store was made. Nothing is written until it is known to be ours, and not too new."""
        path = self.location.path
        try:
            if path and create and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(0o600)
            is_there = path is None or path.exists()
        except OSError as error:
            raise StoreError(f"{self.location}: cannot make a store there: {error.strerror}") from None
        revision = None
        if is_there:
            with self.read() as tx:
                revision = self._revision(tx)
        if revision is None and not create:
            raise StoreError(f"{self.location}: there is no store there. `selfperception init` makes one.")
        if revision != migrations.REVISIONS[-1] and (migrate or revision is None):
            self._use_write_ahead_log()
            with self.write("") as tx:
                revision = self._revision(tx)  # Another worker may have been first.
                migrations.upgrade(tx.connection)
            if revision not in (None, migrations.REVISIONS[-1]):
                told = "%s: the store was migrated from format %s to %s, which earlier releases do not open"
                logging.getLogger("selfperception").warning(
                    told, self.location, revision, migrations.REVISIONS[-1]
                )
        return revision is None

    def _use_write_ahead_log(self) -> None:
        # This one statement does not wait for a busy store. Whoever holds it is setting the same mode.
        for tries_left in reversed(range(50)):
            try:
                with self._transaction("", "PRAGMA journal_mode = WAL", None):
                    return
            except StoreError:
                if not tries_left:
                    raise
                time.sleep(0.02)

    def _revision(self, tx: Tx) -> str | None:
        tables = set(inspect(tx.connection).get_table_names())
        if migrations.VERSION_TABLE not in tables:
            if tables if self.is_sqlite else tables & metadata.tables.keys():
                hint = "To bring in ProbOS's crew, use `selfperception crew import`."
                raise StoreError(f"{self.location}: this is another program's database. {hint}")
            return None
        revision: str | None = tx.run(text(f"SELECT version_num FROM {migrations.VERSION_TABLE}")).scalar()
        if revision not in migrations.REVISIONS:
            raise StoreError(
                f"{self.location}: this store is from a newer release, and was left untouched. "
                "Upgrade selfperception."
            )
        return revision


def _dispose(*engines: Engine) -> None:
    for engine in engines:
        engine.dispose()


def _seconds(given: float | None) -> float:
    with suppress(TypeError, ValueError):
        seconds = float(
            os.environ.get("SELFPERCEPTION_STALE_AFTER") or STALE_AFTER if given is None else given
        )
        if seconds > 0:
            return seconds
    raise StoreError("stale_after, or SELFPERCEPTION_STALE_AFTER, must be a number of seconds above 0")


_COMPILED: dict[tuple[Select[Any], str], tuple[str, dict[str, Any], list[str] | None]] = {}


def _compiled(query: Select[Any], dialect: Dialect) -> tuple[str, dict[str, Any], list[str] | None]:
    if (query, dialect.name) not in _COMPILED:
        compiled = query.compile(dialect=dialect)
        _COMPILED[query, dialect.name] = str(compiled), dict(compiled.params), compiled.positiontup
    return _COMPILED[query, dialect.name]
