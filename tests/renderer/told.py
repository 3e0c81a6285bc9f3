"""Checks that a picture and its description agree. Each returns the faults that it finds."""

import math
import re

from PIL import ImageChops

from avatar_dsl.color_names import hex_to_rgb, oklab
from avatar_dsl.look import resolve
from avatar_dsl.samples import make_inputs
from avatar_renderer.palette import WHITE
from avatar_renderer.paths import flattened
from avatar_renderer.raster import rasterise
from avatar_renderer.scene import scene
from selfperception.projector.wording import describe
from tests.renderer.pixels import changed, differing

# Each has a hue of its own.
COLORS = {
    "face.skin": "#c06a28",
    "face.eye_color": "#8a5a20",
    "hair.color": "#7a1fd0",
    "headwear.color": "#00a0b0",
    "outfit.primary_color": "#1a9422",
    "accessories.neck_color": "#e0208c",
    "accessories.ears_color": "#2050ff",
}
_FEATURES = ("eyes", "brows", "mouth", "cheeks")  # Whites, pupils, teeth and a tongue go without saying.
_WIDEST_LINE = 5
_LARGEST_HIGHLIGHT = 30


def shown(look):
    return resolve(*make_inputs(look))


def _walk(drawing, part=None):
    """Each shape, with the name of the part that it is in."""
    for shape in drawing:
        yield shape, shape.part or part
        yield from _walk(shape.within, shape.part or part)


def find_untold_parts(picture, look):
    words = describe(look).lower()
    parts = {part for layer in picture.layers for _, part in _walk(layer.drawing) if part}
    return {part for part in parts if not re.search(rf"\b{re.escape(part.lower())}", words)}


def find_unnamed_shapes(picture):
    """What a noun implies, such as a cat's nose, is named for that noun: `part("cat", ...)`."""
    faults = set()
    for layer in picture.layers:
        if layer.name in _FEATURES:
            continue
        for shape, part in _walk(layer.drawing):
            paint = shape.fill or shape.stroke or ""
            if paint.startswith("#") and not part and not _is_line_or_highlight(shape):
                faults.add(f"{paint} in the layer {layer.name}")
    return faults


def _is_line_or_highlight(shape):
    if not shape.fill:
        return shape.width <= _WIDEST_LINE
    if shape.fill != WHITE or shape.stroke:
        return False
    return all(_measure(contour) <= _LARGEST_HIGHLIGHT for contour in shape.path)


def _measure(contour):
    return max(abs(point - contour.start) for run in flattened(contour) for point in run)


def draw_bust(look, size=128):
    return rasterise(scene(look, "bust", "#808080"), size)


def measure_share(image, without, color, ignored=()):
    """Of the pixels that a thing adds to a picture, the share that has this hue."""
    thing = ImageChops.multiply(image, changed(image, without).convert("RGB"))
    matching = 0
    total = 0
    for count, pixel in thing.getcolors(thing.width * thing.height):
        if pixel == (0, 0, 0) or any(_has_hue(pixel, other) for other in ignored):
            continue
        total += count
        if _has_hue(pixel, color):
            matching += count
    return matching / max(total, 1)


def _has_hue(pixel, color):
    _, *hue = oklab(pixel)
    _, *wanted = oklab(hex_to_rgb(color))
    chroma = math.hypot(*hue)
    if chroma < 0.035:
        return False
    cosine = (hue[0] * wanted[0] + hue[1] * wanted[1]) / chroma / math.hypot(*wanted)
    return cosine > math.cos(math.radians(22))


def count_visible(look, name, nothing="none"):
    """How many pixels of a 256 px bust the trait changes. None if it is not told."""
    told = shown(look)
    if name not in told:
        return None
    return differing(draw_bust(told, 256), draw_bust(shown(look | {name: nothing}), 256), by=10)
