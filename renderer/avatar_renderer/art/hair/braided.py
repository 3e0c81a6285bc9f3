"""Hair that is braided, locked or tied."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.art.hair.texture import STRAND, forehead_shadow, plait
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

_GOLD, _TIE = "#f2bd4b", "#e8566c"
_LOC = 20  # The thickness of a loc.


def braids() -> Hairdo:
    outline, crossings = plait("M104 246 C122 300 128 360 124 440", 18, 31, 21)
    tuft = "M114 440 C100 456 106 476 124 488 Q123 480 127 474 Q133 480 142 479 C147 464 143 452 134 440"
    plaits = (
        form(pair(tuft) + pair(outline), "hair")
        + stroke(pair(crossings), "hair.edge", 3.5)
        + form(pair(box(108, 432, 140, 444, 6)), _GOLD, edge=3)
    )
    return Hairdo(over_body=plaits, in_front=_parted())


def pigtails() -> Hairdo:
    ties = form(pair(moved(box(-7, -20, 7, 20, 7), 114, 146, 1, -30)), _TIE, edge=3)
    low_ties = form(pair(moved(box(-7, -18, 7, 18, 7), 135, 218, 1, -18)), _TIE, edge=3)
    parted = _parted()
    return Hairdo(
        over_body=_bunches(110, 150),
        in_front=parted + ties,
        under_a_hat=Hairdo(over_body=_bunches(122, 226) + low_ties, in_front=parted),
    )


def _bunches(x: float, y: float) -> Drawing:
    """Two bunches of hair, the right one tied at this place."""
    bunch = (
        "M-4 -12 C18 -46 74 -38 86 20 C94 60 80 94 96 126 Q80 128 68 116 Q66 144 46 162 "
        "C50 134 28 114 30 72 C31 44 28 22 4 14"
    )
    shade = "M4 14 L0 0 C44 0 44 50 46 80 C48 110 60 130 46 162 L0 162"
    strands = tapered("M68 120 C58 80 76 24 40 -6", 4.2)
    return form(pair(moved(bunch, x, y)), "hair", fill(pair(moved(shade, x, y)), "hair.shade")) + fill(
        pair(moved(strands, x, y)), STRAND
    )


def locs() -> Hairdo:
    nape = cord(pair("M80 300 C84 340 78 370 82 410 M56 320 L56 396"), "hair.shade", _LOC, 3.5)
    outer = "M100 160 C164 206 142 290 160 366 M-100 160 C-164 206 -142 290 -160 378"
    inner = (
        "M100 230 C110 300 98 370 106 440 M-100 230 C-110 300 -98 370 -104 428 "
        "M108 190 C140 250 122 340 134 412 M-108 190 C-140 250 -122 340 -132 420"
    )
    cuffs = moved(box(-12, -7, 12, 7, 3), 130, 378, 1, -5) + moved(box(-12, -7, 12, 7, 3), -102, 396)
    lengths = _locs(outer, "hair.shade") + _locs(inner) + form(cuffs, _GOLD, edge=2.5)
    # These fall to both sides of a parting. Each lies over the one before.
    crown = (
        "M20 100 C-4 58 -76 66 -106 116 M32 100 C54 66 102 82 118 128",
        "M18 110 C-40 70 -116 106 -138 178 C-148 214 -156 244 -161 290 "
        "M34 110 C84 84 128 126 140 180 C147 214 158 240 163 280",
        "M17 126 C-36 96 -98 120 -118 182 C-125 206 -130 226 -133 250 "
        "M35 126 C78 108 108 140 120 186 C125 206 130 220 133 240",
        "M16 143 C-26 124 -78 138 -97 184 Q-106 208 -109 238 M37 144 C70 136 92 160 101 194 Q107 214 109 234",
    )
    scalp = "M-104 200 C-110 60 110 60 104 200 Q84 146 28 152 Q-78 128 -104 200"
    shine = tapered("M-88 100 Q-66 76 -36 76 M-112 134 Q-88 100 -48 95 M-94 140 Q-72 116 -40 114", 6)
    temples = (
        "M104 160 C126 190 146 230 150 286 M-104 160 C-126 190 -146 230 -150 296",
        "M88 160 Q108 196 111 240 M-88 160 Q-108 196 -111 246",
    )
    return Hairdo(
        behind=nape,
        over_body=lengths,
        in_front=forehead_shadow(scalp)
        + fill(scalp, "hair.deep")
        + group(map(_locs, crown))
        + fill(shine, "hair.light"),
        under_a_hat=Hairdo(nape, lengths, group(map(_locs, temples))),
    )


def _locs(lines: str, paint: str = "hair") -> Drawing:
    """Locs that lie side by side, with short lines for their twist."""
    twists = []
    for line in path(lines):
        for n, (a, b) in enumerate(pairwise(along((line,), 34)[1:])):
            ahead = (b - a) / abs(b - a)
            side = ahead * 1j * (-1) ** n
            twists.append(Contour(a + side * 10, ((a + side * 5 + ahead * 5, a - side * 2 + ahead * 5),)))
    return cord(lines, paint, _LOC, 3.5) + stroke(tuple(twists), STRAND, 2.8)


def cornrows() -> Hairdo:
    scalp = symmetric(
        "M0 104 C66 104 112 144 112 218 L112 246 105 250 C102 210 96 190 82 178 C64 164 30 162 0 162"
    )
    # The rows come over the top of the head, and thin towards the hairline.
    rows = (
        plait("M0 96 L0 164", 8.5, 14, 10),
        plait("M29 99 Q41 126 37 166", 8.5, 14, 10),
        plait("M57 108 Q77 134 71 176", 9, 13, 9),
        plait("M84 126 Q102 156 96 202", 9.5, 11, 7),
        plait("M106 160 Q118 200 110 246", 11, 8, 7),
    )
    # Where they turn out of sight, the rows merge.
    crown = cord("M-110 186 C-100 130 -58 101 0 101 C58 101 100 130 110 186", "hair", 10, 3)
    ends = (plait("M78 330 Q78 370 80 412", 16, 11, 10), plait("M98 286 Q102 350 108 400", 16, 11, 10))
    beads = form(pair(oval(80, 416, 7.5) + oval(109, 404, 7.5)), _GOLD, edge=3)
    return Hairdo(
        over_body=crown + _small_plaits(*ends) + beads,
        in_front=fill(scalp, mix("skin", "hair", 0.12)) + _small_plaits(*rows[1:], middle=rows[0]),
    )


def _small_plaits(*right: tuple[Path, Path], middle: tuple[Path, Path] = ((), ())) -> Drawing:
    outlines, crossings = zip(*right, strict=True)
    return form(middle[0] + pair(union(outlines)), "hair", edge=2.8) + stroke(
        middle[1] + pair(union(crossings)), STRAND, 2.4
    )


def _parted() -> Drawing:
    """Hair that is drawn back from a centre parting."""
    outline = symmetric(
        "M0 92 C60 78 124 120 122 208 Q121 230 114 244 L107 254 C105 230 102 210 94 194 C60 186 20 172 0 142"
    )
    strands = pair("M18 134 Q50 168 104 176") + path("M24 110 Q70 118 102 150 M0 150 Q1 118 0 86")
    return (
        forehead_shadow(outline)
        + form(outline, "hair.shade", fill(moved(outline, -9, -8), "hair"))
        + fill(tapered(strands, 4.2), STRAND)
        + fill(tapered("M-96 152 Q-72 112 -24 110", 11), "hair.light")
    )


STYLES: dict[str, Callable[[], Hairdo]] = {
    "braids": braids,
    "cornrows": cornrows,
    "locs": locs,
    "pigtails": pigtails,
}
