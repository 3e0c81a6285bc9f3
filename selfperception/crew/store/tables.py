"""The tables of the newest format. A change here needs a migration; a test compares the two.

The indexes with a condition or an expression are in `schema.py`.
"""

from __future__ import annotations

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    Text,
    TypeDecorator,
    false,
    text,
)

metadata = MetaData()


class _LoggedString(TypeDecorator[str]):
    """SQLite lets anyone put a BLOB in a text column, and a log that was edited must still be readable."""

    impl: Any = String
    cache_ok = True

    def process_result_value(self, value: str | bytes | None, dialect: Dialect) -> str | None:
        if isinstance(value, bytes):
            return repr(value)
        return value


class _LoggedText(_LoggedString):
    impl = Text
    cache_ok = True


def member_column(*, nullable: bool = False, primary_key: bool = False) -> Column[Any]:
    """Every row that is about a member goes when the member does."""
    key = ForeignKey("members.id", ondelete="CASCADE")
    return Column("member_id", String, key, nullable=nullable, primary_key=primary_key, index=not primary_key)


def _workspace_column(*, primary_key: bool = False) -> Column[Any]:
    key = ForeignKey("workspaces.id", ondelete="CASCADE")
    return Column(
        "workspace_id", Integer, key, nullable=False, primary_key=primary_key, index=not primary_key
    )


