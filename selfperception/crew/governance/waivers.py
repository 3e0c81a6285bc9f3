"""The roles that an open review goes without.

A review waits for a role that no one holds, unless it has a waiver for that role. It gets one if no one holds
the role when it opens, or if the Captain agrees. The waiver ends when a member takes the role.

A vacancy alone is not enough: a role's last holder can leave through another review, with no Captain there to
ask. The Captain's agreement covers only the reviews that were open when it was given.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, exists, select

from selfperception.crew import audit
from selfperception.crew.roster import REVIEWING_ROLES, held_reviewing_roles
from selfperception.crew.store.batches import in_batches, insert_rows
from selfperception.crew.store.database import Tx
from selfperception.crew.store.tables import audit as audit_rows
from selfperception.crew.store.tables import reviews, waivers

AGREED = "agreed to go on without one"


def vacant_roles(tx: Tx) -> list[str]:
    held = held_reviewing_roles(tx)
    return [role for role in REVIEWING_ROLES if role not in held]


def grant_at_opening(tx: Tx, review_id: int) -> None:
    insert_rows(tx, waivers, [{"review_id": review_id, "role": role} for role in vacant_roles(tx)])


def grant(tx: Tx, review_ids: Sequence[int], role: str, cause: str) -> None:
    """Record and log the Captain's agreement. `cause` says why no one is to hold the role."""
    for batch in in_batches(review_ids):
        first_entry = audit.last_number(tx) + 1
        audit.log_many(tx, "review.waived", ((f"review {number}", cause) for number in batch))
        tx.run(delete(waivers).where(waivers.c.role == role, waivers.c.review_id.in_(batch)))
        rows = [
            {"review_id": number, "role": role, "entry": entry}
            for entry, number in enumerate(batch, first_entry)
        ]
        insert_rows(tx, waivers, rows)


def end_for_roles(tx: Tx, roles: Iterable[str]) -> None:
    """After members have taken these roles."""
    taken = set(roles).intersection(REVIEWING_ROLES)
    if taken:
        tx.run(delete(waivers).where(waivers.c.role.in_(taken)))


def end_for_review(tx: Tx, review_id: int) -> None:
    tx.run(delete(waivers).where(waivers.c.review_id == review_id))


def is_waived(role: str) -> ColumnElement[bool]:
    """A condition for a query of open reviews."""
    return exists().where(waivers.c.review_id == reviews.c.id, waivers.c.role == role)


def waived_roles(tx: Tx, review_ids: Sequence[int]) -> dict[int, set[str]]:
    roles = defaultdict(set)
    for row in tx.rows(select(waivers).where(waivers.c.review_id.in_(review_ids))):
        roles[row.review_id].add(row.role)
    return roles


def agreements(tx: Tx, review_id: int) -> list[Row[Any]]:
    """The `role`, `actor` and `detail` of each waiver that the Captain agreed to, oldest first."""
    query = select(waivers.c.role, audit_rows.c.actor, audit_rows.c.detail)
    query = query.join_from(waivers, audit_rows, audit_rows.c.seq == waivers.c.entry)
    return tx.rows(query.where(waivers.c.review_id == review_id).order_by(waivers.c.entry))


def explain(tx: Tx, review_id: int, roles: Iterable[str]) -> str:
    """Why the review applies with no signature from these roles."""
    reasons = {
        agreement.role: f"{agreement.detail}, and {agreement.actor} {AGREED}"
        for agreement in agreements(tx, review_id)
    }
    parts = []
    for role in roles:
        reason = reasons.get(role, f"no one holds the role {role}")
        parts.append(f"no {role.title()} signed: {reason}")
    return "; ".join(parts)
