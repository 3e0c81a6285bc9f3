"""From what a user calls a store, a path or a URL, to where it is."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from avatar_errors import SelfPerceptionError, printable
from selfperception.settings import StoreSettings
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

    def unusable(self, reason: str) -> StoreError:
        return StoreError(f"{self}: the store cannot be used: {reason}")


def locate(db: Db) -> Location:
    given = StoreSettings().db if db is None else os.fspath(db)
    if given is None:
        return Location(default_path(), is_default=True)
    if "://" in given:
        try:
            url = make_url(given.strip().removeprefix("jdbc:"))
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
