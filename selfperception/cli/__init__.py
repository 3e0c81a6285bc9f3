"""The `selfperception` command. Exit 0: done. Exit 1: a check said no. Exit 2: bad input or could not run."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from avatar_dsl.errors import SelfPerceptionError
from selfperception.cli import gate, language, perception
from selfperception.cli.output import complain, say
from selfperception.projector import PIPELINE_VERSION

app = typer.Typer(
    help="One appearance profile gives an AI agent both its portrait and its knowledge of how it looks.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    perception.demo,
    perception.block,
    perception.render,
    language.check,
    language.fmt,
    language.schema,
    gate.gate,
):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"selfperception {version('selfperception')}, pipeline {PIPELINE_VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version and exit."),
    ] = False,
) -> None:
    """Holds the options that come before a command."""


def main() -> None:
    try:
        app(prog_name="selfperception")
    except SelfPerceptionError as error:
        complain(error)
        sys.exit(2)
