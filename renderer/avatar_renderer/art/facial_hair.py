"""Facial hair, in the hair's colour."""

from __future__ import annotations

from functools import cache

from avatar_renderer.shapes import Drawing


@cache
def under_mouth(style: str, jaw: str) -> Drawing:
    return ()


@cache
def over_mouth(style: str) -> Drawing:
    return ()
