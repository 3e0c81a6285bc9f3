"""A transcript's JSON records, a few at a time, however large the file is."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from avatar_dsl.errors import InputError, Problem
from selfperception.review.transcripts.formats import claude_code, get_role

MAX_BYTES = 4 << 30  # Of a whole transcript.
MAX_RECORD = 8 << 20
CHUNK = 1 << 20
_FIRST_STEP = 2048  # A record's parent is nearly always on the line before it.
_SAMPLED = 20  # The first items of a list, which tell what kind it is.
_LINK_KEYS = ("parentUuid", "parentId", "payload", "isSidechain", "parent_tool_use_id")

Span = tuple[int, int]

_LIST = re.compile(rb'\s*(?:\{.*?"(?:messages|input)"\s*:\s*)?\[', re.DOTALL)
_RECORD_START = re.compile(rb'\{[^\[{]*"(?:parentUuid|role|type)"')
_BETWEEN = re.compile(r"[\s,]*")


def list_start(file: BinaryIO) -> int | None:
    """Where the first message is, if the file is one JSON document and not JSON Lines."""
    head = file.read(CHUNK)
    start = 0
    if head.startswith(codecs.BOM_UTF8):
        start = len(codecs.BOM_UTF8)
    line = head[start:].lstrip().partition(b"\n")[0]
    if isinstance(parsed(line), dict) or _RECORD_START.match(line):
        return None
    opening = _LIST.match(head, start)
    if opening is None:
        return None
    return opening.end()


def parsed(line: bytes) -> Any:
    """None if the line is not JSON."""
    if len(line) > CHUNK // 4:
        # Claude Code ends a record with its own copy of a result, which may be many small objects.
        copy = re.search(rb', ?"toolUseResult":', line)
        if copy:
            record = parsed_object(line[: copy.start()] + b"}")
            if "message" in record:
                return record
    try:
        return json.loads(line.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        return None


def parsed_object(line: bytes) -> dict[str, Any]:
    """Empty if the line is not a JSON object."""
    record = parsed(line)
    if isinstance(record, dict):
        return record
    return {}


def first_line(path: Path) -> bytes:
    """Empty if the file cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        return file.readline(CHUNK)
    return b""


def lines_backwards(file: BinaryIO, end: int) -> Iterator[tuple[int, bytes | None]]:
    """From `end` to the first line, each with its start. A line over the limit is None, and is never held."""
    at = end
    step = _FIRST_STEP
    rest = b""  # The end of a line whose start has not been read yet.
    is_too_long = False
    while at:
        step = min(at, 2 * step, CHUNK)
        at = file.seek(at - step)
        lines = file.read(step).split(b"\n")
        start = at + step + len(rest) + 1
        lines[-1] += rest
        rest = b""
        if at:
            rest = lines.pop(0)
        if lines and is_too_long:
            start -= len(lines.pop()) + 1
            is_too_long = False
            yield start, None
        for line in reversed(lines):
            start -= len(line) + 1
            yield start, line
        if len(rest) > MAX_RECORD or is_too_long:
            rest = b""
            is_too_long = True


def lines_forwards(file: BinaryIO, start: int = 0) -> Iterator[bytes]:
    """A line over the limit comes in pieces, none of which is JSON."""
    file.seek(start)
    while line := file.readline(MAX_RECORD):
        yield line


def list_roles(name: str, file: BinaryIO, start: int) -> Iterator[tuple[object, Span]]:
    """Each item's role, and where the item lies. A last one that is half written has no role."""
    decoder = json.JSONDecoder()
    text = ""  # The part of the file that begins at `start`.
    at = 0
    while True:
        at = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]  # It matches nothing, too.
        try:
            item, end = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            if text.startswith("]", at):
                return
            start += at
            unparsed = len(text) - at
            if not _is_cut_off(error):
                raise _bad_message(name, start, "is not JSON") from None
            if unparsed > MAX_RECORD:
                raise _bad_message(name, start, f"is over {MAX_RECORD >> 20} MiB") from None
            length = min(8 * unparsed, MAX_RECORD) + CHUNK
            # In Latin-1 a character is a byte, so offsets are the file's, and an emoji widens no text.
            text = read_span(file, (start, start + length)).decode("latin-1")
            at = 0
            if len(text) == unparsed:  # The file ends here.
                if unparsed:
                    yield None, (start, start + unparsed)
                return
        else:
            # Most items have a role, and to call a function for each would slow a long list.
            role = (type(item) is dict and item.get("role")) or get_role(item)
            yield role, (start + at, start + end)
            at = end


def _is_cut_off(error: Exception) -> bool:
    """Whether the text may be the start of valid JSON."""
    if not isinstance(error, json.JSONDecodeError):
        return False
    return error.msg.startswith("Unterminated") or error.pos > len(error.doc) - 8


def _bad_message(name: str, start: int, problem: str) -> InputError:
    return InputError(Problem(f"the message at byte {start:,} {problem}", source=name))


def is_linked_list(name: str, file: BinaryIO, start: int) -> bool:
    """Whether the list holds an agent's own records, which may have branches, and not plain messages."""
    for _, span in islice(list_roles(name, file, start), _SAMPLED):
        item = parsed_object(read_span(file, span))
        if not item.keys().isdisjoint(_LINK_KEYS):
            return True
        if "role" in item and span[1] - start > CHUNK:  # Enough is seen, and large messages are slow.
            break
    return False


def copy_as_lines(name: str, file: BinaryIO, start: int, lines: BinaryIO) -> Span | None:
    """Writes each item of the list as one line. Gives the last one's place."""
    last = None
    for _, last in list_roles(name, file, start):
        lines.write(read_span(file, last).replace(b"\n", b" ") + b"\n")
    return last


def messages_key(record: Any) -> str | None:
    """The key of the list of messages, if the record is a logged request."""
    if not isinstance(record, dict) or "call_id" in record:
        return None
    if str(record.get("type")) in claude_code.BOOKKEEPING:
        return None
    return next((key for key in ("messages", "input") if isinstance(record.get(key), list)), None)


def read_span(file: BinaryIO, span: Span) -> bytes:
    file.seek(span[0])
    return file.read(span[1] - span[0])
