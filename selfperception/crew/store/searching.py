"""Searches that find the same rows on both databases.

A search ignores case, and takes a space and "_" as the same. Some columns have an index on that folded form,
named `search_…`. `schema.py` lists them.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Row, Select, String, and_, cast, func, literal_column, or_, true

from avatar_dsl.errors import InputError, Problem
from selfperception.crew.refusals import MAX_ID, free_text
from selfperception.crew.store.database import Tx

MAX_WORDS = 12

_PIECES_TRIED = 3
_LAST_CHARACTER = "\U0010ffff"
# A numbered thing, such as "proposal 4", counts as one word.
_WORD = re.compile(r"(?:proposal|review|revision|round|workspace) [0-9]+\b|\S+", re.IGNORECASE)
_PUNCTUATION = "\"'“”(),.:;#"

Query = TypeVar("Query", "Select[Any]", "Select[Any, str]")


class Cursor(NamedTuple):
    """The last row of the page before."""

    is_it: ColumnElement[bool]
    is_after_it: ColumnElement[bool]


def folded(text: str) -> str:
    return text.replace(" ", "_").encode().lower().decode()  # As bytes, only A to Z change.


def parse_words(search: object) -> list[str]:
    """The words that a row must all show, without the punctuation around them."""
    words = _WORD.findall(" ".join(free_text(search, "search").split()))
    if len(words) > MAX_WORDS:
        raise InputError(Problem("the search is too long", f"The limit is {MAX_WORDS} words."))
    return [word.strip(_PUNCTUATION) or word for word in words]


def parse_number(search: str, noun: str) -> int:
    """The number in a search such as "12", "#12" or "proposal 12". Any other search gives 0."""
    match = re.fullmatch(rf"(?:{noun}\s+)?#?([0-9]{{1,10}})", search.strip(), re.IGNORECASE)
    if not match or int(match[1]) > MAX_ID:
        return 0
    return int(match[1])


def joined(*parts: Any) -> ColumnElement[str]:
    """The columns and texts as one text, with a space round each."""
    space = literal_column("' '", String)
    text: ColumnElement[str] = space
    for part in parts:
        text = text + func.coalesce(cast(part, String), space) + space
    return text


def shows(tx: Tx, parts: Sequence[Any], word: str) -> ColumnElement[bool]:
    """Whether the word is in these columns and texts. A number is matched whole, so 1 does not find 12."""
    key = folded_column(tx, joined(*parts))
    before, after = _boundaries(word)
    # The databases agree only on the case of A to Z, so other letters are tried in each usual spelling.
    spellings = {folded(spelling) for spelling in (word, word.lower(), word.upper(), word.title())}
    conditions: list[ColumnElement[bool]] = []
    for spelling in sorted(spellings):
        if _is_sqlite(tx):
            escaped = re.sub(r"[*?\[]", r"[\g<0>]", spelling)
            conditions.append(key.bool_op("GLOB")(f"*{before}{escaped}{after}*"))
        else:
            conditions.append(key.regexp_match(f"{before}{re.escape(spelling)}{after}"))
    if not any(spelling.isascii() for spelling in spellings):
        return _any_beyond_ascii(tx, parts) & or_(*conditions)
    return _may_show(tx, parts, word) & or_(*conditions)


def _any_beyond_ascii(tx: Tx, parts: Sequence[Any]) -> ColumnElement[bool]:
    """As `_may_show`, for a word that no text in ASCII can show."""
    texts = [cast(part, String) for part in parts]
    if _is_sqlite(tx):
        return or_(*(text.bool_op("GLOB")("*[^ -~]*") for text in texts))
    return or_(*(text.collate("C").regexp_match("[^ -~]") for text in texts))


def _may_show(tx: Tx, parts: Sequence[Any], word: str) -> ColumnElement[bool]:
    """Rules out most rows before their text is joined and folded, which takes far longer."""
    pieces = re.findall("[a-z0-9.:-]+", folded(word))
    longest = sorted(pieces, key=len, reverse=True)[:_PIECES_TRIED]
    return and_(true(), *(_any_contains(tx, parts, piece) for piece in longest))


def _any_contains(tx: Tx, parts: Sequence[Any], piece: str) -> ColumnElement[bool]:
    texts = [cast(part, String) for part in parts]
    if _is_sqlite(tx):  # Its LIKE ignores the case of A to Z.
        return or_(*(text.like(f"%{piece}%") for text in texts))
    return or_(*(text.collate("C").ilike(f"%{piece}%") for text in texts))


def shows_all(text: str, words: Sequence[str]) -> bool:
    """As `shows` for each word, in a text that the database does not hold."""
    key = folded(f" {text} ".casefold())
    for word in words:
        before, after = _boundaries(word)
        if not re.search(f"{before}{re.escape(folded(word.casefold()))}{after}", key):
            return False
    return True


def _boundaries(word: str) -> tuple[str, str]:
    """What must stand before and after the word. GLOB and regular expressions read these alike."""
    if word.isdigit():
        return "[^0-9a-z]", "[^0-9a-z]"
    if word[-1].isdigit():
        return "", "[^0-9]"
    return "", ""


def exact_first(
    tx: Tx, exact: Select[Any] | None, others: Select[Any], limit: int, cursor: Cursor | None
) -> list[Row[Any]]:
    """A page of the rows of `exact`, and then those of `others`."""
    queries = [others]
    if exact is not None and (cursor is None or tx.row(exact.where(cursor.is_it))):
        queries = [exact, others]
    if cursor:
        queries[0] = queries[0].where(cursor.is_after_it)
    rows: list[Row[Any]] = []
    for query in queries:
        rows += tx.rows(query.limit(limit - len(rows)))
    return rows


def folded_column(tx: Tx, column: ColumnElement[Any]) -> ColumnElement[str]:
    """Spelled as in the index, or the database would not use that."""
    in_byte_order: ColumnElement[Any] = column
    if not _is_sqlite(tx):
        in_byte_order = column.collate("C")
    return func.replace(func.lower(in_byte_order), literal_column("' '"), literal_column("'_'"), type_=String)


def having(tx: Tx, query: Query, key: ColumnElement[str], value: str, *, backwards: bool = False) -> Query:
    """The query's rows with this value, from an index on `key`. Order them by the index's later columns."""
    if _is_sqlite(tx):  # It would sort all the rows if it were asked to order them by a fixed expression.
        return query.where(key == value)
    # Given "=" and no order, PostgreSQL may walk the whole primary key instead.
    query = query.where(key.between(value, value))
    if backwards:
        return query.order_by(key.desc())
    return query.order_by(key)


def starts_with(key: ColumnElement[str], start: str) -> ColumnElement[bool]:
    return (key >= start) & (key < start + _LAST_CHARACTER)


def invalid_page_error() -> InputError:
    return InputError(Problem("`after` does not name a page of this list", "Start from the first page."))


def _is_sqlite(tx: Tx) -> bool:
    return tx.connection.dialect.name == "sqlite"
