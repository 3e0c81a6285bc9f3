"""Hair styles."""

from __future__ import annotations

from functools import cache

from avatar_renderer.art.hair import straight, textured
from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.paths import box
from avatar_renderer.shapes import clipped

_STYLES = {"bald": Hairdo, **straight.STYLES, **textured.STYLES}
_BELOW_A_HAT = box(-256, 184, 256, 600)


@cache
def hairdo(style: str | None, is_under_a_hat: bool) -> Hairdo:
    """With no style, only the short sides that show under a hat."""
    whole = _STYLES.get(style or "", straight.sides)()
    return (
        Hairdo(*(clipped(_BELOW_A_HAT, part) if part else () for part in whole)) if is_under_a_hat else whole
    )
