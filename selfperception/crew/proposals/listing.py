"""Listing and searching proposals, in a time that does not grow with their number."""

from __future__ import annotations

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Row, Select, exists, select, true, tuple_, update

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.crew.refusals import free_text
from selfperception.crew.roster import find_member
from selfperception.crew.store.batches import capped_count, row_by_id
from selfperception.crew.store.database import Tx
from selfperception.crew.store.proposal_words import FACT_MARK, split_words
from selfperception.crew.store.searching import parse_number, starts_with
from selfperception.crew.store.tables import IS_CLOSED, proposal_words, proposals

MAX_SEARCH = 200  # Characters.
MAX_SEARCH_WORDS = 12
MAX_SORTED = 500  # A search by the start of a word works while at most this many indexed words match it.


class Browsing(NamedTuple):
    """A person's search, which looks in all that the queue shows."""

    words: str
    owner: str = ""  # Only this member's or workspace's proposals.


def place_last_among_closed(tx: Tx, proposal_id: int) -> None:
    """Give a proposal that has just been closed its place in the order of closing."""
    query = select(proposals.c.closed_order).where(IS_CLOSED).order_by(proposals.c.closed_order.desc())
    place = tx.run(query.limit(1)).scalar_one() + 1
    tx.run(update(proposals).filter_by(id=proposal_id).values(closed_order=place))


def open_rows(tx: Tx, limit: int | None, after: int, search: str | Browsing) -> list[Row[Any]]:
    """Oldest first, from the one after the id `after`."""
    rows: list[Row[Any]] = []
    for query, order, number in _groups(tx, search, after):
        if order.table is proposal_words:
            query = query.where(order == 0)
        query = query.where(proposals.c.status == "open", number > after).order_by(number)
        rows += tx.rows(query.limit(limit))
        after = 0
    return rows[:limit]


def closed_rows(tx: Tx, limit: int, after: int, search: str | Browsing) -> list[Row[Any]]:
    """The last to be closed first, from the one that follows the proposal `after` in that order."""
    rows: list[Row[Any]] = []
    for query, order, number in _groups(tx, search, after):
        query = query.where(IS_CLOSED)
        if order.table is proposal_words:
            query = query.where(order > 0)
        if after:
            place = row_by_id(tx, proposals, after).closed_order
            query = query.where(order <= place, tuple_(order, number) < (place, after))
        rows += tx.rows(query.order_by(order.desc(), number.desc()).limit(limit))
        after = 0
    return rows[:limit]


def _groups(tx: Tx, search: str | Browsing, after: int) -> list[tuple[Select[Any], Any, Any]]:
    """Each as `_matching` gives it. A program's search looks only at a proposal's owner and changes."""
    if isinstance(search, Browsing):
        return _named_then_others(tx, search.words, search.owner, after)
    return [_matching(tx, search, FACT_MARK)]


def _named_then_others(tx: Tx, search: str, owner: str, after: int) -> list[tuple[Select[Any], Any, Any]]:
    """Those that the whole search names, then the others, from the group of `after`."""
    others, order, number = _matching(tx, search, mark="")
    exact = select(proposals)
    if owner:
        is_owned = _belongs_to(free_text(owner, "owner"))
        others = others.where(is_owned)
        exact = exact.where(is_owned)
    is_named = _is_named(tx, search)
    if is_named is None:
        return [(others, order, number)]
    first = (exact.where(is_named), proposals.c.closed_order, proposals.c.id)
    if parse_number(search, "proposal") and not search.strip().isdigit():  # As in "proposal 12".
        return [first]
    second = (others.where(is_named.is_not(true())), order, number)
    if after and tx.row(exact.where(is_named, proposals.c.id == after)) is None:
        return [second]
    return [first, second]


def _is_named(tx: Tx, search: str) -> ColumnElement[bool] | None:
    """For a search that is the whole of a proposal's number, a workspace's name or a member's id."""
    name = search.strip()
    number = parse_number(name, "proposal")
    if number:
        return proposals.c.id == number
    if parse_number(name, "workspace") or find_member(tx, name):
        return _belongs_to(name)
    return None


def _belongs_to(owner: str) -> ColumnElement[bool]:
    if " " in owner:  # No member's id has a space.
        return proposals.c.workspace_id == parse_number(owner, "workspace")
    return proposals.c.member_id == owner


def _matching(tx: Tx, search: str, mark: str) -> tuple[Select[Any], Any, Any]:
    """The proposals that have every word, and the columns to sort them by: order of closing, and id."""
    query = select(proposals)
    words = [mark + word for word in _words_to_find(search)]
    if not words:
        if search.strip():  # Punctuation alone matches nothing.
            query = query.where(proposals.c.id == 0)
        return query, proposals.c.closed_order, proposals.c.id
    counts = {word: capped_count(tx, _holders(word), MAX_SORTED + 1) for word in words}
    rarest = min(words, key=lambda word: (counts[word], -len(word)))
    for word in set(words) - {rarest}:
        indexed = proposal_words.alias()
        query = query.where(exists().where(indexed.c.proposal_id == proposals.c.id, _starts(indexed, word)))
    if counts[rarest] <= MAX_SORTED:
        # The limit keeps the database from merging this into the query, and then reading every proposal.
        holders = _holders(rarest).add_columns(proposal_words.c.closed_order).distinct()
        few = holders.limit(MAX_SORTED).subquery()
        return query.join(few, few.c.proposal_id == proposals.c.id), few.c.closed_order, few.c.proposal_id
    query = query.join(proposal_words).where(proposal_words.c.word == rarest)
    return query, proposal_words.c.closed_order, proposal_words.c.proposal_id


def _words_to_find(search: object) -> list[str]:
    if not isinstance(search, str):
        raise InputError(Problem(f"the search must be text, not {quoted(search)}"))
    if len(search) > MAX_SEARCH or len(split_words(search)) > MAX_SEARCH_WORDS:
        hint = f"The limit is {MAX_SEARCH} characters and {MAX_SEARCH_WORDS} words."
        raise InputError(Problem("the search is too long", hint))
    words = split_words(search)
    if len(words) == 2 and words[0] == "proposal":  # As in "proposal 12".
        return words[1:]
    return words


def _holders(word: str) -> Select[Any]:
    return select(proposal_words.c.proposal_id).where(_starts(proposal_words, word))


def _starts(table: FromClause, word: str) -> ColumnElement[bool]:
    """A number matches only itself, so that 12 does not find proposal 120."""
    if word.removeprefix(FACT_MARK).isdigit():
        return table.c.word == word
    return starts_with(table.c.word, word)
