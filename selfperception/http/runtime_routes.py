"""The routes of a runtime, which reports what avatars do, and of a viewer, which only looks."""

from __future__ import annotations

import json
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any

from fastapi import Header, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from avatar_dsl.profile import in_released_words
from selfperception.crew import looks, members
from selfperception.divergence.replies import Reply, take_reply
from selfperception.http import metrics
from selfperception.http.access import bearer_of, reading, router_for, store_of
from selfperception.http.bodies import SpokenReply
from selfperception.http.portraits import portrait_response
from selfperception.http.threads import run_write
from selfperception.portrait import MAX_SIZE, MIN_SIZE, Frame, PictureOptions
from selfperception.records import Ingested
from selfperception.telemetry import frames, live_state

runtime = router_for("runtime", prefix="/v1")
drawing = router_for("runtime", "captain", prefix="/v1")
viewing = router_for("viewer", "captain", prefix="/v1")

Size = Annotated[int, Query(ge=MIN_SIZE, le=MAX_SIZE)]
Background = Annotated[str | None, Query(max_length=64, description='A colour, or "none" for transparent.')]

_FRAMES = {"oneOf": [{"type": "object"}, {"type": "array", "maxItems": frames.MAX_FRAMES, "items": {}}]}


@runtime.post(
    "/telemetry",
    openapi_extra={"requestBody": {"required": True, "content": {"application/json": {"schema": _FRAMES}}}},
)
async def post_telemetry(request: Request) -> Ingested:
    """One snapshot or frame, a list of them, or one on each line. Look at `rejected` in the answer."""
    result = await run_write(partial(live_state.ingest, store_of(request), await request.body()))
    for outcome, count in (
        ("accepted", result.accepted),
        ("ignored", result.ignored),
        ("rejected", len(result.rejected)),
    ):
        metrics.FRAMES.labels(outcome).inc(count)
    return result


@runtime.post("/replies", response_model=Reply)
def post_reply(
    request: Request, body: SpokenReply, idempotency_key: Annotated[str | None, Header()] = None
) -> Response:
    """The reply without its intent tag, and where detection is on, its score."""
    key = idempotency_key or body.idempotency_key
    reply = take_reply(
        store_of(request), bearer_of(request).actor, body.agent_id, body.text, body.fired_rules, key
    )
    # Escaped, so that half an emoji from a cut-off stream comes back as it came.
    return Response(json.dumps(asdict(reply)), media_type="application/json")


@drawing.get("/crew/{agent_id}/profile")
def profile(request: Request, agent_id: str) -> dict[str, Any]:
    """The approved look and its revision. `full_profile` is whole; `profile` has release 1.1.0's words."""
    with reading(request) as tx:
        look = looks.revision_of(tx, agent_id)
    return {
        "agent_id": agent_id,
        "revision": look.revision,
        "profile": in_released_words(look.profile),
        "full_profile": look.profile.model_dump(mode="json"),
    }


@viewing.get(
    "/crew/{agent_id}/portrait.png", response_class=Response, responses={200: {"content": {"image/png": {}}}}
)
async def portrait(
    request: Request, agent_id: str, size: Size = 512, frame: Frame = "card", background: Background = None
) -> Response:
    """The member as its block describes it now. A viewer's token may stand in the URL, as ?token=."""
    return await _portrait(request, agent_id, PictureOptions.of("png", size, frame, background))


@viewing.get(
    "/crew/{agent_id}/portrait.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def portrait_svg(
    request: Request, agent_id: str, frame: Frame = "card", background: Background = None
) -> Response:
    """The same portrait as SVG."""
    return await _portrait(request, agent_id, PictureOptions.of("svg", 512, frame, background))


async def _portrait(request: Request, agent_id: str, options: PictureOptions) -> Response:
    def look_up() -> members.MemberStatus:
        with reading(request) as tx:
            return members.status_of(tx, agent_id)

    member = await run_in_threadpool(look_up)
    return await portrait_response(request, member.profile, member.snapshot, options)
