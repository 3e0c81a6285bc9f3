"""The audit log: writing, searching and verifying it.

Each entry holds the hash of the one before it. Free text is stored apart, under a salted hash, so that
erasing it leaves the chain whole.
"""

from __future__ import annotations

import hashlib
import heapq
import json
import re
import secrets
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, Select, func, insert, or_, select, union_all

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.crew.records import moment
from selfperception.crew.refusals import MAX_ID, free_text
from selfperception.crew.store import batches
from selfperception.crew.store.database import Tx
from selfperception.crew.store.searching import (
    folded,
    folded_column,
    having,
    joined,
    parse_words,
    shows,
    starts_with,
)
from selfperception.crew.store.tables import LABELLING_ACTS, audit, audit_texts

CAPTAIN = "captain"  # The actor, when the store is opened directly and no token names one.
MAX_LABELS = 200  # A search finds the actions of this many tokens by their labels.
MAX_READ = 100_000

_LABELLED_KINDS = ("captain", "runtime")  # An agent acts under its own id, not its token's.
_ACTS_WITH_NO_OWNER = ("rollout.change", "pipeline.start")  # A member may have the name of their subject.
_CHAINED = ("seq", "at", "actor", "action", "subject", "detail", "text_hash", "previous")
_CANONICAL_JSON = json.JSONEncoder(separators=(",", ":"), default=repr)


@dataclass(frozen=True)
class AuditEntry:
    """`actor_label` is the label of the token that acted, as the log itself holds it."""

    seq: int
    at: str
    actor: str
    action: str
    subject: str
    detail: str
    text: str | None  # None once it is erased.
    hash: str
    actor_label: str

    @property
    def who(self) -> str:
        return f"{self.actor_label} ({self.actor})" if self.actor_label else self.actor


@dataclass(frozen=True)
class Filter:
    """An entry must match every field that is set.

    `search` is the whole of an entry's number, action, subject or actor, a member's or a token's id, or the
    start of a token's label. `until` is the last day, in UTC. `owner` is the exact id of a member or a token,
    which the entry is by or about. `words` must each be somewhere in the entry.
    """

    search: str = ""
    action: str = ""
    until: date | None = None
    owner: str = ""
    words: str = ""


class Page(NamedTuple):
    entries: list[AuditEntry]
    older: int | None  # The `before` of the next page, if there may be one.


@dataclass(frozen=True)
class Verification:
    entries: int
    erased_texts: int
    checkpoint: str
    fault: str | None

    @property
    def failing_entry(self) -> int:
        """The number of the first entry that fails the check."""
        return self.entries + 1


def log(
    tx: Tx, action: str, subject: str, detail: str = "", *, text: str = "", about: str | None = None
) -> None:
    """Add an entry. `detail` is our own words.

    `text` is anyone else's words. It is erased when the member that it is `about` is removed.
    """
    salt = secrets.token_hex(16)
    text_hash = ""
    if text:
        text_hash = _digest(salt, text)
    seq = _append(tx, [(action, subject, detail, text_hash)])
    if text:
        tx.run(insert(audit_texts), {"seq": seq, "member_id": about, "salt": salt, "text": text})


def log_many(tx: Tx, action: str, subjects_and_details: Iterable[tuple[str, str]]) -> None:
    """The entries that `log` would write for each, chained in memory and inserted in bulk."""
    _append(tx, ((action, subject, detail, "") for subject, detail in subjects_and_details))


def _append(tx: Tx, acts: Iterable[tuple[str, str, str, str]]) -> int:
    """Chain each action, subject, detail and text hash to the log. Gives the last entry's number."""
    last = tx.row(select(audit.c.seq, audit.c.hash).order_by(audit.c.seq.desc()).limit(1))
    seq = 0
    previous = ""
    if last:
        seq = int(last.seq)
        previous = last.hash
    at = moment(tx.now).isoformat()
    rows = []
    for act in acts:
        seq += 1
        values = (seq, at, tx.actor, *act, previous)
        previous = _digest(*values)
        rows.append(dict(zip(_CHAINED, values, strict=True), hash=previous))
    batches.insert_rows(tx, audit, rows)
    return seq


def last_number(tx: Tx) -> int:
    return tx.run(select(func.max(audit.c.seq))).scalar() or 0


def holds(tx: Tx, action: str, subject: str) -> bool:
    return tx.row(select(audit.c.seq).filter_by(action=action, subject=subject).limit(1)) is not None


def token_labels(tx: Tx, token_ids: Collection[str]) -> dict[str, str]:
    """The label that each token was made with. One that was erased, or does not fit its hash, is left out."""
    query = _with_texts().where(audit.c.action.in_(LABELLING_ACTS), audit.c.subject.in_(token_ids))
    labels: dict[str, str] = {}
    for row in sorted(tx.rows(query), key=attrgetter("seq")):
        if row.text_hash == _digest(row.salt, row.text):
            labels.setdefault(row.subject, row.text)
    return labels


