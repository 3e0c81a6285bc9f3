"""The faults that are too slow for the tests. `make faults` runs them; it exits 1 if anything is lost.

One writer proposes and approves a new height, and another posts a new voice rate, each as fast as it can.
"""

from __future__ import annotations

import argparse
import multiprocessing
import os
import random
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from multiprocessing.process import BaseProcess
from pathlib import Path

import httpx
from load import DATABASES, bearing, fill, free_url, new_store, serving
from sqlalchemy import select

from selfperception import cli
from selfperception.crew import audit
from selfperception.crew.membership import members
from selfperception.crew.store import tables
from selfperception.crew.store.database import Store

RESTARTS = 5
PRELOADED = [
    *("selfperception.cli.serve", "selfperception.server.app", "selfperception.server.stopping", "httpx"),
    *("psycopg", "sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite", "avatar_dsl.syntax.dsl"),
]


class Writers:
    def __init__(self, db: str) -> None:
        (self.agent,), self.tokens = fill(db, 1)
        self.db, self.answers, self.stop = db, Counter(), threading.Event()
        self.proposed, self.approved = set(), set()
        self.frames, self.rates = 0, {None}  # The last rate that was acknowledged, and those sent since.

    def call(self, http: httpx.Client, token: str, route: str, body: object = None) -> httpx.Response:
        response = http.request(*route.split(), json=body, headers=bearing(token))
        self.answers[response.status_code] += 1
        assert response.is_success or response.json()["code"] == "store_unavailable", response.text
        return response.raise_for_status()

    def approve(self, http: httpx.Client) -> None:
        captain = self.tokens["captain"]
        waiting = self.call(http, captain, "GET /v1/proposals").json()
        if not waiting:
            height = self.call(http, captain, "GET /v1/crew/member_0/profile").json()["profile"]["body"][
                "height_cm"
            ]
            wish = {"changes": f"body.height_cm: {140 + (height - 139) % 70}", "reason": "Taller."}
            waiting = [self.call(http, self.agent, "POST /v1/self/proposals", wish).json()]
            self.proposed.add(waiting[0]["id"])
        self.approved.add(
            self.call(http, captain, f"POST /v1/proposals/{waiting[0]['id']}/approve").json()["id"]
        )

    def ingest(self, http: httpx.Client) -> None:
        rate = (10 + (self.frames + len(self.rates)) % 990) / 100
        self.rates.add(rate)
        frame = {
            "agent_id": "member_0",
            "working_state": "idle",
            "mouth_active": False,
            "modulation_rate": rate,
        }
        assert self.call(http, self.tokens["runtime"], "POST /v1/telemetry", frame).json()["accepted"] == 1
        self.frames, self.rates = self.frames + 1, {rate}

    def read(self, http: httpx.Client) -> None:
        self.call(http, self.agent, "GET /v1/self/block")

    @contextmanager
    def running(self, url: str) -> Iterator[None]:
        def repeat(act) -> None:
            with httpx.Client(base_url=url, timeout=60, verify=False) as http:  # There is no TLS to set up.
                while not self.stop.is_set():
                    try:
                        act(http)
                    except httpx.HTTPError:
                        time.sleep(0.01)

        self.stop.clear()
        with ThreadPoolExecutor(3) as pool:
            loops = [pool.submit(repeat, act) for act in (self.approve, self.ingest, self.read)]
            try:
                self.wait_for_work()
                yield
            finally:
                self.stop.set()
                for loop in loops:
                    loop.result()

    def wait_for_work(self) -> float:
        """The seconds until both writers have been answered again."""
        start, approvals, frames = time.monotonic(), len(self.approved), self.frames
        while len(self.approved) == approvals or self.frames == frames:
            assert time.monotonic() - start < 30, "The server has not recovered."
            time.sleep(0.01)
        return time.monotonic() - start

    def check(self) -> None:
        with closing(Store(self.db, stale_after=3600)) as store, store.read() as tx:
            status = {row.id: row.status for row in tx.rows(select(tables.proposals))}
            approved = {number for number in status if status[number] == "approved"}
            logged = Counter(row.action for row in tx.rows(select(tables.audit)))
            member, looks, notices = (
                members.get_status(tx, "member_0"),
                *(len(tx.rows(select(one))) for one in (tables.looks, tables.notices)),
            )
            assert self.proposed <= status.keys(), "An acknowledged proposal is lost."
            assert self.approved <= approved, "An acknowledged approval is lost."
            assert member.snapshot.modulation_rate in self.rates, "An acknowledged frame is lost."
            assert logged["proposal.open"] == len(status), "A proposal and the log disagree."
            assert {logged["proposal.approve"], looks - 1, member.revision - 1, notices} == {len(approved)}, (
                "An approval is half done."
            )
            assert audit.verify(tx).fault is None, "The chain is broken."
        self.unanswered = len(approved - self.approved)

    def report(self, fault: str, more: str) -> None:
        counts = f"{len(self.approved):,} approvals and {self.frames:,} frames acknowledged"
        print(f"| {fault} | {counts}; none lost | {more} |", flush=True)


