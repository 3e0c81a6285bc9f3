"""Connections to PostgreSQL, direct or through a transaction pooler."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager, closing, nullcontext
from threading import Lock, Semaphore
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext

from selfperception.crew.store.connections import Connections
from selfperception.crew.store.location import Location, QueryTimeoutError, StoreError

WRITERS_LOCK = 727  # Any number that no other user of the database takes.
# The server ends a write that is idle for this long, so that a lost connection cannot keep its locks.
IDLE_WRITE_SECONDS = 30.0

_LOCK_NOT_AVAILABLE = "55P03"
_DAMAGE = ("XX001", "XX002")  # data_corrupted and index_corrupted.
# Options that hosts put in a URL for other drivers, and that libpq would refuse.
_POOLER_OPTIONS = {
    "pgbouncer",
    "prepare_threshold",
    "preparethreshold",
    "statement_cache_size",
    "prepared_statement_cache_size",
}
_UNUSED_OPTIONS = {"supa", "connection_limit", "pool_timeout", "pool_mode", "uselibpqcompat"}
_FOREIGN_OPTIONS = {"ssl", "schema", "currentschema", *_POOLER_OPTIONS, *_UNUSED_OPTIONS}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable", "0": "disable"}

# A child keeps its parent's engines for good: closing them would end the parent's connections.
_inherited_engines: list[Engine] = []


class PostgresqlConnections(Connections):
    def __init__(self, location: Location, url: URL) -> None:
        super().__init__(location)
        self._url = translate_url_options(url)
        self._names_a_pooler = any(option.lower() in _POOLER_OPTIONS for option in url.query)
        self._open()

    def use(self) -> AbstractContextManager[object]:
        if self._pid != os.getpid():
            _inherited_engines.extend((self.engine, self._for_lookups))
            self._open()
        return nullcontext()

    def fetch(self, sql: str, parameters: Any, is_retry: bool = False) -> list[Any]:
        with self.use(), closing(self._for_lookups.raw_connection()) as connection:
            driver: Any = connection.driver_connection
            try:
                return list(driver.execute(sql, parameters).fetchall())
            except QueryTimeoutError:
                connection.invalidate()
                self.close()
                raise
            except Exception:
                if not driver.closed:
                    raise
                # PostgreSQL may have restarted, and so have ended the pool's other connections too.
                connection.invalidate()
                self._for_lookups.dispose()
                if is_retry:
                    raise
        return self.fetch(sql, parameters, is_retry=True)

    def close(self) -> None:
        with self.use():
            self.engine.dispose()
            self._for_lookups.dispose()

    def limit_queries(self, connection: Connection, seconds: float) -> None:
        driver: Any = connection.connection.driver_connection
        driver.query_seconds = seconds

    def begin_read(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY").close()

    def begin_write(self, connection: Connection, wait: float, *, exclusive: bool) -> None:
        driver: Any = connection.connection.driver_connection
        idle_seconds = max(driver.query_seconds, IDLE_WRITE_SECONDS)
        # A query that waits for a lock is silent too, and the server needs a moment to say that it gave up.
        driver.query_seconds = max(driver.query_seconds, wait + 1)
        # All of these end with the transaction, as a pooler needs.
        calls = [
            _set_timeout("lock_timeout", wait),
            _set_timeout("idle_in_transaction_session_timeout", idle_seconds),
        ]
        if exclusive:
            calls.append(f"pg_advisory_xact_lock({WRITERS_LOCK})")
        connection.exec_driver_sql(f"SELECT {', '.join(calls)}").close()

    def check_before_commit(self, connection: Connection) -> None:
        """The server looks after its own files."""

    def check_after_commit(self, connection: Connection) -> None:
        """The server looks after its own files."""

    def is_locked(self, error: BaseException) -> bool:
        return getattr(error, "sqlstate", None) == _LOCK_NOT_AVAILABLE

    def is_damage(self, error: BaseException) -> bool:
        return getattr(error, "sqlstate", None) in _DAMAGE

    def finish_erasure(self) -> str | None:
        return "PostgreSQL keeps deleted rows on its disk until it vacuums them."

    def _open(self) -> None:
        # At a stricter level, which a server may have as its default, a writer would see the store as it was
        # before it waited for the lock.
        self.engine = self._create_engine(pool_size=10, pool_pre_ping=True, isolation_level="READ COMMITTED")
        event.listen(self.engine, "checkin", self._restore_deadline)
        # A ping, a BEGIN and a ROLLBACK would each cost a block more than its query does.
        self._for_lookups = self._create_engine(
            pool_size=5, isolation_level="AUTOCOMMIT", pool_reset_on_return=None
        )
        self.writers = Lock()
        self.row_writers = Semaphore(4)
        self._pid = os.getpid()

    def _create_engine(self, **options: Any) -> Engine:
        try:
            # No overflow: each such connection is closed after one use, and is a new process for the server.
            engine = create_engine(
                self._url, max_overflow=0, pool_timeout=self.location.wait, hide_parameters=True, **options
            )
        except ImportError:
            raise StoreError(
                'PostgreSQL needs the postgres extra: pip install ".[postgres]" in a clone.'
            ) from None
        event.listen(engine, "do_connect", self._connect)
        event.listen(engine, "connect", self._prepare_only_if_direct, insert=True)
        event.listen(engine, "handle_error", self._drop_connections_after_timeout)
        return engine

    def _connect(self, _dialect: object, _record: object, arguments: Any, options: Any) -> Any:
        from selfperception.crew.store.postgresql_driver import DeadlineConnection

        connection = DeadlineConnection.connect(*arguments, **options)
        connection.query_seconds = self.location.query_seconds
        return connection

    def _restore_deadline(self, connection: Any, _record: object) -> None:
        if connection is not None:  # It is None once it has been lost.
            connection.query_seconds = self.location.query_seconds

    def _drop_connections_after_timeout(self, context: ExceptionContext) -> None:
        """After a failover the other idle connections are silent too, and each would cost a request."""
        if isinstance(context.original_exception, QueryTimeoutError):
            self.close()
            if context.is_pre_ping:
                context.is_disconnect = False  # SQLAlchemy would try again, when the caller's time is up.

    def _prepare_only_if_direct(self, connection: Any, _record: object) -> None:
        """A prepared statement lives in one server process, and a pooler gives each transaction any process.

        A pooler shows itself by announcing a process id of its own making.
        """
        (process,) = connection.execute("SELECT pg_backend_pid()").fetchone()
        connection.rollback()
        if self._names_a_pooler or process != connection.info.backend_pid:
            connection.prepare_threshold = None


def _set_timeout(name: str, seconds: float) -> str:
    milliseconds = max(1, round(seconds * 1000))  # 0 would mean no timeout.
    return f"set_config('{name}', '{milliseconds}', true)"


def translate_url_options(url: URL) -> URL:
    """The URL with other drivers' options translated or left out. libpq names any that it does not know.

    A schema becomes the search path, which a pooler may refuse.
    """
    query = {"connect_timeout": "10", **url.query}
    foreign = {}
    for option in url.query:
        if option.lower() in _FOREIGN_OPTIONS:
            foreign[option.lower()] = str(query.pop(option))
    mode = str(query.get("sslmode") or foreign.get("ssl", ""))
    if mode:
        query["sslmode"] = _SSL_MODES.get(mode.lower(), mode)
    schema = foreign.get("schema") or foreign.get("currentschema")
    if schema not in (None, "public"):  # A pooler refuses any search path, and this one is the default.
        query["options"] = f"{query.get('options', '')} -csearch_path={schema}".strip()
    return url.set(query=query)
