"""The folder that `crew export` writes for a member's art: a manifest, and each image named by its hash."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from avatar_dsl.art import Art, Costume
from avatar_dsl.declarations import RendererError
from avatar_dsl.syntax.files import as_text
from avatar_dsl.worn_art import EXPRESSIONS, UNLABELLED, talking
from avatar_errors import InputError, Problem, quoted
from selfperception.art.art_file import ArtFile
from selfperception.art.image_formats import format_of
from selfperception.art.images import MAX_IMAGE_BYTES, cell_of, checked_and_decoded
from selfperception.art.paths import read_bytes, within

# `crew import` takes files that end in .json, .yaml and their like for profiles.
MANIFEST = "art.manifest"
MAX_MANIFEST_BYTES = 2 << 20

_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp", "GIF": ".gif"}
_NOT_BY_HAND = "Export it again. To change the art, import a pack of images."


def exported_files(art: Art) -> Iterator[tuple[str, bytes]]:
    """Each file's name and bytes. The manifest is last, so a folder that is half written has none."""
    for image_hash in sorted(art.hashes()):
        data = art.image(image_hash)
        yield image_hash + _SUFFIXES[format_of(data) or "PNG"], data
    yield MANIFEST, f"{art.model_dump_json(indent=2, exclude_defaults=True)}\n".encode()


def read_exported(folder: Path) -> ArtFile:
    """The art that `exported_files` gave. Raises `InputError`. One image is in memory at a time."""
    source = str(folder / MANIFEST)
    text = as_text(source, read_bytes(within(folder, MANIFEST, source), MAX_MANIFEST_BYTES, source))
    try:
        art = Art.model_validate_json(text)
    except InputError as error:
        raise _refusal(f"{error.problems[0].source}: {error.problems[0].message}", source) from None
    if fault := next(_faults(art), None):
        raise _refusal(fault, source)
    files = {image_hash: _file_of(folder, image_hash, source) for image_hash in sorted(art.hashes())}
    _check_pictures(art, files, source)
    return ArtFile(art.with_images(_Files(files)))


@dataclass(frozen=True)
class _Files:
    files: Mapping[str, Path]

    def __call__(self, image_hash: str) -> bytes:
        try:
            return _image(self.files[image_hash], image_hash)
        except InputError as error:
            raise RendererError(str(error)) from None


def _refusal(message: str, source: str) -> InputError:
    return InputError(Problem(message, _NOT_BY_HAND, source))


def _faults(art: Art) -> Iterator[str]:
    """What the data model allows, but no reader of art gives."""
    for name, costume in art.costumes.items():
        for fault in _costume_faults(costume, is_model=art.model is not None):
            yield f"the costume {quoted(name)} {fault}"
    if model := art.model:
        if len(art.costumes) > 1:
            yield "a model has only one costume"
        if len(set(model.presets.values()) - {""}) < len(model.presets):
            yield "each label needs a preset of its own"
        if model.hash is None and (model.presets or art.hashes()):
            yield "a model with no hash was not read, so it has no presets and no thumbnail"


def _costume_faults(costume: Costume, is_model: bool) -> Iterator[str]:
    labels = set(costume.pictures)
    if is_model and labels - {UNLABELLED}:
        yield f'is a model\'s, so its only picture is the thumbnail, "{UNLABELLED}"'
    if not is_model and not labels:
        yield "has no picture"
    for expression in EXPRESSIONS:
        if talking(expression) in labels and expression not in labels:
            yield f'has "{talking(expression)}" without "{expression}"'
    for frame, (left, top, right, bottom) in (("bust", costume.bust), ("head", costume.head)):
        if left >= right or top >= bottom:
            yield f"has an empty box for the {frame} frame"


def _file_of(folder: Path, image_hash: str, source: str) -> Path:
    for suffix in _SUFFIXES.values():
        if (file := within(folder, image_hash + suffix, source)).exists():
            return file
    raise _refusal(f"the image {image_hash} is missing from its folder", source)


def _image(file: Path, image_hash: str) -> bytes:
    data = read_bytes(file, MAX_IMAGE_BYTES)
    if hashlib.sha256(data).hexdigest() != image_hash:
        raise _refusal("the image has changed since it was exported", str(file))
    return data


def _check_pictures(art: Art, files: Mapping[str, Path], source: str) -> None:
    """Each image is decoded once, for all the pictures that it holds."""
    labels: dict[tuple[str, object], str] = {}
    for image_hash, file in files.items():
        data = _image(file, image_hash)
        kept, image = checked_and_decoded(str(file), data)
        if kept != data:
            raise _refusal("the image holds metadata, which no exported image does", str(file))
        for name, costume in art.costumes.items():
            for label, picture in costume.pictures.items():
                if picture.image != image_hash:
                    continue
                try:
                    cell_of(image, picture, picture.frames - 1)
                except InputError:
                    message = f'in the costume {quoted(name)}, a cell of "{label}" lies outside its sheet'
                    raise _refusal(message, source) from None
                shown = cell_of(image, picture)
                other = labels.setdefault((name, (shown.size, hashlib.sha256(shown.tobytes()).digest())), label)
                if other != label:
                    message = f'in the costume {quoted(name)}, "{other}" and "{label}" show the same picture'
                    raise _refusal(message, source)
