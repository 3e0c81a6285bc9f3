"""The crew's members, and the service's metrics."""

from __future__ import annotations

from dataclasses import replace

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from avatar_dsl.errors import InputError, Problem
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.syntax.files import in_memory
from selfperception.avatar.profile_files import LookFile, look_in_text
from selfperception.crew.features.divergence.ledger import Trust, read_trust
from selfperception.crew.features.vision.checks import VisionCheck, run_check
from selfperception.crew.governance.questions import Confirmation
from selfperception.crew.membership import joining, members
from selfperception.server.http import metrics
from selfperception.server.http.access import erasing, get_bearer, get_store, make_router, reading, writing
from selfperception.server.http.bodies import NewMember, Nothing
from selfperception.server.http.parameters import IdempotencyKey, Limit

router = make_router("captain")
metrics_router = make_router("captain", "metrics")


@router.get("/v1/crew")
def crew(request: Request, limit: Limit = 1000, after: str = "") -> list[members.MemberStatus]:
    """In order of id. For the next page, give the last id as `after`."""
    with reading(request) as tx:
        return members.listed(tx, limit, after)


@router.post("/v1/crew", status_code=201)
def add_member(
    request: Request, body: NewMember, idempotency_key: IdempotencyKey = None
) -> joining.AddedMember:
    """With no `profile`, it has the default look. `warnings` are about the profile and the rollout."""
    look = LookFile(body.agent_id, AppearanceProfile(), ())
    if body.profile is not None:
        look = look_in_text(*in_memory(body.profile), None)
    if look.profile.art:
        hint = "Add a member that has art with `selfperception crew add`."
        raise InputError(Problem("a profile in a request cannot have art", hint))
    with writing(request) as tx:
        added = joining.add(tx, body.agent_id, body.role, look.profile, idempotency_key)
    return replace(added, warnings=(*map(str, look.warnings), *added.warnings))


@router.delete("/v1/crew/{agent_id}")
def remove_member(
    request: Request, agent_id: str, ask_first: bool | None = None, idempotency_key: IdempotencyKey = None
) -> joining.RemovedMember:
    """Erase the member's data and tokens. If that affects an open review, confirm with `ask_first=false`."""
    with erasing(request) as tx:
        return joining.remove(tx, agent_id, idempotency_key, confirmation=Confirmation.of_program(ask_first))


@router.get("/v1/crew/{agent_id}/trust")
def trust(request: Request, agent_id: str) -> Trust:
    with reading(request) as tx:
        return read_trust(tx, agent_id)


@router.post("/v1/crew/{agent_id}/verify")
def verify(request: Request, agent_id: str, body: Nothing | None = None) -> VisionCheck:
    """Ask the vision model about the server's own portrait. Look at `status`: it may be skipped."""
    return run_check(get_store(request), get_bearer(request).actor, agent_id)


@metrics_router.get("/metrics", response_class=PlainTextResponse)
def prometheus(request: Request) -> Response:
    with reading(request) as tx:
        return metrics.exposition(tx)
