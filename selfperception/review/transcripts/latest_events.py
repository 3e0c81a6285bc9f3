"""The last events of a transcript, and what the user asked for before them."""

from __future__ import annotations

import json
import os
import re
import shutil
import stat
import tempfile
from collections import Counter, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from avatar_dsl.errors import InputError, Problem
from avatar_dsl.syntax.files import HOLDS_NUL, opened
from selfperception.review.transcripts import earlier, records
from selfperception.review.transcripts.branches import Branches
from selfperception.review.transcripts.earlier import HEAD
from selfperception.review.transcripts.events import Event
from selfperception.review.transcripts.formats import ANSWER_KEYS, claude_code, codex, get_role, read_events

MAX_EVENTS = 1000
REQUESTS = 4  # The user's latest messages from before the events.
_OVERLAP = 20  # Records before the events in which a result that came early is still looked for.
MAX_TYPES = 10  # Of what is not understood. Further types are counted together.

T = TypeVar("T")

# Before the last events, only these lines are parsed: a request, or what may undo one or name the model.
_MAY_BE_A_REQUEST = re.compile(
    rb'"(?:parentId"|(?:role|type)": ?"(?i:user|human(?:MessageChunk)?|queued_command|compacted|turn_context'
    rb'|thread_rolled_back)")'
)
_MORE_MESSAGES = re.compile(rb'"(?:messages|input)"\s*:\s*\[\s*\{')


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
    began: datetime | None = None  # The time of the first record that has one.
    abandoned: int = 0  # Records with events, on branches that the user went back on.
    unknown: Counter[str] = field(default_factory=Counter)  # Records and content blocks, by their type.
    unknown_records: int = 0  # Those of which nothing was understood.
    known_records: int = 0
    notes: list[str] = field(default_factory=list)  # What else is left out.

    @property
    def is_mostly_unknown(self) -> bool:
        return self.unknown_records + self.unreadable > self.known_records

    def unknown_types(self) -> str:
        return ", ".join(f"{kind}: {count:,}" for kind, count in self.unknown.most_common())

    def take(self, events: list[Event]) -> None:
        """The events of one record, which comes before all that were taken so far."""
        if events and all(event.kind == "unknown" for event in events):
            self.unknown_records += 1
        else:
            self.known_records += 1
        for event in reversed(events):
            if event.kind == "unknown":
                if event.text in self.unknown or len(self.unknown) < MAX_TYPES:
                    self.unknown[event.text] += 1
                else:
                    self.unknown["other types"] += 1
            elif event.kind == "result":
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
        reason = getattr(error, "strerror", error)
        raise InputError(Problem(f"cannot read it: {reason}", source=str(path))) from None
    if not stat.S_ISREG(status.st_mode) or status.st_size > records.MAX_BYTES:
        raise InputError(Problem("a transcript is a regular file of at most 4 GiB", source=str(path)))
    with opened(path.absolute()) as (name, file):
        parts = earlier.kept_parts(path, file, room=records.MAX_BYTES - status.st_size)
        if not parts:
            return read_file(name, file, wanted, is_subagent=path.name.startswith("agent-"))
        with tempfile.TemporaryFile() as joined:
            reverted = sum(earlier.copy_part(part, joined) for part in parts)
            file.seek(0)
            shutil.copyfileobj(file, joined)
            transcript = read_file(name, joined, wanted)
        transcript.abandoned += reverted
        return transcript


def read_file(name: str, file: BinaryIO, wanted: int, is_subagent: bool = False) -> Transcript:
    file.seek(0)
    head = file.read(4096)
    if head.startswith(b"SQLite format 3\0"):
        hint = "For OpenClaw's, give a session key such as agent:main:main, or no --transcript."
        raise InputError(Problem("it is a database, not one transcript", hint, name))
    if b"\0" in head:
        raise InputError(Problem(HOLDS_NUL, "Save it as UTF-8.", name))
    file.seek(0)
    transcript = Transcript(name, wanted)
    start = records.list_start(file)
    if start is None:
        _from_lines(transcript, file, is_subagent)
    else:
        _from_document(transcript, file, start, is_subagent)
    return transcript


