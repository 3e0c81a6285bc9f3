"""The words by which a search finds a proposal."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select

from avatar_dsl.color_names import name_color
from avatar_dsl.traits import BY_PROFILE_FIELD
from selfperception.crew.records import moment
from selfperception.crew.store.tables import (
    LABELLING_ACTS,
    audit,
    audit_texts,
    proposal_words,
    proposals,
    workspaces,
)

MAX_WORD = 128  # As long as a member's id can be.
AT_ONCE = 100  # Each proposal may hold a whole file, before and after.
# The words of a proposal's number, owner and changes are stored a second time, after this mark. A program may
# approve all that it finds, so it searches only those: an agent can write anything in its reason.
FACT_MARK = "="

_DECISIONS = ("proposal.approve", "proposal.reject", "proposal.return")
_WORD = re.compile(r"[^\W_](?:[\w.:@-]*[^\W_])?")
_PART = re.compile(r"[^\W_]+")


def split_words(text: str) -> list[str]:
    """In lower case, without the punctuation around them. A name such as `hair.style` is one word."""
    return [word[:MAX_WORD] for word in _WORD.findall(text.casefold())]


def index_proposals(connection: Connection, which: ColumnElement[bool]) -> None:
    """Store the words that these proposals show, in place of any that they had."""
    with_path = select(proposals, workspaces.c.path).outerjoin(workspaces)
    query = with_path.where(which).order_by(proposals.c.id).limit(AT_ONCE)
    rows = connection.execute(query).all()
    while rows:
        entries = []
        for row in rows:
            for word in _search_words(row, _name_decider(connection, row)):
                entries.append({"proposal_id": row.id, "word": word, "closed_order": row.closed_order})
        numbers = [row.id for row in rows]
        connection.execute(delete(proposal_words).where(proposal_words.c.proposal_id.in_(numbers)))
        connection.execute(insert(proposal_words), entries)
        if len(rows) < AT_ONCE:
            return
        rows = connection.execute(query.where(proposals.c.id > numbers[-1])).all()


def find_decider(connection: Connection, row: Row[Any]) -> str | None:
    """The actor of the audit entry that decided the proposal, if it was decided."""
    if not row.closed_at:
        return None
    # A decision is always what closes a proposal, so the index of times leads to its entry.
    entries = select(audit.c.actor, audit.c.action).where(
        audit.c.at == moment(row.closed_at).isoformat(),
        (audit.c.detail + ",").like(f"proposal {row.id},%") | audit.c.detail.like(f"proposal {row.id}:%"),
    )
    for entry in connection.execute(entries).all():
        if entry.action in _DECISIONS:
            return str(entry.actor)
    return None


def describe_value(field: str, value: Any) -> Iterator[str]:
    """A field's value, with the name of each colour in it."""
    trait = BY_PROFILE_FIELD.get(field)
    values = value if isinstance(value, list) else [value]
    for item in values or ["none"]:
        yield str(item)
        if trait and trait.kind in ("color", "colors") and str(item).startswith("#"):
            yield name_color(item, trait.part)


def _name_decider(connection: Connection, row: Row[Any]) -> str:
    """The actor, with its token's label."""
    actor = find_decider(connection, row)
    if actor is None:
        return ""
    labels = select(audit_texts.c.text).join(audit, audit.c.seq == audit_texts.c.seq)
    is_its_token = audit.c.subject == actor.partition(" ")[2]
    label = connection.execute(labels.where(audit.c.action.in_(LABELLING_ACTS), is_its_token)).scalar()
    return f"{label or ''} {actor}"


def _search_words(row: Row[Any], decider: str) -> set[str]:
    """Each word that the queue shows of a proposal."""
    facts = [str(row.id)]
    shown = ["proposal", row.status, row.reason, row.note, decider]
    if row.round > 1:
        shown.append(f"round {row.round}")
    if row.workspace_id:
        facts += [f"workspace {row.workspace_id}", row.file]
        shown.append(row.path)
    else:
        facts.append(row.member_id)
        for change in row.changes:
            facts += [change["field"], *describe_value(change["field"], change["after"])]
    marked = {FACT_MARK + word for word in _split_with_parts(facts)}
    return marked | _split_with_parts(facts + shown)


def _split_with_parts(texts: list[str]) -> set[str]:
    """Each word, and each part of a joined one."""
    words = split_words(" ".join(texts))
    return {*words, *_PART.findall(" ".join(words))}
