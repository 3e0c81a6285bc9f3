"""The stored state of a member, and of each of its conversations: locking it, saving it and reading it."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import ColumnElement, bindparam, delete, func, select, update

from avatar_dsl.reported import NO_AGENT
from selfperception.crew.store.batches import insert_rows
from selfperception.crew.store.database import Tx
from selfperception.crew.store.tables import conversations, telemetry

CONVERSATION_SECONDS = 3600  # A conversation is forgotten this long after its last change.
# These last between turns, for as long as the member's runtime is alive.
RESTING = ("idle", "blocked", "waiting")

Key = tuple[str, str | None]  # A member, and one of its conversations or None.


@dataclass
class State:
    snapshot: str | None = None  # The latest report, as JSON.
    observed_at: float | None = None  # By the sender's clock.
    received_at: float | None = None  # By ours.
    intent: str | None = None  # The emotion that the agent last tagged.
    intent_at: float | None = None
    replies: str | None = None  # The latest scored replies, as JSON.
    turns: str | None = None  # A `RunningTurn` for each sender that has one, as JSON.
    ordering: str | None = None  # An `ordering.Ordering`, as JSON.
    reported_look: str | None = None  # See `reported_look`. A conversation has none of its own.


class RunningTurn(NamedTuple):
    reported_at: float  # By the store's clock.
    received_at: float  # When its sender last repeated it, by our clock.
    snapshot: str


COLUMNS = tuple(field.name for field in fields(State))

_IS_WANTED_MEMBER = telemetry.c.member_id.in_(bindparam("members", expanding=True))
# One order of locking, so that two batches cannot each wait for the other.
_LOCK_MEMBERS = select(telemetry).where(_IS_WANTED_MEMBER).order_by(telemetry.c.member_id).with_for_update()
_READ_CONVERSATIONS = select(conversations).where(
    conversations.c.member_id.in_(bindparam("members", expanding=True)),
    conversations.c.id.in_(bindparam("names", expanding=True)),
)
_MARK_ALIVE = update(telemetry).where(_IS_WANTED_MEMBER)
_SAVE_MEMBER = update(telemetry).where(telemetry.c.member_id == bindparam("member"))
_SAVE_CONVERSATION = update(conversations).where(
    conversations.c.member_id == bindparam("member"), conversations.c.id == bindparam("conversation")
)


def is_fresh(received_at: float | None, now: float, stale_after: float) -> bool:
    # A state from the future was received before the clock stepped back, so its age is not known.
    return received_at is not None and abs(now - received_at) <= stale_after


def is_forgotten(changed_at: float | None, now: float) -> bool:
    return changed_at is None or changed_at < now - CONVERSATION_SECONDS


def is_kept_conversation(
    member_id: ColumnElement[Any], name: ColumnElement[Any] | str
) -> ColumnElement[bool]:
    """The condition that finds one conversation, if it has changed after the parameter `since`."""
    # `coalesce` keeps a database from using the index of times, which holds all the member's conversations.
    is_kept = func.coalesce(conversations.c.changed_at, 0.0) >= bindparam("since", 0.0)
    return (conversations.c.member_id == member_id) & (conversations.c.id == name) & is_kept


def fresh_turns(stored: str | None, now: float, stale_after: float) -> dict[str, RunningTurn]:
    """The running turn of each sender, apart from those that have fallen silent."""
    if not stored:
        return {}
    turns = {sender: RunningTurn(*values) for sender, values in from_json(stored).items()}
    return {sender: turn for sender, turn in turns.items() if is_fresh(turn.received_at, now, stale_after)}


def live_fields(
    stored: str | None,
    turns: str | None,
    received_at: float | None,
    alive_at: float | None,
    now: float,
    stale_after: float,
) -> dict[str, Any] | None:
    """The fields of the snapshot to show, or None if all are stale.

    That is the latest report, unless it is stale or at rest while a turn is still running.
    """
    if not stored:
        return None
    snapshot: dict[str, Any] = from_json(stored)
    if NO_AGENT in (snapshot.get("degraded_reasons") or ()):  # It holds only placeholders.
        received_at = None
        alive_at = None
    is_resting = snapshot["working_state"] in RESTING
    is_recent = is_fresh(received_at, now, stale_after)
    if is_recent and not is_resting:
        return snapshot
    running = fresh_turns(turns, now, stale_after)
    if running:
        latest: dict[str, Any] = from_json(max(running.values()).snapshot)
        return latest
    if is_recent or (is_resting and is_fresh(alive_at, now, stale_after)):
        return snapshot
    return None


@contextmanager
def locked(tx: Tx, keys: Collection[Key]) -> Iterator[dict[Key, State]]:
    """The state of each key whose member exists. Those that the caller changes are saved.

    A member's own row is the lock for all of its conversations.
    """
    rows = _lock_rows(tx, keys)
    before = {}
    for key in keys:
        member_id, _ = key
        if (member_id, None) in rows:
            before[key] = _read_state(rows.get(key), key, tx.now)
    states = {key: State(**vars(state)) for key, state in before.items()}
    yield states
    changed = {key: state for key, state in states.items() if state != before[key]}
    # The time rises with each change of a member, whatever our clock does, so streams can ask what is new.
    changed_at = {}
    for member_id, _ in changed:
        last_change = rows[member_id, None].changed_at or 0
        changed_at[member_id] = max(tx.now, math.nextafter(last_change, math.inf))
    _save(tx, changed, changed_at, rows.keys())


def mark_alive(tx: Tx, member_ids: Collection[str], now: float) -> None:
    """Call it inside `locked`."""
    tx.run(_MARK_ALIVE, {"members": list(member_ids), "alive_at": now})


def _lock_rows(tx: Tx, keys: Collection[Key]) -> dict[Key, Any]:
    """Lock the members' rows. Returns those, and the rows of the wanted conversations."""
    member_ids = list({member_id for member_id, _ in keys})
    rows: dict[Key, Any] = {}
    for row in tx.run(_LOCK_MEMBERS, {"members": member_ids}).all():
        rows[row.member_id, None] = row
    names = list({name for _, name in keys if name})
    if names:
        for row in tx.run(_READ_CONVERSATIONS, {"members": member_ids, "names": names}).all():
            rows[row.member_id, row.id] = row
    return rows


