"""A made-up value soon after a word such as `password`, whatever the syntax or the prose between them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from selfperception.redaction.assignments import ALGORITHM, Span, is_scrambled, looks_random

REACH = 200

# The rest of the line, and the next if this one leaves something open.
_MENTION = re.compile(
    rf"(?:(passw)|secret|token|api.?key|credential|\bauth\b)(?=(.{{0,{REACH}}}+(?:(?<=[=({{\[:])\n.{{0,{REACH}}})?))",
    re.IGNORECASE,
)
_VALUE = re.compile(r"(?<![\w+/.$-])[A-Za-z0-9][\w+/!#%@^*-]{6,300}+=*+(?![(\[]|\.\w)")
_HASH = re.compile(r"[0-9a-f-]+")


def mentioned(text: str) -> Iterator[Span]:
    searched = 0
    for mention in _MENTION.finditer(text):
        for found in _VALUE.finditer(text, max(searched, mention.start(2)), mention.end(2) + 300):
            if found.start() >= mention.end(2):
                break
            value, is_quoted = found[0], text[found.start() - 1] in "\"'"
            if ALGORITHM.match(value) or (_HASH.fullmatch(value) and not is_quoted):
                continue
            is_weak_password = bool(mention[1]) and is_quoted and value.isalnum() and looks_random(value, 7)
            if is_weak_password or (
                is_scrambled(value) and not re.fullmatch(r"[a-z\d_]+(?:[_/-][a-z\d]+)+", value)
            ):
                yield found.span()
        searched = mention.end(2)
