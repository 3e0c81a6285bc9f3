"""The folder that `crew export` writes for a member's art: a manifest, and each image named by its hash."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from avatar_dsl.art import Art, Costume
from avatar_dsl.errors import InputError, Problem, ValueProblem, quoted
from avatar_dsl.syntax.files import as_text
from avatar_dsl.worn_art import UNLABELLED, find_closed_label
from selfperception.avatar.art.art_file import ArtFile
from selfperception.avatar.art.crops import check_bust
from selfperception.avatar.art.image_formats import detect_format
from selfperception.avatar.art.images import MAX_IMAGE_BYTES, checked_image
from selfperception.avatar.art.manifests import MANIFEST
from selfperception.avatar.art.paths import read_bytes, within

MAX_MANIFEST_BYTES = 1 << 20

_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp", "GIF": ".gif"}
_NOT_BY_HAND = "Export it again. To change the art, import a pack of images."


def exported_files(art: Art) -> Iterator[tuple[str, bytes]]:
    """Each file's name and bytes. The manifest is last, so a folder that is half written has none."""
    for image_hash in sorted(art.hashes()):
        data = art.image(image_hash)
        yield image_hash + _SUFFIXES[detect_format(data) or "PNG"], data
    yield MANIFEST, f"{art.model_dump_json(indent=2, exclude_defaults=True)}\n".encode()


def remove_copies_with_metadata(folder: Path, art: Art) -> None:
    """Delete each file that an earlier export left here, if it is one of the art's images plus metadata."""
    hashes = art.hashes()
    for file in folder.glob("[0-9a-f]" * 64 + ".*"):
        if file.stem in hashes:
            continue
        with suppress(InputError):  # A file that is not an image is not ours.
            stripped = checked_image(str(file), read_bytes(file, MAX_IMAGE_BYTES))
            if hashlib.sha256(stripped).hexdigest() in hashes:
                file.unlink()


def read_exported(folder: Path, only: str | None = None) -> ArtFile:
    """The art that `exported_files` gave, with its frames guessed anew. Raises `InputError`."""
    source = str(folder / MANIFEST)
    text = as_text(source, read_bytes(within(folder, MANIFEST, source), MAX_MANIFEST_BYTES, source))
    try:
        art = Art.model_validate_json(text)
    except InputError as error:
        raise _refusal(f"{error.problems[0].source}: {error.problems[0].message}", source) from None
    message = next(_find_problems(art), None)
    if message:
        raise _refusal(message, source)
    return ArtFile(_with_checked_images(art, folder, source, only))


def _refusal(message: str, source: str) -> InputError:
    return InputError(Problem(message, _NOT_BY_HAND, source))


def _find_problems(art: Art) -> Iterator[str]:
    """What the data model allows, but no reader of art gives."""
    for name, costume in art.costumes.items():
        for message in _find_costume_problems(costume, is_model=art.model is not None):
            yield f"the costume {quoted(name)} {message}"
    model = art.model
    if model:
        if len(art.costumes) > 1:
            yield "a model has only one costume"
        if len(set(model.presets.values()) - {""}) < len(model.presets):
            yield "each label needs a preset of its own"
        if model.hash is None and (model.presets or art.hashes()):
            yield "a model with no hash was not read, so it has no presets and no thumbnail"


def _find_costume_problems(costume: Costume, is_model: bool) -> Iterator[str]:
    labels = set(costume.pictures)
    if is_model and labels - {UNLABELLED}:
        yield f'is a model\'s, so its only picture is the thumbnail, "{UNLABELLED}"'
    if not is_model and not labels:
        yield "has no picture"
    for label in costume.pictures:
        closed_label = find_closed_label(label)
        if closed_label and closed_label not in labels:
            yield f'has "{label}" without "{closed_label}"'
    for frame in ("bust", "head"):
        left, top, right, bottom = costume.box(frame)
        if left >= right or top >= bottom:
            yield f"has an empty box for the {frame} frame"


def _find_image_file(folder: Path, image_hash: str, source: str) -> Path:
    for suffix in _SUFFIXES.values():
        file = within(folder, image_hash + suffix, source)
        if file.exists():
            return file
    raise _refusal(f"the image {image_hash} is missing from its folder", source)


def _read_unchanged(file: Path, image_hash: str) -> bytes:
    data = read_bytes(file, MAX_IMAGE_BYTES)
    if hashlib.sha256(data).hexdigest() != image_hash:
        raise _refusal("the image has changed since it was exported", str(file))
    return data


def _with_checked_images(art: Art, folder: Path, source: str, only: str | None) -> Art:
    """Pipeline 2.0.0 exported images with their metadata, so their hashes may change here."""
    # These load Pillow, which an import of plain profiles does not need.
    from selfperception.avatar.art.pack import MAX_PICTURES, choose_costumes
    from selfperception.avatar.art.pack_files import Candidate
    from selfperception.avatar.art.pack_images import PackImages
    from selfperception.avatar.art.scanning import keep_any, scan_costume

    if sum(len(costume.pictures) for costume in art.costumes.values()) > MAX_PICTURES:
        raise _refusal(f"too many pictures: the limit for a pack is {MAX_PICTURES:,}", source)
    files = {image_hash: _find_image_file(folder, image_hash, source) for image_hash in sorted(art.hashes())}
    readers = {image_hash: partial(_read_unchanged, file, image_hash) for image_hash, file in files.items()}
    images = PackImages(outlives_files=only is None)
    art = art.with_images(images)
    for name in choose_costumes(art.costumes, only):
        costume = art.costumes[name]
        candidates = {}
        for label, picture in costume.pictures.items():
            file = files[picture.image]
            candidate = Candidate.of_picture(picture, str(file), readers[picture.image])
            candidates[label] = candidate._replace(file=file)
        if not candidates:  # A model with no thumbnail.
            continue
        scan = scan_costume(candidates, images, keep_any)
        updated = _update_costume(costume, scan.costume, name, source, is_model=art.model is not None)
        art = art.with_costume(name, updated)
        try:
            check_bust(art, name, scan.outlines)
        except ValueProblem as problem:
            raise InputError(Problem(problem.message, problem.hint, source)) from None
    return art


def _update_costume(exported: Costume, scanned: Costume, name: str, source: str, is_model: bool) -> Costume:
    for label in exported.pictures:
        if label not in scanned.pictures:
            message = f'in the costume {quoted(name)}, "{label}" and another label show the same picture'
            raise _refusal(message, source)
    fields: dict[str, object] = {"pictures": {label: scanned.pictures[label] for label in exported.pictures}}
    if not is_model:  # A thumbnail is shown whole.
        fields |= {"bust": scanned.bust, "head": scanned.head}
    return exported.model_copy(update=fields)
