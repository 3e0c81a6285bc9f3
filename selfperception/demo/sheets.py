"""Contact sheets: labelled portraits in a grid."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from PIL import Image, ImageDraw, ImageFont

from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.samples import inputs_for
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.traits import TRAITS
from avatar_renderer.stamp import stamped
from selfperception.portrait import render
from selfperception.projector import PIPELINE_VERSION
from selfperception.projector.wording import phrase

_GAP, _LABEL = 8, 22
_COLORINGS = (
    {
        "face.skin": "#f6d2b8",
        "hair.color": "#b5541c",
        "face.eye_color": "#4a7fb0",
        "outfit.primary_color": "#dfe3e8",
    },
    {
        "face.skin": "#44291c",
        "hair.color": "#141210",
        "outfit.primary_color": "#1b2a41",
        "outfit.accents": "#d4af37",
    },
)


def _sheet(tiles: Sequence[tuple[str, Image.Image]], columns: int) -> Image.Image:
    width, height = tiles[0][1].width + _GAP, tiles[0][1].height + _LABEL + _GAP
    page = Image.new(
        "RGB", (columns * width + _GAP, math.ceil(len(tiles) / columns) * height + _GAP), "white"
    )
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(13 if width < 200 else 16)
    for index, (label, tile) in enumerate(tiles):
        x, y = _GAP + index % columns * width, _GAP + index // columns * height
        page.paste(tile, (x, y))
        pen.text((x + tile.width / 2, y + tile.height + 4), label, fill="#1b2433", font=font, anchor="ma")
    return stamped(page, PIPELINE_VERSION)


def crew_sheet(crew: Iterable[tuple[str, AppearanceProfile, AvatarTelemetrySnapshot | None]]) -> Image.Image:
    return _sheet([(name, render(profile, snapshot, 320)) for name, profile, snapshot in crew], columns=4)


def options_sheet() -> Image.Image:
    """Every option at 128 px, on light skin and on dark."""
    return _sheet([tile for coloring in _COLORINGS for tile in _option_tiles(coloring)], columns=9)


def _option_tiles(coloring: dict[str, str]) -> Iterator[tuple[str, Image.Image]]:
    base = {"hair.style": "short", "working_state": "idle", "voice_rate": 1, "voice_pitch": 1, **coloring}
    for trait in TRAITS.values():
        is_measure = trait.kind == "number" and trait.profile_field
        for value in (trait.low, trait.high) if is_measure else trait.values:
            look = {**base, trait.name: value, "mouth_active": value == "responding"}
            yield phrase(trait, value), render(*inputs_for(look), 128)
    yield "no telemetry", render(*inputs_for({**base, "working_state": None}), 128)
