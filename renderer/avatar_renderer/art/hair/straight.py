"""Straight hair."""

from __future__ import annotations

from collections.abc import Callable

from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.paths import symmetric, tapered
from avatar_renderer.shapes import fill, form


def sides() -> Hairdo:
    cap = symmetric(
        "M0 88 C76 88 122 132 120 210 L114 254 104 250 C104 210 96 184 80 168 C56 160 26 158 0 158"
    )
    return Hairdo(in_front=form(cap, "hair", fill(tapered("M-84 140 Q-56 106 -8 106", 12), "hair.light")))


STYLES: dict[str, Callable[[], Hairdo]] = {}
