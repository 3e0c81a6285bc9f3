"""The Captain's list of the emotions that an agent may tag, and reading it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo, WithJsonSchema

from avatar_dsl.emotions import CUSTOM, MAX_NAME
from avatar_dsl.errors import ValueProblem, quoted
from avatar_dsl.expression_labels import EXPRESSIONS, get_art_labels, match_label, sort_labels
from avatar_dsl.kind_rules import match_trait_word
from avatar_dsl.vocabulary import fold, spellings, suggestion

ALLOWED = "allowed_emotions"  # The profile's field.
ALL = "all"  # How a text says that there is no limit.
NONE = "none"  # How a text may give an empty list.
MAX_ALLOWED = 100


def parse_allowed_emotions(
    written: object, custom: Collection[str], labels: tuple[str, ...] | None = ()
) -> tuple[str, ...] | None:
    """Each name once, in a fixed order, or None for no limit. Raises `ValueProblem`.

    It takes a list, or text with commas. `custom` names the profile's custom emotions, and `labels` are its
    art's, as `match_label` takes them. Beside labels, "all" stands for all that need not be listed.
    """
    if written is None:
        return None
    words = _list_words(written)
    keywords = [fold(word) for word in words]
    if keywords == [ALL]:
        return None
    if keywords == [NONE]:
        return ()
    others = [word for word in words if fold(word) != ALL]
    if ALL in keywords and others and all(_may_need_listing(word, labels) for word in others):
        return (ALL, *sort_labels(_find_name(word, (), labels) for word in others))
    return sort_labels(_find_name(word, custom, labels) for word in words)


def _may_need_listing(word: str, labels: tuple[str, ...] | None) -> bool:
    label = match_label(word, labels)
    return label is not None and label not in EXPRESSIONS


def format_allowed_emotions(allowed: Sequence[str] | None) -> str:
    if allowed is None:
        return ALL
    return ", ".join(allowed) or NONE


def _list_words(written: object) -> list[str]:
    hint = f'For example: happy, concerned. "{ALL}" sets no limit, and "{NONE}" allows no emotion.'
    if isinstance(written, str):
        written = written.strip().removesuffix(",").split(",")
    if not isinstance(written, list | tuple | set | frozenset):
        raise ValueProblem(f"expected a list of emotions, not {quoted(written)}", hint)
    if len(written) > MAX_ALLOWED:
        raise ValueProblem(f"{len(written):,} emotions are too many", f"The limit is {MAX_ALLOWED}.")
    for word in written:
        if not isinstance(word, str) or not word.strip():
            raise ValueProblem(f"expected an emotion's name, not {quoted(word)}", hint)
    return [word.strip() for word in written]


def _find_name(word: str, custom: Collection[str], labels: tuple[str, ...] | None) -> str:
    """A custom emotion comes before an expression of the same name, as it does in a tag."""
    if fold(word) in (ALL, NONE):
        raise ValueProblem(
            f"{quoted(word)} cannot be listed with other emotions", "Remove it, or the others."
        )
    if word in custom:
        return word
    name = match_label(word, labels) or match_trait_word("expression_resting", word)
    name = name or spellings(custom).get(fold(word))
    if name is None:
        known = dict.fromkeys((*(labels or ()), *EXPRESSIONS, *custom))
        raise ValueProblem(f"unknown emotion {quoted(word)}", suggestion(word, known))
    return name


def _validate(written: object, info: ValidationInfo) -> tuple[str, ...] | None:
    return parse_allowed_emotions(written, info.data.get(CUSTOM, ()), get_art_labels(info))


_NAME_SCHEMA = {"type": "string", "maxLength": MAX_NAME, "examples": list(EXPRESSIONS)}
_SCHEMA = {
    "description": "What the agent may tag. By default, every emotion, and no custom label of its art",
    "anyOf": [
        {"type": "array", "items": _NAME_SCHEMA, "maxItems": MAX_ALLOWED},
        {"enum": [ALL, NONE, None]},
    ],
}
AllowedEmotions = Annotated[tuple[str, ...] | None, BeforeValidator(_validate), WithJsonSchema(_SCHEMA)]
