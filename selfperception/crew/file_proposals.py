"""An edit of a protected file, as a proposal. It is decided as a look's is."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from sqlalchemy import Row, insert, select

from selfperception.crew import audit, workspaces
from selfperception.crew.proposals import Action, for_captain, proposal_in, step
from selfperception.crew.records import Change, Proposal
from selfperception.store.database import Tx
from selfperception.store.tables import proposals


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


def of_workspace(tx: Tx, workspace_id: int) -> list[Proposal]:
    """The open ones."""
    query = select(proposals).filter_by(workspace_id=workspace_id, status="open").order_by(proposals.c.id)
    return [for_captain(tx, row.id) for row in tx.rows(query)]


def latest_for_file(tx: Tx, workspace_id: int, name: str) -> Proposal | None:
    row = _latest_row(tx, workspace_id, name)
    return proposal_in(row) if row else None


def _latest_row(tx: Tx, workspace_id: int, name: str) -> Row[Any] | None:
    query = select(proposals).filter_by(workspace_id=workspace_id, file=name)
    return tx.row(query.order_by(proposals.c.id.desc()).limit(1))
