"""The one task in a worker that asks the store what is new, and hands it to the open streams.

It polls, since PostgreSQL's LISTEN does not work behind a pooler.
"""

from __future__ import annotations

import asyncio
import contextvars
import logging
import math
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import islice, takewhile

from avatar_dsl.errors import SelfPerceptionError
from selfperception.crew.live.shown_states import ShownState, StateName
from selfperception.crew.live.states import Key
from selfperception.crew.live.watching import Watching
from selfperception.crew.refusals import Code, RefusedError
from selfperception.server.http.streams import Reason, Stream, Watch
from selfperception.server.http.threads import run_read
from selfperception.server.uvicorn_internals import HostServer
from selfperception.settings import variable

POLL_SECONDS = 0.025
# Staleness, a fading emotion, a new look, the rollout and a token's end show when a state is read again.
REREAD_SECONDS = 0.75
# Avatars are read again a few at a time, so that those that joined together do not hold up a frame.
REREAD_SPREAD_SECONDS = 0.2
REREAD_PAUSE_SECONDS = 0.05  # Between two such reads, unless a frame needs a read anyway.
MIN_REREAD = 50
# A change that is dated earlier than this, by a slow write or another clock, also shows only then.
RECENT_SECONDS = 2
STORE_SECONDS = 5  # With no answer from the store for this long, every stream is closed.

_log = logging.getLogger("selfperception")


@dataclass(slots=True)
class _Avatar:
    """A member in one conversation or in none, with its place on each stream that shows it."""

    watches: set[Watch] = field(default_factory=set)
    read_at: float = 0
    name: StateName | None = None
    state: ShownState | None = None


