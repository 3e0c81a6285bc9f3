"""A robot: a rounded metal head with a screen for a face, and an antenna."""

from __future__ import annotations

from avatar_renderer.art.figure import Figure, Rig
from avatar_renderer.palette import WHITE
from avatar_renderer.paths import box, moved, oval, pair, symmetric
from avatar_renderer.shapes import Drawing, cord, fill, form, stroke

_SCREEN, _LIT, _JOINT, _LAMP = "#182033", "#d9f6ff", "#66728a", "#ff6b57"


def robot() -> Figure:
    return Figure(
        behind_head=_antenna() + _ears(),
        bare_body=_neck() + _body(),
        neck=form(symmetric("M0 396 L84 408 70 500 0 500"), "skin") + _neck(),
        head=_head(),
        rig=Rig(52, 254, 1.08, 306, 0.9, 78, 298, _LIT, _LIT, _LIT, _SCREEN, glows=True),
        hat_y=170,
        hat_scale=1.07,
        crop=(214, 184),
    )


def _head() -> Drawing:
    shell = box(-134, 126, 134, 372, 66)
    return (
        form(shell, "skin.shade", fill(moved(shell, -9, -9), "skin"))
        + stroke("M-98 156 Q-84 143 -60 142", "skin.light", 9)
        + stroke(box(-112, 172, 112, 350, 46), "skin.edge", 8)
        + fill(box(-112, 172, 112, 350, 46), _SCREEN)
    )


def _antenna() -> Drawing:
    return (
        cord("M0 116 L0 74", _JOINT, 9)
        + form(box(-30, 108, 30, 140, 14), "skin.shade")
        + form(oval(0, 62, 19), _LAMP)
        + fill(oval(-6, 56, 5.5), WHITE)
    )


def _ears() -> Drawing:
    return form(pair(box(140, 232, 170, 276, 12)), _LAMP) + form(
        pair(box(120, 212, 154, 296, 16)), "skin.deep"
    )


def _neck() -> Drawing:
    return form(box(-42, 350, 42, 416, 12), _JOINT) + stroke(
        "M-42 388 L42 388 M-42 402 L42 402", f"{_JOINT}.edge"
    )


def _body() -> Drawing:
    chest = box(-112, 408, 112, 600, 48)
    return (
        form(pair(box(122, 470, 170, 560)), _JOINT)
        + stroke(pair("M122 506 L170 506"), f"{_JOINT}.edge")
        + form(pair("M104 426 C150 414 180 444 180 480 Q180 490 170 490 L104 490"), "skin.shade")
        + form(chest, "skin.shade", fill(moved(chest, -12), "skin"))
        + form(box(-42, 440, 42, 490, 14), _SCREEN)
        + stroke("M-29 466 L-15 466 -7 453 5 478 13 466 29 466", "#6ff0c0", 5)
    )
