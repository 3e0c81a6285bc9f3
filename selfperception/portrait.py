"""Portraits, for people. Pillow is loaded only when one is drawn."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from avatar_dsl.errors import InputError, Problem, quoted
from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from selfperception.projector import PIPELINE_VERSION

if TYPE_CHECKING:
    from PIL.Image import Image

MIN_SIZE, MAX_SIZE = 64, 2048


def render(
    profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None = None, size: int = 512
) -> Image:
    """Draw a square RGB portrait, 64 to 2048 px a side. Saved as a PNG, it carries `pipeline_version`."""
    from avatar_renderer.raster import rasterise
    from avatar_renderer.scene import scene
    from avatar_renderer.stamp import stamped

    if not isinstance(size, int) or not MIN_SIZE <= size <= MAX_SIZE:
        hint = f"Use a whole number of pixels from {MIN_SIZE} to {MAX_SIZE}."
        raise InputError(Problem(f"cannot draw a portrait of size {quoted(size)}", hint))
    return stamped(rasterise(scene(resolve(profile, snapshot)), size), PIPELINE_VERSION)


def png(image: Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()
