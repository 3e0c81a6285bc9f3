"""The audit log."""

from __future__ import annotations

from fastapi import Request, Response

from selfperception import audit
from selfperception.console.rendering import PAGE, page_in
from selfperception.console.session import signed_in_router
from selfperception.http.access import reading
from selfperception.http.parameters import Number
from selfperception.refusals import MAX_ID

router = signed_in_router()


@router.get("/audit")
def audit_log(request: Request, before: Number = MAX_ID, verify: bool = False) -> Response:
    with reading(request) as tx:
        entries, verification = audit.entries(tx, 2 * PAGE, before), audit.verify(tx) if verify else None
        return page_in(request, tx, "audit", "audit", entries=entries, verification=verification)
