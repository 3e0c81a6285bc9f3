"""The queue of proposals, and the Captain's decisions."""

from __future__ import annotations

from typing import Literal, cast, get_args

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool

from avatar_dsl.profile import AppearanceProfile
from avatar_errors import InputError, Problem
from selfperception.console.rendering import PAGE, go_to, page_in
from selfperception.console.session import field, signed_in_router
from selfperception.crew import looks
from selfperception.host import proposal_queue
from selfperception.http.access import bearer_of, reading, store_of
from selfperception.http.parameters import Number
from selfperception.http.portraits import portrait_response
from selfperception.portrait import Frame, PictureOptions
from selfperception.proposals import life_cycle, look_proposals

router = signed_in_router()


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
        return page_in(request, tx, "proposals", "proposals", rounds=life_cycle.MAX_ROUNDS, **values)


@router.post("/proposals/{proposal_id}")
def decide(request: Request, proposal_id: int) -> Response:
    decision = field(request, "decision")
    if decision not in get_args(life_cycle.Decision):
        raise InputError(Problem("choose approve, return or reject"))
    actor, note = bearer_of(request).actor, field(request, "note")
    proposal_queue.decide(store_of(request), actor, proposal_id, cast(life_cycle.Decision, decision), note)
    return go_to("/proposals", decided=proposal_id)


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
