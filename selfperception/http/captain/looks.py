"""Members' looks and their revisions."""

from __future__ import annotations

from fastapi import Request

from selfperception.crew import looks
from selfperception.http.access import reading, router_for, writing
from selfperception.http.parameters import Limit, Number
from selfperception.http.released_words import Revision
from selfperception.records import Change
from selfperception.refusals import MAX_ID

router = router_for("captain")


@router.get("/v1/crew/{agent_id}/revisions")
def revisions(
    request: Request, agent_id: str, limit: Limit = 1000, before: Number = MAX_ID
) -> list[Revision]:
    """Newest first."""
    with reading(request) as tx:
        return list(map(Revision.of, looks.history(tx, agent_id, limit, before)))


@router.get("/v1/crew/{agent_id}/revisions/{first}/compare/{second}")
def compare(request: Request, agent_id: str, first: int, second: int) -> list[Change]:
    with reading(request) as tx:
        return looks.compare(tx, agent_id, first, second)


@router.post("/v1/crew/{agent_id}/revisions/{revision}/restore")
def restore(request: Request, agent_id: str, revision: int) -> Revision:
    """The old look becomes a new revision."""
    with writing(request) as tx:
        return Revision.of(looks.restore(tx, agent_id, revision))
