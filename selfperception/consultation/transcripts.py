"""The last events of a transcript, and what the user asked for before them."""

from __future__ import annotations

import re
import stat
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from avatar_dsl.syntax.files import HOLDS_NUL, opened
from avatar_errors import InputError, Problem
from selfperception.consultation import records
from selfperception.consultation.events import Event, events_in

EVENTS = 100
MAX_EVENTS = 1000
MAX_BYTES = 4 << 30
REQUESTS = 4  # The user's latest messages from before the events.
_OVERLAP = 20  # Records before the events in which a result that came early is still looked for.

T = TypeVar("T")

_MAY_BE_A_REQUEST = re.compile(rb'"(?:role|type)": ?"(?:user|human|queued_command)"', re.IGNORECASE)


@dataclass
class Transcript:
    """Lists are newest first."""

    name: str
    wanted: int
    events: list[Event] = field(default_factory=list)
    results: dict[str, list[Event]] = field(default_factory=dict)
    requests: list[Event] = field(default_factory=list)
    goal: Event | None = None
    model: str = ""
    has_earlier: bool = False
    unreadable: int = 0
    too_long: int = 0

    def take(self, events: list[Event]) -> None:
        for event in reversed(events):
            if event.kind == "result":
                self.results.setdefault(event.call_id, []).append(event)
            elif len(self.events) < self.wanted:
                self.events.append(event)
                self.model = self.model or event.model
            else:
                self.has_earlier = True
                if event.is_request and len(self.requests) < REQUESTS:
                    self.requests.append(event)


def read_transcript(path: Path, wanted: int) -> Transcript:
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise InputError(
            Problem(f"cannot read it: {getattr(error, 'strerror', error)}", source=str(path))
        ) from None
    if not stat.S_ISREG(status.st_mode) or status.st_size > MAX_BYTES:
        raise InputError(Problem("a transcript is a regular file of at most 4 GiB", source=str(path)))
    with opened(path.absolute()) as (name, file):
        if b"\0" in file.read(4096):
            raise InputError(Problem(HOLDS_NUL, "Save it as UTF-8.", name))
        file.seek(0)
        transcript, start = Transcript(name, wanted), records.list_start(file)
        if start is None:
            _from_lines(transcript, file, is_subagents=path.name.startswith("agent-"))
        else:
            _from_document(transcript, file, start)
    return transcript


def _from_document(transcript: Transcript, file: BinaryIO, start: int) -> None:
    """A list of messages, alone or in a request whose other keys may name the model."""
    roles = records.list_roles(transcript.name, file, start)
    last = _from_list(transcript, roles, lambda span: records.parsed(records.read_span(file, span)))
    end = last[1] if last else start
    around = records.read_span(file, (0, start)) + records.read_span(file, (end, end + records.CHUNK))
    named = re.search(rb'"model"\s*:\s*"([^"]{1,200})"', around)
    transcript.model = transcript.model or (named[1].decode(errors="replace") if named else "")


def _from_lines(transcript: Transcript, file: BinaryIO, is_subagents: bool) -> None:
    """From the end, so that the middle of a long file is not parsed, and is mostly not read."""

    def own_events(record: Any) -> list[Event]:
        return (
            []
            if isinstance(record, dict) and record.get("isSidechain") and not is_subagents
            else events_in(record)
        )

    seen, overlap = set(), _OVERLAP
    for line in records.lines_backwards(file):
        if not overlap and len(transcript.requests) == REQUESTS:
            break
        if line is None:
            transcript.too_long += 1
        elif not (_may_hold_events(line) if overlap else _may_be_a_request(line)):
            continue
        elif (record := records.parsed(line)) is None:
            transcript.unreadable += 1
        elif isinstance(record, dict) and isinstance(record.get("messages"), list) and not transcript.events:
            roles = ((isinstance(one, dict) and one.get("role"), one) for one in record["messages"])
            _from_list(transcript, roles, lambda message: message)  # A logged request.
            transcript.model = transcript.model or str(record.get("model") or "")[:200]
            return
        elif isinstance(record, dict):
            uuid = str(record.get("uuid") or "")
            if not uuid or uuid not in seen:  # A resumed session repeats records.
                transcript.take(events := own_events(record))
                if events and overlap:
                    seen.add(uuid)
            overlap -= bool(overlap and len(transcript.events) == transcript.wanted)
    # With fewer requests than were looked for, the whole file has been searched.
    found = _requests(reversed([*transcript.events, *transcript.requests]))
    if len(transcript.requests) == REQUESTS:
        lines = filter(_may_be_a_request, records.lines_forwards(file))
        found = _requests(event for line in lines for event in own_events(records.parsed(line)))
    transcript.goal = next(found, None)


def _from_list(
    transcript: Transcript, roles: Iterable[tuple[object, T]], load: Callable[[T], Any]
) -> T | None:
    """Holds only where the latest messages are, and then loads those. Gives the last one's place."""
    latest: deque[tuple[object, T]] = deque(maxlen=3 * transcript.wanted + _OVERLAP)
    earlier: deque[T] = deque(maxlen=REQUESTS)
    for item in roles:
        if transcript.goal is None and item[0] not in ("assistant", "tool"):
            transcript.goal = next(_requests(events_in(load(item[1]))), None)
        if len(latest) == latest.maxlen:
            transcript.has_earlier = True
            if latest[0][0] == "user":
                earlier.append(latest[0][1])
        latest.append(item)
    for message in map(load, reversed([*earlier, *(place for _, place in latest)])):
        transcript.unreadable += message is None
        transcript.take(events_in(message))
    return latest[-1][1] if latest else None


def _may_hold_events(line: bytes) -> bool:
    """A line that is not a whole object is parsed too, so that it is counted."""
    is_whole = line.rstrip().endswith(b"}")
    has_words = b'"content"' in line or b"call" in line or b'"queued_command"' in line
    return has_words or not (is_whole or line.isspace() or not line)


def _may_be_a_request(line: bytes) -> bool:
    return (
        b'"tool_use_id"' not in line and b'"assistant"' not in line and bool(_MAY_BE_A_REQUEST.search(line))
    )


def _requests(events: Iterable[Event]) -> Iterator[Event]:
    return (event for event in events if event.is_request)


def with_results(transcript: Transcript) -> list[tuple[Event, Event | None]]:
    """Oldest first, each call with its result, wherever in the file that came."""
    results = {call_id: some[::-1] for call_id, some in transcript.results.items()}
    pairs = []
    for event in transcript.events:  # Some clients give every call the same id.
        result = results[event.call_id].pop() if event.kind == "call" and results.get(event.call_id) else None
        pairs.append((event, result))
    return pairs[::-1]
