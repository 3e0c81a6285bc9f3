"""From what a user calls a store, a path or a URL, to an engine for it."""

from __future__ import annotations

import os
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, QueuePool, create_engine, make_url
from sqlalchemy.exc import ArgumentError

from avatar_dsl.errors import SelfPerceptionError, printable
from selfperception.store.default import default_path

MEMORY = ":memory:"
WAIT_SECONDS = 30.0  # For another writer.

Db = str | os.PathLike[str] | None


class StoreError(SelfPerceptionError):
    """The store cannot be used."""


@dataclass(frozen=True)
class Location:
    """A file, a PostgreSQL URL, or with neither, memory."""

    path: Path | None = None
    url: URL | None = None
    is_default: bool = False
    wait: float = WAIT_SECONDS

    def __str__(self) -> str:
        if self.url:  # A password may also stand among the options.
            return self.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
        return printable(str(self.path or MEMORY))

    def engine(self) -> Engine:
        if self.url is None:
            # Memory lasts as long as its one connection, which the pool lends to one thread at a time.
            size, overflow = (8, -1) if self.path else (1, 0)
            return create_engine(
                "sqlite://",
                creator=self._sqlite,
                poolclass=QueuePool,
                pool_size=size,
                max_overflow=overflow,
                hide_parameters=True,
            )
        return self._postgresql(self.url, pool_size=10, pool_pre_ping=True)

    def engine_for_blocks(self) -> Engine | None:
        """On PostgreSQL, a ping, a BEGIN and a ROLLBACK would each cost a block more than its query does."""
        if self.url is None:
            return None
        return self._postgresql(
            self.url, pool_size=5, isolation_level="AUTOCOMMIT", pool_reset_on_return=None
        )

    def _postgresql(self, url: URL, **options: Any) -> Engine:
        patience = {"connect_timeout": 10} if "connect_timeout" not in url.query else {}
        try:
            # No overflow: each such connection is closed after one use, and is a new process for the server.
            return create_engine(
                url,
                max_overflow=0,
                pool_timeout=self.wait,
                hide_parameters=True,
                connect_args=patience,
                **options,
            )
        except ImportError:
            raise StoreError(
                'PostgreSQL needs the postgres extra: pip install ".[postgres]" in a clone.'
            ) from None

    def _sqlite(self) -> sqlite3.Connection:
        # mode=rw never makes a file, so a store that is moved away is an error and not an empty crew.
        name = f"{self.path.as_uri()}?mode=rw" if self.path else MEMORY
        connection = sqlite3.connect(
            name, uri=True, timeout=self.wait, isolation_level=None, check_same_thread=False
        )
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        return connection


def locate(db: Db) -> Location:
    given = os.environ.get("SELFPERCEPTION_DB") if db is None else os.fspath(db)
    if given is None:
        return Location(default_path(), is_default=True)
    if "://" in given:
        try:
            url = make_url(given)
        except (ArgumentError, ValueError):
            raise StoreError("the store's URL is not valid. Write postgresql://USER@HOST/DATABASE.") from None
        if url.get_backend_name() in ("postgresql", "postgres"):
            return Location(url=url.set(drivername="postgresql+psycopg"))
        if url.get_backend_name() != "sqlite":
            raise StoreError("a store is a path, or a URL that starts with postgresql://")
        given = url.database or MEMORY
    if not given.strip() or "\0" in given:
        raise StoreError("the store's name, in --db or SELFPERCEPTION_DB, is empty")
    return Location(None if given == MEMORY else Path(given).expanduser().absolute())
