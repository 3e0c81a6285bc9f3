"""A folder or a zip as a pack. Its top and each folder in it is a costume: sprites, a pet or a card."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from avatar_dsl.art import DEFAULT_COSTUME, costume_name
from avatar_dsl.errors import InputError, Problem, ValueProblem, quoted
from avatar_dsl.syntax.files import MAX_BYTES
from selfperception.avatar.art.art_file import ArtFile, NoPicturesError
from selfperception.avatar.art.cards import card_offer, list_assets
from selfperception.avatar.art.crops import CROP, add_crop
from selfperception.avatar.art.descriptions import DESCRIPTION, parse_description
from selfperception.avatar.art.image_formats import IMAGE_SUFFIXES
from selfperception.avatar.art.images import MAX_IMAGE_BYTES
from selfperception.avatar.art.labels import (
    choose_pictures,
    is_known_label,
    warn_of_unlabelled,
)
from selfperception.avatar.art.manifests import CARD, MAX_JSON_BYTES, OLDER_PET, PET, SHEET, read_manifest
from selfperception.avatar.art.pack import Offer, build_pack
from selfperception.avatar.art.pack_files import Archive, Candidate, Files
from selfperception.avatar.art.pets import pet_offer
from selfperception.avatar.art.strays import without_strays


def read_pack(files: Files, only: str | None = None) -> ArtFile:
    """Raises `InputError`."""
    names = files.names()
    images = [name for name in names if name.lower().endswith(IMAGE_SUFFIXES)]
    wanted = without_strays(names, _common_folder(_art_files(names)))
    if not _art_files(wanted):  # A lone preview.png is all the art that there is.
        wanted = names
    top = _common_folder(_art_files(wanted))
    folders: dict[str, list[str]] = defaultdict(list)
    for name in wanted:
        folders[name[: name.rfind("/") + 1]].append(name)
    warnings: list[Problem] = []
    found = _find_costumes(files, folders, top, warnings)
    if not found:
        raise _no_pictures(files, names, images)
    offers: dict[str, Offer] = {}
    for folder, offer in found.items():
        costume = _costume_name(folder[len(top) : -1], files.source(folder))
        if costume in offers:
            message = f"two costumes are called {quoted(costume)}"
            raise InputError(Problem(message, "Rename this folder.", files.source(folder)))
        description = ""
        description_file = _find_file(folders[folder], DESCRIPTION)
        if description_file:
            data = files.read(description_file, MAX_BYTES)
            description = parse_description(files.source(description_file), data)
        offers[costume] = offer._replace(description=description)
    offered = {name for offer in offers.values() for name in offer.others}
    for folder, folder_names in folders.items():
        if folder not in found:
            warnings += _warn_of_unused_settings(files, folder_names)
    art_file = build_pack(files.shown, offers, set(images) - offered, warnings, only)
    for folder, costume in zip(found, offers, strict=True):
        crop_file = _find_file(folders[folder], CROP)
        if crop_file:
            art_file = add_crop(art_file, costume, files.source(crop_file), files.read(crop_file, MAX_BYTES))
    return art_file


def _warn_of_unused_settings(files: Files, names: list[str]) -> Iterator[Problem]:
    """For the files of a folder that is no costume."""
    hint = "Put it in the folder that holds a costume's pictures."
    for setting, wanted in (("description", DESCRIPTION), ("crop", CROP)):
        name = _find_file(names, wanted)
        if name:
            yield Problem(f"this {setting} is not used", hint, files.source(name))


def _art_files(names: list[str]) -> list[str]:
    """The pictures and the manifests."""
    suffixes = (*IMAGE_SUFFIXES, f"/{PET}", f"/{OLDER_PET}", f"/{CARD}")
    return [name for name in names if f"/{name.lower()}".endswith(suffixes)]


def _find_costumes(
    files: Files, folders: dict[str, list[str]], top: str, warnings: list[Problem]
) -> dict[str, Offer]:
    """What each folder offers, for `top` and the folders directly in it."""
    card = _read_card(files, folders[top])
    if card:  # Its folders sort its assets, and are not costumes.
        return {top: card}
    top_is_pet = _find_pet(files, folders[top]) is not None
    top_sprites = _list_sprites(folders[top])
    has_expressions = any(is_known_label(file) for names in folders.values() for file in _list_sprites(names))
    found = {}
    for folder, names in folders.items():
        if not folder.startswith(top) or folder.count("/") > top.count("/") + 1:
            continue
        pet = _find_pet(files, names)
        if pet:
            manifest = read_manifest(files.source(pet), files.read(pet, MAX_JSON_BYTES))
            found[folder] = pet_offer(files, pet, manifest)
            continue
        sprites = _list_sprites(names)
        is_meant = folder == top or _find_file(names, DESCRIPTION) is not None
        if not sprites or (top_is_pet and not is_meant):  # A pet's folders hold what it was made from.
            continue
        if has_expressions and not is_meant and not _belongs_with(sprites, top_sprites):
            message = "left out: no picture in this folder is named after an expression or a state"
            hint = f"To make it a costume, put a {DESCRIPTION} in it."
            warnings.append(Problem(message, hint, files.source(folder)))
            continue
        named = [(file, Candidate.in_pack(files, name)) for file, name in sprites.items()]
        pictures = choose_pictures(named)
        if pictures:
            warnings += warn_of_unlabelled(named, pictures.values())
            found[folder] = Offer(pictures, others=tuple(sprites.values()))
    return found


def _list_sprites(names: list[str]) -> dict[str, str]:
    """The path of each image in one folder, by its file's name."""
    return {name.rpartition("/")[2]: name for name in names if name.lower().endswith(IMAGE_SUFFIXES)}


