"""The mouth, closed or speaking, in each expression."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from avatar_renderer.geometry import Line, backwards, curve, joined, moved, oval
from avatar_renderer.shapes import Drawing, both_sides, fill, stroke

_Y = 151


class _Lips(NamedTuple):
    half_width: float
    corner: float  # How far the corners drop; a smile lifts them.
    middle: float
    fullness: float
    opening: float


_LIPS: dict[str, _Lips] = {
    "neutral": _Lips(17.5, -0.6, 1, 1, 11),
    "gentle_smile": _Lips(23.5, -7, 4.2, 1, 11.5),
    "focused": _Lips(14.5, 0.7, 0.1, 0.6, 9),
    "alert": _Lips(12.5, 0.6, 0, 1.1, 14),
}


@cache
def mouth(expression: str, *, is_open: bool) -> Drawing:
    lips = _LIPS[expression]
    width, corner, full = lips.half_width, _Y + lips.corner, lips.fullness
    top = _Y + lips.middle - (2.8 if is_open else 0)
    bottom = top + (lips.opening if is_open else 0)

    def arc(level: float, roundness: float = 0.5, inset: float = 0) -> Line:
        """From corner to corner, through `level` in the middle."""
        pull, x = corner + (level - corner) / 0.75, width - inset
        return curve(f"M{-x} {corner} C{-x * roundness} {pull} {x * roundness} {pull} {x} {corner}")

    peak = top - 4.4 * full
    bow = curve(
        f"M{width} {corner} Q{width * 0.55} {peak + 1} 4.5 {peak} Q2 {peak} 0 {peak + 1.3} "
        f"Q-2 {peak} -4.5 {peak} Q{-width * 0.55} {peak + 1} {-width} {corner}"
    )
    parting = arc(top, 0.7 if is_open else 0.5)
    lower = arc(bottom + (4.6 if is_open else 7) * full, 0.85 if is_open else 0.62)
    drawing = fill(joined(lower, bow), "lip") + fill(joined(parting, bow), "lip.shade")
    if is_open:
        gap = joined(parting, backwards(arc(bottom, 0.8)))
        teeth = joined(moved(parting, 0, -3), backwards(moved(parting, 0, 3.8)))
        drawing += fill(
            gap, "mouth", fill(oval(0, bottom + 1.5, width * 0.55, 5), "tongue"), fill(teeth, "white")
        )
    else:
        drawing += stroke(
            f"M-6 {top + 3.4 * full} Q-1 {top + 4.8 * full} 4 {top + 3.6 * full}", "lip.light", 2
        )
    drawing += stroke(parting, "lip.edge", 1.5, "none") + stroke(parting, "lip.edge", 1.5 if is_open else 3.3)
    if expression == "gentle_smile":
        drawing += both_sides(
            stroke(f"M22 {corner - 3} Q25.5 {corner - 2} 26.5 {corner + 1.5}", "skin.deep", 1.9)
        )
    return drawing
