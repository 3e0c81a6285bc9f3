"""JSON whose texts know their line."""

from __future__ import annotations

import json
import json.scanner
from typing import Any

from avatar_safety.pieces.piece import LineCounter, Unparsed


class Text(str):
    line: int


def load(text: str) -> dict[str, Any]:
    decoder: Any = json.JSONDecoder(strict=False)
    plain, lines = decoder.parse_string, LineCounter(text)

    def parse_string(source: str, start: int, strict: bool) -> tuple[Text, int]:
        value, end = plain(source, start, strict)
        placed = Text(value)
        placed.line = lines.at(start)
        return placed, end

    decoder.parse_string = parse_string
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        data = decoder.decode(text)
    except (ValueError, RecursionError):
        raise Unparsed("it has a syntax error") from None
    return mapping(data)


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def texts(value: object) -> list[Text]:
    """The value if it is a text, or the texts in it if it is a list."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, Text)]
