"""Taking in the states that runtimes report."""

from __future__ import annotations

import json
import logging
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from avatar_errors import quoted
from selfperception.records import FrameWarning, Ingested, Rejection
from selfperception.store.database import Store
from selfperception.telemetry.frames import Frames, Update, read_batch
from selfperception.telemetry.reporter import Reporter
from selfperception.telemetry.states import Key, State, locked, mark_alive

QUIET_SECONDS = 600  # How long to wait before logging the same problem again.
CLOCK_SKEW = 5  # A state that was received further in the future shows that our clock has stepped back.
# After this many seconds of frames older than the state, we accept that the sender's clock was set back.
STEP_SHOWN_AFTER = 1
MAX_REMEMBERED = 20_000

Batch = Sequence[Update | None]


@dataclass
class _Memory:
    """What this process remembers between batches. Losing it costs a repeated warning, or a second."""

    logged: dict[tuple[str | None, str], float] = field(default_factory=dict)
    # For each conversation, the first frame ignored as old: its time, its arrival, and the time of the state.
    first_ignored: dict[tuple[str | None, str | None], tuple[float, float, float | None]] = field(
        default_factory=dict
    )


def reporter_of(store: Store) -> Reporter:
    """The one that sends this process's reports into the store."""
    if "reporter" not in store.attached:
        store.attached.setdefault(
            "reporter", Reporter(lambda frames: (ingest(store, frames), store.stale_after))
        )
    reporter: Reporter = store.attached["reporter"]
    return reporter


def settle(store: Store) -> None:
    """Before a read, so that it sees what this process has just reported."""
    if reporter := store.attached.get("reporter"):
        reporter.settle()


def stop_reporting(store: Store) -> None:
    if reporter := store.attached.get("reporter"):
        reporter.close()


def ingest(store: Store, frames: Frames, only_member: str | None = None) -> Ingested:
    """Take in snapshots and diffs, in order. A bad one is named by its index, and the rest are accepted.

    With `only_member`, any other is treated as if it did not exist.
    """
    return ingest_together(store, [read_batch(frames)], only_member)[0]


def ingest_together(store: Store, batches: Sequence[Batch], only_member: str | None) -> list[Ingested]:
    """`ingest` for each of these batches in turn, in one transaction."""
    memory = store.attached.setdefault("telemetry", _Memory())
    updates = [one for batch in batches for one in batch if one and only_member in (None, one.agent_id)]
    keys = {(one.agent_id, one.conversation) for one in updates if one.agent_id}
    with store.write_rows() as tx, locked(tx, keys) as states:
        now = store.clock()  # Not `tx.now`: there may have been a wait for these rows.
        results = [_take(batch, states, now, memory) for batch in batches]
        if alive := {str(one.agent_id) for one in updates if one.is_sign_of_life}:
            mark_alive(tx, alive, now)
    for batch, result in zip(batches, results, strict=True):
        problems: list[Rejection | FrameWarning] = [*result.rejected, *result.warnings]
        for problem in problems:
            _log_once(memory, (batch[problem.index] or Update()).agent_id, problem)
    return results


def _take(batch: Batch, states: dict[Key, State], now: float, memory: _Memory) -> Ingested:
    accepted, rejected, warnings = 0, [], []
    for index, one in enumerate(batch):
        if one is None:
            continue
        state = states.get((one.agent_id or "", one.conversation))
        if rejection := _rejection(index, one, state):
            rejected.append(rejection)
        elif state and (one.is_sign_of_life or _apply(one, state, now, memory)):
            accepted += 1
            if one.warning:
                warnings.append(FrameWarning(index, "unknown_expression", one.warning))
    return Ingested(accepted, len(batch) - accepted - len(rejected), tuple(rejected), tuple(warnings))


def _rejection(index: int, one: Update, state: State | None) -> Rejection | None:
    if one.agent_id and state is None:
        return Rejection(index, "unknown_member", f"there is no member {quoted(one.agent_id)}")
    if state and one.is_diff and state.snapshot is None:
        return Rejection(index, "no_base", "this diff has no snapshot to change. Send a full one first.")
    return Rejection(index, "invalid_frame", one.problem) if one.problem else None


def _apply(one: Update, state: State, now: float, memory: _Memory) -> bool:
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
    if one.intent:
        state.intent, state.intent_at = one.intent, now
    return True


def _has_stepped_back(one: Update, state: State, now: float, memory: _Memory) -> bool:
    """Whether old frames come from a sender whose clock was set back, and are not late or replayed.

    Such a clock goes on at the pace of ours, while no newer frame comes.
    """
    assert one.time is not None
    key = one.agent_id, one.conversation
    first = memory.first_ignored.get(key)
    if first and first[2] == state.observed_at and now >= first[1]:
        theirs, ours = one.time - first[0], now - first[1]
        if ours < STEP_SHOWN_AFTER:
            return False
        if ours / 2 <= theirs <= ours * 2:
            del memory.first_ignored[key]
            return True
    if len(memory.first_ignored) >= MAX_REMEMBERED:
        memory.first_ignored.clear()
    memory.first_ignored[key] = one.time, now, state.observed_at
    return False


def _log_once(memory: _Memory, agent_id: str | None, problem: Rejection | FrameWarning) -> None:
    outcome = "was rejected" if isinstance(problem, Rejection) else "was accepted without its expression"
    key, now = (agent_id, problem.code), time.monotonic()
    if now - memory.logged.get(key, -math.inf) > QUIET_SECONDS:
        if len(memory.logged) >= MAX_REMEMBERED:
            memory.logged.clear()
        memory.logged[key] = now
        logging.getLogger("selfperception").warning(
            "telemetry from %s %s: %s (not logged again for %d s)",
            *(agent_id or "an unnamed agent", outcome, problem.message, QUIET_SECONDS),
        )
