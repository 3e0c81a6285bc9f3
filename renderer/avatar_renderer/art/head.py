"""The head: skull and jaw, ears, nose and cheeks."""

from __future__ import annotations

from functools import cache

from avatar_renderer.art.hair import hairdo
from avatar_renderer.geometry import Line, curve, flipped, joined, moved, oval, symmetric
from avatar_renderer.palette import BLUSH_BANDS, LIGHT_BANDS
from avatar_renderer.shapes import Drawing, both_sides, fill, form, stroke

_SKULL = "M0 0 C38 0 66 26 66 72 C66 84 66 96 65 108"
_JAWS: dict[str, str] = {
    "soft": "C66 132 61 150 46 164 C33 176 16 180 0 180",
    "neutral": "C63 128 57 146 44 161 C32 175 18 185 0 185",
    "strong": "C65 124 65 138 62 149 C60 158 44 173 31 182 C25 186 10 186 0 186",
}


def jawline(jaw: str) -> Line:
    """From the right ear to the chin."""
    return curve(f"M65 108 {_JAWS[jaw]}")


@cache
def head(jaw: str, hair_style: str) -> Drawing:
    half = curve(f"{_SKULL} {_JAWS[jaw]}")
    ears = both_sides(
        form("M62 98 C68 88 79 91 78 104 C77 116 72 128 61 128", "skin"),
        fill("M66 103 C70 96 75 98 74 105 C73 112 70 119 65 121", "skin.deep"),
    )
    lit = moved(half, -7, -2.5)
    shaded_side = joined(lit, moved(flipped(half), -7, -2.5)[:-9:-1], curve("M-60 200 L90 200 90 -10"))
    shading = [fill(oval(-2, 81, 72 - n * 2, 36 - n * 2.3), f"skin.lit{n}") for n in range(LIGHT_BANDS)]
    shading += [fill(shaded_side, "skin.shade")]
    shading += [fill(moved(lock, 1.5, 6), "skin.shade") for lock in hairdo(hair_style).over_face]
    chin = {
        "soft": (),
        "neutral": stroke("M-7 169 Q0 171.5 7 169", "skin.shade", 2.6),
        "strong": stroke("M-11 172 Q0 168 11 172", "skin.deep", 2.2),
    }[jaw]
    return ears + form(symmetric(half), "skin", *shading) + chin


@cache
def nose() -> Drawing:
    return (
        fill(
            "M5 98 C5 110 8 118 11.5 125 C14 131 8 135 0 135.5 "
            "C-4 135.5 -8 133 -9 131 C0 133 7 129 5 121 C3 113 3 106 5 98",
            "skin.shade",
        )
        + stroke("M-2 108 Q-2 118 -3.5 126", "skin.light", 4.4)
        + stroke("M-10 129 C-8 133 -6 131 -4 132.5 Q0 135 4 132.5 C6 131 8 133 10 129", "skin.edge", 2.1)
    )


@cache
def cheeks(warmth: float) -> Drawing:
    """The flush that shows warmth: it widens here, and deepens in the palette."""
    sizes = [(10 + 6 * warmth) * (1 - band * 0.14) for band in range(BLUSH_BANDS)]
    return both_sides(
        *(fill(oval(37, 126, size, size * 0.66), f"blush{band}") for band, size in enumerate(sizes))
    )
