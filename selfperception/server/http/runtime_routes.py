"""The routes of a runtime, which reports what avatars do."""

from __future__ import annotations

import json
import re
from dataclasses import asdict, dataclass
from typing import Annotated

from fastapi import Header, Query, Request, Response

from avatar_dsl.errors import InputError, Problem
from avatar_dsl.profile import AppearanceProfile
from selfperception.avatar.portrait import Format, Frame, PictureOptions
from selfperception.crew import tokens
from selfperception.crew.appearance import looks
from selfperception.crew.features.divergence.replies import Reply, take_reply
from selfperception.crew.live.ordering import Arrival
from selfperception.crew.live.reply_face import MAX_INTENTS, ReplyFace, read_reply_face
from selfperception.crew.live.tagging import Tagging, read_tagging
from selfperception.crew.records import Ingested
from selfperception.handles.runtime.turn import parse_activity, parse_intent
from selfperception.server.http import metrics
from selfperception.server.http.access import get_bearer, get_store, make_router, reading
from selfperception.server.http.bodies import NewViewer, SpokenReply
from selfperception.server.http.frame_batches import FrameBatches
from selfperception.server.http.parameters import Background, Size
from selfperception.server.http.portraits import portrait_response
from selfperception.server.http.threads import run_long_read, run_write

MAX_AGE = 1e9  # Seconds.

_IMAGES: dict[str, object] = {"image/png": {}, "image/webp": {}, "image/svg+xml": {}}

runtime = make_router("runtime", prefix="/v1")
drawing = make_router("runtime", "captain", prefix="/v1")


@runtime.post("/telemetry")
async def post_telemetry(request: Request, response: Response) -> Ingested:
    """One snapshot or frame, a list of them, or one on each line. Look at `rejected` in the answer.

    The answer's header Stale-After says how many seconds a state lasts, and Store-Time is the store's clock.
    Give a time on that clock as Sent-Before, so that a request that arrives late replaces no newer state.
    """
    store = get_store(request)
    batches: FrameBatches = request.app.state.frame_batches
    body = await request.body()
    result, store_time = await batches.ingest(store, get_bearer(request), body, _read_arrival(request))
    response.headers["store-time"] = repr(store_time)
    response.headers["stale-after"] = f"{store.stale_after:g}"
    metrics.FRAMES.labels("accepted").inc(result.accepted)
    metrics.FRAMES.labels("ignored").inc(result.ignored)
    metrics.FRAMES.labels("rejected").inc(len(result.rejected))
    return result


@runtime.post("/replies", response_model=Reply)
def post_reply(
    request: Request, body: SpokenReply, idempotency_key: Annotated[str | None, Header()] = None
) -> Response:
    """The reply without its tag, and its score if the member has the feature `divergence`."""
    key = idempotency_key or body.idempotency_key
    get_bearer(request).check_member(body.agent_id)
    reply = take_reply(
        get_store(request),
        get_bearer(request).actor,
        body.agent_id,
        body.text,
        body.fired_rules,
        key,
        body.conversation,
        _read_arrival(request),
    )
    # Escaped, so that half an emoji from a cut-off stream comes back as it came.
    return Response(json.dumps(asdict(reply)), media_type="application/json")


def _read_arrival(request: Request) -> Arrival:
    header = request.headers.get("sent-before")
    if header is None:
        return Arrival(request.scope["arrived_at"])
    if not re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,20})?", header):
        raise InputError(
            Problem("the header Sent-Before must be seconds since 1970, on the clock of Store-Time")
        )
    return Arrival(request.scope["arrived_at"], float(header))


@dataclass(frozen=True)
class ApprovedLook:
    agent_id: str
    revision: int
    profile: AppearanceProfile


@drawing.get("/crew/{agent_id}/profile")
def profile(request: Request, agent_id: str) -> ApprovedLook:
    """The approved profile and its revision."""
    with reading(request) as tx:
        look = looks.get_revision(tx, agent_id)
    return ApprovedLook(agent_id, look.revision, look.profile)


@drawing.get("/crew/{agent_id}/tagging")
def tagging(request: Request, agent_id: str) -> Tagging:
    """Whether the member has emotions on, and its custom ones, for a runtime that filters its replies."""
    with reading(request) as tx:
        return read_tagging(tx, agent_id)


@drawing.get("/crew/{agent_id}/picture", response_class=Response, responses={200: {"content": _IMAGES}})
async def picture(
    request: Request,
    agent_id: str,
    intent: Annotated[
        tuple[str, ...], Query(max_length=MAX_INTENTS, description="The emotion of each of the reply's tags.")
    ] = (),
    expression: str = "",
    working_state: str = "idle",
    age: Annotated[float, Query(ge=0, le=MAX_AGE, description="Seconds since the turn ended.")] = 0,
    format: Format = "png",
    size: Size = 256,
    frame: Frame = "bust",
    background: Background = None,
) -> Response:
    """The face for one reply, in the look that the member wore then. The live state plays no part in it."""
    options = PictureOptions.of(format, size, frame, background)
    activity = parse_activity(working_state, False, expression or None)
    for name in intent:
        parse_intent(name)
    ended_at = request.scope["arrived_at"] - age
    face = ReplyFace(agent_id, activity.working_state, activity.expression_resting, intent, ended_at)
    profile, snapshot = await run_long_read(lambda: read_reply_face(get_store(request), face))
    return await portrait_response(request, profile, snapshot, options)


@drawing.post("/crew/{agent_id}/viewers", status_code=201)
async def create_viewer(request: Request, agent_id: str, body: NewViewer | None = None) -> tokens.ViewerToken:
    """A token for a browser. It shows this member in this conversation, and nothing else."""
    body = body or NewViewer()
    store = get_store(request)
    creator_id = get_bearer(request).token_id
    request.app.state.new_viewers.spend(creator_id)
    return await run_write(
        lambda: tokens.create_for_viewer(store, agent_id, body.conversation, body.expires_in, creator_id)
    )
