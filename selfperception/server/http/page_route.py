"""The one stream for all of a page's avatars. The request has no token of its own: each avatar brings one."""

from __future__ import annotations

import asyncio
import re
from functools import partial
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field

from selfperception.crew.live.frames import MAX_BYTES
from selfperception.crew.refusals import Code, RefusedError
from selfperception.crew.roster import is_member_id
from selfperception.crew.tokens.tickets import Signer, find_signers
from selfperception.server.http.access import REFUSAL_PAUSE, REFUSALS, Handler, get_store, note_use
from selfperception.server.http.events import Admitted, PageEvents
from selfperception.server.http.request_body import read_body, with_json_body
from selfperception.server.http.threads import run_read

MAX_AVATARS = 1000  # connection.js has the same number.
MAX_BRACKETS = 20_000  # 1 MiB of empty lists takes a quarter of a second to parse.
# Anyone may send this request, so a larger body is parsed only if it has a valid token.
SMALL_BODY = 16 << 10

_VIEWER_TOKEN = re.compile(rb"spviewer_[0-9a-f]{12}_[0-9a-f]{64}")


# Both models ignore unknown keys, since making an error of each would cost even more.
class PageAvatar(BaseModel):
    """`token` is a viewer's. Without a `conversation`, it shows the one that it was made for."""

    member: str
    token: str
    conversation: str | None = None


class PageAvatars(BaseModel):
    avatars: Annotated[list[PageAvatar], Field(min_length=1, max_length=MAX_AVATARS, fail_fast=True)]


class _LimitedRoute(APIRoute):
    def get_route_handler(self) -> Handler:
        return partial(_read_and_handle, super().get_route_handler())


async def _read_and_handle(handle: Handler, request: Request) -> Response:
    body = await read_body(request, MAX_BYTES)
    try:
        if body.count(b"[") + body.count(b"{") > MAX_BRACKETS:
            raise RefusedError("too_large", f"this body may have at most {MAX_BRACKETS:,} opening brackets")
        if len(body) > SMALL_BODY:
            await _require_valid_token(request, body)
    except RefusedError:
        await asyncio.sleep(REFUSAL_PAUSE)
        raise
    return await handle(with_json_body(request, body))


async def _require_valid_token(request: Request, body: bytes) -> None:
    """A rate for each address would not do: behind a proxy, one caller could use up every viewer's."""
    matches = islice(_VIEWER_TOKEN.finditer(body), MAX_AVATARS)
    tokens = {match[0].decode() for match in matches}
    store = get_store(request)
    if not await run_read(store, find_signers, store, tokens):
        raise RefusedError("unauthorized", "none of the avatars has a valid viewer token")


router = APIRouter(prefix="/v1", route_class=_LimitedRoute, tags=["viewer"], responses=REFUSALS)


@router.post("/events", response_class=Response, responses={200: {"content": {"text/event-stream": {}}}})
async def page_events(request: Request, page: PageAvatars) -> Response:
    """Server-sent events for many avatars, each under its own token.

    An event's `avatar` is a place in the list. One with no name has that avatar's `state`, and a `ticket` for
    its portrait. `end` and `unavailable` drop that avatar alone, and give a `code`. A body of over 16 KiB
    with no valid token gets 401 instead.
    """
    store = get_store(request)
    signers = await run_read(store, find_signers, store, [avatar.token for avatar in page.avatars])
    avatars = [_admit(request, avatar, signers.get(avatar.token)) for avatar in page.avatars]
    return PageEvents(request.app.state.pollers, avatars)


def _admit(request: Request, avatar: PageAvatar, signer: Signer | None) -> Admitted | Code:
    """Gives the code of the refusal if the token may not see this avatar."""
    if signer is None:
        return "unauthorized"
    if signer.bearer.kind != "viewer":
        return "forbidden"
    try:
        conversation = signer.bearer.allowed_conversation(avatar.member, avatar.conversation)
    except RefusedError as refusal:
        return refusal.code
    if not is_member_id(avatar.member) or request.app.state.only_member not in (None, avatar.member):
        return "not_found"
    note_use(request, signer.bearer.token_id)
    return Admitted((avatar.member, conversation), signer)
