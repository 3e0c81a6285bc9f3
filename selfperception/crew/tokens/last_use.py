"""When each token was last used. A request only adds an id to a set, which is written later.

A write for each request would make every block wait for the write lock. So the time may be a minute or two
behind, and a crash can lose it.
"""

from __future__ import annotations

import asyncio
import contextvars
import logging
import time
from collections.abc import Collection

from sqlalchemy import update

from selfperception.crew.store.batches import in_batches
from selfperception.crew.store.database import Store
from selfperception.crew.store.location import StoreError
from selfperception.crew.store.tables import tokens

EVERY_SECONDS = 60
FIRST_SECONDS = 5  # After a quiet minute, a use is written this soon.
LOCK_SECONDS = 0.25  # Any other write matters more, so this one soon gives up, and waits for its next turn.


class LastUses:
    """One worker's uses that are yet to be written. Call `note` and `close` from its event loop."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._used: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._writing: asyncio.Task[None] | None = None
        self._not_before = 0.0

    def note(self, token_id: str) -> None:
        self._used.add(token_id)
        loop = asyncio.get_running_loop()
        if self._loop is not loop:
            self._loop = loop
            delay = max(FIRST_SECONDS, self._not_before - time.monotonic())
            self._timer = loop.call_later(delay, self._start, context=contextvars.Context())

    async def write(self) -> None:
        """Write now. What the store does not take is kept for the next time."""
        used = self._used
        self._used = set()
        try:
            await asyncio.to_thread(_store_uses, self._store, used)
        except StoreError as error:
            logging.getLogger("selfperception").info("the last use of tokens was not written: %s", error)
            for token_id in used:
                self.note(token_id)

    async def close(self) -> None:
        if self._writing and self._writing.get_loop() is asyncio.get_running_loop():
            await self._writing
        await self.write()
        if self._timer:
            self._timer.cancel()

    def _start(self) -> None:
        self._loop = None
        self._not_before = time.monotonic() + EVERY_SECONDS + 1
        self._writing = asyncio.create_task(self.write())


def _store_uses(store: Store, token_ids: Collection[str]) -> None:
    for batch in in_batches(sorted(token_ids)):
        with store.write("", wait=LOCK_SECONDS) as tx:
            # Another worker may have written it.
            is_due = tokens.c.last_used_at.is_(None) | (tokens.c.last_used_at <= tx.now - EVERY_SECONDS)
            tx.run(update(tokens).where(tokens.c.id.in_(batch), is_due).values(last_used_at=tx.now))
