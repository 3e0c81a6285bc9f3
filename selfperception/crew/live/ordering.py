"""Which of two reports is the later one, when the clocks of runtimes and replicas may differ.

One sender's reports are ordered by their sequence numbers. All others are ordered on the one clock that every
replica can read, the store's. A process contributes only durations, from its monotonic clock.
That is exact to within a request's round trip. A frame with no `reported_by` is dated by its arrival.
"""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from pydantic import BaseModel, Field
from pydantic_core import from_json, to_json
from sqlalchemy import extract, func, select

from selfperception.crew.live.states import State
from selfperception.crew.store.database import Tx

MAX_SENDERS = 64  # Remembered for each conversation. The reports of any other are ordered by time alone.

_POSTGRESQL_TIME = select(extract("epoch", func.clock_timestamp()))


class ReportedBy(BaseModel, frozen=True, extra="forbid"):
    """Who sent a snapshot, and its place among that sender's reports."""

    id: str = Field(pattern=r"^[A-Za-z0-9_.-]{1,64}$", description="New each time that the sender starts")
    sequence: int = Field(ge=0, lt=2**53, description="It rises with each report. A repeat keeps its number.")
    in_turn: bool = Field(False, description="Whether the sender has a turn running in this conversation")
    age: float = Field(0, ge=0, le=1e9, description="The seconds for which the report waited to be sent")


class Arrival(NamedTuple):
    """When a request reached this process."""

    monotonic: float
    sent_before: float | None = None  # By the store's clock, if the sender knows that.

    @classmethod
    def now(cls) -> Self:
        return cls(time.monotonic())


class Moment(NamedTuple):
    """When a report was made. It is a range on the store's clock, since reading that clock takes time."""

    earliest: float
    latest: float
    stored_at: float

    def is_before(self, stored_time: float | None) -> bool:
        # A time in the future was stored before the clock stepped back, and says nothing.
        return stored_time is not None and self.latest < stored_time <= self.stored_at


class ClockReading(NamedTuple):
    """The store's time, and this process's monotonic time just before and after it was read."""

    store_time: float
    before: float
    after: float

    def date(self, arrival: Arrival, age: float = 0) -> Moment:
        earliest = self.store_time - (self.after - arrival.monotonic)
        latest = self.store_time - (self.before - arrival.monotonic)
        if arrival.sent_before is not None:
            earliest = min(earliest, arrival.sent_before)
            latest = min(latest, arrival.sent_before)
        return Moment(earliest - age, latest - age, self.store_time)


def read_clock(tx: Tx) -> ClockReading:
    """Call it once the rows are locked, so that every time stored in them is in the past."""
    before = time.monotonic()
    if tx.connection.dialect.name == "sqlite":  # All who share the file share a machine.
        store_time = time.time()
    else:
        store_time = float(tx.run(_POSTGRESQL_TIME).scalar_one())
    return ClockReading(store_time, before, time.monotonic())


@dataclass
class Ordering:
    """What a state keeps, to tell whether a report is later than those that it has had."""

    snapshot_at: float | None = None  # By the store's clock.
    intent_at: float | None = None  # By the store's clock.
    stated_time: float | None = None  # The snapshot's own `ts`, if it had one.
    sender: str | None = None  # The snapshot's, if it named one.
    sequences: dict[str, int] = field(default_factory=dict)  # The sender that reported last is last.

    @classmethod
    def load(cls, state: State) -> Self:
        return cls(**from_json(state.ordering or "{}"))

    def save(self, state: State) -> None:
        state.ordering = to_json(vars(self)).decode()

    def note_sequence(self, sender: ReportedBy) -> None:
        self.sequences.pop(sender.id, None)
        self.sequences[sender.id] = sender.sequence
        if len(self.sequences) > MAX_SENDERS:
            del self.sequences[next(iter(self.sequences))]


def show_emotion(state: State, intent: str, moment: Moment, now: float) -> None:
    """It does nothing if a later emotion is already stored."""
    ordering = Ordering.load(state)
    if moment.is_before(ordering.intent_at):
        return
    state.intent = intent
    state.intent_at = now
    ordering.intent_at = moment.earliest
    ordering.save(state)
