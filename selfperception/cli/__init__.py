"""The `selfperception` command. Exit 0: done. Exit 1: a check said no. Exit 2: bad input or could not run."""

from __future__ import annotations

import atexit
import gc
import inspect
import logging
import os
import re
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption
from typer.main import get_group

from avatar_dsl.errors import SelfPerceptionError
from selfperception.cli.commands import COMMANDS, COMMANDS_BY_JOB
from selfperception.cli.output import print_error, say
from selfperception.crew.refusals import RefusedError

_LINE_BREAK = re.compile(r"(?<!\n)\n(?!\n)")  # Within a paragraph.


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    """Load these commands from their modules."""
    app = typer.Typer()
    for name in names:
        command = COMMANDS[name]
        definition = getattr(import_module(f"{__name__}.{command.module}"), name)
        if isinstance(definition, typer.Typer):
            app.add_typer(definition, name=name, help=_join_help(command.summary, definition.info.help))
        else:
            app.command(name, help=_join_help(command.summary, inspect.getdoc(definition)))(definition)
    return app


def _join_help(summary: str, details: str | None) -> str:
    if details:
        return f"{summary}\n\n{details}"
    return summary


class _LazyGroup(TyperGroup):
    """Lists the commands from their table, and loads only the one that is run."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for job, commands in COMMANDS_BY_JOB.items():
            for command in commands:
                self.add_command(TyperCommand(command.name, help=command.summary, rich_help_panel=job))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _tidy_help(self, ctx)
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        _, _, rest = super().resolve_command(ctx, args)  # It refuses an unknown name.
        name = args[0]
        command = get_group(build_app([name])).commands[name]
        _tidy_help(command, ctx)
        return name, command, rest


def _tidy_help(command: Any, context: Any) -> None:
    """Let paragraphs wrap to the terminal, and hide the Python types, such as `<bool>`, that typer prints.

    A flag's type gives way to its metavar. An argument has no such setting, so the text describes it instead.
    """
    command.help = _LINE_BREAK.sub(" ", command.help)
    for parameter in command.get_params(context):  # This includes `--help` itself.
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
        elif isinstance(parameter, TyperArgument) and not parameter.hidden:
            parameter.hidden = True  # It stays in the line of usage.
            command.help += f"\n\n{parameter.metavar}: {parameter.help}"
    if isinstance(command, TyperGroup):
        for child in command.commands.values():
            _tidy_help(child, context)


def _build_root() -> typer.Typer:
    app = typer.Typer(
        help="One profile gives an AI agent both its portrait and its knowledge of how it looks.",
        cls=_LazyGroup,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_read_global_options)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from selfperception.projector import PIPELINE_VERSION

        say(f"selfperception {version('selfperception')}, pipeline {PIPELINE_VERSION}")
        raise typer.Exit


def _read_global_options(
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


class _WarningHandler(logging.Handler):
    """Looks up standard error for each record, because a progress display replaces it while it runs."""

    def emit(self, record: logging.LogRecord) -> None:
        print_error(self.format(record))


def _replace_closed_streams() -> None:
    """Python sets a closed stream to None. `print` would then send errors to standard output."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115 - open until exit.


def main() -> None:
    _replace_closed_streams()
    # Python would otherwise search all that is loaded for garbage as it exits: a tenth of a short command.
    atexit.register(gc.freeze)
    log = logging.getLogger("selfperception")
    handler = _WarningHandler()
    handler.setFormatter(logging.Formatter("warning: %(message)s"))
    log.addHandler(handler)
    try:
        app = _build_root()
        app(prog_name="selfperception")
    except SelfPerceptionError as error:
        print_error(error)
        if isinstance(error, RefusedError) and error.code != "not_found":
            sys.exit(1)
        sys.exit(2)
    finally:
        log.removeHandler(handler)
