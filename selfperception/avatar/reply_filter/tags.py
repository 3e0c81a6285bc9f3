"""How ProbOS's tag is written, and finding an answer's tags that are outside Markdown code."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from avatar_dsl.emotions import MAX_NAME
from selfperception.avatar.reply_filter import near_misses
from selfperception.avatar.reply_filter.near_misses import Emotions, NearMissReader, Reading
from selfperception.avatar.reply_filter.prose import ProseSplitter, find_end_of_span
from selfperception.avatar.reply_filter.streams import MAX_WAIT, Span, prefix_pattern

# It gives a member's emotions, or None if it lacks that feature. It is called only once a bracket has come.
GetEmotions = Callable[[], Emotions | None]

_QUOTES = r"""\\"'\u2018\u2019\u201c\u201d"""
_OPENING = r"<[ \t]*+intent[ \t]++emotion[ \t]*+=(?P<value>[^<>\n]{0,200}+)>"
_CONTENT = rf"[\s{_QUOTES}]*+[\w-]{{0,{MAX_NAME}}}+(?:[ ]\w{{1,{MAX_NAME}}}+)?+[\s{_QUOTES}]*+"
_TAG = rf"{_OPENING}|<intent>(?P<content>{_CONTENT})</intent\s*+>|</intent\s*+>"
_UNFINISHED = "<(?:{}|{}|{})".format(
    prefix_pattern(r"[ \t]*+", "intent", r"[ \t]++", "emotion", r"[ \t]*+", "=", r"[^<>\n]{0,200}+"),
    prefix_pattern("intent", ">", _CONTENT, "<", "/", "intent", r"\s*+"),
    prefix_pattern("/", "intent", r"\s*+"),
)

