"""The latest state of each member."""

from __future__ import annotations

import json
import logging
import math
import time
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from sqlalchemy import bindparam, select, update

from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_errors import quoted
from selfperception.records import FrameWarning, Ingested, Rejection
from selfperception.store.connections import Connections
from selfperception.store.database import Store
from selfperception.store.tables import telemetry
from selfperception.telemetry.frames import Frames, Update, read_batch

QUIET_SECONDS = 600  # How long to wait before logging the same problem again.
CLOCK_SKEW = 5  # A state that was received further in the future shows that our clock has stepped back.
# After this many seconds of frames older than the state, we accept that the sender's clock was set back.
STEP_SHOWN_AFTER = 1

_SAVE = update(telemetry).where(telemetry.c.member_id == bindparam("id"))


@dataclass
class _State:
    snapshot: str | None  # As JSON.
    observed_at: float | None  # By the sender's clock.
    received_at: float | None  # By ours.
    is_changed: bool = False


@dataclass
class _Memory:
    """What this process remembers between batches. Losing it costs a repeated warning, or a second."""

    logged: dict[tuple[str | None, str], float] = field(default_factory=dict)
    # For each member, the first frame ignored as old: its time, its arrival, and the time of the state.
    first_ignored: dict[str | None, tuple[float, float, float | None]] = field(default_factory=dict)


_memories: WeakKeyDictionary[Connections, _Memory] = WeakKeyDictionary()


def live_snapshot(
    stored: str | None, received_at: float | None, now: float, stale_after: float
) -> AvatarTelemetrySnapshot | None:
    is_live = is_fresh(received_at, now, stale_after)
    return AvatarTelemetrySnapshot.model_validate_json(stored) if stored and is_live else None


def is_fresh(received_at: float | None, now: float, stale_after: float) -> bool:
    # A state from the future was received before the clock stepped back, so its age is not known.
    return received_at is not None and abs(now - received_at) <= stale_after


def ingest(store: Store, frames: Frames) -> Ingested:
    """Take in snapshots and diffs, in order. A bad one is named by its index, and the rest are accepted."""
    updates, memory = read_batch(frames), _memories.setdefault(store.connections, _Memory())
    named = {one.agent_id for one in updates if one and one.agent_id}
    # One order of locking, so that two batches cannot each wait for the other.
    query = select(telemetry).where(telemetry.c.member_id.in_(named)).order_by(telemetry.c.member_id)
    accepted, rejected, warned = 0, [], []
    with store.write_rows() as tx:
        rows = tx.rows(query.with_for_update())
        now = store.clock()  # Not `tx.now`: there may have been a wait for these rows.
        states = {row.member_id: _State(row.snapshot, row.observed_at, row.received_at) for row in rows}
        for index, one in enumerate(updates):
            if one is None:
                continue
            state = states.get(one.agent_id)
            if rejection := _rejection(index, one, state):
                rejected.append((one.agent_id, rejection))
            elif state and _apply(one, state, now, memory):
                accepted += 1
                if one.warning:
                    warned.append((one.agent_id, FrameWarning(index, "unknown_expression", one.warning)))
        if changed := [
            {"id": name, "snapshot": state.snapshot, "observed_at": state.observed_at, "received_at": now}
            for name, state in states.items()
            if state.is_changed
        ]:
            tx.run(_SAVE, changed)
    for agent_id, rejection in rejected:
        _log_once(memory, agent_id, rejection, "was rejected")
    for agent_id, warning in warned:
        _log_once(memory, agent_id, warning, "was accepted without its expression")
    ignored = len(updates) - accepted - len(rejected)
    return Ingested(accepted, ignored, tuple(one for _, one in rejected), tuple(one for _, one in warned))


def _rejection(index: int, one: Update, state: _State | None) -> Rejection | None:
    if one.agent_id and state is None:
        return Rejection(index, "unknown_member", f"there is no member {quoted(one.agent_id)}")
    if state and one.is_diff and state.snapshot is None:
        return Rejection(index, "no_base", "this diff has no snapshot to change. Send a full one first.")
    return Rejection(index, "invalid_frame", one.problem) if one.problem else None


def _apply(one: Update, state: _State, now: float, memory: _Memory) -> bool:
    """False if the frame is older than the state."""
    latest = -math.inf if state.observed_at is None else state.observed_at
    if state.received_at is not None and state.received_at > now + CLOCK_SKEW:
        latest = -math.inf
    if (
        one.time is not None
        and one.time < min(latest, now)
        and not _has_stepped_back(one, state, now, memory)
    ):
        return False
    # A diff with no time comes just after its base. Our own clock may be ahead of the sender's, and would
    # make its next full snapshot look old.
    untimed = math.nextafter(latest, math.inf) if one.is_diff else now
    state.observed_at, state.received_at = untimed if one.time is None else min(one.time, now), now
    if one.is_diff:
        state.snapshot = json.dumps(json.loads(state.snapshot or "") | json.loads(one.snapshot))
    else:
        state.snapshot = one.snapshot
    state.is_changed = True
    return True


def _has_stepped_back(one: Update, state: _State, now: float, memory: _Memory) -> bool:
    """Whether old frames come from a sender whose clock was set back, and are not late or replayed.

    Such a clock goes on at the pace of ours, while no newer frame comes.
    """
    assert one.time is not None
    first = memory.first_ignored.get(one.agent_id)
    if first and first[2] == state.observed_at and now >= first[1]:
        theirs, ours = one.time - first[0], now - first[1]
        if ours < STEP_SHOWN_AFTER:
            return False
        if ours / 2 <= theirs <= ours * 2:
            del memory.first_ignored[one.agent_id]
            return True
    memory.first_ignored[one.agent_id] = one.time, now, state.observed_at
    return False


def _log_once(memory: _Memory, agent_id: str | None, problem: Rejection | FrameWarning, outcome: str) -> None:
    key, now = (agent_id, problem.code), time.monotonic()
    if now - memory.logged.get(key, -math.inf) > QUIET_SECONDS:
        if len(memory.logged) >= 20_000:
            memory.logged.clear()
        memory.logged[key] = now
        logging.getLogger("selfperception").warning(
            "telemetry from %s %s: %s (not logged again for %d s)",
            *(agent_id or "an unnamed agent", outcome, problem.message, QUIET_SECONDS),
        )
