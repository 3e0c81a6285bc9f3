"""Drops the indexes that no search reads."""

from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    for name in ("members_role", "tokens_id", "tokens_label", "tokens_kind", "audit_texts"):
        op.execute(f"DROP INDEX search_{name}")
