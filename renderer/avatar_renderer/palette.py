"""Paints: the colours that shapes name, mixed from the look's own.

A paint is a material, a tone of one, or a mix of two paints:

- The materials are `skin`, `hair`, `iris`, `cloth`, `hat`, `neckwear`, `earring`, `accent0` to
  `accent3`, and any fixed `#rrggbb`. Each is exactly the look's colour.
- The tones are written as in `hair.shade`, and are the keys of `_TONES`. Each moves away from its material in
  whichever direction there is room, so that lines and shading still show on black and on white.
- A person's skin has more tones, and some of its own: see `skin_tones.py`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

from avatar_dsl.color_names import hex_to_rgb, oklab
from avatar_renderer import skin_tones
from avatar_renderer.mixing import Rgb, blend, brighten, darken

WHITE = "#ffffff"
INK = "#241a22"

_WHITE = (255, 255, 255)
_BLACK = (0, 0, 0)
_INK = (36, 26, 34)
_CREAM = (255, 246, 230)
_SHEEN = (168, 174, 196)
_ROSE = (244, 84, 104)
_PINK = (255, 148, 160)
_PEACH = (255, 200, 190)
_MATERIALS = {
    "skin": "face.skin",
    "hair": "hair.color",
    "iris": "face.eye_color",
    "cloth": "outfit.primary_color",
    "hat": "headwear.color",
    "earring": "accessories.ears_color",
    "neckwear": "accessories.neck_color",
}


def mix(base: str, target: str, amount: float) -> str:
    """The paint that is this share of the way from one paint to another. Neither may be a mix."""
    return f"{base}|{target}|{amount:.3f}"


def edge_paint(paint: str) -> str:
    """The edge tone of the paint's material. For a mix, that is the first paint's material."""
    first_paint = paint.partition("|")[0]
    material = first_paint.partition(".")[0]
    return f"{material}.edge"


class Palette(dict[str, str]):
    """Each paint as `#rrggbb`, worked out when it is first asked for."""

    def __init__(self, look: Mapping[str, Any]) -> None:
        super().__init__({material: look[trait] for material, trait in _MATERIALS.items() if trait in look})
        self.update({f"accent{index}": color for index, color in enumerate(look.get("outfit.accents", ()))})
        self._is_person = look.get("body.kind") == "human"
        self._lightnesses: dict[str, tuple[Rgb, float]] = {}

    def __missing__(self, paint: str) -> str:
        if paint[0] == "#" and "|" not in paint:
            color = _find_fixed_color(paint)
        else:
            color = "#" + bytes(self._mixed(paint)).hex()
        self[paint] = color
        return color

    def _mixed(self, paint: str) -> Rgb:
        if "|" in paint:
            base, target, amount = _split_mix(paint)
            return blend(_to_rgb(self[base]), _to_rgb(self[target]), amount)
        material, _, tone = paint.partition(".")
        if material == "skin" and self._is_person and tone in skin_tones.TONES:
            return skin_tones.TONES[tone](*self._with_lightness(material))
        if tone:
            return _TONES[tone](*self._with_lightness(material))
        if paint == "brow" and self._is_person:
            hair = hex_to_rgb(self["hair.shade" if "hair" in self else "skin.ink"])
            return skin_tones.brow(hair, *self._with_lightness("skin"))
        if paint == "grey_brow":
            return skin_tones.grey_brow(hex_to_rgb(self["brow"]), self._with_lightness("skin")[1])
        if paint == "brow":
            return self._brow()
        raise KeyError(paint)  # The look does not show that material, so it must not be drawn.

    def _with_lightness(self, material: str) -> tuple[Rgb, float]:
        if material not in self._lightnesses:
            color = hex_to_rgb(self[material])
            self._lightnesses[material] = color, oklab(color)[0]
        return self._lightnesses[material]

    def _brow(self) -> Rgb:
        """A creature's brows carry the expression, so their colour moves from the skin's until they show."""
        _, skin_lightness = self._with_lightness("skin")
        brow = hex_to_rgb(self["skin.line"])
        away = _BLACK
        if oklab(brow)[0] > skin_lightness + 0.15 or skin_lightness < 0.27:
            away = _WHITE
        for _ in range(8):
            if abs(oklab(brow)[0] - skin_lightness) >= 0.22:
                break
            brow = blend(brow, away, 0.2)
        return brow


@cache
def _split_mix(paint: str) -> tuple[str, str, float]:
    base, target, amount = paint.split("|")
    return base, target, float(amount)


_to_rgb = lru_cache(maxsize=64)(hex_to_rgb)  # Most mixes are of the same few colours.


@cache
def _find_fixed_color(paint: str) -> str:
    """A fixed `#rrggbb`, or a tone of one. It is the same for every look."""
    material, _, tone = paint.partition(".")
    if not tone:
        return material
    color = hex_to_rgb(material)
    return "#" + bytes(_TONES[tone](color, oklab(color)[0])).hex()


def _light(color: Rgb, lightness: float) -> Rgb:
    """A highlight."""
    bright = blend(brighten(color, 1.9), _WHITE, 0.3 if lightness < 0.5 else 0.62)
    if lightness < 0.36:  # On a dark page, its highlights are what gives dark hair a shape.
        return blend(color, bright, 0.55)
    return blend(color, bright, 0.3 if lightness < 0.6 else 0.45)


def _pale(color: Rgb, lightness: float) -> Rgb:
    """A muzzle or a belly."""
    if lightness > 0.4:
        return blend(color, _CREAM, 0.78)
    return blend(color, _CREAM, 0.42)


def _shade(color: Rgb, lightness: float) -> Rgb:
    if lightness > 0.18:
        return darken(color, 0.87)
    return blend(color, _SHEEN, 0.09)


def _deep(color: Rgb, lightness: float) -> Rgb:
    if lightness > 0.18:
        return darken(color, 0.7)
    return blend(color, _SHEEN, 0.16)


def _edge(color: Rgb, lightness: float) -> Rgb:
    """The line around a form."""
    if lightness < 0.31:  # Near black there is no room below, so the line is lighter, like a rim light.
        return blend(brighten(color, 1.7), _SHEEN, min(0.5, 0.78 - lightness * 2.3))
    return blend(darken(color, 0.5), _INK, 0.3)


def _line(color: Rgb, lightness: float) -> Rgb:
    """A feature drawn on the material, such as a mouth."""
    if lightness > 0.27:
        return blend(darken(color, 0.34), _INK, 0.5)
    return blend(color, _CREAM, 0.55)


def _apart(color: Rgb, lightness: float) -> Rgb:
    """Clearly not the material."""
    if lightness < 0.68:
        return blend(color, _WHITE, 0.4)
    return blend(color, _INK, 0.4)


def _blush(color: Rgb, _lightness: float) -> Rgb:
    if math.dist(color, _ROSE) > 70:
        return _ROSE
    return _PEACH


def _solid_blush(color: Rgb, _lightness: float) -> Rgb:
    if math.dist(color, _PINK) > 40:
        return _PINK
    return _ROSE


_TONES: dict[str, Callable[[Rgb, float], Rgb]] = {
    "light": _light,
    "pale": _pale,
    "shade": _shade,
    "deep": _deep,
    "edge": _edge,
    "line": _line,
    "apart": _apart,
    "blush": _blush,
    "solid_blush": _solid_blush,
}
