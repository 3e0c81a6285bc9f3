import json
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import column, insert, literal_column, select, table, text

from selfperception import Crew, SelfPerceptionError
from selfperception.crew import audit
from selfperception.crew.membership import members
from selfperception.crew.store import backups, migrations, proposal_words, schema, tables
from selfperception.crew.store.batches import each_row
from selfperception.crew.store.database import Store
from tests.formats import stop_at_format
from tests.ship import Ship, add_in_released_format, everything


def test_a_store_of_each_earlier_format_is_migrated_whole(db, monkeypatch):
    for count in range(1, len(migrations.REVISIONS) + 1):
        with monkeypatch.context() as earlier:
            stop_at_format(earlier, f"{count:04}")
            with closing(Store(db, create=True)) as store, store.write("") as tx:
                add_in_released_format(tx, f"member_{count}")
    with Crew.open(db) as crew:
        for count in range(1, len(migrations.REVISIONS) + 1):
            assert "hair: medium" in crew.member(f"member_{count}").self_block()
        assert crew.trust("member_1").score == 0.5


def test_a_named_store_is_made_only_on_request(db, tmp_path):
    with pytest.raises(SelfPerceptionError, match="no store there"):
        Crew.open(db)
    assert list(tmp_path.iterdir()) == []


def test_the_default_store_is_made_on_request_and_is_private():
    with Crew.open(create=True) as crew:
        crew.add("a", role="counselor")
    with Crew.open() as crew:
        assert "hair: medium" in crew.member("a").self_block()
        assert crew._store.location.path.stat().st_mode & 0o077 == 0


def test_making_a_store_again_changes_nothing(ship):
    before = everything(ship.store)
    Crew.open(ship.db, create=True).close()
    assert everything(ship.store) == before


@pytest.mark.slow
def test_workers_that_start_together_make_one_store(db):
    program = "import sys, selfperception; selfperception.Crew.open(sys.argv[1], create=True)"
    workers = [subprocess.Popen([sys.executable, "-c", program, db]) for _ in range(3)]
    assert [worker.wait() for worker in workers] == [0, 0, 0]
    with Ship(db) as ship:
        assert [entry.action for entry in ship.log()].count("pipeline.start") == 1


def test_a_store_that_fails_half_made_is_no_store_and_can_be_made_again(db, monkeypatch):
    create = schema.create

    def fail_before_the_format_is_written(connection):
        create(connection)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(schema, "create", fail_before_the_format_is_written)
        with pytest.raises(KeyboardInterrupt):
            Crew.open(db, create=True)
    with pytest.raises(SelfPerceptionError, match="there is no store"):
        Crew.open(db)
    with Ship(db) as ship:
        assert "hair: long" in ship.counselor.self_block()


@pytest.mark.parametrize("create", [False, True])
def test_a_store_from_a_newer_release_is_refused_untouched(ship, create):
    ship.do(lambda tx: tx.run(text(f"UPDATE {migrations.VERSION_TABLE} SET version_num = '9999'")))
    before = everything(ship.store)
    with pytest.raises(SelfPerceptionError, match="newer release"):
        Crew.open(ship.db, create=create)
    assert everything(ship.store) == before


@pytest.mark.parametrize(
    ("name", "cause"), [("other.db", "another program's"), ("notes.txt", "not a database")]
)
def test_another_file_is_refused_untouched(tmp_path, name, cause):
    (tmp_path / "notes.txt").write_text("Captain's log. " * 20)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE crew_profiles (agent_id, data)")
    before = (tmp_path / name).read_bytes()
    with pytest.raises(SelfPerceptionError, match=cause):
        Crew.open(tmp_path / name, create=True)
    assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize(
    ("db", "cause"),
    [
        ("", "is empty"),
        ("mysql://u@h/d", "postgresql://"),
        ("://", "not valid"),
        (5, "is a path"),
        (b"crew.db", "is a path"),
    ],
)
def test_a_name_that_is_no_store_is_refused(db, cause):
    with pytest.raises(SelfPerceptionError, match=cause):
        Crew.open(db)


def test_an_error_does_not_show_the_password(tmp_path):
    with pytest.raises(SelfPerceptionError, match="cannot be used") as error:
        Crew.open(f"postgres://captain:hunter2@/crew?host={tmp_path}")
    assert "hunter2" not in str(error.value)


def test_a_look_is_stored_with_its_defaults(ship):
    assert '"skin":"#d9a57c"' in everything(ship.store)["looks"][0]


def test_a_backup_taken_during_writes_is_consistent(tmp_path):
    with Ship(str(tmp_path / "crew.db")) as ship, ThreadPoolExecutor(1) as pool:
        writing = pool.submit(lambda: [ship.crew.add(f"m{n}", role="counselor") for n in range(40)])
        for n in range(5):
            backups.back_up(ship.db, tmp_path / f"{n}.db")
        writing.result()
        with pytest.raises(SelfPerceptionError, match="it exists"):
            backups.back_up(ship.db, tmp_path / "crew.db")
    for n in range(5):
        with Crew.open(tmp_path / f"{n}.db") as copy, copy._store.read() as tx:
            assert (audit.verify(tx).fault, audit.verify(tx).entries) == (None, members.count(tx) + 1)


def test_no_migration_imports_code_that_may_change():
    for script in (Path(migrations.__file__).parent / "versions").glob("*.py"):
        assert not re.search(
            r"^\s*(from|import) (selfperception|avatar_|\.)", script.read_text(), re.MULTILINE
        )


def test_the_proposals_of_an_earlier_format_can_be_searched(db, monkeypatch):
    names = "member_id", "kind", "status", "round", "changes", "reason", "note", "created_at"
    old = table("proposals", *map(column, names))
    monkeypatch.setattr(proposal_words, "AT_ONCE", 2)
    with monkeypatch.context() as earlier:
        stop_at_format(earlier, "0005")
        with closing(Store(db, create=True)) as store, store.write("") as tx:
            add_in_released_format(tx, "troi")
            for color in ("#ffffff", "#000080", "#000080"):
                changes = json.dumps([{"field": "outfit.primary_color", "before": "#111111", "after": color}])
                row = "troi", "appearance", "open", 1, literal_column(f"'{changes}'"), "", "", 0
                tx.run(insert(old).values(row))
    with Crew.open(db) as crew:
        assert [one.id for one in crew.proposals(search="troi navy")] == [2, 3]


def test_rows_that_are_left_unread_are_closed_with_their_transaction(ship, caplog):
    with ship.store.read() as tx:
        rows = each_row(tx, select(tables.members))
        next(rows)
    ship.store.close()
    rows.close()
    assert "Error closing cursor" not in caplog.text
