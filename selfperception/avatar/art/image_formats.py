"""The structure of PNG, JPEG, WebP and GIF files. No pixel is decoded here.

Pillow is given a file without its metadata. It warns about damaged metadata, and a warning cannot be silenced
for one thread alone.
"""

from __future__ import annotations

import re
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

PNG_START = b"\x89PNG\r\n\x1a\n"
MAX_PARTS = 200_000  # Chunks or segments in one file.
MAX_PROFILE_BYTES = 8 << 20

# The earlier one is chosen.
FORMATS = ("png", "apng", "webp", "gif", "jpg", "jpeg", "jfif", "avif", "svg", "svgz")
# These count as pictures too, so that one is refused with its reason and not passed over.
_REFUSED_FORMATS = ("bmp", "heic", "heif", "jxl", "tif", "tiff")
IMAGE_SUFFIXES = tuple(f".{extension}" for extension in (*FORMATS, *_REFUSED_FORMATS))

_STARTS = {
    "PNG": re.escape(PNG_START),
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "AVIF": rb"....ftyp(?:avi[fs]|m[is]f1(?:....){1,16}?avi[fs])",
    "SVG": rb"(?:\xef\xbb\xbf)?\s*<(?:svg|\?xml|!DOCTYPE svg|!--.*<svg)",
}
PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
ORIENTATION_TAG = 0x0112
UPRIGHT = 1
JPEG_MARKER = re.compile(rb"\xff([^\x00\xff])")
JPEG_SCAN = 0xDA
JPEG_EXIF = 0xE1
JPEG_PROFILE = b"ICC_PROFILE\0"
GIF_LOOP = re.compile(rb"!\xff\x0b(?:NETSCAPE2\.0|ANIMEXTS1\.0)\x03\x01(..)", re.DOTALL)
GIF_COLOR_PROFILE = b"!\xff\x0bICCRGBG1012"
WEBP_HAS_ALPHA = 0x10
_WEBP_MOVES = 0x02
_JPEG_METADATA = {*range(0xE1, 0xEE), 0xEF, 0xFE}  # Segments E0 and EE say how colours are coded.


class Layout(NamedTuple):
    plain: bytes  # The file as Pillow is to read it.
    orientation: int = UPRIGHT  # As EXIF numbers it.
    size: tuple[int, int] | None = None  # Given where Pillow would take memory as soon as it opens the file.
    color_profile: bytes = b""  # A GIF's is not read, since browsers ignore it.


def detect_format(data: bytes) -> str | None:
    """By the file's first bytes."""
    return next((name for name, start in _STARTS.items() if re.match(start, data[:4096], re.DOTALL)), None)


def read_layout(data: bytes) -> Layout:
    """Raises `ValueError` or `struct.error` for a file that is cut off or damaged."""
    readers = {"PNG": _read_png, "JPEG": _read_jpeg, "WEBP": _read_webp, "GIF": _read_gif}
    read = readers.get(detect_format(data) or "")
    if read is None:
        raise ValueError("no image is kept in this format")
    return read(data)


def png_chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """Each chunk's type, and the whole chunk: 8 bytes, its content, and 4 more. Raises as `read_layout`."""
    at = len(PNG_START)
    for _ in range(MAX_PARTS):
        length, kind = struct.unpack_from(">I4s", data, at)
        end = at + length + 12
        if end > len(data):
            break
        yield kind, memoryview(data)[at:end]
        if kind == b"IEND":
            return
        at = end
    raise ValueError("the file has no end")


