"""1,000 open event streams on two workers: a frame's way to its viewers, memory, and the rate of blocks."""

from __future__ import annotations

import asyncio
import json
import math
import re
import resource
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple, cast

import httpx
from load import SECONDS, ServedCrew, bearing, result, serving_crew, wrk

from selfperception.crew import tokens
from selfperception.crew.governance.startup import open_store

STREAMS = 1000
WORKERS = 2
ROUNDS = 3
MAX_MS = 60
MAX_KB = 50
MIN_SHARE = 0.8
STATES = ("listening", "thinking", "working", "waiting", "idle")

Key = tuple[str, str | None]
Arrival = tuple[Key, float, bytes]


class Layout(NamedTuple):
    keys: list[Key]  # What each stream shows.
    frames_a_second: int


LAYOUTS = {
    "1,000 members": Layout([(f"member_{n}", None) for n in range(STREAMS)], 50),
    "1,000 viewers of one conversation": Layout([("member_0", "shared")] * STREAMS, 2),
}


class Viewer(asyncio.Protocol):
    """A page with one avatar. Its events are parsed later, since it shares the cores with the server."""

    def __init__(self, key: Key, token: str, arrivals: list[Arrival]) -> None:
        self.has_state = asyncio.Event()
        self._key = key
        self._token = token
        self._arrivals = arrivals
        self._unread = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        body = json.dumps({"avatars": [{"member": self._key[0], "token": self._token}]})
        head = f"POST /v1/events HTTP/1.1\r\nHost: crew\r\nContent-Length: {len(body)}\r\n\r\n"
        self.transport.write((head + body).encode())

    def data_received(self, data: bytes) -> None:
        *events, self._unread = (self._unread + data).split(b"\n\n")
        for event in events:
            self._arrivals.append((self._key, time.perf_counter(), event))
            if b'"state"' in event:
                self.has_state.set()


class Traffic:
    """Posts one frame a request at a steady pace, and times each to every one of its viewers."""

    def __init__(self, url: str, runtime: str, layout: Layout, viewers: list[str]) -> None:
        self._url, self._runtime, self._layout, self._viewers = httpx.URL(url), runtime, layout, viewers
        keys = list(dict.fromkeys(layout.keys))
        self._frames = ((key, state) for state in cycle(STATES) for key in keys)
        self._viewers_of_each = len(layout.keys) // len(keys)
        self._sent: dict[tuple[Key, str], list[float]] = {}
        self._arrivals: list[Arrival] = []

    async def post(self) -> list[float]:
        """For as long as wrk runs. Gives each delay in ms, which is infinite for a frame that never came."""
        self._sent.clear()
        self._arrivals.clear()
        pace, posts = self._layout.frames_a_second, []
        async with httpx.AsyncClient(
            base_url=self._url, headers=bearing(self._runtime), timeout=60
        ) as client:
            start = time.perf_counter()
            for number in range(pace * SECONDS):
                await asyncio.sleep(start + number / pace - time.perf_counter())
                key, state = next(self._frames)
                self._sent.setdefault((key, state), []).append(time.perf_counter())
                frame = {"agent_id": key[0], "conversation": key[1], "working_state": state}
                posts.append(asyncio.create_task(client.post("/v1/telemetry", json=frame)))
            assert all(answer.json()["accepted"] for answer in await asyncio.gather(*posts))
        await asyncio.sleep(1)
        delays = self._measure_delays()
        return delays + [math.inf] * (len(posts) * self._viewers_of_each - len(delays))

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[None]:
        """Every stream is open and has had its first state. httpx would be slower than the server."""
        loop = asyncio.get_running_loop()
        viewers = []
        for key, token in zip(self._layout.keys, self._viewers, strict=True):
            make_viewer = partial(Viewer, key, token, self._arrivals)
            _, viewer = await loop.create_connection(make_viewer, self._url.host, self._url.port)
            viewers.append(viewer)
        async with asyncio.timeout(60):
            for viewer in viewers:
                await viewer.has_state.wait()
        yield
        for viewer in viewers:
            assert not viewer.transport.is_closing(), "a stream ended early"
            viewer.transport.close()
        await asyncio.sleep(1)

    def _measure_delays(self) -> list[float]:
        delays = []
        for key, arrived_at, event in self._arrivals:
            _, _, data = event.partition(b"data: ")
            state = json.loads(data).get("state", {})
            sent_at = self._sent.get((key, state.get("working_state")), [])
            earlier = [moment for moment in sent_at if moment < arrived_at]
            if earlier:
                delays.append((arrived_at - earlier[-1]) * 1000)
        return delays


def workers_kb(pid: int) -> float:
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    statuses = (Path(f"/proc/{child}/status").read_text() for child in children)
    return sum(int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) for status in statuses) * 1.024


def p95(delays: list[float]) -> float:
    return sorted(delays)[math.ceil(len(delays) * 0.95) - 1]


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


async def with_streams(traffic: Traffic, crew: ServedCrew) -> str:
    async def block_rate() -> tuple[float, list[float]]:
        rates, delays = await asyncio.gather(
            asyncio.to_thread(result, wrk(crew.folder, crew.url, 32, crew.blocks_script)), traffic.post()
        )
        return rates.a_second, delays

    without, within, calm, loaded, growth = [], [], [], [], []
    for _ in range(ROUNDS):
        without.append((await block_rate())[0])
        before = workers_kb(crew.pid)
        async with traffic.streams():
            calm += await traffic.post()
            growth.append(workers_kb(crew.pid) - before)
            rate, delays = await block_rate()
        within.append(rate)
        loaded += delays
    share = statistics.median(within) / statistics.median(without)
    kb = growth[0] / STREAMS  # Later rounds reuse what the first one freed.
    return (
        f"{p95(calm):.0f} ms: {verdict(p95(calm) < MAX_MS)} | {p95(loaded):.0f} ms "
        f"| {kb:.0f} kB: {verdict(kb < MAX_KB)} "
        f"| {statistics.median(within):,.0f} of {statistics.median(without):,.0f}, {share:.0%}: "
        f"{verdict(share >= MIN_SHARE)}"
    )


def measure(database: str, folder: Path) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4 * STREAMS, most_files), most_files))
    print(
        f"\n| Streams on {database} | Frame to viewer, 95th percentile (under {MAX_MS} ms) "
        f"| The same under wrk | Memory a stream (under {MAX_KB} kB) "
        f"| Blocks a second, beside no streams ({MIN_SHARE:.0%}) |"
    )
    for name, layout in LAYOUTS.items():
        with serving_crew(database, folder, STREAMS, WORKERS) as crew:
            with closing(open_store(crew.db)) as store:
                viewers = [tokens.create_for_viewer(store, *key, 3600).token for key in layout.keys]
            result(wrk(folder, crew.url, 32, crew.blocks_script))  # So that every worker is warm.
            traffic = Traffic(crew.url, crew.tokens["runtime"], layout, viewers)
            figures = asyncio.run(with_streams(traffic, crew))
        print(f"| {name} | {figures} |", flush=True)
