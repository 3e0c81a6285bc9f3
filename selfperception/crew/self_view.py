"""From a member's own id to its block, in one query."""

from __future__ import annotations

from dataclasses import replace

from sqlalchemy import bindparam, literal, select

from selfperception.crew.looks import stored_profile
from selfperception.crew.records import SelfView
from selfperception.crew.refusals import not_found
from selfperception.crew.rollout import outside, stored_rollout
from selfperception.crew.telemetry import live_snapshot
from selfperception.projector import PIPELINE_VERSION, Notice, project
from selfperception.projector.notices import version_notices
from selfperception.store.database import Store
from selfperception.store.tables import looks, members, notices, rollouts, telemetry

MAX_NOTICES = 20  # The newest. Older ones come up as these are acknowledged.

_QUERY = (
    select(members.c.role, members.c.pipeline_version, looks.c.profile, telemetry.c.snapshot)
    .add_columns(telemetry.c.received_at, rollouts.c.scope, rollouts.c.roles)
    .add_columns(notices.c.id, notices.c.kind, notices.c.text)
    .select_from(members)
    .join(looks, (looks.c.member_id == members.c.id) & (looks.c.revision == members.c.revision))
    .join(telemetry, telemetry.c.member_id == members.c.id)
    .outerjoin(rollouts, rollouts.c.feature == literal("self"))
    .outerjoin(notices, notices.c.member_id == members.c.id)
    .where(members.c.id == bindparam("self_id", ""))
    .order_by((notices.c.kind == "left").desc(), notices.c.id.desc())
    .limit(MAX_NOTICES)
)


def self_view(store: Store, self_id: str) -> SelfView:
    rows = store.fetch(_QUERY, self_id=self_id)
    if not rows:
        raise not_found("member", self_id)
    role, version, profile, snapshot, received_at, scope, roles, _, first_kind, _ = rows[0]
    waiting = tuple([Notice(str(number), text) for *_, number, _, text in reversed(rows) if number])
    perceiving = stored_rollout("self", scope, roles)
    if not perceiving.includes(role):
        if first_kind != "left":
            with store.read() as tx:
                raise outside(tx, "self", role)
        return SelfView.farewell(self_id, waiting[-1])
    live = live_snapshot(snapshot, received_at, store.clock(), store.stale_after)
    projection = project(self_id, stored_profile(profile), live)
    if waiting or version != PIPELINE_VERSION:
        projection = replace(projection, notices=version_notices(version, PIPELINE_VERSION) + waiting)
    return SelfView(self_id, projection.notices, projection, projection.block())
