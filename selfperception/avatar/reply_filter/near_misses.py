"""The tags that are read only with emotions on, such as `[happy]` and `<emotion>happy</emotion>`.

Ordinary text has brackets too. So a tag must name an emotion or a mood, and one with no label, such as
"emotion", must stand apart from the sentences. Only at the very start of a reply may it have any other word.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from avatar_dsl.traits import TRAITS
from selfperception.avatar.reply_filter.moods import EDITORS_WORDS, MODIFIERS, MOODS
from selfperception.avatar.reply_filter.streams import Span, list_prefixes
from selfperception.projector.fixed_text import asks_for_tags

_SQUARE = "[\uff3b\u3010"
_OPENING_BRACKETS = f"{_SQUARE}<\uff1c\u3008\u300a"
_OPEN = re.escape(_OPENING_BRACKETS)
_CLOSE = re.escape("]\uff3d\u3011>\uff1e\u3009\u300b")
_QUOTES = "\"'\u2018\u2019\u201c\u201d`"
_SEPARATORS = ":=\uff1a\uff1d"
_INSIDE = rf"""(?:[^\W\d]|[ \t*/,"'\u2018\u2019\u201c\u201d{_SEPARATORS}-]){{0,60}}+"""

# A bracket after up to three stars, or stars at the end. `re` is quick if each branch has a fixed start.
START = "|".join([*map(re.escape, f"({_OPENING_BRACKETS}"), rf"\*\*{{0,2}}(?:[({_OPEN}]|\Z)"])
_BRACKETS = re.compile(
    rf"(?P<stars>\*{{0,3}})(?P<open>[({_OPEN}])(?P<inside>{_INSIDE})(?P<close>[){_CLOSE}])?"
)
# For a member with a label such as "pose2".
_BRACKETS_WITH_DIGITS = re.compile(_BRACKETS.pattern.replace(r"[^\W\d]", r"\w"))
_CONTENT = re.compile(rf"(?P<inside>{_INSIDE})[{_OPEN}]/\w{{1,12}}+[{_CLOSE}]")
_UNFINISHED_CONTENT = re.compile(rf"{_INSIDE}(?:[{_OPEN}](?:/\w{{0,12}}+)?)?\Z")
_LINK = re.compile(r"\(|\[[^a-zA-Z]|:[ ]?(?:http|/)")
_UNFINISHED_LINK = re.compile(r"(?:\[|:[ ]?(?:h|ht|htt)?)?\Z")
_END = re.compile(r"\s*+\Z")
_INVENTED = re.compile(r"[a-z]{4,}(?:[ _-][a-z]+)?|I")  # The block's guide says to answer as "I".
_WORD = re.compile(r"[^\W\d_]+")
_IDENTIFIER = re.compile(r"[A-Za-z0-9_\\]")  # As before "<" in Vec<Happy>.
_SENTENCE_ENDS = "\n.!?\u2026\u3002\uff01\uff1f"
_AFTER_A_SENTENCE = ' \t*)"\u201d\ufe0f'  # The last of these ends some emoji.
_BEFORE_A_VALUE = ":="  # As in "Sentiment: [neutral]".
_START_OF_ITEM = re.compile(r"\n[ ]*+(?:[-*+]|[0-9]++[.)])[ ]\Z")
_RECENT_LENGTH = 12
_STRUCTURED = re.compile(r"""\{|\[["{\[]|<[a-zA-Z?!]""")  # How JSON and XML begin.

_LABEL_WORDS = ("intent", "emotion", "emotions", "intentemotion", "face", "expression", "mood")
_LABELS = tuple(word + attribute for word in _LABEL_WORDS for attribute in ("", "name", "type", "value"))
_LABEL_PREFIXES = list_prefixes(_LABELS)

Reading = Span | Literal["wait"] | None


class Emotions:
    """The words that name one of a member's emotions. They are compared by their letters and digits."""

    def __init__(self, custom: Iterable[str]) -> None:
        expression = TRAITS["expression"]
        names = [*expression.values, *expression.spellings, *custom]
        self._names = {_keep_letters(name): name for name in names}
        self._prefixes = list_prefixes(self._names)
        self.brackets = _BRACKETS
        if re.search(r"\d", "".join(self._names)):
            self.brackets = _BRACKETS_WITH_DIGITS

    def find(self, text: str) -> str | None:
        return self._names.get(_keep_letters(text))

    def find_labelled(self, text: str) -> str | None:
        """The emotion of a text such as "emotion: happy"."""
        for rest in _remove_labels(_keep_letters(text)):
            if rest in self._names:
                return self._names[rest]
        return None

    def are_moods(self, text: str) -> bool:
        """Whether the text only tells a mood, as "Friendly" and "happy, very excited" do."""
        words = set(_WORD.findall(text.lower())) - MODIFIERS
        return bool(words) and all(word in MOODS or word in self._names for word in words)

    def are_listed(self, text: str) -> bool:
        """Whether the text is a list of emotions, such as "sad, gentle_smile"."""
        return all(map(self.find, text.split(",")))

    def find_first(self, text: str) -> str | None:
        """The emotion that the whole text names, or else the first that one of its words names."""
        names = map(self.find, [text, *_WORD.findall(text)])
        return next(filter(None, names), None)

    def may_begin_tag(self, text: str) -> bool:
        letters = _keep_letters(text)
        if letters in _LABEL_PREFIXES or letters in self._prefixes:
            return True
        return any(rest in self._prefixes for rest in _remove_labels(letters))


@lru_cache(maxsize=256)
def collect_emotions(custom: tuple[str, ...] = ()) -> Emotions:
    """The expressions, their synonyms and these `custom` emotions."""
    return Emotions(custom)


def choose_emotions(offered: tuple[str, ...], told: Iterable[str]) -> Emotions | None:
    """For a conversation that was `told` these texts, and whose latest block `offered` these emotions.

    A model that was once asked to tag goes on doing so, even if the feature is off or no block can be read.
    """
    if offered or any(map(asks_for_tags, told)):
        return collect_emotions(offered)
    return None


class NearMissReader:
    """Reads the brackets of one answer. Tell it of all the text and tags before each, in order."""

    def __init__(self) -> None:
        self._opening = ""  # The first two characters that are neither white space nor a tag.
        self._recent = "\n"  # The last few characters.
        self._last_mark = "\n"  # The last character that does not merely follow a sentence.
        self._has_tag = False

    def pass_text(self, text: str) -> None:
        if not text:
            return
        if len(self._opening) < 2:
            self._opening = (self._opening + "".join(text.split()))[:2]
        self._recent = (self._recent + text)[-_RECENT_LENGTH:]
        self._last_mark = text.rstrip(_AFTER_A_SENTENCE)[-1:] or self._last_mark

    def pass_tag(self) -> None:
        self._has_tag = True

    def read(self, text: str, start: int, emotions: Emotions, *, may_wait: bool, is_last: bool) -> Reading:
        """The tag at `start`, where `START` matches. `is_last` says that the reply ends with `text`."""
        if _STRUCTURED.match(self._opening):
            return None
        if self._last_character in _QUOTES and self._opening != '"':
            return None
        brackets = emotions.brackets.match(text, start)
        if not brackets:  # The text ends with stars.
            return "wait" if may_wait else None
        if brackets["open"] == "(" and not self._is_at_start:
            return None
        if not brackets["close"]:
            return self._read_unclosed(brackets, emotions, may_wait=may_wait, is_last=is_last)
        inside = brackets["inside"]
        end = brackets.end()
        if self._last_character in _QUOTES:
            return self._read_unlabelled(brackets, emotions, may_wait=may_wait, is_last=is_last)
        if inside.startswith("/"):
            is_ours = emotions.find(inside) or _keep_letters(inside) in _LABELS
            return Span(start + len(brackets["stars"]), end, "closing") if is_ours and self._has_tag else None

        name = emotions.find_labelled(inside)
        if _keep_letters(inside) in _LABELS:
            if may_wait and _UNFINISHED_CONTENT.match(text, end):
                return "wait"
            content = _CONTENT.match(text, end)
            if content:
                name = emotions.find(content["inside"])
                if not name and not self._is_at_start:
                    return None
                return _finish(brackets, content.end(), name, may_wait=may_wait)
        if name:
            return _finish(brackets, end, name, may_wait=may_wait)
        return self._read_unlabelled(brackets, emotions, may_wait=may_wait, is_last=is_last)

    @property
    def _last_character(self) -> str:
        return self._recent[-1]

    @property
    def _is_at_start(self) -> bool:
        return not self._opening and not self._has_tag

    @property
    def _is_between_sentences(self) -> bool:
        is_emoji = unicodedata.category(self._last_mark) == "So"
        return is_emoji or self._last_mark in _SENTENCE_ENDS

    @property
    def _allows_mood(self) -> bool:
        """At the start of a later line, "[Friendly]" may be a heading."""
        is_later_line = self._opening and self._last_mark == "\n"
        return self._is_between_sentences and not is_later_line

    def _read_unclosed(
        self, brackets: re.Match[str], emotions: Emotions, *, may_wait: bool, is_last: bool
    ) -> Reading:
        if brackets.end() < len(brackets.string):
            return None
        letters = _keep_letters(brackets["inside"])
        is_labelled = letters.startswith(_LABEL_WORDS)
        may_be_known = emotions.may_begin_tag(letters)
        is_square = brackets["open"] in _SQUARE
        is_first = self._is_at_start and (is_labelled or is_square)
        may_be_mood = brackets["open"] == "(" or (is_square and self._allows_mood)
        if may_wait and (may_be_known or is_first or may_be_mood):
            return "wait"
        has_value = is_labelled and _has_separator(brackets["inside"])
        is_another_tag = self._has_tag and is_square and self._is_between_sentences
        if is_last and letters and may_be_known and (is_first or has_value or is_another_tag):
            return Span(brackets.start(), brackets.end(), "cut off")
        return None

    def _read_unlabelled(
        self, brackets: re.Match[str], emotions: Emotions, *, may_wait: bool, is_last: bool
    ) -> Reading:
        if _START_OF_ITEM.search(self._recent):
            return None
        inside = brackets["inside"]
        if any(quote in inside for quote in _QUOTES):  # ["happy"] is a list.
            return self._read_invented(brackets, emotions, may_wait=may_wait)
        is_mood = brackets["open"] in f"({_SQUARE}" and emotions.are_moods(inside) and self._allows_mood
        if not is_mood and not emotions.find(inside):
            return self._read_invented(brackets, emotions, may_wait=may_wait)
        name = emotions.find_first(inside)
        reading = _finish(brackets, brackets.end(), name, may_wait=may_wait)
        if not isinstance(reading, Span):
            return reading
        if self._last_character in _QUOTES:
            return _read_quoted_reply(brackets.string, reading, may_wait=may_wait)
        if self._is_between_sentences:
            return reading
        if _IDENTIFIER.match(self._last_character):
            return None
        if self._last_mark == ":" and not self._has_tag:  # As after a speaker's name.
            return _require_sentence(brackets.string, reading, may_wait=may_wait)
        if self._last_mark in _BEFORE_A_VALUE or not _END.match(brackets.string, reading.end):
            return None
        if may_wait:
            return "wait"
        return reading if is_last else None

    def _read_invented(self, brackets: re.Match[str], emotions: Emotions, *, may_wait: bool) -> Reading:
        """Such as "<emotion: smug>" or "[smug] Yes", but not "[Draft] Yes", "[sic]" or "[server]"."""
        inside = brackets["inside"]
        words = _WORD.findall(inside)
        if not self._is_at_start or not words or brackets["open"] == "(":
            return None
        name = emotions.find_first(inside)
        reading = _finish(brackets, brackets.end(), name, may_wait=may_wait)
        is_square = brackets["open"] in _SQUARE
        is_labelled = words[0].lower() in _LABEL_WORDS and (_has_separator(inside) or not is_square)
        if is_labelled and (1 < len(words) <= 4 or emotions.are_listed(inside.partition(":")[2])):
            return reading
        if not is_square or not _INVENTED.fullmatch(inside) or not EDITORS_WORDS.isdisjoint(words):
            return None
        if not isinstance(reading, Span):
            return reading
        return _require_sentence(brackets.string, reading, may_wait=may_wait)


def _require_sentence(text: str, tag: Span, *, may_wait: bool) -> Reading:
    """The tag, if a sentence begins after it on the same line."""
    following = text[tag.end : tag.end + 2].removeprefix(" ")[:1]
    if not following and may_wait:
        return "wait"
    return tag if following.isupper() else None


def _read_quoted_reply(text: str, tag: Span, *, may_wait: bool) -> Reading:
    """A model may copy the quotation marks round the block's examples. A tag that is quoted alone stays."""
    if tag.end == len(text) and may_wait:
        return "wait"
    if text.startswith(" ", tag.end):
        return tag._replace(end=tag.end + 1)
    return None


def _finish(brackets: re.Match[str], end: int, name: str | None, *, may_wait: bool) -> Reading:
    """The tag whose last bracket is before `end`, with its stars and punctuation. None if it is a link."""
    text = brackets.string
    start = brackets.start()
    stars = brackets["stars"]
    if brackets["open"] == "[":
        if may_wait and _UNFINISHED_LINK.match(text, end):
            return "wait"
        if _LINK.match(text, end) or (not name and text.startswith("[", end)):
            return None
        if text.startswith((":", ","), end):
            end += 1
    if text.startswith(stars, end):
        end += len(stars)
    elif may_wait and stars.startswith(text[end : end + len(stars)]):
        return "wait"
    else:  # The bold text goes on, and must not start with a space.
        start += len(stars)
        if text.startswith(" ", end):
            end += 1
    if name:
        return Span(start, end, "opening", name)
    return Span(start, end, "no emotion")


def _has_separator(text: str) -> bool:
    return any(separator in text for separator in _SEPARATORS)


def _keep_letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


def _remove_labels(letters: str) -> list[str]:
    """What follows each label with which the letters begin."""
    if not letters.startswith(_LABEL_WORDS):
        return []
    return [letters.removeprefix(label) for label in _LABELS if letters.startswith(label)]
