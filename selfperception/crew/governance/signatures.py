"""The signatures and objections on reviews, and what becomes of them when their signer leaves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    bindparam,
    delete,
    exists,
    insert,
    literal,
    select,
    union_all,
)

from selfperception.crew import audit
from selfperception.crew.records import Verdict
from selfperception.crew.store.database import Tx
from selfperception.crew.store.tables import former_verdicts, reviews, verdicts


def by_review(tx: Tx, numbers: Sequence[int]) -> dict[int, list[Verdict]]:
    """Each review's verdicts, with those of removed members, in one statement."""
    wanted: BindParameter[list[int]] = bindparam("numbers", list(numbers), expanding=True)
    both = union_all(
        select(verdicts).where(verdicts.c.review_id.in_(wanted)),
        select(former_verdicts, literal("")).where(former_verdicts.c.review_id.in_(wanted)),
    )
    found = defaultdict(list)
    for row in tx.rows(both.order_by("member_id")):
        found[row.review_id].append(Verdict(row.member_id, row.role, row.verdict, row.note))
    return found


def is_signed(role: str) -> ColumnElement[bool]:
    """A condition for a query of open reviews."""
    return exists().where(verdicts.c.review_id == reviews.c.id, verdicts.c.role == role)


def withdraw(tx: Tx, member_id: str) -> None:
    """Take the signatures of a member who is leaving its role off the open reviews."""
    is_by_member = verdicts.c.member_id == member_id
    is_open = select(reviews.c.status).where(reviews.c.id == verdicts.c.review_id).scalar_subquery() == "open"
    signed = tx.rows(select(verdicts).where(is_by_member, is_open).order_by(verdicts.c.review_id))
    if signed:
        tx.run(delete(verdicts).where(is_by_member, is_open))
        entries = ((f"review {row.review_id}", f"{member_id} left the role {row.role}") for row in signed)
        audit.log_many(tx, "review.unsigned", entries)


def keep_without_notes(tx: Tx, member_id: str) -> None:
    """Before a member is removed: past reviews go on showing what it did, but not what it wrote.

    Otherwise an applied review would look unsigned. The audit log keeps the id, role and verdict anyway.
    """
    withdraw(tx, member_id)
    acts = select(verdicts.c.review_id, verdicts.c.member_id, verdicts.c.role, verdicts.c.verdict)
    by_member = acts.where(verdicts.c.member_id == member_id)
    tx.run(insert(former_verdicts).from_select(list(former_verdicts.c), by_member))
