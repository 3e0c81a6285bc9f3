"""Finding the entries that best answer a query."""

from __future__ import annotations

import datetime
import heapq
import logging
import sqlite3
from dataclasses import dataclass

from avatar_errors import InputError, Problem, quoted
from selfperception.arguments import number_from
from selfperception.stack.folder import Folder
from selfperception.stack.markers import defused, label, on_one_line
from selfperception.stack.memory import index, terms

MAX_QUERY = 4000
MAX_HITS = 1000

# An answer often stands next to the entry that has the question's words. So an entry gains this share of the
# score of the entry that is so many places from it.
_NEIGHBOURS = {-2: 0.3, -1: 0.5, 1: 0.3, 2: 0.15}
_CANDIDATES = 200


@dataclass(frozen=True)
class Hit:
    """One entry of the memory layer, from `Workspace.recall`.

    `text` is the entry without its list marker. `path` is its file, relative to the workspace, and `line` is
    where it starts, from 1. `date` is from the entry, its file's name or its heading, or is None.
    """

    text: str
    path: str
    line: int
    date: datetime.date | None

    def __str__(self) -> str:
        """For a prompt or a terminal: the text can neither pass for another hit nor forge a marker."""
        lines = "\n    ".join(map(on_one_line, defused(self.text).splitlines()))
        return f"{label(self.path)}:{self.line}{f' ({self.date})' if self.date else ''}: {lines}"


def recall(folder: Folder, query: str, limit: int) -> list[Hit]:
    if not isinstance(query, str) or not query.strip() or len(query) > MAX_QUERY:
        raise InputError(Problem(f"a query is text of 1 to {MAX_QUERY:,} characters, not {quoted(query)}"))
    number_from(1, MAX_HITS, limit, "the limit")
    expression = terms.expression_for(query)

    def search(entries: sqlite3.Connection) -> list[Hit]:
        for name, why in index.refusals(entries):
            logging.getLogger("selfperception").warning("%s was not searched: %s", name, why)
        return [_hit(entries, row) for row in _best(entries, expression, limit)] if expression else []

    return index.with_index(folder, search)


def _best(entries: sqlite3.Connection, expression: str, limit: int) -> list[int]:
    """Only an entry that itself matches is a hit. Of two with one score, the one indexed later is first."""
    matches = "SELECT rowid, -bm25(entries, 1, 0.7) FROM entries WHERE entries MATCH ?"
    scores: dict[int, float] = dict(entries.execute(matches, (expression,)))

    def with_neighbours(row: int) -> tuple[float, int]:
        return scores[row] + sum(
            share * scores.get(row + step, 0) for step, share in _NEIGHBOURS.items()
        ), row

    leading = heapq.nlargest(max(limit, _CANDIDATES), reversed(scores), key=scores.__getitem__)
    near = {row - step for row in leading for step in (0, *_NEIGHBOURS)}
    return heapq.nlargest(limit, near & scores.keys(), key=with_neighbours)


def _hit(entries: sqlite3.Connection, row: int) -> Hit:
    text, line, day = entries.execute(
        "SELECT text, line, date FROM entries WHERE rowid = ?", (row,)
    ).fetchone()
    (path,) = entries.execute("SELECT name FROM files WHERE id = ?", (row // index.ROWS_PER_FILE,)).fetchone()
    return Hit(text, path, line, datetime.date.fromisoformat(day) if day else None)
