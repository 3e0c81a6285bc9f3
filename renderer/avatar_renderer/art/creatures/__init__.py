"""The kinds that are not human. Each module has one function of its own name, which gives the figure."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from avatar_renderer.art.figure import Figure


@cache
def creature(kind: str) -> Figure:
    figure: Figure = getattr(import_module(f"{__name__}.{kind}"), kind)()
    return figure
