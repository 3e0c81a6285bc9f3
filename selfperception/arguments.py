"""Checks on the arguments that callers give."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from avatar_dsl.vocabulary import suggestion
from avatar_errors import InputError, Problem, quoted

Word = TypeVar("Word", bound=str)


def one_of(words: Sequence[Word], given: object, what: str) -> Word:
    """`Sub-agent` is `subagent`."""
    for word in words:
        if isinstance(given, str) and given.strip().lower().replace("-", "") == word.lower():
            return word
    raise InputError(Problem(f"unknown {what} {quoted(given)}", suggestion(str(given), words)))


def number_from(least: int, most: int, given: object, what: str) -> int:
    if isinstance(given, bool) or not isinstance(given, int) or not least <= given <= most:
        raise InputError(Problem(f"{what} must be {least:,} to {most:,}, not {quoted(given)}"))
    return given
