"""Where a request's work on the store runs.

There are three sets of threads, so that no kind of work can starve another: asyncio's own for the look-ups
behind blocks, tokens and the health check; one set for writes; and one for every other read.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from functools import partial
from typing import Generic, ParamSpec, TypeVar

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar

from selfperception.crew.store.database import Store
from selfperception.crew.store.location import StoreError

WAIT_SECONDS = 8.0  # Less than `Client` waits, so that it gets the 503.
WRITER_THREADS = 64
READER_THREADS = 40
MAX_BATCH = 256
BATCHES_AT_ONCE = 2  # One is at the store while the other's answers are sent.

P = ParamSpec("P")
T = TypeVar("T")
K = TypeVar("K")

_writers: RunVar[CapacityLimiter] = RunVar("writers")
_readers: RunVar[CapacityLimiter] = RunVar("readers")


async def run_read(store: Store, query: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """One indexed read. In SQLite it waits for nothing, and takes less time than a thread takes to start."""
    if store.is_sqlite:
        return query(*arguments, **options)
    answer = asyncio.get_running_loop().run_in_executor(None, partial(query, *arguments, **options))
    return await wait_in_time(answer, "an answer")


async def run_long_read(read: Callable[[], T]) -> T:
    return await _run_in_thread(read, _readers, READER_THREADS)


async def run_write(write: Callable[[], T]) -> T:
    return await _run_in_thread(write, _writers, WRITER_THREADS)


async def _run_in_thread(work: Callable[[], T], threads: RunVar[CapacityLimiter], size: int) -> T:
    """Only the wait for the thread is cut short: a write that has begun could still be committed."""
    if threads.get(None) is None:
        threads.set(CapacityLimiter(size))
    limiter = threads.get()
    await wait_in_time(limiter.acquire(), "a thread")
    try:
        return await to_thread.run_sync(work, limiter=CapacityLimiter(1))  # It has its place already.
    finally:
        limiter.release()


async def wait_in_time(awaited: Awaitable[T], what: str) -> T:
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            return await awaited
    except TimeoutError:
        raise StoreError(f"the store is too slow: a request waited {WAIT_SECONDS:g} s for {what}") from None


class BatchedReads(Generic[K, T]):
    """Answers the requests that wait at the same time with one query.

    A query starts only after all of its requests have arrived, so none of them gets an outdated answer.
    """

    def __init__(self, store: Store, query: Callable[[Store, Collection[K]], Mapping[K, T]]) -> None:
        self._store = store
        self._query = query
        self._waiting: list[tuple[K, asyncio.Future[T | None]]] = []
        self._running: set[asyncio.Task[None]] = set()

    async def get(self, key: K) -> T | None:
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, answer))
        if len(self._running) < BATCHES_AT_ONCE:
            self._running.add(asyncio.create_task(self._run()))
        if self._store.is_sqlite:  # Its queries run in the event loop, so no timer could cut one short.
            return await answer
        return await wait_in_time(answer, "an answer")

    async def _run(self) -> None:
        try:
            while self._waiting:
                batch = self._waiting[:MAX_BATCH]
                del self._waiting[:MAX_BATCH]
                await self._answer(batch)
        finally:
            self._running.discard(asyncio.current_task())

    async def _answer(self, batch: list[tuple[K, asyncio.Future[T | None]]]) -> None:
        try:
            found = await run_read(self._store, self._query, self._store, {key for key, _ in batch})
        except Exception as error:
            for _, answer in batch:
                if not answer.done():
                    answer.set_exception(error)
        else:
            for key, answer in batch:
                if not answer.done():
                    answer.set_result(found.get(key))
