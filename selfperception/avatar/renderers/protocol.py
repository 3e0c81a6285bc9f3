"""What a renderer is."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

from avatar_dsl.trait import Look

if TYPE_CHECKING:
    from PIL.Image import Image


class Renderer(Protocol):
    """Draws looks. A plug-in names a class or an instance of one in the group `selfperception.renderers`."""

    @property
    def version(self) -> str:
        """Such as "1.0.0". Change it whenever a drawing or `traits` changes: agents are then told."""

    @property
    def traits(self) -> Mapping[str, Mapping[str, Any]]:
        """Plain data: each trait that it shows, and how finely. docs/avatar/renderers.md lists the keys.

        A word that this release lacks is ignored, so one plug-in can serve several releases.
        """

    def draw(self, look: Look, *, size: int, frame: str) -> Image:
        """A square Pillow image, `size` pixels a side, which may be transparent where it is background.

        `look` holds exactly the traits that are shown, already cut down to the declared values. The same
        arguments must always give the same pixels. `frame` is "card", "bust" or "head".

        A declared trait is absent while its `hidden_when` holds, if the kind of body lacks it, if it is the
        colour of something that is not worn, or if it is `emotion_marks` and the expression has no mark.

        A renderer may also have `draw_svg(look, *, frame)`, which gives the same picture as SVG text.
        """


def check_image(image: object, size: int) -> Image:
    """What `draw` gave, if it is an image of this size. Raises `TypeError` or `ValueError` if not."""
    from PIL.Image import Image

    if not isinstance(image, Image):
        raise TypeError(f"draw must give a Pillow image, not a {type(image).__name__}")
    if image.size != (size, size):
        raise ValueError(f"draw gave {image.width} by {image.height} px when {size} by {size} was asked for")
    return image
