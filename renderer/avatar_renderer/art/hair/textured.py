"""Wavy, curly and coily hair."""

from __future__ import annotations

from collections.abc import Callable

from avatar_renderer.art.hair.hairdo import Hairdo

STYLES: dict[str, Callable[[], Hairdo]] = {}
