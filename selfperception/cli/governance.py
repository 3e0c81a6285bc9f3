"""The `rollout`, `proposals`, `reviews` and `audit` commands."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from typing import Annotated

import typer

from avatar_dsl.errors import printable
from selfperception.cli.listing import Spool, listing
from selfperception.cli.options import AsJson, Db, ExpectedRevision, Note, Yes, group, split_at_commas
from selfperception.cli.output import print_error, report, say, say_json
from selfperception.cli.stores import reading, report_review, writing
from selfperception.crew import audit as audit_log
from selfperception.crew import tokens
from selfperception.crew.audit import CAPTAIN
from selfperception.crew.governance import reviews as joint_reviews
from selfperception.crew.governance import rollout as rollouts
from selfperception.crew.governance.changes import Checks, change_rollout
from selfperception.crew.governance.questions import Confirmation
from selfperception.crew.governance.startup import open_store
from selfperception.crew.proposals import life_cycle, proposal_queue
from selfperception.crew.records import Proposal
from selfperception.crew.refusals import MAX_ID, RefusedError
from selfperception.crew.store.database import Store, Tx
from selfperception.crew.store.integrity import find_damage
from selfperception.handles.local_transport import LocalTransport

rollout = group()
proposals = group()
reviews = group()
audit = group()

_PROPOSALS_AT_ONCE = 100  # Each may hold a whole file, before and after.

Number = Annotated[int, typer.Argument(metavar="NUMBER", help="Its number in the list.")]
Token = Annotated[
    str,
    typer.Option(
        "--token",
        metavar="TOKEN",
        envvar="SELFPERCEPTION_TOKEN",
        help="The Counselor's or Architect's own token.",
    ),
]


@rollout.command("set")
def set_(
    feature: Annotated[
        str,
        typer.Argument(metavar="FEATURE", help="self (the block), divergence, vision, peers or emotions."),
    ],
    to: Annotated[
        list[str],
        typer.Argument(metavar="TO", help="crew, off, or the whole list of roles that are to have it."),
    ],
    yes: Yes = False,
    db: Db = None,
) -> None:
    """Set a feature's rollout. Narrowing applies at once, and widening waits for the joint review."""
    wanted = rollouts.Rollout.of(split_at_commas(to) or "")
    name = rollouts.validate_feature(feature)
    with writing(db) as tx:
        outcome = change_rollout(tx, name, wanted, Checks(confirmation=Confirmation.of_command(yes)))
    say("\n".join((outcome.report, *outcome.warnings)))
    if outcome.pending:
        report_review(outcome.pending, "")


@rollout.command("list")
def list_rollouts(as_json: AsJson = False, db: Db = None) -> None:
    """List each feature's rollout."""
    with reading(db) as tx:
        current = rollouts.current(tx)
    report(current, as_json, ("FEATURE", "ON FOR"), list(current.items()), "")


