"""A look as layers of shapes, back to front. Pure: the pipeline's fingerprint is taken from this."""

from __future__ import annotations

from avatar_dsl.look import Look
from avatar_dsl.vocabulary import BodyType
from avatar_renderer.art import backdrop, eyes, facial_hair, hair, head, mouth, outfits, status
from avatar_renderer.palette import palette
from avatar_renderer.shapes import CANVAS, Drawing, Layer, Scene

# The head is drawn large for its body, so that an expression still reads at 128 px.
_HEAD_SCALE, _BODY_SCALE = 1.08, 0.95
_BODY_DROP = 16  # Brings the collar back under the chin.
_HEAD_WIDTH: dict[BodyType, float] = {"slim": 0.96, "average": 1.0, "stocky": 1.06}


def scene(look: Look) -> Scene:
    # The figure's art has x = 0 on its centre line, y = 0 at the crown of the skull and the chin near 184.
    crown = backdrop.level_of(look.height_cm)

    def on_body(name: str, drawing: Drawing) -> Layer:
        return Layer(name, drawing, CANVAS / 2, crown + _BODY_DROP, _BODY_SCALE, _BODY_SCALE)

    def on_head(name: str, drawing: Drawing) -> Layer:
        return Layer(name, drawing, CANVAS / 2, crown, _HEAD_SCALE * _HEAD_WIDTH[look.body_type], _HEAD_SCALE)

    hairdo = hair.hairdo(look.hair_style)
    hair_in_front = [on_head("hair_front", hairdo.in_front)]
    # A shaved scalp is part of the skin: a beard and the arms of glasses lie on it.
    on_scalp, over_face = (hair_in_front, []) if look.hair_style == "shaved" else ([], hair_in_front)
    layers = (
        *backdrop.backdrop(look.height_cm),
        on_head("hair_back", hairdo.behind),
        on_body("body", outfits.dressed_body(look.outfit_style, look.body_type)),
        on_body("accents", outfits.accent_pins(len(look.accents), look.body_type)),
        on_head("head", head.head(look.jaw, look.hair_style)),
        *on_scalp,
        on_head("cheeks", head.cheeks(look.warmth)),
        on_head("beard", facial_hair.under_mouth(look.facial_hair, look.jaw)),
        on_head("mouth", mouth.mouth(look.expression, is_open=bool(look.mouth_active))),
        on_head("moustache", facial_hair.over_mouth(look.facial_hair)),
        on_head("nose", head.nose()),
        on_head("eyes", eyes.eyes(look.eyes, look.expression)),
        on_head("eyewear", eyes.eyewear(look.eyewear)),
        *over_face,
        *status.status(look),
    )
    return Scene(palette(look), layers)
