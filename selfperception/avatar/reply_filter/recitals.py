"""Finding the parts of a reply that recite a block or an update. Code is no exception.

They are the markers and the lines between them, the block's fixed sentences, and a run of its `key: value`
lines that only a block would hold. Other such lines, as in YAML, stay.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from selfperception.avatar.reply_filter.streams import MAX_WAIT, Span, list_prefixes, prefix_pattern
from selfperception.projector.fixed_text import FIXED_PROSE, KEYS, NOTE_LABEL, TAG_REQUEST
from selfperception.projector.sections import BLOCK
from selfperception.projector.version_history import VERSION_HISTORY

_INVISIBLE = "\u2063\u2064"  # One of these stands before a block in a history.
_OPEN = r"\[\uff3b\u3010"
_CLOSE = r"[\]\uff3d\u3011]"
# "[Interoception](…)" is a link.
_MARKER_TEXT = rf"[{_INVISIBLE}]?[{_OPEN}][ ]?/?{BLOCK}[ ]?{_CLOSE}(?!\()\*{{0,2}}"
_UNFINISHED_TEXT = rf"(?=[{_INVISIBLE}{_OPEN}])" + prefix_pattern(
    f"[{_INVISIBLE}]?", f"[{_OPEN}]", "[ ]?", "/?", BLOCK, "[ ]?", _CLOSE, r"\*?"
)
_CLOSING_TEXT = rf"[{_OPEN}][ ]?/{BLOCK}[ ]?{_CLOSE}"
_MARKER = re.compile(_MARKER_TEXT, re.IGNORECASE)
_UNFINISHED = re.compile(_UNFINISHED_TEXT, re.IGNORECASE)
_SHORTEST_CUT_MARKER = len("[INTERO")
# What follows an opening marker of which a sentence speaks.
_AFTER_A_MENTION = re.compile(r"""[`"\u201d'.,;?!)]|[ ][a-z]""")

_FENCE_TEXT = r"```[a-z]{0,20}+\s++"
_FENCED_BLOCK = re.compile(rf"{_FENCE_TEXT}\[{BLOCK}\][^`]*?\[/{BLOCK}\]\s*+```(?![\w`])")
_UNFINISHED_FENCED_BLOCK = re.compile(
    prefix_pattern("`", "`", "`", "[a-z]{0,20}+", r"\s++", r"\[", BLOCK, r"\]", "[^`]*+", "`{1,3}")
)


def _list_spellings(texts: Iterable[str]) -> list[str]:
    """Each text with straight quotation marks, with those of a JSON string, and with curly ones."""
    spellings = []
    for text in texts:
        curly = text.replace(' "', " \u201c").replace('"', "\u201d")
        spellings += [text, text.replace('"', '\\"'), curly]
    return list(dict.fromkeys(spellings))


def _match_any(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, texts)).replace("'", "['\u2019]")


_SENTENCES = _list_spellings(re.split(r"(?<=[.!?])\s+", " ".join(FIXED_PROSE)))
_SENTENCE = re.compile(_match_any(_SENTENCES), re.IGNORECASE)
# The rest of a line that has one of these is ours too.
_OPENERS = _list_spellings([TAG_REQUEST, f'{NOTE_LABEL} "'])
_OPENER = re.compile(_match_any(_OPENERS), re.IGNORECASE)

_KEYS = [*KEYS, *(key.replace("_", " ") for key in KEYS if "_" in key)]
_KEY_TEXT = rf"(?:{'|'.join(_KEYS)})\*{{0,2}}:"
_KEY = re.compile(_KEY_TEXT, re.IGNORECASE)
# So that a letter's "Body:" is not held back, other keys start a run only as the block spells them.
_FIRST_KEY = re.compile(rf"{_KEY_TEXT}|(?i:pipeline|notice)")
# After an opening marker, a model also makes up keys of its own.
_MADE_UP_KEY = re.compile(r"[a-z][a-z_]{0,30}+:(?!\S)")
_UNFINISHED_MADE_UP_KEY = re.compile(r"[a-z][a-z_]{0,30}+:?\Z")
_BEGINNINGS = list_prefixes([*map(str.lower, _SENTENCES + _OPENERS), *(f"{key}**" for key in _KEYS)])
_LONGEST_BEGINNING = max(map(len, _BEGINNINGS))

