"""The marks that hair is drawn with."""

from __future__ import annotations

from itertools import pairwise

from avatar_renderer.art.human import SKULL
from avatar_renderer.palette import mix
from avatar_renderer.paths import Contour, Path, along, moved, path, symmetric, union
from avatar_renderer.shapes import EDGE, Drawing, clipped, fill, stroke

STRAND = mix("hair.edge", "hair", 0.25)  # The paint of a line inside the hair.


def scattered(mark: str, *places: tuple[float, float, float]) -> Path:
    """The mark at each x and y, turned by that many degrees."""
    return union(moved(mark, x, y, 1, turn) for x, y, turn in places)


def forehead_shadow(hair: Path | str, depth: float = 10) -> Drawing:
    """The shadow that this hair casts on the face."""
    return clipped(symmetric(SKULL), fill(moved(hair, 2, depth), "skin.shade"))


def above(hairline: Path | str) -> Drawing:
    """Hair above a hairline that runs from right to left. With no outer line, it joins the hair behind."""
    (line,) = path(hairline)
    (skull,) = path("M-110 250 L-118 234 C-122 140 -76 97 0 97 C76 97 122 140 118 234")
    hair = (line._replace(segments=line.segments + skull.segments),)
    return forehead_shadow(hair) + stroke(hairline, "hair.edge", 2 * EDGE) + fill(hair, "hair")


def plait(line: str, step: float, first: float, last: float) -> tuple[Path, Path]:
    """A braid's outline, and the lines where its strands cross. `first` and `last` are half-widths."""
    points = along(line, step)
    count = len(points) - 1
    outwards = []  # Strands come in from the two sides by turns.
    for n in range(count + 1):
        ahead = points[min(n + 1, count)] - points[max(n - 1, 0)]
        outwards.append(ahead / abs(ahead) * 1j * (-1) ** n * (first + (last - first) * n / count))
    notches = [point + out * 0.78 for point, out in zip(points, outwards, strict=True)]
    ring = [*notches[1::2], *notches[::2][::-1], notches[1]]
    bumps = tuple(((a + b) / 2 + (b - a) * -0.36j, b) for a, b in pairwise(ring))
    # Each line ends on the middle of the next one.
    middles = [point + out * 0.16 for point, out in zip(points[1:], outwards, strict=False)]
    crossings = tuple(
        Contour(notch, ((2 * middle - (notch + end) / 2, end),))
        for notch, middle, end in zip(notches, middles, middles[1:], strict=False)
    )
    return (Contour(ring[0], bumps),), crossings
