"""Makes `fork` wait until no thread is using SQLite.

SQLite keeps its record of file locks in the process's memory, and a child gets that record without the locks.
A child that trusts it can have its committed writes deleted by the parent. uWSGI forks without this wait, so
a child that it forked during a call refuses to use the store.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable

MAX_WAIT = 60.0  # Seconds: twice as long as a store waits for another writer.


class ForkGuard:
    """A context manager to hold during each use of SQLite. Any number of threads may hold it, and nest it.

    `when_idle` is called just before a fork, once no thread holds it.
    """

    def __init__(self, when_idle: Callable[[], None]) -> None:
        self._when_idle = when_idle
        self._reset()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._pause, after_in_parent=self._resume, after_in_child=self._reset)

    def __enter__(self) -> None:
        thread = threading.get_ident()
        with self._lock:
            while self._forking and thread not in self._holders and thread not in self._forking:
                self._changed.wait()
            self._holders[thread] = self._holders.get(thread, 0) + 1

    def __exit__(self, *exception: object) -> None:
        thread = threading.get_ident()
        with self._lock:
            depth = self._holders.pop(thread, 0)
            if depth > 1:
                self._holders[thread] = depth - 1
            elif self._forking:
                self._changed.notify_all()

    def _reset(self) -> None:
        self._lock = threading.RLock()
        self._changed = threading.Condition(self._lock)
        self._holders: dict[int, int] = {}  # How deeply each thread has nested it.
        self._forking: set[int] = set()

    def _pause(self) -> None:
        with self._changed:
            self._forking.add(threading.get_ident())
            self._changed.wait_for(lambda: self._holders.keys() <= self._forking, MAX_WAIT)
            if not self._holders:
                self._when_idle()

    def _resume(self) -> None:
        with self._changed:
            self._forking.discard(threading.get_ident())
            self._changed.notify_all()
