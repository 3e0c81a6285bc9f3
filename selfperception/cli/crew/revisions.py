"""The `crew` commands that list and change a member's looks."""

from __future__ import annotations

from contextlib import closing
from typing import Annotated

import typer

from avatar_dsl.errors import InputError, Problem
from selfperception.cli.crew.import_export import print_licence
from selfperception.cli.listing import listing
from selfperception.cli.options import AsJson, Db, Describe, ExpectedRevision, MemberId
from selfperception.cli.output import report, say, warn
from selfperception.cli.stores import reading
from selfperception.crew.appearance import look_edits, looks, new_art
from selfperception.crew.audit import CAPTAIN
from selfperception.crew.governance.startup import open_store
from selfperception.crew.roster import member_row

Revision = Annotated[int, typer.Argument(metavar="REVISION", help="A number from `crew history`.")]


def set_(
    member_id: MemberId,
    changes: Annotated[str, typer.Argument(metavar="CHANGES", help='Such as "hair.style: bun".')] = "",
    art: Annotated[
        str | None, typer.Option("--art", metavar="PATH", help="Your own art, in place of its look.")
    ] = None,
    describe: Describe = None,
    expected: ExpectedRevision = None,
    db: Db = None,
) -> None:
    """Change fields of a member's profile, its art or its description, as one revision."""
    if not changes and art is None and describe is None:
        hint = 'Give changes such as "hair.style: bun", --art PATH or --describe TEXT.'
        raise InputError(Problem("there is nothing to set", hint))
    art_file = None
    with closing(open_store(db)) as store:
        if art is not None:
            with store.read() as tx:
                member_row(tx, member_id)  # Large art takes a while to read.
            art_file = new_art.read(art)
        if art is None and describe is None:
            saved = look_edits.set_look(store, CAPTAIN, member_id, changes, expected)
        else:
            saved = look_edits.set_art(store, member_id, art_file, describe, changes, expected)
    _print_saved(member_id, saved, f"changes {looks.describe_changes(saved.changes)}")
    print_licence(member_id, art_file)


def history(member_id: MemberId, as_json: AsJson = False, db: Db = None) -> None:
    """List a member's looks, newest first."""
    with listing(as_json, ("REVISION", "WHEN", "CAUSE", "CHANGED"), "") as add_row, reading(db) as tx:
        for look, changes in looks.each_change(tx, member_id):
            add_row(look, (look.revision, look.created_at, look.cause, looks.describe_changes(changes)))


def compare(
    member_id: MemberId,
    first: Revision,
    second: Annotated[
        int | None,
        typer.Argument(metavar="OTHER", help="The revision to compare it with. By default, the current one."),
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Show what differs between two revisions."""
    with reading(db) as tx:
        changes = looks.compare(tx, member_id, first, second)
    rows = [(change.field, looks.shown(change.before), looks.shown(change.after)) for change in changes]
    report(changes, as_json, ("FIELD", "FROM", "TO"), rows, "They are the same.")


def restore(
    member_id: MemberId, revision: Revision, expected: ExpectedRevision = None, db: Db = None
) -> None:
    """Make an earlier look the current one, as a new revision."""
    with closing(open_store(db)) as store:
        saved = look_edits.restore(store, CAPTAIN, member_id, revision, expected)
    _print_saved(member_id, saved, f"restores revision {revision}")


def _print_saved(member_id: str, saved: look_edits.SavedLook, summary: str) -> None:
    say(f"{member_id}: revision {saved.revision} {summary}")
    for warning in saved.warnings:
        warn(Problem(warning))
