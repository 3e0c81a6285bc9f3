"""Headwear, drawn for a person's head. Its material is `hat`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from avatar_renderer.shapes import Drawing


class Headwear(NamedTuple):
    behind_head: Drawing = ()  # Over the shoulders.
    in_front: Drawing = ()


_STYLES: dict[str, Callable[[], Headwear]] = {"none": Headwear}


@cache
def headwear(style: str) -> Headwear:
    return _STYLES.get(style, Headwear)()
