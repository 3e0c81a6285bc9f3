"""From text to the words that are indexed, and from a query to FTS5 expressions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date
from unicodedata import normalize

TOKENIZER = "porter unicode61 categories 'L* N* Co M*'"  # Marks are part of a word, as in Hindi.
MAX_TERMS = 64

# These scripts put no space between words, or in Korean none before an ending. Each character is indexed as
# a word, and a query looks for adjacent characters. FTS5's trigrams cannot find a word of two.
_CJK = "\u1100-\u11ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
_SOUTHEAST_ASIAN = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3"
_UNSPACED = re.compile(f"([{_CJK}{_SOUTHEAST_ASIAN}])")
_RUNS = re.compile(f"([{_CJK}]+)|([{_SOUTHEAST_ASIAN}]+)|([^\\s{_CJK}{_SOUTHEAST_ASIAN}]+)")
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0963\u0966-\u0dff])+")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_INFLECTED = re.compile(r"[\u0370-\u052f]{4,}")  # Greek and Cyrillic, for which FTS5 has no stemmer.
# Latin, Greek and Cyrillic accents; Hebrew and Arabic vowel marks; and characters that are never seen.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\xad\u200b-\u200d\ufe00-\ufe0f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})

_MONTHS = "january february march april may june july august september october november december"
_STOP_WORDS = """
    a about after again all also am an and any are as at be because been before being both but by can could d
    did do does doing during each for from had has have having he her hers him his how i if in into is it its
    ll m many me much my no nor not of on or our ours re s she should so some such t than that the their
    theirs them then there these they this those to too us ve very was we were what when where which while who
    whom whose why will with would you your yours
"""
is_common_word = frozenset(_STOP_WORDS.split()).__contains__


def indexed(text: str) -> str:
    if text.isascii():
        return text
    return _UNSPACED.sub(r" \1 ", _folded(text))


def date_words(day: date | None) -> str:
    """So that `2026-03-15` and `March 2026` both find it."""
    if day is None:
        return ""
    return f"{day:%Y%m%d} {day.year} {_MONTHS.split()[day.month - 1]} {day.day}"


def query_terms(query: str) -> list[str]:
    """An FTS5 expression for each of the query's words. Each is quoted, so none is read as an operator."""
    terms = list(dict.fromkeys(_terms(_folded(query))))
    # Common English words count only if the query has no others.
    uncommon = [term for term in terms if not is_common_word(term.strip('"'))]
    return (uncommon or terms)[:MAX_TERMS]


def _folded(text: str) -> str:
    """Without letter case and accents."""
    return normalize("NFC", _ACCENTS.sub("", normalize("NFKD", text).casefold())).translate(_PLAIN_LETTERS)


def _terms(query: str) -> Iterator[str]:
    for cjk, southeast_asian, spaced in _RUNS.findall(query):
        if cjk:
            yield from _unspaced_terms(cjk, part_length=2)
        elif southeast_asian:
            yield from _unspaced_terms(southeast_asian, part_length=4)
        else:
            yield from _spaced_terms(spaced)


def _unspaced_terms(run: str, part_length: int) -> Iterator[str]:
    """The run may be a word or a whole sentence, so its parts are searched for too."""
    yield _phrase(" ".join(run))
    for start in range(len(run) - part_length + 1):
        yield _phrase(" ".join(run[start : start + part_length]))


def _spaced_terms(run: str) -> Iterator[str]:
    day = _DATE.search(run)
    if day:
        yield _phrase(day[0].replace("-", ""))
        yield _phrase(day[0])
        return
    words = _WORD.findall(run)
    if len(words) > 1 and not any(map(is_common_word, words)):  # Such as a file's name, or `e-mail`.
        yield _phrase(" ".join(words))
    for word in words:
        yield _phrase(word)
        if _INFLECTED.fullmatch(word):
            ending_length = 2 if len(word) > 6 else 1
            yield _phrase(word[:-ending_length]) + "*"


def _phrase(words: str) -> str:
    return f'"{words}"'
