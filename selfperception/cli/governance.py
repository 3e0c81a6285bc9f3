"""The `rollout`, `proposals`, `reviews` and `audit` commands."""

from __future__ import annotations

from contextlib import closing
from typing import Annotated

import typer

from avatar_dsl.errors import printable
from selfperception.cli.options import AsJson, Db, Note, group
from selfperception.cli.output import complain, report, say, say_json
from selfperception.cli.stores import reading, tell_of, writing
from selfperception.crew import audit as audit_log
from selfperception.crew import proposals as proposal_queue
from selfperception.crew import reviews as joint_reviews
from selfperception.crew import rollout as rollouts
from selfperception.crew import tokens
from selfperception.crew.handles import Operation
from selfperception.crew.host import CAPTAIN, open_store
from selfperception.crew.own_line import OwnLine
from selfperception.crew.refusals import MAX_ID, RefusedError
from selfperception.store.database import Store
from selfperception.store.integrity import find_damage

rollout = group("See and set who has each feature.")
proposals = group("See and decide what agents prefer.")
reviews = group("See joint reviews, and take a reviewer's part in them.")
audit = group("Read and verify the audit log.")

Number = Annotated[int, typer.Argument(metavar="NUMBER", help="From the list.")]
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
    feature: Annotated[str, typer.Argument(metavar="FEATURE", help="self, divergence, vision or peers.")],
    to: Annotated[
        list[str], typer.Argument(metavar="TO", help="crew, off, or every role that is to have it.")
    ],
    db: Db = None,
) -> None:
    """Set a feature's rollout. Narrowing applies at once, and widening waits for the joint review."""
    wanted = rollouts.Rollout.of([name for given in to for name in given.split(",") if name.strip()] or "")
    with writing(db) as tx:
        name, were_open = rollouts.feature_of(feature), joint_reviews.listed(tx, open_only=True)
        before, review = rollouts.current(tx)[name], joint_reviews.set_rollout(tx, name, wanted)
        now, still_open = (
            rollouts.current(tx)[name],
            {one.id for one in joint_reviews.listed(tx, open_only=True)},
        )
    say(
        f"{name} is on for {now}."
        if now == before
        else f"{name} was on for {before}, and is now on for {now}."
    )
    for one in were_open:
        if one.id not in still_open:
            say(f"Review {one.id} is superseded, and its signatures do not carry over.")
    if review and review.waiting_for:
        tell_of(review, "")


@rollout.command("list")
def list_rollouts(as_json: AsJson = False, db: Db = None) -> None:
    """List each feature's rollout."""
    with reading(db) as tx:
        current = rollouts.current(tx)
    report(current, as_json, ("FEATURE", "ON FOR"), list(current.items()), "")


