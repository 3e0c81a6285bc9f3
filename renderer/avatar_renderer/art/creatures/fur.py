"""The parts that the furry kinds share: paints, the shaded head, the nose, the lips and the chest."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from avatar_renderer.art.expressions import Mouth
from avatar_renderer.art.figure import Rig
from avatar_renderer.palette import INK, WHITE, mix
from avatar_renderer.paths import Path, moved, oval, pair, path, symmetric
from avatar_renderer.shapes import Drawing, Shape, fill, form, part, placed, shaded, stroke

PALE = "skin.pale"
PALE_SHADE = mix(PALE, "skin.deep", 0.2)
PINK = "#f58fa0"
INNER_EAR = mix("skin", PINK, 0.72)
DARK_FUR = mix("skin.deep", INK, 0.62)


def pale_markings(outline: Path | str, paint: str = PALE) -> Drawing:
    """A muzzle, a bib or a belly. They share one name, which stays true when clothes cover the chest."""
    return part("pale markings", fill(outline, paint))


def furry_head(outline: Path, *markings: Drawing) -> Drawing:
    """With its shade at the lower right."""
    return shaded(outline, "skin", -10, -8, *markings)


def nose(y: float, half_width: float, paint: str = INK) -> Drawing:
    """A rounded triangle with its middle at `y`, and a gleam."""
    outline = moved(symmetric("M0 -12 C12 -12 20 -10 20 -3 C20 5 8 14 0 14"), 0, y, half_width / 20)
    gleam = moved(oval(-6, -5.5, 6.5, 2.8, -8), 0, y, half_width / 20)
    edge_width = 2 if paint == INK else 6
    return (Shape(outline, paint, INK, edge_width), *fill(gleam, mix(paint, WHITE, 0.55)))


def split_lip(rig: Rig, under: Drawing = ()) -> Callable[[Mouth, bool], Drawing]:
    """A closed mouth as two curves that meet below the nose, over `under`, such as teeth.

    A frown hides `under`. It draws nothing for an open mouth, which is the shared face's.
    """

    @cache
    def mouth(shape: Mouth, is_speaking: bool) -> Drawing:
        if is_speaking or shape.still != "closed":
            return ()
        width = shape.half_width + 4
        curve = shape.curve
        if curve >= 3:
            half = f"M0 -6 C2 {curve} {width * 0.7} {1 + curve * 1.3} {width} {4 - curve}"
            to_nose = path("M0 -30 L0 -6")
        else:
            half = f"M0 0 Q{width * 0.6} 0 {width} {-curve}"
            to_nose = path("M0 -30 L0 0")
        lips = stroke(pair(half) + to_nose, rig.mouth_line, 5.5)
        if curve >= 0:
            lips = under + lips
        return placed(lips, 0, rig.mouth_y, rig.mouth_scale, shape.tilt / 2)

    return mouth


def neck(throat: str = PALE) -> Drawing:
    """Thicker than a person's, with as much of the chest as a neckline can show."""
    outline = symmetric("M0 330 L54 330 L50 384 C52 396 64 402 84 408 L70 500 L0 500")
    return form(outline, mix("skin", throat, 1))  # As a mix, it keeps the coat's edge.


def chest(side: str, *markings: Drawing) -> Drawing:
    """A bare body. `side` runs from under the head to below the picture, on the right."""
    outline = symmetric(f"M0 330 {side} L0 545")
    return shaded(outline, "skin", -20, 14, *markings)
