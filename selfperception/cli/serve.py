"""The `serve` command."""

from __future__ import annotations

import os
import signal
import socket
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from avatar_errors import InputError, Problem, SelfPerceptionError, printable
from selfperception.cli.options import Db, has_own_db
from selfperception.cli.output import print_error
from selfperception.governance.startup import open_store
from selfperception.server.worker import AppFactory
from selfperception.settings import STALE_AFTER, allowed_origins

OPEN_FILES = 65_536


def serve(
    context: typer.Context,
    host: Annotated[
        str, typer.Option("--host", metavar="HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8727,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=64, help="Processes that answer requests.")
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
            help="A site whose pages may show avatars, such as https://app.example.com. Repeat it for more. "
            "The default is SELFPERCEPTION_ALLOW_ORIGINS.",
        ),
    ] = None,
    demo: Annotated[
        bool, typer.Option("--demo", help="Serve a throw-away crew, with proposals waiting.")
    ] = False,
    db: Db = None,
) -> None:
    """Serve the HTTP API and the Captain's console."""
    import uvicorn

    from selfperception.server.protocol import LimitedProtocol
    from selfperception.server.stopping import run_until_stopped

    if demo and db and has_own_db(context, db):
        raise InputError(Problem("--demo makes a store of its own, so it takes no --db"))
    origins = allowed_origins(allow_origin or ())
    _allow_many_connections()
    # uvicorn raises the signal again when it has stopped. This way the scratch folder is still removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="selfperception-") as scratch, _listening(host, port) as listener:
        advice = "Make a token to sign in with: selfperception token create --captain"
        if demo:
            from selfperception.demo.service import set_up

            db, stale_after = str(Path(scratch) / "demo.db"), float("inf")
            advice = set_up(db)
        with closing(open_store(db, stale_after=stale_after)) as store:
            if store.is_sqlite and store.location.path is None:
                raise InputError(Problem("a store in memory cannot be served", "Give a path, or try --demo."))
        if workers > 1:  # prometheus-client takes this setting only from the environment.
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(dir=scratch)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        print_error(f"Serving {store.location} at {address}\nThe console is at {address}/console\n{advice}")
        # There is no access log, because a viewer's token may stand in a URL.
        config = uvicorn.Config(
            AppFactory(db, stale_after, origins),
            factory=True,
            http=LimitedProtocol,
            workers=workers,
            access_log=False,
            log_level="warning",
        )
        run_until_stopped(config, listener, scratch)


def _allow_many_connections() -> None:
    """Each open stream takes a file descriptor, and the usual soft limit is 1,024."""
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit.
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, TypeError) as error:
        raise SelfPerceptionError(f"cannot listen on {printable(host)}:{port}: {error}") from None