_LINE_MARKS_TEXT = r"[ \t\r>*+#\u2022-]{0,40}+"  # Of a quotation, a list, a heading or bold text.
_LINE_MARKS = re.compile(_LINE_MARKS_TEXT)
_ITEM_NUMBER = re.compile(r"[0-9.)]++")

# What shows that a run of `key: value` lines is ours, and not someone's YAML.
_VERSIONS = "|".join(re.escape(entry.version) for entry in VERSION_HISTORY)
_OUR_WORDS = _match_any(map(str.lower, [NOTE_LABEL, TAG_REQUEST, *_SENTENCES]))
_PROOF = re.compile(f"{_CLOSING_TEXT}|{_OUR_WORDS}", re.IGNORECASE)
_PROOF_AMONG_KEYS = re.compile(rf"pipeline.version\W+(?:{_VERSIONS})|working_state:", re.IGNORECASE)
_LONGEST_RUN = len(KEYS)  # Lines. A stream's run is read anew with each chunk.

# Every recital holds one of these. They are for text in lower case, which `re` searches far faster.
_SIGN_OF_MARKER = re.compile(rf"[{_OPEN}][ ]?/?{BLOCK[0].lower()}")
_SIGN_OF_LINE = re.compile(f"{_OUR_WORDS}|{_PROOF_AMONG_KEYS.pattern}")

_END_OF_BLOCK = re.compile(rf"(?P<marker>{_CLOSING_TEXT})|\n[ \r]*\n", re.IGNORECASE)
_JSON = re.compile(r"""\s*+(?:[<\[][^"{\n]*?[>\]]\s*+)?(?:```\w*+\s*+)?[{\[]\s*+["{]""")
_ROOM_FOR_JSON = 100


class _Syntax(NamedTuple):
    """How lines are written: in plain text, or inside a JSON string."""

    next_stop: re.Pattern[str]  # A marker, or what a recited line may follow.
    rest_of_line: re.Pattern[str]
    run_of_lines: re.Pattern[str]


def _compile_syntax(*, stop: str, character: str, line_end: str) -> _Syntax:
    marker = f"{_MARKER_TEXT}|{_UNFINISHED_TEXT}"
    line = rf"{_KEY_TEXT}(?:{character})*+(?:(?:{line_end}){_LINE_MARKS_TEXT})*+"
    return _Syntax(
        re.compile(rf"(?=[{_INVISIBLE}{_OPEN}])(?P<marker>{marker})|{stop}", re.IGNORECASE),
        re.compile(rf"(?:(?!{marker})(?:{character}))*+", re.IGNORECASE),
        re.compile(rf"(?:{line}){{0,{_LONGEST_RUN}}}+(?:{_CLOSING_TEXT})?", re.IGNORECASE),
    )


_STOPS = r"\n\u201c`:.!?\]>"  # A recital may follow a line, a sentence, a tag or a label.
_PLAIN = _compile_syntax(stop=f'["{_STOPS}]', character=r"[^\n]", line_end=r"\n")
_IN_A_STRING = _compile_syntax(stop=r'[\n".\]]|\\.?', character=r'[^\n"\\]|\\[^n\n]', line_end=r"\\n")
# Most lines need no closer look, since their first two letters begin nothing of ours.
_FIRST_LETTERS = "|".join(re.escape(text) for text in sorted(_BEGINNINGS) if len(text) == 2)
_MAY_BE_OURS = rf"[ \t\r>*+#\u2022.)0-9-]*+(?:{_FIRST_LETTERS}|[`{_INVISIBLE}{_OPEN}]|\w?\Z|\w\u2019)"
_ORDINARY = _compile_syntax(stop=rf'"|[{_STOPS}](?={_MAY_BE_OURS})', character=r"[^\n]", line_end=r"\n")


