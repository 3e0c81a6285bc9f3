"""Facial hair, in the hair's colour."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from avatar_renderer.art.human import JAWS
from avatar_renderer.palette import mix
from avatar_renderer.paths import (
    Contour,
    Path,
    along,
    box,
    mapped,
    moved,
    pair,
    path,
    symmetric,
    tapered,
    union,
)
from avatar_renderer.shapes import Drawing, fill, form, stroke

_EAR_Y, _CHIN_Y = 256, 366
_STRAND = mix("hair.edge", "hair", 0.25)
_JOINED_MOUSTACHE = "M0 291 C16 283 42 286 51 304 L50 322 43 316 C43 298 20 302 0 301"


@cache
def under_mouth(style: str, jaw: str) -> Drawing:
    draw, _ = _STYLES[style]
    return draw(path(f"M112 {_EAR_Y} {JAWS[jaw]}")) if draw else ()


@cache
def over_mouth(style: str) -> Drawing:
    _, draw = _STYLES[style]
    return draw() if draw else ()


def _between(upper: str, jaw: Path) -> Path:
    """From a line that runs from the centre to the right ear, down to the jaw, and the same on the left."""
    (top,), (bottom,) = path(upper), jaw
    return symmetric((Contour(top.start, (*top.segments, (bottom.start,), *bottom.segments)),))


def _lips() -> Drawing:
    """Lighter skin inside a beard, so that a closed mouth shows when the skin and the hair are both dark."""
    return fill(box(-46, 296, 46, 348, 22), mix("skin", "skin.light", 0.8))


def _stubble(jaw: Path) -> Drawing:
    area = _between("M0 297 C24 294 38 298 50 309 C62 322 84 322 95 306 Q103 290 105 256", jaw)
    # Two staggered rows follow the jaw, and a third lies on the lip.
    line = along(jaw, 8)
    rows = [(0.93, line[-1:7:-2]), (0.81, line[-2:10:-2])]
    places = [270j + (point - 270j) * scale for scale, row in rows for point in row]
    places += [12 + 303j, 27 + 302j, 40 + 311j, 46 + 322j]
    hairs = union(moved("M0 -1 L0 1", place.real, place.imag) for place in places)
    return fill(area, mix("skin", "hair.edge", 0.3)) + stroke(pair(hairs), "hair", 3)


def _beard(jaw: Path) -> Drawing:
    """The outer edge is the jaw itself, made larger towards the chin, so that each jaw keeps its shape."""

    def grown(point: complex) -> complex:
        down = (point.imag - _EAR_Y) / (_CHIN_Y - _EAR_Y)
        return complex(point.real * (1 + 0.15 * down), point.imag + 32 * down)

    cheek = "M0 345 C24 345 43 335 43 316 L51 304 C59 320 80 324 92 310 C102 298 104 274 105 246 L112 240"
    outline = _between(cheek, mapped(jaw, grown)) + symmetric(_JOINED_MOUSTACHE)
    strands = pair("M20 362 Q22 374 17 385 M52 348 Q53 361 46 372 M80 334 Q79 345 72 354")
    lit = fill(moved(outline, -7, -8) + box(-60, 280, 60, 350), "hair")
    return _lips() + form(outline, "hair.shade", lit, fill(tapered(strands, 4), _STRAND), edge=3.5)


def _goatee(jaw: Path) -> Drawing:
    y = jaw[0].end.imag
    chin = symmetric(
        f"M0 340 Q7 340 9 346 C28 345 43 335 43 316 L51 304 C59 326 50 {y - 8} 32 {y + 5} "
        f"Q18 {y + 17} 0 {y + 20}"
    )
    strands = fill(tapered(pair(f"M14 356 Q15 {y + 2} 9 {y + 11}"), 3.5), _STRAND)
    return _lips() + form(chin + symmetric(_JOINED_MOUSTACHE), "hair", edge=3) + strands


def _moustache() -> Drawing:
    half = "M0 293 C10 281 28 283 38 290 Q49 297 58 290 C55 308 18 310 0 299 Z"
    combed = tapered(pair("M13 293 Q20 300 30 301 M27 291 Q33 297 42 299"), 2.6)
    return form(pair(half), "hair", edge=3) + fill(combed, _STRAND)


# What is drawn on the jaw, and what is drawn over the mouth.
_STYLES: dict[str, tuple[Callable[[Path], Drawing] | None, Callable[[], Drawing] | None]] = {
    "none": (None, None),
    "stubble": (_stubble, None),
    "moustache": (None, _moustache),
    "beard": (_beard, None),
    "goatee": (_goatee, None),
}
