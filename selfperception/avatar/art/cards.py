"""The pictures of a character card: PNG, JSON or CHARX. Nothing else of a card is kept."""

from __future__ import annotations

import base64
import re
import zlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from avatar_dsl.errors import InputError, Problem, quoted
from avatar_dsl.syntax.document import Pairs
from avatar_dsl.worn_art import UNLABELLED
from selfperception.avatar.art.descriptions import shorten_own_description
from selfperception.avatar.art.image_formats import IMAGE_SUFFIXES, PNG_START, png_chunks
from selfperception.avatar.art.images import refusing_damage
from selfperception.avatar.art.labels import (
    choose_pictures,
    is_known_label,
    warn_of_unlabelled,
)
from selfperception.avatar.art.manifests import MAX_JSON_BYTES, folded_fields, read_manifest, stripped_text
from selfperception.avatar.art.pack import Offer
from selfperception.avatar.art.pack_files import MAX_FILES, Candidate, Files
from selfperception.avatar.art.paths import is_web_address, web_address_problem
from selfperception.avatar.art.svg import draw_svg, is_svg

_EMBEDDED = re.compile("embeded://|embedded://|__asset:")
_ASSET_CHUNK = "chara-ext-asset_"
_EMOTIONS = ("emotion", "expression")
_RISU_STORED = re.compile("[0-9a-fA-F]{64}")  # The hash of a file that stayed in RisuAI's own storage.
_MAX_NAMED = 5  # Of the missing pictures, in a warning.

Embedded = Callable[[str], Candidate | None]  # Gives the file that a card holds under a path, if it does.


class Asset(NamedTuple):
    name: str
    uri: str
    is_icon: bool = False


def picture_offer(source: str, name: str, data: bytes) -> Offer:
    """A single picture, or the card that a PNG holds. Raises `InputError`."""
    if is_svg(name, data):
        drawn = draw_svg(source, data)
        picture = Candidate(name, source, partial(bytes, drawn.png))
        return Offer({UNLABELLED: picture}, own_description=shorten_own_description(drawn.description))
    cover = Candidate(name, source, partial(bytes, data))
    with refusing_damage(source):
        texts = _read_text_chunks(data) if data.startswith(PNG_START) else {}
    key = "ccv3" if "ccv3" in texts else "chara"
    if key not in texts:
        return Offer({UNLABELLED: cover})

    def embedded(path: str) -> Candidate | None:
        text = texts.get(f"{_ASSET_CHUNK}:{path}".lower()) or texts.get(f"{_ASSET_CHUNK}{path}".lower())
        if text is None:
            return None
        return Candidate(path, f"{source}/{path}", partial(_from_base64, text, f"{source}/{path}"))

    try:
        card = read_manifest(source, _from_base64(texts[key], source))
    except InputError as error:
        hint = "Export the card again, or save its picture without the card."
        message = f"the card has no data that can be read in its {key} chunk: {error.problems[0].message}"
        raise InputError(Problem(message, hint, source)) from None
    return _card_offer(source, card, embedded, cover)


def card_offer(files: Files, name: str, card: dict[str, object], cover: Candidate | None = None) -> Offer:
    """The card whose JSON is the file `name`. Raises `InputError`.

    `cover` is the picture in front of a CHARX.
    """

    def embedded(path: str) -> Candidate | None:
        picture = Candidate.named_by(files, name, path)
        return picture if files.holds(picture.name) else None

    return _card_offer(files.source(name), card, embedded, cover)


def list_assets(card: dict[str, object]) -> list[Asset]:
    """The icons and emotions that a card lists."""
    data = folded_fields(card.get("data"))
    assets = []
    for fields in map(folded_fields, _as_list(data.get("assets"))):
        kind = stripped_text(fields.get("type")).lower()
        if kind in ("icon", *_EMOTIONS):
            name = stripped_text(fields.get("name"))
            assets.append(Asset(name, stripped_text(fields.get("uri")), is_icon=kind == "icon"))
    risu = folded_fields(folded_fields(data.get("extensions")).get("risuai"))
    return assets + _list_risu_assets(risu)


def _list_risu_assets(risu: dict[str, object]) -> list[Asset]:
    """Each entry has a name, the picture, and perhaps its file's name or suffix.

    SillyTavern makes a sprite of every additional asset. They include scenery and sounds, so we take only
    pictures that are named after an expression or a state.
    """
    assets = []
    for key in ("emotions", "additionalassets"):
        for entry in _as_list(risu.get(key)):
            name, content, file, *_ = [*map(stripped_text, _as_list(entry)), "", "", ""]
            is_picture = not file or f".{file}".lower().endswith(IMAGE_SUFFIXES)
            if content and (key == "emotions" or (is_picture and is_known_label(name))):
                assets.append(Asset(name, _risu_uri(content)))
    return assets