def may_recite(reply: str) -> bool:
    """A quick look at a whole reply. If it is False, a `RecitalFinder` would find nothing."""
    lowered = reply.lower()
    return bool(_SIGN_OF_MARKER.search(lowered) or _SIGN_OF_LINE.search(lowered))


class RecitalFinder:
    """Finds what one reply recites. All that is before the position `settled` has been returned.

    Each `_read` method takes a position in `_text`, and returns the next one, or None to wait for more text.
    """

    def __init__(self) -> None:
        self.settled = 0
        self._text = ""  # From `settled` on.
        self._is_last = False
        self._found: list[Span] = []
        self._opening = ""  # How the reply begins.
        self._syntax = _PLAIN
        self._read: Callable[[int], int | None] = self._read_line_start
        self._is_reciting = False  # Nothing but white space has come since something of ours.
        self._is_after_opening_marker = False
        self._is_in_block = False  # Both the opening marker and a line of ours have come.
        self._ordinary_until = 0  # The end of the last run of lines that was not ours.

    @property
    def is_in_ordinary_text(self) -> bool:
        return self._read == self._read_ordinary_text and not self._is_reciting

    def feed(self, chunk: str, is_last: bool) -> list[Span]:
        self._text += chunk
        self._is_last = is_last
        self._found = []
        if len(self._opening) < _ROOM_FOR_JSON:
            self._opening += chunk[: _ROOM_FOR_JSON - len(self._opening)]
        position = 0
        while position < len(self._text):
            following = self._read(position)
            if following is None:
                break
            position = following
        self._text = self._text[position:]
        self.settled += position
        return self._found

    def _read_ordinary_text(self, position: int) -> int | None:
        syntax = self._syntax
        if syntax is _PLAIN and not self._is_reciting:
            syntax = _ORDINARY
        stop = syntax.next_stop.search(self._text, position)
        if not stop:
            return len(self._text)
        if stop.start() > position:
            return stop.start()
        if stop["marker"]:
            return self._read_marker(position, position)
        if stop[0] == "\\" and self._may_go_on(stop.end()):
            return None
        if stop[0] == "\\n" and self._is_reciting:
            self._remove(position, stop.end())
        if stop[0] == "\n":
            self._syntax = _PLAIN
        elif stop[0] == '"' and _JSON.match(self._opening):
            self._syntax = _IN_A_STRING if self._syntax is _PLAIN else _PLAIN
        self._read = self._read_line_start
        return stop.end()

    def _read_marker(self, start: int, position: int) -> int | None:
        """`start` is where the line's marks begin, which go with the marker."""
        unfinished = _UNFINISHED.match(self._text, position)
        if unfinished and not self._is_last:
            return None
        marker = _MARKER.match(self._text, position)
        if not marker:
            if len(self._text) - position >= _SHORTEST_CUT_MARKER:
                self._remove(start, len(self._text))
            return len(self._text)
        is_opening = "/" not in marker[0]
        is_marked = marker[0][0] in _INVISIBLE
        if is_opening and self._syntax is _PLAIN and not (self._is_reciting or is_marked):
            following = _skip(_LINE_MARKS, self._text, marker.end())
            if self._may_start_ours(following):
                return None
            if _AFTER_A_MENTION.match(self._text, marker.end()) and not self._starts_ours(following):
                self._read = self._read_ordinary_text
                return marker.end()
        self._is_after_opening_marker = is_opening
        self._is_reciting = self._is_after_opening_marker
        self._is_in_block = False
        self._read = self._read_line_start
        return self._remove(start, marker.end())

    def _read_line_start(self, start: int) -> int | None:
        text = self._text
        position = _skip(_LINE_MARKS, text, start)
        if self._may_start_ours(position):
            return None
        if _MARKER.match(text, position):
            return self._read_marker(start, position)
        sentence = _SENTENCE.match(text, position)
        if sentence:
            self._note_a_line_of_ours()
            return self._remove(start, sentence.end())
        if _OPENER.match(text, position):
            self._read = self._read_recited_line
            return self._remove(start, position)
        if text.startswith("`", position) and self._syntax is _PLAIN:
            return self._read_fence(start, position)
        if _KEY.match(text, position):
            return self._read_keyed_line(start, position)
        if self._is_after_opening_marker:
            if not self._is_last and _UNFINISHED_MADE_UP_KEY.match(text, position):
                return None
            if _MADE_UP_KEY.match(text, position):
                return self._read_keyed_line(start, position)
        number = _ITEM_NUMBER.match(text, position)
        if number:
            return number.end()
        if text.startswith(("\n", "\\"), position):
            self._read = self._read_ordinary_text
            return position
        return self._read_other_line(start)

    def _read_fence(self, start: int, position: int) -> int | None:
        """A code fence that holds only a block goes with it."""
        limit = position + MAX_WAIT
        may_wait = not self._is_last and len(self._text) < limit
        if may_wait and _UNFINISHED_FENCED_BLOCK.match(self._text, position):
            return None
        block = _FENCED_BLOCK.match(self._text, position, limit)
        if block:
            return self._remove(start, block.end())
        return self._read_other_line(start)

    def _read_keyed_line(self, start: int, position: int) -> int | None:
        text = self._text
        if not self._is_reciting:
            if self.settled + position < self._ordinary_until or not _FIRST_KEY.match(text, position):
                return self._read_other_line(start)
            limit = position + MAX_WAIT
            end = _skip(self._syntax.run_of_lines, text, position, limit)
            if not _is_ours(text[position:end]):
                if len(text) < limit and self._may_start_ours(end):
                    return None
                self._ordinary_until = self.settled + end
                return self._read_other_line(start)
        self._note_a_line_of_ours()
        self._read = self._read_recited_line
        return self._remove(start, position)

    def _read_recited_line(self, position: int) -> int | None:
        end = _skip(self._syntax.rest_of_line, self._text, position)
        if end > position:
            return self._remove(position, end)
        if self._is_unfinished(position):
            return None
        self._read = self._read_ordinary_text
        return position

    def _read_other_line(self, start: int) -> int | None:
        """It is part of a block if the closing marker comes in the same paragraph."""
        if self._is_in_block and self._syntax is _PLAIN:
            end = _END_OF_BLOCK.search(self._text, start, start + MAX_WAIT)
            if not end and not self._is_last and len(self._text) < start + MAX_WAIT:
                return None
            if end and end["marker"]:
                self._remove(start, end.start())
                start = end.start()
        self._is_reciting = False
        self._is_after_opening_marker = False
        self._is_in_block = False
        self._read = self._read_ordinary_text
        return start

    def _note_a_line_of_ours(self) -> None:
        self._is_reciting = True
        self._is_in_block = self._is_after_opening_marker

    def _starts_ours(self, position: int) -> bool:
        return any(pattern.match(self._text, position) for pattern in (_KEY, _SENTENCE, _OPENER))

    def _may_start_ours(self, position: int) -> bool:
        """Whether the text ends in what may become a marker, a key or a fixed sentence."""
        if self._is_last or len(self._text) - position > _LONGEST_BEGINNING:
            return False
        rest = self._text[position:].lower().replace("\u2019", "'")
        return rest in _BEGINNINGS or self._is_unfinished(position)

    def _is_unfinished(self, position: int) -> bool:
        """Whether the text ends in half a marker, or half an escape."""
        if self._syntax is _IN_A_STRING and self._text.startswith("\\", position):
            return self._may_go_on(position + 1)
        return not self._is_last and bool(_UNFINISHED.match(self._text, position))

    def _may_go_on(self, position: int) -> bool:
        return position == len(self._text) and not self._is_last

    def _remove(self, start: int, end: int) -> int:
        self._found.append(Span(self.settled + start, self.settled + end, "recited"))
        return end


def _is_ours(run: str) -> bool:
    if _PROOF.search(run):
        return True
    return bool(_PROOF_AMONG_KEYS.search(run)) and len(_KEY.findall(run)) > 1


def _skip(pattern: re.Pattern[str], text: str, position: int, limit: int | None = None) -> int:
    match = pattern.match(text, position, limit or len(text))
    return match.end() if match else position
