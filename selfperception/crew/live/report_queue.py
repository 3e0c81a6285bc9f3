"""The turns that one process is running, and the reports that it has yet to send."""

from __future__ import annotations

import json
import time
from collections.abc import Collection
from itertools import count, islice
from threading import Condition
from typing import Any, NamedTuple

from selfperception.crew.live.states import CONVERSATION_SECONDS, RESTING, Key

MAX_WAITING = 50_000  # Conversations with an unsent state. Past it, the oldest are dropped.
KEYS_AT_ONCE = 100
ID_BYTES_AT_ONCE = 50_000  # Each state repeats its conversation's id, and a batch must fit in a request.
INTENT_SECONDS = 10  # An emotion that could not be sent sooner is no longer of interest.

_sequences = count()


class Activity(NamedTuple):
    working_state: str
    mouth_active: bool = False
    expression_resting: str | None = None


class Report(NamedTuple):
    """A conversation's state in this process. Sent again, it keeps its place among other reports."""

    activity: Activity
    in_turn: bool
    sequence: int
    made_at: float  # Monotonic.
    is_repeat: bool = False


class Unsent(NamedTuple):
    """What a running conversation has reported, and the store has yet to get."""

    snapshot: str  # As JSON.
    intent: str | None


class _Intent(NamedTuple):
    name: str
    report: Report  # The one that it came with.


class _TurnState(NamedTuple):
    activity: Activity
    made_at: float  # Monotonic.


class ReportQueue:
    """Hold `changed` to use it."""

    def __init__(self, sender_id: str) -> None:
        self.sender_id = sender_id
        self.changed = Condition()
        # Only a conversation's latest report: a batch is stored at once, so no one would see an earlier one.
        # It stays here until the store has it, so that a read finds it in one place or the other.
        self.waiting: dict[Key, Report] = {}
        self.intents: dict[Key, _Intent] = {}
        # What each running turn last reported, and when. The last one of a conversation is shown.
        self.turns: dict[Key, dict[object, _TurnState]] = {}
        self.to_repeat: dict[Key, Report] = {}  # The last report of each conversation in `turns`.
        self.members: set[str] = set()
        self.members_to_refresh: list[str] = []
        self.refresh_at = 0.0
        self.send_at: float | None = None  # Set while the thread is gathering reports.
        self.flushes = 0  # How many callers are waiting for reports to be sent.
        self.has_thread = False
        self.is_sending = False
        self.is_stopped = False
        self.is_quick = True
        self.last_rejection = ""

    def needs_thread(self) -> bool:
        """Whether the sending thread has something to send, or is to stop."""
        return bool(self.is_stopped or self.send_at or self.waiting or self.members_to_refresh)

    def is_urgent(self) -> bool:
        """Whether the thread is to stop gathering reports."""
        return self.is_stopped or self.flushes > 0 or len(self.waiting) >= KEYS_AT_ONCE

    def is_sent(self, keys: Collection[Key] | None) -> bool:
        """Whether nothing waits for these conversations. None stands for all."""
        if keys is None:
            return not (self.waiting or self.is_sending)
        return self.waiting.keys().isdisjoint(keys)

    def add(self, key: Key, activity: Activity, turn: object, intent: str | None) -> Report:
        now = time.monotonic()
        running = self.turns.pop(key, {})
        self.to_repeat.pop(key, None)
        running.pop(turn, None)
        running.pop(None, None)  # A state that was reported outside a turn lasts only until the next report.
        if activity.working_state not in RESTING:
            running[turn] = _TurnState(activity, now)
        if running:
            activity = next(reversed(running.values())).activity
        in_turn = any(running_turn is not None for running_turn in running)
        report = Report(activity, in_turn, next(_sequences), now)
        if running:
            self.turns[key] = running
            self.to_repeat[key] = report._replace(is_repeat=True)
        if intent:
            self.intents[key] = _Intent(intent, report)
        self.members.add(key[0])
        self.waiting[key] = report
        if len(self.waiting) > MAX_WAITING:
            oldest = next(iter(self.waiting))
            del self.waiting[oldest]
            self.intents.pop(oldest, None)
        return report

    def refresh(self) -> None:
        """Queue a sign of life for each member, and each running turn's state again."""
        self.members_to_refresh = list(self.members)
        abandoned = time.monotonic() - CONVERSATION_SECONDS
        for key, running in list(self.turns.items()):
            self.turns[key] = {turn: last for turn, last in running.items() if last.made_at > abandoned}
            if self.turns[key]:
                self.waiting.setdefault(key, self.to_repeat[key])
            else:
                del self.turns[key]
                del self.to_repeat[key]

    def take(self) -> tuple[dict[Key, Report], list[dict[str, Any]]]:
        """The next reports to send, and their frames. They move to the back of the queue."""
        taken = {}
        id_bytes = 0
        for key in list(islice(self.waiting, KEYS_AT_ONCE)):
            id_bytes += len(json.dumps(key))
            if id_bytes > ID_BYTES_AT_ONCE:
                break
            taken[key] = self.waiting.pop(key)
        self.waiting.update(taken)
        frames = [self.write_frame(key, report) for key, report in taken.items()]
        alive = self.members_to_refresh[:KEYS_AT_ONCE]
        del self.members_to_refresh[:KEYS_AT_ONCE]
        return taken, frames + [{"type": "alive", "agent_id": member} for member in alive]

    def remove_sent(self, sent: dict[Key, Report]) -> None:
        """What was reported while these were being sent stays."""
        for key, report in sent.items():
            if self.waiting.get(key) is report:
                del self.waiting[key]
            if key in self.intents and self.intents[key].report.sequence <= report.sequence:
                del self.intents[key]

    def write_frame(self, key: Key, report: Report) -> dict[str, Any]:
        """With the conversation's waiting emotion."""
        member_id, conversation = key
        frame = _write_snapshot(member_id, report.activity)
        if conversation:
            frame["conversation"] = conversation
        frame["reported_by"] = {
            "id": self.sender_id,
            "sequence": report.sequence,
            "in_turn": report.in_turn,
            "age": round(time.monotonic() - report.made_at, 6),
        }
        intent = self._get_intent(key)
        if intent:
            frame["intent"] = intent
        return frame

    def find_unsent(self, key: Key) -> Unsent | None:
        """None unless the conversation's state is plain from what is waiting here."""
        report = self.waiting.get(key)
        if report is None or report.is_repeat:
            return None
        # Only the store knows of other processes' turns, and whether the member's art has a label.
        if report.activity.working_state in RESTING or report.activity.expression_resting:
            return None
        return Unsent(json.dumps(_write_snapshot(key[0], report.activity)), self._get_intent(key))

    def _get_intent(self, key: Key) -> str | None:
        intent = self.intents.get(key)
        if intent and time.monotonic() - intent.report.made_at < INTENT_SECONDS:
            return intent.name
        return None


def _write_snapshot(member_id: str, activity: Activity) -> dict[str, Any]:
    state = {name: value for name, value in activity._asdict().items() if value is not None}
    return {"agent_id": member_id, **state}
