"""Where a request's database work runs.

There are three sets of threads, so that no kind of work can starve another: asyncio's own for the look-ups
behind blocks, tokens and the health check; one set for writes; and FastAPI's for every other read.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Generic, ParamSpec, TypeVar

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar

from selfperception.store.database import Store

WRITER_THREADS = 64
MAX_BATCH = 256
BATCHES_AT_ONCE = 2  # One is at the database while the other's answers are sent.

P = ParamSpec("P")
T = TypeVar("T")
K = TypeVar("K")

_writers: RunVar[CapacityLimiter] = RunVar("writers")


async def run_read(store: Store, query: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """One indexed read. In SQLite it waits for nothing, and takes less time than a thread takes to start."""
    if store.is_sqlite:
        return query(*arguments, **options)
    return await asyncio.get_running_loop().run_in_executor(None, partial(query, *arguments, **options))


async def run_write(write: Callable[[], T]) -> T:
    if _writers.get(None) is None:
        _writers.set(CapacityLimiter(WRITER_THREADS))
    return await to_thread.run_sync(write, limiter=_writers.get())


class BatchedReads(Generic[K, T]):
    """Answers the requests that wait at the same time with one query.

    A query starts only after all of its requests have arrived, so none of them gets an outdated answer.
    """

    def __init__(self, store: Store, query: Callable[[Store, Collection[K]], Mapping[K, T]]) -> None:
        self._store, self._query = store, query
        self._waiting: list[tuple[K, asyncio.Future[T | None]]] = []
        self._running: set[asyncio.Task[None]] = set()

    async def get(self, key: K) -> T | None:
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, answer))
        if len(self._running) < BATCHES_AT_ONCE:
            self._running.add(asyncio.create_task(self._run()))
        return await answer

    async def _run(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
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
