"""What may happen under the write lock, and what goes on while it is held."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
import pytest
from sqlalchemy import select, text

from selfperception import Workspace
from selfperception.crew.governance.rollout import FEATURES
from selfperception.crew.governance.startup import open_store
from selfperception.crew.store import tables
from selfperception.crew.store.database import Store
from selfperception.server.app import create_app
from selfperception.server.http.threads import WRITER_THREADS
from tests.examples import diff, nested
from tests.ship import everything

# Modules that parse, compare, draw, read folders or fetch.
SLOW_WORK = (
    *(
        "avatar_dsl.syntax",
        "avatar_dsl.profile_reader",
        "avatar_dsl.profile_keys",
        "avatar_dsl.profile_file",
        "avatar_dsl.frames",
        "avatar_renderer",
        "yaml",
        "lark",
    ),
    *(
        "selfperception.crew.protected_files.diffs",
        "selfperception.workspace.files",
        "selfperception.models.model",
        "httpx",
        "markdown_it",
    ),
)


def test_nothing_is_parsed_compared_drawn_or_fetched_under_the_lock(ship, model, tmp_path, monkeypatch, cli):
    ship.switch_on(*FEATURES)
    called, real, writes = set(), Store._write, []

    def note(frame, event, _):
        if event == "call" and frame.f_globals.get("__name__", "").startswith(SLOW_WORK):
            called.add(f"{frame.f_globals['__name__']}.{frame.f_code.co_name}")

    @contextmanager
    def watched(store, actor, *arguments, **options):
        with real(store, actor, *arguments, **options) as tx:
            writes.append(actor)
            sys.setprofile(note)
            try:
                yield tx
            finally:
                sys.setprofile(None)

    monkeypatch.setattr(Store, "_write", watched)
    ship.crew.approve(ship.counselor.propose("---\nhair:\n  style: bun", reason="Tidier.").id)
    ship.crew.ingest(
        [nested("counselor_0"), diff("counselor_0", mouth_active=False), nested("scout_0", "dozing")]
    )
    ship.crew.reply("counselor_0", "- Fine.\n\n    code\n<intent emotion=warm>", ["intent_concerned"])
    ship.crew.verify("counselor_0")
    (tmp_path / "guest.dsl").write_text("hair.style: bun")
    assert cli("crew", "import", "guest.dsl", "--db", ship.db).status == 0
    (tmp_path / "home").mkdir()
    workspace = Workspace(tmp_path / "home", db=ship.db)
    for words, step in (("I count.", workspace.protect), ("I guess.", workspace.doctor)):
        for name in ("SOUL.md", "USER.md"):
            (tmp_path / "home" / name).write_text(words)
        step()
    assert ship.crew.approve(ship.crew.proposals()[0].id).edit.drift.approvals == 1
    workspace._source.protection().store.close()
    assert ({"agent counselor_0", "runtime", "captain", "workspace 1", ""}, called) == (set(writes), set())


def asynchronous(app):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://ship")


def test_reads_and_health_go_on_while_a_hundred_writers_wait(ship):
    def as_(who):
        return {"Authorization": f"Bearer {ship.tokens[who]}"}

    async def run(http, lock):
        writes = [
            http.post("/v1/telemetry", json=nested("counselor_0"), headers=as_("runtime")) for _ in range(30)
        ]
        # Those share one write, so these must be enough to take every thread.
        writes += [
            http.put("/v1/rollout/peers", json={"scope": "off"}, headers=as_("captain")) for _ in range(70)
        ]
        with lock as tx:
            tx.run(text("UPDATE telemetry SET received_at = 0"))
            waiting = list(map(asyncio.create_task, writes))
            while len(arrived) < WRITER_THREADS:
                await asyncio.sleep(0.01)
            for route, who in (
                ("/healthz", "viewer"),
                ("/v1/self/block", "counselor"),
                ("/v1/crew", "captain"),
            ):
                assert (await http.get(route, headers=as_(who))).status_code == 200
            assert not any(one.done() for one in waiting)
        return {one.status_code for one in await asyncio.gather(*waiting)}

    ship.call("captain", "GET /healthz")  # It makes the tokens.
    with closing(open_store(ship.db)) as store, pytest.MonkeyPatch.context() as patch:
        arrived, real, lock = [], Store._write, ship.store.write("another")
        patch.setattr(Store, "_write", lambda *given, **more: arrived.append(1) or real(*given, **more))
        assert asyncio.run(run(asynchronous(create_app(store)), lock)) == {200}


def test_the_time_that_a_write_spends_in_a_queue_is_part_of_its_wait(ship, monkeypatch):
    waits, real = [], ship.store.connections.begin_write
    monkeypatch.setattr(
        ship.store.connections,
        "begin_write",
        lambda *given, **more: waits.append(given[1]) or real(*given, **more),
    )
    queued = ship.store.for_request(lambda tx: None)
    queued._waiting_since -= 29
    for _ in range(2):
        with queued.write("captain"):
            pass
    assert waits[0] <= 1 < waits[1]


def revoking_between_head_and_body(ship, revoke, method, path, body, **options):
    async def slowly():
        revoke()
        yield body

    async def send():
        return await asynchronous(ship.http.app).request(method, path, content=slowly(), **options)

    return asyncio.run(send())


@pytest.mark.parametrize(
    ("who", "route", "body"),
    [
        ("captain", "POST /v1/proposals/1/approve", b"{}"),
        ("counselor", "POST /v1/self/proposals/1/withdraw", b"{}"),
        ("counselor", "PUT /v1/peers/consent", b'{"consent": true}'),
        (
            "runtime",
            "POST /v1/telemetry",
            b'{"agent_id": "scout_0", "working_state": "idle", "mouth_active": 0}',
        ),
    ],
)
def test_a_token_revoked_while_its_body_is_on_the_way_writes_nothing(ship, who, route, body):
    ship.counselor.propose("hair.style: bun", reason="Tidier.")
    token, after = ship.tokens[who], {}

    def revoke():
        ship.crew.revoke_token(token)
        after.update(everything(ship.store))

    headers = {"Authorization": f"Bearer {token}"}
    answer = revoking_between_head_and_body(ship, revoke, *route.split(), body, headers=headers)
    assert (answer.status_code, everything(ship.store)) == (401, after)


def test_a_console_session_that_ends_while_its_form_is_on_the_way_writes_nothing(ship):
    ship.counselor.propose("hair.style: bun", reason="Tidier.")
    ship.http.post("/console/sign-in", data={"token": ship.tokens["captain"]})
    csrf = ship.http.get("/console/proposals").text.partition('name="csrf" value="')[2].partition('"')[0]
    answer = revoking_between_head_and_body(
        ship,
        lambda: ship.crew.revoke_token(ship.tokens["captain"]),
        *("POST", "/console/proposals/1", f"csrf={csrf}&decision=approve".encode()),
        headers={"Cookie": "; ".join(f"{name}={value}" for name, value in ship.http.cookies.items())},
    )
    assert (answer.status_code, len(ship.crew.proposals())) == (401, 1)


def test_a_body_that_stalls_gets_408(ship):
    ship.store.limits = ship.store.limits.model_copy(update={"body_seconds": 0.05})

    async def stalling():
        yield b"{"
        await asyncio.Event().wait()

    async def send():
        headers = {"Authorization": f"Bearer {ship.tokens['runtime']}"}
        return await asynchronous(ship.http.app).post("/v1/telemetry", content=stalling(), headers=headers)

    answer = asyncio.run(send())
    assert (answer.status_code, answer.json()["code"]) == (408, "request_timeout")


def test_an_erasure_beside_a_long_read_lets_writers_go_on_and_says_that_it_is_incomplete(ship, caplog, cli):
    ship.counselor.propose("hair.style: bun", reason="Unforgettable words.")
    with closing(open_store(ship.db, wait=0.5)) as other, ThreadPoolExecutor(1) as pool, other.read() as tx:
        tx.rows(select(tables.members))
        removing = pool.submit(ship.crew.remove, "counselor_0")
        while not removing.done():
            with other.write("captain"):
                pass
        removing.result()
    assert "the erasure is not yet complete" in caplog.text
    if ship.store.is_sqlite:
        files = [ship.store.location.path.with_name(f"crew.db{ending}") for ending in ("", "-wal")]
        assert "not yet complete" not in cli("init", "--db", ship.db).err
        assert not any(b"Unforgettable" in read_elsewhere(file) for file in files)


def read_elsewhere(file):
    """Closing a file in this process would drop SQLite's locks on it."""
    return subprocess.run(["cat", file], capture_output=True, check=True).stdout
