"""Outfits. Each is worn over a figure's own neck."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from avatar_renderer.art.body import torso
from avatar_renderer.shapes import Drawing, cord


class Outfit(NamedTuple):
    front: Drawing
    behind_neck: Drawing = ()  # A hood, or the back of a collar.


def _casual() -> Outfit:
    collar = cord("M-52 396 C-44 440 44 440 52 396", "trim", 11, 3)
    return Outfit(torso("M0 430 C26 430 48 418 52 394", "cloth") + collar)


_STYLES: dict[str, Callable[[], Outfit]] = {"casual": _casual}


@cache
def outfit(style: str) -> Outfit:
    return _STYLES.get(style, _casual)()
