"""Joining, listing and leaving the crew."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, Select, delete, func, insert, select

from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot, disagreements
from selfperception.crew import audit, looks, reviews, rollout
from selfperception.crew.refusals import RefusedError
from selfperception.crew.roster import find_member, member_id_of, member_row, role_of, warn_if_unseated
from selfperception.crew.telemetry import live_snapshot
from selfperception.projector import PIPELINE_VERSION
from selfperception.store import tables
from selfperception.store.database import Tx
from selfperception.store.tables import members, telemetry


@dataclass(frozen=True)
class Standing:
    """A member as the Captain sees it."""

    id: str
    role: str
    revision: int
    in_rollout: bool
    profile: AppearanceProfile
    snapshot: AvatarTelemetrySnapshot | None  # None if there is none, or it is stale.
    disagreements: tuple[str, ...]  # Where the runtime reports drawing something else.


def add(tx: Tx, member_id: str, role: str, profile: AppearanceProfile, cause: str = "added") -> None:
    member_id, role = member_id_of(member_id), role_of(role)
    resolve(profile, None)  # Refuses what is not a profile.
    if find_member(tx, member_id):
        raise RefusedError("exists", f"{member_id} is already a member")
    tx.run(
        insert(members), {"id": member_id, "role": role, "revision": 0, "pipeline_version": PIPELINE_VERSION}
    )
    tx.run(insert(telemetry), {"member_id": member_id})
    looks.save(tx, member_id, profile, cause)
    audit.log(tx, "member.add", member_id, f"as {role}")


def remove(tx: Tx, member_id: str) -> None:
    """The member's looks, telemetry, tokens, notices, proposals and words go with it."""
    role = member_row(tx, member_id).role
    tx.run(
        delete(tables.reviews).where(tables.reviews.c.kind == "role", tables.reviews.c.subject == member_id)
    )
    tx.run(delete(members).where(members.c.id == member_id))
    audit.log(tx, "member.remove", member_id)
    warn_if_unseated(tx, role)
    reviews.settle(tx)


def standing(tx: Tx, member_id: str) -> Standing:
    member_row(tx, member_id)
    return _standings(tx, _EVERYONE.where(members.c.id == member_id))[0]


def listed(tx: Tx, limit: int | None = None, after: str = "", containing: str = "") -> list[Standing]:
    """In order of id, from the one after `after`."""
    query = _EVERYONE.where(members.c.id > after.replace("\0", "")).order_by(members.c.id).limit(limit)
    if part := containing.replace("\0", "").strip().lower():
        query = query.where(func.lower(members.c.id + " " + members.c.role).contains(part, autoescape=True))
    return _standings(tx, query)


def count(tx: Tx) -> int:
    return int(tx.run(select(func.count()).select_from(members)).scalar_one())


def way_in(tx: Tx, roles: Iterable[str]) -> str | None:
    """What to tell the Captain about those of the roles that get no block."""
    perceiving = rollout.current(tx)["self"]
    outside = sorted(role for role in set(map(role_of, roles)) if not perceiving.includes(role))
    if not outside:
        return None
    way = rollout.way_in(tx, "self", *outside)
    return f"Outside the rollout, and so given no block: {', '.join(outside)}. {way}"


_EVERYONE = (
    select(members.c.id, members.c.role, members.c.revision, tables.looks.c.profile)
    .add_columns(telemetry.c.snapshot, telemetry.c.received_at)
    .join(
        tables.looks,
        (tables.looks.c.member_id == members.c.id) & (tables.looks.c.revision == members.c.revision),
    )
    .join(telemetry, telemetry.c.member_id == members.c.id)
)


def _standings(tx: Tx, query: Select[Any]) -> list[Standing]:
    perceiving = rollout.current(tx)["self"]

    def one(row: Row[Any]) -> Standing:
        profile = looks.stored_profile(row.profile)
        snapshot = live_snapshot(row.snapshot, row.received_at, tx.now, tx.stale_after)
        differing = tuple(disagreements(snapshot, profile)) if snapshot else ()
        return Standing(
            row.id, row.role, row.revision, perceiving.includes(row.role), profile, snapshot, differing
        )

    return list(map(one, tx.rows(query)))
