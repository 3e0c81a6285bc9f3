"""The `token` commands."""

from __future__ import annotations

from typing import Annotated

import typer

from avatar_dsl.errors import InputError, Problem
from selfperception.cli.listing import listing
from selfperception.cli.options import AsJson, Db, group
from selfperception.cli.output import say
from selfperception.cli.stores import reading, writing
from selfperception.crew import tokens

token = group()


@token.command()
def create(
    agent: Annotated[str | None, typer.Option(metavar="ID", help="For this member's own routes.")] = None,
    runtime: Annotated[bool, typer.Option("--runtime", help="For posting telemetry.")] = False,
    captain: Annotated[bool, typer.Option("--captain", help="For the console and for decisions.")] = False,
    viewer: Annotated[bool, typer.Option("--viewer", help="For portraits and live avatars.")] = False,
    metrics: Annotated[bool, typer.Option("--metrics", help="For reading /metrics alone.")] = False,
    member: Annotated[
        str | None, typer.Option(metavar="ID", help="Hold a runtime's or a viewer's token to this member.")
    ] = None,
    label: Annotated[str, typer.Option(metavar="TEXT", help="A reminder of who holds it.")] = "",
    days: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=tokens.MAX_DAYS, help="It expires after this many days."),
    ] = None,
    db: Db = None,
) -> None:
    """Print a new token, and nothing else. It cannot be shown again."""
    options: dict[tokens.Kind, bool] = {
        "agent": agent is not None,
        "runtime": runtime,
        "captain": captain,
        "viewer": viewer,
        "metrics": metrics,
    }
    kinds = [kind for kind, is_given in options.items() if is_given]
    if len(kinds) != 1:
        raise InputError(Problem("give one of --agent ID, --runtime, --captain, --viewer and --metrics"))
    if agent is not None and member is not None:
        raise InputError(Problem("--member is for a runtime's or a viewer's token"))
    member_id = member if agent is None else agent
    seconds = days * tokens.DAY if days else None
    with writing(db) as tx:
        new_token = tokens.create(tx, kinds[0], member_id, label, seconds)
    say(new_token)


@token.command("list")
def list_(
    search: Annotated[
        str, typer.Option(metavar="TEXT", help="The start of an id, a label, a member or a kind.")
    ] = "",
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """List the tokens, by id."""
    heads = ("ID", "KIND", "AGENT", "CREATED", "LABEL", "EXPIRES", "LAST USED")
    with listing(as_json, heads, "There is no token.") as add_row, reading(db) as tx:
        found = tokens.matching(tx, search) if search else tokens.each(tx)
        for entry in found:
            times = entry.expires_at or "", entry.last_used_at or ""
            add_row(
                entry, (entry.id, entry.kind, entry.agent_id or "", entry.created_at, entry.label, *times)
            )


@token.command()
def revoke(
    token_or_id: Annotated[str, typer.Argument(metavar="ID", help="The token's id, or the token itself.")],
    db: Db = None,
) -> None:
    """End a token and its console sessions, at once and on every worker."""
    with writing(db) as tx:
        token_id = tokens.revoke(tx, token_or_id)
    say(f"{token_id}: revoked")
