"""The `gate` command."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

from avatar_dsl.errors import SelfPerceptionError
from avatar_safety.gate import run_gate
from avatar_safety.starter import start_gate
from selfperception.cli import gate_reports, gate_start
from selfperception.cli.output import say, say_json, write_file


def gate(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH", readable=False, help="Files or folders. By default, the configured scope."
        ),
    ] = None,
    form: Annotated[
        Literal["text", "json", "sarif"],
        typer.Option("--format", metavar="FORMAT", case_sensitive=False, help="text, json or sarif."),
    ] = "text",
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A TOML file to read in place of the nearest pyproject.toml."),
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="REF", help="Check the joint review of each commit after this one.")
    ] = None,
    init: Annotated[
        bool, typer.Option("--init", help="Write a first configuration, and print the CI step.")
    ] = False,
    write_baseline: Annotated[
        bool, typer.Option("--write-baseline", help="Record today's findings, so that only new ones fail.")
    ] = False,
) -> None:
    """It needs semgrep. Exit 0 if the code passes, 1 on a violation, and 2 if the gate could not run."""
    if init:
        if paths or base is not None or write_baseline or as_json or form != "text":
            raise SelfPerceptionError("--init takes no argument but --config.")
        say(gate_start.as_text(start_gate(config, write_file), config))
        return
    if write_baseline and (paths or base is not None):
        raise SelfPerceptionError("--write-baseline records the whole scope, and takes no PATH or --base.")
    report = run_gate(paths or (), config, base, write_file if write_baseline else None)
    if as_json or form == "json":
        say_json(gate_reports.as_json(report))
    elif form == "sarif":
        say_json(gate_reports.as_sarif(report))
    else:
        say(gate_reports.as_text(report))
    raise typer.Exit(report.exit_code)
