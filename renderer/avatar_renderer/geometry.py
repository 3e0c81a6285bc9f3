"""Curves as runs of points. A point is a complex number: x + yj, with y running down."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from typing import Literal

Line = tuple[complex, ...]
Taper = Literal["none", "end", "both"]

# How far a chord may stray from its curve: under half a pixel at the largest size.
_TOLERANCE = 0.09
# A stroke's share of its full width, from its start at 0 to its end at 1.
_WEIGHTS: dict[Taper, Callable[[float], float]] = {
    "none": lambda t: 1.0,
    "end": lambda t: 1 - 0.85 * t * t,
    "both": lambda t: 0.08 + 3.68 * t * (1 - t),
}


def curve(path: str) -> Line:
    """The points of an SVG-style path of absolute M, L, Q and C commands."""
    points: list[complex] = []
    for command, arguments in re.findall(r"([MLQC])([^MLQC]*)", path):
        numbers = [float(number) for number in arguments.split()]
        given = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        points += given if command in "ML" else _bezier([points[-1], *given])
    return tuple(points)


def _bezier(controls: list[complex]) -> Iterable[complex]:
    degree = len(controls) - 1
    bend = max(abs(controls[i] - 2 * controls[i + 1] + controls[i + 2]) for i in range(degree - 1))
    steps = max(3, math.ceil(math.sqrt(bend * degree * (degree - 1) / 8 / _TOLERANCE) - 1e-6))
    # De Casteljau's steps, written out. Any other order of the sums would move a few pixels.
    a, b, c, d = (*controls, 0j)[:4]
    for step in range(1, steps + 1):
        t = step / steps
        ab, bc = a + (b - a) * t, b + (c - b) * t
        point = ab + (bc - ab) * t
        if degree == 3:
            cd = c + (d - c) * t
            point += (bc + (cd - bc) * t - point) * t
        yield point


def oval(x: float, y: float, width: float, height: float | None = None) -> Line:
    """An ellipse with these half-axes, or a circle."""
    height = width if height is None else height
    count = 8 + 4 * math.ceil(math.sqrt(max(width, height)) * 1.6)
    turns = (cmath.rect(1, math.tau * step / count) for step in range(count))
    return tuple(complex(x + turn.real * width, y + turn.imag * height) for turn in turns)


def box(left: float, top: float, right: float, bottom: float, r: float = 0) -> Line:
    """A rectangle with corners of radius `r`."""
    if not r:
        return curve(f"M{left} {top} L{right} {top} {right} {bottom} {left} {bottom}")
    return curve(
        f"M{left + r} {top} L{right - r} {top} Q{right} {top} {right} {top + r} "
        f"L{right} {bottom - r} Q{right} {bottom} {right - r} {bottom} "
        f"L{left + r} {bottom} Q{left} {bottom} {left} {bottom - r} "
        f"L{left} {top + r} Q{left} {top} {left + r} {top}"
    )


def flipped(line: Line) -> Line:
    """The mirror image across x = 0."""
    return tuple(-point.conjugate() for point in line)


def symmetric(half: Line) -> Line:
    """A right half, joined to its mirror image."""
    return half + flipped(half)[::-1]


def moved(line: Line, x: float, y: float, scale: float = 1) -> Line:
    return tuple(point * scale + complex(x, y) for point in line)


def grown(outline: Line, distance: float) -> Line:
    """A closed outline, pushed outwards."""
    points = _distinct(outline)
    if abs(points[0] - points[-1]) < 1e-6:
        points = points[:-1]
    area = sum((a.conjugate() * b).imag for a, b in pairwise((*points, points[0])))
    outward = -1j if area > 0 else 1j
    result: list[complex] = []
    for before, point, after in zip((points[-1], *points), points, (*points[1:], points[0]), strict=False):
        first, second = _unit(point - before) * outward, _unit(after - point) * outward
        middle = first + second
        is_tip = ((first.conjugate() * second).imag > 0) == (area > 0)
        if abs(middle) > 1.8 or not is_tip:
            result.append(point + middle * distance * 2 / max(abs(middle) ** 2, 1.5))
        else:  # A mitre would make a spike, so the tip is rounded.
            tip = _unit(_unit(point - before) - _unit(after - point))
            result += [point + direction * distance for direction in (first, tip, second)]
    return tuple(result)


def ribbon(line: Line, width: float, taper: Taper = "none") -> Line:
    """The outline of a pen stroke along a smooth line. An end that does not taper is round."""
    points = _distinct(line)
    if len(points) == 2 and taper != "none":
        points = tuple(points[0] + (points[1] - points[0]) * step / 4 for step in range(5))
    lengths = [0.0, *accumulate(abs(b - a) for a, b in pairwise(points))]
    along = [length / lengths[-1] for length in lengths]
    weights = map(_WEIGHTS[taper], along)
    headings = [
        after - before
        for before, after in zip((points[0], *points[:-1]), (*points[1:], points[-1]), strict=True)
    ]
    reach = [
        _unit(heading) * 1j * width * weight / 2 for heading, weight in zip(headings, weights, strict=True)
    ]
    cap = [cmath.rect(1, -math.pi * step / 4) for step in (1, 2, 3)]
    return (
        *(point + side for point, side in zip(points, reach, strict=True)),
        *(points[-1] + reach[-1] * turn for turn in cap),
        *(point - side for point, side in zip(points[::-1], reach[::-1], strict=True)),
        *(points[0] - reach[0] * turn for turn in cap),
    )


def ring(outline: Line, width: float) -> Line:
    """A band just outside a closed outline, as one polygon with a hole."""
    outer = grown(outline, width)
    return (*outer, outer[0], outline[0], *outline[::-1], outline[0], outer[0])


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def _distinct(line: Line) -> Line:
    return (line[0], *(b for a, b in pairwise(line) if abs(b - a) > 1e-6))
