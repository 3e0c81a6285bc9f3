"""Portraits, for people. Pillow is loaded only when pixels are drawn."""

from __future__ import annotations

import base64
import io
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, get_args

from avatar_dsl.colors import to_hex
from avatar_dsl.declarations import BUILTIN, PACK, PROBOS, VRM, is_plugin
from avatar_dsl.errors import InputError, Problem, ValueProblem, quoted
from avatar_dsl.look import find_shown_picture, resolve, whole_look
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.vocabulary import fold
from selfperception.arguments import validate_choice
from selfperception.avatar.alt_text import write_alt_text
from selfperception.avatar.background import BACKGROUND, on_background
from selfperception.projector import PIPELINE_VERSION

if TYPE_CHECKING:
    from PIL.Image import Image

    from avatar_renderer.shapes import Scene

MIN_SIZE = 32
MAX_SIZE = 2048

Frame = Literal["card", "bust", "head"]
Format = Literal["png", "webp", "svg"]
FRAMES: tuple[Frame, ...] = get_args(Frame)
FORMATS: tuple[Format, ...] = get_args(Format)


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

    A pack's card is its whole picture, with no caption. ProbOS's traits are shown on a mannequin. A model
    gets its thumbnail, or else a placeholder. Nothing but the pixels of an image file is passed on.
    A built-in bust draws an unknown state as idle, and an unknown mouth as still.

    Raises `InputError` for an invalid argument, and `RendererError` if a plug-in is missing, fails or hangs,
    or if an image of the profile's art is missing.
    """
    from avatar_renderer.raster import rasterise
    from avatar_renderer.stamp import stamped

    options = PictureOptions.of("png", size, frame, background)
    color = _color_or_none(options.background)
    source = _source(profile, snapshot, options.frame, color)
    if not isinstance(source, _ImageSource):  # Drawing shapes straight onto the background is quicker.
        return stamped(rasterise(source, size), PIPELINE_VERSION)
    image = source.image(size=size)
    if color:
        image = on_background(image, color)
    return stamped(image, PIPELINE_VERSION)


def render_svg(
    profile: AppearanceProfile,
    snapshot: AvatarTelemetrySnapshot | None = None,
    *,
    frame: Frame = "card",
    background: str | None = None,
    animate: bool = False,
) -> str:
    """The same portrait as `render`, as an SVG document that fills the width it is given.

    It has a title for screen readers, and no script or outside reference, so it may be put inline in a page.
    `profile`, `snapshot`, `frame`, `background` and the errors are as in `render`.

    With `animate`, it moves by CSS: the built-in avatar breathes, blinks and talks, a moving image or
    a pet's row plays, and a still talking picture alternates with its closed one. Any other stays still.
    """
    from avatar_renderer import svg

    options = PictureOptions.of("svg", 512, frame, background)
    color = _color_or_none(options.background)
    content = None
    if animate:
        content = _animated_content(profile, snapshot, options.frame, color)
    if content is None:
        source = _source(profile, snapshot, options.frame, color)
        if isinstance(source, _ImageSource):
            content = svg.of_image(source.data_url(), color)
        else:
            content = svg.of_scene(source)
    title = write_alt_text(profile, snapshot)
    stand_in = stand_in_kind(profile)
    if stand_in:
        title = f"A {stand_in} for an avatar that the host draws. {title}"
    return svg.document(content, title, PIPELINE_VERSION)


def stand_in_kind(profile: AppearanceProfile) -> Literal["mannequin", "thumbnail", "placeholder"] | None:
    """What the portrait is if the host draws the avatar. None if the portrait is the avatar itself."""
    if profile.renderer == PROBOS:
        return "mannequin"
    if profile.renderer != VRM:
        return None
    if find_shown_picture(profile, None):
        return "thumbnail"
    return "placeholder"


class PictureOptions(NamedTuple):
    """How a portrait is to be drawn and encoded."""

    format: Format = "png"
    size: int = 512
    frame: Frame = "card"
    background: str = BACKGROUND  # `#rrggbb` or "none".
    animate: bool = False  # Only an SVG moves.

    @classmethod
    def of(
        cls, format: Format, size: object, frame: object, background: object, animate: bool = False
    ) -> Self:
        """From a caller's arguments. Raises `InputError`."""
        if not isinstance(size, int) or not MIN_SIZE <= size <= MAX_SIZE:
            hint = f"Use a whole number of pixels from {MIN_SIZE} to {MAX_SIZE}."
            raise InputError(Problem(f"cannot draw a portrait of size {quoted(size)}", hint))
        if animate and format != "svg":
            raise InputError(
                Problem(f"cannot animate a {format.upper()} portrait", "Only an SVG moves: ask for .svg.")
            )
        color = _check_background(background)
        return cls(format, size, validate_choice(FRAMES, frame, "frame"), color, bool(animate))


