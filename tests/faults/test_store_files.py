"""A store that is deleted, replaced or damaged under its users, and the way back."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import delete, event, text, update

from selfperception import Crew, SelfPerceptionError
from selfperception.crew import audit
from selfperception.crew.membership import members
from selfperception.crew.store import backups, tables
from tests.ship import Ship

only_sqlite = pytest.mark.parametrize("db", ["sqlite"], indirect=True)


def statuses(ship):
    calls = [
        (None, "GET /healthz"),
        ("counselor", "GET /v1/self/block"),
        ("captain", "POST /v1/proposals/1/approve"),
    ]
    return [ship.call(*call).status_code for call in calls]


@pytest.fixture
def serving(ship):
    ship.counselor.propose("hair.style: bun", reason="Tidier.")
    assert ship.call("counselor", "GET /v1/self/block").status_code == 200
    return ship


def zero_a_page_of(table, file):
    with closing(sqlite3.connect(file)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    with Path(file).open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(bytes(size))


def test_a_deleted_store_is_refused_with_the_cause(serving, caplog):
    if serving.store.is_sqlite:
        Path(serving.db).unlink()
    else:
        names = ", ".join(tables.metadata.tables)
        serving.do(lambda tx: tx.run(text(f"DROP TABLE {names}")))
    assert statuses(serving) == [503] * 3
    assert ("was deleted" if serving.store.is_sqlite else "does not exist") in caplog.text


@only_sqlite
def test_a_store_that_is_moved_away_and_back_works_again(serving, tmp_path):
    Path(serving.db).rename(tmp_path / "away.db")
    assert statuses(serving) == [503] * 3
    (tmp_path / "away.db").rename(serving.db)
    assert statuses(serving) == [200] * 3


@only_sqlite
def test_a_deleted_log_is_refused_with_the_cause(serving, caplog):
    Path(f"{serving.db}-wal").unlink()
    assert statuses(serving) == [503] * 3
    assert "-wal file was deleted" in caplog.text


@pytest.mark.parametrize("statement", ["SELECT", "BEGIN IMMEDIATE"])
def test_ctrl_c_in_a_query_reaches_the_caller_and_leaves_the_store_usable(tmp_path, statement):
    def interrupt(cursor, sql, *rest):
        if sql.startswith(statement):
            raise KeyboardInterrupt

    with Crew.open(tmp_path / "crew.db", create=True) as crew:
        engine = crew._store.connections.engine
        event.listen(engine, "do_execute", interrupt)
        with pytest.raises(KeyboardInterrupt):  # SQLAlchemy closes the connection, which is the last.
            crew.add("first", role="counselor")
        event.remove(engine, "do_execute", interrupt)
        crew.add("first", role="counselor")
        assert "hair: medium" in crew.member("first").self_block()
        (tmp_path / "crew.db-wal").unlink()
        with pytest.raises(SelfPerceptionError, match="-wal file was deleted"):
            crew.proposals()


@only_sqlite
def test_a_backup_moved_over_the_store_is_refused_until_it_is_restored(serving, tmp_path, caplog, cli):
    for name in ("one.db", "two.db"):
        backups.back_up(serving.db, tmp_path / name)
    (tmp_path / "one.db").replace(serving.db)
    assert statuses(serving) == [503] * 3
    assert "replaced, but not its -wal file. `selfperception restore FILE`" in caplog.text
    assert cli("restore", "two.db", "--db", serving.db).status == 0
    assert statuses(serving) == [200] * 3


@only_sqlite
def test_a_write_is_undone_if_the_file_goes_before_it_commits(ship):
    with pytest.raises(SelfPerceptionError, match="during a write"):
        ship.do(lambda tx: Path(ship.db).unlink())


@only_sqlite
def test_a_running_server_moves_to_a_restored_store_and_sees_a_revocation_there(serving, cli):
    assert cli("backup", "copy.db", "--db", serving.db).status == 0
    serving.crew.add("later", role="counselor")
    assert "is now" in cli("restore", "copy.db", "--db", serving.db).err
    assert cli("token", "revoke", serving.tokens["counselor"], "--db", serving.db).status == 0
    assert statuses(serving) == [200, 401, 200]
    assert len(serving.call("captain", "GET /v1/crew").json()) == 3
    serving.crew.close()
    with Crew.open(f"{serving.db}.before-restore-1") as earlier:
        assert "hair: medium" in earlier.member("later").self_block()


@pytest.mark.parametrize("what_is_there", ["a crashed store", "a backup copied over it", "noise", "nothing"])
@pytest.mark.slow
def test_restore_gives_exactly_the_backup(cli, folder, what_is_there):
    with Ship(str(folder / "crew.db")):
        assert cli("backup", "copy.db", "--db", "crew.db").status == 0
    crash = "import os, selfperception; crew = selfperception.Crew.open('crew.db')\n"
    crash += "crew.add('later', role='counselor'); os._exit(9)"
    subprocess.run([sys.executable, "-c", crash], check=False)
    assert Path("crew.db-wal").stat().st_size
    if what_is_there == "a backup copied over it":
        shutil.copy("copy.db", "crew.db")
    elif what_is_there == "noise":
        Path("crew.db").write_bytes(b"noise" * 1000)
    elif what_is_there == "nothing":
        Path("crew.db").unlink()
    backup = Path("copy.db").read_bytes()
    assert cli("restore", "copy.db", "--db", "crew.db").status == 0
    with Crew.open("crew.db") as crew, crew._store.read() as tx:
        assert (members.count(tx), audit.verify(tx).fault) == (3, None)
    assert (Path("copy.db").read_bytes(), Path("crew.db").stat().st_mode & 0o077) == (backup, 0)
    assert [name for name in os.listdir() if "unfinished" in name or "copy.db-" in name] == []  # noqa: PTH208


def test_restore_writes_nothing_beside_the_backup_whose_folder_may_be_read_only(cli, folder):
    Ship(str(folder / "crew.db")).close()
    Path("vault").mkdir()
    assert cli("backup", "vault/copy.db", "--db", "crew.db").status == 0
    os.utime("vault", (0, 0))  # Root may write anywhere, so the folder's time is the witness.
    assert cli("restore", "vault/copy.db", "--db", "crew.db").status == 0
    assert Path("vault").stat().st_mtime == 0


def test_a_restore_is_undone_with_the_writes_that_were_still_in_the_log(cli, folder):
    with Ship(str(folder / "crew.db")) as ship:
        assert cli("backup", "copy.db", "--db", "crew.db").status == 0
        ship.crew.add("later", role="counselor")
        for name in ("copy.db", "crew.db.before-restore-1"):
            assert cli("restore", name, "--db", "crew.db").status == 0
        assert "hair: medium" in ship.crew.member("later").self_block()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.db", "no such file"),
        ("crew.db", "the store itself"),
        ("notes.txt", "not a database"),
        ("empty.db", "no store there"),
        ("other.db", "another program's"),
        ("damaged.db", "damaged.db: the store cannot be used: it is damaged"),
    ],
)
def test_restore_refuses_what_is_no_sound_backup_and_changes_nothing(cli, folder, name, cause):
    Ship(str(folder / "crew.db")).close()
    cli("backup", "damaged.db", "--db", "crew.db")
    zero_a_page_of("looks", "damaged.db")
    Path("notes.txt").write_text("Captain's log. " * 20)
    Path("empty.db").touch()
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE crew_profiles (agent_id, data)")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    run = cli("restore", name, "--db", "crew.db")
    assert (run.status, cause in run.err) == (2, True), run.err
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_postgresql_is_sent_to_its_own_tools(cli, folder, command, tool):
    assert tool in cli(command, "copy.db", "--db", f"postgresql:///crew?host={folder}").err


def test_a_zeroed_page_is_reported_by_backup_verify_and_the_server(cli, folder):
    with Ship(str(folder / "crew.db")) as ship:
        ship.call("captain", "GET /healthz")
        ship.store.close()
        zero_a_page_of("looks", "crew.db")
        for command in (["backup", "copy.db"], ["audit", "verify"]):
            run = cli(*command, "--db", "crew.db")
            assert (run.status != 0, "is damaged" in run.err + run.out) == (True, True)
        assert not Path("copy.db").exists()
        assert ship.call("counselor", "GET /v1/self/block").status_code == 503
        assert ship.call(None, "GET /healthz").status_code == 503


@pytest.mark.parametrize("damage", [delete(tables.looks), update(tables.looks).values(profile='{"hair": ')])
def test_a_lost_or_garbled_look_is_damage_and_not_the_callers_fault(serving, cli, damage):
    serving.do(lambda tx: tx.run(damage))
    assert serving.call("counselor", "GET /v1/self/block").status_code == 503
    assert serving.call(None, "GET /healthz").status_code == 503
    if damage.is_delete:
        run = cli("audit", "verify", "--db", serving.db)
        assert (run.status, "are missing" in run.out) == (1, True)
