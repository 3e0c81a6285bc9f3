"""A lobster: raised claws, long antennae, a pointed shell and a segmented body."""

from __future__ import annotations

from avatar_renderer.art.figure import Figure, Rig
from avatar_renderer.palette import mix
from avatar_renderer.paths import moved, oval, pair, symmetric, tapered
from avatar_renderer.shapes import Drawing, both_sides, cord, fill, form, placed, stroke


def lobster() -> Figure:
    return Figure(
        behind_body=both_sides(_arm()),
        behind_head=_antennae(),
        bare_body=_legs() + _body(),
        neck=form(symmetric("M0 340 L48 340 L48 382 Q54 400 84 408 L70 500 L0 500"), "skin.shade"),
        head=_head(),
        rig=Rig(44, 258, 1.15, 322, 1, 66, 304),
        hat_y=192,
        hat_scale=0.82,
        crop=(236, 196),
    )


def _head() -> Drawing:
    shell = symmetric("M0 104 C8 116 12 128 22 136 C72 156 102 210 104 276 C106 344 64 380 0 380")
    return form(shell, "skin.shade", fill(moved(shell, -9, -7), "skin")) + stroke(
        "M-42 172 Q0 156 42 172", "skin.deep", 4.5
    )


def _antennae() -> Drawing:
    long = "M22 150 C28 80 60 34 104 34 C126 34 140 44 148 58"
    return cord(pair(long) + pair("M44 166 Q62 118 96 108"), "skin", 6, 3.5)


def _arm() -> Drawing:
    # Drawn upright, with the wrist at the origin.
    claw = (
        "M0 0 C-26 0 -44 -22 -46 -52 C-48 -84 -42 -112 -26 -130 C-20 -112 -18 -90 -2 -72 "
        "C8 -100 4 -134 -8 -164 C30 -156 54 -112 52 -66 C50 -26 30 0 0 0"
    )
    pincer = (
        form(claw, "skin")
        + fill(tapered("M26 -128 C54 -80 44 -24 6 -6", 12), "skin.shade")
        + stroke("M-34 -62 Q-33 -42 -24 -30", "skin.light", 8)
    )
    return (
        form(oval(112, 428, 46, 21, -14), "skin.shade")
        + form(oval(156, 386, 22, 42, 16), "skin")
        + placed(pincer, 162, 356, 1.05, 4)
    )


def _legs() -> Drawing:
    return cord(pair("M70 462 L122 466 146 492 M70 492 L104 498 120 528"), "skin.shade", 11)


def _body() -> Drawing:
    def segment(top: float, width: float) -> Drawing:
        return form(
            symmetric(
                f"M0 {top} L{width - 16} {top} Q{width + 4} {top + 24} {width} {top + 50} Q{width - 24} {top + 68} 0 {top + 68}"
            ),
            "skin",
        ) + fill(
            symmetric(f"M0 {top} L42 {top} Q50 {top + 30} 46 {top + 64} Q24 {top + 68} 0 {top + 68}"),
            "skin.pale",
        )

    return segment(474, 76) + segment(434, 82) + segment(394, 86) + segment(354, 82)
