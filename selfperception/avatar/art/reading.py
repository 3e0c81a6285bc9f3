"""Reading art by its format."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

from avatar_dsl.art import DEFAULT_COSTUME
from avatar_dsl.errors import InputError, Problem
from selfperception.avatar.art import exported, identity_avatar, vrm
from selfperception.avatar.art.art_file import ArtFile
from selfperception.avatar.art.cards import card_offer, picture_offer
from selfperception.avatar.art.crops import CROP, add_crop_beside
from selfperception.avatar.art.descriptions import description_beside, read_description
from selfperception.avatar.art.detection import (
    IDENTITY,
    MODEL_START,
    MODEL_SUFFIXES,
    ZIP_STARTS,
    ZIP_SUFFIXES,
    is_named_as_pet,
    sample_ends,
)
from selfperception.avatar.art.image_formats import IMAGE_SUFFIXES, detect_format
from selfperception.avatar.art.manifests import (
    CARD,
    MANIFEST,
    MAX_JSON_BYTES,
    OLDER_PET,
    PET,
    read_manifest,
)
from selfperception.avatar.art.pack import build_pack
from selfperception.avatar.art.pack_files import Archive, Folder
from selfperception.avatar.art.paths import find_ignoring_case, is_web_address, read_bytes, regular_file
from selfperception.avatar.art.pets import pet_offer
from selfperception.avatar.art.sprites import read_pack

MAX_CARD_BYTES = 64 << 20  # A PNG, with the pictures that its card holds.


def read_art(path: Path, only: str | None = None) -> ArtFile:
    """The art in a file or a folder, with its images and descriptions. Raises `InputError`.

    `only` names the one costume that is needed, or is "" for the default one. The others are not opened, so
    such art can be told and drawn in that costume, but not stored.
    """
    if is_web_address(str(path)) and not os.path.lexists(path):
        raise InputError(
            Problem("this is a web address, and we fetch nothing", "Download it first.", str(path))
        )
    is_folder = os.path.isdir(path)  # noqa: PTH112 - pathlib raises where it may not look.
    if is_folder and os.path.lexists(path / MANIFEST):
        return exported.read_exported(path, only)
    identity = None
    if is_folder:
        identity = find_ignoring_case(path, IDENTITY)
    elif path.name.lower() == IDENTITY:
        identity = path
    if identity is None:
        return _read_by_format(path, only)
    with regular_file(identity):
        avatar = identity_avatar.find_avatar(identity)
    if isinstance(avatar, bytes):
        art_file = add_crop_beside(_read_picture(str(identity), "Avatar", avatar), identity)
        return _add_description(art_file, description_beside(identity))
    if avatar.name.lower() == IDENTITY:
        raise InputError(Problem("its Avatar names an IDENTITY.md", "Name the art itself.", str(identity)))
    if os.path.lexists(avatar / MANIFEST):
        return exported.read_exported(avatar, only)
    return _read_by_format(avatar, only)


def _read_by_format(path: Path, only: str | None) -> ArtFile:
    """Any IDENTITY.md in a folder is passed over here, so that none can lead back to itself."""
    if os.path.isdir(path):  # noqa: PTH112 - as above.
        return read_pack(Folder(path), only)
    start, end = sample_ends(path)
    name = path.name.lower()
    kind = detect_format(start)
    is_behind_jpeg = kind == "JPEG" and b"PK\x05\x06" in end and b"card.json" in end
    if start.startswith(ZIP_STARTS) or is_behind_jpeg or (name.endswith(ZIP_SUFFIXES) and not kind):
        art_file = read_pack(Archive(path), only)
    elif start.startswith(MODEL_START) or (name.endswith(MODEL_SUFFIXES) and not kind):
        art_file = vrm.read_vrm(path)
    elif kind or name.endswith(IMAGE_SUFFIXES):
        art_file = _read_picture(str(path), path.name, read_bytes(path, MAX_CARD_BYTES))
    else:
        art_file = _read_card_or_pet(path)
    return _add_description(add_crop_beside(art_file, path), description_beside(path))


def _read_picture(source: str, name: str, data: bytes) -> ArtFile:
    return build_pack(source, {DEFAULT_COSTUME: picture_offer(source, name, data)})


def _read_card_or_pet(path: Path) -> ArtFile:
    manifest = read_manifest(str(path), read_bytes(path, MAX_JSON_BYTES))
    name = path.name.lower()
    if is_named_as_pet(path) or "spritesheetpath" in manifest:
        offer = pet_offer(Folder(path.parent), path.name, manifest)
    else:
        offer = card_offer(Folder(path.parent), path.name, manifest)
    if name not in (PET, OLDER_PET, CARD):
        return build_pack(str(path), {DEFAULT_COSTUME: offer})
    # These names stand for their whole folder.
    offer = offer._replace(description=read_description(path.parent))
    return add_crop_beside(build_pack(str(path), {DEFAULT_COSTUME: offer}), path, CROP)


def _add_description(art_file: ArtFile, description: str) -> ArtFile:
    if not description:
        return art_file
    return replace(art_file, art=art_file.art.described(art_file.art.costume_named(None), description))
