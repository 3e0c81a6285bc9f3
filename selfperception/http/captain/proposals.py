"""The queue of proposals, and the Captain's decisions."""

from __future__ import annotations

from typing import Literal

from fastapi import Request

from selfperception.host import proposal_queue
from selfperception.http.access import bearer_of, reading, router_for, store_of
from selfperception.http.bodies import Note
from selfperception.http.parameters import Limit, Number
from selfperception.proposals import life_cycle
from selfperception.records import Proposal

router = router_for("captain")


@router.get("/v1/proposals")
def queue(
    request: Request, status: Literal["open", "closed"] = "open", limit: Limit = 1000, after: Number = 0
) -> list[Proposal]:
    """The open ones, oldest first and after the id `after`; or the latest closed ones."""
    with reading(request) as tx:
        return (
            proposal_queue.queue(tx, limit, after) if status == "open" else proposal_queue.closed(tx, limit)
        )


@router.post("/v1/proposals/{proposal_id}/{decision}")
def decide(
    request: Request, proposal_id: int, decision: life_cycle.Decision, body: Note | None = None
) -> Proposal:
    note = body.note if body else ""
    return proposal_queue.decide(store_of(request), bearer_of(request).actor, proposal_id, decision, note)
