"""Edits of protected files, which wait for the Captain's decision."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Self

from sqlalchemy import Row, select, update

from selfperception.crew import audit
from selfperception.crew.proposals.life_cycle import (
    Action,
    Decision,
    add,
    record_decision,
    step,
    update_words,
)
from selfperception.crew.protected_files import workspaces
from selfperception.crew.protected_files.diffs import diff
from selfperception.crew.records import CaptainsNote, Change, FileEdit, Proposal, ProposalStatus, moment
from selfperception.crew.store.database import Tx
from selfperception.crew.store.tables import IS_NOTE_DUE, proposals

MAX_NOTES = 5  # In one stack. The rest follow in the next.


@dataclass(frozen=True)
class FileProposal:
    """A proposed new text for one protected file. An absent file has the empty text."""

    id: int
    workspace_id: int
    file: str
    before: str
    after: str
    status: ProposalStatus
    round: int
    reason: str
    note: str  # The Captain's.
    created_at: datetime

    @classmethod
    def from_row(cls, row: Row[Any]) -> Self:
        (change,) = row.changes
        return cls(
            id=row.id,
            workspace_id=row.workspace_id,
            file=row.file,
            before=change["before"],
            after=change["after"],
            status=row.status,
            round=row.round,
            reason=row.reason,
            note=row.note,
            created_at=moment(row.created_at),
        )

    @property
    def is_unapproved(self) -> bool:
        """Whether its text was neither approved, nor replaced or withdrawn by the agent."""
        return self.status in ("open", "rejected", "returned")

    def as_public(self, edit: FileEdit | None = None) -> Proposal:
        """The form in which programs, commands and routes get every kind of proposal."""
        return Proposal(
            id=self.id,
            kind="workspace",
            agent_id=workspaces.subject(self.workspace_id),
            status=self.status,
            round=self.round,
            changes=(Change(self.file, self.before, self.after),),
            reason=self.reason,
            note=self.note,
            created_at=self.created_at,
            edit=edit,
        )


def follow_file(tx: Tx, workspace_id: int, name: str, text: str) -> None:
    """Make a protected file's new text its proposal, in place of any that was open."""
    before = workspaces.approved(tx, workspace_id)[name]
    subject = workspaces.subject(workspace_id)
    last = _latest_row(tx, workspace_id, name)
    round_ = 1
    if last and last.status in ("open", "returned"):
        action: Action = "withdraw" if text == before else "revise"
        step(tx, last, action, "agent")
        audit.log(tx, f"proposal.{action}", subject, f"proposal {last.id}")
        round_ = last.round
        if last.status == "returned":
            round_ += 1
    if text != before:
        if not text:
            reason = f"{name} was emptied or deleted on disk."
        elif before:
            reason = f"{name} was edited on disk."
        else:
            reason = f"{name} was made on disk."
        values = {"changes": [asdict(Change(name, before, text))], "reason": reason, "round": round_}
        number = add(tx, workspace_id=workspace_id, file=name, kind="workspace", **values)
        audit.log(tx, "proposal.open", subject, f"proposal {number}, round {round_}: {name}")


def decide(tx: Tx, row: Row[Any], decision: Decision, note: str) -> ProposalStatus:
    """Record the Captain's decision, which the next stack tells the agent.

    The file on disk is never touched, since the server may have no access to its folder.
    """
    status = record_decision(tx, row, decision, note)
    proposal = FileProposal.from_row(row)
    if decision == "approve":
        workspaces.save(tx, proposal.workspace_id, proposal.file, proposal.after)
    subject = workspaces.subject(proposal.workspace_id)
    audit.log(tx, f"proposal.{decision}", subject, f"proposal {proposal.id}: {proposal.file}", text=note)
    update_words(tx, row.id)  # The entry says who decided.
    return status


def notes_due(tx: Tx, workspace_id: int) -> list[CaptainsNote]:
    """The oldest of the Captain's notes that no stack has shown."""
    columns = select(proposals.c.id, proposals.c.file, proposals.c.status, proposals.c.note)
    query = columns.where(proposals.c.workspace_id == workspace_id, IS_NOTE_DUE).order_by(proposals.c.id)
    notes = []
    for row in tx.rows(query.limit(MAX_NOTES)):
        outcome = row.status
        if outcome not in ("approved", "rejected"):
            outcome = "returned"  # It may since have been revised or withdrawn, and keeps its note.
        notes.append(CaptainsNote(row.id, row.file, outcome, row.note))
    return notes


def mark_notes_shown(tx: Tx, numbers: Collection[int]) -> None:
    tx.run(update(proposals).where(proposals.c.id.in_(numbers)).values(note_shown_at=tx.now))


def describe_edit(tx: Tx, proposal: FileProposal) -> FileEdit:
    """The proposal's diff, and how far it would take the file from its first approved text."""
    path = workspaces.get_workspace(tx, proposal.workspace_id).path
    drift = workspaces.drift(tx, proposal.workspace_id, proposal.file, proposal.after)
    return FileEdit(proposal.workspace_id, path, diff(proposal.before, proposal.after).text, drift)


def with_edit(tx: Tx, row: Row[Any]) -> Proposal:
    proposal = FileProposal.from_row(row)
    return proposal.as_public(describe_edit(tx, proposal))


def of_workspace(tx: Tx, workspace_id: int) -> list[Proposal]:
    """The open ones."""
    query = select(proposals).filter_by(workspace_id=workspace_id, status="open").order_by(proposals.c.id)
    return [with_edit(tx, row) for row in tx.rows(query)]


def latest_for_file(tx: Tx, workspace_id: int, name: str) -> FileProposal | None:
    row = _latest_row(tx, workspace_id, name)
    if row is None:
        return None
    return FileProposal.from_row(row)


def _latest_row(tx: Tx, workspace_id: int, name: str) -> Row[Any] | None:
    query = select(proposals).filter_by(workspace_id=workspace_id, file=name)
    return tx.row(query.order_by(proposals.c.id.desc()).limit(1))
