"""Roles, the rollout and joint reviews."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from fastapi import Request, Response

from avatar_errors import InputError, Problem
from selfperception import roster
from selfperception.governance import reviews, rollout
from selfperception.governance.rollout import Rollout
from selfperception.http.access import reading, router_for, writing
from selfperception.http.bodies import NewRole, NewRollout
from selfperception.records import Review

router = router_for("captain")


@router.put("/v1/crew/{agent_id}/role", responses={202: {"description": "Waiting for the joint review"}})
def set_role(request: Request, response: Response, agent_id: str, body: NewRole) -> dict[str, Any]:
    with writing(request) as tx:
        review = reviews.set_role(tx, agent_id, body.role)
        return _pending(response, review) or {
            "agent_id": agent_id,
            "role": roster.member_row(tx, agent_id).role,
        }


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


def _pending(response: Response, review: Review | None) -> dict[str, Any] | None:
    if review is None or review.status != "open":
        return None
    response.status_code = 202
    return asdict(review)
