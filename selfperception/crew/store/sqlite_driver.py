"""SQLite's engines and single connections, and the deadline of their queries."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, QueuePool, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.util import LRUCache

from selfperception.crew.store.location import QUERY_SECONDS, QueryTimeoutError
from selfperception.crew.store.overwriting import FileId

STEPS_BETWEEN_CLOCK_READINGS = 100_000
CACHED_STATEMENTS = 500


class FileConnection(sqlite3.Connection):
    file: FileId = None
    is_closed = False
    query_seconds = QUERY_SECONDS

    def close(self) -> None:
        self.is_closed = True
        super().close()


def make_engine(connect: Callable[[], Any], *, size: int, overflow: int, wait: float) -> Engine:
    """An engine with a pool of its own.

    All share one dialect and one cache of compiled statements, so a further store compiles nothing anew.
    """
    model = _make_model_engine()
    pool = QueuePool(connect, pool_size=size, max_overflow=overflow, timeout=wait, dialect=model.dialect)
    options = model.get_execution_options()
    engine = Engine(pool, model.dialect, model.url, execution_options=options, hide_parameters=True)
    event.listen(engine, "before_cursor_execute", _start_deadline)
    event.listen(engine, "after_cursor_execute", _end_deadline)
    return engine


@cache
def _make_model_engine() -> Engine:
    options: dict[str, Any] = {"compiled_cache": LRUCache(CACHED_STATEMENTS)}
    engine = create_engine("sqlite://", poolclass=NullPool, execution_options=options)
    engine.connect().close()  # The dialect learns what this SQLite can do from its first connection.
    event.listen(engine.dialect, "handle_error", _report_deadline)
    return engine


def result_code(error: BaseException) -> int:
    """SQLite's primary result code."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def get_driver(connection: Connection) -> FileConnection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, FileConnection)
    return driver


def _start_deadline(connection: Connection, *_: object) -> None:
    driver = get_driver(connection)
    deadline = time.monotonic() + driver.query_seconds
    # Built-in functions only: in Python code, a Ctrl-C would be raised where SQLite swallows it.
    is_late = map(deadline.__lt__, iter(time.monotonic, None)).__next__
    driver.set_progress_handler(is_late, STEPS_BETWEEN_CLOCK_READINGS)


def _end_deadline(connection: Connection, *_: object) -> None:
    """The query has begun to answer. Its caller may take its time over the rows."""
    get_driver(connection).set_progress_handler(None, 0)


def _report_deadline(context: ExceptionContext) -> None:
    if context.connection is None or context.connection.invalidated:
        return
    _end_deadline(context.connection)
    if result_code(context.original_exception) == sqlite3.SQLITE_INTERRUPT:
        raise QueryTimeoutError(get_driver(context.connection).query_seconds)