def _from_document(transcript: Transcript, file: BinaryIO, start: int, is_subagent: bool) -> None:
    """A list of messages, alone or in a request whose other keys may name the model."""
    if records.is_linked_list(transcript.name, file, start):
        with tempfile.TemporaryFile() as lines:
            last = records.copy_as_lines(transcript.name, file, start, lines)
            _from_lines(transcript, lines, is_subagent)
    else:
        roles = records.list_roles(transcript.name, file, start)
        last = _from_list(transcript, roles, lambda span: records.parsed(records.read_span(file, span)))
    end = start
    if last:
        end = last[1]
    _read_around_list(transcript, file, start, end)


def _read_around_list(transcript: Transcript, file: BinaryIO, start: int, end: int) -> None:
    after = records.read_span(file, (end, end + records.CHUNK))
    around = records.read_span(file, (0, start)) + after
    named = re.search(rb'"model"\s*:\s*"([^"]{1,200})"', around)
    if named and not transcript.model:
        transcript.model = named[1].decode(errors="replace")
    text = around.decode("utf-8-sig", "replace").strip()
    rest = ""
    with suppress(ValueError, RecursionError):  # It is cut off, by its writer or by the limit above.
        request, length = json.JSONDecoder().raw_decode(text)
        _note_unread_keys(transcript, request)
        rest = text[length:]
    if rest or _MORE_MESSAGES.search(after):
        transcript.notes.append("what follows the transcript's first list of messages")


def _note_unread_keys(transcript: Transcript, request: Any) -> None:
    if isinstance(request, dict):
        transcript.unknown.update(key for key in ANSWER_KEYS if request.get(key))
        transcript.notes += earlier.describe_stored_start(request)


def _from_lines(transcript: Transcript, file: BinaryIO, is_subagent: bool) -> None:
    """From the end, so that the middle of a long file is not parsed, and is mostly not read."""
    transcript.began = _start_time(file)
    transcript.notes += earlier.describe_missing_start(file)
    size = file.seek(0, os.SEEK_END)
    branches = Branches(file)
    seen_ids = set()
    overlap = _OVERLAP  # Counts down once there are enough events. At 0, only requests are still wanted.
    for at, line in records.lines_backwards(file, size):
        if not overlap and len(transcript.requests) == REQUESTS:
            break
        if line is None:
            transcript.too_long += 1
            continue
        is_wanted = line.strip() if overlap else _may_be_a_request(line)
        if not is_wanted:
            continue
        record = records.parsed(line)
        if not isinstance(record, dict):
            transcript.unreadable += 1
            continue
        key = records.messages_key(record)
        if key and not transcript.events and any(map(get_role, record[key])):
            _from_request(transcript, record, key, is_first_line=not at)
            return
        if branches.is_abandoned(record, at):
            if overlap and _agent_events(record, is_subagent):
                transcript.abandoned += 1
            continue
        uuid = str(record.get("uuid") or "")
        if uuid in seen_ids:  # A resumed session repeats records.
            continue
        events = _agent_events(record, is_subagent)
        transcript.take(events)
        transcript.model = transcript.model or codex.model_name(record)
        if overlap and any(event.kind != "unknown" for event in events):
            if uuid:
                seen_ids.add(uuid)
            if len(transcript.events) == transcript.wanted:
                overlap -= 1
    if len(transcript.requests) == REQUESTS:
        transcript.goal = _find_goal(file, min(size, HEAD), is_subagent)
    else:  # With fewer requests than were looked for, the whole file has been searched.
        transcript.goal = _first_request(reversed(transcript.events + transcript.requests))


def _agent_events(record: Any, is_subagent: bool) -> list[Event]:
    """A subagent's records count only in the subagent's own transcript."""
    if not is_subagent and isinstance(record, dict) and claude_code.is_subagent(record):
        return []
    return read_events(record)