_POSSIBLE_TAG = re.compile(f"{_TAG}|{_UNFINISHED}", re.IGNORECASE)
# The unfinished tags that are removed at the end of a reply. The others may be its words, as "x <i" and
# "cost < intent" are, or hold its words, as a tag with no ">" before a sentence does.
_CUT_OFF = re.compile(
    rf"""(?: </?inte[^=>]*+ | <intent>(?:[^\s<]*+|[^<]*+<.*+)
    | <[^=>]*+= [\s{_QUOTES}]*+ [\w-]*+ (?:[{_QUOTES}]++\s*+[\w-]*+(?!=))? [\s{_QUOTES}]*+
      (?:/|[\w-]++=\S*+\s*+)*+ )\Z""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
# One word or two, in any quotes, with any other attributes after it.
_NAME = re.compile(rf"[\s{_QUOTES}]*+(\w++(?:[ -]\w++)??)[\s{_QUOTES}]*+(?:/|[\w-]++\s*+=.*+)?\s*+")
_TAG_AFTER_A_FENCE = re.compile(rf"(?<=```)[ \t]*+{_OPENING}", re.IGNORECASE)
_NEAR_MISS = re.compile(near_misses.START)
_TAG_OR_TICKS = re.compile(
    rf"(?=[^\w\s])(?:(?P<ticks>`++)|{_POSSIBLE_TAG.pattern}|(?P<near_miss>{near_misses.START}))",
    re.IGNORECASE,
)


def parse_name(value: str) -> str | None:
    """The name that a tag's value gives, in lower case and with "_" between its words."""
    match = _NAME.fullmatch(value.lower())
    if not match or len(match[1]) > MAX_NAME:
        return None
    return re.sub("[ -]", "_", match[1])


def find_possible_tag(text: str, position: int, get_emotions: GetEmotions) -> int:
    """Where a tag may start, from `position` on, in a text that is not settled. Or else its length."""
    tag = _POSSIBLE_TAG.search(text, position)
    end = tag.start() if tag else len(text)
    near_miss = _NEAR_MISS.search(text, position, end + 1)
    if near_miss and get_emotions():
        return near_miss.start()
    return end


def may_hold_tag(text: str, get_emotions: GetEmotions) -> bool:
    return find_possible_tag(text, 0, get_emotions) < len(text)


class TagFinder:
    """Finds the tags of one answer. Those before the position `settled` have all been yielded."""

    def __init__(self, get_emotions: GetEmotions) -> None:
        self.settled = 0
        self._get_emotions = get_emotions
        self._splitter = ProseSplitter(_TAG_AFTER_A_FENCE)
        self._near_misses = NearMissReader()
        self._prose = ""  # From `settled` on.
        self._has_begun = False  # Whether anything has come but white space and a part of a tag.

    def feed(self, chunk: str, is_last: bool) -> Iterator[Span]:
        if not self._has_begun:
            self._prose += chunk
            yield from self._read_first_tag(is_last)
            if not self._has_begun:
                return
            chunk = self._prose
            self._prose = ""
            if is_last and not may_hold_tag(chunk, self._get_emotions):
                self.settled += len(chunk)  # There is no need to read it as Markdown.
                return
        for is_code, pieces in groupby(self._splitter.feed(chunk, is_last), itemgetter(1)):
            text = "".join(map(itemgetter(0), pieces))
            if is_code:
                yield from self._scan(is_whole=True)
                self._near_misses.pass_text(text)
                self.settled += len(text)
            else:
                self._prose += text
        yield from self._scan(is_whole=is_last, ends_the_reply=is_last)

    def _read_first_tag(self, is_last: bool) -> Iterator[Span]:
        """It is no part of the Markdown: it may be indented, and a code fence may follow on its line."""
        text = self._prose
        start = len(text) - len(text.lstrip())
        may_wait = not is_last and len(text) <= MAX_WAIT
        match = _TAG_OR_TICKS.match(text, start)
        reading: Reading = None
        if start == len(text) and may_wait:
            reading = "wait"
        elif match and not match["ticks"] and self._get_emotions():
            reading = self._read(match, may_wait=may_wait, is_last=is_last)
        self._has_begun = reading != "wait"
        if isinstance(reading, Span):
            self._near_misses.pass_text(text[start : reading.start])
            self._near_misses.pass_tag()
            self._prose = text[reading.end :]
            self.settled = reading.end
            yield reading

    def _scan(self, *, is_whole: bool, ends_the_reply: bool = False) -> Iterator[Span]:
        """Read the prose, and stop where more text could change the result. If it `is_whole`, none comes."""
        text = self._prose
        offset = self.settled
        passed = 0  # How far the reader of near misses has been told.
        end = 0
        while match := _TAG_OR_TICKS.search(text, end):
            start, end = match.span()
            may_wait = not is_whole and len(text) - start <= MAX_WAIT
            if match["ticks"]:
                end, is_certain = find_end_of_span(text, start, end)
                if may_wait and not is_certain:
                    break
                continue
            self._near_misses.pass_text(text[passed:start])
            passed = start
            reading = self._read(match, may_wait=may_wait, is_last=ends_the_reply)
            if reading == "wait":
                break
            if not isinstance(reading, Span):
                end = start + 1
                continue
            self._near_misses.pass_tag()
            end = reading.end
            passed = end
            yield Span(offset + reading.start, offset + end, reading.kind, reading.value)
        else:
            start = len(text)
        self._near_misses.pass_text(text[passed:start])
        self._prose = text[start:]
        self.settled = offset + start

    def _read(self, match: re.Match[str], *, may_wait: bool, is_last: bool) -> Reading:
        start, end = match.span()
        if match["near_miss"]:
            emotions = self._get_emotions()
            if not emotions:
                return None
            return self._near_misses.read(match.string, start, emotions, may_wait=may_wait, is_last=is_last)
        if match["value"] is not None:
            return Span(start, end, "opening", match["value"])
        if match["content"] is not None:
            return Span(start, end, "opening", match["content"])
        if match[0].startswith("</") and match[0].endswith(">"):
            return Span(start, end, "closing")
        if may_wait:
            return "wait"
        if is_last and _CUT_OFF.match(match[0]):
            return Span(start, end, "cut off")
        return None
