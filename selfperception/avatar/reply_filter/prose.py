"""Telling a stream's prose from its Markdown code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO

from avatar_dsl.syntax.markdown import START, Kind, is_in_a_fence, read_line
from selfperception.avatar.reply_filter.streams import MAX_WAIT

MAX_SPAN = 500  # Characters between a code span's backticks.
_ROOM_FOR_A_TAG = 300
_MANY_LINES = 100

_BLANK_LINE = re.compile(r"\n\r?\n")
# Once a line has come past the marks that can start a block, the rest cannot change its kind.
_PAST_THE_MARKS = re.compile(r"[-+*>0-9.)\s_=#~]*+`{0,2}+[^`]")

_Piece = tuple[str, bool]  # Text, and whether it is code.


def find_end_of_span(text: str, start: int, end: int) -> tuple[int, bool]:
    """Where the code span ends that the backticks `text[start:end]` open, or `end` if they open none.

    The second value says whether that is certain, whatever text follows.
    """
    ticks = text[start:end]
    limit = end + MAX_SPAN + len(ticks)
    position = end
    while True:
        closing = text.find(ticks, position, limit)
        if closing < 0:
            return end, len(text) > limit or bool(_BLANK_LINE.search(text, end, limit))
        position = closing + len(ticks)
        if text.startswith("`", position):  # A longer run of backticks does not close the span.
            rest = text[position:limit]
            position += len(rest) - len(rest.lstrip("`"))
        elif _BLANK_LINE.search(text, end, closing):
            return end, True
        else:
            return position, position < len(text)


class ProseSplitter:
    """Gives back all that it is fed, in order, as soon as it knows whether that is in a code block."""

    def __init__(self, tag_after_a_fence: re.Pattern[str]) -> None:
        self._tag_after_a_fence = tag_after_a_fence
        self._state = START
        self._kind: Kind | None = None  # Of the unfinished line, once it is known.
        self._head = ""  # The start of that line, if it has been given back.
        self._waiting = ""  # The rest of that line.
        # A model may put its tag on the line of a closing fence, which Markdown would not count as one.
        # From the tag on, that line is prose if it turns out to be its block's last.
        self._after_a_fence = ""

    def feed(self, chunk: str, is_last: bool) -> Iterator[_Piece]:
        lines = StringIO(self._waiting + chunk, newline="").readlines()
        self._waiting = ""
        if lines and not is_last and not lines[-1].endswith("\n"):
            self._waiting = lines.pop()
        if lines:
            yield from self._finished_lines(lines)
        if self._waiting:
            yield from self._unfinished_line()
        if is_last and self._after_a_fence:
            yield self._release_after_a_fence("text")

    def _finished_lines(self, lines: list[str]) -> Iterator[_Piece]:
        read = read_line
        if len(lines) > _MANY_LINES:  # A text has very many lines only if they are short, and those repeat.
            read = lru_cache(4096)(read_line)
        for line in lines:
            whole = (self._head + line).rstrip("\r\n")
            if "```" in whole:
                whole = self._tag_after_a_fence.sub("", whole)
            self._state, kind = read(self._state, whole)
            kind = self._kind or kind
            self._kind = None
            self._head = ""
            if self._after_a_fence:
                yield self._release_after_a_fence(kind)
            tag = None
            if kind in ("opening fence", "fenced code"):
                tag = self._tag_after_a_fence.search(line)
            if not tag:
                yield line, kind != "text"
                continue
            yield line[: tag.start()], True
            self._after_a_fence = line[tag.start() :]
            if not is_in_a_fence(self._state):
                yield self._release_after_a_fence("text")

    def _unfinished_line(self) -> Iterator[_Piece]:
        is_long = len(self._waiting) > MAX_WAIT
        if self._kind is None:
            if not (is_long or _PAST_THE_MARKS.match(self._waiting)):
                return
            _, self._kind = read_line(self._state, self._waiting.rstrip("\r"))
        if self._after_a_fence:
            yield self._release_after_a_fence(self._kind)
        is_code = self._kind != "text"
        known = self._waiting.rstrip("\r")  # A "\n" may follow, as part of the same line end.
        # In code, hold back what may be a closing fence with a tag after it.
        if is_code and is_long:
            known = known[:-_ROOM_FOR_A_TAG]
        elif is_code:
            known = known.partition("```")[0].rstrip("`")
        self._head += known[: MAX_WAIT - len(self._head)]
        self._waiting = self._waiting[len(known) :]
        yield known, is_code

    def _release_after_a_fence(self, next_line_kind: Kind) -> _Piece:
        text = self._after_a_fence
        self._after_a_fence = ""
        return text, next_line_kind == "fenced code"
