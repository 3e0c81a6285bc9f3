"""The rollout, changes of role, and their joint reviews."""

from __future__ import annotations

from fastapi import Request, Response

from selfperception import roster
from selfperception.console.rendering import go_to, page_in
from selfperception.console.session import field, fields, signed_in_router
from selfperception.governance import reviews, rollout
from selfperception.governance.rollout import Rollout
from selfperception.http.access import reading, writing

router = signed_in_router()


@router.get("/rollout")
def rollouts(request: Request, done: str = "") -> Response:
    with reading(request) as tx:
        current = rollout.current(tx)
        roles = sorted(
            roster.held_roles(tx).union(roster.REVIEWING_ROLES, *(one.roles for one in current.values()))
        )
        return page_in(
            request,
            tx,
            "rollout",
            "rollout",
            current=current,
            roles=roles,
            reviews=reviews.listed(tx),
            done=done,
        )


@router.post("/rollout/{feature}")
def set_rollout(request: Request, feature: str) -> Response:
    scope = field(request, "scope")
    wanted = Rollout.of(scope if scope in ("crew", "off") else map(roster.role_of, fields(request, "roles")))
    with writing(request) as tx:
        review = reviews.set_rollout(tx, feature, wanted)
    return go_to("/rollout", done="review" if review and review.waiting_for else "applied")


@router.post("/crew/{agent_id}/role")
def set_role(request: Request, agent_id: str) -> Response:
    with writing(request) as tx:
        review = reviews.set_role(tx, agent_id, field(request, "role"))
    return (
        go_to("/rollout", done="review")
        if review and review.waiting_for
        else go_to(f"/crew/{agent_id}", done="role")
    )
