"""The audit log."""

from __future__ import annotations

from datetime import date

from fastapi import Request

from selfperception.crew import audit
from selfperception.crew.refusals import MAX_ID
from selfperception.server.http.access import make_router, reading
from selfperception.server.http.parameters import Limit, Number

router = make_router("captain")


@router.get("/v1/audit")
def audit_entries(
    request: Request,
    limit: Limit = 100,
    before: Number = MAX_ID,
    q: str = "",
    action: str = "",
    until: date | None = None,
    owner: str = "",
    words: str = "",
) -> list[audit.AuditEntry]:
    """Newest first. For the next page, give the last `seq` as `before`.

    `q` is the whole of an entry's number, action, subject or actor, a member's or a token's id, or the start
    of a token's label. `until` is the last day, in UTC. `owner` is the exact id of a member or a token, which
    an entry must be by or about. `words` must each be somewhere in an entry.
    """
    with reading(request) as tx:
        return audit.find(tx, audit.Filter(q, action, until, owner, words), limit, before)
