"""Edits of protected files, which wait for the Captain's decision."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, Self

from sqlalchemy import Row, insert, select

from selfperception import audit
from selfperception.proposals.life_cycle import Action, Decision, proposal_row, record_decision, step
from selfperception.records import Change, FileEdit, Proposal, ProposalStatus, moment
from selfperception.stack.protected import workspaces
from selfperception.stack.protected.diffs import diff
from selfperception.store.database import Tx
from selfperception.store.tables import proposals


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
    """A protected file now holds this text, so that is its proposal, in place of any that was open."""
    before, subject = workspaces.approved(tx, workspace_id)[name], workspaces.subject(workspace_id)
    last, round_ = _latest_row(tx, workspace_id, name), 1
    if last and last.status in ("open", "returned"):
        action: Action = "withdraw" if text == before else "revise"
        step(tx, last, action, "agent")
        audit.log(tx, f"proposal.{action}", subject, f"proposal {last.id}")
        round_ = last.round + (last.status == "returned")
    if text != before:
        reason = (
            f"{name} was {'edited' if before and text else 'made' if text else 'emptied or deleted'} on disk."
        )
        values = {
            "workspace_id": workspace_id,
            "file": name,
            "kind": "workspace",
            "status": "open",
            "note": "",
        }
        values |= {"changes": [asdict(Change(name, before, text))], "reason": reason, "round": round_}
        number = tx.run(insert(proposals), values | {"created_at": tx.now}).inserted_primary_key[0]
        audit.log(tx, "proposal.open", subject, f"proposal {number}, round {round_}: {name}")


def decide(tx: Tx, row: Row[Any], decision: Decision, note: str, edit: FileEdit) -> Proposal:
    """Record the Captain's decision. The file on disk is never touched, and the next stack tells the agent.

    `edit` comes from `edit_of`, which is too slow to call under the write lock.
    """
    record_decision(tx, row, decision, note)
    proposal = FileProposal.from_row(proposal_row(tx, row.id))
    if decision == "approve":
        workspaces.save(tx, proposal.workspace_id, proposal.file, proposal.after)
        edit = replace(edit, drift=replace(edit.drift, approvals=edit.drift.approvals + 1))
    subject = workspaces.subject(proposal.workspace_id)
    audit.log(tx, f"proposal.{decision}", subject, f"proposal {proposal.id}: {proposal.file}", text=note)
    return proposal.as_public(edit)


def edit_of(tx: Tx, proposal: FileProposal) -> FileEdit:
    """The proposal's diff, and how far it would take the file from its first approved text."""
    path = workspaces.one(tx, proposal.workspace_id).path
    drift = workspaces.drift(tx, proposal.workspace_id, proposal.file, proposal.after)
    return FileEdit(proposal.workspace_id, path, diff(proposal.before, proposal.after).text, drift)


def with_edit(tx: Tx, row: Row[Any]) -> Proposal:
    proposal = FileProposal.from_row(row)
    return proposal.as_public(edit_of(tx, proposal))


def of_workspace(tx: Tx, workspace_id: int) -> list[Proposal]:
    """The open ones."""
    query = select(proposals).filter_by(workspace_id=workspace_id, status="open").order_by(proposals.c.id)
    return [with_edit(tx, row) for row in tx.rows(query)]


def latest_for_file(tx: Tx, workspace_id: int, name: str) -> FileProposal | None:
    row = _latest_row(tx, workspace_id, name)
    return FileProposal.from_row(row) if row else None


def _latest_row(tx: Tx, workspace_id: int, name: str) -> Row[Any] | None:
    query = select(proposals).filter_by(workspace_id=workspace_id, file=name)
    return tx.row(query.order_by(proposals.c.id.desc()).limit(1))
