"""A look in words: the lines of the block's description, by the table of traits."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from avatar_dsl.color_names import Part, name_of
from avatar_dsl.kinds import DRESSED, HUMAN, KINDS
from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.trait import Look, Trait, holds
from avatar_dsl.traits import BY_PROFILE_FIELD, TRAITS
from avatar_dsl.worn_art import WornArt
from selfperception.projector.spelling import printable_words

UNKNOWN = "unknown"

_TAME = str.maketrans('[]"', "()'")
_HEX_CODE = re.compile(r" \(#\w+\)")
_LINES = list(dict.fromkeys(trait.line for trait in TRAITS.values()))
_DECIDE_WORDING = sorted(
    {name for one in TRAITS.values() for condition, _ in one.variants for name in condition}
)


@dataclass(frozen=True, slots=True)
class NamedColor:
    """A colour: `hex` is exact, as `#rrggbb`, and `name` is what a person would call it."""

    name: str
    hex: str

    def __str__(self) -> str:
        return f"{self.name} ({self.hex})"


@lru_cache(maxsize=1 << 17)
def named(color: str, part: Part) -> NamedColor:
    return NamedColor(name_of(color, part), color)


def describe(look: Look) -> str:
    """A line for each group of traits that the look has, each with its line end."""
    lines = _lines_for(tuple(look), tuple(map(look.get, _DECIDE_WORDING)))
    return "".join([line(values_in(look)) for values_in, line in lines])


def alt_text(look: Look) -> str:
    """The description for a person who cannot see the picture: one line, without the codes of colours."""
    lines = [
        line for line in _HEX_CODE.sub("", describe(look)).splitlines() if not line.endswith(f": {UNKNOWN}")
    ]
    return ". ".join([line.replace("_", " ").capitalize() for line in lines]) + "."


def alt_text_of(profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None) -> str:
    """As `alt_text`, for any renderer's avatar. Raises `RendererError`."""
    look = resolve(profile, snapshot)
    if profile.art is None:
        return alt_text(look)
    description = profile.art.worn(profile.costume).description or "An avatar that is not described"
    return f"{description.rstrip('.')}. {alt_text(look)}" if look else description


@lru_cache(maxsize=1024)
def art_lines(art: WornArt) -> str:
    """What stands in place of the lines from `body` to `outfit`."""
    said = (
        f'"{quotable(art.description)}" (the Captain\'s description)' if art.description else "not described"
    )
    return f"appearance: {said}\n" + (f'costume: "{quotable(art.costume)}"\n' if art.costume else "")


def quotable(text: str) -> str:
    """Someone's words on one line, with nothing that could end the quotation or the block."""
    return " ".join(printable_words(unicodedata.normalize("NFKC", text)).translate(_TAME).split())[:600]


def fields_in_words() -> str:
    """What a profile may set, for a model that writes one."""
    rows = BY_PROFILE_FIELD.items()
    words = [f"{field} ({', '.join(one.values)})" for field, one in rows if one.kind == "choice"]
    numbers = [f"{field} ({one.low:g} to {one.high:g})" for field, one in rows if one.kind == "number"]
    colors = [field for field, one in rows if one.kind == "color"]
    lists = [f"{field} (up to {one.high})" for field, one in rows if one.kind == "colors"]
    return f"{'; '.join(words + numbers)}; and, as a colour's name or #rrggbb, {', '.join(colors + lists)}"


def kinds_in_words() -> str:
    """What depends on the kind, for a model that writes a profile."""
    rows = BY_PROFILE_FIELD.items()
    human = [field for field, one in rows if one.kinds == (HUMAN,)]
    creature: list[str] = []
    for field, one in rows:
        for word, (kinds, _) in one.word_kinds.items():
            (human if HUMAN in kinds else creature).append(f"{field} {word}")
    undressed = " and ".join(kind for kind in KINDS if kind not in DRESSED)
    heights = ", ".join(f"{kind} {body.heights[0]} to {body.heights[1]}" for kind, body in KINDS.items())
    return (
        f"You are human unless your body line names another kind. Only a human has {', '.join(human)}; "
        f"only other kinds have {', '.join(creature)}; {undressed} have no outfit fields. "
        "face.skin is also the colour of fur, feathers, metal and the like. "
        f"Each kind has its own range of body.height_cm: {heights}."
    )


@lru_cache(maxsize=4096)
def phrase(trait: Trait, value: Any) -> str:
    if value in trait.phrases:
        return trait.phrases[value]
    if value is None:
        return UNKNOWN
    if trait.kind == "choice":
        value = value.replace("_", " ")
    elif trait.kind == "color":
        value = named(value, trait.part)
    elif trait.kind == "colors":
        value = ", ".join([str(named(color, trait.part)) for color in value])
    return trait.wording.format(value)


@lru_cache(maxsize=4096)
def _lines_for(
    names: tuple[str, ...], deciding: tuple[Any, ...]
) -> list[tuple[Callable[[Look], Any], Callable[[Any], str]]]:
    context, placed = dict(zip(_DECIDE_WORDING, deciding, strict=True)), []
    for trait in (trait for trait in TRAITS.values() if trait.name in names):
        number = next(
            (n for n, (condition, _) in enumerate(trait.variants) if holds(condition, context)), None
        )
        worded = trait if number is None else _variant(trait, number)
        # A trait that has moved to another line comes after those whose own place that is.
        placed.append(((_LINES.index(worded.line), worded.clause, worded.line != trait.line), worded))
    in_order = [trait for _, trait in sorted(placed, key=itemgetter(0))]
    return [_line(tuple(traits)) for _, traits in groupby(in_order, attrgetter("line"))]


@cache
def _variant(trait: Trait, number: int) -> Trait:
    return replace(trait, **trait.variants[number][1])


@cache
def _line(traits: tuple[Trait, ...]) -> tuple[Callable[[Look], Any], Callable[[Any], str]]:
    """The function that takes this line's values from a look, and the one that words them."""
    key = traits[0].line
    nothing_known = (None,) * len(traits)

    @lru_cache(maxsize=256)  # From one turn to the next, most lines stay the same.
    def worded(given: Any) -> str:
        values = given if len(traits) > 1 else (given,)
        if values == nothing_known:
            return f"{key}: {UNKNOWN}\n"
        text, clause = "", None
        for trait, value in zip(traits, values, strict=True):
            if words := phrase(trait, value):
                text += f", {words}" if trait.clause == clause else f"; {trait.prefix}{words}"
                clause = trait.clause
        return f"{key}: {text[2:]}\n" if text else ""

    return itemgetter(*(trait.name for trait in traits)), worded
