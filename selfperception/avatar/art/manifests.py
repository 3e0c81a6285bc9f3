"""The names of manifests, and the JSON of a character card or a pet."""

from __future__ import annotations

from avatar_dsl.errors import InputError, Problem, quoted
from avatar_dsl.syntax.document import Pairs, SourceText
from avatar_dsl.syntax.files import decode
from avatar_dsl.syntax.json_text import parse_json
from avatar_dsl.vocabulary import fold

MANIFEST = "art.manifest"  # Of exported art. `crew import` would take a .json file for a profile.
CARD = "card.json"
PET = "pet.json"
OLDER_PET = "avatar.json"  # Codex still reads it. Other programs use this name too.
SHEET = "spritesheet.webp"  # A pet's, unless its manifest names another.
MAX_JSON_BYTES = 32 << 20  # A card may hold its pictures as data URLs.
MAX_VALUES = 500_000


def read_manifest(source: str, data: bytes) -> dict[str, object]:
    """The top level of the JSON, as `folded_fields` gives it. Raises `InputError`."""
    text = decode(source, data)
    if not text.strip():
        raise InputError(Problem("the file is empty", None, source))
    # Parsed, many small values take many times the memory of their text.
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise InputError(Problem(f"too large: the limit is {MAX_VALUES:,} commas and brackets", None, source))
    value = parse_json(SourceText(source, text)).data
    if not isinstance(value, Pairs):
        raise InputError(Problem(f"expected a JSON object, not {quoted(value)}", None, source))
    return folded_fields(value)


def folded_fields(value: object) -> dict[str, object]:
    """An object's values that are not null, by their folded keys. Anything else has none."""
    if not isinstance(value, Pairs):
        return {}
    return {fold(key): item for key, item in value.items() if item is not None}


def stripped_text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""
