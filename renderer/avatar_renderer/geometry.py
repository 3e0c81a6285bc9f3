"""Lines as runs of points, and the curves that they were flattened from.

A point is a complex number: x + yj, with y running down.
"""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Callable, Iterable
from itertools import accumulate, chain, pairwise
from typing import Literal

Line = tuple[complex, ...]
Taper = Literal["none", "end", "both"]
# A segment is one point, or all the control points of a Bézier curve. Straight lines join the segments.
Segments = tuple[tuple[complex, ...], ...]

# How far a chord may stray from its curve: under half a pixel at the largest size.
_TOLERANCE = 0.09
# A stroke's share of its full width, from its start at 0 to its end at 1.
_WEIGHTS: dict[Taper, Callable[[float], float]] = {
    "none": lambda t: 1.0,
    "end": lambda t: 1 - 0.85 * t * t,
    "both": lambda t: 0.08 + 3.68 * t * (1 - t),
}
# The control points of a circle of radius 1, as four cubic curves.
_QUARTER = (1, 1 + 0.55228j, 0.55228 + 1j, 1j)
_CIRCLE = tuple(tuple(point * turn for point in _QUARTER) for turn in (1, 1j, -1, -1j))


class _Flattened(tuple[complex, ...]):
    """A line that keeps its segments. Slicing or `+` gives points alone; `joined` keeps the segments."""

    segments: Segments


def _flattened(points: Iterable[complex], segments: Iterable[tuple[complex, ...]]) -> Line:
    line = _Flattened(points)
    line.segments = tuple(segments)
    return line


def segments_of(line: Line) -> Segments:
    """The segments that a line was flattened from, or each of its points if it was made from points."""
    return line.segments if isinstance(line, _Flattened) else tuple(zip(line))


def path_data(segments: Segments) -> str:
    """The segments as SVG path data, to a thousandth of a unit."""
    commands, position = [], ""
    for segment in segments:
        start, *rest = (f"{round(p.real, 3) + 0:g} {round(p.imag, 3) + 0:g}" for p in segment)
        if start != position:
            commands.append(f"{'L' if position else 'M'}{start}")
        if rest:
            commands.append(f"{'Q' if len(rest) == 2 else 'C'}{' '.join(rest)}")
        position = rest[-1] if rest else start
    return " ".join(commands)


def curve(path: str) -> Line:
    """The points of an SVG-style path of absolute M, L, Q and C commands."""
    points: list[complex] = []
    segments: list[tuple[complex, ...]] = []
    for command, arguments in re.findall(r"([MLQC])([^MLQC]*)", path):
        numbers = [float(number) for number in arguments.split()]
        given = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if command in "ML":
            segments += zip(given)
            points += given
        else:
            controls = (points[-1], *given)
            segments.append(controls)
            points += _bezier(controls)
    return _flattened(points, segments)


def _bezier(controls: tuple[complex, ...]) -> Iterable[complex]:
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

    def stretched(points: Iterable[complex]) -> Line:
        return tuple([complex(x + point.real * width, y + point.imag * height) for point in points])

    return _flattened(stretched(turns), map(stretched, _CIRCLE))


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


def joined(*lines: Line) -> Line:
    """One line after another, with a straight line across any gap."""
    return _flattened(chain(*lines), chain(*map(segments_of, lines)))


def backwards(line: Line) -> Line:
    return _flattened(line[::-1], [segment[::-1] for segment in segments_of(line)[::-1]])


def flipped(line: Line) -> Line:
    """The mirror image across x = 0."""
    return _transformed(line, lambda points: tuple([-point.conjugate() for point in points]))


def symmetric(half: Line) -> Line:
    """A right half, joined to its mirror image."""
    return joined(half, backwards(flipped(half)))


def moved(line: Line, x: float, y: float, scale: float = 1) -> Line:
    offset = complex(x, y)
    return _transformed(line, lambda points: tuple([point * scale + offset for point in points]))


def _transformed(line: Line, transform: Callable[[Line], Line]) -> Line:
    """`transform` must be affine: only then does moving a curve's control points move the curve alike."""
    return _flattened(transform(line), map(transform, segments_of(line)))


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
    return joined(outer, (outer[0], outline[0]), backwards(outline), (outline[0], outer[0]))


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def _distinct(line: Line) -> Line:
    return (line[0], *(b for a, b in pairwise(line) if abs(b - a) > 1e-6))
