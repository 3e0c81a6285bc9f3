"""Which label a picture's name gives, and which of several pictures for one label is chosen."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from avatar_dsl.errors import Problem, quoted
from avatar_dsl.expression_labels import LABEL_RULE, MEANINGS, make_label, sort_labels
from avatar_dsl.vocabulary import fold, spellings
from avatar_dsl.worn_art import IDLE, NEUTRAL, STATES, UNLABELLED, find_closed_label, find_synonym, talking
from selfperception.avatar.art.image_formats import FORMATS, IMAGE_SUFFIXES
from selfperception.avatar.art.pack_files import Candidate

_KNOWN = spellings((*MEANINGS, *STATES, UNLABELLED)) | {"default": UNLABELLED}
_TALKING = re.compile(r"(?P<expression>.*)(?:talking|speaking)")
_CUSTOM_TALKING = re.compile(r"(?P<expression>.+)[-_. ](?:talking|speaking)")  # So not "stalking".
_END_OF_LABEL = re.compile(r"[-.]|\Z")
_NUMBER = re.compile(r"[_ ]+[0-9]+\Z|[_ ]*\([0-9]+\)\Z")  # As in `joy_01` and `joy (2)`.
_MAX_STEM = 100


class _Rank(NamedTuple):
    """Of several pictures for one label, the one with the lowest rank is chosen."""

    is_refused_format: bool
    is_other_spelling: bool
    variant_length: int
    variant: str  # What follows the label in the name, as in `joy-2`.
    format_index: int
    name: str


def choose_pictures(
    named: list[tuple[str, Candidate]], icon: Candidate | None = None
) -> dict[str, Candidate]:
    """The picture for each label, or none if no picture could be shown at rest.

    `named` has each under its file's or asset's name, and `icon` is a card's. A lone picture is always shown.
    """
    pictures = _assign_labels(named, icon)
    if any(label in _KNOWN.values() for label in pictures):
        return pictures
    if len(named) == 1:
        return {UNLABELLED: named[0][1]}
    return {}


def is_known_label(name: str) -> bool:
    """Whether a file or an asset is named after an expression or a state that we know."""
    ranked = _rank(name)
    return ranked is not None and not is_custom(ranked[0])


def is_custom(label: str) -> bool:
    """Whether it is the artist's own word, or the talking picture of one."""
    return (find_closed_label(label) or label) not in _KNOWN.values()


def order_labels(labels: Iterable[str]) -> list[str]:
    """Of two labels with the same picture, the earlier one is kept."""
    present = sort_labels(labels)
    known = [label for label in present if label in MEANINGS]
    closest = [label for label in known if label == find_synonym(label, known)]
    custom = [label for label in present if is_custom(label) and not find_closed_label(label)]
    order = [*closest, *known, *map(talking, known), *STATES, UNLABELLED, *custom, *map(talking, custom)]
    return [label for label in dict.fromkeys(order) if label in present]


def can_be_shown(label: str, beside: Iterable[str]) -> bool:
    """Whether any look chooses this label in a costume that has these others."""
    others = set(beside)
    closed_label = find_closed_label(label)
    if closed_label:
        return closed_label in others
    if label == IDLE:
        return others.isdisjoint(MEANINGS)
    if label == UNLABELLED:
        return others.isdisjoint((*MEANINGS, IDLE))
    return True


def is_optional(label: str, beside: Collection[str]) -> bool:
    """Whether the costume does without this picture if it is unreadable: it may be a stray, or a synonym."""
    return bool(beside) and (is_custom(label) or find_synonym(label, beside) is not None)


def warn_of_unlabelled(named: Iterable[tuple[str, Candidate]], chosen: Iterable[Candidate]) -> list[Problem]:
    """One warning for the pictures that are left out because their names give no label."""
    shown = {picture.source for picture in chosen}
    left_out = [(name, picture) for name, picture in named if not _rank(name) and picture.source not in shown]
    if not left_out:
        return []
    name, picture = left_out[0]
    message = f"this picture is never shown, since {quoted(name)} gives no label"
    if len(left_out) > 1:
        message += f", and nor do {len(left_out) - 1:,} more names"
    return [Problem(message, LABEL_RULE, picture.source)]


def _assign_labels(named: Iterable[tuple[str, Candidate]], icon: Candidate | None) -> dict[str, Candidate]:
    ranked = []
    for name, picture in named:
        found = _rank(name)
        if found:
            label, rank = found
            ranked.append((rank, label, picture))
    chosen: dict[str, Candidate] = {}
    spelled: dict[str, str] = {}  # `heart_eyes` and `hearteyes` are one label.
    for _, label, picture in sorted(ranked, key=lambda entry: entry[0]):
        closed_label = find_closed_label(label)
        word = closed_label or label
        word = spelled.setdefault(fold(word), word)
        chosen.setdefault(talking(word) if closed_label else word, picture)
    if icon:
        chosen.setdefault(UNLABELLED, icon)
    has_face = any((find_closed_label(label) or label) in MEANINGS for label in chosen)
    resting = chosen.get(IDLE) or chosen.get(UNLABELLED)
    if has_face and resting:
        chosen.setdefault(NEUTRAL, resting)
    _pair_talking_pictures(chosen)
    return chosen


def _pair_talking_pictures(chosen: dict[str, Candidate]) -> None:
    """Without a `happy`, `happy_talking` goes with a synonym such as `joy`."""
    for word in sort_labels(MEANINGS):
        synonym = find_synonym(word, chosen)
        if synonym and talking(word) in chosen and word not in chosen:
            chosen.setdefault(talking(synonym), chosen.pop(talking(word)))


def _rank(name: str) -> tuple[str, _Rank] | None:
    """The label that the name gives, and the picture's rank. None if it gives no label."""
    stem, _, suffix = name.lower().rpartition(".")
    if f".{suffix}" not in IMAGE_SUFFIXES:
        stem = name.lower()
        suffix = FORMATS[0]
    found = _split_label(stem[:_MAX_STEM])
    if not found:
        return None
    label, word = found
    variant = stem[len(word) :]
    format_index = IMAGE_SUFFIXES.index(f".{suffix}")
    is_other_spelling = fold(word) != fold(label)
    return label, _Rank(suffix not in FORMATS, is_other_spelling, len(variant), variant, format_index, name)


def _split_label(stem: str) -> tuple[str, str] | None:
    """The label, and the start of the name that gives it."""
    starts = [_NUMBER.sub("", stem[: end.start()]) for end in _END_OF_LABEL.finditer(stem)]
    # A word that we know may hold a dash, as `gentle-smile` does, or be followed by digits, as in `joy2`.
    for start in reversed(starts):
        word = start.rstrip("0123456789")
        label = _read_known_label(word)
        if label:
            return label, word
    own_word = starts[0]
    for start in starts[:2]:
        match = _CUSTOM_TALKING.fullmatch(start)
        if match and own_word.startswith(match["expression"]):
            expression = make_label(match["expression"])
            if expression and not _is_reserved(expression):
                return talking(expression), start
            return None
    label = make_label(own_word)
    if not label or _is_reserved(label):
        return None
    return label, own_word


def _read_known_label(word: str) -> str | None:
    folded = fold(word.replace(".", ""))
    match = _TALKING.fullmatch(folded)
    if not match:
        return _KNOWN.get(folded)
    expression = _KNOWN.get(match["expression"] or NEUTRAL)
    if expression and expression in MEANINGS:
        return talking(expression)
    return None


def _is_reserved(label: str) -> bool:
    """Whether a custom label would be taken for a state or for a talking picture."""
    return label in (*STATES, UNLABELLED) or bool(find_closed_label(label))
