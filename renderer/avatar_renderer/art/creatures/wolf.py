"""A wolf: upright ears, a shaggy ruff, a long square muzzle and a deep chest."""

from __future__ import annotations

from avatar_renderer.art.creatures.fur import (
    DARK_FUR,
    PALE,
    PALE_SHADE,
    chest,
    lip_line,
    neck,
    nose,
    shaded,
    split_lip,
)
from avatar_renderer.art.figure import Figure, Rig
from avatar_renderer.palette import INK
from avatar_renderer.paths import pair, symmetric
from avatar_renderer.shapes import Drawing, fill, form, stroke

_RIG = Rig(
    eye_x=54,
    eye_y=230,
    eye_scale=1.08,
    mouth_y=340,
    mouth_scale=0.86,
    cheek_x=88,
    cheek_y=288,
    mouth_line=INK,
    cheek_ground=PALE,
)


def wolf() -> Figure:
    return Figure(
        behind_head=_ears("L116 190 L30 140"),
        bare_body=_body(),
        neck=neck(),
        head=_head(),
        over_face=nose(304, 25),
        over_hat=_ears("Q80 146 46 106"),
        rig=_RIG,
        mouth=split_lip(_RIG),
        hat_y=168,
        crop=(222, 188),
    )


def _ears(base: str) -> Drawing:
    ear = f"M46 106 C58 78 76 54 98 38 Q105 33 109 41 C124 72 130 106 126 142 {base}"
    inside = "M66 106 C74 90 86 76 97 66 Q101 63 103 68 C110 86 113 108 112 128 Q86 124 66 106"
    fluff = "M65 106 Q76 100 82 90 Q86 98 86 106 Q94 102 101 100 Q101 116 108 128 Q84 124 65 106"
    return form(pair(ear), "skin") + fill(pair(inside), DARK_FUR) + fill(pair(fluff), PALE)


def _head() -> Drawing:
    outline = symmetric(
        "M0 106 C58 106 104 126 120 172 Q130 200 154 220 Q146 226 136 226 Q148 252 172 268 Q162 278 148 280 "
        "Q152 302 162 318 Q146 326 130 322 Q130 340 126 356 Q108 356 94 348 Q76 364 48 366 L0 366"
    )
    cheeks = symmetric(
        "M0 250 L24 256 C50 272 90 266 110 234 Q116 260 138 278 L124 284 Q130 300 130 322 L140 380 L0 380"
    )
    crown = symmetric("M0 100 L56 100 Q52 128 38 146 L32 132 Q28 156 17 170 L12 158 Q8 180 0 194")
    jaw = "M0 390 C22 390 36 382 42 368 C56 356 58 338 52 320"
    bridge = symmetric("M0 230 L26 240 L34 261 C24 268 24 284 25 300 L0 306")
    return (
        shaded(outline, fill(cheeks, PALE), fill(crown, "skin.deep"))
        + fill(symmetric(jaw), PALE)
        + stroke(pair(jaw), "skin.edge")
        + fill(bridge, "skin")
        + fill(symmetric("M0 226 C10 226 17 270 19 300 L0 300"), "skin.deep")
        + lip_line(304, _RIG)
    )


def _body() -> Drawing:
    ruff = symmetric(
        "M0 340 L84 340 Q104 384 100 426 L84 414 Q82 444 64 464 L54 448 Q44 474 28 484 L22 470 Q14 484 0 492"
    )
    return chest(
        "L104 330 Q120 374 148 400 L130 404 Q150 428 166 458 L152 456 Q164 496 166 545",
        fill(ruff, PALE_SHADE),
    )