@proposals.command("list")
def list_proposals(
    closed: Annotated[
        bool, typer.Option("--closed", help="List the last 100 that were decided or withdrawn.")
    ] = False,
    search: Annotated[
        str, typer.Option(metavar="WORDS", help="Only proposals with this number, member or change.")
    ] = "",
    after: Annotated[
        int, typer.Option(metavar="NUMBER", min=0, max=MAX_ID, help="Start the list after this proposal.")
    ] = 0,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """List the open proposals, oldest first."""
    heads = ("NUMBER", "FROM", "STATUS", "ROUND", "CHANGES", "REASON")
    with closing(Spool()) as warnings:
        with listing(as_json, heads, "There are no proposals to list.") as add_row, reading(db) as tx:
            find_proposals = proposal_queue.closed if closed else _open_proposals
            for proposal in find_proposals(tx, after=after, search=search):
                row = [proposal.id, _name_proposer(proposal), proposal.status, proposal.round]
                row += [proposal_queue.summary(proposal), proposal.reason]
                add_row(proposal, row)
                for warning in proposal.warnings:
                    warnings.add(f"warning: proposal {proposal.id}: {warning}")
        for (line,) in warnings:
            print_error(line)


def _name_proposer(proposal: Proposal) -> str:
    """The audit log names a workspace by its number. Its user knows it by its folder."""
    if proposal.edit:
        return f"{proposal.agent_id} ({printable(proposal.edit.path)})"
    return proposal.agent_id


def _open_proposals(tx: Tx, after: int, search: str) -> Iterator[Proposal]:
    while page := proposal_queue.queue(tx, _PROPOSALS_AT_ONCE, after, search):
        yield from page
        after = page[-1].id


@proposals.command()
def show(number: Number, as_json: AsJson = False, db: Db = None) -> None:
    """Show a proposal. For a protected file, this has the diff and the drift since the first approval."""
    with reading(db) as tx:
        proposal = proposal_queue.for_captain(tx, number)
    if as_json:
        say_json(proposal)
        return
    title = f"Proposal {proposal.id} from {proposal.agent_id}, round {proposal.round}: {proposal.status}"
    lines = [title, proposal_queue.summary(proposal)]
    lines += [f"Reason: {proposal.reason}", f"Note: {proposal.note or 'none'}", *proposal.warnings]
    say("\n".join(map(printable, lines)))
    edit = proposal.edit
    if edit:
        say(f"Folder: {edit.path}\n\n{edit.diff}\n\nDrift with this edit: {edit.drift}")
        if edit.drift.diff not in ("", edit.diff):
            say(edit.drift.diff)


@proposals.command()
def approve(number: Number, note: Note = "", revision: ExpectedRevision = None, db: Db = None) -> None:
    """Approve a proposal, which applies its change."""
    _decide(db, number, "approve", note, revision)


@proposals.command()
def reject(number: Number, note: Note = "", revision: ExpectedRevision = None, db: Db = None) -> None:
    """Reject a proposal."""
    _decide(db, number, "reject", note, revision)


@proposals.command("return")
def return_(number: Number, note: Note = "", revision: ExpectedRevision = None, db: Db = None) -> None:
    """Return a proposal, so that the agent can try again."""
    _decide(db, number, "return", note, revision)


def _decide(
    db: str | None, number: int, decision: life_cycle.Decision, note: str, revision: int | None
) -> None:
    with closing(open_store(db)) as store:
        proposal = proposal_queue.decide(store, CAPTAIN, number, decision, note, revision=revision)
    say(f"Proposal {proposal.id} from {_name_proposer(proposal)} is {proposal.status}.")
    for warning in proposal.warnings:
        print_error(f"warning: {warning}")


@reviews.command("list")
def list_reviews(as_json: AsJson = False, db: Db = None) -> None:
    """List the open reviews, then the latest closed ones."""
    heads = ("NUMBER", "STATUS", "WAITING FOR", "CHANGE")
    with listing(as_json, heads, "There are no reviews.") as add_row, reading(db) as tx:
        for review in joint_reviews.each(tx):
            change = review.summary
            if review.remark:
                change += f" ({review.remark})"
            add_row(review, (review.id, review.status, ", ".join(review.waiting_for), change))


@reviews.command()
def sign(number: Number, token: Token, note: Note = "", db: Db = None) -> None:
    """Sign a review. Its change applies once it has every signature."""
    with _open_reviewer(db, token) as reviewer:
        review = reviewer.sign(number, note)
    report_review(review, f"Review {review.id} is {review.status}.")


@reviews.command("object")
def object_(number: Number, token: Token, note: Note = "", db: Db = None) -> None:
    """Object to a review, which closes it without its change."""
    with _open_reviewer(db, token) as reviewer:
        review = reviewer.object_to(number, note)
    report_review(review, f"Review {review.id} is {review.status}.")


@contextmanager
def _open_reviewer(db: str | None, token: str) -> Iterator[LocalTransport]:
    with closing(open_store(db)) as store:
        member_id = tokens.authenticate_token(store, token).member_id
        if member_id is None:
            raise RefusedError(
                "not_a_reviewer", "that is not an agent's token. A reviewer signs with its own."
            )
        yield LocalTransport(store, member_id)


@audit.command("list")
def list_entries(
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_ID, help="How many entries.")] = 50,
    search: Annotated[
        str, typer.Option(metavar="TEXT", help="An entry's number, a member, a token's id or its label.")
    ] = "",
    words: Annotated[str, typer.Option(metavar="TEXT", help="Only entries with all these words.")] = "",
    owner: Annotated[
        str, typer.Option(metavar="ID", help="Only entries by or about this member or token.")
    ] = "",
    action: Annotated[str, typer.Option(metavar="NAME", help="Only this action, such as member.add.")] = "",
    until: Annotated[
        datetime | None,
        typer.Option(metavar="DAY", formats=["%Y-%m-%d"], help="The last day to list, as YYYY-MM-DD in UTC."),
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """List the latest entries, newest first."""
    heads = ("ENTRY", "WHEN", "WHO", "ACTION", "ON", "DETAIL")
    wanted = audit_log.Filter(search, action, until.date() if until else None, owner, words)
    empty = "The log is empty." if wanted == audit_log.Filter() else "No entry matches."
    with listing(as_json, heads, empty) as add_row, reading(db) as tx:
        for entry in audit_log.each(tx, wanted, limit):
            text = "(erased)" if entry.text is None else entry.text
            detail = f"{entry.detail}  {text}"
            add_row(entry, (entry.seq, entry.at, entry.who, entry.action, entry.subject, detail))


@audit.command()
def verify(
    checkpoint: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What `audit checkpoint` printed earlier.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Check that the store is undamaged, and that no entry was edited, removed or reordered.

    Exit 1 if not. It needs --checkpoint to notice that the latest entries were removed.
    """
    result = _verify_store(db, checkpoint)
    if as_json:
        say_json(result)
    elif result.fault:
        say(f"The log is not whole: {result.fault}.")
    else:
        say(f"All {result.entries:,} entries hold. Texts erased: {result.erased_texts:,}.")
    raise typer.Exit(bool(result.fault))


@audit.command()
def checkpoint(db: Db = None) -> None:
    """Verify the log, and print a checkpoint for a later `audit verify`. Keep it away from the store."""
    result = _verify_store(db, None)
    if result.fault:
        print_error(f"The log is not whole: {result.fault}.")
        raise typer.Exit(1)
    say(result.checkpoint)


def _verify_store(db: str | None, checkpoint: str | None) -> audit_log.Verification:
    # Not `open_store`: on a new pipeline version, it would add to the log that is being checked.
    with closing(Store(db)) as store:
        damage = find_damage(store)
        if damage:
            return audit_log.Verification(0, 0, "0:", f"the store is damaged: {damage}")
        with store.for_long_work().read() as tx:
            return audit_log.verify(tx, checkpoint)
