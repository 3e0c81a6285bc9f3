"""One browser, whose requests land on different workers of a real server."""

import os
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.cookiejar import CookieJar

import httpx
import pytest

from selfperception import Crew
from selfperception.crew import audit
from tests.conftest import DATABASES, place_for_a_store
from tests.logged_server import eventually, serving
from tests.server.console.browsing import crew_with_proposals, press

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=DATABASES)
def server(request, tmp_path_factory):
    with place_for_a_store(request.param, tmp_path_factory.mktemp("store")) as db:
        token = crew_with_proposals(db)
        with serving("--db", db, "--workers=2", "--log-level=info") as server:
            eventually(lambda: len(server.lines(message="Application startup complete.")) == 2)
            server.db, server.token = db, token
            yield server
        assert server.lines(level="error") == []


@pytest.fixture
def workers(server):
    """A connection to each worker. They share their cookies, and are signed in."""
    pids, jar = [one["pid"] for one in server.lines(message="Application startup complete.")], CookieJar()
    with ExitStack() as stack:
        clients = [
            stack.enter_context(httpx.Client(base_url=server.url, cookies=jar, timeout=60)) for _ in pids
        ]
        for client, other in zip(clients, reversed(pids), strict=True):
            os.kill(other, signal.SIGSTOP)  # So that it cannot accept this connection.
            try:
                page = client.get("/console/sign-in")
            finally:
                os.kill(other, signal.SIGCONT)
        assert clients[0].post(**press(page, "Sign in", token=server.token)).status_code == 303
        yield clients
        for client, pid in zip(clients, pids, strict=True):
            client.get(f"/last/{pid}")
            assert server.lines(path=f"/last/{pid}")[-1]["pid"] == pid


def at_once(workers, form):
    barrier = threading.Barrier(len(workers))

    def send(client):
        barrier.wait()
        return client.post(**form)

    with ThreadPoolExecutor(len(workers)) as pool:
        return list(pool.map(send, workers))


def banners(page):
    return re.findall(
        r'<p class="note (\w+)[^>]*role="(?:status|alert)"[^>]*>(.*?)</p>', page.text, re.DOTALL
    )


def logged(server, action):
    with Crew.open(server.db) as crew, crew._store.read() as tx:
        return audit.find(tx, audit.Filter(action=action), 100)


def test_a_session_begins_and_ends_on_every_worker(workers):
    first, second = workers
    page = second.get("/console")
    name = f"selfperception_session_{first.base_url.port}"
    cookie = first.cookies[name]
    assert "counselor_0" in page.text
    assert first.post(**press(page, "Sign out")).status_code == 303
    after = second.get("/console", headers={"Cookie": f"{name}={cookie}"})
    assert after.headers["location"].startswith("/console/sign-in")


def test_a_decision_sent_to_both_at_once_is_made_once_and_both_report_it(server, workers):
    answers = at_once(workers, press(workers[0].get("/console/proposals/1"), "Approve"))
    assert [one.status_code for one in answers] == [303, 303]
    pages = [other.get(one.headers["location"]) for one, other in zip(answers, workers[::-1], strict=True)]
    assert banners(pages[0]) == banners(pages[1])
    assert [(level, "approved" in text) for level, text in banners(pages[0])] == [("good", True)]
    assert len(logged(server, "proposal.approve")) == 1


def test_a_banner_is_shown_once_by_whichever_worker_is_next(workers):
    first, second = workers
    address = first.post(**press(second.get("/console/proposals/2"), "Reject")).headers["location"]
    assert ["rejected" in text for _, text in banners(second.get(address))] == [True]
    assert banners(first.get(address)) == []
