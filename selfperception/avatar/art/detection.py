"""Telling art from a profile. Every profile's path passes here, so none of the readers is loaded."""

from __future__ import annotations

import os
import re
from pathlib import Path

from avatar_dsl.errors import InputError
from selfperception.avatar.art.image_formats import IMAGE_SUFFIXES, detect_format
from selfperception.avatar.art.manifests import (
    MAX_JSON_BYTES,
    OLDER_PET,
    PET,
    SHEET,
    folded_fields,
    read_manifest,
)
from selfperception.avatar.art.paths import read_bytes, regular_file

IDENTITY = "identity.md"
ZIP_SUFFIXES = (".zip", ".charx")
MODEL_SUFFIXES = (".vrm", ".glb", ".gltf")
ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
MODEL_START = b"glTF"
_SAMPLE = 256 << 10
_JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|```\w*+|//.*+|/\*(?s:.*?)\*/)*+\{")
_SPEC = re.compile(rb'"spec"\s*:\s*"\s*chara_card', re.IGNORECASE)
_SIGNS = re.compile(
    rb'"(?:\s*chara_card|first_?mes|mes_?example|scenario|char_?name|sprite_?sheet)', re.IGNORECASE
)
_CARD_KEYS = {"firstmes", "mesexample", "scenario", "charname"}
_PET_KEYS = {"id", "displayname", "description", "frame", "animations", "spriteversionnumber"}
_RECORD_KEYS = {"agentid", "agenttype", "callsign", "appearance", "dsl"}


def is_art(path: Path) -> bool:
    """Whether `read_art` is the reader for this path. It reads nothing from a pipe, and never raises."""
    name = path.name.lower()
    if name == IDENTITY or name.endswith((*IMAGE_SUFFIXES, *ZIP_SUFFIXES, *MODEL_SUFFIXES)):
        return True
    try:
        if path.is_dir():
            return True
        start, end = sample_ends(path)
        is_binary = detect_format(start) or start.startswith((*ZIP_STARTS, MODEL_START))
        return bool(is_binary) or _is_manifest(path, start, end)
    except (OSError, ValueError):
        return False


def sample_ends(path: Path) -> tuple[bytes, bytes]:
    """The first and the last bytes of the file."""
    with regular_file(path) as file:
        # On macOS, /dev/stdin shares its position with the file that it stands for.
        place = file.tell()
        start = file.read(_SAMPLE)
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _SAMPLE))
        end = file.read(_SAMPLE)
        file.seek(place)
    return start, end


def is_named_as_pet(path: Path) -> bool:
    name = path.name.lower()
    return name == PET or (name == OLDER_PET and os.path.lexists(path.with_name(SHEET)))


def _is_manifest(path: Path, start: bytes, end: bytes) -> bool:
    is_pet = is_named_as_pet(path)
    if not is_pet and not (_JSON_START.match(start) and _SIGNS.search(start + end)):
        return False
    try:
        data = start if len(start) < _SAMPLE else read_bytes(path, MAX_JSON_BYTES)
        keys = read_manifest(str(path), data)
    except InputError:  # The reader of art then says what is wrong with it.
        return is_pet or bool(_SPEC.search(start + end))
    if not _RECORD_KEYS.isdisjoint(keys):
        return False
    if "spritesheetpath" in keys or str(keys.get("spec")).strip().lower().startswith("chara_card"):
        return True
    if is_pet:
        return not _PET_KEYS.isdisjoint(keys) or (not keys and path.with_name(SHEET).exists())
    return not _CARD_KEYS.isdisjoint(keys | folded_fields(keys.get("data")))
