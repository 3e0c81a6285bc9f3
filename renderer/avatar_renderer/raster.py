"""A scene's pixels. Pillow fills polygons without anti-aliasing, so they are drawn large and reduced."""

from __future__ import annotations

from PIL import Image, ImageDraw, ImagePath

from avatar_renderer.shapes import CANVAS, Drawing, Scene

Matrix = tuple[float, float, float, float, float, float]

_BAND = 32  # Rows reduced at a time, so that the large canvas is never held in full colour.


def rasterise(scene: Scene, size: int) -> Image.Image:
    factor = max(3, 1536 // size)
    zoom = size * factor / CANVAS
    # One byte a pixel, indexing the palette, is several times quicker to fill than RGB.
    canvas = Image.new("L", (size * factor, size * factor))
    inks = {paint: index for index, paint in enumerate(scene.palette)}
    for _, drawing, x, y, scale_x, scale_y in scene.layers:
        _draw(canvas, drawing, (scale_x * zoom, 0, x * zoom, 0, scale_y * zoom, y * zoom), inks)
    canvas.putpalette([channel for color in scene.palette.values() for channel in color])
    image = Image.new("RGB", (size, size))
    for top in range(0, size, _BAND):
        band = canvas.crop((0, top * factor, canvas.width, min(top + _BAND, size) * factor))
        image.paste(band.convert("RGB").reduce(factor), (0, top))
    return image


def _draw(canvas: Image.Image, drawing: Drawing, matrix: Matrix, inks: dict[str, int]) -> None:
    pen = ImageDraw.Draw(canvas)
    for points, paint, within, _ in drawing:
        path = ImagePath.Path(points)
        path.transform(matrix)
        if not within:
            pen.polygon(path, fill=inks[paint])
            continue
        left, top, right, bottom = (int(bound) for bound in path.getbbox())
        size = right + 2 - left, max(1, min(bottom + 2, canvas.height) - top)
        patch, mask = Image.new("L", size, inks[paint]), Image.new("1", size)
        scale_x, _, x, _, scale_y, y = matrix
        _draw(patch, within, (scale_x, 0, x - left, 0, scale_y, y - top), inks)
        path.transform((1, 0, -left, 0, 1, -top))
        ImageDraw.Draw(mask).polygon(path, fill=1)
        canvas.paste(patch, (left, top), mask)
