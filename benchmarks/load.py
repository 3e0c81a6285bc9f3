"""What the benchmarks of the server share: a crew, a store, a server, and wrk."""

from __future__ import annotations

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx
from sqlalchemy import Table, insert, text

from selfperception import PIPELINE_VERSION, AppearanceProfile
from selfperception.crew import tokens
from selfperception.crew.governance.startup import open_store
from selfperception.crew.store import tables
from selfperception.crew.store.batches import in_batches

SECONDS = 3
POSTGRESQL = os.environ.get("SELFPERCEPTION_TEST_POSTGRESQL")  # As .ci/with-postgresql sets it.
DATABASES = ["SQLite", "PostgreSQL"] if POSTGRESQL else ["SQLite"]
BLOCK_REQUEST = 'wrk.format("GET", "/v1/self/block", {Authorization = "Bearer " .. line})'
# After a `script_at_random`, this makes wrk send the requests in order, and end after the last.
EACH_ONCE = """
local sent = 0
request = function() sent = sent + 1; return all[sent] or os.exit() end
"""


class Rates(NamedTuple):
    a_second: float
    median_ms: float
    p99_ms: float


class ServedCrew(NamedTuple):
    db: str
    url: str
    pid: int
    agents: list[str]  # Each member's token.
    tokens: dict[str, str]  # One of each other kind.
    folder: Path  # For wrk's files.
    blocks_script: str  # Asks for the block of a random member.


def new_store(database: str, folder: Path) -> str:
    name = f"crew_{uuid.uuid4().hex}"
    if database == "SQLite":
        return str(folder / f"{name}.db")
    import psycopg

    with psycopg.connect(POSTGRESQL, autocommit=True) as admin:
        admin.execute(f"CREATE SCHEMA {name}")
    return f"{POSTGRESQL}&options=-csearch_path%3D{name}"


def bearing(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def frame(n: int) -> dict[str, object]:
    """As ProbOS sends one."""
    return {
        "type": "snapshot",
        "agent_id": f"member_{n}",
        "expression_resting": "focused",
        "current_signals": {
            "trust_delta": 0.1,
            "load": 1.0,
            "working_state": "responding",
            "tier3_alert": False,
        },
        "mouth_active": True,
        "applied_modulation": {
            "pitch_factor": 1.08,
            "rate_factor": 0.97,
            "volume_factor": 1,
            "fired_rules": [],
        },
        "dsl_summary": {"body_type": "average", "hair_style": "medium", "outfit_style": "uniform"},
        "degraded_reasons": [],
    }


def fill(db: str, count: int) -> tuple[list[str], dict[str, str]]:
    """A crew in which every look differs. Gives the members' tokens, and one of each other kind."""
    agents = [f"spagent_{n:012x}_{uuid.uuid4().hex * 2}" for n in range(count)]
    rows: dict[Table, list[dict[str, object]]] = {
        table: [] for table in (tables.members, tables.looks, tables.telemetry, tables.tokens)
    }
    for n, token in enumerate(agents):
        name, look = f"member_{n}", AppearanceProfile(hair={"color": f"#{n * 1601 % (1 << 24):06x}"})
        own = {"member_id": name, "created_at": 0}
        member = {"id": name, "role": "counselor", "revision": 1, "pipeline_version": PIPELINE_VERSION}
        rows[tables.members].append(member)
        rows[tables.looks].append(own | {"revision": 1, "profile": look.model_dump_json(), "cause": "added"})
        rows[tables.telemetry].append({"member_id": name})
        secret = {"id": token.split("_")[1], "hash": tokens.hash_secret(token), "kind": "agent", "label": ""}
        rows[tables.tokens].append(own | secret)
    with closing(open_store(db, create=True)) as store, store.write("captain") as tx:
        for table, values in rows.items():
            tx.run(insert(table), values)
        if not store.is_sqlite:  # As autovacuum would, some time later.
            tx.run(text("ANALYZE members, looks, telemetry, tokens, notices, rollouts"))
        return agents, {kind: tokens.create(tx, kind) for kind in ("runtime", "viewer", "captain")}


def free_url() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


@contextmanager
def serving(*arguments: str) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    url = free_url()
    command = [sys.executable, "-m", *arguments, f"--port={url.rpartition(':')[2]}"]
    with subprocess.Popen(command, cwd=Path(__file__).parent, stderr=subprocess.DEVNULL) as server:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=8), timeout=60) as client:
                client.get(f"{url}/healthz")
            yield url, server
        finally:
            server.terminate()


@contextmanager
def serving_crew(database: str, folder: Path, size: int, workers: int = 1) -> Iterator[ServedCrew]:
    """A new crew, in which each member has a state and has been asked for its block."""
    db = new_store(database, folder)
    agents, others = fill(db, size)
    arguments = f"--db={db}", f"--workers={workers}", "--stale-after=3600"
    with serving("selfperception", "serve", *arguments) as (url, server):
        with httpx.Client(base_url=url, headers=bearing(others["runtime"]), timeout=60) as client:
            for numbers in in_batches(range(size)):
                frames = [frame(n) for n in numbers]
                assert client.post("/v1/telemetry", json=frames).json()["accepted"] == len(frames)
        script = script_at_random(folder, agents, BLOCK_REQUEST)
        wrk(folder, url, 32, script + EACH_ONCE, seconds=600).communicate()
        yield ServedCrew(db, url, server.pid, agents, others, folder, script)


def read_peak_mb(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


def wrk(
    folder: Path, url: str, connections: int, script: str = "", seconds: int = SECONDS
) -> subprocess.Popen[str]:
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk on the PATH.")
    file = folder / f"{time.time_ns()}.lua"
    file.write_text(script)
    options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", "--latency", "-s", str(file)]
    return subprocess.Popen(["wrk", *options, url], cwd=folder, stdout=subprocess.PIPE, text=True)


def result(run: subprocess.Popen[str]) -> Rates:
    report = run.communicate()[0]
    if "Non-2xx" in report or "Socket errors" in report:
        sys.exit(f"Some requests failed:\n{report}")
    times = (re.findall(rf" {share}%\s+([\d.]+)(\w+)", report)[0] for share in (50, 99))
    in_ms = (float(number) * {"us": 0.001, "ms": 1, "s": 1000}[unit] for number, unit in times)
    return Rates(float(re.findall(r"Requests/sec:\s+(\S+)", report)[0]), *in_ms)


def script_at_random(folder: Path, lines: list[str], request: str) -> str:
    """A script for wrk that makes the request of one of the lines, each as likely as another."""
    file = folder / f"{time.time_ns()}.txt"
    file.write_text("\n".join(lines))
    return (
        f"local all = {{}}\nmath.randomseed(os.time())\n"
        f'init = function() for line in io.lines("{file.name}") do all[#all + 1] = {request} end end\n'
        "request = function() return all[math.random(#all)] end"
    )
