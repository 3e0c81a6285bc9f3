"""The FastAPI app."""

from __future__ import annotations

import gc
import logging
from collections.abc import AsyncIterator, Collection
from contextlib import ExitStack, asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response

from selfperception.crew.governance.startup import open_store
from selfperception.crew.rates import PerMinute
from selfperception.crew.store.database import Store
from selfperception.projector import PIPELINE_VERSION
from selfperception.server import access_log, console, logs
from selfperception.server.http import (
    block_routes,
    captain,
    peer_routes,
    runtime_routes,
    self_routes,
    turn_socket,
    updates,
)
from selfperception.server.http.access import AgentWrites, get_store
from selfperception.server.http.frame_batches import FrameBatches
from selfperception.server.http.head_requests import HeadRequests
from selfperception.server.http.metrics import WEBHOOKS, Timed
from selfperception.server.http.openapi import describe_on_first_use
from selfperception.server.http.problems import HANDLED, problem_response
from selfperception.server.http.threads import run_read
from selfperception.server.http.turns import OpenTurns
from selfperception.server.viewers import add_viewer_routes
from selfperception.server.webhooks import backlog
from selfperception.server.webhooks.receiver import Receiver, receiver_from_environment
from selfperception.server.webhooks.sender import Sender
from selfperception.settings import LogOptions, log_options

# Less than `Client` waits. A write that went through after its caller had given up would be sent again.
WRITE_WAIT = 8

_ROUTERS = (
    updates.router,
    turn_socket.router,
    self_routes.router,
    runtime_routes.runtime,
    runtime_routes.drawing,
    *captain.ROUTERS,
    peer_routes.router,
    *console.ROUTERS,
)


def create_app(store: Store, origins: Collection[str] = (), receiver: Receiver | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # Not sooner: under `gunicorn --preload` the app is made before the fork, which no thread survives.
        with ExitStack() as stack:
            if receiver:
                stack.enter_context(Sender(store, receiver, _count_events).running())
            yield
        app.state.turns.reporter.close()
        app.state.portraits.close()
        await app.state.last_uses.close()
        store.close()

    # The interactive docs would load scripts from elsewhere.
    app = FastAPI(
        title="selfperception",
        version=version("selfperception"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.agent_writes = AgentWrites(store.limits)
    app.state.frame_batches = FrameBatches()
    app.state.new_viewers = PerMinute(store.limits, "viewers_per_minute", "new viewers")
    app.state.update_sizes = PerMinute(store.limits, "update_kib_per_minute", "KiB for updates and turns")
    app.state.view_reader = block_routes.ViewReader(store)
    # Routes are tried in order, and these are the busiest.
    app.router.routes[:0] = block_routes.router.routes
    add_viewer_routes(app, store, origins)
    app.state.turns = OpenTurns(store, app.state.watching)
    for router in _ROUTERS:
        app.router.routes += router.routes
    app.add_api_route("/healthz", health, tags=["no token"])
    for kind in HANDLED:
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Timed)
    app.add_middleware(HeadRequests)
    describe_on_first_use(app)
    return app


def worker_app(
    db: str | None = None,
    stale_after: float | None = None,
    origins: Collection[str] = (),
    log: LogOptions | None = None,
) -> FastAPI:
    """The app of one worker of `serve` or gunicorn. A setting that is None is read from the environment."""
    log = log or log_options()
    logs.configure(log)
    receiver = receiver_from_environment()
    store = open_store(db, stale_after=stale_after, wait=WRITE_WAIT)
    backlog.switch(store, is_on=receiver is not None)
    app = create_app(store, origins, receiver)
    if access_log.log.isEnabledFor(logging.INFO):
        app.add_middleware(access_log.AccessLog)
    gc.freeze()  # Each full collection would otherwise walk all that was imported, while requests wait.
    return app


async def health(request: Request) -> dict[str, str]:
    """200 while the store answers, and has not been deleted, replaced or found damaged."""
    store = get_store(request)
    await run_read(store, store.check_health)
    return {"status": "ok", "pipeline_version": PIPELINE_VERSION}


def _count_events(outcome: str, number: int) -> None:
    WEBHOOKS.labels(outcome).inc(number)


async def _refuse(request: Request, error: Exception) -> Response:
    if request.url.path.startswith("/console"):
        return console.error_page(request, error)
    return problem_response(error)
