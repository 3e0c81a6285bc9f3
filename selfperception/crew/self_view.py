"""From a member's own id, or its token, to its block, in one query.

Its notices are in this order: versions, stored notices (oldest first), the look, "more", awaited reviews.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import (
    ColumnElement,
    FromClause,
    Select,
    String,
    any_,
    bindparam,
    column,
    func,
    literal,
    select,
)

from avatar_dsl.declarations import BUILTIN, prepare
from avatar_dsl.errors import SelfPerceptionError
from avatar_dsl.look import parse_stored_look
from selfperception.arguments import Audience
from selfperception.crew import waiting_notices
from selfperception.crew.appearance.member_renderers import WITHOUT_OWN_NOTICE
from selfperception.crew.governance.awaited import AWAITED, review_notices
from selfperception.crew.governance.rollout import Scope, outside, stored_rollout
from selfperception.crew.live.emotions import Face
from selfperception.crew.live.report_queue import Unsent
from selfperception.crew.live.showing import StoredState
from selfperception.crew.live.states import CONVERSATION_SECONDS, is_kept_conversation
from selfperception.crew.records import SelfView
from selfperception.crew.refusals import not_found
from selfperception.crew.store.database import Store, Tx
from selfperception.crew.store.look_ups import Value, for_each_pair
from selfperception.crew.store.tables import conversations, looks, members, rollouts, telemetry, tokens
from selfperception.crew.tokens.bearers import IS_VALID, hash_secret
from selfperception.crew.waiting_notices import LookChange
from selfperception.projector import PIPELINE_VERSION, Notice, SelfPerceptionProjection
from selfperception.projector.look_changes import Stored, describe_visible_changes
from selfperception.projector.notices import for_a_group, renderer_notices, version_notices
from selfperception.projector.projection import project_stored
from selfperception.projector.reply_summary import ReplySummary, summarize_replies

_FEATURES = ("self", "emotions", "divergence")
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)


class InConversation(NamedTuple):
    """A request for the view of a token's own member."""

    token: str
    conversation: str
    audience: Audience


class _Row(NamedTuple):
    """What `_select_rows` selects."""

    key: str
    self_id: str
    role: str
    pipeline_version: str
    profile: str
    renderer_version: str | None
    alive_at: float | None
    snapshot: str | None
    turns: str | None
    received_at: float | None
    intent: str | None
    intent_at: float | None
    replies: str | None
    awaited_reviews: str | None
    untold: str | None
    note_untold: str | None
    leaving: str | None
    revision: int
    cause: str
    told_revision: int
    told_profile: str | None  # None if the member has been told its present look.
    reported_look: str | None
    self_scope: Scope | None
    self_roles: str | None
    emotions_scope: Scope | None
    emotions_roles: str | None
    divergence_scope: Scope | None
    divergence_roles: str | None


def _select_rows(
    key: ColumnElement[Any], source: FromClause, conversation: ColumnElement[Any] | None = None
) -> Select[Any]:
    """One row for each member."""
    told = looks.alias("told_look")
    is_told_look = (told.c.member_id == members.c.id) & (told.c.revision == members.c.told_revision)
    state = telemetry if conversation is None else conversations
    query = (
        select(key.label("key"), members.c.id, members.c.role, members.c.pipeline_version)
        .add_columns(func.coalesce(looks.c.worn_art, looks.c.profile), members.c.renderer_version)
        .add_columns(telemetry.c.alive_at, state.c.snapshot, state.c.turns, state.c.received_at)
        .add_columns(state.c.intent, state.c.intent_at, state.c.replies, AWAITED.label("awaited_reviews"))
        .add_columns(waiting_notices.UNTOLD.label("untold"), waiting_notices.NOTE_UNTOLD.label("note_untold"))
        .add_columns(waiting_notices.LEAVING.label("leaving"))
        .add_columns(members.c.revision, looks.c.cause, members.c.told_revision)
        .add_columns(func.coalesce(told.c.worn_art, told.c.profile).label("told_profile"))
        .add_columns(telemetry.c.reported_look)
        .select_from(source)
        .outerjoin(told, is_told_look & (members.c.told_revision != members.c.revision))
        .outerjoin(looks, (looks.c.member_id == members.c.id) & (looks.c.revision == members.c.revision))
        .outerjoin(telemetry, telemetry.c.member_id == members.c.id)
    )
    if conversation is not None:
        query = query.outerjoin(conversations, is_kept_conversation(members.c.id, conversation))
    for feature in _FEATURES:
        rollout = rollouts.alias(f"rollout_of_{feature}")
        query = query.add_columns(rollout.c.scope, rollout.c.roles)
        query = query.outerjoin(rollout, rollout.c.feature == literal(feature))
    return query


