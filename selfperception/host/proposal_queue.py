"""The Captain's one queue, which holds both look proposals and file proposals."""

from __future__ import annotations

from typing import Any

from sqlalchemy import Row, func, select

from selfperception.crew import looks, member_renderers
from selfperception.proposals import look_proposals
from selfperception.proposals.life_cycle import MAX_LISTED, Decision, proposal_row
from selfperception.records import Proposal
from selfperception.refusals import free_text
from selfperception.stack.protected import file_proposals
from selfperception.stack.protected.diffs import diff
from selfperception.stack.protected.file_proposals import FileProposal
from selfperception.store.database import Store, Tx
from selfperception.store.tables import proposals


def decide(store: Store, actor: str, proposal_id: int, decision: Decision, note: str = "") -> Proposal:
    """The change, the notice and the audit entry are one transaction."""
    with store.read() as tx:  # A file's diffs are slow to make, so they are made before the write lock.
        row = proposal_row(tx, proposal_id)
        edit = file_proposals.edit_of(tx, FileProposal.from_row(row)) if row.workspace_id else None
        if not edit:
            member_renderers.load(tx, [row.member_id])
    with store.write(actor) as tx:
        row, note = proposal_row(tx, proposal_id), free_text(note, "note")
        if edit:
            return file_proposals.decide(tx, row, decision, note, edit)
        return look_proposals.decide(tx, row, decision, note)


def summary(proposal: Proposal) -> str:
    """What it would change, on one line."""
    if proposal.kind != "workspace":
        return looks.describe_changes(proposal.changes)
    change = proposal.changes[0]
    return f"{change.field}: {diff(change.before, change.after)}"


def for_captain(tx: Tx, proposal_id: int) -> Proposal:
    """With a look's warnings, or a file's diff and drift."""
    return _in_detail(tx, proposal_row(tx, proposal_id))


def queue(tx: Tx, limit: int | None = None, after: int = 0) -> list[Proposal]:
    """The open ones, oldest first."""
    query = select(proposals).where(proposals.c.status == "open", proposals.c.id > after)
    return [_in_detail(tx, row) for row in tx.rows(query.order_by(proposals.c.id).limit(limit))]


def closed(tx: Tx, limit: int = MAX_LISTED) -> list[Proposal]:
    """The latest that are no longer open, newest first."""
    query = select(proposals).where(proposals.c.status != "open").order_by(proposals.c.id.desc())
    return [
        FileProposal.from_row(row).as_public() if row.workspace_id else look_proposals.proposal_in(row)
        for row in tx.rows(query.limit(limit))
    ]


def count_open(tx: Tx) -> int:
    return int(tx.run(select(func.count()).where(proposals.c.status == "open")).scalar_one())


def _in_detail(tx: Tx, row: Row[Any]) -> Proposal:
    return file_proposals.with_edit(tx, row) if row.workspace_id else look_proposals.with_warnings(tx, row)
