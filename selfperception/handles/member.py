"""An agent's handle on itself: one id, and no method that takes another (AD-727, rule 7)."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from pydantic import BaseModel

from selfperception.arguments import Audience, validate_audience, validate_conversation
from selfperception.crew.records import Proposal, Review, SelfView
from selfperception.crew.refusals import RefusedError
from selfperception.handles.member_turn import MemberTurn
from selfperception.handles.threads import in_thread, start_in_thread
from selfperception.projector import SelfPerceptionProjection

if TYPE_CHECKING:
    from selfperception.handles.local_transport import LocalTransport

Changes = str | Mapping[str, Any] | BaseModel


class MemberTransport(Protocol):
    """All that one agent can ask of the service. No method takes an agent's id (AD-727, rule 7).

    `LocalTransport` works on a store in this process, and `HttpTransport` calls a server.
    """

    def view(self, conversation: str | None, audience: Audience) -> SelfView: ...

    def acknowledge(self, ids: Sequence[str]) -> None: ...

    def report(self, state: str, conversation: str | None, turn: object) -> None: ...

    def propose(self, changes: str | Mapping[str, Any], reason: str) -> Proposal: ...

    def proposals(self) -> list[Proposal]: ...

    def withdraw(self, proposal_id: int) -> Proposal: ...

    def reviews(self) -> list[Review]: ...

    def sign(self, review_id: int, note: str) -> Review: ...

    def object_to(self, review_id: int, note: str) -> Review: ...


class Member:
    """One agent's own block, proposals and reviews. Get one from `Crew.member`, `Crew.solo` or `Client`.

    Any method raises `InputError` for an invalid argument, `RefusedError` if the service says no, and
    `SelfPerceptionError` if the store or the server cannot be reached.
    """

    def __init__(self, transport: MemberTransport) -> None:
        self._transport = transport

    def self_block(self, *, conversation: str | None = None, audience: Audience | None = None) -> str:
        """Return the INTEROCEPTION block as it is now. Its notices stay until they are acknowledged.

        With a `conversation`, the state is the one that the agent has there. `audience` is "private" or
        "group", and a group's block has none of the Captain's notes. By default it is a group in a
        conversation, and otherwise private.

        Raises `RefusedError` ("outside_rollout") if the member's role does not have self-perception.
        """
        return self._view(conversation, audience).block

    def projection(
        self, *, conversation: str | None = None, audience: Audience | None = None
    ) -> SelfPerceptionProjection:
        """Return the block's facts and notices as typed values. This acknowledges no notice.

        For `conversation` and `audience`, see `self_block`.

        Raises `RefusedError` ("outside_rollout") if the member's role does not have self-perception.
        """
        view = self._view(conversation, audience)
        if view.projection is None:
            raise RefusedError("outside_rollout", view.notices[0].text)
        return view.projection

    @contextmanager
    def turn(
        self,
        *,
        messages: list[Any] | None = None,
        told: Sequence[str] | None = None,
        report: bool = False,
        conversation: str | None = None,
        audience: Audience | None = None,
    ) -> Iterator[str]:
        """A context manager for one model call. It yields the text that the conversation lacks.

        Give it `messages`, the list that goes to Chat Completions, Responses or Anthropic's Messages, and it
        adds that text in place: the whole block once, and then an update when something has changed. Or give
        it `told`, the texts that it yielded earlier, and place the text yourself. Either way the text may be
        "", `audience` is "group" by default, and a service that is down or a role outside the rollout does
        not stop the turn. With neither, it yields the whole block, as `self_block` returns it.

        The first block joins the system message, or else the first user message. An update follows the newest
        user message or tool results. Nothing is added while the list ends with the assistant's message. The
        list may hold the SDK's own objects, and may be stored as JSON.

        Notices are acknowledged only if the `with` body ends without an exception, and one that has a note
        only by a private turn. `report` is for an in-process host with no telemetry of its own: the agent is
        then responding in the `conversation` during the turn, with a still mouth. It is idle after the turn,
        or blocked after an exception. The turn waits only for its end to be stored.

        Raises `RefusedError`: "wider_audience" if the conversation was private and this turn is not,
        "forbidden" for `report` on a `Client`, and for the whole block what `self_block` raises.
        """
        turn = MemberTurn(self._transport, messages, told, report, conversation, audience)
        turn.begin()
        try:
            yield turn.tell()
        except BaseException as error:
            turn.end(error)
            raise
        turn.end(None)

    def acknowledge(self, ids: Sequence[str]) -> None:
        """Remove the notices with these `ids` from the block. An id that is not this member's is ignored."""
        if isinstance(ids, Iterable) and not isinstance(ids, str):
            ids = list(ids)
        self._transport.acknowledge(ids)

    def propose(self, changes: Changes, *, reason: str = "") -> Proposal:
        """Ask the Captain for a change of look, and return the open proposal.

        `changes` is a fragment of a profile, such as "hair.style: bun". `reason` is up to 500 characters.
        Sent again with the same reason, it returns the proposal that is still open.

        `changes` may instead be ProbOS's whole DSL object, as its model or a mapping. The proposal is then
        what differs from this member's ProbOS export, and the reason is by default the object's `notes`.
        A field that the object omits stays as it is, and a key that ProbOS's DSL lacks is an error.

        Raises `InputError` if either is invalid, and `RefusedError` with the code "outside_rollout",
        "no_change", "too_many_proposals" or "rate_limited".
        """
        if isinstance(changes, BaseModel):
            changes = changes.model_dump(mode="json")
        elif isinstance(changes, Mapping):
            changes = dict(changes)
        return self._transport.propose(changes, reason)

    def proposals(self) -> list[Proposal]:
        """Return up to 100 of this member's proposals: the open ones, then the rest, newest first."""
        return self._transport.proposals()

    def withdraw(self, proposal_id: int) -> Proposal:
        """Withdraw the open or returned proposal `proposal_id`, and return it.

        Raises `RefusedError`: "not_found" if this member has no such proposal, and "already_decided" if it is
        closed.
        """
        return self._transport.withdraw(proposal_id)

    def reviews(self) -> list[Review]:
        """Return the open joint reviews.

        Raises `RefusedError` ("not_a_reviewer") unless this member is a Counselor or an Architect.
        """
        return self._transport.reviews()

    def sign(self, review_id: int, *, note: str = "") -> Review:
        """Agree to the review `review_id`. Its change applies once both roles have signed.

        Returns the review as it then is. The `note` is up to 500 characters. Raises `RefusedError`:
        "not_a_reviewer" unless this member is a Counselor or an Architect, "not_found" if there is no such
        review, and "already_decided" if it is closed.
        """
        return self._transport.sign(review_id, note)

    def object_to(self, review_id: int, *, note: str = "") -> Review:
        """Object to the review `review_id`, which closes it without its change.

        Returns the review as it then is. The `note` is up to 500 characters. Raises `RefusedError`:
        "not_a_reviewer" unless this member is a Counselor or an Architect, "not_found" if there is no such
        review, and "already_decided" if it is closed.
        """
        return self._transport.object_to(review_id, note)

    def as_async(self) -> AsyncMember:
        """Return a handle on the same member whose methods can be awaited."""
        return AsyncMember(self)

    def _view(self, conversation: str | None = None, audience: Audience | None = None) -> SelfView:
        return self._transport.view(
            validate_conversation(conversation), validate_audience(audience, conversation)
        )


