"""Checks on the arguments that callers give."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeVar, get_args

from avatar_dsl.errors import InputError, Problem, ValueProblem, quoted
from avatar_dsl.vocabulary import suggestion

MAX_KEY = 255
MAX_MESSAGES = 100_000
MAX_TOLD_CHARACTERS = 10_000_000

Word = TypeVar("Word", bound=str)

Audience = Literal["private", "group"]
AUDIENCES: tuple[Audience, ...] = get_args(Audience)


def validate_choice(words: Sequence[Word], value: object, what: str) -> Word:
    """The word that the value spells. Case and hyphens do not matter, so `Sub-agent` is `subagent`."""
    if isinstance(value, str):
        spelling = value.strip().lower().replace("-", "")
        for word in words:
            if spelling == word.lower():
                return word
    raise InputError(Problem(f"unknown {what} {quoted(value)}", suggestion(str(value), words)))


def validate_number(least: int, most: int, value: object, what: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise InputError(Problem(f"{what} must be {least:,} to {most:,}, not {quoted(value)}"))
    return value


def validate_conversation(value: object) -> str | None:
    if value is None:
        return None
    from avatar_dsl.snapshot import conversation_id  # The other checks need no pydantic model.

    try:
        return conversation_id(value)
    except ValueProblem as problem:
        raise InputError(Problem(problem.message, problem.hint)) from None


def validate_audience(value: object, conversation: str | None) -> Audience:
    """By default it is a group in a conversation, and private outside one."""
    if value is not None:
        return validate_choice(AUDIENCES, value, "audience")
    if conversation:
        return "group"
    return "private"


def validate_idempotency_key(value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, str) and 0 < len(value) <= MAX_KEY and value.isprintable():
        return value
    raise InputError(Problem(f"an idempotency key is 1 to {MAX_KEY} printable characters"))


def validate_messages(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(Problem(f"messages must be a list, not {quoted(value)}", "It is changed in place."))
    if len(value) > MAX_MESSAGES:
        raise InputError(Problem(f"a conversation has at most {MAX_MESSAGES:,} messages"))
    return value


def validate_told(value: object) -> list[str]:
    if not isinstance(value, list | tuple) or not all(isinstance(text, str) for text in value):
        hint = "Give the texts that earlier turns yielded, oldest first."
        raise InputError(Problem(f"told must be a list of texts, not {quoted(value)}", hint))
    if len(value) > MAX_MESSAGES or sum(map(len, value)) > MAX_TOLD_CHARACTERS:
        limits = f"{MAX_MESSAGES:,} texts and {MAX_TOLD_CHARACTERS:,} characters"
        raise InputError(Problem(f"told has at most {limits}"))
    return list(value)
