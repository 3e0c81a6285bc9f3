"""OpenClaw's sessions in SQLite. Each row holds what was a line of JSON in its earlier versions."""

from __future__ import annotations

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from avatar_dsl.errors import InputError, Problem
from selfperception.review.transcripts import records

# The same file holds OpenClaw's credentials. Only these three tables are read.
_HAS_TABLE = "SELECT 1 FROM sqlite_master WHERE name = ?"
_MAIN_KEY = "SELECT main_key FROM session_key_contract"
_NEWEST = """
    SELECT *, coalesce(transcript_updated_at, updated_at) / 1000.0 AS changed FROM session_windows
    WHERE spawned_by IS NULL AND changed IS NOT NULL ORDER BY changed DESC LIMIT ?
"""
_ROWS = "SELECT * FROM transcript_events WHERE session_id = ? ORDER BY seq"
# Why OpenClaw began a new transcript in the middle of a conversation.
_CONTINUATIONS = ("compaction", "recovery")


class StoredSession(NamedTuple):
    id: str
    key: str
    changed: float
    header: bytes
    is_continued: bool


def main_key(path: Path) -> str:
    """The last part of the main session's key, which `session.mainKey` can set. sessions.json lacks it."""
    with _connected(path) as database:
        if database.execute(_HAS_TABLE, ("session_key_contract",)).fetchone():
            for row in database.execute(_MAIN_KEY):
                return str(row["main_key"])
    return "main"


def list_sessions(path: Path, limit: int) -> list[StoredSession]:
    """The newest ones that are not a subagent's."""
    with _connected(path) as database:
        if not database.execute(_HAS_TABLE, ("transcript_events",)).fetchone():
            return []  # This version keeps its sessions in files.
        sessions = []
        for window in map(dict, database.execute(_NEWEST, (limit,))):
            first_row = database.execute(f"{_ROWS} LIMIT 1", (window["session_id"],)).fetchone()
            if first_row is None:
                continue
            session = StoredSession(
                id=str(window["session_id"]),
                key=str(window.get("session_key") or ""),
                changed=window["changed"],
                header=_line(first_row),
                is_continued=window.get("reason") in _CONTINUATIONS,
            )
            sessions.append(session)
        return sessions


@contextmanager
def opened_session(path: Path, session: str) -> Iterator[tuple[str, BinaryIO]]:
    """The name to show for a session, and its rows as JSON Lines."""
    name = f"{path}, session {session}"
    with _connected(path) as database, tempfile.TemporaryFile() as file:
        for row in database.execute(_ROWS, (session,)):
            file.write(_line(row).replace(b"\n", b" ") + b"\n")
            if file.tell() > records.MAX_BYTES:
                raise InputError(Problem("a transcript has at most 4 GiB", source=name))
        yield name, file


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            database.row_factory = sqlite3.Row
            yield database
    except (sqlite3.Error, OSError, LookupError) as error:  # LookupError: a column is missing.
        raise InputError(Problem(f"cannot read it: {error}", source=str(path))) from None


def _line(row: sqlite3.Row) -> bytes:
    if row["event_json"] is not None:
        return str(row["event_json"]).encode()
    import zstandard  # Only OpenClaw's users need it, so others do not wait for it to load.

    try:
        return zstandard.ZstdDecompressor().stream_reader(row["event_zstd"]).read(records.MAX_RECORD) or b"?"
    except (zstandard.ZstdError, TypeError):
        return b"?"  # It is counted as a record that is not JSON.
