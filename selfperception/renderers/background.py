"""The background of a portrait that a renderer leaves transparent."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

BACKGROUND = "#e4eaf1"


def on_background(image: Image) -> Image:
    """As RGB, with a plain colour wherever it is transparent."""
    from PIL.Image import alpha_composite, new

    if image.mode == "RGB":
        return image
    return alpha_composite(new("RGBA", image.size, BACKGROUND), image.convert("RGBA")).convert("RGB")
