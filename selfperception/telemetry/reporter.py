"""Sending states from a background thread, so that reporting never slows or fails a turn."""

from __future__ import annotations

import atexit
import logging
import os
import time
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from threading import Condition, Thread
from typing import Any, NamedTuple

from selfperception.records import Ingested
from selfperception.telemetry.states import CONVERSATION_SECONDS, RESTING, Key

MAX_WAITING = 50_000  # Conversations with an unsent state. Past it, the oldest are dropped.
STATES_KEPT = 8  # Of one conversation's unsent states, the latest.
KEYS_AT_ONCE = 100
INTENT_SECONDS = 10  # An emotion that could not be sent sooner is no longer of interest.
QUICK_SECONDS = 0.05
EXIT_SECONDS = 1.0

# It stores frames, and gives the result and the seconds after which a state is stale.
Send = Callable[[list[dict[str, Any]]], tuple[Ingested, float]]

_log = logging.getLogger("selfperception")


class Activity(NamedTuple):
    working_state: str
    mouth_active: bool = False


class Reporter:
    """Sends each conversation's states in order, and keeps them from going stale while it exists.

    Threads may share it. A forked child starts a queue and a thread of its own.
    """

    def __init__(self, send: Send) -> None:
        self.send = send
        self._queues: dict[int, _Queue] = {}
        weakref.finalize(self, _stop, self._queues).atexit = False
        _reporters.add(self)

    def report(self, key: Key, activity: Activity, turn: object = None, intent: str | None = None) -> None:
        """While several turns of one conversation run, it is at rest only after the last has ended."""
        queue = self._queue()
        with queue.changed:
            queue.add(key, activity, turn, intent)
            self._wake(queue)

    def keep_alive(self, member_id: str) -> None:
        """For a member whose states are sent in another way."""
        queue = self._queue()
        with queue.changed:
            queue.members.add(member_id)
            self._wake(queue)

    def flush(self, timeout: float) -> bool:
        """Whether all that was reported has been sent within `timeout` seconds."""
        if (queue := self._queues.get(os.getpid())) is None:
            return True
        with queue.changed:
            return queue.changed.wait_for(lambda: not (queue.waiting or queue.is_sending), timeout)

    def settle(self) -> None:
        """Wait a moment, so that the next read sees what was reported. A slow service is not waited for."""
        queue = self._queues.get(os.getpid())
        if queue and queue.is_quick and not self.flush(QUICK_SECONDS):
            queue.is_quick = False

    def close(self) -> None:
        """Send what waits, if that is quick, and stop. A later report starts again."""
        self.flush(EXIT_SECONDS)
        _stop(self._queues)

    def _queue(self) -> _Queue:
        return self._queues.get(os.getpid()) or self._queues.setdefault(os.getpid(), _Queue())

    def _wake(self, queue: _Queue) -> None:
        queue.changed.notify_all()
        if not queue.has_thread:
            with suppress(RuntimeError):  # The system's limit on threads. The next report tries again.
                Thread(target=_run, args=(weakref.ref(self), queue), name="reporter", daemon=True).start()
                queue.has_thread = True


