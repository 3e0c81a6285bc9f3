"""A look as named layers of shapes, back to front. Pure: the pipeline's fingerprint is taken from this."""

from __future__ import annotations

import math
from collections.abc import Iterator

from avatar_dsl.trait import Look
from avatar_dsl.traits import DARK_LENSES, HATS, WRAPS
from avatar_renderer.art import body, face, facial_hair, lettering, marks
from avatar_renderer.art.creatures import creature
from avatar_renderer.art.expressions import POSES
from avatar_renderer.art.eyewear import eyewear
from avatar_renderer.art.figure import Figure
from avatar_renderer.art.hair import hairdo
from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.art.headwear import headphones, headwear
from avatar_renderer.art.human import human
from avatar_renderer.art.outfits import Outfit, outfit
from avatar_renderer.palette import Palette
from avatar_renderer.paths import box
from avatar_renderer.shapes import CANVAS, Layer, Matrix, Scene, fill, scaling

_WIDTHS = {"slim": (0.96, 0.88), "average": (1, 1), "stocky": (1.05, 1.14)}  # Of the head, and of the body.
NECK_Y = 350  # What the head turns about.
_LISTENING_TILT = -4
_HAT_ROOM = 16
_CAPTION_TOP = 470
_CAPTION_BAND = fill(box(0, _CAPTION_TOP, CANVAS, CANVAS), "#f8fafc")


def scene(look: Look, frame: str = "card", background: str | None = None) -> Scene:
    """`background` is `#rrggbb`, or None for transparent."""
    figure, view = figure_of(look), view_of(look, frame)
    # A chat icon is often cut to a circle, so there the mark stands further in.
    corner = scaling(1.25, 396, 112) if frame == "head" else scaling(1, 444, 74)
    mark = Layer("state", marks.of_state(look["working_state"]), corner)
    layers = (*_layers(look, figure, view), mark, *(_caption(look) if frame == "card" else ()))
    return Scene(Palette(look), background, tuple(layer for layer in layers if layer.drawing))


def view_of(look: Look, frame: str) -> Matrix:
    """From the figure's units to the canvas."""
    middle, half = {"bust": (256, 244), "card": (274, 266), "head": figure_of(look).crop}[frame]
    if frame == "head" and look["headwear.style"] != "none":  # Room for the hat, with the chin still in.
        middle, half = middle - _HAT_ROOM, half + _HAT_ROOM
    zoom = CANVAS / 2 / half
    return scaling(zoom, CANVAS / 2, CANVAS / 2 - middle * zoom)


def head_tilt(look: Look) -> float:
    """In degrees."""
    return POSES[look["expression"]].head_tilt or (
        _LISTENING_TILT if look["working_state"] == "listening" else 0
    )


def figure_of(look: Look) -> Figure:
    if look["body.kind"] != "human":
        return creature(look["body.kind"])
    return human(look["face.jaw"], look["face.age"], look["headwear.style"] != "hijab")


def _layers(look: Look, figure: Figure, view: Matrix) -> Iterator[Layer]:
    expression, state, rig = look["expression"], look["working_state"], figure.rig
    pose, is_speaking, worn = POSES[expression], bool(look["mouth_active"]), look["headwear.style"]
    head_width, body_width = _WIDTHS[look["body.type"]]
    on_body, on_head = (
        scaling(1, wider=body_width).then(view),
        _turned(head_width, head_tilt(look)).then(view),
    )
    if worn == "headphones":
        hat, on_hat = headphones(*figure.skull, rig.eye_y + 4), on_head
    else:
        hat = headwear(worn)
        on_hat = scaling(figure.hat_scale, 0, figure.hat_y - Figure.hat_y * figure.hat_scale).then(on_head)
    has_hair = "hair.color" in look and worn not in WRAPS
    hair = hairdo(look.get("hair.style"), worn in HATS) if has_hair else Hairdo()
    is_dressed = look.get("outfit.style", "none") != "none"
    clothes = outfit(look["outfit.style"]) if is_dressed else Outfit(())
    beard = look.get("face.facial_hair", "none")

    yield Layer("tail", figure.behind_body, on_body)
    yield Layer("hair_back", hair.behind, on_head)
    yield Layer("ears", figure.behind_head, on_head)
    yield Layer(
        "body", clothes.behind_neck + figure.neck + clothes.front if is_dressed else figure.bare_body, on_body
    )
    yield Layer("hair_sides", hair.over_body, on_head)
    yield Layer("headwear_back", hat.behind_head, on_hat)
    yield Layer("head", figure.head, on_head)
    yield Layer("cheeks", face.cheeks(look["face.warmth"], expression == "embarrassed", rig), on_head)
    if beard != "none":
        yield Layer("beard", facial_hair.under_mouth(beard, look["face.jaw"]), on_head)
    if look["face.eyewear"] not in DARK_LENSES:
        for side, eye in zip((-1, 1), face.eyes(look.get("face.eyes"), expression, state, rig), strict=True):
            yield Layer("eyes", eye, scaling(rig.eye_scale, side * rig.eye_x, rig.eye_y).then(on_head))
    # A figure's own mouth may be empty, for the expressions in which it uses the shared one.
    own_mouth = figure.mouth and figure.mouth(pose.mouth, is_speaking)
    yield Layer("mouth", own_mouth or face.mouth(expression, is_speaking, rig), on_head)
    yield Layer("moustache", facial_hair.over_mouth(beard), on_head)
    yield Layer("nose", figure.over_face, on_head)
    yield Layer("hair_front", hair.in_front, on_head)
    yield Layer("eyewear", eyewear(look["face.eyewear"], rig), on_head)
    yield Layer("brows", face.brows(expression, rig), on_head)
    yield Layer("headwear", hat.in_front, on_hat)
    yield Layer("ears_front", figure.over_hat if worn != "none" else (), on_head)
    yield Layer("accents", body.accent_pins(len(look.get("outfit.accents", ()))), on_body)
    yield Layer("emotion", marks.of_expression(expression, rig), on_head)


def _turned(width: float, degrees: float) -> Matrix:
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return scaling(1, 0, -NECK_Y, width).then(Matrix(cosine, sine, -sine, cosine, 0, NECK_Y))


def _caption(look: Look) -> list[Layer]:
    """What a figure cannot show. What is unknown is left out."""
    mouth = {True: "MOVING", False: "STILL", None: None}[look["mouth_active"]]
    voice = [
        f"{name} {factor:.2f}x"
        for name in ("RATE", "PITCH")
        if (factor := look[f"voice_{name.lower()}"]) is not None
    ]
    words = filter(
        None, (f"{look['body.height_cm']} CM", (look["working_state"] or "").upper(), mouth, *voice)
    )
    text = lettering.centred("caption", " \u00b7 ".join(words), CANVAS / 2, _CAPTION_TOP + 16, 9.6, "#5d6b82")
    return [Layer("caption", _CAPTION_BAND, Matrix()), *text]
