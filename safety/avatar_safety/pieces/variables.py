"""Variables that have more than one value, as in a matrix or the branches of a condition."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from avatar_safety.pieces.piece import Unparsed
from avatar_safety.ruleset import mentioned

_FEW_VALUES = 8
_MAX_VALUES = 200


def settings(values: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
    """The first value of each variable, then the second, and so on. All combinations would be too many."""
    kept = {name: _worth_trying(list(dict.fromkeys(given))) for name, given in values.items() if given}
    count = max(map(len, kept.values()), default=1)
    if count > _MAX_VALUES:
        raise Unparsed(f"a variable has more than {_MAX_VALUES} values")
    return [{name: given[min(n, len(given) - 1)] for name, given in kept.items()} for n in range(count)]


def _worth_trying(values: list[str]) -> list[str]:
    return [value for n, value in enumerate(values) if n < _FEW_VALUES or "$" in value or mentioned(value)]
