"""What a hair style is made of."""

from __future__ import annotations

from typing import NamedTuple

from avatar_renderer.shapes import Drawing


class Hairdo(NamedTuple):
    """Each part is in front of the one before."""

    behind: Drawing = ()  # Behind the body.
    over_body: Drawing = ()  # Over the shoulders, but behind the head and its ears.
    in_front: Drawing = ()  # Over the head, but under the brows, which carry the expression.
    # What is drawn instead under a cap, a beanie or a hat. A style that a hat hides needs none.
    under_a_hat: Hairdo | None = None
