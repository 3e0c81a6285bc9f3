"""Hair styles."""

from __future__ import annotations

from functools import cache

from avatar_renderer.art.hair import braided, straight, textured
from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.paths import box
from avatar_renderer.shapes import Drawing, clipped

_STYLES = {"bald": Hairdo, **straight.STYLES, **textured.STYLES, **braided.STYLES}
_BELOW_A_HAT = box(-256, 184, 256, 600)


@cache
def hairdo(style: str | None, is_under_a_hat: bool) -> Hairdo:
    """With no style, only the short sides that show under a hat."""
    whole = straight.sides() if style is None else _STYLES[style]()
    if not is_under_a_hat:
        return whole
    return whole.under_a_hat or Hairdo(_cut(whole.behind), _cut(whole.over_body), _cut(whole.in_front))


def _cut(part: Drawing) -> Drawing:
    return clipped(_BELOW_A_HAT, part) if part else ()
