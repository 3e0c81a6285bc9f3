"""The `selfperception` command. Exit 0: done. Exit 1: a check said no. Exit 2: bad input or could not run."""

from __future__ import annotations

import logging
import sys
from importlib import import_module
from typing import Annotated

import typer

from avatar_errors import SelfPerceptionError
from selfperception.cli.flags import RootGroup
from selfperception.cli.output import print_error, say
from selfperception.projector import PIPELINE_VERSION
from selfperception.refusals import RefusedError

# Each module, and the commands and groups in it.
_COMMANDS = {
    "perception": ("demo", "block", "render"),
    "new": ("new",),
    "evaluation": ("eval",),
    "language": ("check", "fmt", "schema"),
    "gate": ("gate",),
    "stores": ("init", "backup", "restore"),
    "crew": ("crew",),
    "tokens": ("token",),
    "governance": ("rollout", "proposals", "reviews", "audit"),
    "serve": ("serve",),
    "vision": ("verify", "describe"),
    "stack": ("stack",),
    "consult": ("consult",),
    "decisions": ("decisions",),
    "integrations": ("hook", "mcp"),
}


def build_app(wanted: str = "") -> typer.Typer:
    """Only the wanted command's module is loaded, so that `block` does not wait for a database library."""
    app = typer.Typer(
        help="One appearance profile gives an AI agent both its portrait and its knowledge of how it looks.",
        cls=RootGroup,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    needed = {module: [wanted] for module, names in _COMMANDS.items() if wanted in names}
    for module, names in (needed or _COMMANDS).items():
        for name in names:
            command = getattr(import_module(f"{__name__}.{module}"), name)
            if isinstance(command, typer.Typer):
                app.add_typer(command, name=name)
            else:
                app.command()(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"selfperception {version('selfperception')}, pipeline {PIPELINE_VERSION}")
        raise typer.Exit


def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version and exit."),
    ] = False,
    db: Annotated[
        str | None, typer.Option("--db", metavar="STORE", help="The store, for the commands that use one.")
    ] = None,
) -> None:
    """Holds the options that come before a command."""
    context.obj = db  # Each command's own `Db` option falls back on it.


class _Warnings(logging.Handler):
    """Looks up standard error for each record, because a progress display replaces it while it runs."""

    def emit(self, record: logging.LogRecord) -> None:
        print_error(self.format(record))


def main() -> None:
    log, handler = logging.getLogger("selfperception"), _Warnings()
    handler.setFormatter(logging.Formatter("warning: %(message)s"))
    log.addHandler(handler)
    try:
        build_app("".join(sys.argv[1:2]))(prog_name="selfperception")
    except SelfPerceptionError as error:
        print_error(error)
        sys.exit(1 if isinstance(error, RefusedError) and error.code != "not_found" else 2)
    finally:
        log.removeHandler(handler)