def find(tx: Tx, wanted: Filter, limit: int, before: int = MAX_ID) -> list[AuditEntry]:
    """Newest first."""
    return list(each(tx, wanted, limit, before))


def each(tx: Tx, wanted: Filter, limit: int, before: int = MAX_ID) -> Iterator[AuditEntry]:
    """As `find`, in bounded memory."""
    older: int | None = before
    while limit and older:
        found, older = page(tx, wanted, min(limit, batches.BATCH), older)
        yield from found
        limit -= len(found)


def page(tx: Tx, wanted: Filter, limit: int, before: int = MAX_ID) -> Page:
    """Newest first. No index finds words, so a search for them reads `MAX_READ` entries a page."""
    before = min(before, _last_number_until(tx, wanted.until) + 1)
    words = parse_words(wanted.words)
    conditions = [audit.c.seq < before, *(_shows(tx, word) for word in words)]
    floor = 0
    if words and not wanted.owner:
        floor = before - MAX_READ
        conditions.append(audit.c.seq >= floor)
    newest = []
    for query in _ways_to_match(tx, wanted):
        query = query.where(*conditions).order_by(audit.c.seq.desc()).limit(limit + 1)
        newest.append(select(query.subquery()))
    numbers = sorted(set(tx.run(union_all(*newest)).scalars()), reverse=True)
    older = None
    if len(numbers) > limit:
        older = numbers[limit - 1]
    elif floor > 1:
        older = floor
    rows = tx.rows(_with_texts().where(audit.c.seq.in_(numbers[:limit])).order_by(audit.c.seq.desc()))
    labels = actor_labels(tx, {row.actor for row in rows})
    return Page([_make_entry(row, labels.get(row.actor, "")) for row in rows], older)


def _make_entry(row: Row[Any], label: str) -> AuditEntry:
    text = row.text if row.text_hash else ""
    return AuditEntry(row.seq, row.at, row.actor, row.action, row.subject, row.detail, text, row.hash, label)


def _last_number_until(tx: Tx, day: date | None) -> int:
    if day is None:
        return last_number(tx)
    latest = select(audit.c.seq).where(audit.c.at <= f"{day}T23:59:59+00:00")
    return tx.run(latest.order_by(audit.c.at.desc(), audit.c.seq.desc()).limit(1)).scalar() or 0


def actions(tx: Tx) -> list[str]:
    """Each kind of action in the log. The query takes one step in an index for each kind."""
    found = select(func.min(audit.c.action).label("action")).cte(recursive=True)
    following = select(func.min(audit.c.action)).where(audit.c.action > found.c.action).scalar_subquery()
    found = found.union_all(select(following).where(found.c.action.is_not(None)))
    return [action for action in tx.run(select(found)).scalars() if action]


def _ways_to_match(tx: Tx, wanted: Filter) -> Iterator[Select[Any]]:
    """Queries for the numbers of entries. Each reads one stretch of one index."""
    numbers = select(audit.c.seq).outerjoin(audit_texts, audit_texts.c.seq == audit.c.seq)
    action = free_text(wanted.action, "action").lower()
    if action:
        numbers = having(tx, numbers, audit.c.action, action, backwards=True)
    owner = free_text(wanted.owner, "owner")
    search = folded(" ".join(free_text(wanted.search, "search").split()))
    if owner and search:
        raise InputError(Problem("give a search or an owner, not both", "An owner can be given with words."))
    if owner:
        yield from _ways_to_own(tx, numbers, owner)
    elif search:
        yield from _ways_to_name(tx, numbers, search)
    else:
        yield numbers


def _ways_to_name(tx: Tx, numbers: Select[Any], name: str) -> Iterator[Select[Any]]:
    where = partial(having, tx, backwards=True)
    yield where(numbers, audit.c.action, name)
    if name.isascii() and name.isdigit() and int(name) <= MAX_ID:
        yield numbers.where(audit.c.seq == int(name))
    yield where(numbers, folded_column(tx, audit.c.subject), name)
    actor = folded_column(tx, audit.c.actor)
    yield where(numbers, actor, name)
    for kind in ("agent", *_LABELLED_KINDS):
        yield where(numbers, actor, f"{kind}_{name}")
    for labelled in _find_actors_by_label(tx, starts_with(folded_column(tx, audit_texts.c.text), name)):
        yield where(numbers, actor, folded(labelled))


