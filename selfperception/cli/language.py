"""The commands for writing profiles: `check`, `fmt` and `schema`."""

from __future__ import annotations

import io
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import typer

from avatar_dsl.declarations import RendererError
from avatar_dsl.errors import InputError, Problem, SelfPerceptionError, printable
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.profile_reader import read_profile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.syntax.files import MAX_BYTES, opened
from avatar_dsl.telemetry_reader import check_telemetry, looks_like_telemetry
from selfperception.avatar.art.art_file import ArtFile
from selfperception.avatar.profile_files import (
    LookFile,
    containing_folder,
    look_in_text,
    names_art,
    read_look,
)
from selfperception.cli.art_report import report_as_json, report_lines
from selfperception.cli.options import AsJson
from selfperception.cli.output import emit, print_error, say, say_json, warn, write_file

Files = Annotated[list[str], typer.Argument(metavar="FILE", help="Files, or - for standard input.")]


class _CheckResult(NamedTuple):
    name: str
    exit_code: int = 0
    problems: tuple[Problem, ...] = ()
    art: ArtFile | None = None  # The art that the file is or names.


def check(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE", help="Files, folders of art, or - for standard input."),
    ] = None,
    as_json: AsJson = False,
    renderers: Annotated[
        list[str] | None,
        typer.Option("--renderer", metavar="NAME", help="An installed renderer to check. Repeatable."),
    ] = None,
    sheet: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write a PNG that shows each picture as a head, a bust and a card."
        ),
    ] = None,
) -> None:
    """For art, it lists what the pictures can show. In telemetry, it stops at the first bad snapshot.

    Exit 2 if a file has a problem. Exit 1 if a renderer's picture and the block disagree.
    """
    if not files and not renderers:
        raise InputError(Problem("give a FILE to check, or --renderer NAME"))
    if sheet and (len(files or ()) != 1 or sheet.suffix.lower() != ".png"):
        hint = "For example: selfperception check mira --sheet frames.png"
        raise InputError(Problem("--sheet takes the name of a .png file, and needs one FILE of art", hint))
    results = [_check_file(path) for path in files or ()]
    results += [_check_renderer(name) for name in renderers or ()]
    if as_json:
        say_json([_result_as_json(result) for result in results])
    else:
        for result in results:
            _print_result(result)
    if sheet and not results[0].problems:
        _write_sheet(results[0], sheet)
    raise typer.Exit(max(result.exit_code for result in results))


def _write_sheet(result: _CheckResult, path: Path) -> None:
    from selfperception.cli.frames_sheet import check_sheet_path, draw_frames_sheet

    if not result.art or not result.art.art.hashes():
        raise InputError(Problem("it has no pictures for --sheet to show", "Give your own art.", result.name))
    check_sheet_path(path, Path(result.name))
    write_file(path, draw_frames_sheet(result.art.art))
    print_error(f"Wrote {printable(str(path))}")


def _result_as_json(result: _CheckResult) -> dict[str, Any]:
    problems = [asdict(problem) for problem in result.problems]
    fields = {"file": result.name, "ok": not problems, "problems": problems}
    if result.art:
        fields["art"] = report_as_json(result.art)
    return fields


def _print_result(result: _CheckResult) -> None:
    if result.problems:
        print_error(InputError(*result.problems))
        return
    lines = [f"{printable(result.name)}: ok"]
    if result.art:
        lines += report_lines(result.art)
    say("\n  ".join(lines))


def _check_renderer(typed_name: str) -> _CheckResult:
    from selfperception.avatar.renderers.coupling import CouplingError, check_coupling

    title = f"renderer {typed_name}"
    name = typed_name.strip().lower()
    try:
        check_coupling(name)
    except CouplingError as error:
        violations = error.violations.items()
        problems = [Problem(message, source=f"renderer {name}: {trait}") for trait, message in violations]
        return _CheckResult(title, exit_code=1, problems=tuple(problems))
    except RendererError as error:
        return _CheckResult(title, exit_code=2, problems=(Problem(str(error)),))
    return _CheckResult(title)


def _check_file(path: str) -> _CheckResult:
    try:
        look = read_look(path) if names_art(path) else _read_unless_telemetry(path)
    except InputError as error:
        return _CheckResult(path, exit_code=2, problems=error.problems)
    if look is None:
        return _CheckResult(path)
    for warning in look.warnings:
        warn(warning)
    if look.text:
        for warning in look.text.renderer_warnings():
            warn(warning)
    return _CheckResult(path, art=look.art)


def _read_unless_telemetry(path: str) -> LookFile | None:
    with opened(path) as (name, file):
        head = file.read(MAX_BYTES + 1)
        if looks_like_telemetry(name, head):
            check_telemetry(name, head, file, warn)
            return None
    return look_in_text(name, io.BytesIO(head), containing_folder(path))


def fmt(
    files: Files,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing. Exit 1 if a DSL file would change.")
    ] = False,
) -> None:
    """A JSON or YAML file is left as it is, and printed as DSL. So is standard input."""
    status = 0
    for path in files:
        try:
            status = max(status, _format_file(path, check))
        except SelfPerceptionError as error:
            print_error(error)
            status = 2
    raise typer.Exit(status)


def _format_file(path: str, check: bool) -> int:
    from avatar_dsl.formatter import format_profile

    if names_art(path) and Path(path).is_file():
        hint = 'A profile names art by its path, as in art: "mira.png".'
        raise InputError(Problem("this is art, and only a profile can be formatted", hint, path))
    with opened(path) as (name, file):
        before = file.read(MAX_BYTES + 1)
    parsed = read_profile(name, io.BytesIO(before), needs_renderer=False)
    after = format_profile(parsed).encode()
    changed = parsed.syntax == "dsl" and after != before
    if check:
        if changed:
            say(f"{printable(name)}: would be reformatted")
        return int(changed)
    if path == "-" or parsed.syntax != "dsl" or not Path(path).is_file():
        emit(after)
    elif changed:
        write_file(Path(path), after)
        print_error(f"{printable(name)}: reformatted")
    return 0


def schema(
    of: Annotated[
        Literal["profile", "snapshot"],
        typer.Argument(metavar="KIND", help="profile (the default) or snapshot."),
    ] = "profile",
) -> None:
    model = AppearanceProfile if of == "profile" else AvatarTelemetrySnapshot
    described = model.model_json_schema()
    if of == "profile":
        described["properties"]["$schema"] = {"type": "string"}
    say_json({"$schema": "https://json-schema.org/draft/2020-12/schema", **described})
