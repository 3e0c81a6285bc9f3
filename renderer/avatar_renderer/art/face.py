"""The face that every kind shares: eyes, brows, mouth and cheeks."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from avatar_renderer.art.expressions import POSES, Brow, Mouth, Pose
from avatar_renderer.art.figure import Rig
from avatar_renderer.palette import INK, WHITE, mix
from avatar_renderer.paths import Path, box, flipped, moved, oval, pair, path, tapered
from avatar_renderer.shapes import Drawing, Shape, fill, mirrored, placed, stroke

_INSIDE, _TONGUE, _SOLID_FLUSH = "#5a1a2a", "#f07884", "#ff94a0"
_LINE = 5.5
_CLOSED_GRIN = 14


class _Eye(NamedTuple):
    half_width: float
    half_height: float
    fullness: float  # 1 is as round as an ellipse.
    slant: float  # How far the outer corner rises.
    iris: float


_EYES = {
    "round": _Eye(21.5, 22, 1, 0, 16.5),
    "almond": _Eye(23.5, 19.5, 0.8, 2, 16),
    "narrow": _Eye(24.5, 14.5, 0.76, 1, 14.5),
}
_CREATURE_EYES = {
    "round": _Eye(22, 25, 1.02, 0, 19),
    "almond": _Eye(22.5, 22.5, 0.92, 2, 18.5),
    "narrow": _Eye(23, 16, 0.85, 1, 16.5),
}
# Where the eyes turn in a working state.
_GAZES = {"thinking": 7 - 6j, "working": 3 + 6j, "waiting": 7 + 0j}


def eyes(shape: str | None, expression: str, state: str | None, rig: Rig) -> tuple[Drawing, Drawing]:
    """The eyes on the left and on the right of the picture, each around the origin. With no shape, closed."""
    pose = POSES[expression]
    style = Rig(line=rig.line, is_human=rig.is_human, glows=rig.glows)  # So that kinds can share their eyes.
    return _eyes(shape, pose, _GAZES.get(state or "", pose.gaze), style)


@cache
def _eyes(shape: str | None, pose: Pose, gaze: complex, rig: Rig) -> tuple[Drawing, Drawing]:
    if shape is None:
        shut = stroke("M-22 0 Q0 19 22 0", rig.line, _LINE + 1.5)
        return shut, shut
    eye = (_EYES if rig.is_human else _CREATURE_EYES)[shape]
    right = _winking(eye, rig) if pose.winks else _open(eye, pose, gaze, rig, is_right=True)
    return _open(eye, pose, gaze, rig, is_right=False), right


def _open(eye: _Eye, pose: Pose, gaze: complex, rig: Rig, *, is_right: bool) -> Drawing:
    width, height, full, lids = eye.half_width, eye.half_height * 4 / 3, eye.fullness, pose.lids
    is_smiling = lids.lower < 0.45  # The cheek pushes up, so the corners drop and the iris still shows.
    level = 6 if is_smiling else 1
    inner, outer = f"{-width} {level + 1}", f"{width} {level - eye.slant}"
    top = (
        f"C{-width * full} {level - height * lids.inner} {width * full} {level - height * lids.outer} {outer}"
    )
    drop = level + height * lids.lower * 0.92
    upper = path(f"M{inner} {top}")
    opening = path(f"M{inner} {top} C{width * full} {drop} {-width * full} {drop} {inner}")
    if not is_right:
        upper, opening = flipped(upper), flipped(opening)
    x, y = gaze.real + (-1.5 if is_right else 1.5), gaze.imag * eye.half_height / 20 - 2 * is_smiling
    if rig.glows:  # The rim shows a dark eye on a dark screen.
        glint = fill(oval(x - 5, y - 6, 6.5), "iris.pale")
        return (Shape(opening, "iris", mix("iris", rig.line, 0.6), 7, glint),)
    radius = eye.iris * pose.iris
    ball = (
        fill(oval(x, y, radius), "iris.edge")
        + fill(oval(x, y + 0.8, radius - 2.2), "iris")
        + fill(oval(x, y - 0.5, radius * 0.52), INK)
        + fill(oval(x - radius * 0.36, y - radius * 0.34, radius * 0.27), WHITE)
    )
    lid = stroke(upper, rig.line, _LINE if rig.is_human else _LINE - 1)
    return (Shape(opening, WHITE, rig.line, 3.4, ball), *lid)


def _winking(eye: _Eye, rig: Rig) -> Drawing:
    width = eye.half_width
    return stroke(f"M{-width} 5 Q0 -14 {width} 4", rig.line, _LINE + 2)


@cache
def brows(expression: str, rig: Rig) -> Drawing:
    pose = POSES[expression]

    reach, width, lift = (23, 7, 0) if rig.is_human else (15, 5.5, 4)

    def one(brow: Brow) -> Drawing:
        inner, outer = -38 - lift - brow.inner * 0.9, -36 - lift - brow.outer * 0.9
        middle = -47 - lift / 2 - 1.8 * brow.middle + (brow.inner + brow.outer) * 0.45
        line = f"M{1 - reach} {inner} Q2 {middle} {1 + reach} {outer}"
        drawing = (Shape(tapered(line, 4), rig.brow, rig.brow, width),)
        return placed(drawing, rig.eye_x, rig.eye_y, rig.eye_scale)

    return one(pose.brow) + mirrored(one(pose.other_brow or pose.brow))


@cache
def mouth(expression: str, is_speaking: bool, rig: Rig) -> Drawing:
    shape = POSES[expression].mouth
    drawing = _parted(shape, shape.opening, rig.mouth_line) if is_speaking else _still(shape, rig.mouth_line)
    if rig.is_human and not is_speaking and shape.still == "closed":  # It shows the mouth on very dark skin.
        width, y = shape.half_width * 0.75, shape.curve * 0.3 + 3
        lip = fill(
            f"M{-width} {y - 2} Q0 {y + 12 + shape.curve * 0.4} {width} {y - 2}", mix("skin", _TONGUE, 0.36)
        )
        drawing = lip + drawing
    return placed(drawing, 0, rig.mouth_y, rig.mouth_scale, shape.tilt)


@cache
def part_open_mouth(shape: Mouth, share: float, rig: Rig) -> Drawing:
    """A speaking mouth, opened by a share from 0 to 1."""
    if share:
        drawing = _parted(shape, shape.opening * share, rig.mouth_line)
    else:  # A grin's lips are nearly level, so closed as they are, they would not smile.
        curve = _CLOSED_GRIN if shape.still == "grin" else shape.curve
        drawing = _still(shape._replace(still="closed", curve=curve), rig.mouth_line)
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
    teeth = fill(oval(0, top - opening * 0.36, shape.half_width * 0.92, opening * 0.62), WHITE)
    tongue = fill(oval(0, top + opening * 1.04, shape.half_width * 0.62, opening * 0.42), _TONGUE)
    return (Shape(lips, _INSIDE, line, 7, tongue + teeth),)


def _top_of(shape: Mouth, opening: float) -> float:
    return shape.curve * 0.2 - opening * (0.42 if shape.curve < -3 else 0.22)


def _lips(shape: Mouth, opening: float) -> Path:
    width, top = shape.half_width, _top_of(shape, opening)
    if shape.still == "closed" and abs(shape.curve) < 3:  # Level corners, so that it does not smile.
        return box(-width * 0.9, top, width * 0.9, top + opening, min(opening / 2, width * 0.9))
    corner = top + (opening * 0.8 if shape.curve < -3 else -max(shape.curve, 0) * 0.7 + (shape.curve < 3) * 3)
    high, low = (corner + (level - corner) / 0.75 for level in (top, top + opening))
    return path(
        f"M{-width} {corner} C{-width * 0.7} {high} {width * 0.7} {high} {width} {corner} "
        f"C{width * 0.85} {low} {-width * 0.85} {low} {-width} {corner}"
    )


@cache
def cheeks(warmth: float, is_embarrassed: bool, rig: Rig) -> Drawing:
    """The flush that shows warmth: it widens and deepens."""
    size, ground = 14 + 8 * warmth, rig.cheek_ground
    paint, strong_paint = mix(ground, "skin.blush", 0.36 * warmth), mix(ground, "skin.blush", 0.62)
    if rig.has_solid_flush:
        size = 4 + 15 * warmth
        paint = strong_paint = mix(ground, _SOLID_FLUSH, 0.75 + 0.2 * warmth)
    if not is_embarrassed:
        return fill(pair(oval(rig.cheek_x, rig.cheek_y, size, size * 0.62)), paint)
    glow = fill(pair(oval(rig.cheek_x - 4, rig.cheek_y, size + 9, size * 0.62 + 5)), strong_paint)
    hatching = moved("M-9 -7 L-14 7 M2 -7 L-3 7 M13 -7 L8 7", rig.cheek_x - 4, rig.cheek_y)
    return glow + stroke(hatching + moved(hatching, 8 - 2 * rig.cheek_x), mix("skin.blush", INK, 0.25), 3.2)
