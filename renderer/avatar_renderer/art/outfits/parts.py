"""What each outfit supplies."""

from __future__ import annotations

from typing import NamedTuple

from avatar_renderer.shapes import Drawing


class Outfit(NamedTuple):
    front: Drawing
    behind_neck: Drawing = ()  # A hood, or the back of a collar.
