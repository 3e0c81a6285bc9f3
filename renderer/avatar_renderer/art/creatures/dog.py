"""A dog: hanging ears, a blaze, a broad muzzle with a big nose, and a collar."""

from __future__ import annotations

from avatar_renderer.art.creatures.fur import PALE, PINK, chest, lip_line, neck, nose, shaded, split_lip
from avatar_renderer.art.figure import Figure, Rig
from avatar_renderer.palette import INK
from avatar_renderer.paths import oval, pair, path, symmetric, tapered
from avatar_renderer.shapes import Drawing, Shape, fill, form, stroke

_RIG = Rig(
    eye_x=52, eye_y=226, eye_scale=1.14, mouth_y=326, mouth_scale=1, cheek_x=84, cheek_y=275, mouth_line=INK
)


def dog() -> Figure:
    tail = "M-110 520 C-190 512 -220 444 -192 388 Q-186 380 -183 390 C-176 432 -156 458 -110 464"
    tongue = (
        Shape(path("M-15 8 L0 0 L15 8 C20 46 -20 46 -15 8"), PINK, INK, 8),
        *stroke("M0 6 L0 22", "#d1566d", 3),
    )
    return Figure(
        behind_body=form(tail, "skin", fill(oval(-196, 396, 40), PALE)),
        bare_body=_body(),
        neck=neck(),
        head=_head() + _ears(),
        over_face=nose(285, 27),
        rig=_RIG,
        mouth=split_lip(_RIG, tongue, from_curve=10),
        hat_y=160,
        hat_scale=0.96,
        crop=(232, 184),
    )


def _ears() -> Drawing:
    ear = (
        "M62 106 C96 88 136 104 160 142 C180 174 194 222 180 254 C168 282 138 284 126 258 "
        "C114 232 118 196 104 164 C95 142 80 122 62 106"
    )
    return form(pair(ear), "skin.deep") + fill(tapered("M-122 124 Q-152 150 -163 196", 7), "skin.shade")


def _head() -> Drawing:
    outline = symmetric("M0 96 C70 96 114 134 118 206 C120 236 128 262 124 292 C118 342 68 364 0 364")
    blaze = symmetric("M0 90 L22 90 C12 140 10 190 16 226 C19 250 30 262 40 280 L0 290")
    jaw = "M0 382 C26 382 42 374 50 360 C70 350 76 328 66 308"
    muzzle = symmetric(f"{jaw} C56 290 36 274 22 244")
    return (
        shaded(outline, fill(blaze, PALE))
        + fill(muzzle, PALE)
        + stroke(pair(jaw), "skin.edge")
        + lip_line(285, _RIG)
    )


def _body() -> Drawing:
    bib = symmetric("M0 380 L50 380 C70 430 60 490 30 545 L0 545")
    collar = symmetric("M0 350 L76 346 Q88 360 88 378 C66 402 34 412 0 412")
    return (
        chest(
            "L70 350 C84 396 138 410 142 545",
            fill(bib, PALE),
            fill(pair(tapered("M92 462 Q86 505 88 560", 4)), "skin.edge"),
        )
        + form(collar, "#e0483e")
        + form(oval(0, 428, 17), "#ffc93c")
        + fill(oval(-5, 423, 5), "#fff1b8")
    )
