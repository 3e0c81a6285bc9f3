"""The Captain's crop of a costume, kept in a small text file beside the art."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from avatar_dsl.art import Art, Crop
from avatar_dsl.errors import InputError, Problem, ValueProblem, quoted
from avatar_dsl.syntax.files import MAX_BYTES, as_text
from avatar_dsl.vocabulary import suggestion
from selfperception.avatar.art.art_file import ArtFile
from selfperception.avatar.art.box_text import NUMBER, Box, parse_box
from selfperception.avatar.art.paths import find_ignoring_case, read_bytes

if TYPE_CHECKING:
    from selfperception.avatar.art.framing import Outline

CROP = "crop.txt"

_FRAMES = ("bust", "head")
_SETTING = re.compile(r"[\"']?([^\s:=\"']*)[\"']?\s*[:=]?(.*)", re.DOTALL)


def add_crop_beside(art_file: ArtFile, path: Path, name: str | None = None) -> ArtFile:
    """With the crop in `NAME.crop.txt` beside `NAME.ext`, or in the file `name` beside it, if there is one.

    It is for the default costume. Raises `InputError`.
    """
    file = find_ignoring_case(path.parent, name or f"{path.stem}.{CROP}")
    if not file:
        return art_file
    return add_crop(art_file, art_file.art.costume_named(None), str(file), read_bytes(file, MAX_BYTES))


def add_crop(art_file: ArtFile, costume: str, source: str, data: bytes) -> ArtFile:
    """With the crop in `data`, the bytes of a crop file. Raises `InputError`."""
    if costume in art_file.unread:
        return art_file
    crop = parse_crop(source, data)
    art = art_file.art.cropped(costume, crop)
    try:
        check_bust(art, costume, art_file.outlines.get(costume))
    except ValueProblem as problem:
        raise InputError(Problem(problem.message, problem.hint, source)) from None
    return replace(art_file, art=art)


def parse_crop(source: str, data: bytes) -> Crop:
    """A line for each frame, such as `head: 25 0 75 40`. Raises `InputError`."""
    boxes: dict[str, Box | None] = {}
    text = unicodedata.normalize("NFKC", as_text(source, data))
    for number, line in enumerate(text.split("\n"), 1):
        setting = line.partition("#")[0].strip().strip("\"'")
        if not setting:
            continue
        try:
            frame, box = _parse_setting(setting)
            if frame in boxes:
                raise ValueProblem(f"{frame} is set twice", "Keep one of the lines.")
        except ValueProblem as problem:
            raise InputError(Problem(problem.message, problem.hint, source, number)) from None
        boxes[frame] = box
    return Crop(bust=boxes.get("bust"), head=boxes.get("head"))


def check_bust(art: Art, costume: str, outlines: Mapping[str, Outline] | None = None) -> None:
    """Raises `ValueProblem` if two pictures look the same in the Captain's bust, since the block tells which
    is shown. Without `outlines`, it needs the art's images.
    """
    bust = art.costumes[costume].crop.bust
    if bust is None:
        return

    from selfperception.avatar.art import pack_cache
    from selfperception.avatar.art.framing import find_hidden_difference, outline_costume

    pictures = art.costumes[costume].model_dump_json(include={"pictures"})
    passed = pack_cache.name_facts([pictures, bust])
    if pack_cache.read_entry(passed) is not None:
        return
    alike = find_hidden_difference(bust, outlines or outline_costume(art.costumes[costume], art.image))
    if alike:
        message = f"in this bust, {quoted(alike[0])} and {quoted(alike[1])} would look the same"
        raise ValueProblem(message, "Widen the bust until it shows how they differ, or remove one of them.")
    pack_cache.write_entry(passed, b"")


def _parse_setting(setting: str) -> tuple[str, Box | None]:
    written, box = _SETTING.findall(setting)[0]
    frame = written.lower()
    if frame == "card":
        raise ValueProblem("the card is always the whole picture", "Set bust or head.")
    if NUMBER.match(frame):
        raise ValueProblem("the line names no frame", 'Start it with "bust:" or "head:".')
    if frame not in _FRAMES:
        raise ValueProblem(f"unknown frame {quoted(written)}", suggestion(frame, _FRAMES))
    return frame, parse_box(box)
