"""The values of a Kubernetes Secret in YAML, whose keys need not say that they are secret."""

from __future__ import annotations

import re
from collections.abc import Iterator

from selfperception.redaction.assignments import Span

_KIND = re.compile(r"kind: *[\"']?Secret\b")
_DOCUMENT = re.compile(r".+?(?:^(?:[+ ]| *\d+[\t\u2192])?---$|\Z)", re.MULTILINE | re.DOTALL)
# After a line number or a diff's sign. A diff's unchanged line has a space in place of the sign.
_LINE = re.compile(
    r"^(?: *\d+[\t\u2192])?(?P<indent>[+-]? *)(?P<key>[\w.-]+:(?: +|$))?(?P<value>.*)", re.MULTILINE
)
_NO_VALUE = re.compile(r"[|>][+-]?$|\{\{|\$|$")


def in_secrets(text: str) -> Iterator[Span]:
    if _KIND.search(text):
        for document in _DOCUMENT.finditer(text):
            if _KIND.search(document[0]):
                yield from _data(text, *document.span())


def _data(text: str, start: int, end: int) -> Iterator[Span]:
    depth = None
    for line in _LINE.finditer(text, start, end):
        if not line["key"] and line["value"][:1] in ("", "#", "-"):
            continue
        if depth is None or len(line["indent"]) <= depth:
            depth = len(line["indent"]) if line["key"] in ("data:", "stringData:") else None
        elif not _NO_VALUE.match(line["value"]):
            yield line.span("value")
