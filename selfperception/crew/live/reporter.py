"""Sending states from a background thread, so that reporting never slows or fails a turn."""

from __future__ import annotations

import atexit
import logging
import os
import secrets
import time
import weakref
from collections.abc import Callable, Collection
from contextlib import suppress
from threading import Thread
from typing import Any

from selfperception.crew.live.report_queue import Activity, ReportQueue, Unsent
from selfperception.crew.live.states import Key
from selfperception.crew.records import Ingested

GATHER_SECONDS = 0.02  # A report waits this long for others, so that one write stores them all.
QUICK_SECONDS = 0.05
EXIT_SECONDS = 1.0

# It stores frames, and gives the result and the seconds after which a state is stale.
Send = Callable[[list[dict[str, Any]]], tuple[Ingested, float]]

_log = logging.getLogger("selfperception")


class Reporter:
    """Sends each conversation's latest state, and keeps it from going stale while it exists.

    Threads may share it. A forked child starts a queue and a thread of its own.
    """

    def __init__(self, send: Send) -> None:
        self.send = send
        self._queues: dict[int, ReportQueue] = {}
        self._sender_ids: dict[int, str] = {}  # They outlast `close`, so that a running turn can still end.
        weakref.finalize(self, _stop, self._queues).atexit = False
        _reporters.add(self)

    def report(self, key: Key, activity: Activity, turn: object = None, intent: str | None = None) -> None:
        """While several turns of one conversation run, it is at rest only after the last has ended."""
        queue = self._queue()
        with queue.changed:
            if queue.send_at is None:
                queue.send_at = time.monotonic() + GATHER_SECONDS
                queue.changed.notify_all()
            queue.add(key, activity, turn, intent)
            self._ensure_thread(queue)

    def report_now(self, key: Key, activity: Activity, turn: object) -> None:
        """As `report`, but it waits for the store and raises its errors."""
        queue = self._queue()
        with queue.changed:
            report = queue.add(key, activity, turn, None)
            frame = queue.write_frame(key, report)
        try:
            self.send([frame])
        except BaseException:
            self.report(key, activity, turn)
            raise
        with queue.changed:
            queue.remove_sent({key: report})
            if queue.flushes:
                queue.changed.notify_all()

    def flush(self, timeout: float, keys: Collection[Key] | None = None) -> bool:
        """Whether all reports, or those of these `keys`, have been sent within `timeout` seconds."""
        queue = self._queues.get(os.getpid())
        if queue is None:
            return True
        with queue.changed:
            if queue.is_sent(keys):
                return True
            queue.changed.notify_all()
            queue.flushes += 1
            try:
                return queue.changed.wait_for(lambda: queue.is_sent(keys), timeout)
            finally:
                queue.flushes -= 1

    def find_unsent(self, key: Key) -> Unsent | None:
        """A read that lays this over the stored state need not `settle`."""
        queue = self._queues.get(os.getpid())
        if queue is None:
            return None
        with queue.changed:
            return queue.find_unsent(key)

    def settle(self, keys: Collection[Key] | None = None) -> None:
        """Wait a moment, so that the next read sees what was reported. A slow service is not waited for."""
        queue = self._queues.get(os.getpid())
        if queue and queue.is_quick and not self.flush(QUICK_SECONDS, keys):
            queue.is_quick = False

    def close(self) -> None:
        """Send what waits, if that is quick, and stop. A later report starts again."""
        self.flush(EXIT_SECONDS)
        _stop(self._queues)

    def _queue(self) -> ReportQueue:
        pid = os.getpid()
        queue = self._queues.get(pid)
        if queue:
            return queue
        sender_id = self._sender_ids.setdefault(pid, secrets.token_hex(8))
        return self._queues.setdefault(pid, ReportQueue(sender_id))

    def _ensure_thread(self, queue: ReportQueue) -> None:
        if not queue.has_thread:
            with suppress(RuntimeError):  # The system's limit on threads. The next report tries again.
                arguments = weakref.ref(self), queue
                Thread(target=_send_until_stopped, args=arguments, name="reporter", daemon=True).start()
                queue.has_thread = True


def _send_until_stopped(reporter: weakref.ref[Reporter], queue: ReportQueue) -> None:
    """It holds the reporter only while it sends, so that one which is no longer used can be collected."""
    failures = 0
    refresh_interval = 1.0
    while True:
        with queue.changed:
            queue.changed.wait_for(queue.needs_thread, max(0, queue.refresh_at - time.monotonic()))
            if queue.send_at:
                queue.changed.wait_for(queue.is_urgent, max(0, queue.send_at - time.monotonic()))
                queue.send_at = None
            if queue.is_stopped:
                return
            is_refresh = time.monotonic() >= queue.refresh_at
            if is_refresh:
                queue.refresh()
            taken, frames = queue.take()
            queue.is_sending = True
        start = time.monotonic()
        outcome = _try_to_send(reporter, frames)
        with queue.changed:
            queue.is_sending = False
            queue.is_quick = time.monotonic() - start < QUICK_SECONDS and not isinstance(outcome, Exception)
            if isinstance(outcome, Exception):
                if not failures:
                    _log.warning(
                        "the avatar's state could not be reported, and will be tried again: %s", outcome
                    )
                failures += 1
                pause = min(5, 0.1 * 2 ** min(failures, 6))
                queue.changed.wait_for(lambda: queue.is_stopped, pause)
            elif outcome:
                result, stale_after = outcome
                queue.remove_sent(taken)
                failures = 0
                refresh_interval = min(stale_after / 3, 60)
                _note_rejections(queue, frames, result)
            if is_refresh and not failures:
                queue.refresh_at = start + refresh_interval
            queue.changed.notify_all()


def _try_to_send(
    reference: weakref.ref[Reporter], frames: list[dict[str, Any]]
) -> tuple[Ingested, float] | Exception | None:
    """What `send` returned or raised. None if there was nothing to send, or the reporter is gone."""
    try:
        reporter = reference()
        if reporter is None or not frames:
            return None
        return reporter.send(frames)
    except Exception as error:  # Whatever it is, this thread must go on.
        return error.with_traceback(None)


def _note_rejections(queue: ReportQueue, frames: list[dict[str, Any]], result: Ingested) -> None:
    for rejection in result.rejected:
        if rejection.code == "unknown_member":
            queue.members.discard(frames[rejection.index]["agent_id"])
    if result.rejected and result.rejected[0].message != queue.last_rejection:
        queue.last_rejection = result.rejected[0].message
        _log.warning("the avatar's state was rejected: %s", queue.last_rejection)


def _stop(queues: dict[int, ReportQueue]) -> None:
    queue = queues.pop(os.getpid(), None)
    if queue:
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
