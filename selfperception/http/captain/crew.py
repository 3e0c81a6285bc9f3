"""The crew's members, and the service's metrics."""

from __future__ import annotations

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from selfperception.crew import members
from selfperception.divergence.ledger import Trust, trust_of
from selfperception.http import metrics
from selfperception.http.access import bearer_of, reading, router_for, store_of
from selfperception.http.bodies import Nothing
from selfperception.http.parameters import Limit
from selfperception.http.released_words import Standing
from selfperception.vision.checks import VisionCheck, run_check

router = router_for("captain")


@router.get("/v1/crew")
def crew(request: Request, limit: Limit = 1000, after: str = "") -> list[Standing]:
    """In order of id. For the next page, give the last id as `after`."""
    with reading(request) as tx:
        return [Standing.of(one) for one in members.listed(tx, limit, after)]


@router.get("/v1/crew/{agent_id}/trust")
def trust(request: Request, agent_id: str) -> Trust:
    with reading(request) as tx:
        return trust_of(tx, agent_id)


@router.post("/v1/crew/{agent_id}/verify")
def verify(request: Request, agent_id: str, body: Nothing | None = None) -> VisionCheck:
    """Ask the vision model about the server's own render. Look at `status`: the check may be skipped."""
    return run_check(store_of(request), bearer_of(request).actor, agent_id)


@router.get("/metrics", response_class=PlainTextResponse)
def prometheus(request: Request) -> Response:
    with reading(request) as tx:
        return metrics.exposition(tx)
