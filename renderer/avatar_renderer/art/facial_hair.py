"""Facial hair, in the hair's colour."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from avatar_renderer.art.human import JAWS
from avatar_renderer.palette import mix
from avatar_renderer.paths import Contour, Path, along, mapped, moved, pair, path, symmetric, tapered, union
from avatar_renderer.shapes import Drawing, fill, form, stroke

_EAR_Y, _CHIN_Y = 256, 366
_STRAND = mix("hair.edge", "hair", 0.25)


@cache
def under_mouth(style: str, jaw: str) -> Drawing:
    return _ON_THE_JAW[style](path(f"M112 {_EAR_Y} {JAWS[jaw]}"))


@cache
def over_mouth(style: str) -> Drawing:
    half = _ON_THE_LIP[style]
    return form(symmetric(half), "hair", edge=3) if half else ()


def _between(upper: str, jaw: Path) -> Path:
    """From a line that runs from the centre to the right ear, down to the jaw, and the same on the left."""
    (top,), (bottom,) = path(upper), jaw
    return symmetric((Contour(top.start, (*top.segments, (bottom.start,), *bottom.segments)),))


def _stubble(jaw: Path) -> Drawing:
    area = _between("M0 297 C24 294 38 298 50 310 C62 324 84 322 95 306 Q103 290 104 256", jaw)
    outer = along(moved(mapped(jaw, lambda point: point - 290j), 0, 290, 0.91), 15)[3:]
    dots = union(moved("M0 0 L-0.5 2", p.real, p.imag) for p in (*outer, 14 + 301j, 28 + 302j))
    return fill(area, mix("skin", "hair.edge", 0.3)) + stroke(pair(dots), "hair", 3.2)


def _beard(jaw: Path) -> Drawing:
    def grown(point: complex) -> complex:
        down = (point.imag - _EAR_Y) / (_CHIN_Y - _EAR_Y)
        return complex(point.real * (1.01 + 0.2 * down), point.imag + 34 * down)

    outline = _between(
        "M0 344 C26 344 44 334 46 308 C58 322 80 324 92 310 Q104 294 105 250 L113 244", mapped(jaw, grown)
    )
    strands = pair("M24 364 Q25 376 20 386 M58 348 Q58 362 50 374 M88 332 Q86 344 78 354")
    return form(
        outline,
        "hair.shade",
        fill(moved(outline, -7, -8), "hair"),
        fill(tapered(strands, 4), _STRAND),
        edge=3.5,
    )


def _goatee(jaw: Path) -> Drawing:
    y = jaw[0].end.imag
    outline = symmetric(
        f"M0 338 L8 338 10 346 C30 344 42 334 40 306 L48 308 C56 336 46 {y - 4} 30 {y + 8} Q16 {y + 20} 0 {y + 24}"
    )
    return form(outline, "hair", edge=3) + fill(tapered(pair("M14 356 Q14 368 8 378"), 3.5), _STRAND)


_ON_THE_JAW: dict[str, Callable[[Path], Drawing]] = {
    "none": lambda jaw: (),
    "stubble": _stubble,
    "moustache": lambda jaw: (),
    "beard": _beard,
    "goatee": _goatee,
}
_JOINED = "M0 295 C16 289 40 293 49 311 C36 304 16 306 0 303"
_ON_THE_LIP = {
    "none": "",
    "stubble": "",
    "moustache": "M0 295 C14 284 30 290 40 296 Q50 301 59 296 C54 312 20 312 0 303",
    "beard": _JOINED,
    "goatee": _JOINED,
}
