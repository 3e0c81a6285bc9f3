"""A new store is made from `tables.py`. It must be the store that the migrations would have made."""

from contextlib import closing
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from selfperception.crew.store import migrations
from selfperception.crew.store.database import Store
from tests.conftest import DATABASES, place_for_a_store
from tests.formats import stop_at_format

# What SQLAlchemy's inspector leaves out: conditions, expressions, triggers, views and counters.
SQLITE_CATALOG = (
    "SELECT type, name, sql FROM sqlite_master WHERE type != 'table' AND sql IS NOT NULL",
    "SELECT name, sql LIKE '%AUTOINCREMENT%', sql LIKE '%COLLATE%' FROM sqlite_master WHERE type = 'table'",
)
POSTGRESQL_CATALOG = (
    "SELECT replace(indexdef, schemaname, '') FROM pg_indexes WHERE schemaname = current_schema",
    "SELECT trigger_name FROM information_schema.triggers WHERE trigger_schema = current_schema",
    "SELECT relname, relkind FROM pg_class WHERE relnamespace = current_schema::regnamespace",
    "SELECT sequencename, data_type::text, last_value FROM pg_sequences WHERE schemaname = current_schema",
)


def describe_table(connection, name):
    """The order of columns is left out: a migration can add one only at the end."""
    inspector = inspect(connection)
    columns = inspector.get_columns(name)
    for column in columns:
        column["type"] = column["type"].compile(connection.dialect)
    return {
        "columns": sorted(map(str, columns)),
        "primary key": inspector.get_pk_constraint(name),
        "foreign keys": sorted(map(str, inspector.get_foreign_keys(name))),
        "unique": inspector.get_unique_constraints(name),
        "checks": inspector.get_check_constraints(name),
        "rows": connection.execute(text(f"SELECT * FROM {name}")).all(),
    }


def describe_new_store(database, folder):
    catalog = POSTGRESQL_CATALOG
    if database == "sqlite":
        catalog = SQLITE_CATALOG
    with place_for_a_store(database, folder) as db, closing(Store(db, create=True)) as store:
        with store.read() as tx:
            names = inspect(tx.connection).get_table_names()
            description = {name: describe_table(tx.connection, name) for name in names}
            for query in catalog:
                description[query] = set(tx.rows(text(query)))
        return description


@pytest.mark.filterwarnings("ignore:.*expression-based index")
@pytest.mark.parametrize("database", DATABASES)
def test_a_new_store_equals_a_migrated_one(database, tmp_path, monkeypatch):
    made = describe_new_store(database, tmp_path / "made")
    stop_at_format(monkeypatch, migrations.REVISIONS[-1])
    migrated = describe_new_store(database, tmp_path / "migrated")
    assert made.keys() == migrated.keys()
    for name in made:
        assert made[name] == migrated[name], name


def test_each_migration_is_a_listed_format():
    scripts = ScriptDirectory(str(Path(migrations.__file__).parent))
    newest_first = [script.revision for script in scripts.walk_revisions()]
    assert newest_first == list(reversed(migrations.REVISIONS))
