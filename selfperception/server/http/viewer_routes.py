"""The routes of a viewer, which only looks."""

from __future__ import annotations

from fastapi import Request, Response

from selfperception.avatar.portrait import Frame, PictureOptions
from selfperception.crew.live import live_state
from selfperception.crew.live.shown_states import ShownState
from selfperception.crew.live.states import Key
from selfperception.crew.live.watching import Watching
from selfperception.crew.membership import members
from selfperception.crew.refusals import not_found
from selfperception.crew.tokens import Bearer, Kind
from selfperception.crew.tokens.tickets import authenticate_ticket
from selfperception.server.http.access import authenticate, get_bearer, get_store, make_router, reading
from selfperception.server.http.caching import respond_with_etag
from selfperception.server.http.events import AvatarEvents, state_json
from selfperception.server.http.parameters import Background, Size, State
from selfperception.server.http.portraits import portrait_response
from selfperception.server.http.threads import run_long_read, run_read

# A talking avatar goes back and forth between a few states, so a browser may keep their portraits.
_KEPT = "private, max-age=600"


async def _authenticate_ticket_or_token(request: Request, kinds: tuple[Kind, ...]) -> Bearer:
    ticket = request.query_params.get("ticket")
    if ticket is None:
        return await authenticate(request, kinds)
    store = get_store(request)
    member_id = request.path_params["agent_id"]
    state = request.query_params.get("state", "")
    return await run_read(store, authenticate_ticket, store, ticket, member_id, state)


viewing = make_router("viewer", "captain", prefix="/v1")
with_tickets = make_router("viewer", "captain", prefix="/v1", identify=_authenticate_ticket_or_token)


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
    state: State = None,
) -> Response:
    """The member as its block describes it now. A viewer's token may stand in the URL, as ?token=."""
    options = PictureOptions.of("png", size, frame, background)
    return await _portrait(request, _key(request, agent_id, conversation), state, options)


@with_tickets.get(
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
    state: State = None,
    animate: bool = False,
) -> Response:
    """The same portrait as SVG. With `animate`, it moves. An event's ?ticket= may replace the token.

    With an event's ?state=, it draws that state even after the look has changed, and a browser may keep it.
    """
    options = PictureOptions.of("svg", 512, frame, background, animate=animate)
    return await _portrait(request, _key(request, agent_id, conversation), state, options)


@viewing.get("/crew/{agent_id}/state", response_model=ShownState)
async def shown_state(request: Request, agent_id: str, conversation: str | None = None) -> Response:
    """What the avatar shows now. To poll it, send If-None-Match."""
    state = await _state_now(request, _key(request, agent_id, conversation))
    return respond_with_etag(
        request, state_json(state, request.scope.get("root_path", "")), "application/json"
    )


@viewing.get(
    "/crew/{agent_id}/events",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def events(request: Request, agent_id: str, conversation: str | None = None) -> Response:
    """Server-sent events with the JSON of /state: the state now, and then each change.

    The event `ping` comes every 15 s. The event `end` says that the token or the member is gone.
    """
    key = _key(request, agent_id, conversation)
    await _state_now(request, key)  # What would close the stream at once is refused with a status.
    return AvatarEvents(request.app.state.pollers, key, get_bearer(request).token_id)


def _key(request: Request, agent_id: str, conversation: str | None) -> Key:
    if request.app.state.only_member not in (None, agent_id):
        raise not_found("member", agent_id)
    return agent_id, get_bearer(request).allowed_conversation(agent_id, conversation)


async def _wait_for_reports(request: Request, key: Key) -> None:
    """An app that mounts its avatars may have reported a state just before it sent the page."""
    store = get_store(request)
    if live_state.has_unsent(store, key):
        await run_long_read(lambda: live_state.wait_until_stored(store, [key]))


async def _state_now(request: Request, key: Key) -> ShownState:
    await _wait_for_reports(request, key)
    watching: Watching = request.app.state.watching
    return await run_read(watching.store, watching.now, *key)


async def _portrait(request: Request, key: Key, state: str | None, options: PictureOptions) -> Response:
    def look_up() -> members.MemberStatus:
        with reading(request) as tx:
            return members.get_status(tx, *key)

    if state is None:
        await _wait_for_reports(request, key)
        member = await run_long_read(look_up)
        profile, snapshot = member.shown()
        return await portrait_response(request, profile, snapshot, options)
    member_id, _ = key
    watching: Watching = request.app.state.watching
    profile, snapshot = await run_read(watching.store, watching.named, member_id, state)
    response = await portrait_response(request, profile, snapshot, options)
    response.headers["cache-control"] = _KEPT
    return response
