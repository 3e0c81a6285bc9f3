"""The tail of a stack: all that can change from one message to the next."""

from __future__ import annotations

import platform
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from typing import TYPE_CHECKING, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.projector.notices import for_a_group, notice_line
from selfperception.workspace.layers import Audience
from selfperception.workspace.markers import enclosed, label
from selfperception.workspace.parts import LeftOut
from selfperception.workspace.stack.reading import Edit

if TYPE_CHECKING:
    from selfperception.crew.records import CaptainsNote, SelfView

MAX_LABEL = 200
MAX_PRESENT = 10_000
MAX_EDITS = 3  # That are named.

_AUDIENCES: dict[Audience, str] = {
    "private": "private. Only your user reads this conversation.",
    "group": "group. Others read this. Your memory and your notes on your user are withheld here.",
    "subagent": "subagent. You are a subagent, not the main agent: do your task and report to your parent.",
}
_LEFT_OUT_ROOM = 110  # Kept for the line that says what is left out.


@dataclass(frozen=True)
class Situation:
    audience: Audience
    now: datetime
    folder: str
    channel: str = ""
    present: Collection[str] = ()

    def __post_init__(self) -> None:
        is_list = isinstance(self.present, Collection) and len(self.present) <= MAX_PRESENT
        if is_list and all(map(_is_label, (self.channel, *self.present))):
            return
        hint = f"Each is text of at most {MAX_LABEL} characters, and the list has at most {MAX_PRESENT:,}."
        raise InputError(Problem("the channel, or the list of who is present, cannot be used", hint))


def _is_label(text: object) -> bool:
    return isinstance(text, str) and len(text) <= MAX_LABEL


class Tail(NamedTuple):
    text: str = ""
    left_out: tuple[LeftOut, ...] = ()
    notice_ids: tuple[str, ...] = ()  # Of the notices that it shows.


def find_zone(name: str | None) -> tzinfo | None:
    """None is the machine's own."""
    if name is None:
        return None
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, TypeError, OSError):
        for key in available_timezones():
            if key.lower() == str(name).strip().lower().replace(" ", "_"):
                return ZoneInfo(key)
    raise InputError(Problem(f"{quoted(name)} is not a time zone", "Give one such as America/Los_Angeles."))


def local_time(now: datetime | str | None, zone: tzinfo | None) -> datetime:
    """A time with no offset is in the zone."""
    try:
        moment = now
        if moment is None:
            moment = datetime.now(zone)
        elif isinstance(moment, str):
            moment = datetime.fromisoformat(moment.strip().upper())
        if not isinstance(moment, datetime) or not 1970 < moment.year < 9999:
            raise ValueError
        if not moment.tzinfo:
            moment = moment.replace(tzinfo=zone)
        return moment.astimezone(zone)
    except ValueError:
        raise InputError(Problem(f"{quoted(now)} is not a time", "Write it as 2026-03-15T01:17Z.")) from None


def tail_room(budget: int) -> int:
    """It depends on the budget alone, so nothing in the tail can move a cut in the prefix."""
    return max(budget // 20, min(1500, budget * 2 // 5))


class _Room:
    """The characters that are left in the tail, and the names of what did not fit."""

    def __init__(self, size: int) -> None:
        self.left = size
        self.dropped: list[str] = []

    def take(self, text: str, name: str) -> str:
        """The text if it fits, and otherwise nothing."""
        if len(text) > self.left:
            self.dropped.append(name)
            return ""
        self.left -= len(text)
        return text

    def take_present(self, names: Collection[str], limit: int) -> str:
        """The line on who is present, with as many names as fit in `limit`."""
        shown = []
        limit -= len("present: \n")
        for name in map(_quoted, names):
            limit -= len(name) + len(", ")
            if limit < 0:
                break
            shown.append(name)
        if len(shown) < len(names):
            self.dropped.append(f"{len(names) - len(shown):,} of those present")
        if not shown:
            return ""
        line = f"present: {', '.join(shown)}\n"
        self.left -= len(line)
        return line

    def take_notices(self, lines: list[str]) -> list[str]:
        for count, line in enumerate(lines):
            if len(line) > self.left:
                self.dropped.append(f"{len(lines) - count} notices")
                return lines[:count]
            self.left -= len(line)
        return lines


def build_tail(
    situation: Situation,
    edits: Sequence[Edit],
    view: SelfView | None,
    limit: int,
    notes: Sequence[CaptainsNote] = (),
) -> Tail:
    """Room goes to the avatar's block, the facts, the Captain's notes, those present, and then notices."""
    is_private = situation.audience == "private"
    body = f"audience: {_AUDIENCES[situation.audience]}\n"
    time_line = _time_line(situation.now)
    room = _Room(limit - len(enclosed("topology", body + time_line)) - _LEFT_OUT_ROOM)

    block, notices = _split_block(view)
    if view and not is_private:
        view = replace(view, notices=for_a_group(view.notices))
        notices = [notice_line(notice) for notice in view.notices]
    if not room.take("".join(block), "the avatar's block"):
        block = []
        notices = []
    for key, value in _facts(situation, edits):
        body += room.take(f"{key}: {value}\n", key)
    if is_private:
        for note in notes:
            body += room.take(_note_line(note), "the Captain's note")
    body += room.take_present(situation.present, room.left // 2 if notices else room.left)
    notices = room.take_notices(notices)
    body += time_line

    left_out = []
    if room.dropped:
        what = ", ".join(dict.fromkeys(room.dropped))
        body += f"left out: {what}\n"
        left_out.append(LeftOut("topology", "the changing tail", "budget", f"{what}, over the budget"))
    # The notices go before the block's closing marker.
    text = enclosed("topology", body) + "".join(block[:-1] + notices + block[-1:])
    if view is None:
        return Tail(text, tuple(left_out))
    view_shown = replace(view, notices=view.notices[: len(notices)])
    return Tail(text, tuple(left_out), tuple(view_shown.ids_to_acknowledge()))


def _time_line(now: datetime) -> str:
    zone = getattr(now.tzinfo, "key", None) or now.tzname()
    offset = now.isoformat()[-6:]
    return f"local time: {now:%A %Y-%m-%d %H:%M} ({zone}, UTC{offset})\n"


def _split_block(view: SelfView | None) -> tuple[list[str], list[str]]:
    """The block's lines without its notices, and the notices' lines."""
    if view is None:
        return [], []
    lines = [f"{line}\n" for line in view.block.split("\n")]
    notices = [line for line in lines if line.startswith("notice: ")]
    return [line for line in lines if line not in notices], notices


def _facts(situation: Situation, edits: Sequence[Edit]) -> Iterator[tuple[str, str]]:
    yield "system", f"{platform.system()} {platform.machine()}"
    yield "folder", _quoted(situation.folder)
    if situation.channel.strip():
        yield "channel", _quoted(situation.channel)
    for edit in edits[:MAX_EDITS]:
        yield "edits", f"{label(edit.file)} is shown as approved, not as it is on disk: {edit.state}"
    if len(edits) > MAX_EDITS:
        yield "edits", f"the same goes for {len(edits) - MAX_EDITS:,} more"


def notes_shown(text: str, notes: Sequence[CaptainsNote]) -> list[CaptainsNote]:
    """Those that this tail shows."""
    return [note for note in notes if f"\n{_note_line(note)}" in text]


def _note_line(note: CaptainsNote) -> str:
    about = f"on the {note.outcome} edit of {label(note.file)}, proposal {note.proposal_id}"
    return f"the Captain's note: {_quoted(note.text)} ({about})\n"


def _quoted(text: str) -> str:
    return '"' + label(text).replace('"', "'") + '"'
