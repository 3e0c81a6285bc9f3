"""The search index of a workspace's memory. It is a cache: the files are the only truth.

Embeddings would find paraphrases, but they need a model, and such an index is too costly to throw away.
"""

from __future__ import annotations

import hashlib
import math
import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

from avatar_dsl.errors import SelfPerceptionError, printable
from selfperception.crew.store.forking import ForkGuard
from selfperception.draft_files import replace_file
from selfperception.workspace.files.folder import Folder
from selfperception.workspace.files.memory_files import memory_files
from selfperception.workspace.files.places import Place, Unusable, decode_text
from selfperception.workspace.memory import terms
from selfperception.workspace.memory.entries import (
    MAX_LENGTH,
    MemoryEntry,
    entry_date,
    is_markdown,
    split_entries,
)

FORMAT = 2  # Raise it when the tables, the entries or the indexed words change.
WAIT = 60  # Seconds, for another process that is updating the index.
SWEEP_EVERY = 60  # Seconds. A host with many workspaces must not look at them all for each search.
# A file's times may be this coarse, so one that changed so recently may change again and keep them.
_TIME_STEP_NS = 2 * 10**9
# An entry's row is its file's number, then its own within the file. So neighbours have adjacent rows.
ROWS_PER_FILE = 1 << 24
_LAYER_NAME = re.compile(r"^memory(?:/|\.md$)", re.IGNORECASE)  # It says nothing of an entry.

_TABLES = f"""
    CREATE TABLE IF NOT EXISTS files (
        id INTEGER PRIMARY KEY, name TEXT UNIQUE, signature TEXT, digest BLOB, refusal TEXT
    );
    CREATE VIRTUAL TABLE IF NOT EXISTS entries USING fts5(
        words, context, text UNINDEXED, line UNINDEXED, date UNINDEXED, tokenize = "{terms.TOKENIZER}"
    );
"""

# A child that is forked during a search would find the index locked for as long as it lives.
_fork_guard = ForkGuard(when_idle=lambda: None)

_last_sweep: dict[Path, float] = {}  # By the folder of the indexes.

T = TypeVar("T")


def index_path(folder: Folder) -> Path:
    name = hashlib.sha256(os.fsencode(folder.root.path)).hexdigest()[:32]
    return user_cache_path("selfperception") / "recall" / f"{name}-{FORMAT}.db"


def with_index(folder: Folder, use: Callable[[sqlite3.Connection], T]) -> T:
    """Call `use` with an index that agrees with the files."""
    path = index_path(folder)
    if time.monotonic() >= _last_sweep.get(path.parent, -math.inf) + SWEEP_EVERY:
        _last_sweep[path.parent] = time.monotonic()
        _sweep(path.parent)
    with _our_errors(path):
        try:
            return _use(path, folder, use)
        except sqlite3.DatabaseError as error:
            _remove_if_damaged(path, error)
        return _use(path, folder, use)


def erase(folder: Folder, text: str, source: str | None) -> None:
    """Leave no trace of an entry in any index of this user: a copy of the folder has its own.

    Its `source` file and each other file that has it are dropped, and the next search reads it again.
    """
    workspace_index = index_path(folder)
    _sweep(workspace_index.parent)
    for path in workspace_index.parent.glob("*-*.db"):
        with _our_errors(path):
            if not path.name.endswith(f"-{FORMAT}.db"):  # An index of another format is only a stale cache.
                path.unlink(missing_ok=True)
                continue
            try:
                _erase(path, text, source, is_own=path == workspace_index)
            except sqlite3.DatabaseError as error:
                _remove_if_damaged(path, error)


def refusals(index: sqlite3.Connection) -> list[tuple[str, str]]:
    return index.execute("SELECT name, refusal FROM files WHERE refusal IS NOT NULL ORDER BY name").fetchall()


def _origin_path(path: Path) -> Path:
    """The file beside an index that holds the path of its workspace."""
    return path.with_suffix(".origin")


def _sweep(cache: Path) -> None:
    """Delete the index of each workspace that was deleted or moved, since it is a copy of its memory."""
    for path in cache.glob("*-*.db"):
        with suppress(OSError):  # A later sweep tries again.
            if not _has_workspace(path):
                path.with_suffix(".db-journal").unlink(missing_ok=True)  # A killed search leaves one.
                path.unlink()
                _origin_path(path).unlink()


def _has_workspace(path: Path) -> bool:
    try:
        return Path(os.fsdecode(_origin_path(path).read_bytes())).is_dir()
    except FileNotFoundError:
        return False


def _use(path: Path, folder: Folder, use: Callable[[sqlite3.Connection], T]) -> T:
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(_origin_path(path), os.fsencode(folder.root.path), 0o600)
        path.touch(mode=0o600)
    with _transaction(path) as index:
        _update(index, folder)
        return use(index)


