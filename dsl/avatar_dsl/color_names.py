"""The plain English name of a colour: that of the nearest example in Oklab, a perceptual space."""

from __future__ import annotations

import math
from functools import cache
from itertools import compress, repeat
from typing import Literal

from avatar_dsl.color_examples import EYES, GENERAL, HAIR, SKIN

Part = Literal["hair", "skin", "eyes", "cloth"]
Lab = tuple[float, float, float]

# People name a colour by its hue first: a dark green is nearer to green than to a grey as dark as it.
_CHROMA_WEIGHT = 2.5
_CELL = 0.1  # The side of the cubes that the space is divided into, so that a search can skip most examples.
# Each part has its own words for its natural colours; the general ones remain for dyed hair or blue skin.
OWN_WORDS: dict[Part, dict[str, str]] = {"hair": HAIR, "skin": SKIN, "eyes": EYES, "cloth": {}}
_EARTHY = ("brown", "tan", "beige", "cream", "khaki", "rust", "peach", "terracotta", "taupe")
_REPLACED: dict[Part, tuple[str, ...]] = {
    "hair": (*_EARTHY, "mustard", "gold", "black", "grey", "silver", "charcoal", "white", "maroon"),
    "skin": (*_EARTHY, "pale pink", "dusty pink"),
    "eyes": (*_EARTHY, "mustard", "navy", "charcoal", "olive"),
    "cloth": (),
}


def _to_linear(level: float) -> float:
    """An sRGB level from 0 to 1, as an amount of light."""
    if level <= 0.04045:
        return level / 12.92
    return math.pow((level + 0.055) / 1.055, 2.4)


_LINEAR = [_to_linear(level / 255) for level in range(256)]


def hex_to_rgb(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue


def oklab(rgb: tuple[int, int, int]) -> Lab:
    """Lightness from 0 to 1, then the green-red and blue-yellow axes, by Ottosson's matrices."""
    r = _LINEAR[rgb[0]]
    g = _LINEAR[rgb[1]]
    b = _LINEAR[rgb[2]]
    long = math.cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b)
    medium = math.cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b)
    short = math.cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b)
    return (
        0.2104542553 * long + 0.7936177850 * medium - 0.0040720468 * short,
        1.9779984951 * long - 2.4285922050 * medium + 0.4505937099 * short,
        0.0259040371 * long + 0.7827717662 * medium - 0.8086757660 * short,
    )


def name_color(color: str, part: Part) -> str:
    """What a person would call `#rrggbb` on that part of a figure."""
    place = _place(color)
    names, places = _examples_near(
        part, round(place[0] / _CELL), round(place[1] / _CELL), round(place[2] / _CELL)
    )
    distances = list(map(math.dist, repeat(place), places))
    return names[distances.index(min(distances))]


def nearest_color(color: str, among: tuple[str, ...]) -> str:
    place = _place(color)
    return min(among, key=lambda candidate: math.dist(place, _place(candidate)))


def _place(color: str) -> Lab:
    lightness, a, b = oklab(hex_to_rgb(color))
    return lightness, a * _CHROMA_WEIGHT, b * _CHROMA_WEIGHT


_place_example = cache(_place)  # The parts share most of their examples.


@cache
def _examples_near(part: Part, *cell: int) -> tuple[list[str], list[Lab]]:
    """Every example that can be the nearest to a colour in this cube, in their order."""
    names, places = _examples(part)
    distances = list(map(math.dist, repeat([index * _CELL for index in cell]), places))
    reach = min(distances) + _CELL * math.sqrt(3) + 1e-9
    is_near = [distance <= reach for distance in distances]
    return list(compress(names, is_near)), list(compress(places, is_near))


@cache
def _examples(part: Part) -> tuple[list[str], list[Lab]]:
    general = [(name, colors) for name, colors in GENERAL.items() if not name.endswith(_REPLACED[part])]
    names = []
    places = []
    for name, colors in (*OWN_WORDS[part].items(), *general):
        for color in colors.split():
            names.append(name)
            places.append(_place_example(f"#{color}"))
    return names, places