def _read_state(row: Any, key: Key, now: float) -> State:
    _, conversation = key
    if row is None or (conversation and is_forgotten(row.changed_at, now)):
        return State()
    return State(*map(row._asdict().get, COLUMNS))


def _save(tx: Tx, changed: dict[Key, State], changed_at: dict[str, float], stored: Collection[Key]) -> None:
    member_states = []
    known_conversations = []
    new_conversations: list[dict[str, Any]] = []
    for (member_id, conversation), state in changed.items():
        values = vars(state) | {"changed_at": changed_at[member_id]}
        if not conversation:
            member_states.append(values | {"member": member_id})
            continue
        del values["reported_look"]
        if (member_id, conversation) in stored:
            known_conversations.append(values | {"member": member_id, "conversation": conversation})
        else:
            new_conversations.append(values | {"member_id": member_id, "id": conversation})
    # A member's row also gets the time when only its conversations have changed.
    member_times = [
        {"member": member_id, "changed_at": time}
        for member_id, time in changed_at.items()
        if (member_id, None) not in changed
    ]
    if member_states:
        tx.run(_SAVE_MEMBER, member_states)
    if member_times:
        tx.run(_SAVE_MEMBER, member_times)
    if known_conversations:
        tx.run(_SAVE_CONVERSATION, known_conversations)
    insert_rows(tx, conversations, new_conversations)
    for member_id in {row["member_id"] for row in new_conversations}:
        _forget_old_conversations(tx, member_id)


def _forget_old_conversations(tx: Tx, member_id: str) -> None:
    """Delete those that have expired. Past the limit, also delete those that changed longest ago."""
    of_member = conversations.c.member_id == member_id
    changed_at = conversations.c.changed_at
    tx.run(delete(conversations).where(of_member, changed_at < tx.now - CONVERSATION_SECONDS))
    # Without the index's own condition, PostgreSQL could not use it.
    newest_first = select(changed_at).where(of_member, changed_at.is_not(None)).order_by(changed_at.desc())
    limit = tx.limits.conversations_per_member
    cutoff = tx.run(newest_first.offset(limit).limit(1)).scalar()
    if cutoff is None:
        return
    tx.run(delete(conversations).where(of_member, changed_at < cutoff))
    # The conversations of one batch share a time. Keep as many of those as the limit has room for.
    newer = tx.run(select(func.count()).where(of_member, changed_at > cutoff)).scalar_one()
    tied = select(conversations.c.id).where(of_member, changed_at == cutoff)
    extra = tied.order_by(conversations.c.id.desc()).offset(limit - newer)
    tx.run(delete(conversations).where(of_member, conversations.c.id.in_(extra)))