def _check_background(background: object) -> str:
    """As `#rrggbb` or "none". Raises `InputError`."""
    if background is None:
        return BACKGROUND
    if isinstance(background, str) and fold(background) in ("none", "transparent"):
        return "none"
    try:
        return to_hex(background)
    except ValueProblem as problem:
        hint = f'{problem.hint} "none" is transparent.'
        raise InputError(Problem(problem.message, hint, "background")) from None


def encode_portrait(
    profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None, options: PictureOptions
) -> bytes:
    """The portrait as the bytes of a PNG, WebP or SVG file."""
    if options.format == "svg":
        return render_svg(
            profile, snapshot, frame=options.frame, background=options.background, animate=options.animate
        ).encode()
    image = render(profile, snapshot, options.size, frame=options.frame, background=options.background)
    if options.format == "png":
        return png(image)
    buffer = io.BytesIO()
    image.save(buffer, "WEBP", lossless=True)  # So that each colour stays exact.
    return buffer.getvalue()


def png(image: Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def _color_or_none(background: str) -> str | None:
    if background == "none":
        return None
    return background


class _ImageSource(NamedTuple):
    """A portrait that is not made of our shapes. It may be transparent where it is background."""

    image: Callable[..., Image]  # It takes `size`.
    svg: Callable[[], str | None] = lambda: None

    def data_url(self) -> str:
        """Inside an image, a plug-in's SVG can run no script and load nothing."""
        text = self.svg()
        if text is None:
            return _data_url("png", png(self.image(size=512)))
        return _data_url("svg+xml", text.encode())


def _data_url(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _animated_content(
    profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None, frame: Frame, color: str | None
) -> str | None:
    """The content of a moving SVG, or None for a portrait that does not move."""
    from avatar_renderer import motion, svg

    whole = whole_look(profile, snapshot)
    if profile.renderer == BUILTIN:
        return motion.animated_svg(resolve(profile, snapshot), frame, color)
    if profile.art and profile.renderer == PACK and find_shown_picture(profile, snapshot):
        from selfperception.avatar.renderers.own_art import draw_sheet

        label, _ = profile.art.worn(profile.costume).picture(whole)
        sheet = draw_sheet(profile.art, profile.costume, label, frame)
        if sheet:
            return svg.of_sheet(_data_url("webp", sheet.webp), sheet.layout, sheet.steps, sheet.plays, color)
    return None


def _source(
    profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None, frame: Frame, color: str | None
) -> Scene | _ImageSource:
    """What the portrait is made from, for each kind of renderer."""
    look = resolve(profile, snapshot)
    if profile.renderer == BUILTIN:
        from avatar_renderer.scene import scene

        return scene(look, frame, color)
    if profile.renderer == PROBOS:
        from avatar_renderer.mannequin import mannequin

        return mannequin(look, frame, color)
    if is_plugin(profile.renderer):
        from selfperception.avatar.renderers.plugins import plugin_named

        plugin = plugin_named(profile.renderer)
        return _ImageSource(
            partial(plugin.draw, look, frame=frame), partial(plugin.draw_svg, look, frame=frame)
        )
    picture = find_shown_picture(profile, snapshot)
    if profile.art and picture:
        from selfperception.avatar.renderers.own_art import draw_picture

        return _ImageSource(partial(draw_picture, profile.art, profile.costume, picture, frame))
    from avatar_renderer.placeholder import placeholder

    return placeholder(frame, color)
