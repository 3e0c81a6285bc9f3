"""The part of format 0008 that orders closed proposals and makes all of them searchable."""

import re
from datetime import datetime

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, String, Text, text

from selfperception.store.proposal_words import words_of

_AT_ONCE = 500


def upgrade() -> None:
    for name, kind in (("revision", Integer), ("closed_at", Double), ("note_shown_at", Double)):
        op.add_column("proposals", Column(name, kind))
    op.add_column("proposals", Column("closed_order", Integer, nullable=False, server_default="0"))
    op.create_table(
        "disk_states",
        Column("workspace_id", Integer, ForeignKey("workspaces.id", ondelete="CASCADE"), primary_key=True),
        Column("name", String, primary_key=True),
        Column("state", Text, nullable=False),
    )
    _fill_columns()
    _index_words()
    op.create_index("ix_proposals_status_id", "proposals", ["status", "id"])
    for owner in ("member", "workspace"):
        op.create_index(f"ix_proposals_{owner}_status", "proposals", [f"{owner}_id", "status", "id"])
    for name, first, where in (
        ("closed", "closed_order", text("status != 'open'")),
        ("note_due", "workspace_id", text("note != '' AND note_shown_at IS NULL")),
    ):
        op.create_index(
            f"ix_proposals_{name}", "proposals", [first, "id"], sqlite_where=where, postgresql_where=where
        )


def _fill_columns() -> None:
    op.execute(
        "UPDATE proposals SET revision = (SELECT max(revision) FROM looks"
        " WHERE looks.member_id = proposals.member_id AND looks.created_at <= proposals.created_at)"
    )
    # Of a file's past notes, only the one on its latest proposal is still worth showing.
    op.execute(
        "UPDATE proposals SET note_shown_at = created_at WHERE workspace_id IS NOT NULL"
        " AND id NOT IN (SELECT max(id) FROM proposals GROUP BY workspace_id, file)"
    )
    # The audit log has the order and the time. A proposal's earliest entry is written last, so it counts.
    op.execute("UPDATE proposals SET closed_order = 1 WHERE status != 'open'")
    acts = ", ".join(f"'proposal.{act}'" for act in ("approve", "reject", "return", "withdraw", "revise"))
    entries = text(f"SELECT seq, at, detail FROM audit WHERE action IN ({acts}) ORDER BY seq DESC")
    closings = [
        {"id": int(named[1]), "seq": seq, "at": datetime.fromisoformat(at).timestamp()}
        for seq, at, detail in op.get_bind().execute(entries)
        if (named := re.match(r"proposal (\d+)", detail))
    ]
    if closings:
        closing = text("UPDATE proposals SET closed_order = :seq, closed_at = :at WHERE id = :id")
        op.get_bind().execute(closing, closings)


def _index_words() -> None:
    words = op.create_table(
        "proposal_words",
        Column("proposal_id", Integer, ForeignKey("proposals.id", ondelete="CASCADE"), primary_key=True),
        Column("word", String().with_variant(String(collation="C"), "postgresql"), primary_key=True),
        Column("closed_order", Integer, nullable=False),
    )
    batch = text(
        "SELECT id, member_id, workspace_id, file, closed_order, changes FROM proposals"
        " WHERE id > :after ORDER BY id LIMIT :count"
    ).columns(changes=JSON)
    after = 0
    while rows := op.get_bind().execute(batch, {"after": after, "count": _AT_ONCE}).all():
        found = [
            {"proposal_id": row.id, "word": word, "closed_order": row.closed_order}
            for row in rows
            for word in words_of(row)
        ]
        op.bulk_insert(words, found)
        after = rows[-1].id
    op.create_index("ix_proposal_words_word", "proposal_words", ["word", "closed_order", "proposal_id"])
