"""The wall behind the figure, with the scale that its height is read against."""

from __future__ import annotations

from functools import cache

from avatar_renderer.art.lettering import lettering
from avatar_renderer.geometry import box, oval
from avatar_renderer.shapes import CANVAS, Layer, fill, group, stroke

_HEIGHTS = range(140, 211, 10)


def level_of(height_cm: int) -> float:
    """Where the crown of the skull stands. A centimetre is one pixel at 512."""
    return 264 - height_cm


def backdrop(height_cm: int) -> tuple[Layer, ...]:
    return (*_wall(), Layer("height_pointer", _POINTER, y=level_of(height_cm)))


_POINTER = fill("M63 0 L73 -5.5 73 5.5", "wall.edge") + stroke("M72 0 L240 0", "wall.edge", 1, "none")


@cache
def _wall() -> tuple[Layer, ...]:
    wall = fill(box(0, 0, CANVAS, CANVAS), "wall") + fill(oval(256, 296, 206), "wall.light")
    rules = group(
        fill(box(48, level_of(cm) - 0.4, CANVAS, level_of(cm) + 0.4), "wall.shade")
        + fill(box(48 if cm % 20 else 43, level_of(cm) - 0.6, 58, level_of(cm) + 0.6), "wall.edge")
        for cm in _HEIGHTS
    )
    labels = [
        layer
        for cm in _HEIGHTS[::2]
        for layer in lettering("backdrop", str(cm), 15, level_of(cm) - 4.5, 9, "wall.edge")
    ]
    return (
        Layer("backdrop", wall + rules),
        *labels,
        *lettering("backdrop", "CM", 17, level_of(140) + 13, 8, "wall.edge"),
    )
