"""The revision of its look that each member was last told, in place of a notice for each change."""

import json
import re
from collections import Counter, defaultdict
from itertools import pairwise

from alembic import op
from sqlalchemy import Boolean, Column, Connection, Integer, false, text

revision = "0010"
down_revision = "0009"

_DECISION = re.compile(r"The Captain (approved|rejected|returned) your proposal ([0-9]{1,9})\b")
_ROUND = re.compile(r"round ([0-9]) of ([0-9])\.$")
# A stored note holds no double quote, so the text's last two enclose it, whatever else the text says.
_WITH_NOTE = re.compile(r'(.*) The Captain\'s note: "([^"]*)"', re.DOTALL)
# A revision that changed only these gave no notice.
_NEVER_TOLD = ("notes", "custom_emotions", "kept")


def upgrade() -> None:
    op.add_column("members", Column("told_revision", Integer, nullable=False, server_default="1"))
    op.add_column("notices", Column("told_to_group", Boolean, nullable=False, server_default=false()))
    op.create_index("ix_notices_waiting", "notices", ["told_to_group", "member_id", "id"])
    op.create_index("ix_notices_member_kind", "notices", ["member_id", "kind"])
    op.drop_index("ix_notices_member_id", "notices")
    connection = op.get_bind()
    _store_decisions_as_values(connection)
    _keep_wording_as_values(connection)
    _set_told_revisions(connection)
    connection.execute(text("DELETE FROM notices WHERE kind = 'look'"))


def _store_decisions_as_values(connection: Connection) -> None:
    """Release 1.1.0 stored only a decision's sentences, which describe the look as it was then."""
    batch = text(
        "SELECT id, member_id, text, details FROM notices "
        "WHERE kind = 'proposal' AND id > :last ORDER BY id LIMIT 1000"
    )
    store = text("UPDATE notices SET details = :details, note = :note WHERE id = :id")
    last = 0
    while rows := connection.execute(batch, {"last": last}).all():
        for row in rows:
            if row.details is not None and not row.details.startswith('{"text":'):
                continue
            parts = _WITH_NOTE.fullmatch(row.text)
            sentences, note = parts.groups() if parts else (row.text, None)
            values = _read_decision(connection, row.member_id, sentences)
            connection.execute(store, {"id": row.id, "details": json.dumps(values), "note": note})
        last = rows[-1].id


def _keep_wording_as_values(connection: Connection) -> None:
    """A replica of release 1.1.0 that ran beside a later one wrote notices with no `details`."""
    store = text("UPDATE notices SET details = :details WHERE id = :id")
    for row in connection.execute(text("SELECT id, text FROM notices WHERE details IS NULL")).all():
        connection.execute(store, {"id": row.id, "details": json.dumps({"text": row.text})})


def _read_decision(connection: Connection, member_id: str, sentences: str) -> dict[str, object]:
    decision = _DECISION.match(sentences)
    if decision is None:
        return {"text": sentences}
    number = int(decision[2])
    query = text("SELECT CAST(changes AS TEXT) FROM proposals WHERE id = :number AND member_id = :member_id")
    changes = connection.execute(query, {"number": number, "member_id": member_id}).scalar()
    values: dict[str, object] = {
        "number": number,
        "status": decision[1],
        "changes": json.loads(changes or "[]"),
    }
    rounds = _ROUND.search(sentences)
    if rounds:
        values["next_round"] = int(rounds[1])
        values["rounds"] = int(rounds[2])
    return values


def _set_told_revisions(connection: Connection) -> None:
    connection.execute(text("UPDATE members SET told_revision = revision WHERE revision != 1"))
    store = text("UPDATE members SET told_revision = :told WHERE id = :member_id")
    for member_id, unread in _count_unread_changes(connection).items():
        told = _find_told_revision(connection, member_id, unread)
        connection.execute(store, {"member_id": member_id, "told": told})


def _count_unread_changes(connection: Connection) -> dict[str, Counter[str]]:
    """Each member's waiting notices of a change: "proposal N" for an approval, and "look" for the others."""
    unread: dict[str, Counter[str]] = defaultdict(Counter)
    query = text("SELECT member_id, kind, details FROM notices WHERE kind IN ('look', 'proposal')")
    for notice in connection.execute(query):
        values = json.loads(notice.details)
        if notice.kind == "look":
            unread[notice.member_id]["look"] += 1
        elif values.get("status") == "approved":
            unread[notice.member_id][f"proposal {values['number']}"] += 1
    return unread


def _find_told_revision(connection: Connection, member_id: str, unread: Counter[str]) -> int:
    """The newest revision whose notice was acknowledged. An older approval may still wait, for its note."""
    query = text(
        "SELECT revision, cause, profile FROM looks WHERE member_id = :member_id ORDER BY revision DESC"
    )
    with connection.execute(query, {"member_id": member_id}) as revisions:
        for newer, older in pairwise(revisions):
            if _read_told_fields(newer.profile) == _read_told_fields(older.profile):
                continue
            notice = newer.cause if newer.cause.startswith("proposal ") else "look"
            if unread[notice] == 0:
                return int(newer.revision)
            unread[notice] -= 1
            if unread.total() == 0:
                return int(older.revision)
    return 1


def _read_told_fields(profile: str) -> dict[str, object]:
    return {name: value for name, value in json.loads(profile).items() if name not in _NEVER_TOLD}
