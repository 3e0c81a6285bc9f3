"""What each kind of body can have, by the table of traits. A field is a profile's, such as `hair.style`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from avatar_dsl.color_examples import SKIN
from avatar_dsl.color_names import Part, name_color
from avatar_dsl.kinds import HUMAN, KINDS, get_kind_defaults, with_article
from avatar_dsl.trait import Trait, known_words
from avatar_dsl.traits import BY_PROFILE_FIELD
from avatar_dsl.vocabulary import fold

KIND = "body.kind"
HEIGHT = "body.height_cm"
SKIN_COLOR = "face.skin"
# The group in which a text holds what its kind lacks, for when the look has another kind again.
KEPT = "kept"
KEEPABLE = tuple(field for field, trait in BY_PROFILE_FIELD.items() if trait.kinds or trait.word_kinds)

_WORDS = {field: known_words(trait) for field, trait in BY_PROFILE_FIELD.items() if trait.kind == "choice"}
_TRAIT_DEFAULTS = {field: trait.unset for field, trait in BY_PROFILE_FIELD.items()}
_DEFAULTS = {kind: _TRAIT_DEFAULTS | get_kind_defaults(kind) for kind in KINDS}


def match_trait_word(field: str, written: object) -> str | None:
    """The word that is meant, or None if the field has no such word."""
    if not isinstance(written, str):
        return None
    return _WORDS.get(field, {}).get(fold(written))


def is_default(kind: str, field: str, value: object) -> bool:
    if isinstance(value, list):
        value = tuple(value)
    return bool(_DEFAULTS[kind][field] == value)


def lacks(kind: str, field: str, value: object) -> bool:
    """Whether the kind lacks the trait, or cannot take this word of it."""
    if field not in KEEPABLE:
        return False
    trait = BY_PROFILE_FIELD[field]
    if trait.kinds and kind not in trait.kinds:
        return True
    if not isinstance(value, str) or value not in trait.word_kinds:
        return False
    kinds, _ = trait.word_kinds[value]
    return kind not in kinds


def refusal(kind: str, field: str, written: object) -> tuple[str, str] | None:
    """Why a text cannot give this value to this kind, and a hint. None if it can."""
    word = match_trait_word(field, written)
    if not lacks(kind, field, word):
        return None
    trait = BY_PROFILE_FIELD[field]
    a_kind = with_article(kind)
    if trait.kinds and kind not in trait.kinds:
        owners = "a human" if trait.kinds == (HUMAN,) else "a kind that wears outfits"
        return f"{a_kind} has no {trait.label}", f"Only {owners} has {field}. Remove it, or change body.kind."
    allowed = ", ".join(value for value in trait.values if not lacks(kind, field, value))
    return f'{a_kind} cannot have the {trait.label} "{word}"', f"For {a_kind}, one of: {allowed}."


def get_color_part(trait: Trait, kind: str) -> Part:
    """Whose words name this colour on this kind of body."""
    if trait.part == "skin" and kind != HUMAN:
        return "cloth"
    return trait.part


def height_in_range(kind: str, height: float) -> float:
    low, high = KINDS[kind].heights
    return float(min(high, max(low, height)))


def moved_defaults(values: Mapping[str, Any], new_kind: str) -> dict[str, Any]:
    """The new kind's default for each trait that is still at the old kind's, or that does not suit it."""
    defaults = get_kind_defaults(new_kind)
    old_kind = values[KIND]
    moved = {field: defaults[field] for field in defaults if is_default(old_kind, field, values[field])}
    if (old_kind == HUMAN) == (new_kind == HUMAN):
        return moved
    is_skin_tone = name_color(values[SKIN_COLOR], "skin") in SKIN
    # On a person, a cat's black or a robot's yellow would be a caricature.
    if new_kind == HUMAN and not is_skin_tone:
        moved[SKIN_COLOR] = defaults[SKIN_COLOR]
    # A person's skin tone was not chosen as a colour for fur, scales or a sheet.
    if old_kind == HUMAN and is_skin_tone:
        moved[SKIN_COLOR] = defaults[SKIN_COLOR]
    return moved


def schema_conditions() -> list[dict[str, Any]]:
    """JSON Schema's conditions for what each kind refuses."""
    return [{"if": _schema_of_kind(kind), "then": _schema_of_limits(kind)} for kind in KINDS]


def _schema_of_kind(kind: str) -> dict[str, Any]:
    body: dict[str, Any] = {"properties": {"kind": {"const": kind}}}
    if kind == HUMAN:  # A profile that names no kind is a human's.
        return {"properties": {"body": body}}
    return {"properties": {"body": body | {"required": ["kind"]}}, "required": ["body"]}


def _schema_of_limits(kind: str) -> dict[str, Any]:
    low, high = KINDS[kind].heights
    rules: dict[str, Any] = {HEIGHT: {"minimum": low, "maximum": high}}
    for field in KEEPABLE:
        refused_words = [word for word in BY_PROFILE_FIELD[field].word_kinds if lacks(kind, field, word)]
        if lacks(kind, field, None):
            rules[field] = False
        elif refused_words:
            rules[field] = {"not": {"enum": refused_words}}
    if "hair.color" in rules:
        rules["hair.color_hsl"] = False
    groups: dict[str, Any] = {}
    for field, rule in rules.items():
        group, _, key = field.partition(".")
        groups.setdefault(group, {"properties": {}})["properties"][key] = rule
    return {"properties": groups}
