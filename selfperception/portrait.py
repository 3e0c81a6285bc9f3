"""Portraits, for people. Pillow is loaded only when one is drawn."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_errors import InputError, Problem, quoted
from selfperception.projector import PIPELINE_VERSION
from selfperception.renderers.background import on_background
from selfperception.renderers.lookup import renderer_named

if TYPE_CHECKING:
    from PIL.Image import Image

MIN_SIZE, MAX_SIZE = 64, 2048


def render(
    profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None = None, size: int = 512
) -> Image:
    """Draw a square RGB portrait with the profile's renderer. Saved as a PNG, it carries `pipeline_version`.

    With no `snapshot`, the live state is drawn as unknown. `size` is 64 to 2048 px a side. Raises
    `InputError` for an invalid argument, and `RendererError` if a plug-in is missing, fails or hangs.
    """
    from avatar_renderer.stamp import stamped

    if not isinstance(size, int) or not MIN_SIZE <= size <= MAX_SIZE:
        hint = f"Use a whole number of pixels from {MIN_SIZE} to {MAX_SIZE}."
        raise InputError(Problem(f"cannot draw a portrait of size {quoted(size)}", hint))
    look = resolve(profile, snapshot)
    drawn = renderer_named(profile.renderer).draw(look, size=size, frame="card")
    return stamped(on_background(drawn), PIPELINE_VERSION)


def png(image: Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()
