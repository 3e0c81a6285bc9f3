"""Where a Markdown text has code blocks, by CommonMark's rules without HTML.

A full parser builds a tree, which takes many seconds for a long list. This reads each line once, and keeps
only what decides whether the next line is code. The tests compare it with markdown-it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Literal

MAX_DEPTH = 20  # Of lists and quotes. A marker that is nested deeper is read as text.

Kind = Literal["text", "indented code", "opening fence", "fenced code"]
# Each open container, outermost first: ">" for a quote, and for a list item the indent of its content.
_Containers = tuple[str, ...]
# The containers, and what is open in the innermost: "paragraph", "empty item", a fence's marks, or "".
_State = tuple[_Containers, str]
START: _State = ((), "")

_QUOTE = re.compile(r" {0,3}> ?")
_START = re.compile(
    r"""(?P<indented>[ ]{4})
    | [ ]{0,3}+ (?:
        (?P<quote> >[ ]? )
      | (?P<fence> `{3,}+(?!.*`) | ~{3,}+ )
      | (?P<rule> (?:-[ ]*+){3,}+$ | (?:\*[ ]*+){3,}+$ | (?:_[ ]*+){3,}+$ )
      | (?P<item> (?:[-+*]|[0-9]{1,9}+[.)]) (?:[ ]{1,4}+(?![ ])|[ ]|$) )
      | (?P<heading> \#{1,6}+(?:[ ]|$) )
      | (?P<link_reference> \[[^][]++\]:[ ]*+[^ ]++(?:[ ]++["'(].*["')])?$ )
    )""",
    re.VERBOSE,
)
_UNDERLINE = re.compile(r" {0,3}(?:=++|-++)$")
_CLOSING_FENCE = re.compile(r" {0,3}(`++|~++)$")
_FIRST_ITEM = re.compile(r" *+(?:[-+*]|0*1[.)]) ++.")


def classify_lines(lines: Iterable[str]) -> Iterator[Kind]:
    """The kind of each line. A closing fence counts as fenced code."""
    state = START
    for line in lines:
        state, kind = read_line(state, line.rstrip("\r\n"))
        yield kind


def find_fenced_blocks(text: str) -> list[tuple[int, int]]:
    """Where each fenced block starts and ends in the text, with its fences."""
    last_mark = max(text.rfind("```"), text.rfind("~~~"))
    if last_mark < 0:
        return []
    lines = text.split("\n")
    blocks: list[tuple[int, int]] = []
    start = 0
    for line, kind in zip(lines, classify_lines(lines), strict=True):
        end = start + len(line)
        if kind == "opening fence":
            blocks.append((start, end))
        elif kind == "fenced code":
            blocks[-1] = (blocks[-1][0], end)
        elif start > last_mark:  # No later line can open a block.
            break
        start = end + 1
    return blocks


def remove_fenced_blocks(text: str) -> str:
    """The text with an empty line in place of each fenced block."""
    pieces = []
    position = 0
    for start, end in find_fenced_blocks(text):
        pieces.append(text[position:start])
        position = end
    return "".join(pieces) + text[position:]


def is_in_a_fence(state: _State) -> bool:
    return state[1].startswith(("`", "~"))


def read_line(state: _State, line: str) -> tuple[_State, Kind]:
    """The state after this line, which has no line end, and the kind of line that it is."""
    before, block = state
    line = line.expandtabs(4).rstrip(" ")
    containers, at = _continued(before, line)
    is_inside = len(containers) == len(before)
    if is_inside and is_in_a_fence(state):
        closing = _CLOSING_FENCE.match(line, at)
        if closing and closing[1].startswith(block):
            block = ""
        return (containers, block), "fenced code"
    if at >= len(line):
        if is_inside and block == "empty item":  # An item may start with one blank line, but not with two.
            containers = containers[:-1]
        return (containers, ""), "text"
    in_paragraph = block == "paragraph"
    if in_paragraph and is_inside and _UNDERLINE.match(line, at):
        return (containers, ""), "text"
    while start := _START.match(line, at):
        found = start.lastgroup
        if in_paragraph and (
            found in ("indented", "link_reference")
            or (found == "item" and is_inside and not _FIRST_ITEM.match(line, at))
        ):
            break  # These cannot interrupt a paragraph.
        if found == "indented":
            return (containers, ""), "indented code"
        if found == "fence":
            return (containers, start["fence"]), "opening fence"
        if found not in ("quote", "item"):
            return (containers, ""), "text"
        if len(containers) == MAX_DEPTH:
            break
        is_empty = start.end() == len(line)
        containers += (">" if found == "quote" else " " * (start.end() - at + is_empty),)
        if is_empty:
            return (containers, "empty item" if found == "item" else ""), "text"
        at = start.end()
        in_paragraph = False
    if in_paragraph:  # Its later lines need not repeat the marks of its containers.
        return state, "text"
    return (containers, "paragraph"), "text"


def _continued(containers: _Containers, line: str) -> tuple[_Containers, int]:
    """The containers that this line stays in, and where their marks end."""
    at = 0
    for depth, container in enumerate(containers):
        if container == ">":
            quote = _QUOTE.match(line, at)
            if not quote:
                return containers[:depth], at
            at = quote.end()
        elif line.startswith(container, at):
            at += len(container)
        elif at < len(line):
            return containers[:depth], at
    return containers, at
