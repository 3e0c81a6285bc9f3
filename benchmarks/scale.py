"""Blocks for uniformly random members, at three sizes of crew, on each database, while telemetry flows."""

from __future__ import annotations

import random
import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
from load import (
    Rates,
    bearing,
    blocks_of,
    fill,
    frame,
    new_store,
    on_each_database,
    peak_mb,
    result,
    serving,
    warm,
    wrk,
)

SIZES, ROUNDS, CONNECTIONS = (100, 10_000, 100_000), 7, 16
BATCH, EVERY = 20, 0.1  # 200 frames a second, whatever the size.


@contextmanager
def flowing(url: str, size: int, runtime: str, rates: list[float]) -> Iterator[None]:
    stop = threading.Event()

    def flow() -> float:
        with httpx.Client(base_url=url, headers=bearing(runtime), timeout=60) as client:
            start, sent = time.monotonic(), 0
            while not stop.wait(max(0, start + sent * EVERY - time.monotonic())):
                frames = [frame(n) for n in random.sample(range(size), BATCH)]
                assert client.post("/v1/telemetry", json=frames).json()["accepted"] == BATCH
                sent += 1
            return sent * BATCH / (time.monotonic() - start)

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(flow)
        try:
            yield
        finally:
            stop.set()
        rates.append(running.result())


def measure(database: str, folder: Path) -> None:
    """The sizes take turns, so that the machine's moods fall on all alike."""
    crews, rounds, frames = {}, {size: [] for size in SIZES}, {size: [] for size in SIZES}
    with ExitStack() as servers:
        for size in SIZES:
            db = new_store(database, folder)
            agents, token = fill(db, size)
            url, server = servers.enter_context(
                serving("selfperception", "serve", f"--db={db}", "--stale-after=3600")
            )
            warm(url, agents, token["runtime"])
            crews[size] = url, server, token["runtime"], blocks_of(folder, agents)
        for _ in range(ROUNDS):
            for size, (url, _, runtime, script) in crews.items():
                with flowing(url, size, runtime, frames[size]):
                    rounds[size].append(result(wrk(folder, url, CONNECTIONS, script)))
        medians = {size: Rates(*map(statistics.median, zip(*rounds[size], strict=True))) for size in SIZES}
        for size, one in medians.items():
            least = medians[SIZES[0]]
            print(
                f"| {database} | {size:,} | {one.a_second:,.0f} "
                f"| {one.median_ms:.1f} ms | {one.p99_ms:.0f} ms "
                f"| {one.median_ms / least.median_ms:.2f}, {one.p99_ms / least.p99_ms:.2f} "
                f"| {statistics.median(frames[size]):.0f} | {peak_mb(crews[size][1]):.0f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    print(
        "| Store | Members | Blocks a second | Median | p99 | Both, to 100 | Frames a second | Peak memory |"
    )
    on_each_database(measure)