class Poller:
    """Use it from one event loop. It runs while it has streams, and then calls `when_done`."""

    def __init__(self, watching: Watching, when_done: Callable[[], object]) -> None:
        self.server = HostServer()
        self._watching = watching
        self._store = watching.store
        self._when_done = when_done
        self._avatars: dict[Key, _Avatar] = {}  # The one that was read longest ago is first.
        self._joined: set[Key] = set()
        self._by_token: Counter[str] = Counter()  # How many watches each has.
        self._count = 0
        self._members: Counter[str] = Counter()  # How many avatars each has.
        self._in_conversations: Counter[str] = Counter()  # The same, without the one in no conversation.
        self._seen: dict[str, float] = {}  # The last change of each member that has changed recently.
        self._reread_at = 0.0
        self._task = asyncio.create_task(self._run(), context=contextvars.Context())

    def add(self, watch: Watch) -> None:
        """Raises `RefusedError`: "rate_limited" past the token's limit, and "busy" past the worker's."""
        limits = self._store.limits
        if self._by_token[watch.token_id] >= limits.streams_per_token:
            raise _too_many("rate_limited", "token", limits.streams_per_token)
        if self._count >= limits.streams_per_worker:
            raise _too_many("busy", "worker", limits.streams_per_worker)
        if watch.key not in self._avatars:
            self._avatars[watch.key] = _Avatar()
            self._count_avatar(watch.key, 1)
        self._avatars[watch.key].watches.add(watch)
        watch.stream.watches.add(watch)
        self._joined.add(watch.key)
        _adjust(self._by_token, watch.token_id, 1)
        self._count += 1

    def leave(self, stream: Stream) -> None:
        for watch in list(stream.watches):
            self._remove(watch)

    def _remove(self, watch: Watch) -> None:
        watch.stream.watches.remove(watch)
        watches = self._avatars[watch.key].watches
        watches.remove(watch)
        if not watches:
            del self._avatars[watch.key]
            self._count_avatar(watch.key, -1)
        _adjust(self._by_token, watch.token_id, -1)
        self._count -= 1

    def _count_avatar(self, key: Key, change: int) -> None:
        member_id, conversation = key
        _adjust(self._members, member_id, change)
        if conversation is not None:
            _adjust(self._in_conversations, member_id, change)

    def _drop(self, watch: Watch, reason: Reason) -> None:
        self._remove(watch)
        watch.drop(reason)
        if not watch.stream.watches:
            watch.stream.close()

    async def _run(self) -> None:
        try:
            while self._avatars and not self.server.is_stopping():
                started_at = time.monotonic()
                try:
                    async with asyncio.timeout(STORE_SECONDS):
                        await self._poll()
                except Exception as error:
                    if self._close_all():
                        _log_failure("every event stream was closed", error)
                spent = time.monotonic() - started_at
                await asyncio.sleep(max(POLL_SECONDS - spent, POLL_SECONDS / 2))
        finally:
            self._close_all()
            self._when_done()

    def _close_all(self) -> int:
        """Return how many were still open."""
        streams = {watch.stream for avatar in self._avatars.values() for watch in avatar.watches}
        still_open = [stream for stream in streams if not stream.closed.done()]
        for stream in still_open:
            stream.close()
        return len(still_open)

    async def _poll(self) -> None:
        changed = await run_read(
            self._store, self._find_changed, set(self._members), set(self._in_conversations)
        )
        now = time.monotonic()
        keys = self._joined | (changed & self._avatars.keys())
        self._joined = set()
        keys.update(self._find_due(now, is_reading_anyway=bool(keys)))

        # A stream that opens during the read is not in these lists, and waits for the next round.
        avatars = {key: self._avatars[key] for key in keys if key in self._avatars}
        if not avatars:
            return
        watches = [watch for avatar in avatars.values() for watch in avatar.watches]
        token_ids = {watch.token_id for watch in watches}
        removed, valid_token_ids = await run_read(self._store, self._read, avatars, token_ids)
        for key, avatar in avatars.items():
            avatar.read_at = now
            if key in self._avatars:
                self._avatars[key] = self._avatars.pop(key)  # It moves to the end.
        for watch in watches:
            if watch not in watch.stream.watches:  # Its viewer left during the read.
                continue
            state = avatars[watch.key].state
            if watch.key in removed:
                self._drop(watch, "not_found")
            elif watch.token_id not in valid_token_ids:
                self._drop(watch, "unauthorized")
            elif state:
                watch.offer(state)
            else:
                self._drop(watch, "renderer_unavailable")

    def _find_due(self, now: float, *, is_reading_anyway: bool) -> list[Key]:
        """The avatars to read again in this round. After a slow round there are more, so none is late."""
        waited = now - self._reread_at
        if not is_reading_anyway and waited < REREAD_PAUSE_SECONDS:
            return []
        self._reread_at = now
        share = min(waited / REREAD_SPREAD_SECONDS, 1)
        most = max(MIN_REREAD, math.ceil(len(self._avatars) * share))
        due = takewhile(lambda key: self._avatars[key].read_at < now - REREAD_SECONDS, self._avatars)
        return list(islice(due, most))

    def _find_changed(self, member_ids: set[str], in_conversations: set[str]) -> set[Key]:
        since = self._store.clock() - RECENT_SECONDS
        seen_before = self._seen
        self._seen = self._watching.changed_members(member_ids, since)
        changed: set[Key] = set()
        changed_since = {}
        for member_id, changed_at in self._seen.items():
            if changed_at == seen_before.get(member_id):
                continue
            changed.add((member_id, None))
            if member_id in in_conversations:
                # A little earlier, since SQLite may round a number that it reads from JSON.
                changed_since[member_id] = seen_before.get(member_id, since) - 1e-5
        return changed | self._watching.changed_conversations(changed_since)

    def _read(self, avatars: Mapping[Key, _Avatar], token_ids: set[str]) -> tuple[set[Key], set[str]]:
        """Bring the avatars up to date. Gives those whose member is gone, and the tokens that still hold."""
        names = self._watching.names(avatars.keys())
        for key, name in names.items():
            avatar = avatars[key]
            member_id, _ = key
            if name != avatar.name:
                try:
                    avatar.state = self._watching.shown(member_id, name)
                    avatar.name = name
                except SelfPerceptionError as error:  # Such as a missing renderer. Other streams go on.
                    avatar.name = None
                    avatar.state = None
                    _log_failure(f"an event stream of {member_id} was closed", error)
        # Tokens are read last, so no viewer gets a state that came after its token was revoked.
        return avatars.keys() - names.keys(), self._watching.valid_tokens(token_ids)


class Pollers:
    """A poller for each event loop that has streams. A forked worker has its own loop, and so its own."""

    def __init__(self, watching: Watching) -> None:
        self._watching = watching
        self._running: dict[asyncio.AbstractEventLoop, Poller] = {}

    def current(self) -> Poller:
        loop = asyncio.get_running_loop()
        if loop not in self._running:
            self._running[loop] = Poller(self._watching, lambda: self._running.pop(loop))
        return self._running[loop]


def _adjust(counts: Counter[str], name: str, change: int) -> None:
    counts[name] += change
    if not counts[name]:
        del counts[name]


def _too_many(code: Code, holder: str, most: int) -> RefusedError:
    setting = variable(f"streams_per_{holder}")
    advice = f"Poll /state instead. The operator can raise {setting}."
    return RefusedError(code, f"this {holder} follows {most:,} avatars, which is the limit. {advice}", 5)


def _log_failure(what: str, error: Exception) -> None:
    if isinstance(error, TimeoutError):
        _log.error("%s: the store gave no answer in %g s", what, STORE_SECONDS)
    else:
        _log.error("%s: %s", what, error, exc_info=not isinstance(error, SelfPerceptionError))
