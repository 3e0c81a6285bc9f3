"""Hair styles. Each is a mass behind the figure and layered locks in front of it."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from avatar_renderer.geometry import Line, curve, flipped, joined, moved, symmetric
from avatar_renderer.palette import FADE_BANDS
from avatar_renderer.shapes import Drawing, both_sides, fill, form, group, mirrored, stroke


class Hairdo(NamedTuple):
    behind: Drawing
    in_front: Drawing
    over_face: tuple[Line, ...]  # The outlines that cast a shadow on the skin.


@cache
def hairdo(style: str) -> Hairdo:
    styles = {
        "short": _short,
        "medium": _medium,
        "long": _long,
        "ponytail": _ponytail,
        "bun": _bun,
        "shaved": _shaved,
    }
    return styles[style]()


def _strands(*paths: str) -> Drawing:
    return group(stroke(path, "hair.deep", 2) for path in paths)


def _shine(*paths: str) -> Drawing:
    """Highlights; the first is the broadest."""
    return group(stroke(path, "hair.light", 4 if index else 7) for index, path in enumerate(paths))


def _shadow(*paths: str) -> Drawing:
    return group(stroke(path, "hair.shade", 14) for path in paths)


def _short() -> Hairdo:
    sides = symmetric(
        curve(
            "M0 -6 C40 -6 70 12 73 50 C74 66 71 80 67 92 L64 108 59 103 C60 84 58 66 49 50 C36 42 16 40 0 40"
        )
    )
    sweep = curve(
        "M-47 42 C-58 34 -60 20 -52 10 C-42 -6 -24 -16 0 -17 C14 -18 26 -16 38 -21 C38 -16 37 -12 34 -9 "
        "C45 -7 55 -5 66 -7 C65 0 62 6 57 10 C64 14 70 18 77 19 C74 28 68 33 63 35 C63 44 59 52 53 58 "
        "C52 54 50 51 47 49 C40 56 28 60 14 60 C18 57 20 54 21 51 C0 58 -28 55 -47 42"
    )
    return Hairdo(
        behind=(),
        in_front=form(sides, "hair.shade")
        + _strands("M-60 34 Q-68 52 -65 78", "M65 44 Q69 60 65 80")
        + form(
            sweep,
            "hair",
            _shadow("M-52 40 C-20 60 36 58 68 30"),
            _strands("M-46 32 C-32 6 2 -2 34 -9", "M-38 39 C-14 20 26 20 57 10", "M-22 47 C4 40 38 44 63 35"),
            _shine("M-47 18 C-34 0 -14 -8 10 -9", "M-26 22 C-10 11 10 8 32 4", "M0 32 Q22 29 42 26"),
        ),
        over_face=(sides, sweep),
    )


def _medium() -> Hairdo:
    behind = symmetric(curve("M0 -6 C46 -6 76 22 78 72 C80 104 88 130 84 156 C80 180 62 190 40 190 L0 186"))
    left = curve(
        "M-20 -9 C-56 -6 -78 26 -81 68 C-83 100 -94 126 -91 152 "
        "C-89 170 -80 182 -66 188 C-69 183 -71 178 -71 173 "
        "C-66 181 -58 186 -48 186 C-60 174 -65 160 -63 140 C-61 122 -64 100 -58 78 C-42 66 -26 50 -18 28"
    )
    right = curve(
        "M-24 -7 C18 -22 72 2 80 62 C84 96 94 126 91 152 C89 170 80 182 66 188 C69 183 71 178 71 173 "
        "C66 181 58 186 48 186 C60 174 65 160 63 140 C61 122 63 98 57 76 "
        "C30 62 -4 52 -22 27 C-24 16 -25 4 -24 -7"
    )
    fringe = curve("M-23 16 C6 6 52 26 66 90 C58 76 46 67 32 63 C35 66 37 68 41 70 C12 64 -14 50 -23 27")
    return Hairdo(
        behind=form(behind, "hair.deep"),
        in_front=form(
            left,
            "hair",
            _shadow("M-22 30 C-66 66 -66 130 -56 184"),
            _strands("M-28 12 C-62 36 -72 84 -73 120 C-75 140 -75 158 -71 173"),
            _shine("M-38 5 C-56 16 -67 36 -71 58", "M-80 112 Q-86 140 -82 160"),
        )
        + form(
            right,
            "hair",
            _shadow("M56 60 C72 100 68 150 56 186", "M76 40 C88 90 102 150 74 190"),
            _strands("M-16 4 C30 -4 66 36 72 100 C76 130 77 154 71 173"),
            _shine("M-8 -4 C18 -8 44 4 58 24"),
        )
        + fill(fringe, "hair")
        + _strands("M-20 20 C0 40 20 50 44 60", "M-8 16 C24 18 54 44 66 90")
        + stroke("M-23 27 C-14 50 12 64 41 70", "hair.edge", 2.2)
        + _shine("M-6 23 C10 27 26 36 38 48"),
        over_face=(left, right, fringe),
    )


def _long() -> Hairdo:
    behind = symmetric(curve("M0 -6 C46 -6 74 22 77 72 C80 120 92 170 90 250 L0 250"))
    lock = curve(
        "M0 -7 C36 -18 74 10 80 64 C83 96 94 118 93 148 C92 176 104 196 103 224 C102 244 93 258 84 272 "
        "C83 266 81 261 78 257 C75 268 67 276 56 281 C61 270 58 260 53 248 C46 232 46 216 53 194 "
        "C60 172 64 156 63 136 C62 116 64 96 57 76 C34 66 8 52 0 26"
    )
    lines = _strands(
        "M6 12 C48 22 70 64 72 110 C74 140 76 160 70 188 C62 218 75 236 78 257",
        "M8 28 C20 46 42 56 60 72",
        "M83 140 C82 176 94 200 91 240",
    )
    underside = _shadow("M2 34 C20 60 50 64 62 90", "M60 80 C72 160 38 210 62 276")
    gloss = _shine("M18 1 C40 2 60 20 68 48", "M20 22 Q40 30 52 48", "M80 178 Q76 208 82 238")
    return Hairdo(
        behind=form(behind, "hair.deep"),
        in_front=mirrored(form(lock, "hair", underside, lines, gloss))
        + form(
            lock,
            "hair",
            underside,
            _shadow("M80 50 C100 140 116 220 84 270"),
            lines,
            _shine("M14 0 Q36 -2 54 16"),
        ),
        over_face=(lock, flipped(lock)),
    )


def _ponytail() -> Hairdo:
    tail = curve(
        "M44 10 C54 -20 96 -24 114 8 C130 38 120 74 122 106 "
        "C124 134 132 150 126 176 C124 170 121 165 117 162 "
        "C118 184 108 202 92 212 C98 194 94 178 88 160 C78 130 84 100 80 72 C78 54 70 42 56 36"
    )
    cap = symmetric(
        curve(
            "M0 -9 C44 -9 72 20 72 62 C72 76 70 86 66 96 L63 108 59 98 C60 78 56 60 44 48 C32 38 14 36 0 36"
        )
    )
    fringe = curve(
        "M26 14 C0 -2 -50 6 -64 50 C-70 70 -68 96 -61 122 C-59 106 -58 90 -53 75 C-46 70 -41 66 -36 60 "
        "C-36 63 -37 66 -39 69 C-10 64 18 52 28 32"
    )
    return Hairdo(
        behind=form(
            tail,
            "hair",
            _shadow("M62 26 C96 60 74 130 98 200"),
            _strands("M64 8 C104 6 102 70 103 104 C104 130 112 146 117 162", "M88 56 C96 100 92 140 105 182"),
            _shine("M70 -6 C94 -10 110 14 112 44", "M112 84 Q111 112 117 136"),
        )
        + form("M44 2 C48 -4 54 -6 58 -4 C68 2 74 12 75 21 C72 26 68 29 62 29", "trim"),
        in_front=form(
            cap,
            "hair",
            _shadow("M56 10 C76 40 72 76 62 104", "M20 38 C44 40 60 64 62 96"),
            _strands("M34 34 Q42 20 52 16", "M50 50 Q58 38 60 24", "M-40 6 Q-6 -8 32 2"),
        )
        + fill(fringe, "hair")
        + stroke("M28 28 C20 52 -10 64 -39 69", "hair.edge", 2.4)
        + stroke("M-36 60 C-41 66 -46 70 -53 75 C-58 90 -59 106 -61 122", "hair.edge", 2.2)
        + _strands("M22 18 C8 38 -14 48 -36 60", "M14 10 C-30 14 -60 46 -63 100", "M28 32 Q28 18 22 6")
        + _shine("M2 20 C-16 26 -34 36 -46 52", "M-10 2 Q-40 6 -56 32"),
        over_face=(cap, fringe),
    )


def _bun() -> Hairdo:
    knot = symmetric(curve("M0 -45 C20 -45 34 -35 34 -21 C34 -8 24 2 0 2"))
    wing = curve("M0 -8 C42 -12 73 18 73 62 C73 76 70 88 66 98 L61 102 C61 90 59 80 55 70 C34 64 8 52 0 30")
    lines = _strands("M6 28 C20 46 44 52 66 74", "M8 12 C34 16 58 34 68 58")
    wisp = form("M63 68 C66 96 59 116 65 140 C54 124 60 100 55 68", "hair", edge=1.1)
    underside = _shadow("M2 36 C20 62 50 62 66 98")
    return Hairdo(
        behind=form(
            knot,
            "hair",
            _shadow("M18 -46 C42 -30 34 -4 0 -6"),
            _strands(
                "M-26 -10 C-28 -30 -6 -41 16 -40", "M-12 -8 C-12 -28 8 -38 28 -32", "M4 -8 Q12 -24 31 -20"
            ),
            _shine("M-24 -22 Q-16 -38 2 -39"),
        )
        + form(symmetric(curve("M0 -15 Q14 -15 25 -10 L27 0 0 0")), "hair.deep"),
        in_front=both_sides(wisp)
        + mirrored(
            form(wing, "hair", underside, lines, _shine("M14 2 C34 2 52 16 62 36", "M16 24 Q34 32 48 44"))
        )
        + form(
            wing, "hair", underside, _shadow("M50 4 C74 28 78 64 66 96"), lines, _shine("M12 2 Q30 2 46 14")
        ),
        over_face=(wing, flipped(wing)),
    )


def _shaved() -> Hairdo:
    """Cropped to the skull: the hair's own colour at the crown, fading into skin towards the ears."""
    skull = curve("M0 -1 C38.5 -1 66.5 25.5 66.5 72 L66 96")
    crop = symmetric(joined(skull, curve("M61 101 C61 84 59 70 54 60 C51 53 50 45 44 41 C32 36 14 35 0 35")))
    levels = [12 + band * 5 for band in range(FADE_BANDS)]
    fade = [
        fill(f"M-70 {y} Q-34 {y} 0 {y + 6} Q34 {y} 70 {y} L70 110 -70 110", f"hair.fade{band}")
        for band, y in enumerate(levels)
    ]
    return Hairdo(
        behind=(),
        in_front=fill(crop, "hair", *fade)
        + both_sides(stroke(moved(skull, 0.3, -0.3), "hair.edge", 1.9, "none")),
        over_face=(),
    )
