"""A bear: a big round head, small round ears, an oval muzzle and heavy shoulders."""

from __future__ import annotations

from avatar_renderer.art.creatures.fur import PALE, chest, lip_line, neck, nose, shaded, split_lip
from avatar_renderer.art.figure import Figure, Rig
from avatar_renderer.palette import INK, mix
from avatar_renderer.paths import oval, pair, symmetric, tapered
from avatar_renderer.shapes import Drawing, fill, form

_RIG = Rig(
    eye_x=58, eye_y=238, eye_scale=1.08, mouth_y=324, mouth_scale=0.9, cheek_x=99, cheek_y=292, mouth_line=INK
)


def bear() -> Figure:
    ears = form(pair(oval(102, 126, 42)), "skin") + fill(pair(oval(102, 128, 24)), mix("skin", PALE, 0.6))
    return Figure(
        behind_head=ears,
        bare_body=_body(),
        neck=neck("skin.shade"),
        head=_head(),
        over_face=nose(284, 25),
        over_hat=ears,
        rig=_RIG,
        mouth=split_lip(_RIG),
        hat_y=178,
        hat_scale=1.04,
        crop=(232, 174),
    )


def _head() -> Drawing:
    outline = symmetric(
        "M0 108 C70 108 118 144 132 206 C137 230 142 252 156 274 Q151 278 146 278 Q150 294 152 308 Q146 313 139 312 "
        "C126 360 70 384 0 384"
    )
    muzzle = symmetric("M0 252 C36 252 60 286 60 320 C60 354 34 372 0 372")
    return shaded(outline, fill(muzzle, PALE)) + lip_line(284, _RIG)


def _body() -> Drawing:
    return chest(
        "L100 340 C156 372 188 440 192 545",
        fill(oval(0, 512, 78, 86), mix("skin", PALE, 0.6)),
        fill(pair(tapered("M116 440 Q128 490 124 560", 4)), "skin.edge"),
    )
