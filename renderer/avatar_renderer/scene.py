"""A look as layers of shapes, back to front. Pure: the pipeline's fingerprint is taken from this."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from avatar_renderer.art import backdrop, eyes, facial_hair, hair, head, mouth, outfits, status
from avatar_renderer.palette import palette
from avatar_renderer.shapes import CANVAS, Drawing, Layer, Scene

# The head is drawn large for its body, so that an expression still reads at 128 px.
_HEAD_SCALE, _BODY_SCALE = 1.08, 0.95
_BODY_DROP = 16  # Brings the collar back under the chin.
_HEAD_WIDTH: dict[str, float] = {"slim": 0.96, "average": 1.0, "stocky": 1.06}


def scene(look: Mapping[str, Any]) -> Scene:
    """`look` maps each trait, such as "hair.style", to its value. A word with no drawing raises KeyError."""
    # The figure's art has x = 0 on its centre line, y = 0 at the crown of the skull and the chin near 184.
    crown = backdrop.level_of(look["body.height_cm"])

    def on_body(name: str, drawing: Drawing) -> Layer:
        return Layer(name, drawing, CANVAS / 2, crown + _BODY_DROP, _BODY_SCALE, _BODY_SCALE)

    def on_head(name: str, drawing: Drawing) -> Layer:
        return Layer(
            name, drawing, CANVAS / 2, crown, _HEAD_SCALE * _HEAD_WIDTH[look["body.type"]], _HEAD_SCALE
        )

    hairdo = hair.hairdo(look["hair.style"])
    hair_in_front = [on_head("hair_front", hairdo.in_front)]
    # A shaved scalp is part of the skin: a beard and the arms of glasses lie on it.
    on_scalp, over_face = (hair_in_front, []) if look["hair.style"] == "shaved" else ([], hair_in_front)
    layers = (
        *backdrop.backdrop(look["body.height_cm"]),
        on_head("hair_back", hairdo.behind),
        on_body("body", outfits.dressed_body(look["outfit.style"], look["body.type"])),
        on_body("accents", outfits.accent_pins(len(look["outfit.accents"]), look["body.type"])),
        on_head("head", head.head(look["face.jaw"], look["hair.style"])),
        *on_scalp,
        on_head("cheeks", head.cheeks(look["face.warmth"])),
        on_head("beard", facial_hair.under_mouth(look["face.facial_hair"], look["face.jaw"])),
        on_head("mouth", mouth.mouth(look["expression"], is_open=bool(look["mouth_active"]))),
        on_head("moustache", facial_hair.over_mouth(look["face.facial_hair"])),
        on_head("nose", head.nose()),
        on_head("eyes", eyes.eyes(look["face.eyes"], look["expression"])),
        on_head("eyewear", eyes.eyewear(look["face.eyewear"])),
        *over_face,
        *status.status(look),
    )
    return Scene(palette(look), layers)
