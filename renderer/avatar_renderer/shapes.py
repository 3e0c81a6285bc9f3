"""What a scene is made of, and the few marks that all the art is drawn with.

A shape names its paint ("hair.shade") instead of holding a colour. The art therefore depends only on the
options, and is worked out once; a look's colours are all in the scene's palette.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import mul, neg
from typing import NamedTuple

from avatar_renderer.geometry import Line, Segments, Taper, curve, grown, path_data, ribbon, segments_of

CANVAS = 512  # The side of a scene, in its own units.
EDGE = 1.9  # The width of the line around each form.

Rgb = tuple[int, int, int]
Points = tuple[float, ...]  # x, y, x, y, …


class Curves(NamedTuple):
    """What a shape was drawn from, in its layer's units.

    With a `stroke_width`, the segments are the centre line of a stroke, which narrows as `taper` says.
    Without one, they are an outline that is closed, pushed outwards by `margin` and filled.
    """

    segments: Segments
    stroke_width: float = 0
    taper: Taper = "none"
    margin: float = 0
    is_mirrored: bool = False

    def path(self) -> str:
        """SVG path data (absolute M, L, Q and C). Pixels do not need it, so it is made on demand."""
        side = -1 if self.is_mirrored else 1
        return path_data(tuple(tuple(complex(p.real * side, p.imag) for p in each) for each in self.segments))


class Shape(NamedTuple):
    """A filled outline, flattened to points. The shapes `within` it show only inside that outline."""

    points: Points
    paint: str
    within: Drawing = ()
    source: Curves | None = None  # None if the shape was made from its points.

    def curves(self) -> Curves:
        """The curves that the shape came from, or else straight lines through its points."""
        return self.source or Curves(tuple(zip(map(complex, self.points[::2], self.points[1::2]))))


Drawing = tuple[Shape, ...]


class Layer(NamedTuple):
    """A drawing, stretched and then moved to its place on the canvas.

    `name` tells which part of the portrait it is. The layers of one part, such as its letters, share a name.
    """

    name: str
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
    line = _line(outline)
    return (Shape(_flat(line), paint, group(within), Curves(segments_of(line))),)


def grown_fill(outline: Line, paint: str, margin: float) -> Drawing:
    """A fill that reaches `margin` beyond its outline."""
    return (Shape(_flat(grown(outline, margin)), paint, (), Curves(segments_of(outline), margin=margin)),)


def stroke(line: Line | str, paint: str, width: float, taper: Taper = "both") -> Drawing:
    centre = _line(line)
    return (Shape(_flat(ribbon(centre, width, taper)), paint, (), Curves(segments_of(centre), width, taper)),)


def form(outline: Line | str, paint: str, *within: Drawing, edge: float = EDGE) -> Drawing:
    """A fill with a line around it, in its material's edge tone."""
    line = _line(outline)
    return grown_fill(line, f"{paint.partition('.')[0]}.edge", edge) + fill(line, paint, *within)


def widened(drawing: Drawing, factor: Callable[[float], float]) -> Drawing:
    """The drawing with each x multiplied by a factor that depends on its y.

    That bends curves into ones that no path describes, so the shapes keep only their points.
    """

    def widen(points: Points) -> Points:
        wide = list(points)
        wide[::2] = map(mul, points[::2], map(factor, points[1::2]))
        return tuple(wide)

    return tuple(Shape(widen(points), paint, widened(within, factor)) for points, paint, within, _ in drawing)


def mirrored(drawing: Drawing) -> Drawing:
    """The mirror image across x = 0."""

    def mirror(shape: Shape) -> Shape:
        points = list(shape.points)
        points[::2] = map(neg, points[::2])
        source = shape.source and shape.source._replace(is_mirrored=not shape.source.is_mirrored)
        return Shape(tuple(points), shape.paint, mirrored(shape.within), source)

    return tuple(map(mirror, drawing))


def both_sides(*drawings: Drawing) -> Drawing:
    right = group(drawings)
    return right + mirrored(right)


def _line(given: Line | str) -> Line:
    return curve(given) if isinstance(given, str) else given


def _flat(line: Line) -> Points:
    flat = [0.0] * (2 * len(line))
    flat[::2], flat[1::2] = [point.real for point in line], [point.imag for point in line]
    return tuple(flat)
