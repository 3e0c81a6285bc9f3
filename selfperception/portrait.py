"""Portraits, for people. Pillow is loaded only when pixels are drawn."""

from __future__ import annotations

import base64
import io
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, get_args

from avatar_dsl.colors import to_hex
from avatar_dsl.declarations import BUILTIN
from avatar_dsl.errors import ValueProblem
from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.trait import Look
from avatar_dsl.vocabulary import fold
from avatar_errors import InputError, Problem, quoted
from selfperception.arguments import one_of
from selfperception.projector import PIPELINE_VERSION
from selfperception.projector.wording import alt_text
from selfperception.renderers.background import BACKGROUND, on_background
from selfperception.renderers.lookup import renderer_named

if TYPE_CHECKING:
    from PIL.Image import Image

MIN_SIZE, MAX_SIZE = 32, 2048

Frame = Literal["card", "bust", "head"]
Format = Literal["png", "webp", "svg"]
FRAMES: tuple[Frame, ...] = get_args(Frame)


def render(
    profile: AppearanceProfile,
    snapshot: AvatarTelemetrySnapshot | None = None,
    size: int = 512,
    *,
    frame: Frame = "card",
    background: str | None = None,
) -> Image:
    """Draw a square portrait with the profile's renderer. Saved as a PNG, it carries `pipeline_version`.

    With no `snapshot`, the live state is unknown. `size` is 32 to 2048 px a side. `frame` is "bust" for the
    figure alone, "head" for a chat icon, or "card", which adds a caption. `background` is any colour that a
    profile takes, or "none" for a transparent RGBA image; otherwise the image is RGB.

    Raises `InputError` for an invalid argument, and `RendererError` if a plug-in is missing, fails or hangs.
    """
    from avatar_renderer.stamp import stamped

    options = PictureOptions.of("png", size, frame, background)
    look, color = resolve(profile, snapshot), _color(options.background)
    if profile.renderer == BUILTIN:  # Drawn straight onto the background, which is quicker.
        from avatar_renderer.raster import rasterise
        from avatar_renderer.scene import scene

        return stamped(rasterise(scene(look, options.frame, color), size), PIPELINE_VERSION)
    drawn = renderer_named(profile.renderer).draw(look, size=size, frame=options.frame)
    return stamped(on_background(drawn, color) if color else drawn, PIPELINE_VERSION)


def render_svg(
    profile: AppearanceProfile,
    snapshot: AvatarTelemetrySnapshot | None = None,
    *,
    frame: Frame = "card",
    background: str | None = None,
) -> str:
    """The same portrait as `render`, as an SVG document that fills the width it is given.

    It has a title for screen readers, and no script or outside reference, so it may be put inline in a page.
    `profile`, `snapshot`, `frame`, `background` and the errors are as in `render`.
    """
    from avatar_renderer import svg
    from avatar_renderer.scene import scene

    options = PictureOptions.of("svg", 512, frame, background)
    look, color = resolve(profile, snapshot), _color(options.background)
    if profile.renderer == BUILTIN:
        content = svg.of_scene(scene(look, options.frame, color))
    else:
        content = svg.of_image(_plugin_picture(profile.renderer, look, options.frame), color)
    return svg.document(content, alt_text(look), PIPELINE_VERSION)


class PictureOptions(NamedTuple):
    """How a portrait is to be drawn and encoded."""

    format: Format = "png"
    size: int = 512
    frame: Frame = "card"
    background: str = BACKGROUND  # `#rrggbb` or "none".

    @classmethod
    def of(cls, format: Format, size: object, frame: object, background: object) -> Self:
        """From a caller's arguments. Raises `InputError`."""
        if not isinstance(size, int) or not MIN_SIZE <= size <= MAX_SIZE:
            hint = f"Use a whole number of pixels from {MIN_SIZE} to {MAX_SIZE}."
            raise InputError(Problem(f"cannot draw a portrait of size {quoted(size)}", hint))
        is_transparent = isinstance(background, str) and fold(background) in ("none", "transparent")
        try:
            color = "none" if is_transparent else to_hex(BACKGROUND if background is None else background)
        except ValueProblem as problem:
            hint = f'{problem.hint} "none" is transparent.'
            raise InputError(Problem(problem.message, hint, "background")) from None
        return cls(format, size, one_of(FRAMES, frame, "frame"), color)


def encoded(
    profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None, options: PictureOptions
) -> bytes:
    """The bytes of a file."""
    if options.format == "svg":
        return render_svg(profile, snapshot, frame=options.frame, background=options.background).encode()
    image = render(profile, snapshot, options.size, frame=options.frame, background=options.background)
    if options.format == "png":
        return png(image)
    image.save(buffer := io.BytesIO(), "WEBP", lossless=True)  # So that each colour stays exact.
    return buffer.getvalue()


def png(image: Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def _color(background: str) -> str | None:
    return None if background == "none" else background


def _plugin_picture(name: str, look: Look, frame: Frame) -> str:
    """As a data URL. Inside an image, a plug-in's SVG can run no script and load nothing."""
    from selfperception.renderers.plugins import plugin_named

    plugin = plugin_named(name)
    if (text := plugin.draw_svg(look, frame=frame)) is not None:
        kind, data = "svg+xml", text.encode()
    else:
        kind, data = "png", png(plugin.draw(look, size=512, frame=frame))
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
