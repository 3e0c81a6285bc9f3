"""How the built-in avatar moves: it breathes, blinks, talks and eases into its expression.

A page swaps pictures several times a second while an agent talks. So every loop starts from the still
picture, and an entrance covers only the last part of the way from a neutral face.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from avatar_dsl.trait import Look
from avatar_renderer import svg
from avatar_renderer.art import face
from avatar_renderer.art.expressions import POSES
from avatar_renderer.art.figure import Figure
from avatar_renderer.css import Animation, StyleSheet, entrance, loop, stepped
from avatar_renderer.scene import NECK_Y, figure_of, head_tilt, scene, view_of
from avatar_renderer.shapes import CANVAS, Drawing, Layer, Matrix, Shape

_BREATH = 4.4  # Seconds.
_BODY_BOTTOM = 520  # Below every frame. The figure stretches from here, so its cut edge never rises.
_ENTRANCE_SHARE = 0.2  # Of the way from a neutral face.
_ON_BODY = ("tail", "body", "accents")
_BESIDE_FIGURE = ("state", "caption")

_BLINK_LOOP, _BLINKS = 13, (0.9, 4.9, 8.1, 8.5, 11.6)  # In seconds. Uneven gaps, and one double blink.

# How far the mouth is open in each step of speech, in thirds. A run of zeros is a pause between words.
_SPEECH = "332101232112332100012210123321221012333210000123211221012"
_SPEECH_STEP = 0.07  # Seconds.

# For what is behind the body: the far end of its swing, what it swings about, and the loop's seconds.
_TAILS = {
    "cat": ("rotate(4deg)", -110 + 520j, 3.4),
    "dog": ("rotate(6deg)", -110 + 495j, 1.3),
    "fox": ("rotate(3.5deg)", -100 + 530j, 3.8),
    "dragon": ("scale(.965,1.02)", 480j, _BREATH),
    "lobster": ("scale(.985,1.04)", 430j, 3.1),
    "orb": ("scale(.86)", 482j, _BREATH),
}


class _Part(NamedTuple):
    drawing: Drawing
    animations: tuple[Animation, ...] = ()  # In the layer's own units, innermost first.
    is_hidden: bool = False  # Not part of the still picture.


def animated_svg(look: Look, frame: str, background: str | None) -> str:
    """As `svg.of_scene` for this look's scene, with a style sheet that moves it."""
    shapes = animated_shapes(look, frame, background, sheet := StyleSheet())
    return sheet.element() + shapes


def animated_shapes(look: Look, frame: str, background: str | None, sheet: StyleSheet) -> str:
    """Their animations are added to `sheet`, which several pictures may share."""
    still, figure, view = scene(look, frame, background), figure_of(look), view_of(look, frame)

    def markup(layer: Layer) -> str:
        parts = (
            sheet.animated(svg.template(one.drawing), one.animations, one.is_hidden)
            for one in _parts(layer, look, figure)
        )
        return svg.transformed("".join(parts), layer.matrix)

    def on_head_or_body(layers: list[Layer]) -> Iterator[str]:
        for is_on_body, run in groupby(layers, lambda layer: layer.name in _ON_BODY):
            moves = () if is_on_body else _head(look, figure, view)
            yield sheet.animated(svg.named_layers(run, markup), moves)

    of_figure = [layer for layer in still.layers if layer.name not in _BESIDE_FIGURE]
    content = sheet.animated("".join(on_head_or_body(of_figure)), _breathing(figure, view))
    content += svg.named_layers((one for one in still.layers if one.name in _BESIDE_FIGURE), markup)
    return svg.painted(content, still)


def talking_steps() -> list[tuple[float, bool]]:
    """The rhythm of speech for art with two pictures: seconds, and whether the mouth is open."""
    return [(_SPEECH_STEP, int(thirds) >= 2) for thirds in _SPEECH]


def _swing(seconds: float, transform: str, origin: complex = 0) -> Animation:
    return loop(seconds, (seconds * 0.45, f"transform:{transform}"), origin=origin)


def _centre_line(y: float, view: Matrix) -> complex:
    return complex(view.e, view.d * y + view.f)


def _breathing(figure: Figure, view: Matrix) -> tuple[Animation, ...]:
    """Head and body stretch as one, so that no gap opens between them."""
    return () if figure.floats else (_swing(_BREATH, "scale(1.006,1.012)", _centre_line(_BODY_BOTTOM, view)),)


def _head(look: Look, figure: Figure, view: Matrix) -> Iterator[Animation]:
    neck = _centre_line(NECK_Y, view)
    if tilt := head_tilt(look):
        yield entrance(f"transform:rotate({-tilt * _ENTRANCE_SHARE:.2g}deg)", neck)
    yield loop(11, (3, "transform:rotate(.8deg)"), (7.6, "transform:rotate(-.7deg)"), origin=neck)
    if figure.floats:
        yield _swing(_BREATH, f"translateY({-8 * view.d:.3g}px)")