_IS_SELF = members.c.id == bindparam("self_id", "")
_BY_ID = _select_rows(members.c.id, members).where(_IS_SELF)
_IN_CONVERSATION = _select_rows(members.c.id, members, bindparam("conversation", "", String)).where(_IS_SELF)
_IS_AN_AGENTS = (tokens.c.kind == literal("agent")) & IS_VALID
_BY_AGENT_TOKEN = _select_rows(tokens.c.hash, tokens.join(members)).where(_IS_AN_AGENTS)
_BY_TOKEN = _BY_AGENT_TOKEN.where(tokens.c.hash == bindparam("hash", ""))
_BY_TOKENS = _BY_AGENT_TOKEN.where(tokens.c.hash == any_(bindparam("hashes", [])))
_BY_TOKENS_IN_SQLITE = _BY_AGENT_TOKEN.where(
    tokens.c.hash.in_(select(column("value")).select_from(func.json_each(bindparam("hashes", ""))))
)


@cache
def _by_tokens_in_conversations(is_sqlite: bool) -> Select[Any]:
    def look_up(hashed: Value, conversation: Value) -> Select[Any]:
        query = _select_rows(tokens.c.hash + " " + conversation, tokens.join(members), conversation)
        return query.where(tokens.c.hash == hashed, _IS_AN_AGENTS)

    return for_each_pair(is_sqlite, look_up)


def self_view(
    store: Store,
    self_id: str,
    conversation: str | None = None,
    audience: Audience = "private",
    unsent: Unsent | None = None,
) -> SelfView:
    """With `unsent`, it is the view that the store will give once it has that report."""
    if conversation:
        since = store.clock() - CONVERSATION_SECONDS
        rows = store.look_up(
            _IN_CONVERSATION, [self_id], self_id=self_id, conversation=conversation, since=since
        )
    else:
        rows = store.look_up(_BY_ID, [self_id], self_id=self_id)
    if not rows:
        raise not_found("member", self_id)
    view = _view(store, rows[0], audience, unsent=unsent)
    if view:
        return view
    with store.read() as tx:
        raise outside(tx, "self", rows[0][2])


def self_view_in_transaction(store: Store, tx: Tx, self_id: str) -> SelfView:
    """As `self_view`, from the same rows and time as all else that this transaction reads."""
    rows = tx.run(_BY_ID, {"self_id": self_id}).all()
    if not rows:
        raise not_found("member", self_id)
    view = _view(store, rows[0], now=tx.now)
    if view:
        return view
    raise outside(tx, "self", rows[0][2])


def views_by_token(
    store: Store, bearer_tokens: Collection[str], audience: Audience = "private"
) -> dict[str, SelfView]:
    """The view of each token's own member. A token that must be refused, for any reason, is left out."""
    hashes = {token: hash_secret(token) for token in bearer_tokens}
    wanted = set(hashes.values())
    now = store.clock()
    if len(wanted) == 1:
        rows = store.look_up(_BY_TOKEN, wanted, hash=next(iter(wanted)), now=now)
    elif store.is_sqlite:
        rows = store.look_up(_BY_TOKENS_IN_SQLITE, wanted, hashes=json.dumps(list(wanted)), now=now)
    else:
        rows = store.look_up(_BY_TOKENS, wanted, hashes=list(wanted), now=now)
    found = {row[0]: row for row in rows}
    views = {}
    for token, hashed in hashes.items():
        view = _view_unless_refused(store, found.get(hashed), audience)
        if view:
            views[token] = view
    return views


def views_in_conversations(store: Store, asked: Collection[InConversation]) -> dict[InConversation, SelfView]:
    """As `views_by_token`, for requests that name a conversation."""
    keys = {request: f"{hash_secret(request.token)} {request.conversation}" for request in asked}
    wanted = set(keys.values())
    pairs = json.dumps([key.split(" ", 1) for key in wanted])
    now = store.clock()
    query = _by_tokens_in_conversations(store.is_sqlite)
    rows = store.look_up(query, wanted, pairs=pairs, since=now - CONVERSATION_SECONDS, now=now)
    found = {row[0]: row for row in rows}
    views = {}
    for request, key in keys.items():
        view = _view_unless_refused(store, found.get(key), request.audience)
        if view:
            views[request] = view
    return views


