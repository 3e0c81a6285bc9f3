"""The options that several `stack` commands share."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from avatar_dsl.errors import InputError, Problem
from avatar_dsl.syntax.files import read_text
from selfperception.workspace.files.places import MAX_BYTES

if TYPE_CHECKING:
    from selfperception.handles.member import Member
    from selfperception.projector import SelfPerceptionProjection

Now = Annotated[
    str | None, typer.Option(metavar="TIME", help="Use this time as now, such as 2027-01-31T09:30.")
]
ToolFile = Annotated[
    str | None,
    typer.Option(
        "--tools", metavar="FILE", help="The agent's tools, in OpenAI's, Anthropic's or MCP's JSON."
    ),
]


def choose_avatar(
    member: Member | None,
    profile: str | None,
    telemetry: str | None = None,
    self_id: str | None = None,
    describe: str | None = None,
) -> Member | SelfPerceptionProjection | None:
    """The projection of `--profile` if that is given, and otherwise the member."""
    if profile is None:
        return member
    from selfperception.cli.perception import perceive  # It loads the avatar's language.

    projection, _, _ = perceive(profile, telemetry, self_id, description=describe)
    return projection


def text_or_stdin(text: str) -> str:
    if text == "-":
        _, text = read_text("-", MAX_BYTES)
    return text


def tool_schemas(path: str | None) -> Any:
    if path is None:
        return ()
    name, text = read_text(path, MAX_BYTES)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "it is nested too deep, or a number is too long")
        line = getattr(error, "lineno", None)
        raise InputError(Problem(f"not JSON: {reason}", None, name, line)) from None
