"""Stores as each release wrote them. These fixtures never change, and their tokens open nothing else."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import JSON, MetaData, create_engine, insert, select, text

from selfperception import Crew
from selfperception.crew import audit
from selfperception.crew.proposals import listing
from selfperception.crew.protected_files import file_changes, workspaces
from selfperception.crew.store import migrations
from selfperception.crew.store.database import Store
from selfperception.review.consultation import log
from selfperception.server.app import create_app
from tests.formats import stop_at_format
from tools.release_store import NOW

DUMPS = sorted(Path(__file__).with_name("releases").glob("*.sql"))


def tables_of(connection):
    (found := MetaData()).reflect(connection)
    return [table for table in found.sorted_tables if table.name != migrations.VERSION_TABLE]


def restore(dump, db, file, monkeypatch):
    """Gives each table's rows. On PostgreSQL they are put into the tables of that release."""
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    engine = create_engine(f"sqlite:///{file}")
    with engine.connect() as old:
        rows = {
            table.name: [dict(row) for row in old.execute(select(table)).mappings()]
            for table in tables_of(old)
        }
    engine.dispose()
    if db != str(file):
        with monkeypatch.context() as earlier:
            stop_at_format(earlier, dump.stem)
            with closing(Store(db, create=True)) as store, store.write("") as tx:
                for table in tables_of(tx.connection):
                    for column in (one for one in table.c if isinstance(one.type, JSON)):
                        column.type.none_as_null = True
                    tx.run(insert(table), rows[table.name])
                    if (
                        column := table.autoincrement_column
                    ) is not None and column.server_default is not None:
                        tx.run(text(f"SELECT setval('{table.name}_{column.name}_seq', 1000)"))
    return rows


def test_the_newest_format_has_a_fixture():
    assert DUMPS[-1].stem == migrations.REVISIONS[-1], "Run python -m tools.release_store."


def test_a_backup_keeps_an_older_format_and_a_migration_is_announced(cli, folder, monkeypatch):
    restore(DUMPS[0], str(folder / "old.db"), folder / "old.db", monkeypatch)
    assert cli("backup", "copy.db", "--db", "old.db").status == 0
    for name in ("old.db", "copy.db"):
        told = [f"migrated from format {DUMPS[0].stem}" in cli("init", "--db", name).err for _ in range(2)]
        assert told == [True, False]


@pytest.mark.filterwarnings("ignore:.*expression-based index")
def test_an_upgrade_stores_every_word_that_the_queue_shows(db, tmp_path, monkeypatch):
    rows = restore(DUMPS[0].with_stem("0008"), db, tmp_path / "crew.db", monkeypatch)
    approved = next(row for row in rows["proposals"] if row["status"] == "approved" and row["member_id"])
    shown = listing.Browsing(f"approved captain {approved['reason']}")
    with Crew.open(db) as crew, crew._store.read() as tx:
        for search in (shown, approved["member_id"]):
            assert approved["id"] in [row.id for row in listing.closed_rows(tx, 100, 0, search)]


@pytest.mark.filterwarnings("ignore:.*expression-based index")
@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
@pytest.mark.slow
def test_a_released_store_opens_whole_and_goes_on_working(dump, db, tmp_path, monkeypatch):
    rows = restore(dump, db, tmp_path / "crew.db", monkeypatch)
    facts = json.loads(dump.with_suffix(".json").read_text())
    assert all(rows.values())
    # A change of look is told from the revisions.
    changed = [row["member_id"] for row in rows["notices"] if row["kind"] == "look"]
    rows["notices"] = [row for row in rows["notices"] if row["kind"] != "look"]
    with Crew.open(db) as crew, TestClient(create_app(crew._store)) as http:
        crew._store.clock = lambda: NOW
        with crew._store.read() as tx:
            for table in (one for one in tables_of(tx.connection) if one.name in rows):
                now = [
                    dict(row)
                    for row in tx.run(select(*(table.c[name] for name in rows[table.name][0]))).mappings()
                ]
                assert [row for row in rows.pop(table.name) if row not in now] == []
        assert rows.keys() <= {"revoked_tokens"}  # The audit log holds their labels.
        agent, captain = (
            {"Authorization": f"Bearer {facts['tokens'][kind]}"} for kind in ("agent", "captain")
        )
        block = http.get("/v1/self/block", headers=agent).text
        assert all(
            part in block
            for part in ("hair in a bun", "working_state: responding", "rejected your proposal 2")
        )
        notices = crew.member("counselor").projection().notices
        told = [one for one in notices if one.kind not in ("pipeline", "review")]  # Those are not stored.
        assert [notice.text_without_note for notice in told] == [
            "The Captain approved your proposal 1, and your look has changed: hair style from long to bun.",
            "The Captain rejected your proposal 2 (you asked for hair style short).",
            "The Captain returned your proposal 3 (you asked for hair style shaved). "
            "You may propose again; a change of any of its fields will be round 2 of 3.",
            "In a recent reply you meant to sound warm, and the voice was concerned (match 0.00 of 1).",
        ]
        for member_id in changed:
            block = crew.member(member_id).self_block()
            assert "your look: outfit style from uniform to jacket; badge from star to none." in block
        assert [one.text.removeprefix(one.text_without_note) for one in told] == [
            *[' The Captain\'s note: "Noted."'] * 3,
            "",
        ]
        assert (crew.profile("scout").notes, crew.trust("counselor").score) == (
            "Caf\u00e9 \U0001f6a2",
            facts["trust"],
        )
        assert [one["id"] for one in http.get("/v1/proposals", headers=captain).json()] == facts["open"]
        assert [crew.approve(number).status for number in facts["open"]] == ["approved"] * len(facts["open"])
        assert crew.member("scout").propose("hair.style: bun", reason="Tidier.").id > 5
        with crew._store.read() as tx:
            assert audit.verify(tx).fault is None
            if dump.stem >= "0004":
                assert workspaces.approved(tx, 1)["SOUL.md"] == "I count twice.\n"
                assert file_changes.latest(tx, 1, 1)[0].diff.endswith("+Likes tea.")
                assert log.consultation(tx, 1).unflagged[0].recommendation == "Cents."
                assert (log.score(tx, "/ship").caught, log.score(tx, "/ship").slipped) == (1, 1)
        if dump.stem >= "0006":
            assert 'appearance: "A teal square."' in crew.member("mira").self_block()
            assert crew.portrait("mira", 64).getpixel((32, 32)) == (0, 128, 128)
