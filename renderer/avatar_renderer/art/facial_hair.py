"""Facial hair, in the hair's colour."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from avatar_renderer.art.human import JAWS
from avatar_renderer.palette import mix
from avatar_renderer.paths import Contour, Path, along, box, mapped, moved, pair, path, symmetric, tapered, union
from avatar_renderer.shapes import Drawing, fill, form, stroke

_EAR_Y, _CHIN_Y = 256, 366
_STRAND = mix("hair.edge", "hair", 0.25)
_JOINED_MOUSTACHE = "M0 293 C16 286 38 290 48 304 L48 322 41 318 C41 304 18 305 0 302"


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
    def grown(point: complex) -> complex:
        down = (point.imag - _EAR_Y) / (_CHIN_Y - _EAR_Y)
        return complex(point.real * (1 + 0.15 * down), point.imag + 32 * down)

    cheek = "M0 341 C24 341 41 334 41 318 L48 304 C58 320 80 324 92 310 C102 298 104 274 105 246 L112 240"
    outline = _between(cheek, mapped(jaw, grown)) + symmetric(_JOINED_MOUSTACHE)
    strands = pair("M20 362 Q22 374 17 385 M52 348 Q53 361 46 372 M80 334 Q79 345 72 354")
    lit = fill(moved(outline, -7, -8) + box(-60, 280, 60, 350), "hair")
    return form(outline, "hair.shade", lit, fill(tapered(strands, 4), _STRAND), edge=3.5)


def _goatee(jaw: Path) -> Drawing:
    y = jaw[0].end.imag
    chin = symmetric(
        f"M0 336 Q7 336 9 343 C28 342 41 334 41 318 L48 304 C56 326 48 {y - 8} 32 {y + 5} "
        f"Q18 {y + 17} 0 {y + 20}"
    )
    strands = fill(tapered(pair(f"M14 353 Q15 {y} 9 {y + 9}"), 3.5), _STRAND)
    return form(chin + symmetric(_JOINED_MOUSTACHE), "hair", edge=3) + strands


def _moustache() -> Drawing:
    half = "M0 292 C12 282 32 283 43 293 Q49 300 56 303 C42 310 16 305 0 301"
    return form(symmetric(half), "hair", edge=3)


# What is drawn on the jaw, and what is drawn over the mouth.
_STYLES: dict[str, tuple[Callable[[Path], Drawing] | None, Callable[[], Drawing] | None]] = {
    "none": (None, None),
    "stubble": (_stubble, None),
    "moustache": (None, _moustache),
    "beard": (_beard, None),
    "goatee": (_goatee, None),
}