@proposals.command("list")
def list_proposals(
    closed: Annotated[
        bool, typer.Option("--closed", help="List the latest 100 that are no longer open.")
    ] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """List the open proposals, oldest first."""
    with reading(db) as tx:
        found = proposal_queue.closed(tx) if closed else proposal_queue.queue(tx)
    rows = [
        (one.id, one.agent_id, one.status, one.round, proposal_queue.summary(one), one.reason)
        for one in found
    ]
    report(found, as_json, ("NUMBER", "FROM", "STATUS", "ROUND", "CHANGES", "REASON"), rows, "There is none.")
    for one in found:
        for warning in one.warnings:
            complain(f"warning: proposal {one.id}: {warning}")


@proposals.command()
def show(number: Number, as_json: AsJson = False, db: Db = None) -> None:
    """Show a proposal. For a workspace's file: its diff, and the drift since the first approval."""
    with reading(db) as tx:
        one = proposal_queue.for_captain(tx, number)
    if as_json:
        say_json(one)
        return
    lines = [
        f"Proposal {one.id} from {one.agent_id}, round {one.round}: {one.status}",
        proposal_queue.summary(one),
    ]
    lines += [f"Reason: {one.reason}", f"Note: {one.note or 'none'}", *one.warnings]
    say("\n".join(map(printable, lines)))
    if one.edit:
        say(f"Folder: {one.edit.path}\n\n{one.edit.diff}\n\nDrift with this edit: {one.edit.drift}")
        if one.edit.drift.diff not in ("", one.edit.diff):
            say(one.edit.drift.diff)


@proposals.command()
def approve(number: Number, note: Note = "", db: Db = None) -> None:
    """Apply a proposal."""
    _decide(db, number, "approve", note)


@proposals.command()
def reject(number: Number, note: Note = "", db: Db = None) -> None:
    """Refuse a proposal."""
    _decide(db, number, "reject", note)


@proposals.command("return")
def return_(number: Number, note: Note = "", db: Db = None) -> None:
    """Give a proposal back for another try."""
    _decide(db, number, "return", note)


def _decide(db: str | None, number: int, decision: proposal_queue.Decision, note: str) -> None:
    with closing(open_store(db)) as store:
        proposal = proposal_queue.decide(store, CAPTAIN, number, decision, note)
    say(f"Proposal {proposal.id} from {proposal.agent_id} is {proposal.status}.")
    for warning in proposal.warnings:
        complain(f"warning: {warning}")


@reviews.command("list")
def list_reviews(as_json: AsJson = False, db: Db = None) -> None:
    """List the open reviews, then the latest closed ones."""
    with reading(db) as tx:
        found = joint_reviews.listed(tx)
    rows = [(one.id, one.status, ", ".join(one.waiting_for), one.summary) for one in found]
    report(found, as_json, ("NUMBER", "STATUS", "WAITING FOR", "CHANGE"), rows, "There is none.")


@reviews.command()
def sign(number: Number, token: Token, note: Note = "", db: Db = None) -> None:
    """Agree to a review's change."""
    _give(db, token, "sign", number, note)


@reviews.command("object")
def object_(number: Number, token: Token, note: Note = "", db: Db = None) -> None:
    """Close a review without its change."""
    _give(db, token, "object", number, note)


def _give(db: str | None, token: str, verdict: Operation, number: int, note: str) -> None:
    with closing(open_store(db)) as store:
        member_id = tokens.bearer_of(store, token).member_id
        if member_id is None:
            raise RefusedError(
                "not_a_reviewer", "that is not an agent's token. A reviewer signs with its own."
            )
        review = OwnLine(store, member_id).call(verdict, review_id=number, note=note)
    tell_of(review, f"Review {review.id} is {review.status}.")


@audit.command("list")
def list_entries(
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_ID, help="How many, newest first.")] = 50,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """List the latest entries."""
    with reading(db) as tx:
        found = audit_log.entries(tx, limit)
    rows = [
        (
            one.seq,
            one.at,
            one.actor,
            one.action,
            one.subject,
            f"{one.detail}  {'(erased)' if one.text is None else one.text}",
        )
        for one in found
    ]
    report(found, as_json, ("ENTRY", "WHEN", "WHO", "ACT", "ON", "DETAIL"), rows, "The log is empty.")


@audit.command()
def verify(
    checkpoint: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What `audit checkpoint` printed earlier.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Exit 1 on a damaged store, an edited, removed or reordered entry, or with a checkpoint, a cut tail."""
    result = _verified(db, checkpoint)
    if as_json:
        say_json(result)
    elif result.fault:
        say(f"The log is not whole: {result.fault}.")
    else:
        say(f"All {result.entries:,} entries hold. Texts erased: {result.erased_texts:,}.")
    raise typer.Exit(bool(result.fault))


@audit.command()
def checkpoint(db: Db = None) -> None:
    """Verify the log, and print a line that fixes it up to here. Keep it away from the store."""
    result = _verified(db, None)
    if result.fault:
        complain(f"The log is not whole: {result.fault}.")
        raise typer.Exit(1)
    say(result.checkpoint)


def _verified(db: str | None, checkpoint: str | None) -> audit_log.Verification:
    # Opened plainly: a start on a new pipeline version would add to the log that is being checked.
    with closing(Store(db)) as store:
        if damage := find_damage(store):
            return audit_log.Verification(0, 0, "0:", f"the store is damaged: {damage}")
        with store.read() as tx:
            return audit_log.verify(tx, checkpoint)