# One row: the store's format. Alembic reads and writes it during a migration.
version = Table(
    "selfperception_version",
    metadata,
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="selfperception_version_pkc"),
)
members = Table(
    "members",
    metadata,
    Column("id", String, primary_key=True),
    Column("role", String, nullable=False, index=True),
    Column("revision", Integer, nullable=False),
    Column("pipeline_version", String, nullable=False),  # The last one that the member acknowledged.
    Column("renderer_version", String),  # The same for its plug-in. Null for the built-in renderer.
    Column("told_revision", Integer, nullable=False, server_default="1"),  # The same for its look.
)
looks = Table(
    "looks",
    metadata,
    member_column(primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("profile", Text, nullable=False),  # JSON, with every default filled in.
    Column("cause", String, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("worn_art", Text),  # For a profile with art, the little of it that a block needs, as JSON.
)
images = Table(
    "images",
    metadata,
    Column("hash", String, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
# The images of all of a member's revisions.
member_images = Table(
    "member_images",
    metadata,
    member_column(primary_key=True),
    Column("hash", String, ForeignKey("images.hash"), primary_key=True, index=True),
)
# `image_holds.py` describes these. A hold may come before its image, so it has no key to `images`.
image_holds = Table(
    "image_holds",
    metadata,
    Column("holder", String, primary_key=True),
    Column("hash", String, primary_key=True, index=True),
    Column("expires_at", Double, nullable=False, index=True),
)


def _state_columns() -> list[Column[Any]]:
    """`live.states.State` describes them."""
    times = ("observed_at", "received_at", "intent_at", "changed_at")
    return [
        Column("snapshot", Text),
        Column("intent", String),
        Column("replies", Text),
        Column("turns", Text),
        Column("ordering", Text),
        *(Column(name, Double) for name in times),
    ]


# Each member has a row from the start, so that an ingest always has one to lock. Its `changed_at` also
# follows the member's conversations.
telemetry = Table(
    "telemetry",
    metadata,
    member_column(primary_key=True),
    *_state_columns(),
    Column("alive_at", Double),  # When a runtime last said that it is still there.
    Column("reported_look", Text),  # `live.reported_look` describes it.
)
conversations = Table(
    "conversations",
    metadata,
    # An ingest holds this row's lock. With a key to `members`, it could deadlock with a member's removal.
    Column("member_id", String, ForeignKey("telemetry.member_id", ondelete="CASCADE"), primary_key=True),
    Column("id", String, primary_key=True),
    *_state_columns(),
)
tokens = Table(
    "tokens",
    metadata,
    Column("id", String, primary_key=True),
    Column("hash", String, nullable=False, unique=True),
    Column("kind", String, nullable=False),
    member_column(nullable=True),
    Column("label", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("conversation", String),  # The only one that a viewer may see.
    Column("expires_at", Double, index=True),
    Column("made_by", String, index=True),  # The id of the token that asked for this viewer's token.
    Column("created_by", String),  # The actor. A short-lived viewer's token has none, nor one from 1.1.0.
    Column("last_used_at", Double),
)
sessions = Table(
    "sessions",
    metadata,
    Column("hash", String, primary_key=True),
    Column("token_id", String, ForeignKey("tokens.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("expires_at", Double, nullable=False),
)
rollouts = Table(
    "rollouts",
    metadata,
    Column("feature", String, primary_key=True),
    Column("scope", String, nullable=False),
    Column("roles", Text, nullable=False),  # With a space between them.
)
# Without `sqlite_autoincrement`, SQLite reuses the id of a deleted row, and a late request hits a new one.
reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("subject", String, nullable=False),  # A feature, a member or a pipeline version.
    Column("change", JSON, nullable=False),
    Column("summary", Text, nullable=False),
    Column("status", String, nullable=False, index=True),
    Column("created_at", Double, nullable=False),
    Index("ix_reviews_status_id", "status", "id"),
    Index("ix_reviews_subject", "subject", "status", "id"),
    sqlite_autoincrement=True,
)
verdicts = Table(
    "verdicts",
    metadata,
    Column("review_id", Integer, ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    member_column(primary_key=True),
    Column("role", String, nullable=False),
    Column("verdict", String, nullable=False),
    Column("note", Text, nullable=False),
)
# The verdicts that removed members gave on closed reviews. Their notes are erased.
former_verdicts = Table(
    "former_verdicts",
    metadata,
    Column("review_id", Integer, ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    Column("agent_id", String, primary_key=True),
    Column("role", String, nullable=False),
    Column("verdict", String, nullable=False),
)
# The roles that an open review does not wait for while no one holds them.
waivers = Table(
    "waivers",
    metadata,
    Column("review_id", Integer, ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    Column("role", String, primary_key=True),
    Column("entry", Integer),  # The Captain's agreement, in the audit log. Null if the review never waited.
)
notices = Table(
    "notices",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("member_id", String, ForeignKey("members.id", ondelete="CASCADE"), nullable=False),
    Column("kind", String, nullable=False),
    # `text` is empty in new rows. A notice is worded from its `details`.
    Column("text", Text, nullable=False),
    Column("details", Text),  # Its values, as JSON.
    Column("note", Text),  # The Captain's, for the member alone.
    # It was acknowledged without its note, so it waits only for a private turn.
    Column("told_to_group", Boolean, nullable=False, server_default=false()),
    Index("ix_notices_waiting", "told_to_group", "member_id", "id"),
    Index("ix_notices_member_kind", "member_id", "kind"),
    sqlite_autoincrement=True,
)
# A query must spell these as the partial indexes do, or SQLite does not use those.
IS_CLOSED = text("status != 'open'")
IS_NOTE_DUE = text("note != '' AND note_shown_at IS NULL")
proposals = Table(
    "proposals",
    metadata,
    Column("id", Integer, primary_key=True),
    member_column(nullable=True),  # A look is a member's, and a file is a workspace's.
    Column(
        "workspace_id",
        Integer,
        ForeignKey("workspaces.id", ondelete="CASCADE", name="fk_proposals_workspace"),
        index=True,
    ),
    Column("file", String),
    Column("kind", String, nullable=False),
    Column("status", String, nullable=False, index=True),
    Column("round", Integer, nullable=False),
    Column("changes", JSON, nullable=False),
    Column("reason", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("revision", Integer),  # Of the look that it was made for, or that its approval changed.
    Column("closed_at", Double),  # When it stopped being open.
    Column("closed_order", Integer, nullable=False, server_default="0"),  # Rises with each that closes.
    Column("note_shown_at", Double),  # When a stack showed the note on a file's proposal.
    Index("ix_proposals_status_id", "status", "id"),
    Index("ix_proposals_member_status", "member_id", "status", "id"),
    Index("ix_proposals_workspace_status", "workspace_id", "status", "id"),
    sqlite_autoincrement=True,
)
proposal_words = Table(
    "proposal_words",
    metadata,
    Column("proposal_id", Integer, ForeignKey("proposals.id", ondelete="CASCADE"), primary_key=True),
    # In the order of bytes, so that the words with one start are side by side.
    Column("word", String().with_variant(String(collation="C"), "postgresql"), primary_key=True),
    Column("closed_order", Integer, nullable=False),  # The proposal's, so that matches need no sorting.
    Index("ix_proposal_words_word", "word", "closed_order", "proposal_id"),
)
# "token.label" is how an upgrade logs the label of a token that was stored without this entry.
LABELLING_ACTS = ("token.create", "token.label")
audit = Table(
    "audit",
    metadata,
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", _LoggedString, nullable=False),
    Column("actor", _LoggedString, nullable=False),
    Column("action", _LoggedString, nullable=False),
    Column("subject", _LoggedString, nullable=False),
    Column("detail", _LoggedText, nullable=False),
    Column("text_hash", _LoggedString, nullable=False),
    Column("previous", _LoggedString, nullable=False),
    Column("hash", _LoggedString, nullable=False),
    Index("ix_audit_action_subject", "action", "subject"),
)
audit_texts = Table(
    "audit_texts",
    metadata,
    Column("seq", Integer, primary_key=True, autoincrement=False),
    member_column(nullable=True),
    Column("salt", _LoggedString, nullable=False),
    Column("text", _LoggedText, nullable=False),
)
# The results of the Captain's actions that came with an idempotency key.
acts = Table(
    "acts",
    metadata,
    Column("key", String, primary_key=True),
    member_column(nullable=True),
    Column("digest", String, nullable=False),
    Column("result", Text, nullable=False),
    Column("created_at", Double, nullable=False, index=True),
)
# Scored replies that came with an idempotency key. Their text is not kept.
replies = Table(
    "replies",
    metadata,
    member_column(primary_key=True),
    Column("key", String, primary_key=True),
    Column("digest", String, nullable=False),
    Column("score", JSON, nullable=False),
    Column("created_at", Double, nullable=False),
)
# One row: the last audit entry that the webhook has looked at.
webhook_cursor = Table(
    "webhook_cursor",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seq", Integer, nullable=False),
    Column("is_on", Boolean, nullable=False),
)
# The audit entries whose events the webhook has yet to deliver.
webhook_events = Table(
    "webhook_events",
    metadata,
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("attempts", Integer, nullable=False),
    Column("due_at", Double, nullable=False, index=True),
    Column("created_at", Double, nullable=False, index=True),
)
vision_checks = Table(
    "vision_checks",
    metadata,
    Column("id", Integer, primary_key=True),
    member_column(),
    Column("result", JSON(none_as_null=True)),  # Null until the model has answered.
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)
consents = Table("consents", metadata, member_column(primary_key=True))
observations = Table(
    "observations",
    metadata,
    Column("id", Integer, primary_key=True),
    member_column(),
    Column("observer_id", String, ForeignKey("members.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("created_at", Double, nullable=False),
)
workspaces = Table(
    "workspaces",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("path", String, nullable=False, index=True),  # With links resolved.
    Column("given_path", String, nullable=False, index=True),
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)
approved_files = Table(
    "approved_files",
    metadata,
    Column("id", Integer, primary_key=True),
    _workspace_column(),
    Column("name", String, nullable=False),
    Column("text", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)
disk_states = Table(
    "disk_states",
    metadata,
    _workspace_column(primary_key=True),
    Column("name", String, primary_key=True),
    Column("state", Text, nullable=False),
)
# The unprotected layers' files as they were last read, which the next change is compared with.
seen_files = Table(
    "seen_files",
    metadata,
    _workspace_column(primary_key=True),
    Column("name", String, primary_key=True),
    Column("digest", String, nullable=False),
    Column("text", Text, nullable=False),
)
file_changes = Table(
    "file_changes",
    metadata,
    Column("id", Integer, primary_key=True),
    _workspace_column(),
    Column("name", String, nullable=False),
    Column("summary", Text, nullable=False),
    Column("diff", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)
consultations = Table(
    "consultations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("project", String, nullable=False, index=True),  # A folder's path.
    Column("model", String, nullable=False),
    Column("packet", Text, nullable=False),  # As it was sent.
    Column("answer", JSON(none_as_null=True)),  # Null if no reply was valid.
    Column("raw", JSON, nullable=False),
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)
decisions = Table(
    "decisions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("consultation_id", Integer, ForeignKey("consultations.id", ondelete="CASCADE"), index=True),
    Column("project", String, nullable=False, index=True),
    Column("kind", String, nullable=False),
    Column("status", String, nullable=False),
    Column("summary", Text, nullable=False),
    Column("recommendation", Text, nullable=False),
    Column("why", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)
