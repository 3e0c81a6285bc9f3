"""A selfperception renderer that draws with DiceBear's avataaars."""

import json
from collections.abc import Mapping
from importlib.metadata import version
from importlib.resources import files
from io import BytesIO
from typing import Any

import resvg_py
from dicebear import Avatar, Style
from PIL import Image

STYLE = Style(json.loads(files("dicebear_styles").joinpath("avataaars.json").read_text("utf-8")))
DARK = "#262e33"

# Each table maps selfperception's words to DiceBear's variants. None leaves the part out.
HAIR = {"short": "shortFlat", "medium": "bob", "long": "straight02", "bun": "bun", "shaved": None}
FACIAL_HAIR = {"none": None, "moustache": "moustacheMagnum", "beard": "beardMedium"}
EYEWEAR = {"none": None, "glasses": "prescription02"}
OUTFITS = {"casual": "hoodie", "formal": "blazerAndShirt"}
EXPRESSIONS = {  # The eyes, the eyebrows and the mouth.
    "neutral": ("default", "defaultNatural", "serious"),
    "gentle_smile": ("default", "defaultNatural", "twinkle"),
    "focused": ("squint", "defaultNatural", "serious"),
    "alert": ("surprised", "raisedExcitedNatural", "serious"),
}

# The closer crop keeps the top of a bun and the collar, so that every declared trait still shows.
FRAMES = {"card": {}, "bust": {}, "head": {"scale": 1.2, "translateY": 10}}

# `mouth_active` is left out: each of the style's open mouths shows a feeling that the block would not tell.
TRAITS = {
    "hair.style": {"values": list(HAIR), "fallbacks": {"ponytail": "bun"}},
    # Each entry of the list hides it, if all of that entry's keys hold. A beard still shows the colour.
    "hair.color": {"hidden_when": [{"hair.style": ["shaved"], "face.facial_hair": ["none"]}]},
    "face.skin": {},
    "face.facial_hair": {"values": list(FACIAL_HAIR), "fallbacks": {"stubble": "none"}},
    "face.eyewear": {"values": list(EYEWEAR)},
    "outfit.style": {
        "values": list(OUTFITS),
        "fallbacks": {"uniform": "formal", "robe": "casual", "tactical": "casual"},
    },
    "outfit.primary_color": {},
    "expression": {"values": list(EXPRESSIONS)},
}


class Avataaars:
    """The renderer. It needs nothing from selfperception: a look is a mapping of plain values."""

    version = version("selfperception-avataaars")
    traits = TRAITS

    def draw(self, look: Mapping[str, Any], *, size: int, frame: str) -> Image.Image:
        """The look as a square image, `size` pixels a side, with a transparent background."""
        svg = self.draw_svg(look, frame=frame)
        png = resvg_py.svg_to_bytes(svg_string=svg, width=size, height=size, skip_system_fonts=True)
        return Image.open(BytesIO(png))

    def draw_svg(self, look: Mapping[str, Any], *, frame: str) -> str:
        """The look as an SVG document. `frame` is "card", "bust" or "head"."""
        eyes, eyebrows, mouth = EXPRESSIONS[look["expression"]]
        variants = {
            "top": HAIR[look["hair.style"]],
            "facialHair": FACIAL_HAIR[look["face.facial_hair"]],
            "accessories": EYEWEAR[look["face.eyewear"]],
            "clothes": OUTFITS[look["outfit.style"]],
            "eyes": eyes,
            "eyebrows": eyebrows,
            "mouth": mouth,
        }
        hair_color = look.get("hair.color", DARK)  # It is missing only where nothing is drawn in it.
        # DiceBear picks at random whatever is left open, so every part and colour is set.
        options = {
            "skinColor": look["face.skin"],
            "hairColor": hair_color,
            "facialHairColor": hair_color,
            "clothesColor": look["outfit.primary_color"],
            "accessoriesColor": DARK,
            **FRAMES[frame],
        }
        for part, variant in variants.items():
            options[f"{part}Probability"] = 100 if variant else 0
            if variant:
                options[f"{part}Variant"] = variant
        return Avatar(STYLE, options).to_string()
