"""What the console needs: repeated acts, past decisions, the last use of tokens, searches and webhooks."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, String, Text

from selfperception.store.migrations import proposals_0008

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    _acts()
    _reviews()
    _proposals()
    _tokens_and_searches()
    _webhooks()


def _acts() -> None:
    op.create_table(
        "acts",
        Column("key", String, primary_key=True),
        Column("member_id", String, ForeignKey("members.id", ondelete="CASCADE"), index=True),
        Column("digest", String, nullable=False),
        Column("result", Text, nullable=False),
        Column("created_at", Double, nullable=False, index=True),
    )


def _reviews() -> None:
    op.create_index("ix_reviews_status_id", "reviews", ["status", "id"])
    op.create_index("ix_reviews_subject", "reviews", ["subject", "status", "id"])
    op.create_table(
        "former_verdicts",
        Column("review_id", Integer, ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
        Column("agent_id", String, primary_key=True),
        Column("role", String, nullable=False),
        Column("verdict", String, nullable=False),
    )
    # The audit log still has the verdicts of removed members: "agent ID", "review N", "signed as ROLE".
    op.execute(
        """
        INSERT INTO former_verdicts (review_id, agent_id, role, verdict)
        SELECT reviews.id, substr(actor, 7), substr(detail, length(detail) - 8),
            substr(detail, 1, length(detail) - 13)
        FROM reviews JOIN audit ON audit.action = 'review.verdict' AND audit.subject = 'review ' || reviews.id
        WHERE reviews.status != 'open'
        AND seq IN (SELECT max(seq) FROM audit WHERE action = 'review.verdict' GROUP BY subject, actor)
        AND NOT EXISTS (SELECT 1 FROM verdicts WHERE review_id = reviews.id AND member_id = substr(actor, 7))
        """  # Both reviewing roles have nine letters.
    )
    # A signature on an open review counts only while its signer holds the role.
    op.execute(
        """
        DELETE FROM verdicts WHERE review_id IN (SELECT id FROM reviews WHERE status = 'open')
        AND role != (SELECT role FROM members WHERE members.id = verdicts.member_id)
        """
    )


def _proposals() -> None:
    proposals_0008.upgrade()


def _tokens_and_searches() -> None:
    op.add_column("tokens", Column("created_by", String))
    op.add_column("tokens", Column("last_used_at", Double))
    op.create_index("ix_tokens_made_by", "tokens", ["made_by"])
    op.create_table(
        "revoked_tokens",
        Column("id", String, primary_key=True),
        Column("kind", String, nullable=False),
        Column("member_id", String, ForeignKey("members.id", ondelete="CASCADE"), index=True),
        Column("label", Text, nullable=False),
    )
    collation = "" if op.get_bind().dialect.name == "sqlite" else ' COLLATE "C"'

    def folded(column: str) -> str:
        return f"replace(lower({column}{collation}), ' ', '_')"

    listed = "WHERE expires_at IS NULL OR created_by IS NOT NULL"
    indexes = {
        **{f"members_{one}": f"members ({folded(one)}, id)" for one in ("id", "role")},
        **{
            f"tokens_{one}": f"tokens ({folded(one)}, id) {listed}"
            for one in ("id", "label", "member_id", "kind")
        },
        "tokens_newest": f"tokens (created_at, id) {listed}",
        **{f"{one}_actors": f"{one} (kind, {folded('label')})" for one in ("tokens", "revoked_tokens")},
        **{f"audit_{one}": f"audit ({one}, seq)" for one in ("action", "at")},
        **{f"audit_{one}": f"audit ({folded(one)}, seq)" for one in ("subject", "actor")},
        **{f"audit_action_{one}": f"audit (action, {folded(one)}, seq)" for one in ("subject", "actor")},
    }
    for name, definition in indexes.items():
        op.execute(f"CREATE INDEX search_{name} ON {definition}")


def _webhooks() -> None:
    op.create_table(
        "webhook_cursor",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("seq", Integer, nullable=False),
        Column("is_on", Boolean, nullable=False),
    )
    op.create_table(
        "webhook_events",
        Column("seq", Integer, primary_key=True, autoincrement=False),
        Column("attempts", Integer, nullable=False),
        Column("due_at", Double, nullable=False, index=True),
        Column("created_at", Double, nullable=False, index=True),
    )
