"""Contact sheets: labelled portraits in a grid."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from PIL import Image, ImageDraw, ImageFont

from avatar_dsl import vocabulary as words
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_renderer.stamp import stamped
from selfperception.loading import parse_profile
from selfperception.portrait import render
from selfperception.projector import PIPELINE_VERSION

_GAP, _LABEL = 8, 22
_OPTIONS: dict[str, Sequence[object]] = {
    "hair.style": get_args(words.HairStyle),
    "outfit.style": get_args(words.OutfitStyle),
    "expression_resting": get_args(words.Expression),
    "body.type": get_args(words.BodyType),
    "body.height_cm": (140, 210),
    "face.jaw": get_args(words.Jaw),
    "face.eyes": get_args(words.Eyes),
    "face.facial_hair": get_args(words.FacialHair)[1:],
    "face.eyewear": get_args(words.Eyewear)[1:],
    "face.warmth": (0, 1),
}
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
    base = {"hair.style": "short", **coloring}
    for field, values in _OPTIONS.items():
        subject = field.replace(".style", "").replace(".type", "").rpartition(".")[2].partition("_")[0]
        for value in values:
            label = (
                f"{subject}: {value}" if subject not in ("expression", "facial", "eyewear") else str(value)
            )
            yield label, render(parse_profile({**base, field: value}), _state("idle"), 128)
    for state in get_args(words.WorkingState):
        yield state, render(parse_profile(base), _state(state), 128)
    yield "no telemetry", render(parse_profile(base), None, 128)


def _state(state: words.WorkingState) -> AvatarTelemetrySnapshot:
    return AvatarTelemetrySnapshot(
        agent_id="demo",
        working_state=state,
        mouth_active=state == "responding",
        modulation_rate=1,
        modulation_pitch=1,
    )
