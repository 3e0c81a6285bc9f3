"""The problem that a validator raises, and the excerpt that shows where a problem is."""

from __future__ import annotations

from avatar_errors import printable

_EXCERPT_WIDTH = 100


class ValueProblem(ValueError):
    """A refused value, raised by a field's validator before anyone knows where the value stands."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


def underlined(line: str, start: int, length: int) -> str:
    """A line of input over a row of carets. Of a long line, only the part around them is kept."""
    indent = min(len(line) - len(line.lstrip()), start)
    left = indent if start - indent < _EXCERPT_WIDTH - 20 else start - _EXCERPT_WIDTH // 2
    shown = printable(line[left : left + _EXCERPT_WIDTH]).rstrip()
    offset = start - left
    return f"{shown}\n{' ' * offset}{'^' * max(1, min(length, len(shown) - offset))}"
