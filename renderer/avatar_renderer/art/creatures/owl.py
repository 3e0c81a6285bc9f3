"""An owl: ear tufts, a pale disc around large eyes, folded wings, and a beak in place of lips."""

from __future__ import annotations

from functools import cache

from avatar_renderer.art.expressions import Mouth
from avatar_renderer.art.figure import Figure, Rig
from avatar_renderer.palette import INK, mix
from avatar_renderer.paths import moved, oval, pair, symmetric, tapered, union
from avatar_renderer.shapes import Drawing, fill, form, placed, stroke

_BEAK, _INSIDE, _TONGUE = "#f7a429", "#5a1a2a", "#f07884"
_TUFT = (
    "M40 130 C84 122 116 106 140 76 C148 92 146 106 140 116 Q154 114 166 104 C168 122 162 136 150 144 "
    "Q160 146 168 142 C164 164 150 180 130 192"
)


def owl() -> Figure:
    return Figure(
        behind_head=form(pair(_TUFT), "skin.deep"),
        bare_body=_body(),
        neck=form(symmetric("M0 340 L70 340 84 408 70 500 0 500"), "skin.pale"),
        head=_head(),
        rig=Rig(62, 254, 1.45, 300, 1, 76, 322, INK, INK, INK, "skin.pale"),
        mouth=_beak,
        hat_y=174,
        hat_scale=1.08,
        crop=(228, 184),
    )


def _head() -> Drawing:
    skull = symmetric("M0 116 C92 116 150 164 150 256 C150 340 92 384 0 384")
    disc = symmetric(
        "M0 222 C12 186 38 168 68 168 C110 168 134 208 134 260 C134 330 84 366 0 366"
    )
    crown = "M-13 160 Q0 176 13 160 M-31 138 Q-19 153 -7 138 M7 138 Q19 153 31 138"
    return (
        form(skull, "skin.shade", fill(moved(skull, -9, -8), "skin"))
        + stroke(disc, "skin.deep", 10)
        + fill(disc, "skin.pale")
        + fill(pair(oval(62, 252, 50)), mix("skin.pale", "skin.deep", 0.24))
        + stroke(crown, "skin.deep", 5)
    )


def _body() -> Drawing:
    places = ((-44, 420), (0, 424), (44, 420), (-22, 452), (22, 452), (-44, 482), (0, 484), (44, 482))
    feathers = union(moved("M-12 0 Q0 17 12 0", x, y) for x, y in places)
    wing = "M106 336 C166 370 190 450 186 540 L122 540 C96 480 90 410 106 336"
    return (
        form(symmetric("M0 330 L100 340 C150 390 160 470 156 540 L0 540"), "skin")
        + fill(oval(0, 484, 84, 104), "skin.pale")
        + stroke(feathers, "skin.deep", 5)
        + form(pair(wing), "skin.deep")
        + stroke(
            pair("M116 432 Q128 452 142 434 Q156 448 164 428 M124 474 Q138 494 151 476 Q165 490 174 470"),
            "skin",
            5,
        )
    )


@cache
def _beak(mouth: Mouth, is_speaking: bool) -> Drawing:
    """The corners rise and fall as a mouth's do, and the lower half drops to open it."""
    rests_open = {"grin": 0.55, "round": 0.6, "clenched": 0.3}.get(mouth.still, 0)
    gap = 10 + mouth.opening * 0.75 if is_speaking else mouth.opening * rests_open
    width = 15 + mouth.half_width * 0.5
    corner = 4 - (12 if mouth.still == "grin" else mouth.curve * 0.9)
    upper = symmetric(
        f"M0 -24 C12 -24 16 {corner / 2 - 10} {width} {corner} C{width - 8} {corner + 6} 10 12 0 28"
    )

    def jaw(half_width: float, bottom: float) -> str:
        return f"M0 0 L{half_width} {corner} C{half_width} {bottom * 0.6} 10 {bottom} 0 {bottom}"

    lower: Drawing = ()
    if gap:
        lower = form(symmetric(jaw(width - 2, 30 + gap)), f"{_BEAK}.shade", edge=3.5) + fill(
            symmetric(jaw(width - 6, 23 + gap)), _INSIDE, fill(oval(0, 26 + gap, 14, 12), _TONGUE)
        )
    elif mouth.still == "tongue":
        lower = form(oval(13, 24, 9, 15, -25), _TONGUE, edge=3)
    gleam = fill(tapered("M-4 -17 Q-11 -7 -9 4", 6), f"{_BEAK}.pale")
    return placed(lower + form(upper, _BEAK, edge=3.5) + gleam, 0, 298, 1, mouth.tilt)
