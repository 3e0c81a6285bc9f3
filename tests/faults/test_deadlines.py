"""No wait for the database is endless, and long work is not cut short."""

import asyncio
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import text

from selfperception import SelfPerceptionError
from selfperception.crew.governance import startup
from selfperception.crew.store import integrity, migrations, postgresql
from selfperception.crew.store.database import Store
from selfperception.server import app
from selfperception.server.http import threads
from selfperception.server.http.access import AgentWrites
from tests.conftest import PGBOUNCER, POSTGRESQL, place_for_a_store
from tests.examples import nested
from tests.faults.relay import Relay
from tests.ship import Ship

DEADLINE = 0.5
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
REQUESTS = [
    ("runtime", "POST", "/v1/telemetry", nested("counselor_0")),
    ("counselor", "GET", "/v1/self/block", None),
    ("captain", "GET", "/v1/proposals", None),
    ("captain", "GET", "/healthz", None),
]


@pytest.fixture(params=["direct", "pooled"])
def hosted(request, tmp_path):
    """A crew on PostgreSQL."""
    url = {"direct": POSTGRESQL, "pooled": PGBOUNCER}[request.param]
    if not url or "host=/" not in url:
        pytest.skip("It needs a PostgreSQL server and a PgBouncer on unix sockets.")
    if request.param == "direct":
        with place_for_a_store("postgresql", tmp_path) as place, Ship(place) as ship:
            yield ship
        return
    with Ship(url) as ship:
        yield ship
        ship.do(lambda tx: tx.run(text("DROP SCHEMA public CASCADE; CREATE SCHEMA public")))


def outlast_a_short_deadline(connection):
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_sleep({DEADLINE * 2})"))
        return
    connection.connection.create_function("sleep", 1, time.sleep)
    counting = "WITH RECURSIVE n(i) AS (SELECT sleep(:pause) UNION ALL SELECT 1 FROM n LIMIT 50000)"
    connection.execute(text(f"{counting} SELECT count(*) FROM n"), {"pause": DEADLINE * 2})


@pytest.mark.slow
@pytest.mark.parametrize("first", REQUESTS, ids=lambda request: request[2])
def test_silent_connections_cost_one_503_and_are_all_replaced(hosted, monkeypatch, caplog, first):
    monkeypatch.setattr(startup, "SERVER_QUERY_SECONDS", 1)
    hosted.call("captain", "GET /healthz")  # It makes the tokens.

    def status(who, method, path, body):
        headers = {"Authorization": f"Bearer {hosted.tokens[who]}"}
        return http.request(method, path, json=body, headers=headers).status_code

    with Relay(hosted.db) as relay:
        store = startup.open_store(relay.url, wait=app.WRITE_WAIT)
        with TestClient(app.create_app(store)) as http:
            assert [status(*request) for request in REQUESTS] == [200] * 4
            relay.go_silent()
            assert status(*first) == 503
            assert "the database did not answer within 1 s" in caplog.text
            assert [status(*request) for request in REQUESTS] == [200] * 4


@pytest.mark.slow
def test_a_transaction_on_a_silent_connection_fails_and_the_next_works(hosted):
    with Relay(hosted.db) as relay, closing(Store(relay.url, query_seconds=DEADLINE)) as store:
        relay.go_silent()
        with pytest.raises(SelfPerceptionError, match="did not answer"), store.read():
            pass
        with store.write("") as tx:
            assert tx.row(text("SELECT 1")) == (1,)


@pytest.mark.slow
def test_a_writer_that_goes_silent_before_its_commit_fails_and_frees_the_lock(hosted, monkeypatch):
    monkeypatch.setattr(postgresql, "IDLE_WRITE_SECONDS", DEADLINE)

    def write():
        with store.write("") as tx:
            tx.run(text("UPDATE members SET role = 'lost'"))
            relay.go_silent()

    with Relay(hosted.db) as relay, closing(Store(relay.url, wait=0.2, query_seconds=DEADLINE)) as store:
        with pytest.raises(SelfPerceptionError, match="did not answer"):
            write()
        assert hosted.do(lambda tx: tx.rows(text("SELECT 1 FROM members WHERE role = 'lost'"))) == []


