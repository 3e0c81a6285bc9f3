"""The store's formats, oldest first. A released migration never changes."""

from __future__ import annotations

from pathlib import Path

from sqlalchemy import Connection

VERSION_TABLE = "selfperception_version"
REVISIONS = ("0001", "0002", "0003", "0004")


def upgrade(connection: Connection) -> None:
    """Bring the store to the newest format, inside the caller's transaction."""
    # Alembic is slow to load, and a store that is up to date never needs it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, REVISIONS[-1])
