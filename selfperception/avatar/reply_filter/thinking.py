"""Telling a model's inline reasoning, as in `<think>…</think>`, from its answer."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from selfperception.avatar.reply_filter.streams import prefix_pattern

_MARKER = re.compile(r"<(?P<slash>/?)think(?:ing)?>", re.IGNORECASE)
_UNFINISHED = re.compile("<" + prefix_pattern("/?", "thinking"), re.IGNORECASE)
# A section starts a line or follows a tag. Elsewhere, the reply is talking about the marker.
_BEFORE_A_SECTION = "\n>]"
# Some models end their thinking with no line break. A reply that talks about the marker sets it apart.
_END_OF_THOUGHT = re.compile(r"[\w.!?)\u2026\u3002\uff01\uff1f]")


class Piece(NamedTuple):
    """A "late end" closes a section that the chat template opened, so all before it was thinking too."""

    text: str
    kind: Literal["answer", "thinking", "end", "late end"]


def may_think(text: str) -> bool:
    """Whether it may hold a marker, or the start of one."""
    return "<" in text


class ThinkingSplitter:
    """Gives back all that it is fed, in order. A section that is never closed lasts to the reply's end."""

    def __init__(self) -> None:
        self.is_thinking = False
        self._held = ""
        self._last_mark = "\n"  # The answer's last character that is not a space.
        self._last_character = ""
        self._has_marker = False
        self._backticks = 0  # An odd number of them opens code.

    @property
    def is_clear(self) -> bool:
        return not self._held

    def feed(self, chunk: str, is_last: bool) -> list[Piece]:
        text = self._held + chunk
        self._held = ""
        if not may_think(text):
            return self._read_words(text)
        pieces = []
        position = 0
        for marker in _MARKER.finditer(text):
            pieces += self._read_words(text[position : marker.start()])
            pieces += self._read_marker(marker)
            self._has_marker = True
            position = marker.end()
        unfinished = _UNFINISHED.search(text, position)
        if unfinished and not is_last:
            self._held = unfinished[0]
        return pieces + self._read_words(text[position : len(text) - len(self._held)])

    def _read_words(self, text: str) -> list[Piece]:
        if not text:
            return []
        if self.is_thinking:
            return [Piece(text, "thinking")]
        self._last_mark = text.rstrip(" \t")[-1:] or self._last_mark
        self._last_character = text[-1]
        self._backticks += text.count("`")
        return [Piece(text, "answer")]

    def _read_marker(self, marker: re.Match[str]) -> list[Piece]:
        if self.is_thinking and marker["slash"]:
            self.is_thinking = False
            return [Piece(marker[0], "end")]
        if self.is_thinking or self._is_mentioned(marker):
            return self._read_words(marker[0])
        if marker["slash"]:
            return [Piece(marker[0], "late end")]
        self.is_thinking = True
        return [Piece(marker[0], "thinking")]

    def _is_mentioned(self, marker: re.Match[str]) -> bool:
        if self._backticks % 2:
            return True
        if marker["slash"] and not self._has_marker and _END_OF_THOUGHT.match(self._last_character):
            return False
        return self._last_mark not in _BEFORE_A_SECTION


def drop_unopened_thinking(reply: str) -> str:
    """A whole reply without a first section that the chat template opened. A stream has shown it by then."""
    length = 0
    for piece in ThinkingSplitter().feed(reply, is_last=True):
        length += len(piece.text)
        if piece.kind == "late end":
            return reply[length:].lstrip()
        if piece.kind != "answer":
            break
    return reply
