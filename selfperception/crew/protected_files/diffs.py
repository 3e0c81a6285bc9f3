"""The difference between two texts, for the Captain to read."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from difflib import Match, SequenceMatcher

from avatar_dsl.errors import counted

CONTEXT = 2
MAX_COMPARED = 500  # Lines.

# What Python calls printable and a page does not show: the rest of Unicode's default ignorable code points
# (fillers, selectors and the grapheme joiner), and on the second line, symbols that are drawn blank.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef"
    "\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]"
)


@dataclass(frozen=True)
class Diff:
    text: str  # Unified, with invisible characters spelled out.
    added: int
    removed: int

    def __str__(self) -> str:
        return f"{counted(self.added, 'line')} added, {self.removed:,} removed"


class _PatienceMatcher(SequenceMatcher[str]):
    """For long texts, where difflib may take minutes: it matches outward from the lines that are unique.

    The library `patiencediff` is under the GPL, whose terms would reach every program that includes ours.
    """

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, [], [])
        self._old = old
        self._new = new

    def get_matching_blocks(self) -> list[Match]:
        old = self._old
        new = self._new
        blocks: list[Match] = []
        old_end = new_end = 0  # Of the last block.
        for old_at, new_at in [(0, 0), *_anchors(old, new), (len(old), len(new))]:
            if old_at < old_end or new_at < new_end:
                continue
            back = _count_common_start(old[old_end:old_at][::-1], new[new_end:new_at][::-1])
            old_end = old_at
            new_end = new_at
            while old_end < len(old) and new_end < len(new) and old[old_end] == new[new_end]:
                old_end += 1
                new_end += 1
            length = back + old_end - old_at
            if length:
                blocks.append(Match(old_at - back, new_at - back, length))
        return [*blocks, Match(len(old), len(new), 0)]


def diff(before: str, after: str) -> Diff:
    old = before.split("\n")[:-1]
    new = after.split("\n")[:-1]
    matcher: SequenceMatcher[str]
    if max(len(old), len(new)) > MAX_COMPARED:
        matcher = _PatienceMatcher(old, new)
    else:
        matcher = SequenceMatcher(None, old, new)
    lines = []
    for hunk in matcher.get_grouped_opcodes(CONTEXT):
        _, old_start, _, new_start, _ = hunk[0]
        _, _, old_end, _, new_end = hunk[-1]
        lines.append(f"@@ -{_hunk_range(old_start, old_end)} +{_hunk_range(new_start, new_end)} @@")
        for kind, old_start, old_end, new_start, new_end in hunk:
            if kind == "equal":
                lines += [" " + _visible(line) for line in old[old_start:old_end]]
            else:
                lines += ["-" + _visible(line) for line in old[old_start:old_end]]
                lines += ["+" + _visible(line) for line in new[new_start:new_end]]
    signs = [line[0] for line in lines]
    return Diff("\n".join(lines), signs.count("+"), signs.count("-"))


def _hunk_range(start: int, end: int) -> str:
    """Lines count from 1. An empty range names the line before it."""
    if start == end:
        return f"{start},0"
    return f"{start + 1},{end - start}"


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The places of the longest run of lines that occur once in each text, and in the same order."""
    old_counts = Counter(old)
    new_counts = Counter(new)
    new_places = {line: at for at, line in enumerate(new) if old_counts[line] == new_counts[line] == 1}
    ends: list[int] = []  # For each length of a run, the least place in the new text at which one ends.
    runs: list[tuple[int, int, int]] = []
    for old_at, line in enumerate(old):
        if line not in new_places:
            continue
        new_at = new_places[line]
        length = bisect_left(ends, new_at)
        ends[length : length + 1] = [new_at]
        runs.append((old_at, new_at, length))
    longest: list[tuple[int, int]] = []
    for old_at, new_at, length in reversed(runs):
        if length == len(ends) - len(longest) - 1:
            longest.append((old_at, new_at))
    return longest[::-1]


def _count_common_start(old: list[str], new: list[str]) -> int:
    count = 0
    for old_line, new_line in zip(old, new, strict=False):
        if old_line != new_line:
            break
        count += 1
    return count


def spelled_out(text: str) -> str:
    """For a stored diff, which may have been saved with invisible characters still in it."""
    return "\n".join(map(_visible, text.split("\n")))


def _visible(line: str) -> str:
    """A model reads characters that a page does not show, so the Captain must see them."""
    if line.isprintable() and (line.isascii() or not _BLANK.search(line)):
        return line
    return "".join(map(_visible_character, line))


def _visible_character(character: str) -> str:
    if character == "\t" or (character.isprintable() and not _BLANK.match(character)):
        return character
    return f"<U+{ord(character):04X}>"
