"""The store's formats, oldest first. A released migration never changes, so none imports our own code."""

from __future__ import annotations

from pathlib import Path

from sqlalchemy import Connection, insert, inspect, select, true

from selfperception.crew.store import schema
from selfperception.crew.store.location import Location, StoreError
from selfperception.crew.store.tables import images, proposal_words, version

VERSION_TABLE = version.name
REVISIONS = tuple(f"{number:04}" for number in range(1, 15))
_FIRST_WITHOUT_IMAGE_METADATA = "0011"


def read_revision(connection: Connection, location: Location) -> str | None:
    """The store's format, or None if there is no store yet. Refuses another program's, and a newer one."""
    tables = set(inspect(connection).get_table_names())
    if VERSION_TABLE not in tables:
        if location.url:  # A PostgreSQL database may be shared, as long as no table's name clashes with ours.
            tables &= schema.TABLE_NAMES
        if tables:
            hint = "To bring in ProbOS's crew, use `selfperception crew import`."
            raise StoreError(f"{location}: this is another program's database. {hint}")
        return None
    revision: str | None = connection.scalar(select(version.c.version_num))
    if revision not in REVISIONS:
        raise StoreError(
            f"{location}: this store is from a newer release, and was left untouched. Upgrade selfperception."
        )
    return revision


def upgrade(connection: Connection, revision: str | None) -> bool:
    """Bring the store from this format to the newest, in the caller's transaction. True if it erased data."""
    if revision is None:
        schema.create(connection)
        connection.execute(insert(version), {"version_num": REVISIONS[-1]})
        return False
    return migrate(connection, revision)


def migrate(connection: Connection, revision: str | None) -> bool:
    """As `upgrade`, by running each later migration."""
    # These are slow to load, and only a store from an earlier release needs them.
    from alembic import command
    from alembic.config import Config

    from selfperception.crew.store.migrations.image_metadata import strip_stored_images
    from selfperception.crew.store.proposal_words import index_proposals

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, REVISIONS[-1])
    if inspect(connection).has_table(proposal_words.name):
        index_proposals(connection, true())
    if revision is None or revision >= _FIRST_WITHOUT_IMAGE_METADATA:
        return False
    return inspect(connection).has_table(images.name) and strip_stored_images(connection)