def _erase(path: Path, text: str, source: str | None, is_own: bool) -> None:
    holding = "SELECT DISTINCT rowid / ? FROM entries WHERE instr(lower(text), lower(?))"
    # Nested items are rows of their own, and a row has only the start of a long entry.
    first_line = text.strip().partition("\n")[0][:MAX_LENGTH]
    start = first_line.encode(errors="replace").decode()  # SQLite takes no lone surrogate.
    with _transaction(path) as index:
        numbers = [row[0] for row in index.execute(holding, (ROWS_PER_FILE, start))]
        if is_own:  # The index may have an earlier wording of the entry.
            numbers += [row[0] for row in index.execute("SELECT id FROM files WHERE name = ?", (source,))]
        for number in numbers:
            _drop_file(index, number)
        if numbers or is_own:  # FTS5 only marks a deleted row's words until its segments are merged.
            index.execute("INSERT INTO entries(entries) VALUES ('optimize')")


@contextmanager
def _transaction(path: Path) -> Iterator[sqlite3.Connection]:
    with _fork_guard, closing(sqlite3.connect(path, timeout=WAIT, isolation_level=None)) as index, index:
        index.executescript(f"PRAGMA secure_delete = ON; BEGIN IMMEDIATE; {_TABLES}")
        yield index


@contextmanager
def _our_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        why = getattr(error, "strerror", error)
        hint = "On Linux, XDG_CACHE_HOME chooses another folder."
        raise SelfPerceptionError(
            f"{printable(str(path))}: cannot use the search index: {why}. {hint}"
        ) from None


def _remove_if_damaged(path: Path, error: sqlite3.DatabaseError) -> None:
    """Any other error is raised again."""
    if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        raise error
    path.unlink(missing_ok=True)


def _update(index: sqlite3.Connection, folder: Folder) -> None:
    settled = time.time_ns() - _TIME_STEP_NS
    known = dict(index.execute("SELECT name, signature FROM files"))
    for place in memory_files(folder):
        name = printable(place.name)
        signature = _signature(place, settled)
        if known.pop(name, None) != signature or signature is None:
            _read(index, place, name, signature)
    for name in known:
        _drop_file(index, index.execute("SELECT id FROM files WHERE name = ?", (name,)).fetchone()[0])


def _signature(place: Place, settled: int) -> str | None:
    """It changes when the file does. None if that is not certain, and the file must be read."""
    status = place.status
    if status is None or place.refusal or status.st_ctime_ns > settled:
        return None
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _read(index: sqlite3.Connection, place: Place, name: str, signature: str | None) -> None:
    text = ""
    refusal = None
    try:
        text = decode_text(place.read())
    except Unusable as why:
        # A picture or a database among the notes is no mistake.
        if place.refusal or is_markdown(name):
            refusal = str(why)
    digest = hashlib.sha256(text.encode()).digest()
    index.execute("INSERT OR IGNORE INTO files (name) VALUES (?)", (name,))
    number, before = index.execute("SELECT id, digest FROM files WHERE name = ?", (name,)).fetchone()
    index.execute(
        "UPDATE files SET signature = ?, digest = ?, refusal = ? WHERE id = ?",
        (signature, digest, refusal, number),
    )
    if digest == before:
        return
    _drop_entries(index, number)
    entries = enumerate(split_entries(name, text), start=number * ROWS_PER_FILE)
    rows = ((row, *_columns(name, entry)) for row, entry in entries)
    index.executemany(
        "INSERT INTO entries (rowid, words, context, text, line, date) VALUES (?, ?, ?, ?, ?, ?)", rows
    )


def _columns(name: str, entry: MemoryEntry) -> tuple[str, str, str, int, str | None]:
    """The context is what the file's name, the headings and the date say of the entry."""
    topic = _LAYER_NAME.sub("", name).rpartition(".")[0].lstrip("0123456789-_ ")
    day = entry_date(entry, name)
    context = terms.indexed(" ".join((topic, *entry.headings, terms.date_words(day))))
    day_text = str(day) if day else None
    return terms.indexed(entry.text), context, entry.text[:MAX_LENGTH], entry.line, day_text


def _drop_file(index: sqlite3.Connection, number: int) -> None:
    _drop_entries(index, number)
    index.execute("DELETE FROM files WHERE id = ?", (number,))


def _drop_entries(index: sqlite3.Connection, number: int) -> None:
    first = number * ROWS_PER_FILE
    index.execute("DELETE FROM entries WHERE rowid >= ? AND rowid < ?", (first, first + ROWS_PER_FILE))
