"""Paths of lines and curves. A point is a complex number: x + yj, with y running down."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

Segment = tuple[complex, ...]  # Its control points, then its end: one for a line, two or three for a curve.

_POINTS_OF = {"M": 1, "L": 1, "Q": 2, "C": 3}
_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_CIRCLE = 0.5523  # How far a quarter circle's control points stand from its ends.


class Contour(NamedTuple):
    start: complex
    segments: tuple[Segment, ...]

    @property
    def end(self) -> complex:
        return self.segments[-1][-1] if self.segments else self.start

    def backwards(self) -> Contour:
        starts = [self.start, *(segment[-1] for segment in self.segments)]
        turned = ((*segment[-2::-1], start) for start, segment in zip(starts, self.segments, strict=False))
        return Contour(self.end, tuple(turned)[::-1])

    def is_clockwise(self) -> bool:
        points = [self.start, *(point for segment in self.segments for point in segment), self.start]
        return sum((a.conjugate() * b).imag for a, b in pairwise(points)) >= 0


Path = tuple[Contour, ...]  # Add two with `+`. A fill covers what any of its contours encloses.


def path(given: Path | str) -> Path:
    """From SVG path data with absolute M, L, Q, C and Z commands, and spaces between the numbers."""
    if not isinstance(given, str):
        return given
    contours: list[tuple[complex, list[Segment]]] = []
    for command, arguments in _COMMAND.findall(given):
        numbers = list(map(float, arguments.split()))
        points = list(map(complex, numbers[::2], numbers[1::2]))
        if command == "Z":
            contours[-1][1].append((contours[-1][0],))
            continue
        count = _POINTS_OF[command]
        if not numbers or len(numbers) % (2 * count):
            raise ValueError(f"{command}{arguments} needs a multiple of {2 * count} numbers")
        if command == "M":
            contours.append((points.pop(0), []))
        contours[-1][1].extend(tuple(points[at : at + count]) for at in range(0, len(points), count))
    return tuple(Contour(start, tuple(segments)) for start, segments in contours)


def mapped(given: Path | str, move: Callable[[complex], complex]) -> Path:
    return tuple(
        Contour(move(start), tuple([tuple(map(move, segment)) for segment in segments]))
        for start, segments in path(given)
    )


def placing(x: float, y: float, scale: float = 1, turn: float = 0) -> Callable[[complex], complex]:
    """Scales, turns clockwise by degrees around the origin, and then moves."""
    factor, offset = cmath.rect(scale, math.radians(turn)), complex(x, y)
    return lambda point: point * factor + offset


def moved(given: Path | str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> Path:
    return mapped(given, placing(x, y, scale, turn))


def flipped(given: Path | str) -> Path:
    """The mirror image across x = 0."""
    return mapped(given, lambda point: -point.conjugate())


def pair(given: Path | str) -> Path:
    """A path and its mirror image."""
    return path(given) + flipped(given)


def symmetric(half: Path | str) -> Path:
    """A right half, joined to its mirror image as one contour."""
    (right,), (left,) = path(half), flipped(half)
    bridge = () if right.end == left.end else ((left.end,),)
    return (Contour(right.start, (*right.segments, *bridge, *left.backwards().segments)),)


def union(paths: Iterable[Path | str]) -> Path:
    return tuple(contour for one in paths for contour in path(one))


def oval(x: float, y: float, width: float, height: float | None = None, turn: float = 0) -> Path:
    """An ellipse with these half-axes, or a circle."""
    across, down, k = complex(width), 1j * (width if height is None else height), _CIRCLE
    axes = (across, down, -across, -down, across)
    quarters = tuple((a + b * k, b + a * k, b) for a, b in pairwise(axes))
    return moved((Contour(across, quarters),), x, y, 1, turn)


def box(left: float, top: float, right: float, bottom: float, r: float = 0) -> Path:
    """A rectangle with round corners of radius `r`."""
    if not r:
        return path(f"M{left} {top} L{right} {top} {right} {bottom} {left} {bottom} Z")
    k = r * (1 - _CIRCLE)
    return path(
        f"M{left + r} {top} L{right - r} {top} C{right - k} {top} {right} {top + k} {right} {top + r} "
        f"L{right} {bottom - r} C{right} {bottom - k} {right - k} {bottom} {right - r} {bottom} "
        f"L{left + r} {bottom} C{left + k} {bottom} {left} {bottom - k} {left} {bottom - r} "
        f"L{left} {top + r} C{left} {top + k} {left + k} {top} {left + r} {top}"
    )


def tapered(lines: Path | str, width: float) -> Path:
    """The outline of a brush stroke that is pointed at both ends, for each Q or C curve."""
    contours = []
    for start, segments in path(lines):
        for *controls, end in segments:
            side = (end - start) / abs(end - start) * 1j * width * (1 if len(controls) == 1 else 2 / 3)
            there, back = (point + side for point in controls), (point - side for point in controls[::-1])
            contours.append(Contour(start, ((*there, end), (*back, start))))
            start = end
    return tuple(contours)


def scalloped(line: Path | str, size: float, bulge: float = 0.4) -> Path:
    """The line as round bumps of about this length, on its left. For curls, fur and clouds."""
    contours = []
    for contour in path(line):
        points = along((contour,), size)
        rises = ((a, b, (b - a) * -1j * bulge) for a, b in pairwise(points))
        contours.append(Contour(points[0], tuple((a + rise, b + rise, b) for a, b, rise in rises)))
    return tuple(contours)


def along(line: Path | str, spacing: float) -> list[complex]:
    """Evenly spaced points on the first contour, from its start to its end."""
    points = [point for run in flattened(path(line)[0]) for point in run]
    lengths = [abs(b - a) for a, b in pairwise(points)]
    step = sum(lengths) / max(1, round(sum(lengths) / spacing))
    found, due = [points[0]], step
    for (a, b), length in zip(pairwise(points), lengths, strict=True):
        while due <= length + 1e-6 and length:
            found.append(a + (b - a) * due / length)
            due += step
        due -= length
    return found


def flattened(contour: Contour) -> list[list[complex]]:
    """The points of each segment, close enough together to look smooth at the largest size."""
    runs, a = [], contour.start
    for segment in contour.segments:
        end = segment[-1]
        if len(segment) == 1:
            runs.append([a, end])
        else:
            b, c = (
                segment[:2] if len(segment) == 3 else ((a + 2 * segment[0]) / 3, (end + 2 * segment[0]) / 3)
            )
            steps = max(3, math.ceil(2.4 * math.sqrt(max(abs(a - 2 * b + c), abs(b - 2 * c + end))) - 1e-6))
            first, second, third = 3 * (b - a), 3 * (a - 2 * b + c), end - a + 3 * (b - c)
            runs.append([a + (t := n / steps) * (first + t * (second + t * third)) for n in range(steps + 1)])
        a = end
    return runs
