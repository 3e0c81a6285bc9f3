"""Taking in the states that runtimes report."""

from __future__ import annotations

import logging
import math
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import NamedTuple

from avatar_dsl.errors import quoted
from avatar_dsl.probos import RUNNING_ID
from selfperception.crew.live.allowed_intents import drop_forbidden_intent, drop_unknown_label, read_faces
from selfperception.crew.live.applying import MAX_REMEMBERED, FirstIgnored, FrameApplier
from selfperception.crew.live.emotions import Face
from selfperception.crew.live.frames import Frames, Update, read_batch
from selfperception.crew.live.ordering import Arrival, ClockReading, read_clock
from selfperception.crew.live.report_queue import Unsent
from selfperception.crew.live.reporter import Reporter
from selfperception.crew.live.states import Key, State, locked, mark_alive
from selfperception.crew.records import FrameWarning, Ingested, Rejection
from selfperception.crew.store.database import Store

QUIET_SECONDS = 600  # How long to wait before logging the same problem again.
STORED_SECONDS = 1.0  # The longest wait for this process's own reports, where no turn is held up by it.


class Batch(NamedTuple):
    updates: Sequence[Update | None]
    arrival: Arrival


class Stored(NamedTuple):
    result: Ingested
    store_time: float


@dataclass
class _Memory:
    """What this process remembers between batches. Losing it costs a repeated warning, or a second."""

    logged: dict[tuple[str | None, str], float] = field(default_factory=dict)
    first_ignored: FirstIgnored = field(default_factory=dict)


def get_reporter(store: Store) -> Reporter:
    """The reporter that sends this process's states into the store."""
    if "reporter" not in store.attached:
        store.attached.setdefault("reporter", Reporter(partial(_store_reports, store)))
    reporter: Reporter = store.attached["reporter"]
    return reporter


def _store_reports(store: Store, frames: Frames) -> tuple[Ingested, float]:
    arrival = Arrival.now()
    (stored,) = ingest_together(store, [Batch(read_batch(frames), arrival)], None)
    return stored.result, store.stale_after


def has_unsent(store: Store, key: Key) -> bool:
    reporter = store.attached.get("reporter")
    return reporter is not None and not reporter.flush(0, [key])


def wait_until_stored(store: Store, keys: Collection[Key]) -> None:
    """Before these states are read or changed, so that the store has what this process has reported."""
    reporter = store.attached.get("reporter")
    if reporter:
        reporter.flush(STORED_SECONDS, keys)


def find_unsent_or_settle(store: Store, key: Key) -> Unsent | None:
    """Before a block is read. A running turn's block need not wait for its own state to be written."""
    reporter: Reporter | None = store.attached.get("reporter")
    if reporter is None:
        return None
    unsent = reporter.find_unsent(key)
    if unsent is None:
        reporter.settle([key])
    return unsent


def stop_reporting(store: Store) -> None:
    reporter = store.attached.get("reporter")
    if reporter:
        reporter.close()


def ingest(store: Store, frames: Frames) -> Ingested:
    """Take in snapshots and diffs, in order. A bad one is named by its index, and the rest are accepted."""
    arrival = Arrival.now()
    updates = read_batch(frames)
    wait_until_stored(store, _collect_keys(updates))
    (stored,) = ingest_together(store, [Batch(updates, arrival)], None)
    return stored.result


def ingest_together(store: Store, batches: Sequence[Batch], only_member: str | None) -> list[Stored]:
    """`ingest` for each of these batches in turn, in one transaction.

    With `only_member`, any other is treated as if it did not exist.
    """
    memory = store.attached.setdefault("telemetry", _Memory())
    updates = chain.from_iterable(batch.updates for batch in batches)
    allowed = [update for update in updates if update and only_member in (None, update.agent_id)]
    faces = read_faces(store, allowed)
    with store.write_rows() as tx, locked(tx, _collect_keys(allowed)) as states:
        clock = read_clock(tx)
        now = store.clock()  # Not `tx.now`: there may have been a wait for these rows.
        applier = FrameApplier(now, store.stale_after, memory.first_ignored)
        results = [_apply_batch(batch, states, faces, clock, applier) for batch in batches]
        alive = {str(update.agent_id) for update in allowed if update.is_sign_of_life}
        if alive:
            mark_alive(tx, alive, now)
    for batch, result in zip(batches, results, strict=True):
        problems: list[Rejection | FrameWarning] = [*result.rejected, *result.warnings]
        for problem in problems:
            update = batch.updates[problem.index] or Update()
            _log_once(memory, update.agent_id, problem)
    return [Stored(result, clock.store_time) for result in results]


def _collect_keys(updates: Sequence[Update | None]) -> set[Key]:
    return {(update.agent_id, update.conversation) for update in updates if update and update.agent_id}


def _apply_batch(
    batch: Batch, states: dict[Key, State], faces: dict[str, Face], clock: ClockReading, applier: FrameApplier
) -> Ingested:
    accepted = 0
    rejected = []
    warnings = []
    for index, update in enumerate(batch.updates):
        if update is None:
            continue
        state = states.get((update.agent_id or "", update.conversation))
        moment = clock.date(batch.arrival, update.sender.age if update.sender else 0)
        rejection = _find_rejection(index, update, state)
        update = drop_forbidden_intent(update, faces)
        update = drop_unknown_label(update, faces)
        if rejection:
            rejected.append(rejection)
        elif state and (update.is_sign_of_life or applier.apply(update, state, moment)):
            accepted += 1
            if update.warning:
                warnings.append(FrameWarning(index, "unknown_expression", update.warning))
    ignored = len(batch.updates) - accepted - len(rejected)
    return Ingested(accepted, ignored, tuple(rejected), tuple(warnings))


def _find_rejection(index: int, update: Update, state: State | None) -> Rejection | None:
    if update.agent_id and state is None:
        message = f"there is no member {quoted(update.agent_id)}"
        if RUNNING_ID.fullmatch(update.agent_id):
            message += ". If ProbOS runs it, the Captain can add it with `selfperception crew link`."
        return Rejection(index, "unknown_member", message)
    if state and update.is_diff and state.snapshot is None:
        return Rejection(index, "no_base", "this diff has no snapshot to change. Send a full one first.")
    if update.problem:
        return Rejection(index, "invalid_frame", update.problem)
    return None


def _log_once(memory: _Memory, agent_id: str | None, problem: Rejection | FrameWarning) -> None:
    key = agent_id, problem.code
    now = time.monotonic()
    if now - memory.logged.get(key, -math.inf) <= QUIET_SECONDS:
        return
    if len(memory.logged) >= MAX_REMEMBERED:
        memory.logged.clear()
    memory.logged[key] = now
    outcome = "was rejected" if isinstance(problem, Rejection) else "was accepted without its expression"
    logging.getLogger("selfperception").warning(
        "telemetry from %s %s: %s (not logged again for %d s)",
        agent_id or "an unnamed agent",
        outcome,
        problem.message,
        QUIET_SECONDS,
    )
