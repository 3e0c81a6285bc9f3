"""Reading back what an agent was told: its sections between markers, and their `key: value` lines."""

from __future__ import annotations

import re
from collections.abc import Collection

BLOCK = "INTEROCEPTION"

# Each key's values. A few keys, such as `notice`, may have several lines.
Lines = dict[str, list[str]]

_REMOVED = "no longer applies"
# Any other key, such as one with a comma, could not be named among those that have gone.
_LINE = re.compile(r"^([\w' ]+): (.*)", re.MULTILINE)


def write_section(name: str, body: str) -> str:
    return f"[{name}]\n{body}[/{name}]"


def find_sections(text: str, name: str) -> list[str]:
    """The text between each pair of these markers."""
    bodies = []
    for piece in text.replace("\r\n", "\n").split(f"[{name}]\n")[1:]:
        body, closing, _ = piece.partition(f"[/{name}]")
        if closing:
            bodies.append(body)
    return bodies


def read_lines(body: str, onto: Lines | None = None) -> Lines:
    """The lines of a section. Those of an update are read `onto` the earlier lines, in place."""
    lines: Lines = {}
    for key, value in _LINE.findall(body):
        lines.setdefault(key, []).append(value)
    known = onto or {}
    for key in ", ".join(lines.pop(_REMOVED, ())).split(", "):
        known.pop(key, None)
    known.update(lines)
    return known


def write_changed_lines(known: Lines, present: Lines, ignored: Collection[str] = ()) -> str:
    """The lines that differ, and then one that names the keys that have gone."""
    text = ""
    for key, values in present.items():
        if key not in ignored and values != known.get(key):
            text += "".join(f"{key}: {value}\n" for value in values)
    removed = [key for key in known if key not in present and key not in ignored]
    if removed:
        text += f"{_REMOVED}: {', '.join(removed)}\n"
    return text
