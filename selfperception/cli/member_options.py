"""The options by which a command is given one member."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from avatar_dsl.errors import InputError, Problem

if TYPE_CHECKING:
    from selfperception.handles.member import Member

OwnProfile = Annotated[
    str | None, typer.Option("--profile", metavar="PATH", help="Take the avatar from this profile or art.")
]
OwnId = Annotated[
    str | None, typer.Option("--member", metavar="ID", help="Take the avatar from this member of the crew.")
]
Server = Annotated[
    str | None,
    typer.Option(
        "--url", metavar="URL", help="Take the avatar from this server. Needs SELFPERCEPTION_TOKEN."
    ),
]


def open_member(
    cleanup: ExitStack,
    profile: str | None,
    member: str | None,
    url: str | None,
    db: str | None,
    describe: str | None = None,
) -> Member | None:
    """None for a profile, or if no option names an agent."""
    if sum(option is not None for option in (profile, member, url)) > 1:
        raise InputError(Problem("give only one of --profile, --member and --url"))
    if describe is not None and profile is None:
        raise InputError(Problem("--describe goes with --profile"))
    if url is not None:
        from selfperception.handles.client import Client
        from selfperception.settings import ClientSettings

        token = ClientSettings().token
        if not token:
            raise InputError(Problem("--url needs the agent's token in SELFPERCEPTION_TOKEN"))
        return cleanup.enter_context(Client(url, token))
    if member is not None:
        from selfperception.handles.crew import Crew

        return cleanup.enter_context(Crew.open(db)).member(member)
    return None
