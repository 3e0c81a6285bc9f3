"""The live state: a badge whose shape tells the working state, and a strip that spells everything out."""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping
from functools import cache
from typing import Any

from avatar_renderer.art.lettering import lettering
from avatar_renderer.geometry import Line, box, curve, oval
from avatar_renderer.shapes import CANVAS, Drawing, Layer, fill, group, grown_fill, stroke

_TOP = 466
_COLUMNS = {"STATE": 18, "MOUTH": 172, "RATE": 288, "PITCH": 404}
_BADGE = (460, 186)


def status(look: Mapping[str, Any]) -> list[Layer]:
    values = (
        look["working_state"] and look["working_state"].upper(),
        None if look["mouth_active"] is None else "MOVING" if look["mouth_active"] else "STILL",
        *(
            None if factor is None else f"{factor:.2f}x"
            for factor in (look["voice_rate"], look["voice_pitch"])
        ),
    )
    layers = [*_strip(), *_badge(look["working_state"])]
    for x, value in zip(_COLUMNS.values(), values, strict=True):
        layers += lettering(
            "status_values", value or "UNKNOWN", x, _TOP + 23, 12, "white" if value else "strip.label"
        )
    return layers


@cache
def _strip() -> tuple[Layer, ...]:
    ground = fill(box(0, _TOP, CANVAS, CANVAS), "strip")
    rules = group(
        fill(box(x - 15, _TOP + 10, x - 14, CANVAS - 10), "strip.edge") for x in list(_COLUMNS.values())[1:]
    )
    labels = [
        layer
        for label, x in _COLUMNS.items()
        for layer in lettering("status_strip", label, x, _TOP + 10, 6.5, "strip.label")
    ]
    return Layer("status_strip", ground + rules), *labels


@cache
def _badge(state: str | None) -> tuple[Layer, ...]:
    x, y = _BADGE
    if state is None:
        turns = [[cmath.rect(24, math.tau * (dash + t / 8) / 10) for t in range(5)] for dash in range(10)]
        dashes = group(stroke(tuple(turn), "wall.edge", 3, "none") for turn in turns)
        return Layer("badge", dashes, x, y), *lettering("badge", "?", x - 6.2, y - 11, 22, "wall.edge")
    return (Layer("badge", _sign(state), x, y),)


def _sign(state: str) -> Drawing:
    outline, mark = {"idle": _pause_sign, "responding": _speech_bubble, "blocked": _warning_sign}[state]()
    return grown_fill(outline, "white", 3) + fill(outline, state) + mark


def _pause_sign() -> tuple[Line, Drawing]:
    return oval(0, 0, 25), fill(box(-9.5, -11, -3, 11, 2), "white") + fill(box(3, -11, 9.5, 11, 2), "white")


def _speech_bubble() -> tuple[Line, Drawing]:
    return _BUBBLE, group(fill(oval(x, -3, 4.2), "white") for x in (-13, 0, 13))


def _warning_sign() -> tuple[Line, Drawing]:
    return _TRIANGLE, stroke("M0 -11 L0 4", "white", 6, "none") + fill(oval(0, 14, 3.6), "white")


_BUBBLE = curve(
    "M-14 -23 L14 -23 Q29 -23 29 -8 L29 2 Q29 17 14 17 L-6 17 -23 29 -20 16 "
    "Q-29 13 -29 2 L-29 -8 Q-29 -23 -14 -23"
)
_TRIANGLE = curve("M-5 -25 Q0 -33 5 -25 L28 16 Q32 24 23 24 L-23 24 Q-32 24 -28 16")
