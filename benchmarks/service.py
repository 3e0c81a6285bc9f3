"""One worker beside an empty FastAPI route, under wrk, and then the live streams of `streams.py`.

The argument is the size of the large crew. The loads take turns, so that a busy machine slows all alike.
"""

from __future__ import annotations

import json
import os
import random
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import streams
from fastapi import FastAPI
from load import (
    DATABASES,
    Rates,
    ServedCrew,
    bearing,
    frame,
    read_peak_mb,
    result,
    script_at_random,
    serving,
    serving_crew,
    wrk,
)

SMALL = 100
LARGE = 100_000
ROUNDS = 5
CONNECTIONS = 16
FRAMES_A_SECOND = 200
SMALL_BATCH = 20
FULL_BATCH = 1000
PEER = "An empty FastAPI route"
LONG_PROPOSAL = {"changes": "---\na: [" + "1," * 32_000 + "]", "reason": "Why not?"}
LONG_PAGE = {"avatars": [{"member": "member_0", "token": f"{n:01000}"} for n in range(1000)]}

empty = FastAPI()


@empty.get("/healthz")
async def nothing() -> None:
    return None


@contextmanager
def flowing_frames(crew: ServedCrew) -> Iterator[None]:
    stop = threading.Event()

    def flow() -> None:
        with httpx.Client(base_url=crew.url, headers=bearing(crew.tokens["runtime"]), timeout=60) as client:
            due = time.monotonic()
            while not stop.wait(due - time.monotonic()):
                frames = [frame(n) for n in random.sample(range(len(crew.agents)), SMALL_BATCH)]
                assert client.post("/v1/telemetry", json=frames).json()["accepted"] == SMALL_BATCH
                due += SMALL_BATCH / FRAMES_A_SECOND

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(flow)
        try:
            yield
        finally:
            stop.set()
        running.result()


def load_blocks(crew: ServedCrew) -> Rates:
    with flowing_frames(crew):
        return result(wrk(crew.folder, crew.url, CONNECTIONS, crew.blocks_script))


def load_blocks_beside(crew: ServedCrew, script: str, *, is_refused: bool = False) -> Rates:
    other = wrk(crew.folder, crew.url, 4, script)
    rates = load_blocks(crew)
    report, _ = other.communicate()
    assert ("Non-2xx" in report) == is_refused, report
    return rates


def load_batches(crew: ServedCrew) -> Rates:
    frames = [frame(n % len(crew.agents)) for n in range(FULL_BATCH)]
    script = script_to_post(crew, "/v1/telemetry", frames, crew.tokens["runtime"])
    rates = result(wrk(crew.folder, crew.url, 1, script))
    time.sleep(0.5)  # wrk leaves its last batch running.
    return rates._replace(a_second=rates.a_second * FULL_BATCH)


def script_to_post(crew: ServedCrew, path: str, body: object, token: str) -> str:
    request = f'wrk.format("POST", "{path}", {{Authorization = "Bearer {token}"}}, line)'
    return script_at_random(crew.folder, [json.dumps(body)], request)


def run_rounds(peer: str, small: ServedCrew, large: ServedCrew) -> Iterator[dict[str, Rates]]:
    size = len(large.agents)
    paths = [f"/v1/crew/member_{n}/portrait.png?token={large.tokens['viewer']}" for n in range(size)]
    httpx.get(large.url + paths[0], timeout=60).raise_for_status()  # This starts the process that draws.
    portraits = script_at_random(large.folder, paths[:10_000], 'wrk.format("GET", line)')
    proposals = script_to_post(large, "/v1/self/proposals", LONG_PROPOSAL, large.agents[0])
    pages = script_to_post(large, "/v1/events", LONG_PAGE, "")
    for _ in range(ROUNDS):
        yield {
            PEER: result(wrk(large.folder, f"{peer}/healthz", CONNECTIONS)),
            f"Blocks, {SMALL} members": load_blocks(small),
            f"Blocks, {size:,} members": load_blocks(large),
            "The same, while portraits are drawn": load_blocks_beside(large, portraits),
            "The same, while an agent floods": load_blocks_beside(large, proposals, is_refused=True),
            "The same, while a caller with no token floods": load_blocks_beside(
                large, pages, is_refused=True
            ),
            f"Frames, in batches of {FULL_BATCH:,}": load_batches(large),
        }


def measure(database: str, folder: Path, size: int) -> None:
    with (
        serving("uvicorn", "service:empty", "--no-access-log") as (peer, _),
        serving_crew(database, folder, SMALL) as small,
        serving_crew(database, folder, size) as large,
    ):
        rounds = list(run_rounds(peer, small, large))
        peak = read_peak_mb(large.pid)
    print(f"\n| Work on {database} | A second | Share of the empty route | Median | 99th percentile |")
    for name in rounds[0]:
        rate = statistics.median(rates[name].a_second for rates in rounds)
        share = statistics.median(rates[name].a_second / rates[PEER].a_second for rates in rounds)
        median = statistics.median(rates[name].median_ms for rates in rounds)
        p99 = statistics.median(rates[name].p99_ms for rates in rounds)
        print(f"| {name} | {rate:,.0f} | {share:.0%} | {median:.1f} ms | {p99:.0f} ms |")
    print(f"\nThe worker's peak memory with {size:,} members: {peak:.0f} MB", flush=True)


def main() -> None:
    size = int(sys.argv[1]) if sys.argv[1:] else LARGE
    os.environ["SELFPERCEPTION_LIMIT_PORTRAITS_PER_MINUTE"] = "1000000"
    for database in DATABASES:
        with tempfile.TemporaryDirectory() as scratch:
            measure(database, Path(scratch), size)
            streams.measure(database, Path(scratch))


if __name__ == "__main__":
    main()