class _Queue:
    """One process's states. Hold `changed` to use it."""

    def __init__(self) -> None:
        self.changed = Condition()
        self.waiting: dict[Key, deque[Activity]] = {}
        self.intents: dict[Key, tuple[str, float]] = {}
        # What each running turn last reported, and when. The last one of a conversation is shown.
        self.turns: dict[Key, dict[object, tuple[Activity, float]]] = {}
        self.members: set[str] = set()
        self.members_to_refresh: list[str] = []
        self.refresh_at = 0.0
        self.has_thread = self.is_sending = self.is_stopped = False
        self.is_quick = True
        self.last_rejection = ""

    def add(self, key: Key, activity: Activity, turn: object, intent: str | None) -> None:
        running = self.turns.setdefault(key, {})
        running.pop(turn, None)
        running.pop(None, None)  # A state that was reported outside a turn lasts only until the next report.
        if activity.working_state not in RESTING:
            running[turn] = activity, time.monotonic()
        shown = next(reversed(running.values()))[0] if running else activity
        if not running:
            del self.turns[key]
        if intent:
            self.intents[key] = intent, time.monotonic()
        self.members.add(key[0])
        self.enqueue(key, shown)

    def enqueue(self, key: Key, activity: Activity) -> None:
        states = self.waiting.setdefault(key, deque(maxlen=STATES_KEPT))
        if not states or states[-1] != activity:
            states.append(activity)
        if len(self.waiting) > MAX_WAITING:
            oldest = next(iter(self.waiting))
            del self.waiting[oldest]
            self.intents.pop(oldest, None)

    def refresh(self) -> None:
        """Queue a sign of life for each member, and each running turn's state again."""
        self.members_to_refresh, abandoned = list(self.members), time.monotonic() - CONVERSATION_SECONDS
        for key, running in list(self.turns.items()):
            self.turns[key] = running = {turn: last for turn, last in running.items() if last[1] > abandoned}
            if running:
                self.enqueue(key, next(reversed(running.values()))[0])
            else:
                del self.turns[key]

    def take(self) -> tuple[dict[Key, deque[Activity]], list[dict[str, Any]]]:
        taken = {key: self.waiting.pop(key) for key in list(islice(self.waiting, KEYS_AT_ONCE))}
        frames: list[dict[str, Any]] = []
        for key, states in taken.items():
            names = {"agent_id": key[0]} | ({"conversation": key[1]} if key[1] else {})
            frames += [names | state._asdict() for state in states]
            intent, at = self.intents.pop(key, ("", 0))
            if intent and time.monotonic() - at < INTENT_SECONDS:
                frames[-1]["intent"] = intent
        alive, self.members_to_refresh = (
            self.members_to_refresh[:KEYS_AT_ONCE],
            self.members_to_refresh[KEYS_AT_ONCE:],
        )
        return taken, frames + [{"type": "alive", "agent_id": member} for member in alive]


def _run(reporter: weakref.ref[Reporter], queue: _Queue) -> None:
    """It holds the reporter only while it sends, so that one which is no longer used can be collected."""
    failures, interval = 0, 1.0
    while True:
        with queue.changed:
            is_due = lambda: queue.is_stopped or queue.waiting or queue.members_to_refresh  # noqa: E731
            queue.changed.wait_for(is_due, max(0, queue.refresh_at - time.monotonic()))
            if queue.is_stopped:
                return
            if is_refresh := time.monotonic() >= queue.refresh_at:
                queue.refresh()
            taken, frames = queue.take()
            queue.is_sending = True
        start = time.monotonic()
        outcome = _sent(reporter, frames)
        with queue.changed:
            queue.is_sending = False
            queue.is_quick = time.monotonic() - start < QUICK_SECONDS and not isinstance(outcome, Exception)
            if isinstance(outcome, Exception):
                if not failures:
                    _log.warning(
                        "the avatar's state could not be reported, and will be tried again: %s", outcome
                    )
                failures += 1
                for key, states in taken.items():
                    if key not in queue.waiting:
                        queue.enqueue(key, states[-1])
                queue.changed.wait_for(lambda: queue.is_stopped, min(5, 0.1 * 2 ** min(failures, 6)))
            elif outcome:
                failures, interval = 0, min(outcome[1] / 3, 60)
                _note_rejections(queue, frames, outcome[0])
            if is_refresh and not failures:
                queue.refresh_at = start + interval
            queue.changed.notify_all()


def _sent(
    reporter: weakref.ref[Reporter], frames: list[dict[str, Any]]
) -> tuple[Ingested, float] | Exception | None:
    try:
        return alive.send(frames) if frames and (alive := reporter()) else None
    except Exception as error:  # Whatever it is, this thread must go on.
        return error.with_traceback(None)


def _note_rejections(queue: _Queue, frames: list[dict[str, Any]], result: Ingested) -> None:
    for rejection in result.rejected:
        if rejection.code == "unknown_member":
            queue.members.discard(frames[rejection.index]["agent_id"])
    if result.rejected and result.rejected[0].message != queue.last_rejection:
        queue.last_rejection = result.rejected[0].message
        _log.warning("the avatar's state was rejected: %s", queue.last_rejection)


def _stop(queues: dict[int, _Queue]) -> None:
    if queue := queues.pop(os.getpid(), None):
        with queue.changed:
            queue.is_stopped = True
            queue.changed.notify_all()


_reporters: weakref.WeakSet[Reporter] = weakref.WeakSet()


@atexit.register
def _flush_all() -> None:
    """So that a program's last turn ends idle."""
    deadline = time.monotonic() + EXIT_SECONDS
    for reporter in list(_reporters):
        reporter.flush(max(0, deadline - time.monotonic()))
