"""Images that write their pipeline version into any PNG that they are saved as."""

from __future__ import annotations

import io
from typing import Any

from PIL import Image, ImageFile, PngImagePlugin

KEY = "pipeline_version"


class Stamped(ImageFile.ImageFile):
    """Pillow does not save `info`, and `encoderinfo` would override a caller's own options.

    An image plug-in is Pillow's documented way to subclass an image. This one reads raw pixels. It is not
    registered, so `Image.open` never uses it.
    """

    def __init__(self, image: Image.Image) -> None:
        self._layout = image.mode, image.size
        super().__init__(io.BytesIO(image.tobytes()))

    def _open(self) -> None:
        # The underscored names are those that Pillow's handbook tells a plug-in to use.
        self._mode, self._size = self._layout
        self.tile = [ImageFile._Tile("raw", (0, 0, *self.size), 0, (self.mode, 0, 1))]

    def save(self, fp: Any, format: str | None = None, **params: Any) -> None:
        text = PngImagePlugin.PngInfo()
        text.chunks = list(getattr(params.get("pnginfo"), "chunks", ()))
        text.add_text(KEY, self.info[KEY])
        # Flat art packs nearly as well at this level as at the default, in half the time.
        super().save(fp, format, **{"compress_level": 1, **params, "pnginfo": text})


def stamped(image: Image.Image, version: str) -> Image.Image:
    """A copy of an RGB or RGBA image, which writes `version` into any PNG that it is saved as."""
    copy = Stamped(image)
    copy.load()
    copy.info[KEY] = version
    return copy
