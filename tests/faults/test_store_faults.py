"""When the store fails: a clear 503, nothing half done, and recovery with no restart."""

import uuid

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import event, text

from selfperception import Workspace
from selfperception.crew import audit
from selfperception.crew.governance.startup import open_store
from selfperception.server.app import create_app
from tests.conftest import POSTGRESQL
from tests.examples import nested
from tests.ship import everything


def assert_unavailable(response):
    assert (response.status_code, response.json()["code"]) == (503, "store_unavailable")
    assert response.headers["retry-after"] == "1"


def as_(ship, who):
    return {"Authorization": f"Bearer {ship.tokens[who]}"}


@pytest.mark.parametrize("kind", ["appearance", "workspace"])
def test_an_approval_that_fails_at_any_step_leaves_nothing(ship, tmp_path, monkeypatch, kind):
    if kind == "appearance":
        ship.counselor.propose("hair.style: bun", reason="Tidier.")
    else:
        (tmp_path / "home").mkdir()
        workspace = Workspace(tmp_path / "home", db=ship.db)
        for words, step in (("I count.", workspace.protect), ("I guess.", workspace.doctor)):
            (tmp_path / "home/SOUL.md").write_text(words)
            step()
        workspace._source.protection().store.close()
    ship.call("captain", "GET /healthz")
    before, countdown, failures = everything(ship.store), [-1], 0

    def fail(*arguments):
        countdown[0] -= 1
        if countdown[0] == 0:
            raise ship.store.connections.engine.dialect.loaded_dbapi.OperationalError("disk I/O error")

    event.listen(ship.store.connections.engine, "after_cursor_execute", fail)
    commit = ship.store.connections.engine.dialect.do_commit
    monkeypatch.setattr(
        ship.store.connections.engine.dialect, "do_commit", lambda line: fail() or commit(line)
    )
    while True:
        countdown[0] = failures + 1
        response = ship.call("captain", "POST /v1/proposals/1/approve", {"note": "Yes."})
        countdown[0] = -1
        if response.status_code == 200:
            break
        failures += 1
        assert_unavailable(response)
        assert everything(ship.store) == before
    assert failures >= 8
    assert ship.log()[-1].action == "proposal.approve"


def test_a_locked_store_refuses_writes_and_still_gives_blocks(ship, caplog):
    number, captain = ship.counselor.propose("hair.style: bun", reason="Tidier.").id, as_(ship, "captain")
    with TestClient(create_app(open_store(ship.db, wait=0.05))) as http:
        with ship.store.write("another") as tx:
            tx.run(text("UPDATE telemetry SET received_at = 0"))
            assert_unavailable(http.post(f"/v1/proposals/{number}/approve", headers=captain))
            assert_unavailable(
                http.post("/v1/telemetry", json=nested("counselor_0"), headers=as_(ship, "runtime"))
            )
            assert "hair: long" in http.get("/v1/self/block", headers=as_(ship, "counselor")).text
        assert "another writer has held it for 0.05 s" in caplog.text
        assert http.post(f"/v1/proposals/{number}/approve", headers=captain).status_code == 200


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_full_disk_loses_nothing_that_was_acknowledged(ship, caplog):
    ship.call("captain", "GET /healthz")  # It makes the tokens.
    pages = [1]  # SQLite takes this to mean no more than it has now.

    @event.listens_for(ship.store.connections.engine, "checkout")
    def limit(connection, *rest):
        connection.execute(f"PRAGMA max_page_count = {pages[0]}")

    body, acknowledged = {"changes": "hair.style: bun", "reason": "x" * 500}, 0
    for _ in range(100):
        before = everything(ship.store)
        waiting = ship.crew.proposals()
        step = (
            ("captain", f"POST /v1/proposals/{waiting[0].id}/reject")
            if waiting
            else ("counselor", "POST /v1/self/proposals", body)
        )
        if not (response := ship.call(*step)).is_success:
            break
        acknowledged += 1
    assert_unavailable(response)
    assert ("disk is full" in caplog.text, everything(ship.store)) == (True, before)
    assert ship.call("counselor", "GET /v1/self/block").status_code == 200
    pages[0] = 10**6
    assert ship.call(*step).is_success
    assert sum(one.action.startswith("proposal.") for one in ship.log()) == acknowledged + 1
    assert ship.do(audit.verify).fault is None


@pytest.mark.skipif(not POSTGRESQL, reason="It needs a PostgreSQL server.")
@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_connections_that_postgresql_has_ended_are_made_anew(ship):
    name = uuid.uuid4().hex
    ending = text(
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = '{name}'"
    )
    with TestClient(create_app(open_store(f"{ship.db}&application_name={name}"))) as http:
        for route, who in (("/v1/self/block", "counselor"), ("/v1/proposals", "captain")) * 2:
            assert http.get(route, headers=as_(ship, who)).status_code == 200
            assert ship.do(lambda tx: tx.rows(ending))
