"""What the console needs: repeated acts, past decisions, the last use of tokens, searches and webhooks."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, String, Text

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
    pass


def _proposals() -> None:
    pass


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
    pass
