"""A scene's pixels. Pillow draws without anti-aliasing, so shapes are drawn large and then reduced."""

from __future__ import annotations

import math
from itertools import pairwise

from PIL import Image, ImageDraw, ImagePath

from avatar_renderer.paths import flattened
from avatar_renderer.shapes import CANVAS, Drawing, Matrix, Scene, Shape, scaling

Points = list[float]  # x, y, x, y, …

_BAND = 32  # Rows reduced at a time, so that the large canvas is never held in full colour.
_SHARP = 0.7  # About 40 degrees, as the distance between two unit headings.
_OVERDRAW = 0.15  # Pillow fills a polygon's edge pixels too.


class _Inks(dict[str, int]):
    """Each paint's place in the image's palette. The first place is the background's."""

    def __missing__(self, paint: str) -> int:
        index = self[paint] = len(self) + 1
        return index


def rasterise(scene: Scene, size: int) -> Image.Image:
    """RGB, or RGBA if the scene has no background."""
    factor = max(3, 1536 // size)
    # One byte a pixel, indexing the palette, is several times quicker to fill than RGB.
    canvas, inks = Image.new("L", (size * factor, size * factor)), _Inks()
    zoom = scaling(size * factor / CANVAS)
    for _, drawing, matrix in scene.layers:
        _draw(canvas, drawing, matrix.then(zoom), inks)
    mode, opaque = ("RGB", "") if scene.background else ("RGBA", "ff")
    first = scene.background[1:] if scene.background else "00000000"
    canvas.putpalette(
        bytes.fromhex(first + "".join(scene.palette[paint][1:] + opaque for paint in inks)), mode
    )
    image = Image.new(mode, (size, size), scene.background or 0)
    for top in range(0, size, _BAND):
        band = canvas.crop((0, top * factor, canvas.width, min(top + _BAND, size) * factor))
        if drawn := band.getbbox():  # The rest of the band is background.
            left, right = drawn[0] // factor, -(-drawn[2] // factor)
            band = band.crop((left * factor, 0, right * factor, band.height))
            image.paste(band.convert(mode).reduce(factor), (left, top))
    return image


def _draw(canvas: Image.Image, drawing: Drawing, matrix: Matrix, inks: _Inks) -> None:
    pen, zoom = ImageDraw.Draw(canvas), math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))
    for shape in drawing:
        outlines, ribbons, joints = shape.prepared.get("raster") or _prepare(shape)
        if shape.stroke:
            ink, reach = inks[shape.stroke], max(0, (shape.width / 2 - _OVERDRAW) * zoom)
            for ribbon in ribbons:
                pen.polygon(_placed(ribbon, matrix), ink)
            for x, y in _placed(joints, matrix):
                pen.ellipse((x - reach, y - reach, x + reach, y + reach), ink)
        if shape.within:
            _draw_within(canvas, shape, [_placed(outline, matrix) for outline in outlines], matrix, inks)
        elif shape.fill:
            for outline in outlines:
                pen.polygon(_placed(outline, matrix), inks[shape.fill])


def _draw_within(
    canvas: Image.Image, shape: Shape, outlines: list[ImagePath.Path], matrix: Matrix, inks: _Inks
) -> None:
    lefts, tops, rights, bottoms = zip(*(outline.getbbox() for outline in outlines), strict=True)
    left, top = max(0, int(min(lefts))), max(0, int(min(tops)))
    right, bottom = min(canvas.width, int(max(rights)) + 2), min(canvas.height, int(max(bottoms)) + 2)
    if left >= right or top >= bottom:
        return
    size = right - left, bottom - top
    patch = Image.new("L", size, inks[shape.fill]) if shape.fill else canvas.crop((left, top, right, bottom))
    _draw(patch, shape.within, matrix._replace(e=matrix.e - left, f=matrix.f - top), inks)
    mask = Image.new("1", size)
    for outline in outlines:
        outline.transform((1, 0, -left, 0, 1, -top))
        ImageDraw.Draw(mask).polygon(outline, 1)
    canvas.paste(patch, (left, top), mask)


def _placed(points: Points, matrix: Matrix) -> ImagePath.Path:
    placed = ImagePath.Path(points)
    placed.transform((matrix.a, matrix.c, matrix.e, matrix.b, matrix.d, matrix.f))
    return placed


def _prepare(shape: Shape) -> tuple[list[Points], list[Points], Points]:
    """The polygons of the fill, the polygons of the stroke, and the round ends and corners between those."""
    outlines: list[Points] = []
    ribbons: list[Points] = []
    joints: list[complex] = []
    for contour in shape.path:
        points = [contour.start, *(point for run in flattened(contour) for point in run[1:])]
        if shape.fill or shape.within:
            outlines.append(_flat(points))
        if shape.stroke:
            pieces, ends = _ribbons(points, shape.width / 2 - _OVERDRAW)
            ribbons += map(_flat, pieces)
            joints += ends
    prepared = shape.prepared["raster"] = outlines, ribbons, _flat(joints)
    return prepared


def _ribbons(points: list[complex], reach: float) -> tuple[list[list[complex]], list[complex]]:
    """A stroke as polygons, and their ends.

    Pillow leaves a hole where a polygon crosses itself, so one ends at a corner, at a bend that is tighter
    than the stroke is wide, and before it has turned far enough to meet itself.
    """
    steps = [(a, length, (b - a) / length) for a, b in pairwise(points) if (length := abs(b - a)) > 1e-6]
    if not steps:
        return [], points[:1]
    start, last_length, last = steps[0]
    side, first = last * 1j * reach, last
    ribbons, ends, left, right = [], [start], [start + side], [start - side]
    for point, length, heading in steps[1:]:
        turn = abs(heading - last)
        if turn > _SHARP or turn * reach > 2 * min(length, last_length) or abs(heading + first) < _SHARP:
            side = last * 1j * reach
            ribbons.append([*left, point + side, point - side, *reversed(right)])
            ends.append(point)
            side, first, left, right = heading * 1j * reach, heading, [], []
        else:
            side = (heading + last) * 2j * reach / (4 - turn * turn)
        left.append(point + side)
        right.append(point - side)
        last, last_length = heading, length
    side = last * 1j * reach
    ribbons.append([*left, points[-1] + side, points[-1] - side, *reversed(right)])
    return ribbons, ends if abs(points[-1] - start) < 1e-6 else [*ends, points[-1]]


def _flat(points: list[complex]) -> Points:
    flat = [0.0] * (2 * len(points))
    flat[::2], flat[1::2] = [point.real for point in points], [point.imag for point in points]
    return flat
