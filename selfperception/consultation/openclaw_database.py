"""OpenClaw's sessions in SQLite. Each row holds what was a line of JSON in its earlier versions."""

from __future__ import annotations

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from avatar_errors import InputError, Problem
from selfperception.consultation import records
from selfperception.consultation.transcripts import MAX_BYTES, Transcript, read_file

# The same file holds OpenClaw's credentials. Only these two tables are read.
_HAS_SESSIONS = "SELECT 1 FROM sqlite_master WHERE name = 'transcript_events'"
_NEWEST = """
    SELECT session_id, coalesce(transcript_updated_at, updated_at) / 1000.0 AS changed FROM session_windows
    WHERE spawned_by IS NULL AND changed IS NOT NULL ORDER BY changed DESC LIMIT ?
"""
_ROWS = "SELECT * FROM transcript_events WHERE session_id = ? ORDER BY seq"


def sessions_in(path: Path, limit: int) -> list[tuple[float, bytes, str]]:
    """For each of the newest that is not a subagent's: when it changed, its first record, and its id."""
    with _connected(path) as database:
        if not database.execute(_HAS_SESSIONS).fetchone():  # This version keeps its sessions in files.
            return []
        return [
            (changed, _line(first), session)
            for session, changed in database.execute(_NEWEST, (limit,))
            for first in database.execute(f"{_ROWS} LIMIT 1", (session,))
        ]


def read(path: Path, session: str, wanted: int) -> Transcript:
    name = f"{path}, session {session}"
    with _connected(path) as database, tempfile.TemporaryFile() as file:
        for row in database.execute(_ROWS, (session,)):
            file.write(_line(row).replace(b"\n", b" ") + b"\n")
            if file.tell() > MAX_BYTES:
                raise InputError(Problem("a transcript has at most 4 GiB", source=name))
        return read_file(name, file, wanted)


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            database.row_factory = sqlite3.Row
            yield database
    except (sqlite3.Error, OSError, IndexError) as error:  # IndexError: a column is missing.
        raise InputError(Problem(f"cannot read it: {error}", source=str(path))) from None


def _line(row: sqlite3.Row) -> bytes:
    if row["event_json"] is not None:
        return str(row["event_json"]).encode()
    import zstandard  # Only OpenClaw's users need it, so others do not wait for it to load.

    try:
        return zstandard.ZstdDecompressor().stream_reader(row["event_zstd"]).read(records.MAX_RECORD) or b"?"
    except (zstandard.ZstdError, TypeError):
        return b"?"  # It is counted as a record that is not JSON.
