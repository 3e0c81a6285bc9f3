"""A dragon: horns, a crest, finned cheeks, a broad snout, wings and a plated chest."""

from __future__ import annotations

from avatar_renderer.art.figure import Figure, Rig
from avatar_renderer.palette import mix
from avatar_renderer.paths import moved, oval, pair, symmetric
from avatar_renderer.shapes import Drawing, cord, fill, form, stroke

_HORN, _WARM = "#f8e6b8", "#ffb347"
_MEMBRANE = mix("skin.light", _WARM, 0.7)


def dragon() -> Figure:
    return Figure(
        behind_body=_wings(),
        behind_head=_horns() + _fins(),
        bare_body=_chest("M0 330 L62 330 C62 390 78 404 102 426 C128 450 136 490 138 540 L0 540"),
        neck=_chest("M0 330 L54 330 L54 380 Q58 400 84 408 L70 500 L0 500"),
        head=_head(),
        rig=Rig(54, 232, 1.2, 330, 1.15, 88, 276),
        hat_y=168,
        hat_scale=0.96,
        crop=(212, 188),
    )


def _head() -> Drawing:
    skull = symmetric(
        "M0 112 C66 112 108 146 114 210 C116 232 126 248 126 274 C126 296 114 310 100 320 "
        "C98 362 58 384 0 384"
    )
    crest = symmetric("M0 66 C10 84 24 104 24 124 C24 142 10 154 0 166")
    snout = "M-60 292 C-62 268 -36 260 -22 274 Q0 266 22 274 C36 260 62 268 60 292"
    return (
        form(
            skull, "skin.shade", fill(moved(skull, -9, -8), "skin"), fill(oval(-2, 340, 80, 40), "skin.light")
        )
        + form(crest, _MEMBRANE)
        + stroke(snout, "skin.edge", 4)
        + fill(pair(oval(38, 287, 6, 9, 35)), "skin.line")
    )


def _horns() -> Drawing:
    horn = "M42 128 C66 104 88 84 90 36 C126 66 126 120 96 162"
    return form(pair(horn), _HORN) + stroke(
        pair("M70 102 Q90 120 111 120 M86 74 Q98 86 113 86"), f"{_HORN}.deep", 4
    )


def _fins() -> Drawing:
    fin = "M100 194 Q136 168 174 164 Q156 190 176 214 Q150 226 160 256 Q132 252 112 272"
    return form(pair(fin), _MEMBRANE) + stroke(pair("M112 216 L160 174 M112 230 L162 214"), "skin.edge", 3.5)


def _wings() -> Drawing:
    wing = "M80 440 C120 410 140 360 150 300 C196 330 216 390 212 462 Q190 444 174 480 Q150 464 128 500"
    return (
        form(pair(wing), _MEMBRANE)
        + stroke(pair("M150 306 Q182 390 174 478 M150 306 Q156 400 130 480"), "skin.edge", 3.5)
        + cord(pair("M84 436 C122 406 140 360 150 300 C196 330 216 390 212 462"), "skin", 9)
    )


def _chest(half: str) -> Drawing:
    plates = symmetric("M0 360 L32 360 C32 410 58 450 58 540 L0 540")
    seams = "M-39 412 Q0 428 39 412 M-50 446 Q0 464 50 446 M-56 482 Q0 500 56 482"
    return form(
        symmetric(half),
        "skin",
        fill("M50 330 C50 410 112 420 114 545 L160 545 160 330", "skin.shade"),
        fill(plates, "skin.pale"),
        stroke(seams, mix("skin.pale", "skin.edge", 0.45), 4),
    )
