"""Every paint in a portrait, mixed from the look's colours.

A material's own name ("hair") is always the profile's exact colour. Its tones move away from it in
whichever direction there is room, so that lines and shading still show on black and on white.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from avatar_dsl.color_names import oklab, rgb_of
from avatar_renderer.shapes import Rgb

BLUSH_BANDS = 5
LIGHT_BANDS = 10
FADE_BANDS = 14

_WHITE, _INK, _ROSE = (255, 255, 255), (24, 16, 22), (236, 84, 96)
_SUN = (226, 160, 120)
_FIXED = {
    name: rgb_of(color)
    for name, color in {
        "wall": "#e4eaf1",
        "wall.light": "#f3f6fa",
        "wall.shade": "#d3dce7",
        "wall.edge": "#66778e",
        "strip": "#1b2433",
        "strip.edge": "#364359",
        "strip.label": "#9babc2",
        "white": "#ffffff",
        "white.shade": "#d9d8e0",
        "ink": "#181016",
        "mouth": "#42161f",
        "tongue": "#d9666f",
        "shirt": "#f7f7f5",
        "shirt.shade": "#d5d8df",
        "shirt.edge": "#7f8694",
        "metal": "#cfd4dc",
        "metal.edge": "#2a2f3a",
        "idle": "#5f7fae",
        "responding": "#17935f",
        "blocked": "#d8402f",
    }.items()
}


def palette(look: Mapping[str, Any]) -> dict[str, Rgb]:
    skin, hair, cloth, iris = map(
        rgb_of, (look["face.skin"], look["hair.color"], look["outfit.primary_color"], look["face.eye_color"])
    )
    accents = [rgb_of(color) for color in look["outfit.accents"]]
    # With no accents, the trim is a tone of the cloth itself.
    trim = accents[0] if accents else _apart(cloth, 0.3)
    second_trim = accents[1] if len(accents) > 1 else trim
    return {
        **_FIXED,
        **_skin(skin, look["face.warmth"]),
        **_facial_hair(hair, skin),
        **_tones("hair", hair, gloss=0.3),
        **_tones("cloth", cloth, gloss=0.16),
        **_tones("trim", trim, gloss=0.25),
        **_tones("second_trim", second_trim, gloss=0.25),
        **{f"accent{index}": color for index, color in enumerate(accents)},
        "iris": iris,
        "iris.edge": _mix(iris, _INK, 0.6),
        "frame": (38, 34, 44) if _lightness(skin) > 0.5 else (214, 208, 200),
    }


def _tones(material: str, base: Rgb, gloss: float) -> dict[str, Rgb]:
    level = _lightness(base)
    # Near black there is no room below, so lines are drawn lighter, like a rim light.
    sheen = (170, 176, 196)
    very_dark = level < 0.27
    glow = _mix(_times(base, 1.9, 1.9, 1.9), _WHITE, 0.3 if level < 0.5 else 0.62)
    return {
        material: base,
        f"{material}.light": _mix(base, glow, gloss * (1.25 if level < 0.6 else 1.8)),
        f"{material}.shade": _shaded(base, 0.84) if level > 0.18 else _mix(base, sheen, 0.09),
        f"{material}.deep": _shaded(base, 0.67) if level > 0.18 else _mix(base, sheen, 0.15),
        f"{material}.edge": _mix(base, sheen, 0.38 - level / 2) if very_dark else _shaded(base, 0.46),
    }


def _skin(skin: Rgb, warmth: float) -> dict[str, Rgb]:
    level = _lightness(skin)
    dark = level < 0.45
    lip = _mix(_times(skin, 0.92, 0.76, 0.76), (206, 124, 112), 0.74 if dark else 0.28)
    rose = _ROSE if math.dist(skin, _ROSE) > 45 else (255, 190, 180)
    strength = warmth * (0.22 if dark else 0.38)
    # The darker the skin, the more light falls on the brow bone, so that dark brows and lashes show on it.
    lift = min(0.28, max(0, 0.52 - level))
    edge = _times(skin, 0.56, 0.42, 0.4) if not dark else _times(skin, 0.36, 0.3, 0.3)
    return {
        "skin": skin,
        "skin.light": _mix(skin, (255, 214, 184) if dark else (255, 246, 236), 0.28),
        "skin.shade": _times(skin, 0.8, 0.75, 0.75) if dark else _times(skin, 0.92, 0.84, 0.81),
        "skin.deep": _times(skin, 0.58, 0.52, 0.52) if dark else _times(skin, 0.8, 0.67, 0.63),
        "skin.edge": edge if level > 0.2 else _mix(skin, _WHITE, 0.3),
        "lip": lip,
        "lip.shade": _times(lip, 0.86, 0.8, 0.81),
        "lip.light": _mix(lip, _WHITE, 0.24),
        "lip.edge": _mix(_times(lip, 0.5, 0.36, 0.38), _INK, 0.6 if dark else 0.1),
        "lash": _INK if level > 0.12 else _mix(skin, _WHITE, 0.4),
        **{f"skin.lit{n}": _mix(skin, _SUN, lift * (n + 1) / LIGHT_BANDS) for n in range(LIGHT_BANDS)},
        **{f"blush{n}": _mix(skin, rose, strength * (n + 1) / BLUSH_BANDS) for n in range(BLUSH_BANDS)},
    }


def _facial_hair(hair: Rgb, skin: Rgb) -> dict[str, Rgb]:
    """Brows carry the expression, so they leave the hair's colour as far as they must to show on the skin."""
    level = _lightness(skin)
    brow = _shaded(hair, 0.8)
    away = _WHITE if _lightness(brow) > level + 0.15 or level < 0.12 else (0, 0, 0)
    for _ in range(8):
        if abs(_lightness(brow) - level) >= 0.2:
            break
        brow = _mix(brow, away, 0.16)
    # A shadow does not show on very dark skin, so there stubble and whiskers catch the light.
    bristle = (150, 150, 158) if level < 0.36 and _lightness(brow) < level else brow
    return {
        "brow": brow,
        "whisker": _mix(hair, bristle, 0.55) if bristle != brow else _mix(hair, _WHITE, 0.2),
        "stubble": _mix(skin, bristle, 0.3),
        "stubble.edge": _mix(skin, bristle, 0.7),
        **{f"hair.fade{n}": _mix(hair, skin, 0.75 * (n + 1) / FADE_BANDS) for n in range(FADE_BANDS)},
    }


def _shaded(color: Rgb, amount: float) -> Rgb:
    """Darker and a little richer, since plain darkening turns blond and gold to grey."""
    top = max(*color, 1)
    return _times(color, *(amount * (1 - (1 - amount) * 0.9 * (1 - c / top)) for c in color))


def _apart(color: Rgb, amount: float) -> Rgb:
    return _mix(color, _WHITE if _lightness(color) < 0.68 else (40, 40, 56), amount)


def _lightness(color: Rgb) -> float:
    return oklab(color)[0]


def _mix(base: Rgb, other: Rgb, amount: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(base, other, strict=True))
    return red, green, blue


def _times(color: Rgb, *factors: float) -> Rgb:
    red, green, blue = (min(255, round(c * factor)) for c, factor in zip(color, factors, strict=True))
    return red, green, blue
