"""The sections of a packet, and their shares of its budget."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_LONG_LINE = 1000


@dataclass(frozen=True)
class Section:
    group: str  # The groups share the budget equally, and so do the sections in each.
    title: str
    entries: list[str]
    unit: str = "entries"
    keeps_end: bool = False


def lines_of(text: str) -> list[str]:
    """A very long line is folded, or one minified file would be sent whole or not at all."""
    lines = text.rstrip("\n").split("\n") if text.strip() else []
    return [line[at : at + _LONG_LINE] for line in lines for at in range(0, len(line) or 1, _LONG_LINE)]


def shown(title: str, entries: Sequence[str]) -> str:
    """In a fence that is longer than any in the text, so the text cannot end its section."""
    body = "\n".join(entries)
    fence = "`" * max(3, 1 + max(map(len, re.findall(r"`+", body)), default=0))
    return f"## {title.replace('`', '')}\n{fence}\n{body}\n{fence}\n\n" if entries else ""


def fitted(sections: Sequence[Section], room: int) -> tuple[str, list[str]]:
    needs = [len(shown(one.title, one.entries)) for one in sections]
    groups = {
        one.group: [n for n, other in enumerate(sections) if other.group == one.group] for one in sections
    }
    rooms: dict[int, int] = {}
    totals = [sum(needs[n] for n in members) for members in groups.values()]
    for members, share in zip(groups.values(), _shares(totals, room), strict=True):
        rooms |= zip(members, _shares([needs[n] for n in members], share), strict=True)
    text, cuts, spare = "", [], 0
    for n, section in enumerate(sections):
        entries = section.entries[::-1] if section.keeps_end else section.entries
        left = rooms[n] + spare - (needs[n] - sum(len(entry) + 1 for entry in entries))
        count = 0
        while count < len(entries) and (left := left - len(entries[count]) - 1) >= 0:
            count += 1
        kept = shown(section.title, entries[:count][::-1] if section.keeps_end else entries[:count])
        text, spare = text + kept, rooms[n] + spare - len(kept)
        if count < len(entries):
            end = "first" if section.keeps_end else "last"
            cuts.append(
                f"{section.title}: the {end} {len(entries) - count:,} of {len(entries):,} {section.unit}"
            )
    return text, cuts


def _shares(needs: Sequence[int], room: int) -> list[int]:
    """Equal, but what one does not need goes to the others."""
    shares = [0] * len(needs)
    for done, index in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        shares[index] = min(needs[index], room // (len(needs) - done))
        room -= shares[index]
    return shares


def notice(told: Iterable[str], room: int) -> str:
    lines = [f"- {one}" for one in told]
    for count in range(len(lines), -1, -1):
        rest = [f"- and {len(lines) - count} more"] if count < len(lines) else []
        text = shown("Left out", lines[:count] + rest)
        if len(text) <= room:
            break
    return text
