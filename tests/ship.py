"""A small crew on a real store, with a clock that tests move, and its app."""

from contextlib import ExitStack, contextmanager
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import insert, select

from selfperception import PIPELINE_VERSION, Crew, RefusedError, parse_profile
from selfperception.crew import audit
from selfperception.crew.governance import reviews
from selfperception.crew.store import tables
from selfperception.crew.store.database import Store
from selfperception.server.app import create_app
from tests.examples import COUNSELOR

START = 1_800_000_000.0


def refusal(function, *arguments, **options):
    with pytest.raises(RefusedError) as refused:
        function(*arguments, **options)
    return refused.value


def everything(store):
    """All but the last use of tokens, which is written at any time after a request."""
    with store.read() as tx:
        return {
            name: sorted(
                repr(tuple(row))
                for row in tx.rows(select(*(one for one in table.c if one.name != "last_used_at")))
            )
            for name, table in tables.metadata.tables.items()
        }


def open_in_earlier_format(db):
    """For a test that has shortened `REVISIONS`. `Crew.open` looks at tables that such a format lacks."""
    store = Store(db, create=True)
    with store.write("system") as tx:
        reviews.start_pipeline(tx)
    return Crew(store)


def add_in_released_format(tx, member_id):
    """A Counselor, in the columns that every format has."""
    member = {"id": member_id, "role": "counselor", "revision": 1, "pipeline_version": PIPELINE_VERSION}
    look = {"revision": 1, "profile": parse_profile("").model_dump_json(), "cause": "added", "created_at": 0}
    tx.run(insert(tables.members), member)
    tx.run(insert(tables.looks), {"member_id": member_id, **look})
    tx.run(insert(tables.telemetry), {"member_id": member_id})


@cache
def _empty_store():
    """The bytes of a SQLite store, since to run the migrations takes longer than most tests."""
    with TemporaryDirectory() as folder:
        Store(f"{folder}/crew.db", create=True).close()
        return Path(folder, "crew.db").read_bytes()


class Ship(ExitStack):
    def __init__(self, db):
        super().__init__()
        if str(db).endswith(".db") and not Path(db).exists():
            Path(db).touch(0o600)
            Path(db).write_bytes(_empty_store())
        self.db, self.now = db, START
        self.crew = self.enter_context(Crew.open(db, create=True))
        self.store = self.crew._store
        self.store.clock = lambda: self.now
        self.crew.add("counselor_0", role="Counselor", profile=parse_profile(COUNSELOR))
        self.crew.add("architect_0", role="architect")
        self.crew.add("scout_0", role="scout")
        self.counselor, self.architect, self.scout = (
            self.crew.member(f"{role}_0") for role in ("counselor", "architect", "scout")
        )

    def do(self, function, *arguments):
        """Call a service function as the Captain."""
        with self.store.write("captain") as tx:
            return function(tx, *arguments)

    def agree(self, review):
        self.counselor.sign(review.id)
        return self.architect.sign(review.id)

    def switch_on(self, *features):
        for feature in features:
            self.agree(self.crew.set_rollout(feature, "crew"))

    @contextmanager
    def refusing_writes_to(self, *tables):
        """The database itself refuses, by triggers."""
        names = [(f"{table}_{act}", act, table) for table in tables for act in ("INSERT", "UPDATE", "DELETE")]
        if self.store.is_sqlite:
            making, refuse = [], "BEGIN SELECT RAISE(ABORT, 'the ledger is closed'); END"
        else:
            body = "$$ BEGIN RAISE 'the ledger is closed'; END $$"
            making = [f"CREATE FUNCTION closed() RETURNS trigger LANGUAGE plpgsql AS {body}"]
            refuse = "EXECUTE FUNCTION closed()"
        making += [f"CREATE TRIGGER {name} BEFORE {act} ON {table} {refuse}" for name, act, table in names]
        self.do(lambda tx: list(map(tx.connection.exec_driver_sql, making)))
        yield
        ending = [
            f"DROP TRIGGER {name}" + f" ON {table}" * (not self.store.is_sqlite) for name, _, table in names
        ]
        self.do(lambda tx: list(map(tx.connection.exec_driver_sql, ending)))

    def log(self):
        return self.do(audit.find, audit.Filter(), 1000)[::-1]

    @cached_property
    def http(self):
        return self.enter_context(TestClient(create_app(self.store), follow_redirects=False))

    @cached_property
    def tokens(self):
        agents = {
            role: self.crew.create_token("agent", f"{role}_0") for role in ("counselor", "architect", "scout")
        }
        return agents | {kind: self.crew.create_token(kind) for kind in ("runtime", "captain", "viewer")}

    def call(self, who, route, json=None, headers=(), **options):
        method, path = route.split()
        headers = ({"Authorization": f"Bearer {self.tokens[who]}"} if who else {}) | dict(headers)
        return self.http.request(method, path, json=json, headers=headers, **options)
