"""The reads behind viewers' requests. Each is one query, however many avatars it is about."""

from __future__ import annotations

import json
import sys
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache, partial
from typing import Any

from sqlalchemy import Double, Select, String, bindparam, case, cast, func, literal, select

from avatar_dsl.look import parse_stored_look
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from selfperception.crew.appearance.looks import stored_profile
from selfperception.crew.governance.rollout import stored_rollout
from selfperception.crew.live.emotions import Face
from selfperception.crew.live.showing import StoredState
from selfperception.crew.live.shown_states import ShownState, StateName, digest_look, shown_state
from selfperception.crew.live.states import CONVERSATION_SECONDS, Key, is_kept_conversation
from selfperception.crew.refusals import RefusedError, not_found
from selfperception.crew.roster import is_member_id
from selfperception.crew.store.database import Store
from selfperception.crew.store.look_ups import LookUp, Value, for_each_pair
from selfperception.crew.store.tables import conversations, looks, members, rollouts, telemetry, tokens

MAX_CACHED = 4096
MANY_MEMBERS = 200  # From this many, one pass over the table costs less than a look-up for each.

# A pack's whole profile can be large, and the part that a block reads holds the art's version.
_LOOK = looks.c.revision, looks.c.created_at, func.coalesce(looks.c.worn_art, looks.c.profile)
_ONE_LOOK = looks.c.member_id == bindparam("member", ""), looks.c.revision == bindparam("revision", 0)
_DIGESTED = select(looks.c.member_id, *_LOOK).where(*_ONE_LOOK)
_WITH_PROFILE = _DIGESTED.add_columns(looks.c.profile)


def _state_query(member_id: Value, conversation: Value) -> Select[Any]:
    state = (
        case((conversation.is_(None), telemetry.c[name]), else_=conversations.c[name])
        for name in ("snapshot", "turns", "received_at", "intent", "intent_at")
    )
    return (
        select(members.c.id, conversation.label("conversation"), *_LOOK, members.c.role)
        .add_columns(rollouts.c.scope, rollouts.c.roles)
        .add_columns(*state, telemetry.c.alive_at, telemetry.c.reported_look)
        .select_from(members.join(telemetry))
        .join(looks, (looks.c.member_id == members.c.id) & (looks.c.revision == members.c.revision))
        .outerjoin(conversations, is_kept_conversation(members.c.id, conversation))
        .outerjoin(rollouts, rollouts.c.feature == literal("emotions"))
        .where(members.c.id == member_id)
    )


def _last_change_query(member_id: Value, _: Value) -> Select[Any]:
    query = select(telemetry.c.member_id, telemetry.c.changed_at).where(telemetry.c.member_id == member_id)
    return query.where(telemetry.c.changed_at > bindparam("since", 0.0))


def _all_changes_query() -> Select[Any]:
    """The first column is the request's own mark, which `Store.look_up` checks."""
    query = select(cast(bindparam("mark", ""), String)).where(
        telemetry.c.changed_at > bindparam("since", 0.0)
    )
    return query.add_columns(telemetry.c.member_id, telemetry.c.changed_at)


def _changed_conversations_query(member_id: Value, since: Value) -> Select[Any]:
    query = select(conversations.c.member_id, conversations.c.id).where(
        conversations.c.member_id == member_id
    )
    # PostgreSQL expects few rows from a range with two ends, and so uses the index.
    return query.where(conversations.c.changed_at.between(cast(since, Double), sys.float_info.max))


def _expiry_query(token_id: Value, _: Value) -> Select[Any]:
    return select(tokens.c.id, tokens.c.expires_at).where(tokens.c.id == token_id)


def _read_face(look: str) -> Face:
    return Face.from_stored(parse_stored_look(look))


_ALL_CHANGES = _all_changes_query()
_batched_query = cache(for_each_pair)


class Watching:
    """Threads may share it. What it caches is keyed by a look's digest, so it cannot go stale."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._profile = lru_cache(MAX_CACHED)(self._read_profile)
        self.shown = lru_cache(MAX_CACHED)(self._shown)

    def names(self, keys: Collection[Key]) -> dict[Key, StateName]:
        """The state of each key now. A key whose member does not exist is left out."""
        now = self.store.clock()
        found = {}
        for row in self._rows(_state_query, keys, since=now - CONVERSATION_SECONDS):
            member_id, conversation, revision, created_at, look, role, scope, roles, *columns = row
            state = StoredState(*columns)
            live = state.read_fields(now, self.store.stale_after)
            if state.intent and stored_rollout("emotions", scope, roles).includes(role):
                emotion = state.find_emotion(now, partial(_read_face, look))
                if emotion:
                    live["expression_resting"] = emotion
            digest = digest_look(member_id, revision, created_at, look)
            found[member_id, conversation] = StateName.of(revision, digest, live)
        return found

    def now(self, member_id: str, conversation: str | None) -> ShownState:
        """Raises `RefusedError` ("not_found") and `RendererError`."""
        key = member_id, conversation
        if is_member_id(member_id):
            names = self.names([key])
            if key in names:
                return self.shown(member_id, names[key])
        raise not_found("member", member_id)

    def named(self, member_id: str, text: str) -> tuple[AppearanceProfile, AvatarTelemetrySnapshot | None]:
        """What to draw for a portrait's `state`. Raises `InputError` and `RefusedError` ("not_found")."""
        name = StateName.parse(text)
        self._look_row(_DIGESTED, member_id, name.revision, name.digest)  # The member may have been removed.
        return name.applied_to(self._profile(member_id, name.revision, name.digest))

    def changed_members(self, member_ids: Collection[str], since: float) -> dict[str, float]:
        """When each member that changed after `since` last did so, in any conversation or in none."""
        if len(member_ids) >= MANY_MEMBERS:
            mark = repr(since)
            rows = self.store.look_up(_ALL_CHANGES, [mark], mark=mark, since=since)
            return {member_id: changed_at for _, member_id, changed_at in rows if member_id in member_ids}
        return dict(self._rows(_last_change_query, [[member_id] for member_id in member_ids], since=since))

    def changed_conversations(self, since: Mapping[str, float]) -> set[Key]:
        """The conversations of each member that changed at or after its time."""
        return set(map(tuple, self._rows(_changed_conversations_query, since.items())))

    def valid_tokens(self, token_ids: Iterable[str]) -> set[str]:
        rows = self._rows(_expiry_query, [[token_id] for token_id in token_ids])
        now = self.store.clock()
        return {token_id for token_id, expires_at in rows if expires_at is None or expires_at > now}

    def _rows(self, look_up: LookUp, pairs: Collection[Any], **values: object) -> list[Any]:
        if not pairs:
            return []
        query = _batched_query(self.store.is_sqlite, look_up)
        wanted = {pair[0] for pair in pairs}
        return self.store.look_up(query, wanted, pairs=json.dumps(list(pairs)), **values)

    def _shown(self, member_id: str, name: StateName) -> ShownState:
        return shown_state(member_id, self._profile(member_id, name.revision, name.digest), name)

    def _read_profile(self, member_id: str, revision: int, digest: str) -> AppearanceProfile:
        return stored_profile(self._look_row(_WITH_PROFILE, member_id, revision, digest)[-1])

    def _look_row(self, query: Select[Any], member_id: str, revision: int, digest: str) -> Any:
        if is_member_id(member_id):
            for row in self.store.look_up(query, [member_id], member=member_id, revision=revision):
                if digest_look(*row[:4]) == digest:
                    return row
        raise RefusedError("not_found", "this member has had no such state, or there is no such member")
