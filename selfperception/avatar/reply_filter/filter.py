"""A reply on its way to a user. It loses what it recites, is split from its thinking, and loses its tags."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import compress, groupby
from typing import NamedTuple

from avatar_dsl.errors import InputError, Problem, quoted
from avatar_dsl.kind_rules import match_trait_word
from selfperception.avatar.reply_filter.near_misses import Emotions, collect_emotions
from selfperception.avatar.reply_filter.recitals import RecitalFinder, may_recite
from selfperception.avatar.reply_filter.removers import RecitalRemover, TagRemover
from selfperception.avatar.reply_filter.streams import Span
from selfperception.avatar.reply_filter.tags import GetEmotions, may_hold_tag, parse_name
from selfperception.avatar.reply_filter.thinking import (
    Piece,
    ThinkingSplitter,
    drop_unopened_thinking,
    may_think,
)

# After a word that stays, these characters can begin no tag, recital or thinking.
_PLAIN_WORDS = re.compile(r"[\w ,'-]*+")
_MAX_UNREAD = 200


class IntentFilter:
    """Takes the tags, and any recited block, out of a streamed reply, however the stream is split.

    `custom` names the member's custom emotions, and the custom labels that it may tag. For a member who
    lacks the feature `emotions`, pass `emotions=False`: then only `<intent emotion=NAME>` is a tag. A tag in
    Markdown code is left alone. Use one filter for each stream. Raises `InputError` if `custom` is not a
    collection of names, or `emotions` is not True or False.
    """

    def __init__(self, custom: Iterable[str] = (), *, emotions: bool = True) -> None:
        names = None
        if isinstance(custom, Iterable) and not isinstance(custom, str):
            names = list(custom)
        if names is None or not all(isinstance(name, str) for name in names):
            raise InputError(Problem(f"custom must be a list of names, not {quoted(custom)}"))
        if not isinstance(emotions, bool):
            raise InputError(Problem(f"emotions must be True or False, not {quoted(emotions)}"))
        self._custom = tuple(filter(None, map(parse_name, names)))
        self._emotions = collect_emotions(self._custom) if emotions else None
        self._reply = ReplyFilter(lambda: self._emotions)

    @property
    def intent(self) -> str | None:
        """The emotion of the last tag so far, in lower case. None if there is none, or it is unknown."""
        name = self._reply.name
        if name in self._custom or match_trait_word("expression_resting", name):
            return name
        return None

    @property
    def is_thinking(self) -> bool:
        """Whether the reply so far ends inside a `<think>` section."""
        return self._reply.is_thinking

    def feed(self, chunk: str) -> str:
        """Take the reply's next `chunk`, and return the text to show now, which may be empty.

        What could be a tag or a block is held back, with the white space beside it. Raises `InputError` if
        `chunk` is not text.
        """
        if self._reply.is_closed:
            self._reply = ReplyFilter(lambda: self._emotions)
        return self._reply.feed(chunk)

    def close(self) -> str:
        """End the reply, and return what was held back. `intent` stays until a `feed` starts the next."""
        return self._reply.close()


class ReplyFilter:
    """Filters one reply. Thinking is passed on, without tags, only if it `keeps_thinking`.

    `first_name` and `name` are those of the first and the last tag outside thinking, even if they are no
    emotions, and `count` counts such tags. `is_speaking` says whether the text that was last returned ends
    with words of the answer.
    """

    def __init__(self, get_emotions: GetEmotions, *, keeps_thinking: bool = True) -> None:
        self.first_name: str | None = None
        self.name: str | None = None
        self.count = 0
        self.is_speaking = False
        self.is_closed = False
        self._get_emotions = get_emotions
        self._keeps_thinking = keeps_thinking
        self._recitals = RecitalRemover()
        self._splitter = ThinkingSplitter()
        self._tags = TagRemover(get_emotions)  # Of the present section: some thinking, or an answer.
        self._is_in_answer = True
        self._has_first_tag = False
        self._has_words = False
        self._has_thought = False
        self._is_after_word = False
        self._unread = ""  # Plain words that are shown, and that the stages get with the next other chunk.

    @property
    def is_thinking(self) -> bool:
        return self._splitter.is_thinking

    def feed(self, chunk: str) -> str:
        if not isinstance(chunk, str):
            raise InputError(Problem(f"a reply's chunk must be text, not {quoted(chunk)}"))
        if self._is_after_word and len(self._unread) < _MAX_UNREAD and _PLAIN_WORDS.fullmatch(chunk):
            return self._skip_stages(chunk)
        shown = self._filter(chunk, is_last=False)
        self._is_after_word = chunk[-1:].isalpha() and shown.endswith(chunk) and self._is_clear
        return shown

    def close(self, last_chunk: str = "") -> str:
        if self.is_closed:
            return ""
        self.is_closed = True
        return self._filter(last_chunk, is_last=True)

    @property
    def _is_clear(self) -> bool:
        return (
            self._is_in_answer and self._recitals.is_clear and self._splitter.is_clear and self._tags.is_clear
        )

    def _skip_stages(self, words: str) -> str:
        """Most chunks of a stream take this short cut."""
        shown_length = len(self._unread.rstrip())
        self._unread += words
        shown = self._unread.rstrip()[shown_length:]
        self.is_speaking = bool(shown)
        return shown

    def _filter(self, chunk: str, *, is_last: bool) -> str:
        unread = self._unread
        self._unread = ""
        shown = self._run_stages(unread + chunk, is_last=is_last)[len(unread.rstrip()) :]
        self.is_speaking = self.is_speaking and bool(shown.strip())
        return shown

    def _run_stages(self, chunk: str, *, is_last: bool) -> str:
        self.is_speaking = False
        pieces = self._splitter.feed(self._recitals.feed(chunk, is_last), is_last)
        if is_last and len(pieces) == 1 and pieces[0].kind == "answer":
            return self._pass_on(pieces[0].text, ends_section=True)
        shown = "".join(map(self._filter_piece, pieces))
        if is_last:
            shown += self._pass_on("", ends_section=True)
        return shown

    def _filter_piece(self, piece: Piece) -> str:
        if piece.kind == "answer":
            return self._pass_on(piece.text)
        shown = ""
        if self._is_in_answer:
            shown = self._pass_on("", ends_section=True)
            self._tags = TagRemover(lambda: None)
            self._is_in_answer = False
            self._has_thought = True
        if piece.kind == "thinking":
            return shown + self._pass_on(piece.text)
        shown += self._pass_on(piece.text, ends_section=True)
        self._tags = TagRemover(self._get_emotions)
        self._is_in_answer = True
        if piece.kind == "late end":
            self.first_name = None
            self.name = None
            self._has_first_tag = False
        return shown

    def _pass_on(self, text: str, *, ends_section: bool = False) -> str:
        shown = self._tags.feed(text, ends_section)
        if not self._is_in_answer:
            self.is_speaking = False
            return shown if self._keeps_thinking else ""
        for tag in self._tags.removed:
            if tag.kind == "opening":
                self._count_tag(parse_name(tag.value))
        if self._has_thought and not self._keeps_thinking and not self._has_words:
            shown = shown.lstrip()
        if shown.strip():
            self.is_speaking = True
            self._has_words = True
        return shown

    def _count_tag(self, name: str | None) -> None:
        if not self._has_first_tag:
            self.first_name = name
            self._has_first_tag = True
        self.name = name
        self.count += 1


class Filtered(NamedTuple):
    """A whole reply as a user gets it, and the names in its first and last tag."""

    text: str
    first_name: str | None
    last_name: str | None


def filter_reply(text: str, emotions: Emotions | None, *, keeps_thinking: bool = True) -> Filtered:
    """`emotions` is None for a member who lacks that feature."""
    if not (may_think(text) or may_hold_tag(text, lambda: emotions) or may_recite(text)):
        return Filtered(text, None, None)
    if not keeps_thinking:
        text = drop_unopened_thinking(text)
    reply = ReplyFilter(lambda: emotions, keeps_thinking=keeps_thinking)
    shown = reply.close(text)
    return Filtered(shown, reply.first_name, reply.name)


def find_spoken_positions(text: str, emotions: Emotions | None) -> list[int]:
    """Where the characters stand, apart from white space, that stay of a reply without its thinking."""
    positions = [position for position, character in enumerate(text) if not character.isspace()]
    recitals = RecitalRemover()
    rest = recitals.feed(text, is_last=True)
    positions = list(compress(positions, _flag_kept(text, recitals.removed)))
    flags: list[bool] = []
    for is_answer, section in _join_sections(ThinkingSplitter().feed(rest, is_last=True)):
        if is_answer:
            tags = TagRemover(lambda: emotions)
            tags.feed(section, is_last=True)
            flags += _flag_kept(section, tags.removed)
        else:
            flags += [False] * len("".join(section.split()))
    return list(compress(positions, flags))


def _join_sections(pieces: list[Piece]) -> Iterator[tuple[bool, str]]:
    for is_answer, section in groupby(pieces, lambda piece: piece.kind == "answer"):
        yield is_answer, "".join(piece.text for piece in section)


def _flag_kept(text: str, removed: list[Span]) -> list[bool]:
    """Whether it stays, for each character that is not white space."""
    flags = [True] * len(text)
    for span in removed:
        flags[span.start : span.end] = [False] * (span.end - span.start)
    return [flag for flag, character in zip(flags, text, strict=True) if not character.isspace()]


def recites_block(text: str) -> bool:
    return may_recite(text) and bool(RecitalFinder().feed(text, is_last=True))