@pytest.mark.slow
def test_an_abandoned_query_is_cancelled_on_the_server(hosted):
    with (
        closing(Store(hosted.db, query_seconds=DEADLINE)) as store,
        pytest.raises(SelfPerceptionError, match="did not answer"),
        store.read() as tx,
    ):
        tx.run(text("SELECT pg_advisory_xact_lock(727), pg_sleep(600)"))
    hosted.crew.add("later", role="counselor")  # It needs that lock.


def test_an_endless_query_is_ended_and_the_store_works_on(ship):
    with closing(Store(ship.db, query_seconds=DEADLINE)) as store:
        with pytest.raises(SelfPerceptionError, match=r"did not answer within 0\.5 s"), store.read() as tx:
            tx.run(text(ENDLESS))
        store.check_health()


@pytest.mark.slow
def test_a_migration_and_the_search_for_damage_may_outlast_the_deadline(db, monkeypatch):
    upgrade = migrations.upgrade

    def slow_upgrade(connection, revision):
        outlast_a_short_deadline(connection)
        upgrade(connection, revision)

    monkeypatch.setattr(migrations, "upgrade", slow_upgrade)
    monkeypatch.setattr(integrity, "_missing_row", lambda tx: outlast_a_short_deadline(tx.connection))
    with closing(Store(db, create=True, wait=0.01, query_seconds=DEADLINE)) as store:
        assert integrity.find_damage(store) is None
        with pytest.raises(SelfPerceptionError, match="did not answer"), store.read() as tx:
            outlast_a_short_deadline(tx.connection)


@pytest.mark.slow
def test_the_wait_for_another_writer_may_outlast_the_deadline(ship):
    with (
        closing(Store(ship.db, wait=1, query_seconds=DEADLINE)) as store,
        ship.store.write("another"),
        pytest.raises(SelfPerceptionError, match="another writer has held it"),
        store.write(""),
    ):
        pass


def test_the_wait_for_a_free_connection_ends():
    with (
        closing(Store(":memory:", wait=0.05)) as store,
        store.read(),
        pytest.raises(SelfPerceptionError, match=r"timeout 0\.05"),
        store.read(),
    ):
        pass


@pytest.mark.parametrize(
    ("setting", "route"),
    [("READER_THREADS", "GET /v1/proposals"), ("WRITER_THREADS", "POST /v1/proposals/1/approve")],
)
def test_a_request_that_gets_no_thread_fails_and_changes_nothing(ship, monkeypatch, caplog, setting, route):
    ship.counselor.propose("hair.style: bun", reason="Tidier.")
    monkeypatch.setattr(threads, setting, 0)
    monkeypatch.setattr(threads, "WAIT_SECONDS", DEADLINE)
    assert ship.call("captain", route).status_code == 503
    assert "waited 0.5 s for a thread" in caplog.text
    assert len(ship.crew.proposals()) == 1


def test_an_agents_write_that_gets_no_turn_fails(ship, monkeypatch, caplog):
    monkeypatch.setattr(AgentWrites, "get_lock", lambda *_: asyncio.Semaphore(0))
    monkeypatch.setattr(threads, "WAIT_SECONDS", DEADLINE)
    assert ship.call("counselor", "POST /v1/self/proposals/1/withdraw").status_code == 503
    assert "the same agent's earlier writes" in caplog.text


def test_look_ups_that_get_no_answer_fail(monkeypatch):
    monkeypatch.setattr(threads, "WAIT_SECONDS", 0.01)
    store = SimpleNamespace(is_sqlite=False)
    released = threading.Event()

    async def look_up():
        batched = threads.BatchedReads(store, lambda *_: released.wait(30))
        look_ups = [threads.run_read(store, released.wait, 30), batched.get("key")]
        errors = await asyncio.gather(*look_ups, return_exceptions=True)
        released.set()
        return [str(error) for error in errors]

    assert asyncio.run(look_up()) == ["the store is too slow: a request waited 0.01 s for an answer"] * 2


def test_a_write_that_has_its_thread_is_not_cut_short(monkeypatch):
    monkeypatch.setattr(threads, "WAIT_SECONDS", 0.01)

    def write():
        time.sleep(0.05)
        return "committed"

    assert asyncio.run(threads.run_write(write)) == "committed"
