"""Splitting a memory file into entries: its list items, paragraphs and table rows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

MAX_LENGTH = 8000  # Characters. A longer item or paragraph is split at a line's end.

_MARKDOWN = (".md", ".markdown", ".mdx", ".txt")
_ITEM = re.compile(r"( *)(?:[-*+\u2022]|[0-9]{1,9}[.)])(?: +|$)")
_HEADING = re.compile(r" {0,3}(#{1,6})(?: +(.*)|$)")
_FENCE = re.compile(r" *(`{3,}+(?!.*`)|~{3,})")
_RULE = re.compile(r"[-=*_|: ]*[-=*_]{3}[-=*_|: ]*")  # Also the line under a table's header.
_DATE = re.compile(r"(?<![0-9])([0-9]{4})[-/](0[1-9]|1[0-2])[-/]([0-9]{2})(?![0-9])")
# What `remember` puts before an entry.
_STAMP = re.compile(r"(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}:[0-9]{2})\s")


class Entry(NamedTuple):
    line: int  # From 1.
    last_line: int
    text: str  # Without the list marker.
    marker: str  # Such as "- ". A paragraph has none.
    headings: tuple[str, ...]  # Of the sections that it is in, outermost first.


def entries_in(name: str, text: str) -> Iterator[Entry]:
    """A list item includes the lines and items that are nested in it. Other formats have one on each line."""
    lines = text.split("\n")
    if not is_markdown(name):
        return (Entry(n, n, line.strip(), "", ()) for n, line in enumerate(lines, 1) if line.strip())
    return _markdown_entries(lines)


def is_markdown(name: str) -> bool:
    return name.lower().endswith(_MARKDOWN)


def date_of(entry: Entry, name: str) -> date | None:
    """The date that the entry starts with, or else the one in its file's name or nearest heading."""
    start = _DATE.match(entry.text.lstrip("[(*_ ")[:11])
    for found in filter(None, (start, *map(_DATE.search, (name, *reversed(entry.headings))))):
        with suppress(ValueError):
            return date(int(found[1]), int(found[2]), int(found[3]))
    return None


def stamp_of(text: str) -> str:
    """The date or time at the start, with the space after it."""
    found = _STAMP.match(text)
    return found[0] if found else ""


def comparable(text: str) -> str:
    """Two entries say the same if this is the same: letter case, spacing and a last full stop aside."""
    return " ".join(text.casefold().split()).removeprefix("- ").rstrip(".\u3002")


def says(entry: Entry, text: str) -> bool:
    """Whether the entry is this text, with or without its date or time."""
    return comparable(text) in map(comparable, (entry.text, entry.text.removeprefix(stamp_of(entry.text))))


def _markdown_entries(lines: list[str]) -> Iterator[Entry]:
    headings: dict[int, str] = {}
    at = 0
    while at < len(lines):
        line = lines[at].expandtabs(4).rstrip()
        if heading := _HEADING.fullmatch(line):
            level = len(heading[1])
            headings = {one: title for one, title in headings.items() if one < level}
            headings[level] = (heading[2] or "")[:200]
        if heading or not line or _RULE.fullmatch(line):
            at += 1
            continue
        item = _ITEM.match(line)
        end = at + 1 if line.lstrip().startswith("|") else _end(lines, at, len(item[1]) if item else None)
        marker = item[0] if item else ""
        rest = (one.removeprefix(" " * len(marker)).rstrip() for one in lines[at + 1 : end])
        if text := "\n".join((line[len(marker) :], *rest)).strip():
            yield Entry(at + 1, end, text, marker, tuple(headings.values()))
        at = end


def _end(lines: list[str], start: int, indent: int | None) -> int:
    """Where the paragraph ends, or the list item that has this indent."""
    opening = _FENCE.match(lines[start])
    fence, end, length = opening[1] if opening else "", start + 1, len(lines[start])
    for at in range(start + 1, len(lines)):
        line = lines[at].expandtabs(4).rstrip()
        length += len(line) + 1
        if not line:
            continue
        is_nested = indent is not None and line.startswith(" " * (indent + 2))
        is_inside = is_nested if indent is not None else bool(fence)
        if length > MAX_LENGTH or (not is_inside and (at > end or _starts_a_block(line))):
            break
        if mark := _FENCE.match(line):
            fence = ("" if mark[1].startswith(fence) else fence) if fence else mark[1]
        end = at + 1
    return end


def _starts_a_block(line: str) -> bool:
    is_row = line.lstrip().startswith("|")
    return is_row or bool(_ITEM.match(line) or _HEADING.fullmatch(line) or _RULE.fullmatch(line))
