"""The two routes that every model call uses, answered ahead of FastAPI's slower routing.

One query reads the token and its member's rows. Whatever must be refused goes on to the ordinary route.
"""

from __future__ import annotations

from fastapi import Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from selfperception.agent.self_view import views_by_token
from selfperception.http import self_routes
from selfperception.http.access import token_in
from selfperception.http.problems import problem_response
from selfperception.http.threads import BatchedReads
from selfperception.store.database import Store
from selfperception.store.location import StoreError

_RESPONSES = {
    "/v1/self/block": self_routes.block_response,
    "/v1/self/projection": self_routes.projection_response,
}
_ROUTES = {getattr(route, "path", ""): route for route in self_routes.router.routes}


class SelfShortcut:
    def __init__(self, app: ASGIApp, store: Store) -> None:
        self._app, self._views = app, BatchedReads(store, views_by_token)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_ours = scope.get("method") == "GET" and scope["path"] in _RESPONSES and not scope["query_string"]
        response = await self._response(Request(scope), scope["path"]) if is_ours else None
        await (response or self._app)(scope, receive, send)

    async def _response(self, request: Request, path: str) -> Response | None:
        request.scope["route"] = _ROUTES[path]  # For the metrics.
        try:
            view = await self._views.get(token) if (token := token_in(request)) else None
        except StoreError as error:
            return problem_response(error)
        return _RESPONSES[path](request, view) if view else None
