"""What a trait is. The rows are in `traits`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from avatar_dsl.color_names import Part

Kind = Literal["choice", "number", "color", "colors", "flag"]

# A look maps the name of each trait that is shown to its value. A colour is `#rrggbb`, and None is unknown.
Look = Mapping[str, Any]
# It holds for a look in which each of these traits has one of these words.
Condition = Mapping[str, Sequence[str]]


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

    # Where its value comes from. If it has both, a snapshot's wins.
    profile_field: str | None = None
    snapshot_field: str | None = None

    # A choice's words, and other words that mean one of them.
    values: tuple[str, ...] = ()
    spellings: Mapping[str, str] = field(default_factory=dict)
    # A number's range and the step that it is told and drawn to. For colours, `high` is how many.
    low: float = 0
    high: float = 0
    step: float = 1  # 1, or 1 over a whole number.
    unit: str = ""
    part: Part = "cloth"  # Whose words name a colour.

    # The kinds of body that have it, if not all do; and for a word, the kinds that can take it and what any
    # other shows in its place.
    kinds: tuple[str, ...] | None = None
    word_kinds: Mapping[str, tuple[tuple[str, ...], str]] = field(default_factory=dict)
    absent_when: Condition | None = None  # It describes something that is then not there.

    # In the block. Traits with one `line` and `clause` stand together after `prefix`, with commas between.
    line: str
    clause: int = 0
    prefix: str = ""
    wording: str = "{}"
    phrases: Mapping[Any, str] = field(
        default_factory=dict
    )  # Values that are not told by `wording`; "" for none.
    # Other wordings: where the condition holds, these fields take the place of the row's own.
    variants: tuple[tuple[Condition, Mapping[str, Any]], ...] = ()

    question: str | None = None  # What the vision check asks about it.

    # For programs written against release 1.1.0: its field of the projection, if it had one then, and for
    # each word that came later, the nearest earlier one.
    released_as: str | None = None
    nearest: Mapping[str, str] = field(default_factory=dict)
    released_range: tuple[int, int] | None = None

    @property
    def is_live_number(self) -> bool:
        return self.kind == "number" and self.snapshot_field is not None

    def released_word(self, word: str) -> str:
        while word in self.nearest:
            word = self.nearest[word]
        return word

    def released_value(self, value: Any) -> Any:
        if self.released_range:
            return min(self.released_range[1], max(self.released_range[0], value))
        return self.released_word(value) if self.kind == "choice" else value

    def rounded(self, number: float, step: float | None = None) -> float:
        """To whole steps. Halves round up as written: the margin lifts 1.005, stored as 1.00499…"""
        steps = int(number / (step or self.step) + 0.500000001) * (round(step / self.step) if step else 1)
        return steps if self.step == 1 else steps / round(1 / self.step)
