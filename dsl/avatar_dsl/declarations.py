"""What each renderer declares that it shows, and cutting a look down to that. It is all plain data."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Final, Self

from avatar_dsl import plugin_hook, probos
from avatar_dsl.errors import SelfPerceptionError, ValueProblem, quoted
from avatar_dsl.kind_rules import HEIGHT, KIND
from avatar_dsl.kinds import HUMAN
from avatar_dsl.reported import DSL_TRAITS
from avatar_dsl.shown import (
    Cover,
    Cut,
    Shown,
    check_keys,
    find_named_words,
    index_covers,
    make_cuts,
    without_later_words,
)
from avatar_dsl.trait import Look, holds
from avatar_dsl.traits import DARK_LENSES, HATS, TRAITS, WRAPS
from avatar_dsl.vocabulary import suggestion

BUILTIN = "builtin"
PROBOS = "probos"
# These two show the art that a profile holds, so what they show is declared by that art.
PACK: Final = "pack"
VRM: Final = "vrm"

_VERSION = re.compile(r"[0-9A-Za-z][0-9A-Za-z.+-]{0,39}")


class RendererError(SelfPerceptionError):
    """A renderer is not installed, declares something invalid, failed, or did not answer in time."""


@dataclass(frozen=True, eq=False)
class Declaration:
    name: str
    version: str
    traits: tuple[str, ...]
    _cuts: Mapping[str, Cut]
    _covers: Mapping[str, Mapping[Any, list[Cover]]]  # See `index_covers`.
    warnings: tuple[str, ...]  # One for each word that it names and that this release lacks.

    @classmethod
    def of(cls, name: str, version: object, traits: object) -> Self:
        """From what a renderer gives as its `version` and `traits`. Raises `RendererError`."""
        try:
            if not (isinstance(version, str) and _VERSION.fullmatch(version)):
                raise ValueProblem(f'its version must be text such as "1.0.0", not {quoted(version)}')
            if not isinstance(traits, Mapping) or not traits:
                raise ValueProblem("its traits must map the name of each trait that it shows to how finely")
            for trait, shown in traits.items():
                check_keys(trait, shown)
            if name != BUILTIN:
                traits = without_later_words(traits)
            cuts = make_cuts(traits)
            covers = index_covers(traits)
        except ValueProblem as problem:
            reason = ". ".join(filter(None, (problem.message, problem.hint)))
            raise RendererError(f"the renderer {quoted(name)} cannot be used: {reason}") from None
        warnings = tuple(
            f"the renderer {quoted(name)} names {quoted(word)}, which is not a word for {trait.name} in this "
            f"release, so it is ignored. {suggestion(word, trait.values)}"
            for trait, word in dict.fromkeys(find_named_words(traits))
            if word not in trait.values
        )
        names = tuple(trait for trait in TRAITS if trait in traits)
        return cls(name, version, names, cuts, covers, warnings)

    def shown(self, name: str, value: Any) -> Any:
        """The value that this renderer shows for one of its traits."""
        if name in self._cuts:
            return self._cuts[name](value)
        return value

    def cut(self, whole: Look) -> dict[str, Any]:
        """The look that this renderer really shows."""
        look = self._pick_declared(whole)
        if KIND in self._cuts:  # First, since the kind that is shown decides which traits there are.
            look[KIND] = self.shown(KIND, look[KIND])
        _fit_to_kind(look)
        if look.get("outfit.style") == "lab_coat" and self.name == BUILTIN:
            _whiten_unless_colored(look)
        for name, cut in self._cuts.items():
            if name in look:
                look[name] = cut(look[name])
        for name in self._find_hidden(look):
            look.pop(name, None)
        return look

    def _pick_declared(self, whole: Look) -> dict[str, Any]:
        if len(self.traits) == len(TRAITS):
            return dict(whole)
        return {name: whole[name] for name in self.traits}

    def _find_hidden(self, look: Look) -> list[str]:
        hidden = []
        for name, covers_by_word in self._covers.items():
            for cover in covers_by_word.get(look.get(name), ()):
                if not cover.condition or holds(cover.condition, look):
                    hidden.append(cover.hidden)
        return hidden


def _whiten_unless_colored(look: dict[str, Any]) -> None:
    """A stored profile always has an outfit colour, so the default stands for one that nobody chose."""
    if look["outfit.primary_color"] == TRAITS["outfit.primary_color"].default:
        look["outfit.primary_color"] = "#f4f5f8"


def _fit_to_kind(look: dict[str, Any]) -> None:
    """Remove the traits that the look's kind lacks, and replace the words that it cannot take."""
    lacking, replacements = _list_limits(look.get(KIND, HUMAN))
    for name in lacking:
        look.pop(name, None)
    for name, word, replacement in replacements:
        if look.get(name) == word:
            look[name] = replacement


