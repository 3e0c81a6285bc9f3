"""Stubble, moustache and beard. A beard follows the jaw, so the jaw still shows through it."""

from __future__ import annotations

from functools import cache

from avatar_renderer.art.head import jawline
from avatar_renderer.geometry import box, curve, joined, moved, symmetric
from avatar_renderer.shapes import Drawing, both_sides, fill, form, group, stroke

# From the middle of the upper lip, under the cheek, up to the ear.
_CHEEK_LINE = curve("M0 138 C10 136 19 137 26 141 C38 146 52 138 57 122 C59 114 59 106 59 100 L65 100")
_MOUSTACHE = symmetric(curve("M0 138.5 C6 134 20 136 28 149 C20 148.5 8 148 0 144"))


@cache
def under_mouth(kind: str, jaw: str) -> Drawing:
    return () if kind in ("none", "moustache") else {"stubble": _stubble, "beard": _beard}[kind](jaw)


def _stubble(jaw: str) -> Drawing:
    area = symmetric(joined(_CHEEK_LINE, jawline(jaw)))
    # Staggered rows, nudged so that they do not read as a grid.
    spots = [
        (
            column * 7 + row % 2 * 3.5 + (row * 7 + column * 3) % 5 * 0.6,
            120 + row * 6 + (column * 5 + row) % 4,
        )
        for row in range(11)
        for column in range(-9, 9)
    ]
    flecks = [fill(box(x, y, x + 0.5, y + 1.3), "stubble.edge") for x, y in spots if y > 138 or abs(x) > 48]
    return fill(area, "stubble", *flecks)


def _beard(jaw: str) -> Drawing:
    edge = tuple(complex(p.real * 1.03, 108 + (p.imag - 108) * 1.2) for p in jawline(jaw))
    strands = (
        "M55 138 Q53 152 45 164",
        "M40 156 Q37 172 29 182",
        "M21 174 Q19 186 13 193",
        "M5 178 L4 195",
    )
    return form(
        symmetric(joined(_CHEEK_LINE, edge)),
        "hair",
        fill((*moved(edge, -8, -6), *curve("M-30 210 L90 210 90 90")), "hair.shade"),
        both_sides(group(stroke(strand, "hair.deep", 1.8) for strand in strands)),
        stroke("M-48 148 Q-45 164 -36 174", "hair.light", 3),
        stroke("M-30 162 Q-28 174 -22 182", "hair.light", 2.4),
        edge=1.1,
    ) + fill(symmetric(curve("M0 142 L21 143 C29 150 22 168 0 169")), "skin")


@cache
def over_mouth(kind: str) -> Drawing:
    if kind not in ("moustache", "beard"):
        return ()
    whiskers = fill(_MOUSTACHE, "hair") if kind == "beard" else form(_MOUSTACHE, "hair", edge=1.2)
    return whiskers + both_sides(stroke("M2 140 Q14 137.5 24 146.5", "whisker", 3.6))
