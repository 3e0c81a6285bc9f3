"""The `stack symptoms` command."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated, cast

import typer

from avatar_dsl.errors import printable
from selfperception.cli.member_options import OwnId, OwnProfile, Server, open_member
from selfperception.cli.options import Allow, AsJson, Db, Folder
from selfperception.cli.output import say_json, say_lines
from selfperception.cli.stack.options import ToolFile, choose_avatar, tool_schemas
from selfperception.workspace.layers import Audience
from selfperception.workspace.workspace import Workspace

if TYPE_CHECKING:
    from collections.abc import Iterator

    from selfperception.review.symptoms.report import SymptomReport


def symptoms(
    workspace: Folder,
    transcript: Annotated[str, typer.Option(metavar="FILE", help="What the agent said and did, in JSON.")],
    audience: Annotated[str, typer.Option(metavar="WHO", help="Who read it: private, group or subagent.")],
    tools: ToolFile = None,
    profile: OwnProfile = None,
    member: OwnId = None,
    url: Server = None,
    allow: Allow = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Search a transcript for leaks, invented tools and false claims about the look. Exit 1 on any."""
    # Imported here, since the other commands need none of its patterns.
    from selfperception.review.symptoms.search import find_symptoms

    folder = Workspace(workspace, allow=allow, db=db)
    with ExitStack() as cleanup:
        me = open_member(cleanup, profile, member, url, db)
        found = find_symptoms(
            folder,
            transcript,
            cast(Audience, audience),
            tools=None if tools is None else tool_schemas(tools),
            avatar=choose_avatar(me, profile),
        )
    if as_json:
        say_json(found)
    else:
        say_lines(map(printable, _report_lines(found)))
    raise typer.Exit(bool(found.count))


def _report_lines(found: SymptomReport) -> Iterator[str]:
    for symptom in found.symptoms:
        line = f"{found.transcript}:{symptom.line}"
        if symptom.message:
            line += f" (message {symptom.message})"
        line += f": {symptom.layer}: {symptom.detail}"
        if symptom.path:
            line += f", from {symptom.path}:{symptom.path_line}"
        yield line
    if found.symptoms:
        yield ""
    count = f"{found.count:,}"
    if found.count > len(found.symptoms):
        count += f", of which {len(found.symptoms):,} are listed"
    yield f"Symptoms: {count}. Replies read: {found.replies:,}. Calls read: {found.calls:,}."
    yield "Not checked:"
    yield from (f"- {note}" for note in found.not_checked)