def _view_unless_refused(store: Store, row: Sequence[Any] | None, audience: Audience) -> SelfView | None:
    if row is None:
        return None
    try:
        return _view(store, row, audience)
    except SelfPerceptionError:
        return None  # One member's damaged rows or missing renderer must not cost the others their blocks.


def _view(
    store: Store,
    row: Sequence[Any],
    audience: Audience = "private",
    now: float | None = None,
    unsent: Unsent | None = None,
) -> SelfView | None:
    """None for a member who is outside the rollout, and has been told so."""
    me = _Row._make(row)
    if not stored_rollout("self", me.self_scope, me.self_roles).includes(me.role):
        return _last_view(store, me)
    try:
        projection, change = _project(me, now or store.clock(), store.stale_after, unsent)
    except _UNREADABLE:
        raise store.damaged(f"the look or the state of {me.self_id} is missing or unreadable") from None
    notices = _word_versions(me, projection) + _word_notices(store, me, audience, projection, change)
    if notices:
        projection = replace(projection, notices=notices)
    return SelfView(me.self_id, projection.notices, projection, projection.block())


def _last_view(store: Store, me: _Row) -> SelfView | None:
    if me.leaving is None:
        return None
    try:
        return SelfView.after_leaving(me.self_id, waiting_notices.word_leaving(me.leaving))
    except _UNREADABLE:
        raise store.damaged(f"a notice of {me.self_id} is unreadable") from None


def _project(
    me: _Row, now: float, stale_after: float, unsent: Unsent | None
) -> tuple[SelfPerceptionProjection, LookChange | None]:
    look = parse_stored_look(me.profile)
    state = StoredState(
        me.snapshot, me.turns, me.received_at, me.intent, me.intent_at, me.alive_at, me.reported_look
    )
    if unsent:
        state = state._replace(snapshot=unsent.snapshot, received_at=now)
    live = state.read_fields(now, stale_after)
    prepare(look.get("renderer", BUILTIN))
    emotions: tuple[str, ...] = ()
    if stored_rollout("emotions", me.emotions_scope, me.emotions_roles).includes(me.role):
        face = Face.from_stored(look)
        if unsent and unsent.intent and face.allows(unsent.intent):
            state = state._replace(intent=unsent.intent, intent_at=now)
        expression = state.find_emotion(now, lambda: face)
        if expression:
            live["expression_resting"] = expression
        emotions = face.list_emotions()
    if live:
        live.setdefault("agent_id", me.self_id)
    projection = project_stored(me.self_id, look, live or None)
    replies = _sum_up_replies(me)
    if emotions or replies:
        projection = replace(projection, emotions=emotions, replies=replies)
    return projection, _find_look_change(me, look, live or None)


def _sum_up_replies(me: _Row) -> ReplySummary | None:
    if not me.replies:
        return None
    if not stored_rollout("divergence", me.divergence_scope, me.divergence_roles).includes(me.role):
        return None
    return summarize_replies(from_json(me.replies))


def _find_look_change(me: _Row, look: Stored, live: Stored | None) -> LookChange | None:
    if me.told_profile is None:
        return None
    words = describe_visible_changes(from_json(me.told_profile), look, live)
    if not words:
        return None
    is_one_step = me.revision == me.told_revision + 1
    return LookChange(me.revision, words, me.cause if is_one_step else None)


def _word_versions(me: _Row, projection: SelfPerceptionProjection) -> tuple[Notice, ...]:
    """The notices that the pipeline, or the member's plug-in, has another version."""
    notices: tuple[Notice, ...] = ()
    if me.pipeline_version != PIPELINE_VERSION:
        notices += version_notices(me.pipeline_version, PIPELINE_VERSION)
    if projection.renderer not in WITHOUT_OWN_NOTICE:
        notices += renderer_notices(projection.renderer, me.renderer_version, projection.renderer_version)
    return notices


def _word_notices(
    store: Store,
    me: _Row,
    audience: Audience,
    projection: SelfPerceptionProjection,
    change: LookChange | None,
) -> tuple[Notice, ...]:
    """All but the notices of versions."""
    stored = [me.untold]
    if audience == "private":
        stored.append(me.note_untold)
    waiting: tuple[Notice, ...] = ()
    if change or any(stored):
        try:
            waiting = waiting_notices.word_waiting(stored, projection.traits, change)
        except _UNREADABLE:
            raise store.damaged(f"a notice of {me.self_id} is unreadable") from None
    if audience != "private":
        return for_a_group(waiting)
    if me.awaited_reviews:
        return waiting + review_notices(me.awaited_reviews)
    return waiting
