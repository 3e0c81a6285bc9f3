"""The console's pages and forms."""

from __future__ import annotations

from typing import Any, Literal, cast, get_args

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool

from avatar_dsl.declarations import RendererError
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_errors import InputError, Problem
from selfperception import audit, roster
from selfperception.agent.self_view import self_view
from selfperception.console.rendering import go_to, page
from selfperception.console.session import field, fields, signed_in_router
from selfperception.crew import looks, members
from selfperception.divergence.ledger import trust_of
from selfperception.governance import reviews, rollout
from selfperception.governance.rollout import Rollout
from selfperception.host import proposal_queue
from selfperception.http.access import bearer_of, reading, store_of, writing
from selfperception.http.captain_routes import Number
from selfperception.http.portraits import portrait_response
from selfperception.http.viewer_routes import Size
from selfperception.peers import observing
from selfperception.portrait import Frame, PictureOptions
from selfperception.proposals import life_cycle, look_proposals
from selfperception.refusals import MAX_ID, RefusedError
from selfperception.stack.protected import file_changes, file_proposals, workspaces
from selfperception.store.database import Tx
from selfperception.vision import checks

PAGE = 24

router = signed_in_router()


def _page(request: Request, tx: Tx, name: str, here: str, **values: Any) -> Response:
    waiting = {"proposals": proposal_queue.count_open(tx), "rollout": reviews.count_open(tx)}
    return page(request, name, waiting=waiting, here=here, **values)


@router.get("")
def crew(request: Request, q: str = "", after: str = "") -> Response:
    with reading(request) as tx:
        found = members.listed(tx, PAGE + 1, after, q)
        return _page(
            request, tx, "crew", "crew", crew=found[:PAGE], more=found[PAGE:], q=q, total=members.count(tx)
        )


@router.get("/crew/{agent_id}")
def member(request: Request, agent_id: str, before: Number = MAX_ID, done: str = "") -> Response:
    with reading(request) as tx:
        one, revisions = members.status_of(tx, agent_id), looks.history(tx, agent_id, PAGE + 1, before)
        try:
            block, refusal = self_view(store_of(request), agent_id).block, None
        except (RefusedError, RendererError) as error:
            block, refusal = None, str(error)
        history = [
            (
                revision,
                looks.differences(revisions[n + 1].profile, revision.profile) if revisions[n + 1 :] else [],
            )
            for n, revision in enumerate(revisions[:PAGE])
        ]
        values: dict[str, Any] = {
            "member": one,
            "block": block,
            "refusal": refusal,
            "history": history,
            "done": done,
        }
        values |= {
            "is_on": {feature: on.includes(one.role) for feature, on in rollout.current(tx).items()},
            "trust": trust_of(tx, agent_id),
            "check": checks.latest(tx, agent_id),
            "consents": observing.has_consented(tx, agent_id),
            "observers": observing.observers(tx, agent_id)[:5],
        }
        return _page(request, tx, "member", "crew", more=revisions[PAGE:], **values)


@router.get("/crew/{agent_id}/revisions/{number}")
def compare(request: Request, agent_id: str, number: int) -> Response:
    with reading(request) as tx:
        now, then = looks.revision_of(tx, agent_id), looks.revision_of(tx, agent_id, number)
        changes = looks.differences(now.profile, then.profile)
        return _page(request, tx, "compare", "crew", agent_id=agent_id, now=now, then=then, changes=changes)


@router.post("/crew/{agent_id}/revisions/{number}/restore")
def restore(request: Request, agent_id: str, number: int) -> Response:
    with writing(request) as tx:
        looks.restore(tx, agent_id, number)
    return go_to(f"/crew/{agent_id}", done="restored")


@router.post("/crew/{agent_id}/verify")
def verify(request: Request, agent_id: str) -> Response:
    check = checks.run_check(store_of(request), bearer_of(request).actor, agent_id)
    with reading(request) as tx:
        return _page(request, tx, "vision", "crew", check=check)


