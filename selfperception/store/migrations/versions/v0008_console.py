"""What the console needs: repeated acts, past decisions, the last use of tokens, searches and webhooks."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, String, Text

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
    pass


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
