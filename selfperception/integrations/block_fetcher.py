"""A member's block for one model call, from a service that may be slow or down."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError, quoted
from selfperception.arguments import Audience
from selfperception.crew.records import SelfView
from selfperception.crew.refusals import RefusedError
from selfperception.handles.member import AsyncMember, Member, blocking, read_self_view
from selfperception.integrations.waiting import Waiter

TIMEOUT = 2.0

Handle = Member | AsyncMember

_log = logging.getLogger("selfperception")


@dataclass(frozen=True)
class FetchedBlock:
    """The member's view of itself, or else why there is none."""

    view: SelfView | None
    why_none: str = ""
    is_outside_rollout: bool = False


class BlockFetcher(Waiter):
    def __init__(self, member: Handle, timeout: float = TIMEOUT) -> None:
        if not isinstance(member, Handle):
            hint = "Get one from Crew.member, Crew.solo or Client."
            raise InputError(Problem(f"{quoted(member)} is not a member's handle", hint))
        super().__init__(timeout, "the crew service")
        self.member = blocking(member)
        self._has_warned_of_rollout = False

    def fetch(self, conversation: str | None = None, audience: Audience | None = None) -> FetchedBlock:
        return self._fetched(self.wait_for(partial(self._view, conversation, audience)))

    async def fetch_async(
        self, conversation: str | None = None, audience: Audience | None = None
    ) -> FetchedBlock:
        return self._fetched(await self._awaited(partial(self._view, conversation, audience)))

    def acknowledge(self, notice_ids: Sequence[str]) -> None:
        if notice_ids:
            _warn_if_lost(self.wait_for(partial(self.member.acknowledge, notice_ids)))

    async def acknowledge_async(self, notice_ids: Sequence[str]) -> None:
        if notice_ids:
            _warn_if_lost(await self._awaited(partial(self.member.acknowledge, notice_ids)))

    def _view(self, conversation: str | None, audience: Audience | None) -> SelfView:
        return read_self_view(self.member, conversation, audience)

    def _fetched(self, view: SelfView | SelfPerceptionError) -> FetchedBlock:
        if isinstance(view, SelfView):
            return FetchedBlock(view)
        is_outside = isinstance(view, RefusedError) and view.code == "outside_rollout"
        if not (is_outside and self._has_warned_of_rollout):
            _log.warning("this turn goes on without a fresh block: %s", view)
        self._has_warned_of_rollout = is_outside
        return FetchedBlock(None, str(view), is_outside)


def _warn_if_lost(outcome: object) -> None:
    if isinstance(outcome, SelfPerceptionError):
        _log.warning("notices were not acknowledged, and may be shown again: %s", outcome)
