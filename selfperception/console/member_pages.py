"""A member's page, its history and its portraits."""

from __future__ import annotations

from typing import Any

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool

from avatar_dsl.declarations import RendererError
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from selfperception.agent.self_view import self_view
from selfperception.console.rendering import PAGE, go_to, page_in
from selfperception.console.session import signed_in_router
from selfperception.crew import looks, members
from selfperception.divergence.ledger import trust_of
from selfperception.governance import rollout
from selfperception.host import proposal_queue
from selfperception.http.access import bearer_of, reading, store_of, writing
from selfperception.http.parameters import Number
from selfperception.http.portraits import portrait_response
from selfperception.http.viewer_routes import Size
from selfperception.peers import observing
from selfperception.portrait import Frame, PictureOptions
from selfperception.refusals import MAX_ID, RefusedError
from selfperception.vision import checks

router = signed_in_router()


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
            "proposed": proposal_queue.open_of(tx, agent_id),
            "done": done,
        }
        values |= {
            "is_on": {feature: on.includes(one.role) for feature, on in rollout.current(tx).items()},
            "trust": trust_of(tx, agent_id),
            "check": checks.latest(tx, agent_id),
            "consents": observing.has_consented(tx, agent_id),
            "observers": observing.observers(tx, agent_id)[:5],
        }
        return page_in(request, tx, "member", "crew", more=revisions[PAGE:], **values)


@router.get("/crew/{agent_id}/revisions/{number}")
def compare(request: Request, agent_id: str, number: int) -> Response:
    with reading(request) as tx:
        now, then = looks.revision_of(tx, agent_id), looks.revision_of(tx, agent_id, number)
        changes = looks.differences(now.profile, then.profile)
        return page_in(request, tx, "compare", "crew", agent_id=agent_id, now=now, then=then, changes=changes)


@router.post("/crew/{agent_id}/revisions/{number}/restore")
def restore(request: Request, agent_id: str, number: int) -> Response:
    with writing(request) as tx:
        looks.restore(tx, agent_id, number)
    return go_to(f"/crew/{agent_id}", done="restored")


@router.post("/crew/{agent_id}/verify")
def verify(request: Request, agent_id: str) -> Response:
    check = checks.run_check(store_of(request), bearer_of(request).actor, agent_id)
    with reading(request) as tx:
        return page_in(request, tx, "vision", "crew", check=check)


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
