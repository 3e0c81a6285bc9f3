"""Hair that is braided, locked or tied."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.art.hair.texture import STRAND, forehead_shadow, plait
from avatar_renderer.palette import mix
from avatar_renderer.paths import Contour, Path, along, box, flipped, moved, oval, pair, path, symmetric, tapered, union
from avatar_renderer.shapes import Drawing, cord, fill, form, group, stroke

_GOLD, _TIE = "#f2bd4b", "#e8566c"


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
    return Hairdo(over_body=_bunches(110, 150), in_front=_parted() + ties)


def _bunches(x: float, y: float) -> Drawing:
    """Two bunches of hair, the right one tied at this place."""
    bunch = (
        "M-4 -12 C18 -46 74 -38 86 20 C94 60 80 94 96 126 Q80 128 68 116 Q66 144 46 162 "
        "C50 134 28 114 30 72 C31 44 28 22 4 14"
    )
    shade = "M4 14 L0 0 C44 0 44 50 46 80 C48 110 60 130 46 162 L0 162"
    strands = tapered("M68 120 C58 80 76 24 40 -6", 4.2)
    return (
        form(pair(moved(bunch, x, y)), "hair", fill(pair(moved(shade, x, y)), "hair.shade"))
        + fill(pair(moved(strands, x, y)), STRAND)
    )


def locs() -> Hairdo:
    nape = _locs(pair("M80 300 C84 340 78 370 82 410") + pair("M56 320 L56 396"), "hair.shade")
    inner = path("M100 230 C110 300 98 370 106 440 M-100 230 C-110 300 -98 370 -104 428")
    middle = path("M108 190 C140 250 122 340 134 412 M-108 190 C-140 250 -122 340 -132 420")
    outer = path("M104 150 C164 196 142 290 160 366 M-104 150 C-164 196 -142 290 -160 378")
    # From a parting at the right, back to front.
    crown = (
        "M22 104 C0 56 -74 66 -104 116 M30 104 C50 62 104 84 116 130",
        "M20 112 C-40 72 -116 110 -136 180 C-146 214 -156 244 -160 290 M34 112 C84 86 126 130 138 182 C146 214 158 240 162 280",
        "M20 128 C-34 98 -94 128 -114 186 C-122 208 -128 226 -130 246 M36 128 C76 112 104 146 116 188 C122 208 128 220 130 238",
        "M20 144 C-22 126 -72 148 -92 190 Q-102 212 -106 240 M38 146 C66 142 86 166 96 196 Q103 216 106 236",
    )
    cuffs = moved(box(-12, -7, 12, 7, 3), 130, 378, 1, -5) + moved(box(-12, -7, 12, 7, 3), -102, 396)
    scalp = "M-104 200 C-110 60 110 60 104 200 Q70 150 28 152 Q-60 140 -104 200"
    return Hairdo(
        behind=nape,
        over_body=_locs(outer, "hair.shade") + _locs(inner + middle) + form(cuffs, _GOLD, edge=2.5),
        in_front=forehead_shadow(scalp) + fill(scalp, "hair.deep") + group(_locs(path(one)) for one in crown),
    )


def _locs(lines: Path, paint: str = "hair") -> Drawing:
    """Locs that do not cross each other, with short lines for their twist."""
    twists = []
    for line in lines:
        for n, (a, b) in enumerate(pairwise(along((line,), 30)[1:])):
            ahead = (b - a) / abs(b - a)
            side = ahead * 1j * (-1) ** n
            twists.append(Contour(a + side * 10, ((a + side * 5 + ahead * 5, a - side * 2 + ahead * 5),)))
    return cord(lines, paint, 20, 3.5) + stroke(tuple(twists), STRAND, 2.8)


def cornrows() -> Hairdo:
    scalp = symmetric("M0 104 C66 104 112 144 112 218 L112 246 105 250 C102 210 96 190 82 176 C64 162 30 160 0 160")
    rows = [
        plait(line, 10, first, last)
        for line, first, last in (
            ("M15 96 Q20 126 18 160", 11, 13),
            ("M44 101 Q58 128 54 165", 11, 13),
            ("M74 114 Q94 142 86 186", 11, 11),
            ("M102 146 Q120 190 109 242", 10, 7),
        )
    ]
    ends = [plait(line, 13, 11, 9) for line in ("M58 340 Q60 370 66 404", "M82 318 Q84 360 94 396")]
    beads = form(pair(oval(67, 411, 7.5) + oval(96, 403, 7.5)), _GOLD, edge=3)
    return Hairdo(over_body=_small_plaits(ends) + beads, in_front=fill(scalp, mix("skin", "hair", 0.12)) + _small_plaits(rows))


def _small_plaits(right: list[tuple[Path, Path]]) -> Drawing:
    outlines, crossings = zip(*right, strict=True)
    return form(pair(union(outlines)), "hair", edge=2.8) + stroke(pair(union(crossings)), STRAND, 2.4)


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
