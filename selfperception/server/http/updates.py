"""What a conversation lacks of an agent's block, for a program in any language.

The token says who is asking. `told` is only compared with that agent's own block (AD-727, rule 7).
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.routing import APIRoute
from pydantic import Field
from starlette.requests import HTTPConnection

from avatar_dsl.errors import InputError, Problem
from selfperception.arguments import Audience, validate_conversation
from selfperception.avatar.reply_filter.near_misses import Emotions, choose_emotions
from selfperception.crew.live.frames import MAX_BYTES
from selfperception.crew.rates import PerMinute
from selfperception.crew.records import SelfView
from selfperception.crew.refusals import RefusedError
from selfperception.handles.messages import check_audience
from selfperception.projector.updates import holds_private_text, write_update, write_withdrawal
from selfperception.server.http.access import NEEDS_TOKEN, REFUSAL_PAUSE, REFUSALS, Handler, authenticate
from selfperception.server.http.block_routes import read_own_view
from selfperception.server.http.bodies import Body
from selfperception.server.http.request_body import read_body, with_json_body
from selfperception.server.http.threads import run_long_read

MAX_TOLD = 10_000
SHORT_TEXT = 8192  # Characters that take less time to work on than a thread takes to start.
LEAST_BYTES = 64  # A smaller request counts as this size, so the limit on sizes also bounds their number.

ToldTexts = Annotated[list[str], Field(max_length=MAX_TOLD, fail_fast=True)]
T = TypeVar("T")


class UpdateRequest(Body):
    """`told` is each text that this route has given the conversation, oldest first."""

    told: ToldTexts
    conversation: str | None = None
    audience: Audience = "group"


@dataclass(frozen=True)
class Update:
    """The text to add, which may be empty, and the notices to acknowledge once a model has answered."""

    text: str
    notice_ids: Sequence[str] = ()
    emotions: Emotions | None = None  # For the filter of the reply.


async def read_update(
    connection: HTTPConnection, told: Sequence[str], conversation: str | None, audience: Audience
) -> Update:
    size = sum(map(len, told))
    try:
        view = await read_own_view(connection, conversation, audience)
    except RefusedError as refusal:
        if refusal.code != "outside_rollout":
            raise
        view = None
    return await run_on_text(size, partial(_make_update, view, told, audience))


def _make_update(view: SelfView | None, told: Sequence[str], audience: Audience) -> Update:
    """A member who is outside the rollout has no `view`."""
    check_audience(audience, was_private=holds_private_text(told))
    if view is None:
        return Update(write_withdrawal(told), emotions=choose_emotions((), told))
    offered = view.projection.emotions if view.projection else ()
    return Update(write_update(view.block, told), view.ids_to_acknowledge(), choose_emotions(offered, told))


async def run_on_text(size: int, work: Callable[[], T]) -> T:
    """Work on a long text runs in a thread, so that other requests do not wait for it."""
    if size <= SHORT_TEXT:
        return work()
    return await run_long_read(work)


def count_bytes(connection: HTTPConnection, agent_id: str, size: int) -> None:
    """Raises `RefusedError` if the agent is past its limit."""
    sizes: PerMinute = connection.app.state.update_sizes
    sizes.spend(agent_id, max(size, LEAST_BYTES) / 1024)


class _UpdateRoute(APIRoute):
    """A POST that only reads, so it is not counted or queued with the agent's writes."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        options["openapi_extra"] = NEEDS_TOKEN
        super().__init__(*arguments, **options)

    def get_route_handler(self) -> Handler:
        return partial(_authenticate_and_handle, super().get_route_handler())


async def _authenticate_and_handle(handle: Handler, request: Request) -> Response:
    bearer = await authenticate(request, ("agent",))
    try:
        body = await read_body(request, MAX_BYTES, partial(count_bytes, request, bearer.member_id or ""))
    except RefusedError:
        await asyncio.sleep(REFUSAL_PAUSE)
        raise
    return await handle(with_json_body(request, body))


router = APIRouter(prefix="/v1/self", route_class=_UpdateRoute, tags=["agent"], responses=REFUSALS)


@router.post(
    "/update", response_class=PlainTextResponse, responses={204: {"description": "Nothing has changed"}}
)
async def update(request: Request, body: UpdateRequest) -> Response:
    """The text to add to a conversation before a model call: the whole block, or the lines that changed.

    The header Notice-Ids lists the notices to acknowledge once the model has answered, with commas between.
    A group is refused with `wider_audience` if `told` holds private text. A member outside the rollout gets
    one update, which withdraws what it was told.
    """
    if "conversation" in request.query_params or "audience" in request.query_params:
        raise InputError(Problem("this route takes conversation and audience in its body, not in its query"))
    found = await read_update(request, body.told, validate_conversation(body.conversation), body.audience)
    headers: dict[str, str] = {"audience": body.audience, "cache-control": "no-store"}
    if found.notice_ids:
        headers["notice-ids"] = ",".join(found.notice_ids)
    if not found.text:
        return Response(status_code=204, headers=headers)
    # A withdrawal repeats the version in `told`, which may hold half a character.
    return PlainTextResponse(found.text.encode(errors="replace"), headers=headers)
