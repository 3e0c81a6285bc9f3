"""Eyes, brows and glasses. The eye shape sets the lids, and the expression moves them."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from avatar_renderer.geometry import curve, joined, moved, oval, ring
from avatar_renderer.shapes import Drawing, both_sides, fill, stroke

_X, _Y = 29, 102  # The middle of the right eye.


class _Lids(NamedTuple):
    half_width: float
    upper: float
    lower: float
    tilt: float  # How far the outer corner rises.
    fullness: float  # 1 is as round as an ellipse.
    iris: float


class _Mood(NamedTuple):
    upper_inner: float
    upper_outer: float
    lower: float
    brow: str


_LIDS: dict[str, _Lids] = {
    "round": _Lids(13, 13.6, 10.4, 0, 0.86, 9.9),
    "almond": _Lids(15, 11.2, 7.2, 2, 0.55, 8.8),
    "narrow": _Lids(16, 7.2, 4.6, 2.2, 0.55, 8.3),
}
_MOODS: dict[str, _Mood] = {
    "neutral": _Mood(1, 1, 1, "M15 82 C24 78.5 36 77 47 83"),
    "gentle_smile": _Mood(0.98, 0.98, 0.5, "M15 79 C24 73.5 38 73 47 82"),
    "focused": _Mood(0.58, 0.78, 0.8, "M12 89 C22 87 35 82 47 84"),
    "alert": _Mood(1.27, 1.22, 1.12, "M15 75 C23 67 37 66 46 75"),
}


@cache
def eyes(shape: str, expression: str) -> Drawing:
    lids, mood = _LIDS[shape], _MOODS[expression]
    inner, outer = _X - lids.half_width, _X + lids.half_width
    left, right = _X - lids.half_width * lids.fullness, _X + lids.half_width * lids.fullness
    low, high = _Y + 1.5, _Y + 1 - lids.tilt
    upper = curve(
        f"M{inner} {low} C{left} {_Y - lids.upper * mood.upper_inner} "
        f"{right} {_Y - lids.upper * mood.upper_outer - lids.tilt / 2} {outer} {high}"
    )
    drop = _Y + 1 + lids.lower * mood.lower
    lower = curve(f"M{outer} {high} C{right} {drop} {left} {drop} {inner} {low}")
    radius = lids.iris * (0.9 if expression == "alert" else 1)
    x, y = _X - 0.8, _Y - 0.4
    ball = fill(
        joined(upper, lower),
        "white",
        stroke(upper, "white.shade", 6, "none"),
        fill(oval(x, y, radius), "iris.edge"),
        fill(oval(x, y, radius - 1.2), "iris"),
        fill(oval(x, y, radius * 0.42), "ink"),
    )
    brow = curve(mood.brow)
    one = (
        stroke(moved(upper, 0.5, -4.6)[2:-1], "skin.deep", 1.6)
        + stroke(moved(lower, 0, 0.6), "skin.edge", 1.5)
        + ball
        + stroke(moved(upper, 0, -0.5), "lash", 1.7, "none")
        + stroke((*moved(upper, 0, -1)[1:], complex(outer + 3, high + 0.2)), "lash", 3.4)
        + stroke(brow, "brow", 6, "end")
    )
    if expression == "focused":
        one += stroke("M5.5 82 Q4.5 86 5.5 90", "skin.shade", 1.8)
    # The glints are not mirrored: both come from the same light.
    return (
        both_sides(one) + fill(oval(x - 2.6, y - 2, 1.8), "white") + fill(oval(-x - 2.6, y - 2, 1.8), "white")
    )


@cache
def eyewear(kind: str) -> Drawing:
    return () if kind == "none" else {"glasses": _glasses}[kind]()


def _glasses() -> Drawing:
    lens = curve("M10 98 C10 89 18 88 30 88 C43 88 51 89 51 98 C51 113 45 119 31 119 C17 119 10 112 10 98")
    side = fill(ring(lens, 2.8), "frame") + stroke("M53 96 L67 94", "frame", 3.2, "none")
    return both_sides(side) + stroke("M-9 98 Q0 92.5 9 98", "frame", 3, "none")
