"""The `decisions` commands."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Annotated, get_args

import typer

import selfperception  # It loads `Workspace` only when that is used.
from avatar_dsl.errors import printable, shortened
from selfperception.arguments import validate_choice
from selfperception.cli.advice import print_consultation
from selfperception.cli.listing import listing
from selfperception.cli.options import Allow, AsJson, Db, Zone, has_own_db
from selfperception.cli.output import say, say_json
from selfperception.cli.stores import reading, writing
from selfperception.crew.audit import CAPTAIN
from selfperception.crew.governance.startup import open_store
from selfperception.crew.refusals import MAX_ID
from selfperception.review.consultation import log
from selfperception.review.consultation.git import find_project

decisions = typer.Typer(help="With no command, it lists the decisions of this folder's project.")

LIMIT = 100

Number = Annotated[int, typer.Argument(metavar="NUMBER", help="Its number in the list.")]
ConsultationNumber = Annotated[
    int, typer.Argument(metavar="NUMBER", help="From the list's CONSULTATION column.")
]
Everywhere = Annotated[bool, typer.Option("--all", help="Include every project, not only this folder's.")]


@decisions.callback(invoke_without_command=True)
def list_(
    context: typer.Context,
    open_only: Annotated[bool, typer.Option("--open", help="Only decisions with no outcome yet.")] = False,
    everywhere: Everywhere = False,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_ID, help="How many decisions.")] = LIMIT,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    if context.invoked_subcommand:
        if open_only or everywhere or limit != LIMIT or as_json or has_own_db(context, db):
            raise typer.BadParameter(f"put the options after {context.invoked_subcommand}")
        return
    heads = ("NUMBER", "CONSULTATION", "KIND", "STATUS", "DECISION", "WHY")
    if everywhere:
        project = None
        empty = "No decisions."
    else:
        project = _current_project()
        empty = "No decisions in this project. --all lists every project's."
    with listing(as_json, heads, empty) as add_row, reading(db) as tx:
        for decision in log.each_decision(tx, project, open_only, limit):
            row = [decision.id, decision.consultation_id or "", decision.kind, decision.status]
            row += [shortened(decision.summary, 70), shortened(decision.why, 70)]
            add_row(decision, row)


@decisions.command()
def record(
    number: Number,
    outcome: Annotated[str, typer.Argument(metavar="OUTCOME", help="accepted, deferred or rejected.")],
    why: Annotated[str, typer.Option(metavar="TEXT", help="The reason, in up to 500 characters.")],
    db: Db = None,
) -> None:
    """Record what was done with the advice on a decision."""
    with writing(db) as tx:
        changed = log.record(tx, number, validate_choice(get_args(log.Outcome), outcome, "outcome"), why)
    say(f"Decision {changed.id} is {changed.status}.")


@decisions.command()
def slipped(
    decision: Annotated[str, typer.Argument(metavar="TEXT", help="The decision, in up to 500 characters.")],
    why: Annotated[str, typer.Option(metavar="TEXT", help="How it came to light, or what it cost.")] = "",
    db: Db = None,
) -> None:
    """Add an expensive decision that no consultation caught."""
    project = _current_project()
    with writing(db) as tx:
        added = log.add_slipped(tx, project, decision, why)
    say(f"Decision {added.id} is recorded as slipped.")


@decisions.command()
def score(everywhere: Everywhere = False, as_json: AsJson = False, db: Db = None) -> None:
    """Count the decisions that consultations caught, and those that slipped past them."""
    with reading(db) as tx:
        tally = log.score(tx, None if everywhere else _current_project())
    if as_json:
        say_json(tally)
        return
    total = tally.caught + tally.slipped
    if total:
        say(f"Caught {tally.caught}, slipped {tally.slipped}: {tally.caught / total:.0%} caught.")
    else:
        say("Caught 0, slipped 0.")
    say(f"Caught, with no outcome recorded yet: {tally.caught_unconfirmed}")
    say(f"Rejected as false alarms: {tally.false_alarms}")
    say(f"Consultations: {tally.consultations}; your own questions, which are not catches: {tally.asked}")


@decisions.command()
def consultation(
    number: ConsultationNumber,
    packet: Annotated[bool, typer.Option("--packet", help="Print what was sent.")] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Print a stored consultation, or its raw replies if they were not valid."""
    with reading(db) as tx:
        found = log.read_packet(tx, number) if packet else log.consultation(tx, number)
    if not isinstance(found, str):
        print_consultation(found, as_json)
    elif as_json:
        say_json(found)
    else:
        say(found)


@decisions.command()
def forget(number: ConsultationNumber, db: Db = None) -> None:
    """Erase a consultation from the store, with its packet and its decisions."""
    with closing(open_store(db)) as store, store.erase(CAPTAIN) as tx:
        log.forget(tx, number)
    say(f"Consultation {number} is erased from the store. The model's provider may still have what was sent.")


@decisions.command()
def lesson(
    number: Number,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What to do next time.")],
    workspace: Annotated[str, typer.Option(metavar="DIR", help="The agent's workspace.")],
    timezone: Zone = None,
    allow: Allow = None,
    db: Db = None,
) -> None:
    """Save a lesson from a decision in a workspace, where every later private stack shows it."""
    with reading(db) as tx:
        decision = log.decision(tx, number)
    entry = text.strip()
    if entry:  # An empty one is left for `remember` to refuse.
        entry += f" (From decision {decision.id}: {shortened(decision.summary, 200)})"
    folder = selfperception.Workspace(workspace, timezone=timezone, allow=allow, db=db)
    file = folder.remember(entry, to="lessons")
    say(printable(str(file)))


def _current_project() -> str:
    return printable(str(find_project(Path.cwd())))
