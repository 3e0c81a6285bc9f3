"""What opening a store loads and does."""

import subprocess
import sys

from sqlalchemy import Engine, event
from sqlalchemy.sql.compiler import Compiled

from selfperception import Crew, parse_profile

SOLO = """
import sys
from selfperception import Crew, parse_profile

Crew.solo(parse_profile("hair.style: bun")).self_block()
print(*sys.modules)
"""
NOT_FOR_A_BLOCK = {
    "alembic",
    "platformdirs",
    "sqlalchemy.dialects.postgresql",
    "selfperception.avatar.portrait",
    "selfperception.crew.appearance.look_edits",
    "selfperception.crew.appearance.reframing",
    "selfperception.crew.features",
    "selfperception.crew.protected_files",
}


def test_a_solo_crew_loads_nothing_that_its_block_does_without():
    loaded = subprocess.run([sys.executable, "-c", SOLO], capture_output=True, text=True, check=True).stdout
    assert NOT_FOR_A_BLOCK.intersection(loaded.split()) == set()


def test_a_second_solo_crew_compiles_no_statement(monkeypatch):
    profile = parse_profile("hair.style: bun")
    first = Crew.solo(profile)
    first.self_block()
    compiled = []
    compile_statement = Compiled.__init__

    def record(compiler, dialect, statement, **options):
        compiled.append(statement)
        compile_statement(compiler, dialect, statement, **options)

    monkeypatch.setattr(Compiled, "__init__", record)
    assert Crew.solo(profile).self_block() == first.self_block()
    assert compiled == []


def test_solo_crews_share_no_data():
    first = Crew.solo(parse_profile("hair.style: bun"))
    second = Crew.solo(parse_profile("hair.style: long"))
    assert "in a bun" in first.self_block()
    assert "in a bun" not in second.self_block()


def test_opening_a_store_with_no_expired_hold_reads_no_images(ship):
    statements = []

    def record(connection, cursor, statement, *rest):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", record)
    try:
        Crew.open(ship.db).close()
    finally:
        event.remove(Engine, "before_cursor_execute", record)
    assert any("FROM image_holds" in statement for statement in statements)
    assert not any("FROM images" in statement for statement in statements)
