"""One agent's block and telemetry, alone and while another agent floods the server with invalid proposals."""

from __future__ import annotations

import http.client
import json
import statistics
import time
from contextlib import closing
from pathlib import Path

from load import SECONDS, bearing, fill, frame, new_store, on_each_database, serving, wrk

ROUNDS, CONNECTIONS = 3, 4
FLOODS = {
    "64 KB of YAML": json.dumps({"changes": "---\na: [" + "1," * 32_000 + "]", "reason": "Why not?"}),
    "A mistyped word": json.dumps({"changes": "hair.style: ponytale", "reason": "Why not?"}),
}


def medians(url: str, agent: str, runtime: str) -> list[float]:
    """In ms, of a block and of a frame. One of each is sent every 20 ms, so a stall counts for its length."""
    requests = [
        ("GET", "/v1/self/block", None, bearing(agent)),
        ("POST", "/v1/telemetry", json.dumps(frame(0)), bearing(runtime)),
    ]
    times: list[list[float]] = [[], []]
    with closing(http.client.HTTPConnection(url.removeprefix("http://"), timeout=60)) as connection:
        start = time.perf_counter()
        while (begun := time.perf_counter()) < start + SECONDS:
            taken = []
            for request in requests:
                sent = time.perf_counter()
                connection.request(*request)
                response = connection.getresponse()
                response.read()
                assert response.status == 200
                taken.append(time.perf_counter() - sent)
            for own, seconds in zip(times, taken, strict=True):
                own += [seconds * 1000] * max(1, round(sum(taken) / 0.02))
            time.sleep(max(0, begun + 0.02 - time.perf_counter()))
    return list(map(statistics.median, times))


def measure(database: str, folder: Path) -> None:
    db = new_store(database, folder)
    (honest, *others), token = fill(db, 1 + len(FLOODS))
    with serving("selfperception", "serve", f"--db={db}") as (url, _):
        for (name, body), flooder in zip(FLOODS.items(), others, strict=True):
            header = f'{{Authorization = "Bearer {flooder}"}}'
            script = f'wrk.method, wrk.headers, wrk.body = "POST", {header}, [==[{body}]==]'
            quiet, rounds = medians(url, honest, token["runtime"]), []
            for _ in range(ROUNDS):
                flood = wrk(folder, f"{url}/v1/self/proposals", CONNECTIONS, script)
                rounds.append(medians(url, honest, token["runtime"]))
                assert "Non-2xx" in flood.communicate()[0]
            cells = (
                f"{alone:.1f} ms | {', '.join(f'{one[n] / alone:.1f}' for one in rounds)}"
                for n, alone in enumerate(quiet)
            )
            print(f"| {database} | {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    print("| Store | Flood | Block, quiet | Times that, each round | Frame, quiet | Times that, each round |")
    on_each_database(measure)
