"""PostgreSQL as hosts offer it: behind a pooler, and named by a URL that was written for another driver."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import make_url, text

from selfperception import Crew, SelfPerceptionError
from selfperception.crew import audit
from selfperception.crew.store.location import locate
from selfperception.crew.store.postgresql import translate_url_options
from tests.conftest import PGBOUNCER, POSTGRESQL
from tests.examples import nested
from tests.ship import Ship

on_postgresql = pytest.mark.skipif(not POSTGRESQL, reason="It needs a PostgreSQL server.")


@pytest.mark.skipif(not PGBOUNCER, reason="It needs a PgBouncer.")
def test_a_crew_works_behind_a_transaction_pooler():
    with Ship(PGBOUNCER) as ship, ThreadPoolExecutor(3) as pool:
        try:
            ship.call("captain", "GET /healthz")

            def turns(role):
                member = getattr(ship, role)
                for height in range(180, 195):
                    ship.crew.approve(member.propose(f"body.height_cm: {height}", reason="Taller.").id)
                    ship.crew.ingest([nested(f"{role}_0"), nested("scout_0")])
                    with member.turn(report=True) as block:
                        assert f"{height} cm" in block
                    assert f"{height} cm" in ship.call(role, "GET /v1/self/block").text

            list(pool.map(turns, ("counselor", "architect")))
            assert ship.do(audit.verify).fault is None
        finally:
            ship.do(lambda tx: tx.run(text("DROP SCHEMA public CASCADE; CREATE SCHEMA public")))


@on_postgresql
@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
@pytest.mark.parametrize(
    ("options", "prepares"),
    [
        ("", True),
        ("&supa=base-pooler.x&connection_limit=1&ssl=false", True),
        ("&pgbouncer=true", False),
        ("&prepare_threshold=0", False),
    ],
)
def test_statements_are_prepared_unless_the_url_names_a_pooler(db, options, prepares):
    with Ship(db + options) as ship:
        for _ in range(10):
            ship.do(audit.verify)
            ship.crew.profile("scout_0")
        for _ in range(10):
            prepared = ship.do(lambda tx: tx.rows(text("SELECT 1 FROM pg_prepared_statements")))
        assert bool(prepared) == prepares


@on_postgresql
@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_writers_take_turns_whatever_isolation_the_server_has_by_default(db):
    db += "%20-cdefault_transaction_isolation%3Dserializable"

    def add_members(prefix):
        with Crew.open(db, create=True) as crew:
            for number in range(5):
                crew.add(f"{prefix}{number}", role="counselor")

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(add_members, "abc"))
    with Ship(db) as ship:
        assert ship.do(audit.verify).fault is None


@on_postgresql
@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_an_unknown_option_is_named(db):
    with pytest.raises(SelfPerceptionError, match="sslmood"):
        Crew.open(f"{db}&sslmood=require", create=True)


@pytest.mark.parametrize(
    ("given", "options"),
    [
        (
            "postgres://u:p@h/d?sslmode=require&channel_binding=require",
            "sslmode=require&channel_binding=require",
        ),
        (" postgresql://u:p@h/d?pgbouncer=true&connection_limit=1&schema=public\n", ""),
        ("postgresql://u:p@h/d?schema=crew", "options=-csearch_path%3Dcrew"),
        ("postgresql+asyncpg://u:p@h/d?ssl=require&prepared_statement_cache_size=0", "sslmode=require"),
        ("jdbc:postgresql://u:p@h/d?ssl=true&prepareThreshold=0", "sslmode=require"),
        ("postgresql://u:p@h/d?ssl=true&sslmode=verify-full", "sslmode=verify-full"),
        ("postgresql://u:p@h/d?sslmode=no-verify", "sslmode=require"),
    ],
)
def test_a_hosts_url_is_translated_translate_url_options(given, options):
    assert translate_url_options(locate(given).url) == make_url(
        f"postgresql+psycopg://u:p@h/d?connect_timeout=10&{options}"
    )