def _find_goal(file: BinaryIO, end: int, is_subagent: bool) -> Event | None:
    """The start of the file is read backwards too, since the user may have gone back on the first request."""
    branches = Branches(file)
    goal = None
    for at, line in records.lines_backwards(file, end):
        if not line or not _may_be_a_request(line):
            continue
        record = records.parsed(line)
        if isinstance(record, dict) and not branches.is_abandoned(record, at):
            goal = _first_request(_agent_events(record, is_subagent)) or goal
    if goal:
        return goal
    for line in filter(_may_be_a_request, records.lines_forwards(file)):
        goal = _first_request(_agent_events(records.parsed(line), is_subagent))
        if goal:
            break
    return goal


def _start_time(file: BinaryIO) -> datetime | None:
    for line in records.lines_forwards(file):
        if b'"timestamp"' in line:
            time = _read_time(records.parsed(line))
            if time:
                return time
        if file.tell() > HEAD:
            break
    return None


def _read_time(record: Any) -> datetime | None:
    """ISO 8601, which is local time if it names no zone, or seconds or milliseconds since 1970."""
    if not isinstance(record, dict):
        return None
    stamp = record.get("timestamp")
    with suppress(ValueError, OverflowError, OSError):
        if isinstance(stamp, str):
            return datetime.fromisoformat(stamp).astimezone(UTC)
        if isinstance(stamp, int | float) and stamp > 1e9:  # A smaller one counts from some other start.
            if stamp > 1e11:
                stamp /= 1000
            return datetime.fromtimestamp(stamp, UTC)
    return None


def _from_request(transcript: Transcript, request: dict[str, Any], key: str, is_first_line: bool) -> None:
    roles = ((get_role(message), message) for message in request[key])
    _from_list(transcript, roles, load=lambda message: message)
    transcript.model = transcript.model or str(request.get("model") or "")[:200]
    _note_unread_keys(transcript, request)
    if not is_first_line:
        transcript.notes.append("the lines of the log before its last request")


def _from_list(
    transcript: Transcript, roles: Iterable[tuple[object, T]], load: Callable[[T], Any]
) -> T | None:
    """`roles` gives each message's role and place, and `load` reads the message at a place.

    Only the places of the latest messages are held. Returns the place of the last one.
    """
    latest: deque[tuple[object, T]] = deque(maxlen=3 * transcript.wanted + _OVERLAP)
    requests: deque[T] = deque(maxlen=REQUESTS)
    for role, place in roles:
        if transcript.goal is None and role not in ("assistant", "tool"):
            message = load(place)
            transcript.began = transcript.began or _read_time(message)
            transcript.goal = _first_request(_agent_events(message, is_subagent=False))
        if len(latest) == latest.maxlen:
            transcript.has_earlier = True
            oldest_role, oldest_place = latest[0]
            if oldest_role == "user":
                requests.append(oldest_place)
        latest.append((role, place))
    places = list(requests) + [place for _, place in latest]
    for place in reversed(places):
        message = load(place)
        if message is None:
            transcript.unreadable += 1
        else:
            transcript.take(_agent_events(message, is_subagent=False))
    return places[-1] if places else None


def _may_be_a_request(line: bytes) -> bool:
    if b'"tool_use_id"' in line or b'"assistant"' in line or b'call_id"' in line or b'"toolCallId"' in line:
        return False
    return bool(_MAY_BE_A_REQUEST.search(line))


def _first_request(events: Iterable[Event]) -> Event | None:
    return next((event for event in events if event.is_request), None)


def with_results(transcript: Transcript) -> list[tuple[Event, Event | None]]:
    """Oldest first, each call with its result, wherever in the file that came."""
    # Some clients give every call the same id, so an id may have many results.
    unpaired = {call_id: deque(results) for call_id, results in transcript.results.items()}
    pairs = []
    for event in transcript.events:
        result = None
        if event.kind == "call" and unpaired.get(event.call_id):
            result = unpaired[event.call_id].popleft()
        pairs.append((event, result))
    return pairs[::-1]