class SoloMember(Member):
    """The handle of a crew of one."""


class AsyncMember:
    """A `Member` for asyncio. Get one from `Member.as_async`.

    Each method has the arguments, result and errors of the `Member` method of the same name. Each call runs
    in its own thread, with the caller's context variables, so none blocks the event loop or another call.
    A cancelled call runs to its end, unless the program exits first.
    """

    def __init__(self, member: Member) -> None:
        self._member = member

    async def self_block(self, *, conversation: str | None = None, audience: Audience | None = None) -> str:
        """Return the block for a `conversation` and an `audience`. See `Member.self_block`."""
        return await in_thread(self._member.self_block, conversation=conversation, audience=audience)

    async def projection(
        self, *, conversation: str | None = None, audience: Audience | None = None
    ) -> SelfPerceptionProjection:
        """Return the block's facts for a `conversation` and an `audience`. See `Member.projection`."""
        return await in_thread(self._member.projection, conversation=conversation, audience=audience)

    @asynccontextmanager
    async def turn(
        self,
        *,
        messages: list[Any] | None = None,
        told: Sequence[str] | None = None,
        report: bool = False,
        conversation: str | None = None,
        audience: Audience | None = None,
    ) -> AsyncIterator[str]:
        """Yields the text that the conversation lacks, in `async with`.

        See `Member.turn` for `messages`, `told`, `report`, `conversation` and `audience`.
        """
        turn = MemberTurn(self._member._transport, messages, told, report, conversation, audience)
        beginning = start_in_thread(turn.begin)
        try:
            await asyncio.wrap_future(beginning)
        except asyncio.CancelledError as cancelled:  # The thread goes on, and may yet report responding.
            end = partial(turn.end, cancelled)
            beginning.add_done_callback(lambda _: start_in_thread(end))
            raise
        try:
            yield turn.tell()
        except BaseException as error:
            await in_thread(turn.end, error)
            raise
        await in_thread(turn.end, None)

    async def acknowledge(self, ids: Sequence[str]) -> None:
        """Remove the notices with these `ids` from the block. See `Member.acknowledge`."""
        await in_thread(self._member.acknowledge, ids)

    async def propose(self, changes: Changes, *, reason: str = "") -> Proposal:
        """Ask the Captain for `changes`, with a `reason`, and return the proposal. See `Member.propose`."""
        return await in_thread(self._member.propose, changes, reason=reason)

    async def proposals(self) -> list[Proposal]:
        """Return this member's proposals. See `Member.proposals`."""
        return await in_thread(self._member.proposals)

    async def withdraw(self, proposal_id: int) -> Proposal:
        """Withdraw the proposal `proposal_id`, and return it. See `Member.withdraw`."""
        return await in_thread(self._member.withdraw, proposal_id)

    async def reviews(self) -> list[Review]:
        """Return the open joint reviews. See `Member.reviews`."""
        return await in_thread(self._member.reviews)

    async def sign(self, review_id: int, *, note: str = "") -> Review:
        """Agree to the review `review_id`, with a `note`, and return it. See `Member.sign`."""
        return await in_thread(self._member.sign, review_id, note=note)

    async def object_to(self, review_id: int, *, note: str = "") -> Review:
        """Object to the review `review_id`, with a `note`, and return it. See `Member.object_to`."""
        return await in_thread(self._member.object_to, review_id, note=note)


def blocking(handle: Member | AsyncMember) -> Member:
    """The handle on the same member whose methods are not awaited."""
    if isinstance(handle, AsyncMember):
        return handle._member
    return handle


def has_captain(handle: Member | AsyncMember) -> bool:
    return not isinstance(blocking(handle), SoloMember)


def find_local_transport(handle: Member | AsyncMember) -> LocalTransport | None:
    """None for a handle that reaches its crew over HTTP."""
    from selfperception.handles.local_transport import LocalTransport  # A `Client` needs no database library.

    transport = blocking(handle)._transport
    if isinstance(transport, LocalTransport):
        return transport
    return None


def read_self_view(
    handle: Member | AsyncMember, conversation: str | None = None, audience: Audience | None = None
) -> SelfView:
    """The block with the ids of its notices, from one reading."""
    return blocking(handle)._view(conversation, audience)
