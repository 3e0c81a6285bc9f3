"""The `hook` and `mcp` commands."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from typing import Annotated, cast

import typer

import selfperception  # It loads `load_profile` and `Crew` only when they are used.
from avatar_dsl.errors import InputError, Problem, SelfPerceptionError
from avatar_dsl.syntax.files import read_text
from selfperception.cli.member_options import OwnId, OwnProfile, Server, open_member
from selfperception.cli.options import (
    Allow,
    Conversation,
    Db,
    Describe,
    Folder,
    Protected,
    Zone,
)
from selfperception.cli.output import say_json
from selfperception.integrations import claude_code
from selfperception.workspace.layers import Audience
from selfperception.workspace.workspace import Workspace


def hook(
    workspace: Folder,
    audience: Annotated[str, typer.Option(metavar="WHO", help="Who reads it: private or group.")] = "private",
    profile: OwnProfile = None,
    describe: Describe = None,
    member: OwnId = None,
    url: Server = None,
    timezone: Zone = None,
    allow: Allow = None,
    protected: Protected = False,
    db: Db = None,
) -> None:
    """It reads the event from standard input. For SessionStart and SubagentStart, it prints the stack, in up
    to 10,000 characters. For PreToolUse, it denies a subagent the MCP tools that give private text.
    """
    event = ""
    if not sys.stdin.isatty():
        _, event = read_text("-", claude_code.MAX_EVENT)
    folder = Workspace(workspace, timezone=timezone, allow=allow, db=db, protected=protected)
    with ExitStack() as cleanup:
        me = open_member(cleanup, profile, member, url, db, describe)
        avatar = me if profile is None else selfperception.load_profile(profile, description=describe)
        say_json(claude_code.answer(event, folder, cast(Audience, audience), avatar))


def mcp(
    profile: OwnProfile = None,
    describe: Describe = None,
    member: OwnId = None,
    url: Server = None,
    conversation: Conversation = None,
    audience: Annotated[
        str | None,
        typer.Option(
            metavar="WHO",
            help="private, group or subagent (with --workspace). By default, private, or group with "
            "--conversation.",
        ),
    ] = None,
    workspace: Annotated[
        str | None, typer.Option(metavar="DIR", help="Offer this workspace's stack and memory.")
    ] = None,
    consult: Annotated[
        bool, typer.Option("--consult", help="Offer `consult`, which sends this folder's work to a model.")
    ] = False,
    timezone: Zone = None,
    allow: Allow = None,
    protected: Protected = False,
    db: Db = None,
) -> None:
    """It speaks on standard input and output. Give --profile, --member, --url or --workspace."""
    try:
        from selfperception.integrations.mcp_server import make_mcp_server
    except ImportError:
        raise SelfPerceptionError(
            'this needs version 2 of the MCP SDK: run pip install ".[mcp]" in a clone. '
            "Keep the gate extra in another environment, because it pins an older version."
        ) from None
    if protected and workspace is None:
        raise InputError(Problem("--protected goes with --workspace"))
    folder = None
    if workspace is not None:
        folder = Workspace(workspace, timezone=timezone, allow=allow, db=db, protected=protected)
    with ExitStack() as cleanup:
        me = open_member(cleanup, profile, member, url, db, describe)
        if me is None and (profile is not None or folder is None):
            if profile in (None, "-"):
                options = "--profile FILE, --member ID, --url URL or --workspace DIR"
                raise InputError(Problem(f"say who the agent is, with {options}"))
            look = selfperception.load_profile(str(profile), description=describe)
            me = selfperception.Crew.solo(look)
        server = make_mcp_server(
            me, workspace=folder, consults=consult, db=db, conversation=conversation, audience=audience
        )
        server.run()
