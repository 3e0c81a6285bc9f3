"""A look in words: the lines of the block's description, by the table of traits."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import Any

from avatar_dsl.color_names import Part, name_color
from avatar_dsl.declarations import BUILTIN, PROBOS
from avatar_dsl.kind_rules import KIND, get_color_part
from avatar_dsl.kinds import HUMAN, KINDS
from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.reported import SUMMARY_TRAITS
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.trait import Look, are_letters, holds
from avatar_dsl.traits import TRAITS
from avatar_dsl.worn_art import WornArt
from selfperception.projector.fixed_text import LOOK_KEYS
from selfperception.projector.phrases import PHRASES, Phrase, get_phrase
from selfperception.projector.spelling import printable_words

NOT_DESCRIBED = "appearance: not described\n"

_MAX_QUOTED = 600
_NO_MARKERS_OR_QUOTES = str.maketrans('[]"', "()'")
_BEFORE_A_VOWEL = re.compile(r"\ba(?= (?!uni)[aeiou])")


@dataclass(frozen=True, slots=True)
class NamedColor:
    """A colour: `hex` is exact, as `#rrggbb`, and `name` is what a person would call it."""

    name: str
    hex: str

    def __str__(self) -> str:
        return f"{self.name} ({self.hex})"


# It holds only strings. As many objects would lengthen each full garbage collection, while requests wait.
_name_color = lru_cache(maxsize=1 << 17)(name_color)


def named(color: str, part: Part) -> NamedColor:
    return NamedColor(_name_color(color, part), color)


def describe(look: Look, renderer: str = BUILTIN) -> str:
    """A line for each group of traits that has something to tell, each with its line end."""
    text = ""
    for line in _plan_lines(tuple(look), renderer):
        text += _write_line(line, line.read_values(look))
    return text


def alt_text(look: Look, renderer: str = BUILTIN) -> str:
    """The description for a person who cannot see the picture, as one line."""
    sentences = []
    for line in _plan_lines(tuple(look), renderer):
        words = _list_phrases(line, look)
        if words:
            sentences.append(f"{line.key.replace('_', ' ').capitalize()}: {words}.")
    return " ".join(sentences)


def avatar_alt_text(profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None) -> str:
    """As `alt_text`, for any renderer's avatar. Raises `RendererError`."""
    look = resolve(profile, snapshot)
    if profile.renderer == PROBOS and not is_described(look):
        return f"An avatar that is not described. {alt_text(look, PROBOS)}".rstrip()
    if profile.art is None:
        return alt_text(look, profile.renderer)
    description = profile.art.worn(profile.costume).description or "An avatar that is not described"
    if not look:
        return description
    return f"{description.rstrip('.')}. {alt_text(look, profile.art.renderer)}"


def is_described(look: Look) -> bool:
    """Whether anything is known of the appearance of a look that ProbOS draws."""
    return "hair.color" in look or not look.keys().isdisjoint(SUMMARY_TRAITS.values())


@lru_cache(maxsize=1024)
def art_lines(art: WornArt) -> str:
    """What stands in place of the lines from `body` to `outfit`."""
    lines = NOT_DESCRIBED
    if art.description:
        author = "the art's own" if art.is_self_described else "the Captain's"
        lines = f'appearance: "{quotable(art.description)}" ({author} description)\n'
    if art.costume:
        lines += f'costume: "{quotable(art.costume)}"\n'
    return lines


def quotable(text: str) -> str:
    """Someone's words on one line, with nothing that could end the quotation or the block."""
    printable = printable_words(unicodedata.normalize("NFKC", text))
    words = printable.translate(_NO_MARKERS_OR_QUOTES).split()
    return " ".join(words)[:_MAX_QUOTED]


def phrase(name: str, look: Look, renderer: str = BUILTIN) -> str:
    """The words for one of the look's traits. They are empty if it is unknown or goes without saying."""
    row = get_phrase(name, renderer)
    if row.unsaid_when and holds(row.unsaid_when, look):
        return ""
    value = look[name]
    template = _choose_template(row, value)
    for detail in row.details:
        if value in detail.words and not holds(detail.unsaid_when, look):
            template += f", {detail.words[value]}"
    if "{" not in template:
        return template
    color = ""
    if row.color and row.color in look:
        color = value_words(row.color, look)
    return _fill_template(template, value_words(name, look), color, look.get(KIND, HUMAN))


