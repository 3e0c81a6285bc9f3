"""The words for an expression: ours, their synonyms, and the labels that an artist gives to pictures."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from avatar_dsl.traits import TRAITS
from avatar_dsl.vocabulary import fold, spellings

if TYPE_CHECKING:
    from pydantic import ValidationInfo

MAX_LABEL = 30
LABEL_RULE = f"A label is 1 to {MAX_LABEL} letters, digits or underscores, and starts with a letter."

EXPRESSIONS = TRAITS["expression"].values
# Each word that we know, and the expression of ours that it means.
MEANINGS = {**{word: word for word in EXPRESSIONS}, **TRAITS["expression"].spellings}

_SILLYTAVERN = """
    admiration amusement anger annoyance approval caring confusion curiosity desire disappointment disapproval
    disgust embarrassment excitement fear gratitude grief joy love nervousness neutral optimism pride
    realization relief remorse sadness surprise
"""
SILLYTAVERN_LABELS = tuple(_SILLYTAVERN.split())

_CLOSEST = "smile warm approval caring joy sadness sorrow anger annoyance surprise relief worried nervousness"
_BY_CLOSENESS = tuple(dict.fromkeys([*EXPRESSIONS, *_CLOSEST.split(), *sorted(MEANINGS)]))
# For each expression of ours, the words that mean it: itself, and then the closest first.
SYNONYMS = {ours: tuple(word for word in _BY_CLOSENESS if MEANINGS[word] == ours) for ours in EXPRESSIONS}

_KNOWN = spellings(MEANINGS)
_LABEL = re.compile(r"[^\W\d_][^\W_]*(?:_[^\W_]+)*")
_SEPARATORS = re.compile(r"[ \t_-]+")
_BLANK_LETTERS = re.compile("[\u115f\u1160]")  # Unicode counts the Hangul fillers as letters.
_KEYWORDS = ("all", "none")  # They have a meaning of their own in a list of emotions.


def make_label(written: object) -> str | None:
    """The text as a label, in lower case and with "_" between its words. None if it cannot be one.

    A label holds only letters and digits, of any script, so it cannot break a block, a tag or a page.
    """
    if not isinstance(written, str) or len(written) > 4 * MAX_LABEL:
        return None
    if written in MEANINGS:
        return written
    known = _KNOWN.get(fold(written))
    if known:
        return known
    text = unicodedata.normalize("NFKC", written).lower()
    label = _SEPARATORS.sub("_", text).strip("_")
    if len(label) > MAX_LABEL or not _LABEL.fullmatch(label):
        return None
    if fold(label) in _KEYWORDS or _BLANK_LETTERS.search(label):
        return None
    return label


def match_label(written: object, labels: tuple[str, ...] | None) -> str | None:
    """The one of these labels that is meant. If they are None, the art is unread, and any label will do."""
    if labels is None:
        return make_label(written)
    if not labels or not isinstance(written, str):
        return None
    if written in labels:
        return written
    return _index_labels(labels).get(fold(written))


@lru_cache(maxsize=1024)
def _index_labels(labels: tuple[str, ...]) -> dict[str, str]:
    return spellings(reversed(labels))


def sort_labels(labels: Iterable[str]) -> tuple[str, ...]:
    """Known words in the order of our expressions, and then the others by the alphabet."""
    present = set(labels)
    known = [word for words in SYNONYMS.values() for word in words if word in present]
    return (*known, *sorted(present.difference(known)))


class LabelsOfArt(NamedTuple):
    """The context for validating a text that does not hold its art: a fragment, or one that gives a path."""

    labels: tuple[str, ...] | None


def get_art_labels(info: ValidationInfo) -> tuple[str, ...] | None:
    """The labels that the profile which is being validated may name, as `match_label` takes them."""
    art = info.data.get("art")
    if art:
        labels: tuple[str, ...] = art.expression_labels
        return labels
    if isinstance(info.context, LabelsOfArt):
        return info.context.labels
    return ()
