"""A store that was opened before a fork, as under `gunicorn --preload`, Celery and uWSGI."""

import gc
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Event

import httpx
import pytest

from selfperception import Crew, SelfPerceptionError, Workspace, parse_profile
from selfperception.crew import audit
from selfperception.crew.membership import members
from tests.forks import fork, fork_without_hooks, in_child
from tests.serving import served

pytestmark = pytest.mark.slow

HEIGHTS = (150, 160, 180, 190)

either_fork = pytest.mark.parametrize("how", [fork, fork_without_hooks])


def add_members(crew):
    for height in HEIGHTS:
        crew.add(f"m{height}", role="counselor", profile=parse_profile(f"body.height_cm: {height}"))


def heights_seen(member, times=60):
    return {member.projection().height_cm for _ in range(times)}


@either_fork
def test_each_child_gets_its_own_block_and_the_parent_goes_on(db, how):
    with Crew.open(db, create=True) as crew:
        add_members(crew)
        handles = [crew.member(f"m{height}") for height in HEIGHTS]
        handles[0].self_block()

        def work(member):
            seen = heights_seen(member)
            member.propose("hair.style: bun", reason="Tidier.")
            crew.close()
            gc.collect()
            return seen

        children = [in_child(partial(work, member), how) for member in handles]
        assert heights_seen(handles[0]) == {HEIGHTS[0]}
        assert [child() for child in children] == [{height} for height in HEIGHTS]
        assert len(crew.proposals()) == len(HEIGHTS)


@either_fork
def test_a_childs_writes_last_though_the_parent_has_closed_the_store(db, how):
    crew = Crew.open(db, create=True)
    crew.add("first", role="counselor")
    reader, writer = os.pipe()

    def work():
        os.read(reader, 1)
        for n in range(20):
            crew.add(f"m{n}", role="counselor")

    child = in_child(work, how)
    crew.close()
    os.write(writer, b".")
    child()
    for end in (reader, writer):
        os.close(end)
    with Crew.open(db) as again, again._store.read() as tx:
        assert (members.count(tx), audit.verify(tx).fault) == (21, None)


def test_a_connection_that_was_busy_at_close_does_not_cost_a_child_its_writes(tmp_path):
    crew = Crew.open(tmp_path / "crew.db", create=True)
    with crew._store.read() as tx:
        members.count(tx)
        old_pool = [tx.connection.engine.pool]  # As if the garbage collector had not yet come.
        crew.close()
    del tx
    (child_reads, parent_writes), (parent_reads, child_writes) = os.pipe(), os.pipe()

    def work():
        crew.add("before", role="counselor")
        os.write(child_writes, b".")
        os.read(child_reads, 1)
        crew.add("after", role="counselor")

    child = in_child(work)
    os.read(parent_reads, 1)
    old_pool.pop().dispose()
    os.write(parent_writes, b".")
    child()
    for end in (child_reads, parent_writes, parent_reads, child_writes):
        os.close(end)
    with crew, crew._store.read() as tx:
        assert members.count(tx) == 2


def test_forking_while_other_threads_write_loses_nothing(db):
    with Crew.open(db, create=True) as crew, ThreadPoolExecutor(2) as pool:
        stop = Event()

        def keep_adding(prefix):
            count = 0
            while not stop.is_set():
                crew.add(f"{prefix}{count}", role="counselor")
                count += 1
            return count

        crew.add("first", role="counselor")
        threads = [pool.submit(keep_adding, prefix) for prefix in "ab"]
        try:
            children = [in_child(partial(crew.add, f"child{n}", role="counselor")) for n in range(5)]
        finally:
            stop.set()
        for child in children:
            child()
        added = sum(thread.result() for thread in threads)
        with crew._store.read() as tx:
            assert (members.count(tx), audit.verify(tx).fault) == (1 + added + 5, None)


def test_a_child_forked_inside_a_transaction_refuses_and_leaves_it_whole(tmp_path):
    with Crew.open(tmp_path / "crew.db", create=True) as crew:

        def work():
            with pytest.raises(SelfPerceptionError, match="forked during a transaction"):
                crew.proposals()
            crew.close()

        with crew._store.write("captain") as tx:
            members.add(tx, "first", "counselor", parse_profile(""))
            in_child(work)()
        assert "hair: medium" in crew.member("first").self_block()


def test_a_crew_of_one_works_in_a_child():
    me = Crew.solo(parse_profile("hair.style: bun"))

    def work():
        with me.turn(report=True) as block:
            return block

    assert "hair in a bun" in in_child(work)()
    assert "working_state" not in me.self_block()


def test_a_protected_workspace_works_in_children(db, tmp_path):
    Crew.open(db, create=True).close()
    (tmp_path / "home").mkdir()
    (tmp_path / "home/SOUL.md").write_text("I count.")
    workspace = Workspace(tmp_path / "home", db=db)
    workspace.protect()
    (tmp_path / "home/SOUL.md").write_text("I guess.")
    children = [in_child(lambda: {workspace.build("private").text for _ in range(5)}) for _ in range(3)]
    assert all("I count." in text and "I guess." not in text for child in children for text in child())
    assert len(workspace.changes().proposals) == 1
    workspace._source.protection().store.close()


@contextmanager
def gunicorn(app, *options, **environment):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-m", "gunicorn", "--preload", "--workers=3", *options]
        command += [f"--bind=fd://{listener.fileno()}", f"--chdir={Path(__file__).parent}", app]
        with subprocess.Popen(command, pass_fds=[listener.fileno()], env=os.environ | environment) as server:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.terminate()


def test_a_hosts_own_app_under_gunicorn_preload(db):
    with Crew.open(db, create=True) as crew:
        add_members(crew)
        tokens = " ".join(crew.create_token("agent", f"m{height}") for height in HEIGHTS)
        with (
            served("--db", db) as (service, _),
            gunicorn(
                "preloaded_host:app", "--threads=2", SELFPERCEPTION_DB=db, SERVICE=service, TOKENS=tokens
            ) as url,
            httpx.Client(base_url=url, timeout=60, headers={"Connection": "close"}) as http,
            ThreadPoolExecutor(6) as pool,
        ):
            asked = list(enumerate(HEIGHTS * 15))
            answers = list(pool.map(lambda one: http.get(f"/m{one[1]}/guest{one[0]}").json(), asked))
        assert [one["heights"] for one in answers] == [[height, height] for _, height in asked]
        assert len({one["process"] for one in answers}) > 1
        with crew._store.read() as tx:
            assert (members.count(tx), audit.verify(tx).fault) == (len(HEIGHTS) + len(asked), None)


def test_the_service_under_gunicorn_preload(db):
    with Crew.open(db, create=True) as crew:
        add_members(crew)
        tokens = {height: crew.create_token("agent", f"m{height}") for height in HEIGHTS}
        viewer = crew.create_token("viewer")
    with (
        gunicorn(
            "selfperception.server.app:worker_app()", "--worker-class=asgi", SELFPERCEPTION_DB=db
        ) as url,
        httpx.Client(base_url=url, timeout=60, headers={"Connection": "close"}) as http,
        ThreadPoolExecutor(6) as pool,
    ):

        def is_own(height):
            block = http.get("/v1/self/block", headers={"Authorization": f"Bearer {tokens[height]}"}).text
            return f" {height} cm tall" in block

        assert all(pool.map(is_own, HEIGHTS * 20))
        assert http.get(f"/v1/crew/m150/portrait.png?size=64&token={viewer}").content.startswith(b"\x89PNG")
