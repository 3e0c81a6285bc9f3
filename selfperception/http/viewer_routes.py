"""The routes of a viewer, which only looks."""

from __future__ import annotations

from typing import Annotated

from fastapi import Query, Request, Response
from starlette.concurrency import run_in_threadpool

from selfperception.crew import members
from selfperception.http.access import bearer_of, reading, router_for
from selfperception.http.portraits import portrait_response
from selfperception.portrait import MAX_SIZE, MIN_SIZE, Frame, PictureOptions

viewing = router_for("viewer", "captain", prefix="/v1")

Size = Annotated[int, Query(ge=MIN_SIZE, le=MAX_SIZE)]
Background = Annotated[str | None, Query(max_length=64, description='A colour, or "none" for transparent.')]


@viewing.get(
    "/crew/{agent_id}/portrait.png", response_class=Response, responses={200: {"content": {"image/png": {}}}}
)
async def portrait(
    request: Request,
    agent_id: str,
    size: Size = 512,
    frame: Frame = "card",
    background: Background = None,
    conversation: str | None = None,
) -> Response:
    """The member as its block describes it now. A viewer's token may stand in the URL, as ?token=."""
    return await _portrait(request, agent_id, conversation, PictureOptions.of("png", size, frame, background))


@viewing.get(
    "/crew/{agent_id}/portrait.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def portrait_svg(
    request: Request,
    agent_id: str,
    frame: Frame = "card",
    background: Background = None,
    conversation: str | None = None,
) -> Response:
    """The same portrait as SVG."""
    return await _portrait(request, agent_id, conversation, PictureOptions.of("svg", 512, frame, background))


async def _portrait(request: Request, agent_id: str, named: str | None, options: PictureOptions) -> Response:
    def look_up() -> members.MemberStatus:
        with reading(request) as tx:
            return members.status_of(tx, agent_id, conversation)

    conversation = bearer_of(request).conversation_for(agent_id, named)
    member = await run_in_threadpool(look_up)
    return await portrait_response(request, *member.shown(), options)
