"""Kingfisher's rules and our own, applied to all the texts of one request.

Kingfisher keeps up with the providers' key formats. It skips a weak password or half a key, and ours do not.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator

from selfperception.models.detector import get_detector
from selfperception.models.redaction.assignments import (
    ALGORITHM,
    Span,
    classify_name,
    find_assigned_secrets,
    is_scrambled,
    looks_random,
)
from selfperception.models.redaction.kubernetes import find_kubernetes_secrets
from selfperception.models.redaction.mentions import find_mentioned_secrets
from selfperception.models.redaction.shapes import find_known_shapes

MARK = "[REDACTED]"
MAX_KNOWN = 500

_COLOUR = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_SET = re.compile(r"""(?<!\w)(\w++)["']? ?[=:] ?["']?([^\s"',]+)""")
# A value that is quoted, or that ends its line.
_LITERAL = re.compile(
    r"""(?:["'`]|^[-+ ]\s*|[=:] ?)([\w+/=!@#$%^&*~-]{12,200}+)(?=["'`]|\s*$)""", re.MULTILINE
)
# Elsewhere in a line a value must be longer, or names in code would match. Commit hashes are excepted.
_LONG_WORD = re.compile(r"(?<![\w-])(?![0-9a-f]{40}\b|[0-9a-f]{64}\b)[\w-]{16,200}+(?![\w-])", re.ASCII)
_WORD = re.compile(r"[A-Za-z0-9]+")
_HAS_DIGIT = re.compile(r"\d").search
_UNPRINTED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Redacted(str):
    """Text that may be sent as it is: it has been through a `Redactor`, or it is wholly ours."""

    __slots__ = ()


class Redactor:
    """A secret that is recognised in one text is also taken out of the others, where nothing names it."""

    def __init__(self) -> None:
        self.count = 0
        self._removed: dict[str, str] = {}  # Each value that a diff removes, with its line.
        self._known = {
            value: None
            for name, value in os.environ.items()
            if classify_name(name) and not value.startswith(("/", "~")) and _is_distinctive(value)
        }

    def learn(self, withheld: str) -> None:
        """From a file of secrets, which is not sent: its values must not be sent from elsewhere either."""
        for name, value in _SET.findall(withheld):
            if classify_name(name):
                is_secret = _is_distinctive(value) or (12 <= len(value) <= 500 and value.isalpha())
            else:
                is_secret = _is_distinctive(value) and not _is_a_setting(value)
            if is_secret and len(self._known) < MAX_KNOWN and value.isascii() and "/" not in value[:9]:
                self._known[value] = None

    def learn_removed(self, diff: str) -> None:
        """A value that one file's diff removes may be a leaked secret. `all` judges those that it meets."""
        lines = diff.split("\n")
        removed = _find_long_values(line for line in lines if line.startswith("-"))
        if removed:
            kept = _find_long_values(line for line in lines if not line.startswith("-"))
            self._removed |= {value: line for value, line in removed.items() if value not in kept}

    def all(self, texts: Iterable[str]) -> list[Redacted]:
        plain = [_UNPRINTED.sub("", _COLOUR.sub("", text)) for text in texts]
        self._known |= dict.fromkeys(self._find_removed_secrets("\n".join(plain)))
        found = [_find_secrets(text) for text in plain]
        most = len(self._known) + MAX_KNOWN  # What was learnt takes none of their room.
        for text, spans in zip(plain, found, strict=True):
            for start, end in spans:
                value = text[start:end]
                if len(self._known) < most and _is_distinctive(value):
                    self._known[value] = None
        return [self._mask(text, spans) for text, spans in zip(plain, found, strict=True)]

    def _find_removed_secrets(self, text: str) -> Iterator[str]:
        """The removed values in the text that look random, or that their line names as a secret."""
        values: Iterable[str] = self._removed
        if len(self._removed) > MAX_KNOWN:  # Too many to search the text for each.
            words = set(_WORD.findall(text))
            values = (value for value in values if words.issuperset(_WORD.findall(value)))
        for value in filter(text.__contains__, values):
            line = self._removed[value]
            if is_scrambled(value) or any(
                line[start:end] == value for start, end in find_assigned_secrets(line)
            ):
                yield value

    def _mask(self, text: str, spans: list[Span]) -> Redacted:
        for value in self._known:
            if value in text:
                spans += [found.span() for found in re.finditer(re.escape(value), text)]
        pieces = []
        at = 0
        for start, end in sorted(spans):
            if start >= at:
                pieces += [text[at:start], MARK]
                self.count += 1
            at = max(at, end)
        return Redacted("".join(pieces) + text[at:])


def _find_secrets(text: str) -> list[Span]:
    return [
        *_run_detector(text),
        *find_known_shapes(text),
        *find_assigned_secrets(text),
        *find_mentioned_secrets(text),
        *find_kubernetes_secrets(text),
    ]


def _find_long_values(lines: Iterable[str]) -> dict[str, str]:
    """The long values that have both letters and digits, each with its line."""
    return {
        value: line
        for line in filter(_HAS_DIGIT, lines)
        for value in _LITERAL.findall(line) + _LONG_WORD.findall(line[1:])
        if looks_random(value, 12)
    }


def _is_distinctive(value: str) -> bool:
    """A password such as `postgres` is a word too, and to take out every one would ruin the text."""
    return (
        len(value) <= 500
        and not ALGORITHM.match(value)
        and (looks_random(value, 7) or (len(value) >= 20 and value.isalnum()))
    )


def _is_a_setting(value: str) -> bool:
    """Such as `us-east-1` or `localhost:5432`."""
    pieces = re.split("[_:.-]", value)
    return all(re.fullmatch(r"[a-z]{1,15}|[A-Z]{1,15}|\d{1,5}|\w{1,3}", piece) for piece in pieces)


def _run_detector(text: str) -> Iterator[Span]:
    if not text.strip():
        return
    data = text.encode()
    # Only `scan`, which is offline. The library can also try a secret on its provider, and we never do.
    for finding in get_detector().scan(data):
        if finding.visible:
            location = finding.to_dict()["location"]
            # Its offsets count bytes, and ours count characters.
            start = len(data[: location["start_offset"]].decode(errors="ignore"))
            end = len(data[: location["end_offset"]].decode(errors="ignore"))
            yield start, end
