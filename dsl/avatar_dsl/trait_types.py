"""The pydantic type that validates each kind of trait."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo

from avatar_dsl.colors import to_hex
from avatar_dsl.errors import ValueProblem, quoted
from avatar_dsl.hints import hint_for_word
from avatar_dsl.kinds import HUMAN, KINDS, with_article
from avatar_dsl.trait import AUTO, LETTERS_PATTERN, Trait, are_letters, known_words, list_field_words
from avatar_dsl.vocabulary import fold

_NUMBER = re.compile(r"[-+]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?|\.?nan|\.?inf(?:inity)?)")
_BETWEEN_COMMAS = re.compile(r"(?:[^,(]|\([^)]*\)?)+")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_CANONICAL_COLOR = re.compile(r"#[0-9a-f]{6}")


def make_trait_type(trait: Trait) -> Any:
    match trait.kind:
        case "choice":
            words: Any = Literal[list_field_words(trait)]
            if trait.takes_letters:
                words = words | Annotated[str, Field(pattern=f"^{LETTERS_PATTERN}$")]
            return Annotated[words, _check_choice(trait)]
        case "number":
            return Annotated[float, Field(ge=trait.low, le=trait.high), _check_number(trait)]
        case "color":
            return _make_color_type(trait)
        case "colors":
            color: Any = _make_color_type(trait)
            listed = BeforeValidator(lambda value: color_list(trait, value))
            return Annotated[tuple[color, ...], Field(max_length=int(trait.high)), listed]
        case "flag":
            return Annotated[bool, BeforeValidator(lambda value: _read_flag(trait, value))]


def is_auto(written: object) -> bool:
    return isinstance(written, str) and fold(written) == AUTO


def color_list(trait: Trait, value: object) -> Sequence[object]:
    """Colours as a list, where they were given as text or as `none`."""
    if isinstance(value, str):
        colors = [] if fold(value) == "none" else _BETWEEN_COMMAS.findall(value)
        value = [color.strip() for color in colors if color.strip()]
    if not isinstance(value, list | tuple):
        raise ValueProblem(f"expected a list of colours, not {quoted(value)}", "For example: gold, #ffffff.")
    if len(value) > trait.high:
        raise ValueProblem(
            f"{len(value)} {trait.label} are too many", f"An {trait.line} has at most {trait.high}."
        )
    return value


def _make_color_type(trait: Trait) -> Any:
    def validate(value: object) -> str:
        # A stored profile's colours are in this form already.
        if isinstance(value, str) and _CANONICAL_COLOR.fullmatch(value):
            return value
        if trait.is_automatic and is_auto(value):
            return AUTO
        return to_hex(value, trait.part)

    forms = "#rgb, #rrggbb, a name, rgb(...) or hsl(...)"
    if trait.is_automatic:
        forms = f"{AUTO}, {forms}"
    return Annotated[str, Field(description=forms), BeforeValidator(validate)]


def _check_choice(trait: Trait) -> BeforeValidator:
    options = list_field_words(trait)
    known = known_words(trait)
    what = trait.label

    def validate(value: object) -> object:
        if value in options:
            return value
        if trait.takes_letters and type(value) in (str, int) and are_letters(str(value)):
            return str(value)
        if value is None:
            raise ValueProblem(f"the {what} is missing", hint_for_word(trait, value, options))
        if not isinstance(value, str):
            raise ValueProblem(
                f"expected one {what}, not {quoted(value)}", hint_for_word(trait, value, options)
            )
        if fold(value) not in known:
            raise ValueProblem(f"unknown {what} {quoted(value)}", hint_for_word(trait, value, options))
        return known[fold(value)]

    return BeforeValidator(validate)


def _check_number(trait: Trait) -> BeforeValidator:
    what = trait.label

    def validate(value: object, info: ValidationInfo) -> float:
        # The kind is validated first. If it was refused, the height is held only to the widest range.
        kind = info.data.get("kind") if trait.name == "body.height_cm" else None
        low, high = KINDS[kind].heights if kind else (trait.low, trait.high)
        if type(value) is float and low < value <= high:
            return value
        hint = f"Use a number from {low:g} to {high:g}."
        if kind and kind != HUMAN:
            hint = f"Use a number from {low:g} to {high:g} for {with_article(kind)}."
        if isinstance(value, str):
            value = _parse_number(value, trait.unit)
        if isinstance(value, bool) or not isinstance(value, int | float):
            if isinstance(value, list) or (isinstance(value, str) and "," in value):
                hint += " Write decimals with a point."
            raise ValueProblem(f"{what} must be a number, not {quoted(value)}", hint)
        if low <= value <= high:
            return abs(value)  # No -0.
        if isinstance(value, float) and math.isnan(value):
            raise ValueProblem(f"{what} is NaN", hint)
        if isinstance(value, float) and math.isinf(value):
            raise ValueProblem(f"{what} is infinite", hint)
        raise ValueProblem(f"{what} {quoted(value)} is out of range", hint)

    return BeforeValidator(validate)


def _parse_number(text: str, unit: str) -> float | str:
    """Text that is no number stays as it is."""
    digits = text.lower().removesuffix(unit).strip()
    if not _NUMBER.fullmatch(digits):
        return text
    return float(digits.replace(".n", "n").replace(".i", "i"))  # YAML writes .nan and .inf.


def _read_flag(trait: Trait, value: object) -> bool:
    if isinstance(value, int | float) and value in (0, 1):
        return bool(value)
    if isinstance(value, str) and fold(value) in _TRUTHS:
        return _TRUTHS[fold(value)]
    raise ValueProblem(f"{trait.label} cannot be {quoted(value)}", "Use true or false.")