def serve(*arguments: str) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    sys.argv = ["selfperception", "serve", *arguments]
    cli.main()


@contextmanager
def forked_server(db: str) -> Iterator[tuple[str, BaseProcess]]:
    """The real command, forked from a process that has its imports done: they take most of a start's time."""
    url, context = free_url(), multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    server = context.Process(target=serve, args=(f"--db={db}", f"--port={url.rpartition(':')[2]}"))
    server.start()
    try:
        yield url, server
    finally:
        server.kill()
        server.join()


def kills(database: str, folder: Path, count: int) -> None:
    writers, chance = Writers(new_store(database, folder)), random.Random(727)
    for _ in range(count):
        with forked_server(writers.db) as (url, server), writers.running(url):
            time.sleep(chance.uniform(0, 0.1))
            server.kill()
        writers.check()
    writers.report(
        f"{count} kills, {database}", f"{writers.unanswered} approvals were whole but not yet answered"
    )


def outage(name: str, db: str, times: int, strike) -> None:
    writers, waits = Writers(db), []
    with serving("selfperception", "serve", f"--db={db}") as (url, server), writers.running(url):
        for _ in range(times):
            strike(server)
            waits.append(writers.wait_for_work())
    writers.check()
    assert writers.answers[503], "The fault was never met."
    writers.report(name, f"{writers.answers[503]:,} answers of 503; working again within {max(waits):.1f} s")


def fill_the_disk(server: subprocess.Popen) -> None:
    """For a second, the system refuses this process every write to a file."""
    limits = resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    time.sleep(1)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, limits)


def restart_postgresql(server: subprocess.Popen) -> None:
    subprocess.run(
        os.environ["SELFPERCEPTION_TEST_POSTGRESQL_RESTART"],
        shell=True,
        check=True,
        stdout=subprocess.DEVNULL,
    )


OUTAGES = {
    "SQLite": ("refusals of all writes", fill_the_disk),
    "PostgreSQL": ("crashes of the database", restart_postgresql),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    options = parser.parse_args()
    databases = [options.database] if options.database else DATABASES
    for limit in ("WRITES_PER_MINUTE", "KIB_PER_MINUTE", "PROPOSALS_PER_HOUR"):
        os.environ[f"SELFPERCEPTION_LIMIT_{limit}"] = "1000000"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TMPDIR"] = scratch  # A killed server leaves its scratch folder.
        for database in databases:
            fault, strike = OUTAGES[database]
            outage(f"{RESTARTS} {fault}, {database}", new_store(database, Path(scratch)), RESTARTS, strike)
            kills(database, Path(scratch), options.kills)


if __name__ == "__main__":
    main()
