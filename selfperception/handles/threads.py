"""Running a blocking call in a thread of its own.

A standard pool would not do. Writes that wait for the store would take all of its threads and hold up reads,
a thread that hangs would hold up the program's exit, and a forked child would inherit a pool whose threads
are gone. So a call takes an idle thread of this process, or else starts a new one.
"""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import ParamSpec, TypeVar

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError

MAX_TIMEOUT = 86_400
MAX_IDLE_THREADS = 4

P = ParamSpec("P")
T = TypeVar("T")

_Inbox = SimpleQueue[Callable[[], None]]
_idle_by_process: dict[int, list[_Inbox]] = {}


def check_timeout(seconds: object) -> None:
    """Raises `InputError` for one that would set no deadline, such as None or infinity."""
    if not isinstance(seconds, int | float) or not 0 <= seconds <= MAX_TIMEOUT:
        raise InputError(Problem(f"the timeout must be a number of seconds from 0 to {MAX_TIMEOUT:,}"))


def start_in_thread(call: Callable[[], T]) -> Future[T]:
    """Start the call, with the caller's context variables. It cannot be cancelled."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    try:
        _take_thread().put(partial(copy_context().run, run))
    except RuntimeError as error:  # The system's limit on threads is reached.
        future.set_exception(SelfPerceptionError(f"the call was not made: {error}"))
    return future


def _take_thread() -> _Inbox:
    idle = _idle_by_process.setdefault(os.getpid(), [])
    try:
        return idle.pop()
    except IndexError:
        inbox: _Inbox = SimpleQueue()
        Thread(target=_run_calls, args=(inbox, idle), daemon=True).start()
        return inbox


def _run_calls(inbox: _Inbox, idle: list[_Inbox]) -> None:
    while True:
        inbox.get()()
        if len(idle) >= MAX_IDLE_THREADS:
            return
        idle.append(inbox)


async def in_thread(call: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
    """As `asyncio.to_thread`, without the loop's executor."""
    return await asyncio.wrap_future(start_in_thread(partial(call, *arguments, **options)))
