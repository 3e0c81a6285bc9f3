"""The `crew` commands."""

from __future__ import annotations

from contextlib import closing
from typing import Annotated

import typer

from avatar_dsl.profile import AppearanceProfile
from selfperception.arguments import validate_audience, validate_conversation
from selfperception.avatar.profile_files import LookFile, read_look
from selfperception.cli.crew import import_export, revisions
from selfperception.cli.listing import listing
from selfperception.cli.options import (
    AsJson,
    Conversation,
    Costume,
    Db,
    Describe,
    MemberId,
    Yes,
    group,
)
from selfperception.cli.output import print_error, say, warn
from selfperception.cli.stores import reading, report_review, set_up_default_store, writing
from selfperception.crew import roster
from selfperception.crew.audit import CAPTAIN
from selfperception.crew.governance.changes import Checks, change_role
from selfperception.crew.governance.questions import Confirmation
from selfperception.crew.governance.startup import open_store
from selfperception.crew.membership import joining, members, running_ids
from selfperception.crew.self_view import self_view

crew = group()

BlockAudience = Annotated[
    str | None,
    typer.Option(
        metavar="WHO",
        help="private, or group to hide the Captain's notes. By default, private, or group with "
        "--conversation.",
    ),
]


@crew.command()
def add(
    member_id: MemberId,
    role: Annotated[
        str,
        typer.Option(
            "--role", metavar="ROLE", help="Such as counselor or scout. It decides the member's features."
        ),
    ],
    profile: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="A profile or your own art, in place of the default look."),
    ] = None,
    describe: Describe = None,
    costume: Costume = None,
    db: Db = None,
) -> None:
    """Add a member."""
    look_file = LookFile(member_id, AppearanceProfile(), ())
    if profile is not None:
        look_file = read_look(profile)
    look = look_file.wearing(costume, describe)
    for warning in look.warnings:
        warn(warning)
    set_up_default_store(db)
    with closing(open_store(db)) as store:
        added = joining.add_with_images(store, member_id, role, look.profile)
    say(f"{member_id}: added")
    import_export.print_licence(member_id, look.art)
    for advice in added.warnings:
        print_error(advice)


crew.command("import")(import_export.import_)
crew.command()(import_export.export)


@crew.command()
def link(
    ids: Annotated[
        list[str],
        typer.Argument(metavar="ID", help="A running agent, such as counselor_counselor_0_67c601cb."),
    ],
    db: Db = None,
) -> None:
    """Replace members that came from ProbOS's seed files with its running agents."""
    with closing(open_store(db)) as store:
        linked = running_ids.link(store, ids)
    for member_id, seed in linked.added.items():
        say(f"{member_id}: added, with the role and the look of {seed}")
    for member_id in linked.unchanged:
        say(f"{member_id}: unchanged")
    for seed in linked.replaced_seeds:
        say(f"{seed}: replaced by its running agents")
    for warning in linked.warnings:
        print_error(warning)


@crew.command("list")
def list_(as_json: AsJson = False, db: Db = None) -> None:
    """List the members."""
    heads = ("ID", "ROLE", "REVISION", "STATE", "IN ROLLOUT")
    with listing(as_json, heads, "The crew is empty.") as add_row, reading(db) as tx:
        for member in members.each(tx):
            state = member.snapshot.working_state if member.snapshot else "unknown"
            in_rollout = "yes" if member.in_rollout else "no"
            add_row(member, (member.id, member.role, member.revision, state, in_rollout))


@crew.command()
def block(
    member_id: MemberId, conversation: Conversation = None, audience: BlockAudience = None, db: Db = None
) -> None:
    """Print the block that a member gets now. Its notices are not marked as seen."""
    with closing(open_store(db)) as store:
        with store.read() as tx:
            roster.member_row(tx, member_id)
        view = self_view(
            store, member_id, validate_conversation(conversation), validate_audience(audience, conversation)
        )
        say(view.block)


@crew.command()
def role(
    member_id: MemberId,
    role: Annotated[str, typer.Argument(metavar="ROLE", help="The new role.")],
    yes: Yes = False,
    db: Db = None,
) -> None:
    """Change a member's role. Gaining a feature or a reviewer's role needs a joint review."""
    with writing(db) as tx:
        outcome = change_role(tx, member_id, role, Checks(confirmation=Confirmation.of_command(yes)))
    report_review(outcome.review, outcome.report)


crew.command("set")(revisions.set_)
crew.command()(revisions.history)
crew.command()(revisions.compare)
crew.command()(revisions.restore)


@crew.command()
def remove(member_id: MemberId, yes: Yes = False, db: Db = None) -> None:
    """Erase a member's data, tokens and role reviews. The audit log keeps its actions, but not its words."""
    with closing(open_store(db)) as store, store.erase(CAPTAIN) as tx:
        removed = joining.remove(tx, member_id, confirmation=Confirmation.of_command(yes))
    for warning in removed.warnings:
        print_error(f"warning: {warning}")
    say(f"{member_id}: removed")