def _parts(layer: Layer, look: Look, figure: Figure) -> list[_Part]:
    pose, rig, drawing = POSES[look["expression"]], figure.rig, layer.drawing
    neutral = POSES["neutral"]
    match layer.name:
        case "eyes":
            wider = (sum(neutral.lids) / sum(pose.lids) - 1) * _ENTRANCE_SHARE
            easing = (entrance(f"transform:scaleY({1 + wider:.3g})"),)
            is_winking = pose.winks and layer.matrix.e > CANVAS / 2
            if is_winking or "face.eyes" not in look:
                return [_Part(drawing, easing)]
            shut, _ = face.eyes(None, look["expression"], None, rig)
            # So that the avatars in one page do not all blink together.
            delay = zlib.crc32(f"{look['body.kind']} {look['face.skin']}".encode()) % 20 / 10
            closing, showing = _EYE_CLOSING.delayed(delay), _LID_SHOWING.delayed(delay)
            return [_Part(drawing, (closing, *easing)), _Part(shut, (showing,), is_hidden=True)]
        case "brows":
            lower = (sum(pose.brow) - sum(neutral.brow)) / 3 * _ENTRANCE_SHARE
            return [_Part(drawing, (entrance(f"transform:translateY({lower:.2g}px)"),))]
        case "mouth":
            easing = (entrance("transform:scale(.96)", rig.mouth_y * 1j),)
            return (
                list(_talking(drawing, look, figure, easing))
                if look["mouth_active"]
                else [_Part(drawing, easing)]
            )
        case "emotion":
            arriving = entrance("opacity:.7;transform:translateY(2px)")
            return [_Part(drawing, (_swing(2.6, "translateY(3px)"), arriving))]
        case "state":
            arriving = entrance("transform:scale(.92)")
            return [one._replace(animations=(*one.animations, arriving)) for one in _mark(drawing, look)]
        case "tail" if look["body.kind"] in _TAILS:
            transform, origin, seconds = _TAILS[look["body.kind"]]
            return [_Part(drawing, (_swing(seconds, transform, origin),))]
        case _:
            return [_Part(drawing)]


def _at_each_blink(*poses: tuple[float, str]) -> list[tuple[float, str]]:
    return [(start + time, declarations) for start in _BLINKS for time, declarations in poses]


# A flattened eye would be too thin to see, so a closed lid takes its place. It opens slower than it closes.
_OPEN, _NARROW, _GONE = (
    f"opacity:{opacity};transform:scaleY({height})" for opacity, height in ((1, 1), (1, 0.35), (0, 0.35))
)
_EYE_CLOSING = loop(
    _BLINK_LOOP,
    *_at_each_blink(
        (0, _OPEN), (0.06, _NARROW), (0.061, _GONE), (0.139, _GONE), (0.14, _NARROW), (0.25, _OPEN)
    ),
    origin=8j,
)
_LID_SHOWING = loop(_BLINK_LOOP, *_at_each_blink((0.06, "opacity:1"), (0.14, "opacity:0")), easing="step-end")


def _talking(
    wide_open: Drawing, look: Look, figure: Figure, easing: tuple[Animation, ...]
) -> Iterator[_Part]:
    """One drawing for each opening, shown in turn, since squeezing a mouth would thin its line."""
    shape = POSES[look["expression"]].mouth
    for thirds in range(4):
        if thirds == 3:
            drawing = wide_open
        elif figure.part_open_mouth:
            drawing = figure.part_open_mouth(shape, thirds / 3)
        else:
            drawing = face.part_open_mouth(shape, thirds / 3, figure.rig)
        showing = stepped([(_SPEECH_STEP, f"opacity:{int(int(one) == thirds)}") for one in _SPEECH])
        yield _Part(drawing, (showing, *easing), is_hidden=thirds < 3)


def _mark(drawing: Drawing, look: Look) -> list[_Part]:
    """A state's mark is a badge, and then the sign on it."""
    badge, sign = _Part(drawing[:1]), drawing[1:]
    match look["working_state"]:
        case "responding":
            return [badge, *_in_turn(sign[0], 1.2, "transform:translateY(-5px)")]
        case "thinking":
            return [badge, *_in_turn(sign[0], 1.8, "opacity:.35")]
        case "listening":
            return [badge, *_in_turn(sign[0], 2, "opacity:.35")]
        case "working":
            return [_Part(drawing, (loop(7, (7, "transform:rotate(1turn)"), easing="linear"),))]
        case "waiting":
            return [
                badge,
                _Part(sign, (loop(3.2, (2.4, "transform:rotate(0)"), (3.2, "transform:rotate(.5turn)")),)),
            ]
        case _:
            return [_Part(drawing, (_swing(2.4, "scale(1.06)"),))]


def _in_turn(shape: Shape, seconds: float, declarations: str) -> list[_Part]:
    """Each of a shape's dots or lines takes these declarations, a little after the one before it."""
    pulse = loop(seconds, (seconds * 0.25, declarations), (seconds * 0.5, "opacity:1;transform:none"))
    return [
        _Part(
            (Shape((contour,), shape.fill, shape.stroke, shape.width),),
            (pulse.delayed(seconds * number / 8),),
        )
        for number, contour in enumerate(shape.path)
    ]
