"""From a member's own id, or its token, to its block, in one query."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from typing import Any

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Select, any_, bindparam, column, func, literal, select

from avatar_dsl.declarations import BUILTIN, prepare
from avatar_errors import SelfPerceptionError
from selfperception.crew.member_renderers import WITHOUT_OWN_NOTICE
from selfperception.governance.rollout import outside, stored_rollout
from selfperception.notice_wording import worded
from selfperception.projector import PIPELINE_VERSION, Notice
from selfperception.projector.notices import renderer_notices, version_notices
from selfperception.projector.projection import project_stored, with_notices
from selfperception.records import SelfView
from selfperception.refusals import not_found
from selfperception.store.database import Store
from selfperception.store.tables import looks, members, notices, rollouts, telemetry, tokens
from selfperception.telemetry.live_state import is_fresh
from selfperception.tokens import hash_of

MAX_NOTICES = 20  # The newest. Older ones come up as these are acknowledged.


def _rows_by(key: ColumnElement[Any]) -> Select[Any]:
    """A row for each of a member's notices, or one row if it has none."""
    return (
        select(key.label("key"), members.c.id, members.c.role, members.c.pipeline_version)
        .add_columns(func.coalesce(looks.c.worn_art, looks.c.profile), members.c.renderer_version)
        .add_columns(telemetry.c.snapshot, telemetry.c.received_at, rollouts.c.scope, rollouts.c.roles)
        .add_columns(notices.c.id, notices.c.kind, notices.c.details, notices.c.note, notices.c.text)
        .select_from(members if key.table is members else tokens.join(members))
        .outerjoin(looks, (looks.c.member_id == members.c.id) & (looks.c.revision == members.c.revision))
        .outerjoin(telemetry, telemetry.c.member_id == members.c.id)
        .outerjoin(rollouts, rollouts.c.feature == literal("self"))
        .outerjoin(notices, notices.c.member_id == members.c.id)
    )


_BY_ID = _rows_by(members.c.id).where(members.c.id == bindparam("self_id", ""))
_BY_AGENT_TOKEN = _rows_by(tokens.c.hash).where(tokens.c.kind == literal("agent"))
_BY_TOKEN = _BY_AGENT_TOKEN.where(tokens.c.hash == bindparam("hash", ""))
_BY_TOKENS = _BY_AGENT_TOKEN.where(tokens.c.hash == any_(bindparam("hashes", [])))
_BY_TOKENS_IN_SQLITE = _BY_AGENT_TOKEN.where(
    tokens.c.hash.in_(select(column("value")).select_from(func.json_each(bindparam("hashes", ""))))
)


def self_view(store: Store, self_id: str) -> SelfView:
    rows = store.look_up(_BY_ID, [self_id], self_id=self_id)
    if not rows:
        raise not_found("member", self_id)
    if view := _view(store, rows):
        return view
    with store.read() as tx:
        raise outside(tx, "self", rows[0][2])


def views_by_token(store: Store, bearer_tokens: Collection[str]) -> dict[str, SelfView]:
    """The view of each token's own member. A token that must be refused, for any reason, is left out."""
    found: dict[str, list[Any]] = {}
    rows_of = {token: found.setdefault(hash_of(token), []) for token in bearer_tokens}
    if len(found) == 1:
        rows = store.look_up(_BY_TOKEN, found, hash=next(iter(found)))
    elif store.is_sqlite:
        rows = store.look_up(_BY_TOKENS_IN_SQLITE, found, hashes=json.dumps(list(found)))
    else:
        rows = store.look_up(_BY_TOKENS, found, hashes=list(found))
    for row in rows:
        found[row[0]].append(row)
    views = {}
    for token, own in rows_of.items():
        try:
            if view := _view(store, own) if own else None:
                views[token] = view
        except SelfPerceptionError:
            continue  # One member's damaged rows or missing renderer must not cost the others their blocks.
    return views


def _view(store: Store, rows: Sequence[Any]) -> SelfView | None:
    """None for a member who is outside the rollout, and has been told so."""
    _, self_id, role, version, profile, renderer_version, snapshot, received_at, scope, roles = rows[0][:10]
    unread = sorted([row[10:] for row in rows]) if rows[0][10] else []
    if not stored_rollout("self", scope, roles).includes(role):
        last_notices = _notices(store, self_id, [row for row in unread if row[1] == "left"])
        return SelfView.after_leaving(self_id, last_notices[-1]) if last_notices else None
    waiting = _notices(store, self_id, unread[-MAX_NOTICES:]) if unread else ()
    try:
        look, is_live = (
            from_json(profile),
            snapshot and is_fresh(received_at, store.clock(), store.stale_after),
        )
        prepare(look.get("renderer", BUILTIN))
        projection = project_stored(self_id, look, from_json(snapshot) if is_live else None)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise store.damaged(f"the look or the state of {self_id} is missing or unreadable") from None
    if projection.renderer not in WITHOUT_OWN_NOTICE:
        waiting = (
            renderer_notices(projection.renderer, renderer_version, projection.renderer_version) + waiting
        )
    if waiting or version != PIPELINE_VERSION:
        projection = with_notices(projection, version_notices(version, PIPELINE_VERSION) + waiting)
    return SelfView(self_id, projection.notices, projection, projection.block())


def _notices(store: Store, self_id: str, rows: Sequence[Any]) -> tuple[Notice, ...]:
    try:
        return tuple(
            [
                worded(number, kind, details, note) if details else Notice(str(number), text, kind)
                for number, kind, details, note, text in rows
            ]
        )
    except (ValueError, LookupError, TypeError):
        raise store.damaged(f"a notice of {self_id} is unreadable") from None
