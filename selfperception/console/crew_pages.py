"""The list of the crew."""

from __future__ import annotations

from fastapi import Request, Response

from selfperception.console.rendering import PAGE, page_in
from selfperception.console.session import signed_in_router
from selfperception.crew import members
from selfperception.http.access import reading

router = signed_in_router()


@router.get("")
def crew(request: Request, q: str = "", after: str = "") -> Response:
    with reading(request) as tx:
        found = members.listed(tx, PAGE + 1, after, q)
        return page_in(
            request, tx, "crew", "crew", crew=found[:PAGE], more=found[PAGE:], q=q, total=members.count(tx)
        )
