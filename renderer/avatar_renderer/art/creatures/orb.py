"""An orb: a floating sphere, lit from inside, with a halo."""

from __future__ import annotations

from avatar_renderer.art.figure import Figure, Rig
from avatar_renderer.palette import WHITE, mix
from avatar_renderer.paths import moved, oval, union
from avatar_renderer.shapes import Drawing, fill, group, stroke

_Y, _RADIUS = 254, 166
_STAR = "M0 -20 Q3 -3 17 0 Q3 3 0 20 Q-3 3 -17 0 Q-3 -3 0 -20"
_GLOW_STEPS = 9


def orb() -> Figure:
    return Figure(
        behind_head=_halo(),
        head=_sphere(),
        rig=Rig(60, 266, 1.35, 324, 1.1, 86, 314, cheek_ground="skin.light"),
        hat_y=174,
        hat_scale=1.14,
        crop=(250, 194),
    )


def _sphere() -> Drawing:
    # The light gathers low in the sphere, as it does in a glass ball.
    shares = [step / _GLOW_STEPS for step in range(1, _GLOW_STEPS + 1)]
    glow = group(
        fill(
            oval(0, _Y + 8 + 34 * share, 152 - 28 * share, 152 - 42 * share),
            mix("skin", "skin.light", share) if share < 1 else "skin.light",
        )
        for share in shares
    )
    shine = mix("skin.pale", WHITE, 0.85)
    return (
        fill(oval(0, _Y, _RADIUS + 4), "skin.deep")
        + fill(oval(0, _Y, _RADIUS), "skin")
        + glow
        + fill("M128 336 C104 392 44 416 -14 408 C44 402 96 380 128 336", mix("skin.light", WHITE, 0.6))
        + fill(oval(-78, 148, 36, 17, -38) + oval(-120, 194, 9), shine)
    )


def _halo() -> Drawing:
    arc = "M-64 -192 Q0 -213 64 -192"
    arcs = union(moved(arc, 0, _Y, 1, turn) for turn in (-92, -12, 84))
    motes = oval(-196, 378, 8) + oval(-168, 412, 5) + oval(-132, 66, 5) + oval(206, 368, 5)
    return (
        fill(oval(0, _Y, _RADIUS + 20), "skin.light")
        + stroke(arcs, mix("skin", "skin.pale", 0.3), 7)
        + fill(motes + moved(_STAR, -170, 98, 1.4) + moved(_STAR, 172, 406, 1.3), mix("skin", "skin.pale", 0.15))
        + fill(oval(0, 478, 78, 10), mix("skin", "skin.pale", 0.3))
    )