def webp_chunks(chunks: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The type and the content of each chunk in a run of them."""
    at = 0
    for _ in range(MAX_PARTS):
        if at + 8 > len(chunks):
            return
        kind, size = struct.unpack_from("<4sI", chunks, at)
        yield kind, chunks[at + 8 : at + 8 + size]
        at += 8 + size + size % 2


def make_png_chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


def make_webp_chunk(kind: bytes, content: bytes) -> bytes:
    padding = bytes(len(content) % 2)
    return kind + struct.pack("<I", len(content)) + content + padding


def gif_header(data: bytes) -> bytes:
    """All that comes before the first block."""
    (flags,) = struct.unpack_from("B", data, 10)
    return data[: 13 + _palette_length(flags)]


def gif_blocks(data: bytes) -> Iterator[bytes]:
    """Each extension (it starts with "!") and each frame (it starts with ","). Raises as `read_layout`."""
    at = len(gif_header(data))
    for _ in range(MAX_PARTS):
        start = at
        kind = data[at : at + 1]
        if kind == b"\0":  # Some programs pad between blocks.
            at += 1
            continue
        if kind == b"!":
            at = _after_blocks(data, at + 2)
        elif kind == b",":
            (flags,) = struct.unpack_from("B", data, at + 9)
            at = _after_blocks(data, at + 11 + _palette_length(flags))
        else:
            return
        yield data[start:at]


def _read_png(data: bytes) -> Layout:
    chunks = [chunk for kind, chunk in png_chunks(data) if kind in PIXEL_CHUNKS]
    return Layout(b"".join([PNG_START, *chunks]), _png_orientation(data), color_profile=_png_profile(data))


def _png_profile(data: bytes) -> bytes:
    for kind, chunk in png_chunks(data):
        if kind == b"IDAT":
            break
        if kind == b"iCCP":
            _, _, after_name = bytes(chunk[8:-4]).partition(b"\0")
            try:
                return zlib.decompressobj().decompress(after_name[1:], MAX_PROFILE_BYTES + 1)
            except zlib.error:
                break
    return b""


def _png_orientation(data: bytes) -> int:
    for kind, chunk in png_chunks(data):
        if kind == b"eXIf":
            return _orientation(bytes(chunk[8:-4]))
    return UPRIGHT


def _read_jpeg(data: bytes) -> Layout:
    kept = [data[:2]]
    at = 2
    exif = b""
    profile_parts: list[bytes] = []  # Each starts with its number, and the count of parts.
    for _ in range(MAX_PARTS):
        found = JPEG_MARKER.search(data, at)
        if not found:
            break
        marker = found[1][0]
        start = found.start()
        if marker == JPEG_SCAN:
            profile = b"".join(part[2:] for part in sorted(profile_parts))
            return Layout(b"".join([*kept, data[start:]]), _orientation(exif), color_profile=profile)
        at = found.end() + struct.unpack_from(">H", data, found.end())[0]
        if marker not in _JPEG_METADATA:
            kept.append(data[start:at])
        elif marker == JPEG_EXIF and data.startswith(b"Exif", start + 4):
            exif = exif or data[start + 4 : at]
        elif data.startswith(JPEG_PROFILE, start + 4):
            profile_parts.append(data[start + 4 + len(JPEG_PROFILE) : at])
    raise ValueError("the file has no pixels")


def _read_webp(data: bytes) -> Layout:
    length, kind = struct.unpack_from("<I4x4s", data, 4)
    if length + 8 > len(data):
        raise ValueError("the file has no end")
    if kind == b"VP8X":
        width = int.from_bytes(data[24:27], "little") + 1
        height = int.from_bytes(data[27:30], "little") + 1
        if data[20] & _WEBP_MOVES:
            # Its first frame may cover only a part. Without this flag, Pillow paints the rest black.
            data = data[:20] + bytes([data[20] | WEBP_HAS_ALPHA]) + data[21:]
    elif kind == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        width = (bits & 0x3FFF) + 1
        height = (bits >> 14 & 0x3FFF) + 1
    else:
        width, height = (side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
    exif = b""
    profile = b""
    for kind, content in webp_chunks(data[12 : length + 8]):
        if kind == b"EXIF":
            exif = content
        elif kind == b"ICCP":
            profile = content
    return Layout(data, _orientation(exif), (width, height), profile)


def _read_gif(data: bytes) -> Layout:
    """Every frame must be whole, though only the first is kept."""
    width, height = struct.unpack_from("<HH", data, 6)
    control = b""
    first = b""
    for block in gif_blocks(data):
        if block.startswith(b"!\xf9"):  # It names the clear colour.
            control = block
        elif block.startswith(b",") and not first:
            left, top, across, down = struct.unpack_from("<4H", block, 1)
            width = max(width, left + across)
            height = max(height, top + down)
            first = control + block
    return Layout(gif_header(data) + first + b";", size=(width, height))


def _palette_length(flags: int) -> int:
    has_palette = flags & 0x80
    if not has_palette:
        return 0
    return 6 << (flags & 7)


def _after_blocks(data: bytes, at: int) -> int:
    while at < len(data):
        if not data[at]:
            return at + 1
        at += data[at] + 1
    raise ValueError("the file has no end")


def _orientation(exif: bytes) -> int:
    """Damaged EXIF counts as upright, as it does in a browser."""
    exif = exif.removeprefix(b"Exif\0\0")
    order = "<" if exif.startswith(b"II") else ">"
    try:
        (start,) = struct.unpack_from(order + "I", exif, 4)
        for n in range(struct.unpack_from(order + "H", exif, start)[0]):
            tag, value = struct.unpack_from(order + "H6xH", exif, start + 2 + 12 * n)
            if tag == ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    except struct.error:
        pass
    return UPRIGHT