@router.post("/crew/{agent_id}/role")
def set_role(request: Request, agent_id: str) -> Response:
    with writing(request) as tx:
        review = reviews.set_role(tx, agent_id, field(request, "role"))
    return (
        go_to("/rollout", done="review")
        if review and review.waiting_for
        else go_to(f"/crew/{agent_id}", done="role")
    )


@router.get("/proposals")
def queue(request: Request, after: Number = 0, decided: Number = 0) -> Response:
    with reading(request) as tx:
        waiting, cards = proposal_queue.queue(tx, PAGE + 1, after), []
        for one in waiting[:PAGE]:
            profile = None if one.edit else looks.revision_of(tx, one.agent_id).profile
            sides = (profile and look_proposals.previewed(one, profile, side) for side in ("before", "after"))
            cards.append((one, *sides))
        last = proposal_queue.for_captain(tx, decided) if decided else None
        values = {
            "cards": cards,
            "more": waiting[PAGE:],
            "last": last,
            "closed": proposal_queue.closed(tx, PAGE),
        }
        return _page(request, tx, "proposals", "proposals", rounds=life_cycle.MAX_ROUNDS, **values)


@router.post("/proposals/{proposal_id}")
def decide(request: Request, proposal_id: int) -> Response:
    decision = field(request, "decision")
    if decision not in get_args(life_cycle.Decision):
        raise InputError(Problem("choose approve, return or reject"))
    actor, note = bearer_of(request).actor, field(request, "note")
    proposal_queue.decide(store_of(request), actor, proposal_id, cast(life_cycle.Decision, decision), note)
    return go_to("/proposals", decided=proposal_id)


@router.get("/workspaces")
def protected(request: Request, after: Number = 0) -> Response:
    with reading(request) as tx:
        found = workspaces.listed(tx, PAGE + 1, after)
        return _page(request, tx, "workspaces", "workspaces", found=found[:PAGE], more=found[PAGE:])


@router.get("/workspaces/{number}")
def workspace(request: Request, number: int, before: Number = MAX_ID) -> Response:
    with reading(request) as tx:
        values: dict[str, Any] = {
            "workspace": workspaces.one(tx, number),
            "drifts": workspaces.drifts(tx, number),
        }
        changes = file_changes.latest(tx, number, PAGE + 1, before)
        values |= {"proposed": file_proposals.of_workspace(tx, number), "changes": changes[:PAGE]}
        return _page(request, tx, "workspace", "workspaces", more=changes[PAGE:], **values)


@router.get("/rollout")
def rollouts(request: Request, done: str = "") -> Response:
    with reading(request) as tx:
        current = rollout.current(tx)
        roles = sorted(
            roster.held_roles(tx).union(roster.REVIEWING_ROLES, *(one.roles for one in current.values()))
        )
        return _page(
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


@router.get("/audit")
def audit_log(request: Request, before: Number = MAX_ID, verify: bool = False) -> Response:
    with reading(request) as tx:
        entries, verification = audit.entries(tx, 2 * PAGE, before), audit.verify(tx) if verify else None
        return _page(request, tx, "audit", "audit", entries=entries, verification=verification)


@router.get("/crew/{agent_id}/portrait.png")
async def portrait(
    request: Request, agent_id: str, size: Size = 512, revision: Number = 0, frame: Frame = "card"
) -> Response:
    def look_up() -> tuple[AppearanceProfile, AvatarTelemetrySnapshot | None]:
        with reading(request) as tx:
            one = members.status_of(tx, agent_id)
            return (looks.revision_of(tx, agent_id, revision).profile, None) if revision else one.shown()

    return await portrait_response(
        request, *await run_in_threadpool(look_up), PictureOptions(size=size, frame=frame)
    )


@router.get("/proposals/{proposal_id}/{side}.png")
async def preview(
    request: Request, proposal_id: int, side: Literal["before", "after"], frame: Frame = "card"
) -> Response:
    def look_up() -> AppearanceProfile:
        with reading(request) as tx:
            proposal = proposal_queue.for_captain(tx, proposal_id)
            return look_proposals.previewed(proposal, looks.revision_of(tx, proposal.agent_id).profile, side)

    return await portrait_response(
        request, await run_in_threadpool(look_up), None, PictureOptions(frame=frame)
    )