def _belongs_with(sprites: dict[str, str], top_sprites: dict[str, str]) -> bool:
    """Beside expressions, a costume has an expression too, or a picture that is named like one of theirs."""
    return any(is_known_label(file) or file in top_sprites for file in sprites)


def _find_pet(files: Files, names: list[str]) -> str | None:
    """The name of a pet's manifest. An `avatar.json` is one only if it has a sprite sheet."""
    pet = _find_file(names, PET)
    older = _find_file(names, OLDER_PET)
    if pet or not older:
        return pet
    if _find_file(names, SHEET):
        return older
    with suppress(InputError):
        if "spritesheetpath" in read_manifest(older, files.read(older, MAX_JSON_BYTES)):
            return older
    return None


def _common_folder(names: list[str]) -> str:
    """The deepest folder that holds them all, so that a folder and a zip of it are the same pack."""
    shared = []
    for parts in zip(*(name.split("/")[:-1] for name in names), strict=False):
        if len(set(parts)) > 1:
            break
        shared.append(f"{parts[0]}/")
    return "".join(shared)


def _find_file(names: list[str], wanted: str) -> str | None:
    """In any letter case, where lower case wins."""
    return max((name for name in names if name.lower().rpartition("/")[2] == wanted), default=None)


def _read_card(files: Files, names: list[str]) -> Offer | None:
    """None where there is no card, or only one that lists no picture and lies among sprites."""
    is_charx = isinstance(files, Archive) and files.shown.lower().endswith(".charx")
    name = _find_file(names, CARD)
    if not name:
        if is_charx:
            raise InputError(Problem(f"the card has no data: a CHARX must hold {CARD}", None, files.shown))
        return None
    card = read_manifest(files.source(name), files.read(name, MAX_JSON_BYTES))
    cover = None
    if isinstance(files, Archive) and files.start > 0:
        cover = Candidate("the picture in front", files.shown, partial(files.front, MAX_IMAGE_BYTES))
    has_sprites = not is_charx and any(file.lower().endswith(IMAGE_SUFFIXES) for file in names)
    if has_sprites and not cover and not list_assets(card):
        return None
    return card_offer(files, name, card, cover)


def _costume_name(folder: str, source: str) -> str:
    if not folder:
        return DEFAULT_COSTUME
    try:
        # macOS stores an accent apart from its letter.
        return costume_name(unicodedata.normalize("NFC", folder))
    except ValueProblem as problem:
        raise InputError(Problem(problem.message, problem.hint, source)) from None


def _no_pictures(files: Files, names: list[str], images: list[str]) -> NoPicturesError:
    message = "it holds no pictures"
    hint = "A pack holds images such as neutral.png and joy.png."
    containers = [name for name in names if name.lower().endswith((".vrm", ".charx", ".zip"))]
    if images:
        message = "no picture in it is named after an expression or a state that can be shown"
        hint = "Name them as neutral.png and joy.png, one folder deep at most, or give a single picture."
    elif containers:
        hint = f"To use {quoted(containers[0])}, give that file itself."
    return NoPicturesError(Problem(message, hint, files.shown))
