"""What one valid frame does to a state."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass
from typing import NamedTuple

from selfperception.crew.live.frames import Update
from selfperception.crew.live.ordering import MAX_SENDERS, Moment, Ordering, ReportedBy, show_emotion
from selfperception.crew.live.reported_look import note_reported_look
from selfperception.crew.live.states import RunningTurn, State, fresh_turns

CLOCK_SKEW = 5  # A state that was received further in the future was dated by a clock that is not like ours.
# After this many seconds of frames older than the state, we accept that the sender's clock was set back.
STEP_SHOWN_AFTER = 1
# Two times this close are taken to be from one clock, even if that clock is ahead of ours.
SAME_CLOCK_SECONDS = 60
CROSSING_SECONDS = 1  # Requests that one sender makes together may arrive this far out of order.
MAX_REMEMBERED = 20_000


class IgnoredFrame(NamedTuple):
    """A frame that was ignored as older than the state."""

    stated_time: float
    arrived_at: float
    state_observed_at: float | None


FirstIgnored = dict[tuple[str | None, str | None], IgnoredFrame]  # By member and conversation.


@dataclass
class FrameApplier:
    """Applies the frames of one transaction."""

    now: float
    stale_after: float
    first_ignored: FirstIgnored

    def apply(self, update: Update, state: State, moment: Moment) -> bool:
        """False if the state already has a later report."""
        ordering = Ordering.load(state)
        if update.sender:
            last_sequence = ordering.sequences.get(update.sender.id, -1)
            if update.sender.sequence < last_sequence:
                return False
            self._track_turn(update.sender, update.snapshot, state, moment, last_sequence)
            if update.sender.sequence == last_sequence:
                if ordering.sender == update.sender.id:
                    state.received_at = self.now
                return True
            ordering.note_sequence(update.sender)
        elif self._has_older_time(update, state, ordering):
            return False
        is_latest = not _was_overtaken(update, ordering, moment)
        if is_latest:
            self._replace_snapshot(update, state, ordering, moment)
        ordering.save(state)
        if update.intent:
            show_emotion(state, update.intent, moment, self.now)
        return is_latest

    def _track_turn(
        self, sender: ReportedBy, snapshot: str, state: State, moment: Moment, last_sequence: int
    ) -> None:
        turns = fresh_turns(state.turns, self.now, self.stale_after)
        earlier = turns.pop(sender.id, None)
        if earlier and sender.sequence == last_sequence:
            turns[sender.id] = earlier._replace(received_at=self.now)
        elif sender.in_turn:
            turns[sender.id] = RunningTurn(moment.earliest, self.now, snapshot)
        kept = dict(list(turns.items())[-MAX_SENDERS:])
        state.turns = json.dumps(kept) if kept else None

    def _replace_snapshot(self, update: Update, state: State, ordering: Ordering, moment: Moment) -> None:
        """A frame with no time, or with one in the future, is dated by its arrival."""
        reported_at = self.now - (moment.stored_at - moment.latest)  # By our own clock.
        if update.time is not None:
            state.observed_at = min(update.time, reported_at)
            ordering.stated_time = update.time
        elif update.is_diff:
            # It comes just after its base. Our own clock may be ahead of the sender's, and would make its
            # next full snapshot look old.
            state.observed_at = math.nextafter(self._observed_at(state), math.inf)
            if ordering.stated_time is not None:
                ordering.stated_time = math.nextafter(ordering.stated_time, math.inf)
        else:
            state.observed_at = reported_at
            ordering.stated_time = None
        if update.is_diff:
            state.snapshot = json.dumps(json.loads(state.snapshot or "") | json.loads(update.snapshot))
        else:
            state.snapshot = update.snapshot
            ordering.sender = update.sender.id if update.sender else None
        if not update.conversation:
            note_reported_look(state, update.is_diff, self.now, self.stale_after)
        state.received_at = self.now
        ordering.snapshot_at = moment.earliest

    def _observed_at(self, state: State) -> float:
        """The time before which a frame is older than the state."""
        if state.observed_at is None or state.received_at is None:
            return -math.inf
        if state.received_at > self.now + CLOCK_SKEW:
            return min(state.observed_at, self.now - SAME_CLOCK_SECONDS)
        return state.observed_at

    def _has_older_time(self, update: Update, state: State, ordering: Ordering) -> bool:
        if update.time is None:
            return False
        is_older = update.time < min(self._observed_at(state), self.now)
        if is_older or _is_just_before(update.time, ordering.stated_time):
            return not self._has_senders_clock_stepped_back(update, update.time, state)
        return False

    def _has_senders_clock_stepped_back(self, update: Update, stated_time: float, state: State) -> bool:
        """Whether old frames come from a sender whose clock was set back, and are not late or replayed.

        Such a clock goes on at the pace of ours, while no newer frame comes.
        """
        key = update.agent_id, update.conversation
        first = self.first_ignored.get(key)
        if first and first.state_observed_at == state.observed_at and self.now >= first.arrived_at:
            their_elapsed = stated_time - first.stated_time
            our_elapsed = self.now - first.arrived_at
            if our_elapsed < STEP_SHOWN_AFTER:
                return False
            if our_elapsed / 2 <= their_elapsed <= our_elapsed * 2:
                del self.first_ignored[key]
                return True
        if len(self.first_ignored) >= MAX_REMEMBERED:
            self.first_ignored.clear()
        self.first_ignored[key] = IgnoredFrame(stated_time, self.now, state.observed_at)
        return False


def _was_overtaken(update: Update, ordering: Ordering, moment: Moment) -> bool:
    """Whether a later report was stored while this one was on its way. A sender's own order comes first."""
    if update.sender and update.sender.id == ordering.sender:
        return False
    if _is_just_before(ordering.stated_time, update.time):
        return moment._replace(latest=moment.latest + CROSSING_SECONDS).is_before(ordering.snapshot_at)
    return moment.is_before(ordering.snapshot_at)


def _is_just_before(first: float | None, second: float | None) -> bool:
    return first is not None and second is not None and 0 < second - first <= SAME_CLOCK_SECONDS