def _risu_uri(content: str) -> str:
    if ":" in content[:20]:  # No base64 has one.
        return content
    if _RISU_STORED.fullmatch(content):
        return f"__asset:{content}"
    return f"data:;base64,{content}"


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _card_offer(source: str, card: dict[str, object], embedded: Embedded, cover: Candidate | None) -> Offer:
    data = card.get("data", None if "spec" in card else card)  # V1 has its fields at the top.
    if not (isinstance(data, Pairs | dict) and data.items()):
        raise InputError(Problem("the card has no data", "Export the card again.", source))
    assets = list_assets(card)
    if len(assets) > MAX_FILES:
        raise InputError(Problem(f"too many pictures: the limit for a card is {MAX_FILES:,}", None, source))
    icons: list[tuple[str, Candidate]] = []
    emotions: list[tuple[str, Candidate]] = []
    warnings = []
    missing = []
    for name, uri, is_icon in assets:
        prefix = _EMBEDDED.match(uri.lower())
        if prefix:
            picture = embedded(uri[prefix.end() :])
        elif uri[:5].lower() == "data:":
            picture = Candidate(name, f"{source}: {name}", partial(from_data_url, uri, f"{source}: {name}"))
        elif uri.lower().startswith("ccdefault:") or not uri:
            if not cover or not is_icon:  # The card's own picture is not known to show an emotion.
                continue
            picture = cover
        elif is_web_address(uri):
            hint = "Export the card as CHARX or PNG, with its pictures inside."
            warnings.append(Problem(web_address_problem(uri, source).message, hint, source))
            continue
        else:
            picture = embedded(uri)
        if picture is None:
            missing.append(name or uri)
        elif is_icon:
            icons.append((name, picture))
        else:
            emotions.append((name, picture))
    if missing:
        warnings.append(_missing_pictures(missing, source))
    pictures = choose_pictures(emotions, _choose_icon(icons) or cover)
    if not pictures:
        hint = "Give the card's PNG or CHARX file, or a folder of its sprites."
        raise InputError(*warnings, Problem("the card has no picture that we can show", hint, source))
    warnings += warn_of_unlabelled(emotions, pictures.values())
    others = tuple(picture.name for _, picture in (*icons, *emotions))
    return Offer(pictures, others=others, warnings=tuple(warnings))


def _missing_pictures(names: list[str], source: str) -> Problem:
    listed = ", ".join(map(quoted, names[:_MAX_NAMED]))
    if len(names) > _MAX_NAMED:
        listed += f" and {len(names) - _MAX_NAMED:,} more"
    hint = "Export the card again, with its pictures inside."
    return Problem(f"left out: the card does not hold the picture for {listed}", hint, source)


def _choose_icon(icons: list[tuple[str, Candidate]]) -> Candidate | None:
    """The icon named "main", or else the first."""
    for name, icon in icons:
        if name.lower() == "main":
            return icon
    return icons[0][1] if icons else None


def _read_text_chunks(png: bytes) -> dict[str, bytes]:
    """The text chunks that belong to a card, by their keywords in lower case."""
    texts = {}
    room = MAX_JSON_BYTES
    for kind, chunk in png_chunks(png):
        if kind not in (b"tEXt", b"zTXt", b"iTXt"):
            continue
        keyword, _, text = bytes(chunk[8:-4]).partition(b"\0")
        key = keyword.decode("latin-1").lower()
        if key not in ("ccv3", "chara") and not key.startswith(_ASSET_CHUNK):
            continue
        is_compressed = False
        if kind == b"zTXt":
            is_compressed = True
            text = text[1:]  # After the method of compression.
        elif kind == b"iTXt":
            is_compressed = bool(text[0])
            text = text[2:].split(b"\0", 2)[2]  # After the language and the translated keyword.
        if is_compressed:
            try:
                text = zlib.decompressobj().decompress(text, max(room, 1))
            except zlib.error:
                text = b""
            room -= len(text)
        texts[key] = text
    return texts


def from_data_url(url: str, source: str) -> bytes:
    header, _, text = url.partition(",")
    data = unquote_to_bytes(text.encode(errors="replace"))
    if "svg" in header.lower() and "base64" not in header.lower():
        return data
    return _from_base64(data, source)


def _from_base64(text: bytes, source: str) -> bytes:
    try:
        return base64.b64decode(text + b"==", b"-_")  # Some programs leave out the padding.
    except ValueError:
        raise InputError(Problem("the base64 text is cut off or damaged", None, source)) from None
