"""A GIF, an animated WebP or an APNG, taken apart into frames. No pixel is decoded here.

Each frame becomes a still file of its own. Pillow can play these formats, but not as a browser does: it
clears a GIF to its background colour, and blends an APNG's translucent pixels wrongly.
"""

from __future__ import annotations

import struct
from typing import Literal, NamedTuple

from selfperception.avatar.art.image_formats import (
    GIF_COLOR_PROFILE,
    GIF_LOOP,
    PNG_START,
    WEBP_HAS_ALPHA,
    detect_format,
    gif_blocks,
    gif_header,
    make_png_chunk,
    make_webp_chunk,
    png_chunks,
    webp_chunks,
)

FOREVER = 0

Disposal = Literal["keep", "clear", "restore"]

_GIF_DISPOSALS: dict[int, Disposal] = {2: "clear", 3: "restore", 4: "restore"}
_PNG_DISPOSALS: dict[int, Disposal] = {1: "clear", 2: "restore"}
_PNG_COLOR_CHUNKS = b"PLTE tRNS cHRM cICP gAMA iCCP sRGB".split()
_WEBP_HAS_PROFILE = 0x20


class Patch(NamedTuple):
    """What one frame draws over those before it."""

    start: bytes  # The start of its file. Frames share it, since a colour profile can be large.
    pixels: bytes  # The rest of its file, but for what `Animation.file` adds.
    corner: tuple[int, int]
    size: tuple[int, int]
    seconds: float
    blends: bool  # If not, its transparent pixels erase what is under them.
    disposal: Disposal  # What becomes of its area before the next frame.


class Animation(NamedTuple):
    format: str
    patches: list[Patch]
    plays: int  # How many times, or FOREVER.

    def file(self, patch: Patch) -> bytes:
        """The patch as a still image in the animation's own format."""
        width, height = patch.size
        if self.format == "GIF":
            return b"GIF89a" + struct.pack("<HH", width, height) + patch.start + patch.pixels + b";"
        if self.format == "PNG":
            header = make_png_chunk(b"IHDR", struct.pack(">II", width, height) + patch.start[:5])
            pixels = make_png_chunk(b"IDAT", patch.pixels)
            return PNG_START + header + patch.start[5:] + pixels + make_png_chunk(b"IEND", b"")
        flags = WEBP_HAS_ALPHA
        if patch.start:
            flags |= _WEBP_HAS_PROFILE
        size = (width - 1).to_bytes(3, "little") + (height - 1).to_bytes(3, "little")
        header = make_webp_chunk(b"VP8X", struct.pack("<I", flags) + size)
        return make_webp_chunk(b"RIFF", b"WEBP" + header + patch.start + patch.pixels)


def read_animation(data: bytes) -> Animation | None:
    """None for an image with one frame. Raises `ValueError` or `struct.error` for a damaged file."""
    readers = {"GIF": _read_gif, "PNG": _read_png, "WEBP": _read_webp}
    read = readers.get(detect_format(data) or "")
    if read is None:
        return None
    animation = read(data)
    if len(animation.patches) < 2:
        return None
    return animation


def _as_a_browser_waits(seconds: float) -> float:
    if seconds <= 0.01:
        return 0.1
    return seconds


def _read_gif(data: bytes) -> Animation:
    start = gif_header(data)[10:]
    plays = 1
    profile = b""
    control = b""
    patches = []
    for block in gif_blocks(data):
        loop = GIF_LOOP.match(block)
        if loop:
            repeats = int.from_bytes(loop[1], "little")
            plays = repeats + 1 if repeats else FOREVER
        elif block.startswith(GIF_COLOR_PROFILE) and not profile:
            profile = block
            start += profile
        elif block.startswith(b"!\xf9"):
            control = block
        elif block.startswith(b","):
            patches.append(_gif_patch(start, control, block))
            control = b""
    return Animation("GIF", patches, plays)


def _gif_patch(start: bytes, control: bytes, block: bytes) -> Patch:
    flags, hundredths = struct.unpack_from("<BH", control or bytes(6), 3)
    left, top, width, height = struct.unpack_from("<4H", block, 1)
    return Patch(
        start=start,
        pixels=control + b"," + bytes(4) + block[5:],
        corner=(left, top),
        size=(width, height),
        seconds=_as_a_browser_waits(hundredths / 100),
        blends=True,
        disposal=_GIF_DISPOSALS.get(flags >> 2 & 7, "keep"),
    )


def _read_png(data: bytes) -> Animation:
    """Pixels that come before any frame's control chunk are a default image, outside the animation."""
    colors: dict[bytes, bytes] = {}
    coding = b""
    plays = None
    frames: list[tuple[memoryview, list[memoryview]]] = []  # Each control chunk, and its pixels.
    for kind, chunk in png_chunks(data):
        content = chunk[8:-4]
        if kind == b"IHDR":
            coding = bytes(content[8:])
        elif kind in _PNG_COLOR_CHUNKS:
            colors[kind] = bytes(chunk)
        elif kind == b"acTL":
            _, plays = struct.unpack(">II", content)
        elif kind == b"fcTL":
            frames.append((content, []))
        elif kind == b"IDAT" and frames:
            frames[-1][1].append(content)
        elif kind == b"fdAT" and frames:
            frames[-1][1].append(content[4:])
    if plays is None:
        return Animation("PNG", [], 1)
    start = coding + b"".join(colors.values())
    patches = [_png_patch(start, control, b"".join(pixels)) for control, pixels in frames]
    return Animation("PNG", patches, plays)


def _png_patch(start: bytes, control: memoryview, pixels: bytes) -> Patch:
    width, height, left, top, ticks, ticks_a_second, disposal, blend = struct.unpack(">4x4I2H2B", control)
    return Patch(
        start=start,
        pixels=pixels,
        corner=(left, top),
        size=(width, height),
        seconds=_as_a_browser_waits(ticks / (ticks_a_second or 100)),
        blends=blend == 1,
        disposal=_PNG_DISPOSALS.get(disposal, "keep"),
    )


def _read_webp(data: bytes) -> Animation:
    profile = b""
    plays = FOREVER
    patches = []
    for kind, content in webp_chunks(data[12:]):
        if kind == b"ICCP":
            profile = make_webp_chunk(kind, content)
        elif kind == b"ANIM":
            (plays,) = struct.unpack_from("<H", content, 4)
        elif kind == b"ANMF":
            patches.append(_webp_patch(profile, content))
    return Animation("WEBP", patches, plays)


def _webp_patch(profile: bytes, content: bytes) -> Patch:
    *fields, flags = struct.unpack_from("3s3s3s3s3sB", content)
    left, top, width, height, milliseconds = (int.from_bytes(field, "little") for field in fields)
    return Patch(
        start=profile,
        pixels=content[16:],
        corner=(left * 2, top * 2),
        size=(width + 1, height + 1),
        seconds=_as_a_browser_waits(milliseconds / 1000),
        blends=not flags & 2,
        disposal="clear" if flags & 1 else "keep",
    )
