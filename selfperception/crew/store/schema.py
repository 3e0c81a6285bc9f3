"""Making a new store, in the newest format. A test shows that the migrations arrive at the same schema."""

from __future__ import annotations

from functools import lru_cache

from sqlalchemy import Connection, Dialect
from sqlalchemy.schema import CreateIndex, CreateTable

# It adds its tables to `metadata`. In this form, no one can import it from here (AD-727, rule 1).
import selfperception.crew.store.ledger_tables  # noqa: F401
from selfperception.crew.store.tables import IS_CLOSED, IS_NOTE_DUE, metadata

TABLE_NAMES = frozenset(metadata.tables)


def create(connection: Connection) -> None:
    """Make every table and index, in the caller's transaction."""
    for statement in _write_statements(connection.dialect):
        connection.exec_driver_sql(statement)


@lru_cache(maxsize=1)
def _write_statements(dialect: Dialect) -> list[str]:
    statements = []
    for table in metadata.sorted_tables:
        statements.append(str(CreateTable(table).compile(dialect=dialect)))
        # Of two indexes that seem equally good, SQLite takes the later. So the wider ones come last.
        for index in sorted(table.indexes, key=lambda index: (len(index.columns), index.name)):
            statements.append(str(CreateIndex(index).compile(dialect=dialect)))
    for name, definition in _define_special_indexes(dialect).items():
        statements.append(f"CREATE INDEX {name} ON {definition}")
    return statements


def _define_special_indexes(dialect: Dialect) -> dict[str, str]:
    """The indexes with a condition or an expression.

    Declared in `tables.py`, they would make every program load SQLAlchemy's PostgreSQL dialect.
    """
    byte_order = ""
    has_time = ""
    if dialect.name == "postgresql":
        byte_order = ' COLLATE "C"'
        # Every row has a time. The condition keeps a look-up by key from using the index, which PostgreSQL
        # does when most members have few conversations. It would then read all those of one that has many.
        has_time = " WHERE changed_at IS NOT NULL"

    def folded(column: str) -> str:
        """As `searching.folded_column` spells it."""
        return f"replace(lower({column}{byte_order}), ' ', '_')"

    is_listed = "expires_at IS NULL OR created_by IS NOT NULL"
    return {
        "ix_conversations_changed_at": f"conversations (member_id, changed_at){has_time}",
        "ix_proposals_closed": f"proposals (closed_order, id) WHERE {IS_CLOSED.text}",
        "ix_proposals_note_due": f"proposals (workspace_id, id) WHERE {IS_NOTE_DUE.text}",
        "search_members_id": f"members ({folded('id')}, id)",
        "search_tokens_member_id": f"tokens ({folded('member_id')}, id) WHERE {is_listed}",
        "search_tokens_newest": f"tokens (created_at, id) WHERE {is_listed}",
        "search_audit_action": "audit (action, seq)",
        "search_audit_at": "audit (at, seq)",
        "search_audit_subject": f"audit ({folded('subject')}, seq)",
        "search_audit_actor": f"audit ({folded('actor')}, seq)",
        "search_audit_action_subject": f"audit (action, {folded('subject')}, seq)",
        "search_audit_action_actor": f"audit (action, {folded('actor')}, seq)",
    }
