"""The `serve` command."""

from __future__ import annotations

import os
import signal
import socket
import sys
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError, printable
from selfperception.cli.options import Db, has_own_db
from selfperception.cli.output import print_error
from selfperception.crew.governance.startup import open_store
from selfperception.crew.live.frames import MAX_BYTES
from selfperception.server import logs
from selfperception.server.worker import AppFactory
from selfperception.settings import STALE_AFTER, allowed_origins, log_options

OPEN_FILES = 65_536


def serve(
    context: typer.Context,
    host: Annotated[
        str, typer.Option("--host", metavar="HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port, or 0 for any free one.")
    ] = 8727,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=64, help="How many processes answer requests.")
    ] = 1,
    stale_after: Annotated[
        float,
        typer.Option(
            metavar="SECONDS",
            envvar="SELFPERCEPTION_STALE_AFTER",
            help="With no telemetry for this long, a member's state is unknown.",
        ),
    ] = STALE_AFTER,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ORIGIN",
            help="A site whose pages may show avatars, such as https://app.example.com. Repeatable. "
            "By default, SELFPERCEPTION_ALLOW_ORIGINS.",
        ),
    ] = None,
    log_level: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL",
            help="debug, info (adds a line for each request), warning, error or critical. "
            "By default, SELFPERCEPTION_LOG_LEVEL or warning.",
        ),
    ] = None,
    log_format: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="text or json. By default, SELFPERCEPTION_LOG_FORMAT or text."),
    ] = None,
    demo: Annotated[
        bool, typer.Option("--demo", help="Serve a throw-away crew, with proposals waiting.")
    ] = False,
    db: Db = None,
) -> None:
    log = log_options(log_level, log_format)
    logs.configure(log)
    with logs.failure_logged(log):
        if demo and db and has_own_db(context, db):
            raise InputError(Problem("--demo makes a store of its own, so it takes no --db"))
        app = AppFactory(db, stale_after, allowed_origins(allow_origin or ()), log)
        _serve(app, host, port, workers, is_demo=demo)


def _serve(app: AppFactory, host: str, port: int, workers: int, *, is_demo: bool) -> None:
    import uvicorn

    from selfperception.server.stopping import run_until_stopped
    from selfperception.server.systemd import report_health
    from selfperception.server.uvicorn_internals import LimitedProtocol, LimitedSocketProtocol
    from selfperception.server.webhooks.receiver import receiver_from_environment

    receiver_from_environment()  # A bad setting is refused here, and not by each worker.
    _allow_many_connections()
    # uvicorn raises the signal again when it has stopped. This way the scratch folder is still removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="selfperception-") as scratch, _listen(host, port) as listener:
        demo_tokens = ""
        if is_demo:
            from selfperception.cli.demo.service import set_up

            demo_db = str(Path(scratch) / "demo.db")
            demo_tokens = set_up(demo_db)
            app = replace(app, db=demo_db, stale_after=float("inf"))
        with closing(open_store(app.db, stale_after=app.stale_after)) as store:
            if store.is_sqlite and store.location.path is None:
                raise InputError(Problem("a store in memory cannot be served", "Give a path, or try --demo."))
        if workers > 1:  # prometheus-client takes this setting only from the environment.
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(dir=scratch)
        address = _format_address(host, listener.getsockname()[1])
        serving = f"Serving {store.location} at {address}"
        if app.log.is_json:
            logs.announce(serving, url=address)
        else:
            print_error(f"{serving}\nThe console is at {address}/console")
        if is_demo:
            print(demo_tokens, flush=True)  # Not to standard error, which is the log.
        elif not app.log.is_json:
            print_error("Make a token to sign in with: selfperception token create --captain")
        # uvicorn's access log is off, because a viewer's token may stand in a URL.
        config = uvicorn.Config(
            app,
            factory=True,
            http=LimitedProtocol,
            ws=LimitedSocketProtocol,
            ws_max_size=MAX_BYTES,
            ws_per_message_deflate=False,
            workers=workers,
            access_log=False,
            log_level=app.log.level,
            log_config=None,
        )
        report_health(listener)
        run_until_stopped(config, listener, scratch)


def _allow_many_connections() -> None:
    """Each open stream takes a file descriptor, and the usual soft limit is 1,024."""
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit.
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES
        if hard_limit != resource.RLIM_INFINITY:
            wanted = min(hard_limit, OPEN_FILES)
        if 0 <= soft_limit < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard_limit))


def _format_address(host: str, port: int) -> str:
    if ":" in host:
        return f"http://[{host}]:{port}"
    return f"http://{host}:{port}"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        raise SelfPerceptionError(f"cannot listen on {printable(host)}:{port}: {error}") from None
