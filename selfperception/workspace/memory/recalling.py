"""Finding the entries that best answer a query."""

from __future__ import annotations

import datetime
import heapq
import sqlite3
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.arguments import validate_number
from selfperception.workspace.files.folder import Folder
from selfperception.workspace.files.places import Unusable
from selfperception.workspace.layers import SETTINGS
from selfperception.workspace.markers import defused, label, on_one_line
from selfperception.workspace.memory import index, terms

MAX_QUERY = 4000
MAX_HITS = 1000
QUESTION_WORDS = 4

# An answer often stands next to the entry that has the question's words. So for each word, an entry gets the
# best of these shares of the scores around it, by their distance from it.
_SHARES = {-2: 0.5, -1: 0.7, 0: 1.0, 1: 0.5, 2: 0.4}
_CANDIDATES = 200  # Only so many of the best, and their neighbours, are ranked in that way.
_SCORES = "SELECT rowid, -bm25(entries, 1, 0.7) FROM entries WHERE entries MATCH ?"
_ENTRY = "SELECT text, name, line, date FROM entries, files WHERE entries.rowid = ? AND files.id = ?"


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
        place = f"{label(self.path)}:{self.line}"
        if self.date and not self.text.startswith(str(self.date)):
            place += f" ({self.date})"
        return f"{place}: {lines}"


def recall(folder: Folder, query: str, limit: int) -> tuple[list[Hit], list[str]]:
    """The hits, and a warning for each file that was not searched."""
    if not isinstance(query, str) or not query.strip() or len(query) > MAX_QUERY:
        raise InputError(Problem(f"a query is text of 1 to {MAX_QUERY:,} characters, not {quoted(query)}"))
    validate_number(1, MAX_HITS, limit, "the limit")
    wanted = terms.query_terms(query)

    def search(entries: sqlite3.Connection) -> tuple[list[Hit], list[str]]:
        warnings = [f"{name} was not searched: {why}" for name, why in index.refusals(entries)]
        warnings += _settings_warnings(folder)
        rows = _best(entries, wanted, limit, is_question=len(query.split()) >= QUESTION_WORDS)
        hits = (_hit(entries, row) for row in rows)
        return list(islice(filter(None, hits), limit)), warnings

    return index.with_index(folder, search)


def _settings_warnings(folder: Folder) -> list[str]:
    try:
        folder.read_added()
    except Unusable as why:
        return [f"the files that {SETTINGS} adds were not searched: {why}"]
    return []


def _best(entries: sqlite3.Connection, wanted: list[str], limit: int, is_question: bool) -> list[int]:
    """Of two entries with one score, the one in the later row is first."""
    totals: Counter[int] = Counter()
    matches = []
    for term in wanted:
        scores: dict[int, float] = dict(entries.execute(_SCORES, (term,)))
        totals.update(scores)
        matches.append((array("q", scores), array("d", scores.values())))  # A sixth of a dictionary's size.
    leading = heapq.nlargest(max(limit, _CANDIDATES), reversed(totals), key=totals.__getitem__)
    # An answer may have none of the question's words. But a search for one word must give only that word.
    candidates = _around(leading)
    if not is_question:
        candidates &= totals.keys()
    needed_rows = _around(candidates)
    scores_by_term = []
    for rows, values in matches:
        pairs = zip(rows, values, strict=True)
        scores_by_term.append({row: score for row, score in pairs if row in needed_rows})

    def with_neighbours(row: int) -> tuple[float, int]:
        return sum(_best_share(scores, row) for scores in scores_by_term), row

    return sorted(candidates, key=with_neighbours, reverse=True)


def _best_share(scores: dict[int, float], row: int) -> float:
    return max(share * scores.get(row + step, 0) for step, share in _SHARES.items())


def _around(rows: Iterable[int]) -> set[int]:
    return {row + step for row in rows for step in _SHARES}


def _hit(entries: sqlite3.Connection, row: int) -> Hit | None:
    """None for a row past either end of its file."""
    found = entries.execute(_ENTRY, (row, row // index.ROWS_PER_FILE)).fetchone()
    if found is None:
        return None
    text, path, line, day = found
    if not day:
        return Hit(text, path, line, None)
    return Hit(text, path, line, datetime.date.fromisoformat(day))
