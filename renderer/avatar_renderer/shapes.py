"""What a scene is made of, and the few marks that all the art is drawn with.

A shape names its paint ("hair.shade") instead of holding a colour. The art therefore depends only on the
options, and is worked out once; a look's colours are all in the scene's palette.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import mul
from typing import NamedTuple

from avatar_renderer.geometry import Line, Taper, curve, grown, ribbon

CANVAS = 512  # The side of a scene, in its own units.
EDGE = 1.9  # The width of the line around each form.

Rgb = tuple[int, int, int]
Points = tuple[float, ...]  # x, y, x, y, …


class Shape(NamedTuple):
    """A filled outline. The shapes `within` it show only inside that outline."""

    points: Points
    paint: str
    within: Drawing = ()


Drawing = tuple[Shape, ...]


class Layer(NamedTuple):
    """A drawing, stretched and then moved to its place on the canvas."""

    drawing: Drawing
    x: float = 0
    y: float = 0
    scale_x: float = 1
    scale_y: float = 1


class Scene(NamedTuple):
    palette: dict[str, Rgb]
    layers: tuple[Layer, ...]


def group(drawings: Iterable[Drawing]) -> Drawing:
    return tuple(shape for drawing in drawings for shape in drawing)


def fill(outline: Line | str, paint: str, *within: Drawing) -> Drawing:
    return (Shape(_flat(_line(outline)), paint, group(within)),)


def stroke(line: Line | str, paint: str, width: float, taper: Taper = "both") -> Drawing:
    return fill(ribbon(_line(line), width, taper), paint)


def form(outline: Line | str, paint: str, *within: Drawing, edge: float = EDGE) -> Drawing:
    """A fill with a line around it, in its material's edge tone."""
    line = _line(outline)
    return fill(grown(line, edge), f"{paint.partition('.')[0]}.edge") + fill(line, paint, *within)


def widened(drawing: Drawing, factor: Callable[[float], float]) -> Drawing:
    """The drawing with each x multiplied by a factor that depends on its y."""

    def widen(points: Points) -> Points:
        wide = list(points)
        wide[::2] = map(mul, points[::2], map(factor, points[1::2]))
        return tuple(wide)

    return tuple(Shape(widen(points), paint, widened(within, factor)) for points, paint, within in drawing)


def mirrored(drawing: Drawing) -> Drawing:
    """The mirror image across x = 0."""
    return widened(drawing, lambda y: -1)


def both_sides(*drawings: Drawing) -> Drawing:
    right = group(drawings)
    return right + mirrored(right)


def _line(given: Line | str) -> Line:
    return curve(given) if isinstance(given, str) else given


def _flat(line: Line) -> Points:
    flat = [0.0] * (2 * len(line))
    flat[::2], flat[1::2] = [point.real for point in line], [point.imag for point in line]
    return tuple(flat)
