"""Drawing a picture of someone else's art."""

from __future__ import annotations

from PIL.Image import Image

from avatar_dsl.art import WHOLE, Art, Picture
from selfperception.art.images import decoded, fitted


def draw_picture(art: Art, costume: str, picture: Picture, frame: str, size: int) -> Image:
    """As RGBA. The card has no caption or mark, because the block tells only what the picture shows."""
    worn = art.costumes[costume]
    box = {"card": WHOLE, "bust": worn.bust, "head": worn.head}[frame]
    return fitted(decoded(art.image(picture.image), picture), box, size)
