"""An agent's routes. The token says who is asking, and no route has a place for an id (AD-727, rule 7)."""

from __future__ import annotations

import json

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from selfperception.agent.handles import Member
from selfperception.agent.local_transport import LocalTransport
from selfperception.agent.self_view import self_view
from selfperception.http.access import bearer_of, router_for, store_of
from selfperception.http.bodies import Acknowledgement, Note, Preference
from selfperception.http.caching import tagged
from selfperception.http.threads import run_read
from selfperception.records import Proposal, Review, SelfView

router = router_for("agent", prefix="/v1/self")


def _me(request: Request) -> Member:
    return Member(LocalTransport(store_of(request), bearer_of(request).member_id or ""))


async def _view(request: Request) -> SelfView:
    store = store_of(request)
    return await run_read(store, self_view, store, bearer_of(request).member_id or "")


def block_response(request: Request, view: SelfView) -> Response:
    ids = {"notice-ids": ",".join(notice.id for notice in view.notices)} if view.notices else None
    return tagged(request, view.block.encode(), "text/plain", ids)


def projection_response(request: Request, view: SelfView) -> Response:
    return tagged(request, json.dumps(view.as_json()).encode(), "application/json")


@router.get("/block", response_class=PlainTextResponse)
async def block(request: Request) -> Response:
    """The INTEROCEPTION block. The header Notice-Ids lists its notices, with commas between them."""
    return block_response(request, await _view(request))


@router.get("/projection")
async def projection(request: Request) -> Response:
    """The block, with its facts and its notices."""
    return projection_response(request, await _view(request))


@router.post("/notices/ack", status_code=204)
def acknowledge(request: Request, body: Acknowledgement) -> None:
    _me(request).acknowledge(body.ids)


@router.post("/proposals", status_code=201)
def propose(request: Request, body: Preference) -> Proposal:
    return _me(request).propose(body.changes, reason=body.reason)


@router.get("/proposals")
def own_proposals(request: Request) -> list[Proposal]:
    return _me(request).proposals()


@router.post("/proposals/{proposal_id}/withdraw")
def withdraw(request: Request, proposal_id: int) -> Proposal:
    return _me(request).withdraw(proposal_id)


@router.get("/reviews")
def open_reviews(request: Request) -> list[Review]:
    return _me(request).reviews()


@router.post("/reviews/{review_id}/sign")
def sign(request: Request, review_id: int, body: Note | None = None) -> Review:
    return _me(request).sign(review_id, note=body.note if body else "")


@router.post("/reviews/{review_id}/object")
def object_to(request: Request, review_id: int, body: Note | None = None) -> Review:
    return _me(request).object_to(review_id, note=body.note if body else "")
