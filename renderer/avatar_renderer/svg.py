"""A scene as SVG: paths with their curves, and no script, style sheet, font or outside reference."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from html import escape
from itertools import groupby

from avatar_renderer.paths import Contour
from avatar_renderer.shapes import CANVAS, Drawing, Matrix, Scene, Shape

_COMMANDS = {1: "l", 2: "q", 3: "c"}
_ID = "\0"  # Stands for the prefix of ids until the rest of the text is known.


def document(content: str, title: str, pipeline_version: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {CANVAS} {CANVAS}" role="img" '
        f'data-pipeline-version="{pipeline_version}"><title>{escape(title)}</title>{content}</svg>'
    )


def of_image(data_url: str, background: str | None) -> str:
    return f'{_background(background)}<image width="{CANVAS}" height="{CANVAS}" href="{data_url}"/>'


def of_scene(scene: Scene) -> str:
    """Ids come from the content, so two pictures in a page share an id only if they are the same."""
    parts = ['<g fill="none" stroke-linecap="round" stroke-linejoin="round" paint-order="stroke">']
    for name, layers in groupby((layer for layer in scene.layers if layer.drawing), lambda layer: layer.name):
        inner = (f'<g transform="{_transform(one.matrix)}">{_template(one.drawing)}</g>' for one in layers)
        parts += [f'<g data-layer="{name}">', *inner, "</g>"]
    first, *pieces = ("".join(parts) % scene.palette).split(_ID)
    prefix = "sp" + hashlib.blake2b("".join([first, *pieces]).encode(), digest_size=5).hexdigest()
    # Each clip names its id twice in a row: where it is defined, and where it is used.
    body = first + "".join([f"{prefix}-{n // 2}{piece}" for n, piece in enumerate(pieces)])
    return f"{_background(scene.background)}{body}</g>"


def _background(color: str | None) -> str:
    return f'<rect width="{CANVAS}" height="{CANVAS}" fill="{color}"/>' if color else ""


@lru_cache(maxsize=4096)
def _transform(matrix: Matrix) -> str:
    return "matrix({:.4g} {:.4g} {:.4g} {:.4g} {:.5g} {:.5g})".format(*matrix)


def _template(drawing: Drawing) -> str:
    """The markup, with a %(paint)s in the place of each colour."""
    return "".join([shape.prepared.get("svg") or _prepare(shape) for shape in drawing])


def _prepare(shape: Shape) -> str:
    # Contours that overlap must run the same way round, or SVG would leave a hole there.
    is_filled = shape.fill or shape.within
    contours = [one if not is_filled or one.is_clockwise() else one.backwards() for one in shape.path]
    data = "".join(map(_data, contours))
    fill = f' fill="%({shape.fill})s"' if shape.fill else ""
    stroke = f' stroke="%({shape.stroke})s" stroke-width="{shape.width:.3g}"' if shape.stroke else ""
    markup = f'<path d="{data}"{fill}{stroke}/>' if fill or stroke else ""
    if shape.within:
        clip = f'<clipPath id="{_ID}"><path d="{data}"/></clipPath>'
        markup += f'{clip}<g clip-path="url(#{_ID})">{_template(shape.within)}</g>'
    shape.prepared["svg"] = markup
    return markup


def _data(contour: Contour) -> str:
    """In relative steps of a tenth of a unit, which is the shortest form that stays smooth."""
    x, y = _tenths(contour.start)
    words = [f"M{x / 10:g} {y / 10:g}"]
    for segment in contour.segments:
        points = list(map(_tenths, segment))
        steps = " ".join([f"{(to_x - x) / 10:g} {(to_y - y) / 10:g}" for to_x, to_y in points])
        words.append(_COMMANDS[len(segment)] + steps)
        x, y = points[-1]
    return "".join(words).replace(" -", "-")


def _tenths(point: complex) -> tuple[int, int]:
    # The odd offset keeps tidy numbers away from the boundary, where another platform's sine could tip them.
    return round(point.real * 10 + 0.0123), round(point.imag * 10 + 0.0123)
