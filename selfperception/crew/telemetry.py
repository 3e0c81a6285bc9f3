"""The latest state of each member."""

from __future__ import annotations

import json
import logging
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import bindparam, select, update

from avatar_dsl.errors import InputError, Problem, quoted
from avatar_dsl.frames import Frame, read_frame
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.syntax.document import Report, Source
from avatar_dsl.syntax.files import decode
from avatar_dsl.syntax.json_text import parse_json
from selfperception.crew.records import Ingested, Rejection
from selfperception.crew.refusals import RefusedError
from selfperception.store.database import Store
from selfperception.store.tables import telemetry

MAX_FRAMES = 1000
MAX_BYTES = 1 << 20
QUIET_SECONDS = 600  # How long a fault that was logged is not logged again.

One = AvatarTelemetrySnapshot | Mapping[str, Any] | str | bytes
Frames = One | Iterable[One]

_Read = tuple[Frame | None, Report] | InputError
_SAVE = update(telemetry).where(telemetry.c.member_id == bindparam("id"))
_logged: WeakKeyDictionary[Store, dict[tuple[str | None, str], float]] = WeakKeyDictionary()


@dataclass
class _State:
    stored: str | None
    observed_at: float | None
    snapshot: AvatarTelemetrySnapshot | None = None  # Set once a frame has changed it.


def live_snapshot(
    stored: str | None, received_at: float | None, now: float, stale_after: float
) -> AvatarTelemetrySnapshot | None:
    if stored is None or received_at is None or now - received_at > stale_after:
        return None
    return _snapshot(stored)


def ingest(store: Store, frames: Frames) -> Ingested:
    """Take in snapshots and diffs, in order. A bad one is named by its index, and the rest are accepted."""
    read = list(islice(_read(frames), MAX_FRAMES + 1))
    if len(read) > MAX_FRAMES:
        raise RefusedError("too_large", f"a batch holds at most {MAX_FRAMES:,} frames. None was accepted.")
    named = {one[0].agent_id for one in read if isinstance(one, tuple) and one[0]}
    accepted, rejected = 0, []
    with store.write_rows() as tx:
        # One order of locking, so that two batches cannot each wait for the other.
        rows = select(telemetry).where(telemetry.c.member_id.in_(named)).order_by(telemetry.c.member_id)
        states = {
            row.member_id: _State(row.snapshot, row.observed_at) for row in tx.rows(rows.with_for_update())
        }
        for index, one in enumerate(read):
            outcome = _take(index, one, states, tx.now)
            if isinstance(outcome, Rejection):
                rejected.append(outcome)
                _log_once(store, one[0].agent_id if isinstance(one, tuple) and one[0] else None, outcome)
            accepted += outcome is True
        if changed := [
            {"id": name, "snapshot": state.snapshot.model_dump_json(exclude_none=True)}
            | {"observed_at": state.observed_at, "received_at": tx.now}
            for name, state in states.items()
            if state.snapshot
        ]:
            tx.run(_SAVE, changed)
    return Ingested(accepted, len(read) - accepted - len(rejected), tuple(rejected))


def _take(index: int, read: _Read, states: dict[str, _State], now: float) -> bool | Rejection:
    """Whether the frame changed a state, or why it is rejected."""
    if isinstance(read, InputError):
        return _invalid(index, read)
    frame, report = read
    if frame is None:
        return False
    if frame.agent_id is None:
        return Rejection(index, "invalid_frame", "agent_id is missing")
    state = states.get(frame.agent_id)
    if state is None:
        return Rejection(index, "unknown_member", f"there is no member {quoted(frame.agent_id)}")
    base = (state.snapshot or (_snapshot(state.stored) if state.stored else None)) if frame.is_diff else None
    if frame.is_diff and base is None:
        return Rejection(index, "no_base", "this diff has no snapshot to change. Send a full one first.")
    try:
        snapshot, time = frame.applied(base, report), frame.time(report)
    except InputError as error:
        return _invalid(index, error)
    latest = -math.inf if state.observed_at is None else state.observed_at
    if time is not None and min(time, now) < min(latest, now):
        return False
    # A diff with no time comes just after its base. Our own clock may be ahead of the sender's, and would
    # make its next full snapshot look old.
    untimed = math.nextafter(latest, math.inf) if frame.is_diff else now
    state.snapshot, state.observed_at = snapshot, untimed if time is None else min(time, now)
    return True


def _invalid(index: int, error: InputError) -> Rejection:
    said = (f"{one.message}{f'. {one.hint}' if one.hint else ''}" for one in error.problems[:3])
    return Rejection(index, "invalid_frame", " ".join(said))


def _read(given: Frames) -> Iterator[_Read]:
    if isinstance(given, str | bytes):
        yield from _read_text(given.encode(errors="surrogatepass") if isinstance(given, str) else given)
        return
    is_many = isinstance(given, Iterable) and not isinstance(given, Mapping | AvatarTelemetrySnapshot)
    for one in given if is_many else [given]:
        try:
            plain = one.model_dump() if isinstance(one, AvatarTelemetrySnapshot) else one
            text = plain if isinstance(plain, str | bytes) else json.dumps(plain, default=dict)
            yield from _read(text)
        except InputError as error:
            yield error
        except (TypeError, ValueError, RecursionError):
            yield InputError(Problem("a frame must be plain JSON data"))


def _read_text(data: bytes) -> Iterator[_Read]:
    """One JSON value, which may be a list, or one on each line."""
    if len(data) > MAX_BYTES:
        raise RefusedError("too_large", "a batch is at most 1 MiB. None of it was accepted.")
    text = decode("telemetry", data)
    if not text.strip():
        raise InputError(Problem("the telemetry is empty"))
    try:
        document = parse_json(Source("telemetry", text))
    except InputError:
        lines = [line for line in text.split("\n") if line.strip()]
        is_a_stream = any(line.startswith("{") and line.rstrip().endswith("}") for line in lines)
        if len(lines) < 2 or not is_a_stream or lines[0].strip() in ("[", "{"):
            raise
        yield from _read(lines)
        return
    many = isinstance(document.data, list)
    for n, message in enumerate(document.data if isinstance(document.data, list) else [document.data]):
        report = Report(document)
        try:
            yield read_frame(message, (n,) if many else (), report), report
        except InputError as error:
            yield error


def _snapshot(stored: str) -> AvatarTelemetrySnapshot:
    snapshot: AvatarTelemetrySnapshot = AvatarTelemetrySnapshot.__pydantic_validator__.validate_json(stored)
    return snapshot


def _log_once(store: Store, agent_id: str | None, fault: Rejection) -> None:
    logged, key, now = _logged.setdefault(store, {}), (agent_id, fault.code), store.clock()
    if now - logged.get(key, -math.inf) > QUIET_SECONDS:
        if len(logged) >= 20_000:
            logged.clear()
        logged[key] = now
        logging.getLogger("selfperception").warning(
            "telemetry from %s was rejected: %s (not logged again for %d s)",
            *(agent_id or "an unnamed agent", fault.message, QUIET_SECONDS),
        )
