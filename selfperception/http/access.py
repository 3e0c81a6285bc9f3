"""Who may call a route. The token is checked before any of the body is read."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager
from typing import Any, ParamSpec, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from selfperception.crew import tokens
from selfperception.crew.refusals import RefusedError
from selfperception.crew.telemetry import MAX_BYTES
from selfperception.http.problems import ProblemDetails
from selfperception.store.database import Store, Tx

Handler = Callable[[Request], Coroutine[Any, Any, Response]]
P = ParamSpec("P")
T = TypeVar("T")


def store_of(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def bearer_of(request: Request) -> tokens.Bearer:
    bearer: tokens.Bearer = request.scope["bearer"]
    return bearer


def reading(request: Request) -> AbstractContextManager[Tx]:
    return store_of(request).read()


def writing(request: Request) -> AbstractContextManager[Tx]:
    return store_of(request).write(bearer_of(request).actor)


async def quickly(store: Store, query: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """One indexed read. In SQLite it waits for nothing, and takes less time than a thread takes to start."""
    return (
        query(*arguments, **options)
        if store.is_sqlite
        else await run_in_threadpool(query, *arguments, **options)
    )


async def read_body(request: Request, limit: int) -> bytes:
    too_large = RefusedError("too_large", f"a body is at most {limit >> 10:,} KiB")
    declared, body = request.headers.get("content-length", ""), bytearray()
    if declared.isdecimal() and float(declared) > limit:
        raise too_large
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
    except ClientDisconnect:
        raise RefusedError("forbidden", "the caller hung up") from None
    return bytes(body)


def tagged(request: Request, body: bytes, media_type: str, headers: dict[str, str] | None = None) -> Response:
    headers = (headers or {}) | caching(body)
    return not_modified(request, headers) or Response(body, headers=headers, media_type=media_type)


def caching(content: bytes) -> dict[str, str]:
    """A cache must ask each time, so it is never stale, and a revoked token gets nothing."""
    return {
        "etag": f'"{hashlib.blake2b(content, digest_size=12).hexdigest()}"',
        "cache-control": "private, no-cache",
    }


def not_modified(request: Request, headers: dict[str, str]) -> Response | None:
    known = request.headers.get("if-none-match", "")
    return Response(status_code=304, headers=headers) if headers["etag"] in known or known == "*" else None


def router_for(*kinds: tokens.Kind, prefix: str = "") -> APIRouter:
    """A router whose every route needs a token of one of these kinds."""

    class Guarded(APIRoute):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            options["openapi_extra"] = {"security": [{"token": []}], **(options.get("openapi_extra") or {})}
            super().__init__(*arguments, **options)

        def get_route_handler(self) -> Handler:
            handle = super().get_route_handler()

            async def guarded(request: Request) -> Response:
                request.scope["bearer"] = await _admitted(request, kinds)
                return await handle(request if request.method == "GET" else await _with_json_body(request))

            return guarded

    refusal = {
        "description": "Refused",
        "content": {"application/problem+json": {"schema": ProblemDetails.model_json_schema()}},
    }
    return APIRouter(
        prefix=prefix,
        route_class=Guarded,
        tags=[" or ".join(kinds)],
        responses={"4XX": refusal, 503: refusal},
    )


async def _admitted(request: Request, kinds: tuple[tokens.Kind, ...]) -> tokens.Bearer:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    in_url = not scheme and "viewer" in kinds
    if in_url:
        token = request.query_params.get("token", "")
    elif scheme.lower() != "bearer":
        raise RefusedError("unauthorized", 'send a token as "Authorization: Bearer TOKEN"')
    store = store_of(request)
    bearer = await quickly(store, tokens.bearer_of, store, token)
    if in_url and bearer.kind != "viewer":
        raise RefusedError("forbidden", "only a viewer's token may stand in a URL")
    if bearer.kind not in kinds:
        raise RefusedError(
            "forbidden", f"this route takes a token of kind {' or '.join(kinds)}, not {bearer.kind}"
        )
    return bearer


async def _with_json_body(request: Request) -> Request:
    """Every body is JSON, whatever `curl -d` calls it."""
    body = await read_body(request, MAX_BYTES)

    async def receive() -> dict[str, Any]:
        return {"type": "http.request", "body": body}

    headers = [pair for pair in request.scope["headers"] if pair[0] != b"content-type"]
    request.scope["headers"] = [*headers, (b"content-type", b"application/json")]
    return Request(request.scope, receive)
