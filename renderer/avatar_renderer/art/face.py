"""The face that every kind shares: eyes, brows, mouth and cheeks."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from avatar_renderer.art.expressions import POSES, Brow, Mouth, Pose
from avatar_renderer.art.figure import Rig
from avatar_renderer.palette import INK, WHITE, mix
from avatar_renderer.paths import Path, box, flipped, moved, oval, pair, path, tapered
from avatar_renderer.shapes import Drawing, Shape, fill, mirrored, placed, stroke

_INSIDE, _TONGUE = "#5a1a2a", "#f07884"
_LINE = 5.5


class _Eye(NamedTuple):
    half_width: float
    half_height: float
    fullness: float  # 1 is as round as an ellipse.
    slant: float  # How far the outer corner rises.
    iris: float


_EYES = {
    "round": _Eye(21.5, 22, 1, 0, 16.5),
    "almond": _Eye(24, 18.5, 0.74, 3, 15.5),
    "narrow": _Eye(25, 12.5, 0.66, 4, 14),
}
# Where the eyes turn in a working state.
_GAZES = {"thinking": 7 - 6j, "working": 3 + 6j, "waiting": 7 + 0j}


@lru_cache(maxsize=1024)
def eyes(shape: str, expression: str, state: str | None, rig: Rig) -> Drawing:
    eye, pose = _EYES[shape], POSES[expression]
    gaze = _GAZES.get(state or "", pose.gaze)
    right = _closed(eye, rig) if pose.winks else _open(eye, pose, gaze, rig, is_right=True)
    left = _open(eye, pose, gaze, rig, is_right=False)
    return placed(right, rig.eye_x, rig.eye_y, rig.eye_scale) + placed(
        left, -rig.eye_x, rig.eye_y, rig.eye_scale
    )


def _open(eye: _Eye, pose: Pose, gaze: complex, rig: Rig, *, is_right: bool) -> Drawing:
    width, height, full, lids = eye.half_width, eye.half_height * 4 / 3, eye.fullness, pose.lids
    # An eye that is nearly shut from above, or from below, moves its corners so that the iris still shows.
    level = 5 if lids.lower < 0.3 else -3 if lids.inner + lids.outer < 0.3 else 1
    inner, outer = f"{-width} {level + 1}", f"{width} {level - eye.slant}"
    top = (
        f"C{-width * full} {level - height * lids.inner} {width * full} {level - height * lids.outer} {outer}"
    )
    drop = level + height * lids.lower * 0.92
    upper, opening = (
        path(f"M{inner} {top}"),
        path(f"M{inner} {top} C{width * full} {drop} {-width * full} {drop} {inner}"),
    )
    lash = tapered(
        f"M{width - 5} {level - eye.slant - 2} Q{width + 2} {level - eye.slant} {width + 7} {level - eye.slant - 5}",
        5,
    )
    if not is_right:
        upper, opening, lash = flipped(upper), flipped(opening), flipped(lash)
    x, y = (
        gaze.real + (-1.5 if is_right else 1.5),
        gaze.imag * eye.half_height / 20 - (2 if level == 5 else 0),
    )
    if rig.glows:
        return (Shape(opening, "iris", "iris", 5, fill(oval(x - 5, y - 6, 6.5), "iris.pale")),)
    radius = eye.iris * pose.iris
    ball = (
        fill(oval(x, y, radius), "iris.edge")
        + fill(oval(x, y + 0.8, radius - 2.2), "iris")
        + fill(oval(x, y - 0.5, radius * 0.52), INK)
        + fill(oval(x - radius * 0.36, y - radius * 0.34 + (6 if level < 0 else 0), radius * 0.27), WHITE)
    )
    return (
        Shape(opening, WHITE, rig.line, 3.4, ball),
        *stroke(upper, rig.line, _LINE),
        *fill(lash, rig.line),
    )


def _closed(eye: _Eye, rig: Rig) -> Drawing:
    width = eye.half_width
    return stroke(f"M{-width} 5 Q0 -14 {width} 4", "iris" if rig.glows else rig.line, _LINE + 2)


@lru_cache(maxsize=256)
def brows(expression: str, rig: Rig) -> Drawing:
    pose = POSES[expression]

    def one(brow: Brow) -> Drawing:
        line = f"M-22 {-38 - brow.inner} Q2 {-48 - 2 * brow.middle + (brow.inner + brow.outer) / 2} 24 {-36 - brow.outer}"
        return placed(
            stroke(line, rig.brow, 7) + fill(tapered(line, 11), rig.brow), rig.eye_x, rig.eye_y, rig.eye_scale
        )

    return one(pose.brow) + mirrored(one(pose.other_brow or pose.brow))


@lru_cache(maxsize=512)
def mouth(expression: str, is_speaking: bool, rig: Rig) -> Drawing:
    shape = POSES[expression].mouth
    drawing = _parted(shape, shape.opening, rig.mouth_line) if is_speaking else _still(shape, rig.mouth_line)
    return placed(drawing, 0, rig.mouth_y, rig.mouth_scale, shape.tilt)


def _still(shape: Mouth, line: str) -> Drawing:
    width, curve = shape.half_width, shape.curve
    closed = stroke(f"M{-width} {-curve / 2} Q0 {curve * 1.5} {width} {-curve / 2}", line, _LINE)
    match shape.still:
        case "grin" | "clenched":  # The teeth are together.
            teeth = _lips(shape, shape.opening * 0.68)
            parting = stroke(f"M{-width} 8 Q0 {curve / 2} {width} 8", "#c9c2cc", 2.5) * (
                shape.still == "clenched"
            )
            return (Shape(teeth, WHITE, line, 8, parting),)
        case "round":
            return (Shape(oval(0, 6, width * 0.75, width), _INSIDE, line, 7),)
        case "wavy":
            waves = "".join(
                f" Q{(n - 1.5) * width / 2} {7 if n % 2 else -7} {(n - 1) * width / 2} 0" for n in range(4)
            )
            return stroke(f"M{-width} 0{waves}", line, _LINE)
        case "tongue":
            return (Shape(path("M-2 6 L22 1 C28 30 -2 34 -2 6"), _TONGUE, line, 6), *closed)
        case "closed":
            return closed


def _parted(shape: Mouth, opening: float, line: str) -> Drawing:
    lips = oval(0, 8, shape.half_width, opening / 2) if shape.still == "round" else _lips(shape, opening)
    top = -14 if shape.still == "round" else _top_of(shape, opening)
    teeth = fill(box(-shape.half_width, top - 20, shape.half_width, top + opening * 0.24), WHITE)
    tongue = fill(oval(0, top + opening * 1.04, shape.half_width * 0.62, opening * 0.42), _TONGUE)
    return (Shape(lips, _INSIDE, line, 7, tongue + teeth),)


def _top_of(shape: Mouth, opening: float) -> float:
    return shape.curve * 0.2 - opening * (0.42 if shape.curve < -3 else 0.22)


def _lips(shape: Mouth, opening: float) -> Path:
    width, top = shape.half_width, _top_of(shape, opening)
    corner = top + (opening * 0.8 if shape.curve < -3 else -max(shape.curve, 0) * 0.7 + (shape.curve < 3) * 3)
    high, low = (corner + (level - corner) / 0.75 for level in (top, top + opening))
    return path(
        f"M{-width} {corner} C{-width * 0.7} {high} {width * 0.7} {high} {width} {corner} "
        f"C{width * 0.85} {low} {-width * 0.85} {low} {-width} {corner}"
    )


@lru_cache(maxsize=512)
def cheeks(warmth: float, is_embarrassed: bool, rig: Rig) -> Drawing:
    """The flush that shows warmth: it widens and deepens."""
    size, ground = 14 + 8 * warmth, rig.cheek_ground
    flush = fill(
        pair(oval(rig.cheek_x, rig.cheek_y, size, size * 0.62)), mix(ground, "skin.blush", 0.36 * warmth)
    )
    if not is_embarrassed:
        return flush
    glow = fill(
        pair(oval(rig.cheek_x - 4, rig.cheek_y, size + 9, size * 0.62 + 5)), mix(ground, "skin.blush", 0.62)
    )
    hatching = moved("M-9 -7 L-14 7 M2 -7 L-3 7 M13 -7 L8 7", rig.cheek_x - 4, rig.cheek_y)
    return glow + stroke(hatching + moved(hatching, 8 - 2 * rig.cheek_x), mix("skin.blush", INK, 0.25), 3.2)
