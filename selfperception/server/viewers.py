"""What the service and a mounted avatar both need for their viewers."""

from __future__ import annotations

import logging
import re
from collections.abc import Collection

from fastapi import FastAPI

from selfperception.avatar.renderers import plugins
from selfperception.crew.live.watching import Watching
from selfperception.crew.store.database import Store
from selfperception.crew.tokens.last_use import LastUses
from selfperception.server.http import element, page_route, viewer_routes
from selfperception.server.http.origins import ViewerOrigins
from selfperception.server.http.poller import Pollers
from selfperception.server.http.portraits import PortraitPool
from selfperception.settings import allowed_origins

_SECRET = re.compile(r"(sp[a-z]+_[0-9a-f]{12}_|ticket=[0-9a-f]{12}\.)[0-9a-f]+")


def add_viewer_routes(
    app: FastAPI, store: Store, origins: Collection[str] = (), only_member: str | None = None
) -> None:
    """With no `origins`, they are read from the environment."""
    plugins.prepare_all()
    app.state.store = store
    app.state.only_member = only_member
    app.state.portraits = PortraitPool(store.limits)
    app.state.last_uses = LastUses(store)
    app.state.watching = Watching(store)
    app.state.pollers = Pollers(app.state.watching)
    routes = [*viewer_routes.with_tickets.routes, *viewer_routes.viewing.routes, *page_route.router.routes]
    app.router.routes += [*routes, *element.router.routes]
    allowed = allowed_origins(origins)
    if allowed:
        app.add_middleware(ViewerOrigins, allowed, routes)
    for name in ("uvicorn.access", "gunicorn.access"):
        logging.getLogger(name).addFilter(_hide_tokens)


def _hide_tokens(record: logging.LogRecord) -> bool:
    """An access log keeps the id of a token or a ticket in a URL, and loses its secret part."""
    if isinstance(record.args, dict):
        record.args.update({name: _hide_token(value) for name, value in record.args.items()})
    elif record.args:
        record.args = tuple(map(_hide_token, record.args))
    return True


def _hide_token(value: object) -> object:
    if isinstance(value, str):
        return _SECRET.sub(r"\1hidden", value)
    return value
