"""The difference between two texts, for the Captain to read."""

from __future__ import annotations

from dataclasses import dataclass
from difflib import SequenceMatcher

CONTEXT = 2
MAX_COMPARED = 1500  # Lines. A longer stretch of change is shown as replaced whole, which takes no time.


@dataclass(frozen=True)
class Diff:
    text: str  # Unified, with invisible characters spelled out.
    added: int
    removed: int

    def __str__(self) -> str:
        return f"{self.added:,} line{'s' * (self.added != 1)} added, {self.removed:,} removed"


def diff(before: str, after: str) -> Diff:
    old, new = before.split("\n")[:-1], after.split("\n")[:-1]
    start = max(0, _shared(old, new) - CONTEXT)
    end = max(0, _shared(old[start:][::-1], new[start:][::-1]) - CONTEXT)
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if max(len(old), len(new)) > MAX_COMPARED and min(len(old), len(new)) > 2 * CONTEXT:
        hunks = [[("replace", 0, len(old), 0, len(new))]]
    else:
        hunks = [list(hunk) for hunk in SequenceMatcher(None, old, new).get_grouped_opcodes(CONTEXT)]
    lines = []
    for hunk in hunks:
        (_, a, _, c, _), (_, _, b, _, d) = hunk[0], hunk[-1]
        lines.append(f"@@ -{start + a + (b > a)},{b - a} +{start + c + (d > c)},{d - c} @@")
        for kind, a, b, c, d in hunk:
            lines += [(" " if kind == "equal" else "-") + _visible(line) for line in old[a:b]]
            lines += ["+" + _visible(line) for line in new[c:d] if kind != "equal"]
    signs = [line[0] for line in lines]
    return Diff("\n".join(lines), signs.count("+"), signs.count("-"))


def _shared(old: list[str], new: list[str]) -> int:
    """How many lines they start with in common."""
    unlike = (index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(unlike, min(len(old), len(new)))


def _visible(line: str) -> str:
    """A model reads characters that a page does not show, so the Captain must see them."""
    if line.isprintable() and line.isascii():
        return line
    return "".join(c if _shows(c) else f"<U+{ord(c):04X}>" for c in line)


def _shows(character: str) -> bool:
    is_selector = "\ufe00" <= character <= "\ufe0e" or "\U000e0100" <= character <= "\U000e01ef"
    return character == "\t" or (character.isprintable() and not is_selector)
