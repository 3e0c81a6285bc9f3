"""Glasses, fitted to a face's eyes."""

from __future__ import annotations

from functools import cache

from avatar_renderer.art.figure import Rig
from avatar_renderer.shapes import Drawing


@cache
def eyewear(style: str, rig: Rig) -> Drawing:
    return ()