def _ways_to_own(tx: Tx, numbers: Select[Any], owner: str) -> Iterator[Select[Any]]:
    names = [(audit.c.actor, f"{kind} {owner}") for kind in ("agent", *_LABELLED_KINDS)]
    for column, name in [(audit.c.subject, owner), *names]:
        # The index ignores case. Given a plain "=" beside it, SQLite would not use that index.
        query = numbers.where(joined(column) == f" {name} ")
        if column is audit.c.subject:
            query = query.where(audit.c.action.not_in(_ACTS_WITH_NO_OWNER))
        yield having(tx, query, folded_column(tx, column), folded(name), backwards=True)


def _shows(tx: Tx, word: str) -> ColumnElement[bool]:
    shown: list[Any] = [audit.c.seq, audit.c.actor, audit.c.action, audit.c.subject, audit.c.detail]
    shown.append(audit_texts.c.text)
    if re.fullmatch("[0-9]+[-:][-:0-9]+", word):  # A number alone would match every entry of some hour.
        shown.append(func.replace(func.substr(audit.c.at, 1, 16), "T", " "))
    actors = _find_actors_by_label(tx, shows(tx, [audit_texts.c.text], word))
    return shows(tx, shown, word) | audit.c.actor.in_(actors)


def _find_actors_by_label(tx: Tx, label_matches: ColumnElement[bool]) -> list[str]:
    acts_with_token = or_(*(audit.c.detail.startswith(f"for {kind}") for kind in _LABELLED_KINDS))
    query = select(audit.c.seq, audit.c.subject).join(audit_texts, audit_texts.c.seq == audit.c.seq)
    query = query.where(audit.c.action.in_(LABELLING_ACTS), acts_with_token, label_matches)
    token_ids = [row.subject for row in heapq.nlargest(MAX_LABELS, tx.run(query))]
    return [f"{kind} {token_id}" for token_id in token_labels(tx, token_ids) for kind in _LABELLED_KINDS]


def actor_labels(tx: Tx, actors: Collection[str]) -> dict[str, str]:
    actors_by_token = {}
    for actor in actors:
        kind, _, token_id = actor.partition(" ")
        if kind in _LABELLED_KINDS:
            actors_by_token[token_id] = actor
    labels = token_labels(tx, list(actors_by_token))
    return {actors_by_token[token_id]: label for token_id, label in labels.items()}


class _Checkpoint(NamedTuple):
    seq: int
    hash: str


def verify(tx: Tx, checkpoint: str | None = None) -> Verification:
    """Check the chain up to its first fault, and against a `checkpoint` that was kept elsewhere."""
    known = _parse_checkpoint(checkpoint)
    count = 0
    erased = 0
    previous = ""
    fault = None
    with tx.run(_with_texts().order_by(audit.c.seq).execution_options(yield_per=1000)) as rows:
        for row in rows:
            fault = _find_fault(row, count + 1, previous, known)
            if fault:
                break
            count = row.seq
            previous = row.hash
            if row.text_hash and row.text is None:
                erased += 1
    if not fault and known and count < known.seq:
        fault = f"the log ends at entry {count}, but the checkpoint is of entry {known.seq}: its tail was cut"
    if not fault and not count:
        fault = "entry 1 is missing"
    return Verification(count, erased, f"{count}:{previous}", fault)


def _parse_checkpoint(checkpoint: str | None) -> _Checkpoint | None:
    if checkpoint is None:
        return None
    parts = re.fullmatch(r"([0-9]{1,10}):([0-9a-f]{64})", checkpoint.strip().lower())
    if not parts or int(parts[1]) == 0:
        message = f"{quoted(checkpoint)} is not a checkpoint"
        raise InputError(Problem(message, "`audit checkpoint` prints one."))
    return _Checkpoint(int(parts[1]), parts[2])


def _find_fault(row: Row[Any], expected_seq: int, previous: str, known: _Checkpoint | None) -> str | None:
    if row.seq != expected_seq:
        return f"entry {expected_seq} is missing"
    if row.hash != _digest(*row[: len(_CHAINED)]):  # They are the table's first columns.
        return f"entry {row.seq} was edited or moved"
    if row.previous != previous:
        return f"entry {row.seq} does not follow the entry before it, so one of them was replaced"
    if row.text is not None and row.text_hash != _digest(row.salt, row.text):
        return f"the text of entry {row.seq} was edited"
    if known and row.seq == known.seq and row.hash != known.hash:
        return f"entry {row.seq} is not the one in the checkpoint, so the log was rewritten"
    return None


def _with_texts() -> Select[Any]:
    return select(audit, audit_texts.c.salt, audit_texts.c.text).outerjoin(
        audit_texts, audit_texts.c.seq == audit.c.seq
    )


def _digest(*values: object) -> str:
    return hashlib.sha256(_CANONICAL_JSON.encode(values).encode()).hexdigest()
