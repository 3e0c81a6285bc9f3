"""Where a Markdown text has code blocks, by CommonMark's rules without HTML.

A full parser builds a tree, which takes many seconds for a long list. This reads each line once, and keeps
only what decides whether the next line is code. The tests compare it with markdown-it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

MAX_DEPTH = 20  # Of lists and quotes. A marker that is nested deeper is read as text.

_Kind = Literal["text", "indented code", "opening fence", "fenced code"]
# Each open container, outermost first: ">" for a quote, and for a list item the indent of its content.
_Containers = tuple[str, ...]
# The containers, and what is open in the innermost: "paragraph", "empty item", a fence's marks, or "".
_State = tuple[_Containers, str]

# The kind of line that adds to the block which a line of each kind starts.
_CONTINUED_BY = {"text": "", "indented code": "indented code", "opening fence": "fenced code"}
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


class CodeBlock(NamedTuple):
    first: int  # Lines count from 0.
    last: int
    is_fenced: bool


def code_blocks(lines: Iterable[str]) -> Iterator[CodeBlock]:
    """The code blocks of these lines, which have no line ends. A blank line splits an indented block."""
    # A text can only have very many lines if they are short, and short lines repeat.
    read = lru_cache(4096)(_read)
    state: _State = ((), "")
    first, number, continuing = 0, 0, ""
    for number, line in enumerate(lines):
        state, kind = read(state, line)
        if kind != continuing:
            if continuing:
                yield CodeBlock(first, number - 1, continuing == "fenced code")
            first, continuing = number, _CONTINUED_BY[kind]
    if continuing:
        yield CodeBlock(first, number, continuing == "fenced code")


def _read(state: _State, line: str) -> tuple[_State, _Kind]:
    """The state after this line, and the kind of line that it is."""
    before, block = state
    line = line.expandtabs(4).rstrip(" ")
    containers, at = _continued(before, line)
    is_inside = len(containers) == len(before)
    if is_inside and block.startswith(("`", "~")):
        closing = _CLOSING_FENCE.match(line, at)
        return (containers, "" if closing and closing[1].startswith(block) else block), "fenced code"
    if at >= len(line):
        # An item may start with one blank line, but not with two.
        return (containers[:-1] if is_inside and block == "empty item" else containers, ""), "text"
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
        at, in_paragraph = start.end(), False
    # A paragraph's later lines need not repeat the marks of its containers.
    return state if in_paragraph else (containers, "paragraph"), "text"


def _continued(containers: _Containers, line: str) -> tuple[_Containers, int]:
    """The containers that this line stays in, and where their marks end."""
    at = 0
    for depth, container in enumerate(containers):
        if container == ">":
            if not (quote := _QUOTE.match(line, at)):
                return containers[:depth], at
            at = quote.end()
        elif line.startswith(container, at):
            at += len(container)
        elif at < len(line):
            return containers[:depth], at
    return containers, at
