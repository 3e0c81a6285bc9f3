"""An agent's handle on itself: one id, and no method that takes another (AD-727, rule 7)."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager

from avatar_errors import SelfPerceptionError
from selfperception.agent.threads import in_thread
from selfperception.agent.transport import MemberTransport
from selfperception.projector import SelfPerceptionProjection
from selfperception.records import Proposal, Review, SelfView
from selfperception.refusals import RefusedError


class Member:
    """One agent's own block, proposals and reviews. Get one from `Crew.member`, `Crew.solo` or `Client`."""

    def __init__(self, transport: MemberTransport) -> None:
        self._transport = transport

    def self_block(self) -> str:
        """The block as it is now. This acknowledges nothing."""
        return self._view().block

    def projection(self) -> SelfPerceptionProjection:
        """The block's facts and notices. This acknowledges nothing."""
        view = self._view()
        if view.projection is None:
            raise RefusedError("outside_rollout", view.notices[0].text)
        return view.projection

    @contextmanager
    def turn(self, *, report: bool = False) -> Iterator[str]:
        """Gives the block, and acknowledges its notices only if the turn ends without an exception.

        With `report`, which is for an in-process host with no telemetry of its own, the agent is responding
        during the turn, and idle after it or blocked after an exception.
        """
        view = self._begin(report)
        try:
            yield view.block
        except BaseException as error:
            self._end(view, report, error)
            raise
        self._end(view, report, None)

    def acknowledge(self, ids: Sequence[str]) -> None:
        """Take these notices out of the block."""
        self._transport.acknowledge(
            list(ids) if isinstance(ids, Iterable) and not isinstance(ids, str) else ids
        )

    def propose(self, changes: str, *, reason: str) -> Proposal:
        """Ask the Captain for a change of look, written as a fragment of a profile."""
        return self._transport.propose(changes, reason)

    def proposals(self) -> list[Proposal]:
        return self._transport.proposals()

    def withdraw(self, proposal_id: int) -> Proposal:
        return self._transport.withdraw(proposal_id)

    def reviews(self) -> list[Review]:
        """The open joint reviews. Only a Counselor or an Architect has any part in them."""
        return self._transport.reviews()

    def sign(self, review_id: int, *, note: str = "") -> Review:
        return self._transport.sign(review_id, note)

    def object_to(self, review_id: int, *, note: str = "") -> Review:
        return self._transport.object_to(review_id, note)

    def as_async(self) -> AsyncMember:
        return AsyncMember(self)

    def _view(self) -> SelfView:
        return self._transport.view()

    def _begin(self, report: bool) -> SelfView:
        if report:
            self._transport.report("responding")
        try:
            return self._view()
        except SelfPerceptionError:
            self._end(None, report, None)
            raise

    def _end(self, view: SelfView | None, report: bool, error: BaseException | None) -> None:
        # A cancelled turn is not a blocked agent.
        state = "blocked" if isinstance(error, Exception) else "idle"
        try:
            if view and view.notices and error is None:
                self.acknowledge([notice.id for notice in view.notices])
            if report:
                self._transport.report(state)
        except SelfPerceptionError as problem:
            # The reply is worth more than this: at worst, a notice is shown again.
            logging.getLogger("selfperception").warning("the end of a turn was not recorded: %s", problem)


class SoloMember(Member):
    """The handle of a crew of one."""


class AsyncMember:
    """A `Member` for asyncio. Each call runs in its own thread, so none blocks the loop or another call."""

    def __init__(self, member: Member) -> None:
        self._member = member

    async def self_block(self) -> str:
        return await in_thread(self._member.self_block)

    async def projection(self) -> SelfPerceptionProjection:
        return await in_thread(self._member.projection)

    @asynccontextmanager
    async def turn(self, *, report: bool = False) -> AsyncIterator[str]:
        view = await in_thread(self._member._begin, report)
        try:
            yield view.block
        except BaseException as error:
            await in_thread(self._member._end, view, report, error)
            raise
        await in_thread(self._member._end, view, report, None)

    async def acknowledge(self, ids: Sequence[str]) -> None:
        await in_thread(self._member.acknowledge, ids)

    async def propose(self, changes: str, *, reason: str) -> Proposal:
        return await in_thread(self._member.propose, changes, reason=reason)

    async def proposals(self) -> list[Proposal]:
        return await in_thread(self._member.proposals)

    async def withdraw(self, proposal_id: int) -> Proposal:
        return await in_thread(self._member.withdraw, proposal_id)

    async def reviews(self) -> list[Review]:
        return await in_thread(self._member.reviews)

    async def sign(self, review_id: int, *, note: str = "") -> Review:
        return await in_thread(self._member.sign, review_id, note=note)

    async def object_to(self, review_id: int, *, note: str = "") -> Review:
        return await in_thread(self._member.object_to, review_id, note=note)


def blocking(handle: Member | AsyncMember) -> Member:
    return handle._member if isinstance(handle, AsyncMember) else handle


def has_captain(handle: Member | AsyncMember) -> bool:
    return not isinstance(blocking(handle), SoloMember)


def view_of(handle: Member | AsyncMember) -> SelfView:
    """The block with the ids of its notices, from one reading."""
    return blocking(handle)._view()
