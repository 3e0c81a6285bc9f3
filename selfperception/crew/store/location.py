"""Where a store is, worked out from the path or URL that a user gives."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from avatar_dsl.errors import SelfPerceptionError, printable
from selfperception.crew.store.default import DB_VARIABLE, default_path

MEMORY = ":memory:"
WAIT_SECONDS = 30.0  # For another writer, or for a free connection.
QUERY_SECONDS = 30.0  # For the answer to one query.
SERVER_QUERY_SECONDS = 5.0  # Less than `Client` waits, so that it gets the 503.
LONG_QUERY_SECONDS = 3600.0  # In work on the whole store, such as a migration.

_WHAT_A_STORE_IS = "a store is a path, or a URL that starts with postgresql://"
_HOW_TO_WRITE_A_URL = "Write postgresql://USER:PASSWORD@HOST/DATABASE."
# As a file's name, any of these could put a password on the disk and into messages.
_CONNECTION_STRING = re.compile(
    r"""
    (^|[\s;?&"']) (host|hostaddr|dbname|user|service|server|database|password|pwd) \s* =
    | ^\s* (jdbc:)? postgres(ql)? (\+\w+)? :  # A URL that has lost a slash.
    | ^ [^/\\:]{2,} : .* @  # A URL with no scheme. A single letter is a drive.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_AT_SIGN_IN_PASSWORD = re.compile(r"://[^/:]*:[^@]*@[^?]*@")

Db = str | os.PathLike[str] | None


class StoreError(SelfPerceptionError):
    """The store cannot be used."""


class QueryTimeoutError(Exception):
    """A query has passed its deadline. `Store` turns this into a `StoreError`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"the database did not answer within {seconds:g} s")


@dataclass(frozen=True)
class Location:
    """A file, a PostgreSQL URL, or with neither, memory."""

    path: Path | None = None
    url: URL | None = None
    is_default: bool = False
    wait: float = WAIT_SECONDS
    query_seconds: float = QUERY_SECONDS

    def __str__(self) -> str:
        if self.url:  # A password may also stand among the options.
            return self.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
        return printable(str(self.path or MEMORY))

    def unusable(self, reason: str) -> StoreError:
        return StoreError(f"{self}: the store cannot be used: {reason}")

    def missing(self) -> StoreError:
        advice = "`selfperception init` makes one."
        if self.is_default:
            advice = f"If yours is elsewhere, name it with --db or SELFPERCEPTION_DB. Otherwise, {advice}"
        return StoreError(f"{self}: there is no store there. {advice}")


def locate(db: Db) -> Location:
    if db is None:
        # An empty value is kept, and refused below: it must not quietly select the default store.
        db = os.environ.get(DB_VARIABLE)
    if db is None:
        return Location(default_path(), is_default=True)
    name = os.fspath(db) if isinstance(db, os.PathLike) else db
    if not isinstance(name, str):
        raise StoreError(_WHAT_A_STORE_IS)
    if "://" not in name:
        return _locate_file(name)
    url = _parse_url(name)
    if url.get_backend_name() in ("postgresql", "postgres"):
        return Location(url=url.set(drivername="postgresql+psycopg"))
    if url.get_backend_name() == "sqlite":
        return _locate_file(url.database or MEMORY)
    raise StoreError(_WHAT_A_STORE_IS)


def _parse_url(text: str) -> URL:
    if _AT_SIGN_IN_PASSWORD.search(text):  # The rest of the password would be shown as the host.
        raise StoreError("the store's URL is not valid. Write an @ in its password as %40.")
    try:
        return make_url(text.strip().removeprefix("jdbc:"))
    except (ArgumentError, ValueError):
        raise StoreError(f"the store's URL is not valid. {_HOW_TO_WRITE_A_URL}") from None


def _locate_file(name: str) -> Location:
    if not name.strip() or "\0" in name:
        raise StoreError("the store's name, in --db or SELFPERCEPTION_DB, is empty")
    if name == MEMORY:
        return Location()
    if _CONNECTION_STRING.search(name):
        raise StoreError(f"the store's name looks like a connection string. {_HOW_TO_WRITE_A_URL}")
    try:
        return Location(Path(name).expanduser().absolute())
    except RuntimeError:
        raise StoreError(f"{printable(name)}: there is no such home folder") from None
