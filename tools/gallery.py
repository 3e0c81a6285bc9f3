"""The gallery: a picture of each trait's options, and the page that shows them."""

from __future__ import annotations

import json
import re
from typing import Any

from PIL import Image

from avatar_dsl.trait import Trait
from avatar_dsl.traits import TRAITS
from selfperception import parse_profile, parse_snapshot, render
from selfperception.cli.demo.sheets import draw_sheet

_INTRODUCTION = """\
# Gallery

<!-- Written by `make docs`. -->

These are the options of the built-in renderer. Each heading is a field of a [profile](profiles.md), and under
each picture is the value to type:

```dsl
hair.style: side_part
face.eyewear: round_glasses
outfit.style: lab_coat
```
"""
_LIVE = """\
## Live state

These are keys of a [snapshot](../agent/telemetry.md), not of a profile. They say what the agent is doing now.
"""

# The values that stand for a colour, a number or a flag, as a user types them.
_EXAMPLES = {
    "body.height_cm": ("140", "170", "210"),
    "hair.color": ("black", "dark brown", "auburn", "blond", "#7a4fd0"),
    "headwear.color": ("teal", "gold", "navy", "white", "#c2484f"),
    "face.warmth": ("0", "0.2", "0.5", "0.8", "1"),
    "face.skin": ("very fair", "light", "#b07a4e", "#7d4e2f", "dark brown"),
    "face.eye_color": ("dark brown", "hazel", "green", "#4a7fb0", "gray"),
    "outfit.primary_color": ("teal", "crimson", "gold", "sage green", "#2a4a6a"),
    "outfit.accents": ("none", "gold", "gold, white", "gold, white, red", "gold, white, red, lime"),
    "outfit.badge": (*TRAITS["outfit.badge"].values, "A", "AB", "007"),
    "accessories.neck_color": ("teal", "gold", "navy", "white", "#c2484f"),
    "accessories.ears_color": ("gold", "silver", "black", "turquoise", "#c2484f"),
    "mouth_active": ("false", "true"),
    "voice_rate": ("0.8", "1", "1.25"),
    "voice_pitch": ("0.8", "1", "1.25"),
}
_ONLY_ON_THE_CARD = ("body.height_cm", "voice_rate", "voice_pitch")
# What a trait needs in order to show.
_SHOWN_WITH = {
    "headwear.color": {"headwear.style": "beanie"},
    "accessories.neck": {"outfit.style": "casual", "outfit.primary_color": "#9db8e8"},
    "accessories.neck_color": {"accessories.neck": "scarf"},
    "accessories.ears_color": {"accessories.ears": "hoops"},
    "emotion_marks": {"expression_resting": "sad"},
}
_NOTES = {
    "headwear.style": "Only a human can wear `hijab`.",
    "outfit.style": "Only a creature can take `none`. Some [bring things](profiles.md#what-a-look-brings).",
    "outfit.badge": "It also takes any one to three capitals or digits.",
    "emotion_marks": "Only the Captain sets this.",
    "expression": "A snapshot's value wins over the profile's.",
    **dict.fromkeys(_ONLY_ON_THE_CARD, "This shows only in the caption of the `card` frame."),
}

# A trait's options are drawn on one person, so that nothing else differs. Each trait takes the next person.
_COLORED = ("face.skin", "hair.color", "outfit.primary_color")
_PEOPLE = (
    ("#f6d2b8", "#b5541c", "#3d7fd1"),
    ("#b07a4e", "#2e1d13", "#b23a48"),
    ("#8d5a38", "#141210", "#e3a52b"),
    ("#e2b08a", "#5b3a21", "#1f6f78"),
)


def _field(trait: Trait) -> str:
    return trait.profile_field or trait.snapshot_field or trait.name


def _values(trait: Trait) -> tuple[str, ...]:
    return _EXAMPLES.get(trait.name, trait.values)


def picture_path(trait: Trait) -> str:
    """Relative to the docs folder."""
    return f"images/gallery/{re.sub('[._]', '-', _field(trait))}.png"


def _tile(trait: Trait, value: str) -> Image.Image:
    """Drawn from the label's own text, so a label is always something that a user can type."""
    fields = {"expression_resting": "gentle_smile"}
    if (trait.name, value) == ("outfit.style", "none"):
        fields["body.kind"] = "fox"
    elif trait.name != "body.kind":
        person = _PEOPLE[list(TRAITS).index(trait.name) % len(_PEOPLE)]
        fields |= dict(zip(_COLORED, person, strict=True)) | {"hair.style": "short"}
    fields |= _SHOWN_WITH.get(trait.name, {})
    snapshot = None
    if trait.profile_field:
        fields[trait.profile_field] = value
    else:
        state: dict[str, Any] = {"agent_id": "self", "working_state": "idle", "mouth_active": False}
        if trait.values:
            state[_field(trait)] = value
        else:  # A number or a flag.
            state[_field(trait)] = json.loads(value)
        snapshot = parse_snapshot(state)
    profile = parse_profile("\n".join(f"{field}: {text}" for field, text in fields.items()))
    if trait.name in _ONLY_ON_THE_CARD:
        return render(profile, snapshot, 240, frame="card")
    if trait.line == "face" or trait.name.startswith("accessories.ears"):
        return render(profile, snapshot, 144, frame="head")
    return render(profile, snapshot, 144, frame="bust")


def trait_sheet(trait: Trait) -> Image.Image:
    """The options of one trait, five to a row."""
    tiles = [(value, _tile(trait, value)) for value in _values(trait)]
    return draw_sheet(tiles, columns=min(5, len(tiles)))


def with_palette(sheet: Image.Image) -> Image.Image:
    """The sheet in 256 colours, which makes a much smaller PNG."""
    return sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=50)


def _section(trait: Trait) -> str:
    values = " · ".join(f"`{value}`" for value in _values(trait))
    if not trait.values and trait.kind != "flag":
        values = f"For example: {values}"
    parts = (
        f"### `{_field(trait)}`",
        f"![Portraits for each {_field(trait)}](../{picture_path(trait)})",
        values,
        _NOTES.get(trait.name),
    )
    return "\n\n".join(filter(None, parts)) + "\n"


def gallery_page() -> str:
    at_rest = [_section(trait) for trait in TRAITS.values() if trait.profile_field]
    live = [_section(trait) for trait in TRAITS.values() if not trait.profile_field]
    return "\n".join([_INTRODUCTION, "## The profile\n", *at_rest, _LIVE, *live])
