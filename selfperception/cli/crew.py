"""The `crew` commands."""

from __future__ import annotations

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from avatar_dsl.declarations import prepare
from avatar_dsl.profile import AppearanceProfile
from avatar_errors import InputError, Problem
from selfperception import roster
from selfperception.agent.self_view import self_view
from selfperception.audit import CAPTAIN
from selfperception.cli.listing import Spool, listing
from selfperception.cli.options import AsJson, Db, MemberId, group
from selfperception.cli.output import emit, make_folder, print_error, report, say, warn, write_file
from selfperception.cli.stores import reading, report_review, writing
from selfperception.crew import exporting, importing, looks, member_renderers, members
from selfperception.governance import reviews
from selfperception.governance.startup import open_store
from selfperception.host.crew import Crew
from selfperception.loading import load_profile

crew = group("Add, list, export and remove members, and see their looks.")

Revision = Annotated[int, typer.Argument(metavar="REVISION", help="A number from `crew history`.")]


@crew.command()
def add(
    member_id: MemberId,
    role: Annotated[str, typer.Option("--role", metavar="ROLE", help="What a rollout names.")],
    profile: Annotated[
        str | None, typer.Option(metavar="FILE", help="Its look; by default, the default look.")
    ] = None,
    db: Db = None,
) -> None:
    """Add a member."""
    look = AppearanceProfile() if profile is None else load_profile(profile)
    with writing(db) as tx:
        members.add(tx, member_id, role, look)
        advice = members.rollout_hint(tx, [role])
    say(f"{member_id}: added")
    if advice:
        print_error(advice)


@crew.command("import")
def import_(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH", help="Profiles, ProbOS's crew files or crew_profiles.db, or folders of them."
        ),
    ],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the look of a member that differs.")
    ] = False,
    keep: Annotated[
        bool, typer.Option("--keep-existing", help="Leave a member that differs as it is.")
    ] = False,
    db: Db = None,
) -> None:
    """Add members from files: all of them, or if anything is wrong, none."""
    if overwrite and keep:
        raise InputError(Problem("give --overwrite or --keep-existing, not both"))
    wanted = importing.candidates(paths, warn)
    with closing(open_store(db)) as store:
        with store.read() as tx:
            member_renderers.load(tx, [one.record.id for one in wanted])
        with store.write(CAPTAIN) as tx:
            results = importing.import_members(
                tx, wanted, "overwrite" if overwrite else "keep" if keep else "refuse"
            )
            advice = members.rollout_hint(tx, {one.role for one in results if one.outcome == "added"})
    for one in results:
        report_review(one.review, f"{one.id} ({one.role}): {one.outcome}")
    if advice:
        print_error(advice)


@crew.command()
def export(
    ids: Annotated[list[str] | None, typer.Argument(metavar="ID", help="By default, everyone.")] = None,
    form: Annotated[
        Literal["dsl", "probos"],
        typer.Option(
            "--format", metavar="FORMAT", case_sensitive=False, help="dsl, or probos for a JSON record."
        ),
    ] = "dsl",
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write a file for each member. One member can be printed."),
    ] = None,
    db: Db = None,
) -> None:
    """Write approved looks as DSL or as ProbOS's records, naming what ProbOS cannot draw."""
    with closing(Spool()) as chosen:
        with reading(db) as tx:
            for member in (members.status_of(tx, one) for one in ids) if ids else members.each(tx):
                chosen.add(member.id, member.role, member.profile.model_dump_json())
        if not chosen or (out is None and len(chosen) > 1):
            raise InputError(Problem("name one member, or give --out DIR" if chosen else "the crew is empty"))
        if out:
            make_folder(out)
        for member_id, role, profile in chosen:
            name, text = _exported(member_id, role, looks.stored_profile(profile), form)
            if out:
                write_file(out / name, text.encode())
            else:
                emit(text.encode())


def _exported(member_id: str, role: str, profile: AppearanceProfile, form: str) -> tuple[str, str]:
    """The file's name and its text."""
    if form == "dsl":
        return f"{member_id}.dsl", exporting.as_dsl(role, profile)
    record, lost = exporting.as_probos(member_id, role, profile)
    warn(Problem(f"ProbOS cannot draw {', '.join(lost)}", source=member_id))
    return f"{member_id}.json", json.dumps(record, indent=2) + "\n"


@crew.command("list")
def list_(as_json: AsJson = False, db: Db = None) -> None:
    """List the members."""
    heads = ("ID", "ROLE", "REVISION", "STATE", "IN ROLLOUT")
    with listing(as_json, heads, "The crew is empty.") as add_row, reading(db) as tx:
        for one in members.each(tx):
            state = one.snapshot.working_state if one.snapshot else "unknown"
            add_row(one, (one.id, one.role, one.revision, state, "yes" if one.in_rollout else "no"))


@crew.command()
def block(member_id: MemberId, db: Db = None) -> None:
    """Print the block that a member gets now. This acknowledges nothing."""
    with closing(open_store(db)) as store:
        with store.read() as tx:
            roster.member_row(tx, member_id)
        say(self_view(store, member_id).block)


@crew.command()
def role(
    member_id: MemberId,
    role: Annotated[str, typer.Argument(metavar="ROLE", help="The new role.")],
    db: Db = None,
) -> None:
    """Change a member's role. One that gives it more waits for the joint review."""
    with writing(db) as tx:
        review = reviews.set_role(tx, member_id, role)
    report_review(review, f"{member_id}: its role is {roster.role_of(role)}")


@crew.command()
def history(member_id: MemberId, as_json: AsJson = False, db: Db = None) -> None:
    """List a member's looks, newest first."""
    with listing(as_json, ("REVISION", "WHEN", "CAUSE", "CHANGED"), "") as add_row, reading(db) as tx:
        for one, changes in looks.each_change(tx, member_id):
            add_row(one, (one.revision, one.created_at, one.cause, looks.describe_changes(changes)))


@crew.command()
def compare(
    member_id: MemberId,
    first: Revision,
    second: Annotated[
        int | None, typer.Argument(metavar="OTHER", help="By default, the current one.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Show what differs between two revisions."""
    with reading(db) as tx:
        changes = looks.compare(tx, member_id, first, second)
    rows = [(one.field, looks.shown(one.before), looks.shown(one.after)) for one in changes]
    report(changes, as_json, ("FIELD", "FROM", "TO"), rows, "They are the same.")


@crew.command()
def restore(member_id: MemberId, revision: Revision, db: Db = None) -> None:
    """Make an earlier look the current one, as a new revision."""
    with closing(open_store(db)) as store:
        with store.read() as tx:  # A plug-in is loaded before the write lock is taken.
            prepare(looks.revision_of(tx, member_id, revision).profile.renderer)
        with store.write(CAPTAIN) as tx:
            new = looks.restore(tx, member_id, revision)
    say(f"{member_id}: revision {new.revision} restores revision {revision}")


@crew.command()
def remove(member_id: MemberId, db: Db = None) -> None:
    """Erase a member's data and tokens. The audit log keeps its id and acts, but not its words."""
    with Crew.open(db) as opened:
        opened.remove(member_id)
    say(f"{member_id}: removed")
