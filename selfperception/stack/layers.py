"""The layers, their files, and who is shown which."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeVar, get_args

from avatar_dsl.errors import InputError, Problem, quoted

Layer = Literal["identity", "relationship", "boundaries", "capability", "memory", "topology"]
Audience = Literal["private", "group", "subagent"]
Word = TypeVar("Word", bound=str)

LAYERS: tuple[Layer, ...] = get_args(Layer)  # In load order.
AUDIENCES: tuple[Audience, ...] = get_args(Audience)
FILES: dict[str, Layer] = {
    "IDENTITY.md": "identity",
    "SOUL.md": "identity",
    "USER.md": "relationship",
    "AGENTS.md": "boundaries",
    "TOOLS.md": "capability",
    "MEMORY.md": "memory",
}
LESSONS = "memory/lessons.md"
GUARDED: tuple[Layer, ...] = ("identity", "boundaries")  # The Captain approves them, and they are cut last.
PRIVATE: tuple[Layer, ...] = ("relationship", "memory")


def layers_for(audience: Audience) -> list[Layer]:
    return [layer for layer in LAYERS if audience == "private" or layer not in PRIVATE]


def one_of(words: Iterable[Word], given: object, what: str) -> Word:
    """`Sub-agent` is `subagent`."""
    for word in words:
        if isinstance(given, str) and given.strip().lower().replace("-", "") == word.lower():
            return word
    raise InputError(Problem(f"{quoted(given)} is not {what}", f"One of: {', '.join(words)}."))
