"""The routes for an agent's block, which every model call uses.

The token says who is asking, and there is no place for an id (AD-727, rule 7). One query reads the tokens and
the members of all the requests that are waiting.
"""

from __future__ import annotations

import json
from functools import lru_cache, partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.routing import APIRoute
from starlette.datastructures import QueryParams
from starlette.requests import HTTPConnection
from starlette.routing import request_response

from avatar_dsl.errors import InputError
from selfperception.arguments import AUDIENCES, Audience, validate_audience, validate_conversation
from selfperception.crew.records import SelfView
from selfperception.crew.self_view import InConversation, self_view, views_by_token, views_in_conversations
from selfperception.crew.store.database import Store
from selfperception.crew.tokens import parse_token_id
from selfperception.server.http.access import (
    NEEDS_TOKEN,
    REFUSALS,
    authenticate,
    get_store,
    note_use,
    read_token,
)
from selfperception.server.http.caching import respond_with_etag
from selfperception.server.http.projection_schemas import LastProjection, Projection
from selfperception.server.http.threads import BatchedReads, run_read

_PARAMETERS = [
    {"name": "conversation", "in": "query", "required": False, "schema": {"type": "string"}},
    {
        "name": "audience",
        "in": "query",
        "required": False,
        "schema": {"type": "string", "enum": list(AUDIENCES)},
    },
]


class ViewReader:
    """Reads the view of a token's own member, in one query with the others that are asked for."""

    def __init__(self, store: Store) -> None:
        self._in_conversations = BatchedReads(store, views_in_conversations)
        self._by_audience = {
            audience: BatchedReads(store, partial(views_by_token, audience=audience))
            for audience in AUDIENCES
        }

    async def read(self, token: str, conversation: str | None, audience: Audience) -> SelfView | None:
        """None if the request must be refused, for any reason."""
        if conversation:
            return await self._in_conversations.get(InConversation(token, conversation, audience))
        return await self._by_audience[audience].get(token)


class _BlockRoute(APIRoute):
    """Calls its endpoint with the request alone, which saves the time that FastAPI spends on parameters."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        options["openapi_extra"] = {**NEEDS_TOKEN, "parameters": _PARAMETERS}
        super().__init__(*arguments, **options)
        self.app = request_response(self.endpoint)


router = APIRouter(prefix="/v1/self", route_class=_BlockRoute, tags=["agent"], responses=REFUSALS)


@router.get("/block", response_class=PlainTextResponse)
async def block(request: Request) -> Response:
    """The INTEROCEPTION block. The header Notice-Ids lists the notices to acknowledge, with commas between.

    The audience is a group in a conversation, and otherwise private. A group gets no note of the Captain's.
    """
    view = await _read_view(request)
    headers: dict[str, str] = {}
    notice_ids = view.ids_to_acknowledge()
    if notice_ids:
        headers["notice-ids"] = ",".join(notice_ids)
    return respond_with_etag(request, view.block.encode(), "text/plain", headers)


@router.get("/projection", response_model=Projection | LastProjection)
async def projection(request: Request) -> Response:
    """The block, with its facts and its notices."""
    view = await _read_view(request)
    return respond_with_etag(request, json.dumps(view.as_json()).encode(), "application/json")


async def _read_view(request: Request) -> SelfView:
    """The caller's view. Raises the refusal if there is none."""
    try:
        conversation, audience = _parse_query(request.scope["query_string"])
    except InputError:
        await authenticate(request, ("agent",))  # A wrong token is reported before a wrong query.
        raise
    return await read_own_view(request, conversation, audience)


async def read_own_view(request: HTTPConnection, conversation: str | None, audience: Audience) -> SelfView:
    """The view of the agent whose token the request has. Raises the refusal if there is no view."""
    token = read_token(request)
    if token:
        reader: ViewReader = request.app.state.view_reader
        view = await reader.read(token, conversation, audience)
        if view:
            note_use(request, parse_token_id(token))
            return view

    # The shared query gives no reasons. These two steps raise the right one.
    bearer = await authenticate(request, ("agent",))
    store = get_store(request)
    return await run_read(store, self_view, store, bearer.member_id or "", conversation, audience)


@lru_cache(maxsize=256)  # Most requests have one of a few queries.
def _parse_query(query_string: bytes) -> tuple[str | None, Audience]:
    query = QueryParams(query_string)
    conversation = validate_conversation(query.get("conversation"))
    return conversation, validate_audience(query.get("audience"), conversation)
