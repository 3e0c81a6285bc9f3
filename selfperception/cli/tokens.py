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
    agent: Annotated[
        str | None, typer.Option(metavar="ID", help="A token for this member to use as itself.")
    ] = None,
    runtime: Annotated[bool, typer.Option("--runtime", help="A token for posting telemetry.")] = False,
    captain: Annotated[
        bool, typer.Option("--captain", help="A token for the console and for managing the crew.")
    ] = False,
    viewer: Annotated[bool, typer.Option("--viewer", help="A token for portraits and live avatars.")] = False,
    metrics: Annotated[bool, typer.Option("--metrics", help="A token for /metrics only.")] = False,
    member: Annotated[
        str | None, typer.Option(metavar="ID", help="With --runtime or --viewer, limit it to this member.")
    ] = None,
    label: Annotated[str, typer.Option(metavar="TEXT", help="A reminder of who holds it.")] = "",
    days: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=tokens.MAX_DAYS, help="It expires after this many days."),
    ] = None,
    db: Db = None,
) -> None:
    """Print a new token. It cannot be shown again.

    Give one of --agent, --runtime, --captain, --viewer and --metrics.
    """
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
        raise InputError(Problem("--member goes with --runtime or --viewer"))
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
    heads = ("ID", "KIND", "MEMBER", "CREATED", "LABEL", "EXPIRES", "LAST USED")
    with listing(as_json, heads, "There are no tokens.") as add_row, reading(db) as tx:
        found = tokens.matching(tx, search) if search else tokens.each(tx)
        for entry in found:
            row = [entry.id, entry.kind, entry.agent_id or "", entry.created_at, entry.label]
            row += [entry.expires_at or "", entry.last_used_at or ""]
            add_row(entry, row)


@token.command()
def revoke(
    token_or_id: Annotated[str, typer.Argument(metavar="ID", help="The token's id, or the token itself.")],
    db: Db = None,
) -> None:
    """Revoke a token and end its console sessions, at once."""
    with writing(db) as tx:
        token_id = tokens.revoke(tx, token_or_id)
    say(f"{token_id}: revoked")
