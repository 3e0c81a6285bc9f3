"""Splitting a memory file into entries: its list items, paragraphs and table rows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from avatar_dsl.syntax.markdown import classify_lines

MAX_LENGTH = 8000  # Characters. A longer item or paragraph is split at a line's end.
MAX_HEADING = 200
MAX_INDENT = 16  # Items nested deeper are no one's headings.

_MARKDOWN = (".md", ".markdown", ".mdx", ".txt")
_ITEM = re.compile(r"( *)(?:[-*+\u2022]|[0-9]{1,9}[.)])(?: +|$)")
_HEADING = re.compile(r" {0,3}(#{1,6})(?: +(.*)|$)")
_RULE = re.compile(r"(?=.*?[-=*_]{3})[-=*_|: ]*+")  # Also the line under a table's header.
_DATE = re.compile(r"(?<![0-9])([0-9]{4})[-/](0[1-9]|1[0-2])[-/]([0-9]{2})(?![0-9])")
# What `remember` puts before an entry.
_STAMP = re.compile(r"(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}:[0-9]{2})\s")


class MemoryEntry(NamedTuple):
    line: int  # From 1.
    last_line: int
    text: str  # Without the list marker.
    marker: str  # Such as "- ". A paragraph has none.
    headings: tuple[str, ...]  # Of the sections and list items that it is in, outermost first.


def split_entries(name: str, text: str, *, with_nested: bool = False) -> Iterator[MemoryEntry]:
    """A nested list item is an entry of its own, or `with_nested`, a part of the item that it is in.

    A file that is not Markdown has an entry on each line.
    """
    lines = text.split("\n")
    if is_markdown(name):
        return _markdown_entries([_with_plain_spaces(line) for line in lines], with_nested)
    stripped = enumerate(map(str.strip, lines), 1)
    return (MemoryEntry(number, number, line, "", ()) for number, line in stripped if line)


def is_markdown(name: str) -> bool:
    return name.lower().endswith(_MARKDOWN)


def entry_date(entry: MemoryEntry, name: str) -> date | None:
    """The date that the entry starts with, or else the one in its file's name or nearest heading."""
    at_start = _DATE.match(entry.text.lstrip("[(*_ ")[:11])
    around = [_DATE.search(text) for text in (name, *reversed(entry.headings))]
    for found in filter(None, (at_start, *around)):
        with suppress(ValueError):
            return date(int(found[1]), int(found[2]), int(found[3]))
    return None


def leading_stamp(text: str) -> str:
    """The date or time at the start, with the space after it."""
    found = _STAMP.match(text)
    if not found:
        return ""
    return found[0]


def comparable(text: str) -> str:
    """Two entries say the same if this is the same: letter case, spacing and a last full stop aside."""
    return " ".join(text.casefold().split()).removeprefix("- ").rstrip(".\u3002")


def says(entry: MemoryEntry, text: str) -> bool:
    """Whether the entry is this text, with or without its date or time."""
    without_stamp = entry.text.removeprefix(leading_stamp(entry.text))
    return comparable(text) in (comparable(entry.text), comparable(without_stamp))


def _markdown_entries(lines: list[str], with_nested: bool) -> Iterator[MemoryEntry]:
    in_code = [kind == "fenced code" for kind in classify_lines(lines)]
    headings: dict[int, str] = {}  # By level.
    parents: dict[int, str] = {}  # By indent.
    start = 0
    while start < len(lines):
        line = lines[start]
        heading = _HEADING.fullmatch(line)
        if heading:
            level = len(heading[1])
            headings = _above(headings, level)
            headings[level] = (heading[2] or "")[:MAX_HEADING]
            parents = {}
        if heading or not line or _RULE.fullmatch(line):
            start += 1
            continue

        marker = _list_marker(line)
        indent = _indent(line)
        parents = _above(parents, min(indent, MAX_INDENT))
        end = _find_end(lines, in_code, start, with_nested)
        later_lines = [later.removeprefix(" " * len(marker)) for later in lines[start + 1 : end]]
        text = "\n".join((line[len(marker) :], *later_lines)).strip()
        if text:
            yield MemoryEntry(start + 1, end, text, marker, (*headings.values(), *parents.values()))
        if marker:
            parents[indent] = text[:MAX_HEADING]
        start = end


def _list_marker(line: str) -> str:
    """With the spaces round it. Empty if the line starts no list item."""
    item = _ITEM.match(line)
    if not item:
        return ""
    return item[0]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _with_plain_spaces(line: str) -> str:
    return line.expandtabs(4).replace("\xa0", " ").rstrip()


def _above(titles: dict[int, str], level: int) -> dict[int, str]:
    return {title_level: title for title_level, title in titles.items() if title_level < level}


def _find_end(lines: list[str], in_code: list[bool], start: int, with_nested: bool) -> int:
    """The index after the last line of the table row, paragraph or list item that begins at `start`."""
    first_line = lines[start]
    end = start + 1
    if _is_row(first_line):
        return end
    is_item = bool(_ITEM.match(first_line))
    item_margin = " " * (_indent(first_line) + 2)
    length = len(first_line)
    for index in range(start + 1, len(lines)):
        line = lines[index]
        length += len(line) + 1
        if length > MAX_LENGTH:
            break
        if not line:
            continue
        if is_item:
            is_inside = line.startswith(item_margin) and (
                in_code[index] or with_nested or not _ITEM.match(line)
            )
        else:
            is_inside = in_code[index]
        follows_a_blank = index > end
        if not is_inside and (follows_a_blank or _starts_a_block(line)):
            break
        end = index + 1
    return end


def _starts_a_block(line: str) -> bool:
    return bool(_is_row(line) or _ITEM.match(line) or _HEADING.fullmatch(line) or _RULE.fullmatch(line))


def _is_row(line: str) -> bool:
    return line.lstrip().startswith("|")
