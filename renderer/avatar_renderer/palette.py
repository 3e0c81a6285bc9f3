"""Paints: the colours that shapes name, mixed from the look's own.

A paint is a material, a tone of one, or a mix of two paints:

- The materials are `skin`, `hair`, `iris`, `cloth`, `hat`, `trim`, `second_trim`, `accent0` to `accent3`, and
  any fixed `#rrggbb`. Each is exactly the look's colour.
- The tones are written as in `hair.shade`, and are the keys of `_TONES`. Each moves away from its material in
  whichever direction there is room, so that lines and shading still show on black and on white.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any

from avatar_dsl.color_names import oklab, rgb_of

Rgb = tuple[int, int, int]

WHITE, INK = "#ffffff", "#241a22"

_WHITE, _INK, _CREAM, _SHEEN, _ROSE = (
    (255, 255, 255),
    (36, 26, 34),
    (255, 246, 230),
    (168, 174, 196),
    (244, 84, 104),
)
_MATERIALS = {
    "skin": "face.skin",
    "hair": "hair.color",
    "iris": "face.eye_color",
    "cloth": "outfit.primary_color",
    "hat": "headwear.color",
}


def mix(base: str, other: str, amount: float) -> str:
    """The paint that is this share of the way from one paint to another. Neither may be a mix."""
    return f"{base}|{other}|{amount:.3f}"


def edge_of(paint: str) -> str:
    return f"{paint.partition('|')[0].partition('.')[0]}.edge"


class Palette(dict[str, str]):
    """Each paint as `#rrggbb`, worked out when it is first asked for."""

    def __init__(self, look: Mapping[str, Any]) -> None:
        super().__init__({material: look[trait] for material, trait in _MATERIALS.items() if trait in look})
        self.update({f"accent{index}": color for index, color in enumerate(look.get("outfit.accents", ()))})
        self._levels: dict[str, tuple[Rgb, float]] = {}

    def __missing__(self, paint: str) -> str:
        color = self[paint] = "#" + bytes(self._mixed(paint)).hex()
        return color

    def _mixed(self, paint: str) -> Rgb:
        if "|" in paint:
            base, other, amount = paint.split("|")
            return _mix(rgb_of(self[base]), rgb_of(self[other]), float(amount))
        material, _, tone = paint.partition(".")
        if tone:
            return _TONES[tone](*self._with_level(material))
        if paint == "trim":  # With no accents, the trim is a tone of the cloth itself.
            return rgb_of(self.get("accent0") or self["cloth.apart"])
        if paint == "second_trim":
            return rgb_of(self.get("accent1") or self["trim"])
        if paint == "brow":
            return self._brow()
        if not paint.startswith("#"):  # The look does not show that material, so it must not be drawn.
            raise KeyError(paint)
        return rgb_of(paint)

    def _with_level(self, material: str) -> tuple[Rgb, float]:
        if material not in self._levels:
            color = rgb_of(self[material])
            self._levels[material] = color, oklab(color)[0]
        return self._levels[material]

    def _brow(self) -> Rgb:
        """Brows carry the expression, so they leave the hair's colour as far as they must to show."""
        level = self._with_level("skin")[1]
        brow = rgb_of(self["hair.shade" if "hair" in self else "skin.line"])
        away = _WHITE if oklab(brow)[0] > level + 0.15 or level < 0.27 else (0, 0, 0)
        for _ in range(8):
            if abs(oklab(brow)[0] - level) >= 0.22:
                break
            brow = _mix(brow, away, 0.2)
        return brow


def _shaded(color: Rgb, amount: float) -> Rgb:
    """Darker and a little richer, since plain darkening turns blond and gold to grey."""
    top = max(*color, 1)
    red, green, blue = (round(c * amount * (1 - (1 - amount) * 0.9 * (1 - c / top))) for c in color)
    return red, green, blue


def _mix(base: Rgb, other: Rgb, amount: float) -> Rgb:
    (red, green, blue), (to_red, to_green, to_blue) = base, other
    return (
        round(red + (to_red - red) * amount),
        round(green + (to_green - green) * amount),
        round(blue + (to_blue - blue) * amount),
    )


def _light(color: Rgb, level: float) -> Rgb:
    red, green, blue = (min(255, round(channel * 1.9)) for channel in color)
    return _mix(
        color, _mix((red, green, blue), _WHITE, 0.3 if level < 0.5 else 0.62), 0.3 if level < 0.6 else 0.45
    )


def _edge(color: Rgb, level: float) -> Rgb:
    # Near black there is no room below, so the line is lighter, like a rim light.
    return _mix(color, _SHEEN, 0.4 - level * 0.6) if level < 0.31 else _mix(_shaded(color, 0.5), _INK, 0.3)


_TONES: dict[str, Callable[[Rgb, float], Rgb]] = {
    "light": _light,  # A highlight.
    "pale": lambda color, level: _mix(color, _CREAM, 0.78 if level > 0.4 else 0.42),  # A muzzle or a belly.
    "shade": lambda color, level: _shaded(color, 0.87) if level > 0.18 else _mix(color, _SHEEN, 0.09),
    "deep": lambda color, level: _shaded(color, 0.7) if level > 0.18 else _mix(color, _SHEEN, 0.16),
    "edge": _edge,  # The line around a form.
    # A feature drawn on the material, such as a mouth.
    "line": lambda color, level: (
        _mix(_shaded(color, 0.34), _INK, 0.5) if level > 0.27 else _mix(color, _CREAM, 0.55)
    ),
    "apart": lambda color, level: _mix(
        color, _WHITE if level < 0.68 else _INK, 0.4
    ),  # Clearly not the material.
    # A shadow does not show on very dark skin, so there stubble catches the light.
    "stubble": lambda color, level: _mix(color, _INK, 0.24) if level > 0.42 else _mix(color, _SHEEN, 0.25),
    "blush": lambda color, level: _ROSE if math.dist(color, _ROSE) > 70 else (255, 200, 190),
}
