"""What a member is told until it acknowledges it (AD-727, rule 2)."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence

from sqlalchemy import delete, insert, select, update

from avatar_errors import InputError, Problem
from selfperception import audit
from selfperception.notice_wording import Kind, worded
from selfperception.projector.wording import quotable
from selfperception.store.batches import in_batches
from selfperception.store.database import Tx
from selfperception.store.tables import members, notices

MAX_ACKNOWLEDGED = 100

_VERSION = r"[0-9]{1,9}\.[0-9]{1,9}\.[0-9]{1,9}"


def tell(tx: Tx, member_ids: Iterable[str], kind: Kind, *, note: str = "", **values: object) -> None:
    """`values` are those that `notice_wording` takes for this kind. `note` is the Captain's, and private."""
    details, kept_note = json.dumps(values), quotable(note) if note else None
    text = worded(0, kind, details, kept_note).text
    row = {"kind": kind, "details": details, "note": kept_note, "text": text}
    if rows := [{"member_id": member_id, **row} for member_id in member_ids]:
        tx.run(insert(notices), rows)


def take_back(tx: Tx, member_ids: Sequence[str], kind: Kind, **values: object) -> None:
    """Remove the members' unread notices of this kind, or with `values`, those that were told with them."""
    same = [notices.c.details == json.dumps(values)] if values else []
    for batch in in_batches(member_ids):
        tx.run(delete(notices).where(notices.c.member_id.in_(batch), notices.c.kind == kind, *same))


def keep_newest(tx: Tx, member_id: str, kind: Kind, count: int) -> None:
    same = notices.c.member_id == member_id, notices.c.kind == kind
    newest = select(notices.c.id).where(*same).order_by(notices.c.id.desc()).limit(count)
    tx.run(delete(notices).where(*same, notices.c.id.not_in(newest)))


def acknowledge(tx: Tx, self_id: str, ids: Sequence[str]) -> None:
    """An id that is unknown, or is another member's, does nothing: a retry is harmless."""
    if (
        not isinstance(ids, list)
        or len(ids) > MAX_ACKNOWLEDGED
        or not all(isinstance(one, str) for one in ids)
    ):
        raise InputError(Problem(f"ids must be a list of at most {MAX_ACKNOWLEDGED} notice ids, as text"))
    numbers = [int(one) for one in ids if re.fullmatch(r"[0-9]{1,9}", one)]
    tx.run(delete(notices).where(notices.c.member_id == self_id, notices.c.id.in_(numbers)))
    # A version's notice is not stored. Each worker derives it, so two releases can serve at once.
    for one in ids:
        versions = re.fullmatch(rf"pipeline:({_VERSION}):({_VERSION})", one)
        if versions and audit.holds(tx, "pipeline.start", versions[2]):
            mine = members.c.id == self_id, members.c.pipeline_version == versions[1]
            tx.run(update(members).where(*mine).values(pipeline_version=versions[2]))
