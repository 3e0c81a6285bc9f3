"""What a trait is. The rows are in `traits`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from avatar_dsl.color_names import Part
from avatar_dsl.vocabulary import fold, spellings

Kind = Literal["choice", "number", "color", "colors", "flag"]

# A look maps the name of each trait that is shown to its value. A colour is `#rrggbb`, and None is unknown.
Look = Mapping[str, Any]
# It holds for a look in which each of these traits has one of these words. None is a trait that is absent.
Condition = Mapping[str, Sequence[str | None]]

# In a profile, it leaves a trait to the outfit, the kind or the age. A look never holds it.
AUTO = "auto"
# What a badge may say. Only capitals, so that `no` or `sun` is never taken for letters.
LETTERS_PATTERN = "[A-Z0-9]{1,3}"
LETTERS = "letters"  # In a renderer's declaration, it stands for all of those.
are_letters = re.compile(LETTERS_PATTERN).fullmatch

# Halves round up as they are written. The margin lifts 1.005, which is stored as 1.00499…
_HALF = 0.500000001


def holds(condition: Condition, look: Look) -> bool:
    for name, words in condition.items():  # noqa: SIM110  Every block pays for this, and `all` is slower.
        if look.get(name) not in words:
            return False
    return True


@dataclass(frozen=True, eq=False, kw_only=True)
class Trait:
    """One fact about an avatar that can be both told and drawn."""

    name: str
    kind: Kind
    label: str  # What an error message calls it.
    default: Any = None
    omit_default: bool = False  # Like the block, a profile's JSON says nothing of it at its default.
    is_automatic: bool = False  # A profile may leave it at `auto`. See `automatic`.

    # Where its value comes from. If it has both, a snapshot's wins.
    profile_field: str | None = None
    snapshot_field: str | None = None

    # A choice's words, and other words that mean one of them.
    values: tuple[str, ...] = ()
    spellings: Mapping[str, str] = field(default_factory=dict)
    takes_letters: bool = False  # Besides its words, one to three capitals or digits.
    # A number's range and the step that it is told and drawn to. For colours, `high` is how many.
    low: float = 0
    high: float = 0
    step: float = 1  # 1, or 1 over a whole number.
    unit: str = ""
    part: Part = "cloth"  # Whose words name a colour.

    kinds: tuple[str, ...] | None = None  # The kinds of body that have it, or None if all do.
    # For a word that only some kinds can take: those kinds, and the word that the others show in its place.
    word_kinds: Mapping[str, tuple[tuple[str, ...], str]] = field(default_factory=dict)
    absent_when: Condition | None = None  # It describes something that is then not there.

    line: str  # The key of the block's line that tells it.
    question: str | None = None  # What the vision check asks about it.

    # For a word that a renderer may lack, the nearest plainer word. That one may have an entry too.
    nearest: Mapping[str, str] = field(default_factory=dict)
    # Words that are newer than the trait. A plug-in is given one only if it lists it.
    later_words: tuple[str, ...] = ()

    @property
    def unset(self) -> Any:
        """What a profile holds if it does not set this trait."""
        if self.is_automatic:
            return AUTO
        return self.default

    def rounded(self, number: float, step: float | None = None) -> float:
        """To the trait's own step, or to a coarser `step` that is a multiple of it."""
        if step is None:
            steps = int(number / self.step + _HALF)
        else:
            steps = int(number / step + _HALF) * round(step / self.step)
        if self.step == 1:
            return steps
        return steps / round(1 / self.step)


def list_field_words(trait: Trait) -> tuple[str, ...]:
    """The words that a profile may give a choice."""
    if trait.is_automatic:
        return (*trait.values, AUTO)
    return trait.values


def known_words(trait: Trait) -> dict[str, str]:
    """Each word that a choice accepts, folded, and the value that it means."""
    other_spellings = {fold(spelling): word for spelling, word in trait.spellings.items()}
    return other_spellings | spellings(list_field_words(trait))
