"""The Captain's routes."""

from __future__ import annotations

from dataclasses import asdict
from typing import Annotated, Any, Literal

from fastapi import Query, Request, Response
from fastapi.responses import PlainTextResponse

from avatar_errors import InputError, Problem
from selfperception import roster
from selfperception.crew import looks, members
from selfperception.divergence.ledger import Trust, trust_of
from selfperception.governance import reviews, rollout
from selfperception.governance.rollout import Rollout
from selfperception.host import proposal_queue
from selfperception.http import metrics
from selfperception.http.access import bearer_of, reading, router_for, store_of, writing
from selfperception.http.bodies import NewRole, NewRollout, Note, Nothing
from selfperception.http.released_words import Revision, Standing
from selfperception.proposals import life_cycle
from selfperception.records import Change, Proposal, Review
from selfperception.refusals import MAX_ID
from selfperception.vision.checks import VisionCheck, run_check

router = router_for("captain")

Limit = Annotated[int, Query(ge=1, le=1000)]
Number = Annotated[int, Query(ge=0, le=MAX_ID)]


@router.get("/v1/crew")
def crew(request: Request, limit: Limit = 1000, after: str = "") -> list[Standing]:
    """In order of id. For the next page, give the last id as `after`."""
    with reading(request) as tx:
        return [Standing.of(one) for one in members.listed(tx, limit, after)]


@router.put("/v1/crew/{agent_id}/role", responses={202: {"description": "Waiting for the joint review"}})
def set_role(request: Request, response: Response, agent_id: str, body: NewRole) -> dict[str, Any]:
    with writing(request) as tx:
        review = reviews.set_role(tx, agent_id, body.role)
        return _pending(response, review) or {
            "agent_id": agent_id,
            "role": roster.member_row(tx, agent_id).role,
        }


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


@router.get("/v1/crew/{agent_id}/trust")
def trust(request: Request, agent_id: str) -> Trust:
    with reading(request) as tx:
        return trust_of(tx, agent_id)


@router.post("/v1/crew/{agent_id}/verify")
def verify(request: Request, agent_id: str, body: Nothing | None = None) -> VisionCheck:
    """Ask the vision model about the server's own render. Look at `status`: the check may be skipped."""
    return run_check(store_of(request), bearer_of(request).actor, agent_id)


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


@router.get("/v1/rollout")
def rollouts(request: Request) -> dict[rollout.Feature, Rollout]:
    with reading(request) as tx:
        return rollout.current(tx)


@router.put("/v1/rollout/{feature}", responses={202: {"description": "Waiting for the joint review"}})
def set_rollout(request: Request, response: Response, feature: str, body: NewRollout) -> dict[str, Any]:
    """Gives the rollout as it is now: what narrows applies at once. With 202, also the review of the rest."""
    if (body.scope == "roles") != bool(body.roles):
        raise InputError(Problem('give "roles" when the scope is "roles", and only then'))
    wanted = Rollout.of(map(roster.role_of, body.roles) if body.roles else body.scope)
    with writing(request) as tx:
        pending = _pending(response, reviews.set_rollout(tx, feature, wanted))
        return asdict(rollout.current(tx)[rollout.feature_of(feature)]) | (pending or {})


@router.get("/v1/reviews")
def all_reviews(request: Request) -> list[Review]:
    """The open ones, then the latest closed ones."""
    with reading(request) as tx:
        return reviews.listed(tx)


@router.get("/metrics", response_class=PlainTextResponse)
def prometheus(request: Request) -> Response:
    with reading(request) as tx:
        return metrics.exposition(tx)


def _pending(response: Response, review: Review | None) -> dict[str, Any] | None:
    if review is None or review.status != "open":
        return None
    response.status_code = 202
    return asdict(review)
