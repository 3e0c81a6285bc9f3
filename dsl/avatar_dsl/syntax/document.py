"""Parsed input that remembers where each of its keys and values stands."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from avatar_dsl.caching import cached_property
from avatar_dsl.errors import InputError, Problem, underlined

MAX_DEPTH = 32
TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"

NO_VALUE = object()  # The value of a key with nothing after its colon.

# The way to a value: at each level, the position of the pair or list item.
At = tuple[int, ...]


class Span(NamedTuple):
    start: int
    end: int


class Place(NamedTuple):
    key: Span
    value: Span


class Pairs:
    """A mapping as it was written: in order, with any repeated keys."""

    __slots__ = ("_pairs",)

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        self._pairs = pairs

    def items(self) -> list[tuple[str, object]]:
        return self._pairs


class SourceText(NamedTuple):
    """Text with `\\n` line ends. `first_line` is above 1 for a part of a stream."""

    name: str
    text: str
    first_line: int = 1

    def line_number(self, offset: int) -> int:
        return self.first_line + self.text.count("\n", 0, offset)

    def problem(self, span: Span, message: str, hint: str | None = None) -> Problem:
        start = self.text.rfind("\n", 0, span.start) + 1
        end = self.text.find("\n", span.start)
        if end < 0:
            end = len(self.text)
        excerpt = underlined(self.text[start:end], span.start - start, span.end - span.start)
        return Problem(
            message, hint, self.name, self.line_number(span.start), span.start - start + 1, excerpt
        )

    def error(self, span: Span, message: str, hint: str | None = None) -> InputError:
        return InputError(self.problem(span, message, hint))

    def end(self) -> Span:
        """Just past the last thing written, where something that is missing belongs."""
        offset = len(self.text.rstrip())
        return Span(offset, offset + 1)


@dataclass
class Document:
    """`data` is made of `Pairs`, lists and scalars. Places are worked out only when one is asked for."""

    source: SourceText
    data: object
    find_places: Callable[[], Mapping[At, Place]]
    comments: tuple[Span, ...] = ()

    @cached_property
    def places(self) -> Mapping[At, Place]:
        return self.find_places()

    def place(self, at: At) -> Place:
        while at not in self.places:
            at = at[:-1]
        return self.places[at]


class ProblemReport:
    """The problems of one document, gathered so that one run shows them all."""

    # More than every field of a profile; a file of some other kind would otherwise fill the screen.
    LIMIT = 30

    def __init__(self, document: Document) -> None:
        self.document = document
        self._problems: list[Problem] = []

    def key(self, at: At, message: str, hint: str | None = None) -> None:
        self._add(self.document.place(at).key, message, hint)

    def value(self, at: At, message: str, hint: str | None = None) -> None:
        self._add(self.document.place(at).value, message, hint)

    def twice(self, name: str, at: At, first: At) -> None:
        line = self.document.source.line_number(self.document.place(first).key.start)
        self.key(at, f"duplicate key: {name} is set twice", f"It is first set on line {line}. Keep one.")

    def raise_any(self, *more: Problem) -> None:
        if self._problems:
            raise InputError(
                *sorted(self._problems, key=lambda problem: (problem.line, problem.column)), *more
            )

    def _add(self, span: Span, message: str, hint: str | None) -> None:
        source = self.document.source
        if len(self._problems) == self.LIMIT:
            self.raise_any(Problem(f"stopped after {self.LIMIT} problems", source=source.name))
        self._problems.append(source.problem(span, message, hint))
