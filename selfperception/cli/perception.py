"""The commands that perceive: `demo`, `block` and `render`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from avatar_dsl.declarations import PROBOS
from avatar_dsl.errors import InputError, Problem, quoted
from avatar_dsl.look import list_worn_labels
from avatar_dsl.profile import AppearanceProfile, make_unknown_look
from avatar_dsl.snapshot import AvatarTelemetrySnapshot, disagreements
from avatar_dsl.syntax.files import opened
from avatar_dsl.telemetry_reader import read_snapshot
from selfperception.avatar.profile_files import LookFile, read_look
from selfperception.cli.options import Costume, Describe, SelfId, Telemetry
from selfperception.cli.output import emit, make_folder, print_error, say, say_json, warn, write_file
from selfperception.projector import SelfPerceptionProjection, project
from selfperception.projector.notices import version_notices

Profile = Annotated[
    str | None,
    typer.Option(
        "--profile",
        metavar="PATH",
        help="A profile, your own art, or - for standard input. Optional with ProbOS's telemetry.",
    ),
]


def demo(
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder for the pictures and profiles.")
    ] = Path("demo"),
) -> None:
    from selfperception.cli.demo import demo_crew, demo_files

    crew = demo_crew()
    make_folder(out)
    for member in crew:
        say(f"# {member.id}\n{project(member.id, member.profile, member.snapshot).block()}\n")
    for name, data in demo_files(crew):
        # The profiles are there to be edited, so a second run leaves them as they are.
        if name.endswith(".png") or not (out / name).exists():
            write_file(out / name, data)
    print_error(f"Wrote {len(crew)} portraits and their profiles to {out}. Open {out / 'contact-sheet.png'}.")


def block(
    profile: Profile = None,
    telemetry: Telemetry = None,
    self_id: SelfId = None,
    previous_version: Annotated[
        str | None,
        typer.Option(
            metavar="VERSION", help="The pipeline version of the last block. A change adds a notice."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the projection and block as JSON.")] = False,
    describe: Describe = None,
    costume: Costume = None,
) -> None:
    """Example: selfperception block --profile ada.dsl"""
    projection, _, _ = perceive(profile, telemetry, self_id, costume, describe)
    projection = replace(projection, notices=version_notices(previous_version, projection.pipeline_version))
    if as_json:
        say_json({**projection.as_json(), "block": projection.block()})
    else:
        say(projection.block())


def render(
    *,
    profile: Profile = None,
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A .png, .webp or .svg, or - for a PNG on standard output."
        ),
    ],
    telemetry: Telemetry = None,
    self_id: SelfId = None,
    size: Annotated[
        int, typer.Option(metavar="N", help="Width and height in pixels, from 32 to 2048.")
    ] = 512,
    frame: Annotated[
        str,
        typer.Option("--frame", metavar="FRAME", help="head, bust, or card (a bust with a caption)."),
    ] = "card",
    background: Annotated[
        str | None, typer.Option(metavar="COLOR", help="Any colour, or none for transparent.")
    ] = None,
    animate: Annotated[
        bool, typer.Option("--animate", help="Breathe, blink and talk. Only for .svg.")
    ] = False,
    describe: Describe = None,
    costume: Costume = None,
) -> None:
    """Example: selfperception render --profile ada.dsl -o ada.png"""
    from selfperception.avatar import portrait

    formats: dict[str, portrait.Format] = {"": "png", ".png": "png", ".webp": "webp", ".svg": "svg"}
    suffix = Path(output).suffix.lower()
    if suffix not in formats:
        hint = "Give the file a name that ends in .png, .webp or .svg."
        raise InputError(Problem("a portrait is a PNG, a WebP or an SVG", hint, output))
    options = portrait.PictureOptions.of(formats[suffix], size, frame, background, animate)
    _, look, snapshot = perceive(profile, telemetry, self_id, costume, describe)
    data = portrait.encode_portrait(look, snapshot, options)
    if output == "-":
        emit(data)
    else:
        write_file(Path(output), data)


def perceive(
    profile_path: str | None,
    telemetry_path: str | None,
    self_id: str | None,
    costume: str | None = None,
    description: str | None = None,
) -> tuple[SelfPerceptionProjection, AppearanceProfile, AvatarTelemetrySnapshot | None]:
    """Read both files, reporting the problems of both, and make sure that they are one agent's."""
    if profile_path is None and telemetry_path is None:
        raise InputError(Problem("there is no avatar to show", "Give --profile, --telemetry or both."))
    if profile_path == telemetry_path == "-":
        raise InputError(Problem("only one of --profile and --telemetry can be standard input"))
    problems: list[Problem] = []
    snapshot = None
    labels = None
    try:
        look = LookFile(str(telemetry_path), make_unknown_look(), ())
        if profile_path is not None:
            look = read_look(profile_path, only=costume or "")
        look = look.wearing(costume, description)
        labels = list_worn_labels(look.profile)
    except InputError as error:
        problems += error.problems
    if telemetry_path is not None:
        try:
            with opened(telemetry_path) as (name, file):
                snapshot = read_snapshot(name, file, self_id, warn, labels)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    if self_id is None:
        # The block does not contain the id, so a placeholder will do if none is given.
        self_id = "self"
        if look.agent_id:
            self_id = look.agent_id
        elif snapshot:
            self_id = snapshot.agent_id
    projection = project(self_id, look.profile, snapshot)
    if look.agent_id not in (None, self_id):
        message = f"this is the record of {quoted(look.agent_id)}, not {quoted(self_id)}"
        warn(Problem(message, source=look.name))
    for warning in look.warnings:
        warn(warning)
    if snapshot and profile_path is not None:
        winner = "the runtime" if look.profile.renderer == PROBOS else "the profile"
        for disagreement in disagreements(snapshot, look.profile):
            warn(Problem(f"{disagreement}; {winner} wins"))
    return projection, look.profile, snapshot
