"""A member's block for one model call, from a service that may be slow or down."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar, get_args

from avatar_errors import InputError, Problem, SelfPerceptionError, quoted
from selfperception.agent.handles import AsyncMember, Member, blocking, view_of
from selfperception.agent.threads import start_in_thread
from selfperception.arguments import Audience
from selfperception.records import SelfView
from selfperception.refusals import RefusedError

TIMEOUT = 2.0
# A provider may keep the conversation, and with it an earlier block.
UNKNOWN = "How your avatar looks could not be read for this turn. Do not rely on any earlier description."

Handle = Member | AsyncMember
Place = Literal["instructions", "last"]
T = TypeVar("T")

_log = logging.getLogger("selfperception")


@dataclass(frozen=True)
class FetchedBlock:
    text: str  # Empty for a member who is outside the rollout.
    view: SelfView | None = None
    why_none: str = ""

    @property
    def notice_ids(self) -> list[str]:
        return self.view.ids_to_acknowledge() if self.view else []

    def is_in(self, sent: Iterable[object]) -> bool:
        """Whether it is among the texts that go to a model. Other middleware may have replaced it."""
        found = not self.text or any(isinstance(text, str) and self.text in text for text in sent)
        if not found:
            _log.warning("a model call has no self-block: something that runs after it has replaced it")
        return found


class BlockFetcher:
    def __init__(self, member: Handle, timeout: float = TIMEOUT, place: Place = "instructions") -> None:
        if not isinstance(member, Handle):
            hint = "Get one from Crew.member, Crew.solo or Client."
            raise InputError(Problem(f"{quoted(member)} is not a member's handle", hint))
        if not isinstance(timeout, int | float) or not 0 < timeout <= 3600:
            raise InputError(Problem("the timeout must be a number of seconds above 0, and at most 3,600"))
        if place not in get_args(Place):
            raise InputError(Problem(f'the place must be "instructions" or "last", not {quoted(place)}'))
        self.member = blocking(member)
        self.place, self._timeout = place, timeout
        self._has_warned_of_rollout = False

    def fetch(self, conversation: str | None = None, audience: Audience | None = None) -> FetchedBlock:
        return self._fetched(self.wait_for(partial(self._view, conversation, audience)))

    async def fetch_async(
        self, conversation: str | None = None, audience: Audience | None = None
    ) -> FetchedBlock:
        return self._fetched(await self._awaited(partial(self._view, conversation, audience)))

    def acknowledge(self, fetched: FetchedBlock) -> None:
        """The model has answered, so the block's notices need not be shown again."""
        if ids := fetched.notice_ids:
            _warn_if_lost(self.wait_for(lambda: self.member.acknowledge(ids)))

    async def acknowledge_async(self, fetched: FetchedBlock) -> None:
        if ids := fetched.notice_ids:
            _warn_if_lost(await self._awaited(lambda: self.member.acknowledge(ids)))

    def wait_for(self, call: Callable[[], T]) -> T | SelfPerceptionError:
        future = start_in_thread(call)
        with suppress(TimeoutError):
            future.exception(self._timeout)
        return self._outcome(future)

    def _view(self, conversation: str | None, audience: Audience | None) -> SelfView:
        return view_of(self.member, conversation, audience)

    async def _awaited(self, call: Callable[[], T]) -> T | SelfPerceptionError:
        future = start_in_thread(call)
        with suppress(Exception):  # `_outcome` reads the error from the future.
            await asyncio.wait_for(asyncio.wrap_future(future), self._timeout)
        return self._outcome(future)

    def _outcome(self, future: Future[T]) -> T | SelfPerceptionError:
        if not future.done():
            return SelfPerceptionError(f"the crew service did not answer in {self._timeout:g} s")
        error = future.exception()
        return error if isinstance(error, SelfPerceptionError) else future.result()

    def _fetched(self, view: SelfView | SelfPerceptionError) -> FetchedBlock:
        if isinstance(view, SelfView):
            return FetchedBlock(view.block, view)
        is_outside = isinstance(view, RefusedError) and view.code == "outside_rollout"
        if not (is_outside and self._has_warned_of_rollout):
            _log.warning("this turn goes on without a self-block: %s", view)
        self._has_warned_of_rollout = is_outside
        return FetchedBlock("" if is_outside else UNKNOWN, why_none=str(view))


def _warn_if_lost(outcome: object) -> None:
    if isinstance(outcome, SelfPerceptionError):
        _log.warning("notices were not acknowledged, and may be shown again: %s", outcome)
