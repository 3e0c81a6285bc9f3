"""An orb: a floating sphere, lit from inside, with a halo."""

from __future__ import annotations

from avatar_renderer.art.figure import Figure, Rig
from avatar_renderer.palette import WHITE, mix
from avatar_renderer.paths import moved, oval, union
from avatar_renderer.shapes import fill, form, stroke

_Y, _RADIUS = 258, 158
_SPARKLE = "M0 -20 Q3 -3 17 0 Q3 3 0 20 Q-3 3 -17 0 Q-3 -3 0 -20"


def orb() -> Figure:
    halo = fill(oval(0, _Y, _RADIUS + 30), mix("skin.pale", "skin.light", 0.35)) + fill(
        oval(0, _Y, _RADIUS + 16), "skin.light"
    )
    sphere = form(
        oval(0, _Y, _RADIUS),
        "skin.shade",
        fill(oval(-10, _Y - 10, _RADIUS - 2), "skin"),
        fill(oval(-4, _Y + 4, 134), mix("skin", "skin.light", 0.5)),
        fill(oval(-2, _Y + 12, 116), "skin.light"),
    )
    gleam = stroke("M-118 194 Q-100 156 -64 137 M-40 127 L-39 126.7", mix("skin.pale", WHITE, 0.8), 15)
    sparkles = union(
        moved(_SPARKLE, x, y, size) for x, y, size in ((-172, 92, 1.4), (186, 410, 1.2), (-190, 400, 0.8))
    )
    hover = stroke("M-62 468 L62 468 M-26 487 L26 487", "skin.light", 9)
    return Figure(
        behind_head=halo + hover + form(sparkles, "skin.pale", edge=2.5),
        head=sphere + gleam,
        rig=Rig(58, 262, 1.35, 324, 1.1, 84, 310, cheek_ground="skin.light"),
        hat_y=178,
        hat_scale=1.13,
        crop=(252, 200),
    )
