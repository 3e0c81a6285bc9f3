"""Hair that is braided, locked or tied."""

from __future__ import annotations

from collections.abc import Callable

from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.palette import mix
from avatar_renderer.paths import (
    Contour,
    Path,
    along,
    box,
    moved,
    oval,
    pair,
    path,
    symmetric,
    tapered,
    union,
)
from avatar_renderer.shapes import Drawing, cord, fill, form, group, stroke

_GOLD, _TIE = "#f2bd4b", "#ef6f7b"


def braids() -> Hairdo:
    outline, crossings = _plait("M108 250 C124 310 126 370 122 446", 17, 29, 21)
    tuft = "M112 444 C98 462 104 484 124 496 Q122 486 126 480 Q132 486 140 486 C146 470 142 456 132 444"
    plaits = (
        form(pair(tuft), "hair")
        + form(pair(outline), "hair")
        + stroke(pair(crossings), "hair.edge", 3.5)
        + form(pair(box(106, 438, 138, 450, 6)), _TIE, edge=3)
    )
    return Hairdo(
        over_body=plaits, in_front=_parted(), under_a_hat=Hairdo(over_body=plaits, in_front=_temples())
    )


def pigtails() -> Hairdo:
    return Hairdo(
        over_body=_bunches(112, 146),
        in_front=_parted() + form(pair(moved(box(-7, -20, 7, 20, 7), 116, 142, 1, -32)), _TIE, edge=3),
        under_a_hat=Hairdo(over_body=_bunches(106, 250), in_front=_temples()),
    )


def _bunches(x: float, y: float) -> Drawing:
    bunch = (
        "M-4 -12 C20 -50 78 -40 88 22 C94 62 80 96 98 128 Q80 130 68 116 Q66 142 50 160 "
        "C50 130 22 112 24 70 C25 44 26 22 4 14"
    )
    strands = tapered("M20 -4 C56 6 40 70 56 108 M44 -14 C78 10 62 70 68 116", 4)
    return form(pair(moved(bunch, x, y)), "hair") + fill(pair(moved(strands, x, y)), "hair.deep")


def locs() -> Hairdo:
    back = pair("M76 300 Q80 360 76 410") + pair("M56 300 L54 392")
    long = (
        "M96 220 C106 300 100 370 104 436",
        "M104 180 C136 240 122 340 130 414",
        "M92 134 C158 170 142 290 156 380",
    )
    top = (
        "M10 92 C50 66 104 92 128 140 C146 176 160 230 166 300",
        "M8 108 C60 86 104 126 120 170 C128 192 134 210 136 232",
        "M6 126 C50 110 86 140 100 180 C106 198 110 220 111 250",
        "M6 146 Q44 136 70 166",
    )
    hanging = group(cord(pair(one), "hair", 21, 3.5) for one in long)
    behind = cord(back, "hair.shade", 21, 3.5)
    cuffs = form(
        moved(box(-12, -8, 12, 8, 3), 127, 372, 1, -3) + moved(box(-12, -8, 12, 8, 3), -102, 396),
        _GOLD,
        edge=2.5,
    )
    return Hairdo(
        behind,
        hanging + cuffs,
        fill(symmetric("M0 90 C70 90 116 140 116 220 L100 200 Q70 150 0 150"), "hair.deep")
        + group(cord(pair(one), "hair", 21, 3.5) for one in top),
    )


def cornrows() -> Hairdo:
    scalp = symmetric(
        "M0 102 C66 102 113 142 113 218 L112 248 105 250 C102 210 96 186 82 172 C64 158 30 156 0 156"
    )
    middle = _plait("M0 92 L0 164", 8, 13, 12)
    rows = [
        _plait(line, 8, 12, end)
        for line, end in (
            ("M24 94 Q38 120 36 166", 12),
            ("M50 101 Q74 128 70 176", 11),
            ("M78 117 Q102 146 96 200", 9),
            ("M102 150 Q118 190 110 244", 7),
        )
    ]
    tails = [_plait(line, 12, 11, 10) for line in ("M70 320 Q72 380 76 424", "M96 290 Q98 360 106 416")]
    hanging = (
        form(pair(union(one for one, _ in tails)), "hair", edge=3)
        + stroke(pair(union(one for _, one in tails)), "hair.edge", 2.5)
        + form(pair(oval(76, 428, 8) + oval(107, 420, 8)), _GOLD, edge=3)
    )
    return Hairdo(
        over_body=hanging,
        in_front=fill(scalp, mix("skin", "hair", 0.2))
        + form(middle[0] + pair(union(one for one, _ in rows)), "hair", edge=2.5)
        + stroke(middle[1] + pair(union(one for _, one in rows)), "hair.edge", 2.5),
    )


def _parted() -> Drawing:
    """Hair that is drawn back from a centre parting."""
    outline = symmetric(
        "M0 92 C60 78 124 120 122 208 Q121 230 113 246 L107 252 C104 226 100 204 90 186 C60 180 20 168 0 142"
    )
    strands = tapered(pair("M14 132 Q50 162 100 168 M20 112 Q66 120 100 148"), 4)
    return (
        form(outline, "hair")
        + fill(strands, "hair.deep")
        + stroke("M0 142 L0 92", "hair.edge")
        + fill(tapered("M-90 146 Q-64 116 -24 120", 9), "hair.light")
    )


def _temples() -> Drawing:
    return form(pair("M84 176 L116 176 Q124 216 113 246 L107 252 C104 226 98 198 84 176"), "hair")


def _plait(line: str, step: float, first: float, last: float) -> tuple[Path, Path]:
    """A braid's outline, and the lines where its strands cross. Its half-width runs from `first` to `last`."""
    points = along(line, step)
    count = len(points) - 1
    ahead = [points[min(n + 1, count)] - points[max(n - 1, 0)] for n in range(count + 1)]
    # Strands come in from the two sides by turns.
    out = [
        way / abs(way) * 1j * (-1) ** n * (first + (last - first) * n / count) for n, way in enumerate(ahead)
    ]
    notches = [point + side * 0.74 for point, side in zip(points, out, strict=True)]
    ring = [*notches[1::2], points[-1], *notches[::2][::-1], points[0], notches[1]]
    bumps = tuple(((a + b) / 2 + (b - a) * -0.42j, b) for a, b in zip(ring, ring[1:], strict=False) if a != b)
    meets = [point + side * 0.16 for point, side in zip(points[1:], out, strict=False)]
    crossings = tuple(
        Contour(notch, ((2 * meet - (notch + end) / 2, end),))
        for notch, meet, end in zip(notches, meets, meets[1:], strict=False)
    )
    return (Contour(ring[0], bumps),), crossings


STYLES: dict[str, Callable[[], Hairdo]] = {
    "braids": braids,
    "cornrows": cornrows,
    "locs": locs,
    "pigtails": pigtails,
}