@cache
def _list_limits(kind: str) -> tuple[list[str], list[tuple[str, str, str]]]:
    lacking = []
    replacements = []
    for name, trait in TRAITS.items():
        if trait.kinds and kind not in trait.kinds:
            lacking.append(name)
        for word, (kinds, replacement) in trait.word_kinds.items():
            if kind not in kinds:
                replacements.append((name, word, replacement))
    return lacking, replacements


_COVERED_OR_CLOSED: Shown = {"hidden_when": [{"face.eyewear": DARK_LENSES}, {"expression": ["relaxed"]}]}
_UNDER_A_HIJAB: Shown = {"hidden_when": [{"headwear.style": ["hijab"]}]}
# Under a hat these styles leave only the same short sides to be seen.
_ALL_ON_TOP = ("short", "bun", "pixie", "undercut", "mohawk", "side_part", "receding")
# The built-in renderer shows every trait. Its version is the pipeline's, which the projector knows.
BUILTIN_TRAITS: dict[str, Shown] = {name: Shown() for name in TRAITS} | {
    "hair.style": {
        "hidden_when": [{"headwear.style": WRAPS}, {"headwear.style": HATS, "hair.style": _ALL_ON_TOP}]
    },
    "hair.color": {
        "hidden_when": [
            {"headwear.style": WRAPS, "face.facial_hair": ["none"]},
            {"hair.style": ["bald"], "face.facial_hair": ["none"]},
        ]
    },
    "face.eyes": _COVERED_OR_CLOSED,
    "face.eye_color": _COVERED_OR_CLOSED,
    "accessories.ears": _UNDER_A_HIJAB,
    "accessories.ears_color": _UNDER_A_HIJAB,
    "face.lashes": {"hidden_when": [{"face.eyewear": DARK_LENSES}]},
}


class _ProbosDeclaration(Declaration):
    """ProbOS's look may be unknown, wholly or in part. Those traits are left out of the look."""

    def cut(self, whole: Look) -> dict[str, Any]:
        """It draws only people, and nothing hides one of its traits, so most steps can be skipped."""
        look = {}
        for name in self.traits:
            value = whole[name]
            if value is not None:
                look[name] = self._cuts[name](value) if name in self._cuts else value
            elif name not in DSL_TRAITS:
                look[name] = None
        return look


def _declare_probos() -> Declaration:
    traits = {name: Shown() for name in probos.KNOWN_TRAITS}
    for name, words in probos.KNOWN_WORDS.items():
        traits[name] = Shown(values=words)
    declaration = _ProbosDeclaration.of(PROBOS, "1.0.0", traits)
    # `Shown` has no key for a range of numbers.
    cuts = dict(declaration._cuts)
    cuts[HEIGHT] = partial(probos.nearest_value, HEIGHT)
    return replace(declaration, _cuts=cuts)


# Each renderer's declaration, or the reason why it has none.
_known: dict[str, Declaration | str] = {
    BUILTIN: Declaration.of(BUILTIN, "0", BUILTIN_TRAITS),
    PROBOS: _declare_probos(),
    PACK: 'the renderer "pack" needs a pack of images. Give its path as `art`.',
    VRM: 'the renderer "vrm" needs a .vrm file. Give its path as `art`.',
}


def is_plugin(name: str) -> bool:
    return name not in (BUILTIN, PROBOS, PACK, VRM)


def prepare(name: str) -> None:
    """Read the renderer's declaration, once for each process, so that `get_declaration` needs no I/O."""
    if name not in _known and plugin_hook.read_declaration:
        try:
            declaration = plugin_hook.read_declaration(name)
        except RendererError as error:
            _known[name] = str(error)
            return
        if declaration:
            _known[name] = declaration


def get_declaration(name: str) -> Declaration:
    """Raises `RendererError` if the renderer is not installed or could not be loaded."""
    found = _known.get(name)
    if isinstance(found, Declaration):
        return found
    advice = "Install its package, and restart any program that is running. `renderer: builtin` needs none."
    raise RendererError(found or f"the renderer {quoted(name)} is not installed. {advice}")
