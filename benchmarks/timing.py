"""Timing contenders that take turns."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

Contender = tuple[Callable[[], Any], Callable[[Any], object]]  # Makes an input; does the timed work on it.
HEADING = "| Work | Median | Ratio to the peer | Target |\n|---|---|---|---|"


def race(contenders: dict[str, Contender], rounds: int, batch: int) -> dict[str, float]:
    """The median seconds a call. Every call has an input of its own, made outside the timing."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, (make, work) in contenders.items():
            inputs = [make() for _ in range(batch)]
            start = time.perf_counter()
            for given in inputs:
                work(given)
            times[name].append((time.perf_counter() - start) / batch)
    return {name: statistics.median(samples) for name, samples in times.items()}


def rows(results: dict[str, float], unit: str, targets: dict[str, float]) -> Iterator[str]:
    """The first result is the peer's."""
    peer = next(iter(results.values()))
    for name, seconds in results.items():
        ratio, target = seconds / peer, targets.get(name)
        verdict = "" if target is None else f"{target:g}: {'met' if ratio <= target else 'MISSED'}"
        yield f"| {name} | {seconds * {'µs': 1e6, 'ms': 1e3}[unit]:.1f} {unit} | {ratio:.2f} | {verdict} |"
