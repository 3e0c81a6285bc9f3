"""Removing an image's metadata, with no re-encoding.

Only the parts that say how to draw the image are kept: pixels, frames, colour profile and orientation. Any
other part may hold a person's or a program's own data. A file that has no other part keeps every byte.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator, Mapping

from avatar_dsl.art import Art
from selfperception.avatar.art.image_formats import (
    GIF_COLOR_PROFILE,
    GIF_LOOP,
    JPEG_EXIF,
    JPEG_MARKER,
    JPEG_PROFILE,
    JPEG_SCAN,
    MAX_PARTS,
    ORIENTATION_TAG,
    PIXEL_CHUNKS,
    PNG_START,
    UPRIGHT,
    detect_format,
    gif_blocks,
    gif_header,
    make_png_chunk,
    make_webp_chunk,
    png_chunks,
    read_layout,
    webp_chunks,
)

_KEPT_PNG_CHUNKS = (*PIXEL_CHUNKS, *b"acTL fcTL fdAT bKGD cHRM cICP gAMA iCCP pHYs sBIT sRGB".split())

_JPEG_END = 0xD9
_JPEG_CODING = {*range(0xC0, 0xD0), *range(0xDA, 0xE0)}  # Frames, tables and scans.
_JPEG_JFIF = 0xE0
_JPEG_COLOR_PROFILE = 0xE2
_JPEG_ADOBE = 0xEE
_JPEG_AFTER_SCAN = re.compile(rb"\xff[\xc0-\xcf\xd8-\xfe]|\Z")  # Restart markers, D0 to D7, are in the scan.

_WEBP_PIXEL_CHUNKS = (b"ALPH", b"VP8 ", b"VP8L")
_WEBP_FRAME_HEADER = 16
_WEBP_HAS_EXIF = 0x08
_WEBP_HAS_XMP = 0x04

_GIF_FRAME_BLOCKS = (b",", b"!\xf9")  # A frame's pixels, and its delay and clear colour.


def without_metadata(data: bytes) -> bytes:
    """A file of another format is returned as it is. Raises as `read_layout` does."""
    match detect_format(data):
        case "PNG":
            return _strip_png(data)
        case "JPEG":
            return _strip_jpeg(data)
        case "WEBP":
            return _strip_webp(data)
        case "GIF":
            return _strip_gif(data)
    return data


def with_new_hashes(art: Art, new_hashes: Mapping[str, str]) -> Art:
    """The same art after some images lost their metadata. `new_hashes` is keyed by their old hashes."""
    fields = art.model_dump(mode="json")
    for costume in fields["costumes"].values():
        for picture in costume["pictures"].values():
            picture["image"] = new_hashes.get(picture["image"], picture["image"])
    return Art.model_validate(fields)


def _orientation_exif(data: bytes) -> bytes:
    """EXIF that holds only the image's orientation. It is empty for an upright image."""
    orientation = read_layout(data).orientation
    if orientation == UPRIGHT:
        return b""
    return b"MM" + struct.pack(">HIHHHIHHI", 42, 8, 1, ORIENTATION_TAG, 3, 1, orientation, 0, 0)


def _strip_png(data: bytes) -> bytes:
    chunks: list[bytes | memoryview] = [chunk for kind, chunk in png_chunks(data) if kind in _KEPT_PNG_CHUNKS]
    exif = _orientation_exif(data)
    if exif:
        chunks.insert(1, make_png_chunk(b"eXIf", exif))
    return b"".join([PNG_START, *chunks])


def _strip_jpeg(data: bytes) -> bytes:
    segments = list(_kept_jpeg_segments(data))
    exif = _orientation_exif(data)
    if exif:
        place = 0
        if segments and segments[0][1] == _JPEG_JFIF:  # JFIF requires its segment to be the first.
            place = 1
        segments.insert(place, _jpeg_segment(JPEG_EXIF, b"Exif\0\0" + exif))
    return b"".join([data[:2], *segments])


def _kept_jpeg_segments(data: bytes) -> Iterator[bytes]:
    """Up to the end of the first image. Phones put further pictures and videos after it."""
    at = 2
    for _ in range(MAX_PARTS):
        found = JPEG_MARKER.search(data, at)
        if not found:
            return
        marker = found[1][0]
        if marker == _JPEG_END:
            yield found[0]
            return
        at = found.end() + int.from_bytes(data[found.end() : found.end() + 2])
        content = data[found.end() + 2 : at]
        if marker == JPEG_SCAN:
            scan_end = _JPEG_AFTER_SCAN.search(data, at)
            assert scan_end, "the pattern matches the end of the file"
            at = scan_end.start()
        if marker in _JPEG_CODING or (marker == _JPEG_COLOR_PROFILE and content.startswith(JPEG_PROFILE)):
            yield data[found.start() : at]
        elif marker == _JPEG_JFIF and content.startswith(b"JFIF\0") and len(content) >= 14:
            yield _jpeg_segment(marker, content[:12] + b"\0\0")  # Its thumbnail becomes 0 by 0 pixels.
        elif marker == _JPEG_ADOBE and content.startswith(b"Adobe"):
            yield _jpeg_segment(marker, content[:12])  # It says how the colours are coded.
        elif at >= len(data):  # A damaged byte in a scan can pass for a marker. Decoders end the image there.
            yield bytes([0xFF, _JPEG_END])


def _jpeg_segment(marker: int, content: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, marker, len(content) + 2) + content


def _strip_webp(data: bytes) -> bytes:
    exif = _orientation_exif(data)
    (length,) = struct.unpack_from("<I", data, 4)
    chunks = []
    for kind, content in webp_chunks(data[12 : length + 8]):
        if kind == b"VP8X" and content:
            flags = content[0] & ~(_WEBP_HAS_EXIF | _WEBP_HAS_XMP)
            if exif:
                flags |= _WEBP_HAS_EXIF
            chunks.append(make_webp_chunk(kind, bytes([flags]) + content[1:10]))
        elif kind == b"ANMF":
            chunks.append(make_webp_chunk(kind, _webp_frame(content)))
        elif kind in (*_WEBP_PIXEL_CHUNKS, b"ICCP", b"ANIM"):
            chunks.append(make_webp_chunk(kind, content))
    if exif:
        chunks.append(make_webp_chunk(b"EXIF", exif))
    return make_webp_chunk(b"RIFF", b"".join([b"WEBP", *chunks]))


def _webp_frame(frame: bytes) -> bytes:
    """A frame of an animation has chunks of its own."""
    parts = [frame[:_WEBP_FRAME_HEADER]]
    for kind, content in webp_chunks(frame[_WEBP_FRAME_HEADER:]):
        if kind in _WEBP_PIXEL_CHUNKS:
            parts.append(make_webp_chunk(kind, content))
    return b"".join(parts)


def _strip_gif(data: bytes) -> bytes:
    parts = [gif_header(data)]
    for block in gif_blocks(data):
        loop = GIF_LOOP.match(block)
        if loop:
            parts.append(loop[0] + b"\0")
        elif block.startswith((*_GIF_FRAME_BLOCKS, GIF_COLOR_PROFILE)):
            parts.append(block)
    return b"".join([*parts, b";"])
