"""Intent tags in a reply."""

from __future__ import annotations

import re
from collections.abc import Iterator
from io import StringIO
from itertools import accumulate

from selfperception.divergence.code_blocks import code_blocks

# Each emotion, and whether it moves the voice up, down or neither way.
DIRECTIONS = {
    **dict.fromkeys(("warm", "excited", "playful"), 1),
    **dict.fromkeys(("concerned", "apologetic", "reassuring"), -1),
    **dict.fromkeys(("formal", "neutral"), 0),
}

_OPENING = r"<[ \t]*+intent[ \t]++emotion[ \t]*+=(?P<value>[^<>\n]{0,200}+)>"
_TAG_OR_TICKS = re.compile(rf"(?P<ticks>`++)|{_OPENING}|</intent\s*+>", re.IGNORECASE)
_TICKS_OR_BLANK_LINE = re.compile(r"`++|\n\r?\n")
_MAX_SPAN = 500  # Characters between a code span's backticks.
_AFTER_A_FENCE = re.compile(rf"(?<=```)[ \t]*+{_OPENING}", re.IGNORECASE)
# One word, in any quotes, with any other attributes after it.
_NAME = re.compile(r"""[\s\\"'\u2018\u201c]*+(\w++)[\s\\"'\u2019\u201d]*+(?:/|[\w-]++\s*+=.*+)?\s*+""")


def without_tags(text: str) -> tuple[str, str | None]:
    """The text without its tags, and the last one's emotion if it is known. Markdown code is left alone."""
    tags = [
        match
        for start, end in (_outside_code_blocks(text) if re.search(_OPENING, text, re.IGNORECASE) else ())
        for match in _tags_outside_spans(text, start, end)
    ]
    values = [tag["value"] for tag in tags if tag["value"] is not None]
    if not values:
        return text, None
    bounds = zip([0, *(tag.end() for tag in tags)], [*(tag.start() for tag in tags), None], strict=True)
    first, *rest = (text[start:end] for start, end in bounds)
    kept, gap = [first.rstrip()], first[len(first.rstrip()) :]
    for part in rest:
        words = part.strip()
        gap = _one_gap(gap, part[: len(part) - len(part.lstrip())], words)
        if words:
            # At the start of a reply, only the indent of a following line stays.
            kept += [gap if kept[-1] else gap.rpartition("\n")[2] * ("\n" in gap), words]
            gap = part[len(part.rstrip()) :]
    name = _NAME.fullmatch(values[-1].lower())
    return "".join(kept) + (gap if rest[-1].strip() else ""), name[1] if name and name[
        1
    ] in DIRECTIONS else None


def _tags_outside_spans(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    if text.find("<", start, end) < 0:
        return
    span_ends = _span_ends(text, start, end)
    while match := _TAG_OR_TICKS.search(text, start, end):
        if not match["ticks"]:
            yield match
        start = span_ends.get(match.end(), match.end()) if match["ticks"] else match.end()


def _span_ends(text: str, start: int, end: int) -> dict[int, int]:
    """From the end of each run of backticks to the end of the code span that it would open."""
    ends: dict[int, int] = {}
    latest: dict[str, int] = {}
    for match in _TICKS_OR_BLANK_LINE.finditer(text, start, end):
        mark = match[0]
        if mark[0] == "\n":
            latest.clear()
            continue
        if mark in latest and match.start() - latest[mark] <= _MAX_SPAN:
            ends[latest[mark]] = match.end()
        latest[mark] = match.end()
    return ends


def _outside_code_blocks(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    if any(sign in text for sign in ("```", "~~~", "    ", "\t")):
        offsets = [0, *accumulate(map(len, StringIO(text, newline="")))]
        # A model may put its tag on the line of a closing fence, which Markdown would not count as one.
        closed = _AFTER_A_FENCE.sub("", text)
        lines = closed.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
        for block in code_blocks(lines):
            first, last, end = offsets[block.first], offsets[block.last], offsets[block.last + 1]
            on_the_fence = block.is_fenced and _AFTER_A_FENCE.search(text, last, end)
            yield start, first
            start = on_the_fence.start() if on_the_fence else end
    yield start, len(text)


def _one_gap(before: str, after: str, following: str) -> str:
    """The white space on the two sides of a tag, as one."""
    if "\n" in after:  # The line ends of the wider side, and the indent of the next line.
        ends = before.rstrip(" \t") if before.count("\n") >= after.count("\n") else after.strip(" \t")
        return ends + after.rpartition("\n")[2]
    if "\n" not in before and not after and re.match(r"[.,;:!?)](?!\w)", following):
        return ""
    return before or after