@lru_cache(maxsize=1 << 14)  # Colours are endless, but their names are few.
def _fill_template(template: str, value: str, color: str, kind: str) -> str:
    words = template.format(value, color=color, surface=KINDS[kind].surface)
    return _BEFORE_A_VOWEL.sub("an", " ".join(words.split()))


def value_words(name: str, look: Look) -> str:
    """A trait's value without the words around it, such as "navy" or "lab coat"."""
    trait = TRAITS[name]
    value = look[name]
    if trait.kind == "color":
        return _name_color(value, get_color_part(trait, look.get(KIND, HUMAN)))
    if trait.kind == "colors":
        return _join([_name_color(color, trait.part) for color in value])
    return str(value).replace("_", " ")


def _choose_template(row: Phrase, value: Any) -> str:
    if value is None:
        return ""
    if row.letters and are_letters(value):
        return row.letters
    for limit, words in row.steps:
        if value <= limit:
            return words
    return row.words.get(value, row.wording)


def _join(phrases: list[str]) -> str:
    if len(phrases) < 2:
        return "".join(phrases)
    return f"{', '.join(phrases[:-1])} and {phrases[-1]}"


@dataclass(frozen=True, eq=False)
class _Line:
    key: str
    told: tuple[str, ...]  # The traits that it tells.
    needed: tuple[str, ...]  # The traits that its words depend on.
    read_values: Callable[[Look], Any]
    renderer: str


@lru_cache(maxsize=4096)
def _plan_lines(names: tuple[str, ...], renderer: str) -> list[_Line]:
    """The lines of any look that has these traits."""
    lines = []
    for key in LOOK_KEYS:
        told = [name for name in PHRASES if name in names and TRAITS[name].line == key]
        needed = set(told)
        for name in told:
            needed.update(_list_needed_traits(name, renderer))
        if told:
            needed_in_order = tuple(name for name in names if name in needed)
            lines.append(_make_line(key, tuple(told), needed_in_order, renderer))
    return lines


def _list_needed_traits(name: str, renderer: str) -> list[str]:
    """The other traits that `phrase` reads for this one."""
    row = get_phrase(name, renderer)
    needed = list(row.unsaid_when)
    for detail in row.details:
        needed.extend(detail.unsaid_when)
    if row.color:
        needed.append(row.color)
    if TRAITS[name].part == "skin":
        needed.append(KIND)
    return needed


@cache
def _make_line(key: str, told: tuple[str, ...], needed: tuple[str, ...], renderer: str) -> _Line:
    """A colour is told with the thing that has it, or alone if the line does not tell that thing."""
    told_colors = {PHRASES[name].color for name in told}
    told = tuple(name for name in told if name not in told_colors)
    if len(needed) > 1 and all(PHRASES[name].steps for name in needed):
        return _Line(key, told, needed, partial(_read_step_limits, needed), renderer)
    return _Line(key, told, needed, itemgetter(*needed), renderer)


def _read_step_limits(names: tuple[str, ...], look: Look) -> tuple[float | None, ...]:
    """Several numbers have too many combinations to cache, but their steps have few."""
    limits = []
    for name in names:
        limits.append(_find_step_limit(name, look[name]))
    return tuple(limits)


@lru_cache(maxsize=4096)
def _find_step_limit(name: str, value: float | None) -> float | None:
    if value is None:
        return None
    return next(limit for limit, _ in PHRASES[name].steps if value <= limit)


@lru_cache(maxsize=1 << 14)  # From one turn to the next, most lines stay the same.
def _write_line(line: _Line, values: Any) -> str:
    if len(line.needed) == 1:  # For one name, `itemgetter` gives the bare value.
        values = (values,)
    words = _list_phrases(line, dict(zip(line.needed, values, strict=True)))
    if not words:
        return ""
    return f"{line.key}: {words}\n"


def _list_phrases(line: _Line, look: Look) -> str:
    phrases = [phrase(name, look, line.renderer) for name in line.told]
    phrases = list(filter(None, phrases))
    if line.key == "body":  # Its phrases are a noun and what describes it, not a list of things.
        return ", ".join(phrases)
    return _join(phrases)
