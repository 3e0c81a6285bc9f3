"""The Captain's one queue, which holds both look proposals and file proposals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Row, select

from selfperception.arguments import validate_number
from selfperception.crew import idempotency
from selfperception.crew.appearance import looks, member_renderers
from selfperception.crew.membership import members
from selfperception.crew.proposals import listing, look_proposals
from selfperception.crew.proposals.life_cycle import MAX_LISTED, Decision, proposal_row
from selfperception.crew.protected_files import file_proposals
from selfperception.crew.protected_files.diffs import diff
from selfperception.crew.protected_files.file_proposals import FileProposal
from selfperception.crew.records import Proposal
from selfperception.crew.refusals import MAX_ID, free_text
from selfperception.crew.store.batches import capped_count, in_batches
from selfperception.crew.store.database import Store, Tx
from selfperception.crew.store.tables import proposals


def decide(
    store: Store,
    actor: str,
    proposal_id: int,
    decision: Decision,
    note: str = "",
    *,
    revision: int | None = None,
    key: str | None = None,
) -> Proposal:
    """The change, the notice and the audit entry are one transaction.

    With `revision`, it is refused if the look is at another. With `key`, a repeat gives the first result.
    """
    if revision is not None:
        validate_number(1, MAX_ID, revision, "the revision")
    with store.read() as tx:  # A file's diffs are slow to make, so they are made before the write lock.
        first = proposal_row(tx, proposal_id)
        edit = None
        if first.workspace_id:
            edit = file_proposals.describe_edit(tx, FileProposal.from_row(first))
        else:
            member_renderers.load(tx, [first.member_id])
    with store.write(actor) as tx:
        row = proposal_row(tx, proposal_id)
        note = free_text(note, "note")
        request = ("proposal", proposal_id, decision, note, revision)
        if not edit:
            decide_look = partial(look_proposals.decide, tx, row, decision, note, revision)
            return idempotency.run_once(
                tx,
                key=key,
                request=request,
                action=decide_look,
                result_type=Proposal,
                member_id=row.member_id,
            )
        # Only the status is kept for a repeat, so that no copy of the file outlasts its workspace.
        decide_file = partial(file_proposals.decide, tx, row, decision, note)
        status = idempotency.run_once(tx, key=key, request=request, action=decide_file, result_type=str)
    if first.status == "open" and status == "approved":
        edit = replace(edit, drift=replace(edit.drift, approvals=edit.drift.approvals + 1, is_new=False))
    return replace(FileProposal.from_row(row).as_public(edit), status=status, note=note)


def summary(proposal: Proposal) -> str:
    """What it would change, on one line."""
    if proposal.kind != "workspace":
        return looks.describe_changes(proposal.changes)
    change = proposal.changes[0]
    return f"{change.field}: {diff(change.before, change.after)}"


def for_captain(tx: Tx, proposal_id: int) -> Proposal:
    """With a look's warnings, or a file's diff and drift."""
    return in_detail(tx, proposal_row(tx, proposal_id))


def queue(tx: Tx, limit: int | None = None, after: int = 0, search: str = "") -> list[Proposal]:
    """The open ones, oldest first."""
    found: list[Proposal] = []
    for rows in in_batches(listing.open_rows(tx, limit, after, search)):
        found += _each_in_detail(tx, rows)
    return found


def closed(tx: Tx, limit: int = MAX_LISTED, after: int = 0, search: str = "") -> list[Proposal]:
    """Those that are no longer open, newest decision first, from the one after the proposal `after`."""
    return list(map(in_brief, listing.closed_rows(tx, limit, after, search)))


def list_open_by_member(tx: Tx, member_id: str) -> list[Proposal]:
    """One member's open proposals, oldest first."""
    query = select(proposals).filter_by(member_id=member_id, status="open").order_by(proposals.c.id)
    return list(map(in_brief, tx.rows(query)))


def count_open(tx: Tx, most: int | None = None) -> int:
    """It stops counting at `most`."""
    return capped_count(tx, select(proposals.c.id).filter_by(status="open"), most)


def in_brief(row: Row[Any]) -> Proposal:
    """Without warnings, diff or drift."""
    if row.workspace_id:
        return FileProposal.from_row(row).as_public()
    return look_proposals.from_row(row)


def in_detail(tx: Tx, row: Row[Any]) -> Proposal:
    """With a look's warnings, or a file's diff and drift."""
    return next(_each_in_detail(tx, [row]))


def _each_in_detail(tx: Tx, rows: Sequence[Row[Any]]) -> Iterator[Proposal]:
    member_ids = [row.member_id for row in rows if row.member_id]
    statuses = {status.id: status for status in members.get_statuses(tx, member_ids)}
    for row in rows:
        if row.workspace_id:
            yield file_proposals.with_edit(tx, row)
        else:
            yield look_proposals.with_warnings(row, statuses[row.member_id])
