"""The service beside an empty FastAPI route under the same server, with wrk. Run it with `make bench`."""

from __future__ import annotations

import json
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
from fastapi import FastAPI

from selfperception import parse_profile
from selfperception.crew import members, tokens
from selfperception.crew.host import open_store

MEMBERS, BATCH, SECONDS, ROUNDS = 10_000, 1000, 4, 3

empty = FastAPI()


@empty.get("/healthz")
async def nothing() -> None:
    return None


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


def fill(folder: Path) -> dict[str, str]:
    """A crew in which every look differs. Gives the tokens that are not agents'."""
    with open_store(folder / "crew.db", create=True).write("captain") as tx:
        for n in range(MEMBERS):
            members.add(tx, f"member_{n}", "counselor", parse_profile({"hair.color": f"#{n * 1601:06x}"}))
        (folder / "tokens").write_text(
            "\n".join(tokens.create(tx, "agent", f"member_{n}") for n in range(MEMBERS))
        )
        return {kind: tokens.create(tx, kind) for kind in ("runtime", "viewer")}


@contextmanager
def serving(*arguments: str) -> Iterator[tuple[str, int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *arguments, f"--port={port}"]
    with subprocess.Popen(command, cwd=Path(__file__).parent, stderr=subprocess.DEVNULL) as server:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=8), timeout=60) as client:
                client.get(f"http://127.0.0.1:{port}/healthz")
            yield f"http://127.0.0.1:{port}", server.pid
        finally:
            server.terminate()


def wrk(folder: Path, url: str, connections: int, script: str = "") -> subprocess.Popen[str]:
    file = folder / f"{time.time_ns()}.lua"
    file.write_text(script)
    options = ["-t1", f"-c{connections}", f"-d{SECONDS}s", "--timeout=30s", "--latency", "-s", str(file)]
    return subprocess.Popen(["wrk", *options, url], cwd=folder, stdout=subprocess.PIPE, text=True)


def result(run: subprocess.Popen[str]) -> tuple[float, str]:
    """Requests a second, and the 99th percentile."""
    report = run.communicate()[0]
    if "Non-2xx" in report or "Socket errors" in report:
        sys.exit(f"Some requests failed:\n{report}")
    return float(re.findall(r"Requests/sec:\s+(\S+)", report)[0]), re.findall(r"99%\s+(\S+)", report)[0]


def at_random(file: str, request: str) -> str:
    return (
        f"local all = {{}}\n"
        f'init = function() for line in io.lines("{file}") do all[#all + 1] = {request} end end\n'
        "request = function() return all[math.random(#all)] end"
    )


def main() -> None:
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk on the PATH.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        token = fill(folder)
        batches = [json.dumps([frame(n) for n in range(at, at + BATCH)]) for at in range(0, MEMBERS, BATCH)]
        (folder / "batches").write_text("\n".join(batches))
        runtime = {"Authorization": f"Bearer {token['runtime']}"}
        blocks = at_random("tokens", 'wrk.format("GET", nil, {Authorization = "Bearer " .. line})')
        frames = at_random(
            "batches", f'wrk.format("POST", nil, {{Authorization = "{runtime["Authorization"]}"}}, line)'
        )
        portraits = (
            "math.randomseed(os.time())\n"
            "request = function() return wrk.format('GET', '/v1/crew/member_' .. "
            f"math.random(0, {MEMBERS - 1}) .. '/portrait.png?token={token['viewer']}') end"
        )
        with (
            serving("uvicorn", "service:empty", "--no-access-log") as (peer, _),
            serving("selfperception", "serve", f"--db={folder / 'crew.db'}", "--stale-after=3600") as (
                ours,
                pid,
            ),
        ):
            for batch in batches:
                assert (
                    httpx.post(f"{ours}/v1/telemetry", content=batch, headers=runtime).json()["accepted"]
                    == BATCH
                )
            with httpx.Client(
                base_url=ours, timeout=60
            ) as client:  # Once, so that every member has been seen.
                for one in (folder / "tokens").read_text().split():
                    client.get(
                        "/v1/self/block", headers={"Authorization": f"Bearer {one}"}
                    ).raise_for_status()
                client.get(f"/v1/crew/member_0/portrait.png?token={token['viewer']}").raise_for_status()
            rows: dict[str, list[tuple[float, str]]] = {}
            for _ in range(ROUNDS):
                measured = {
                    "Empty route": result(wrk(folder, f"{peer}/healthz", 32)),
                    "Block, random member": result(wrk(folder, f"{ours}/v1/self/block", 32, blocks)),
                    "Frames, in batches": (
                        result(wrk(folder, f"{ours}/v1/telemetry", 1, frames))[0] * BATCH,
                        "",
                    ),
                }
                time.sleep(2)  # wrk leaves its last batch running.
                drawing = wrk(folder, ours, 4, portraits)
                measured["Block, while portraits are drawn"] = result(
                    wrk(folder, f"{ours}/v1/self/block", 32, blocks)
                )
                measured["Those portraits"] = result(drawing)
                for name, figures in measured.items():
                    rows.setdefault(name, []).append(figures)
            memory = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    base = statistics.median(rate for rate, _ in rows["Empty route"])
    print("\n| Work | A second | Share of the empty route | 99th percentile, each round |\n|---|---|---|---|")
    for name, figures in rows.items():
        rate, latency = sorted(figures)[ROUNDS // 2][0], ", ".join(filter(None, (one for _, one in figures)))
        print(f"| {name} | {rate:,.0f} | {rate / base:.0%} | {latency} |")
    print(f"\nThe worker's peak memory with {MEMBERS:,} members: {int(memory) * 1024 / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
