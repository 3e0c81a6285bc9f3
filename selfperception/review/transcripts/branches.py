"""Which lines of a transcript the user went back on. The lines stay in the file, but are not the work."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import BinaryIO

from selfperception.review.transcripts import records
from selfperception.review.transcripts.events import Record
from selfperception.review.transcripts.formats import claude_code, codex, openclaw

# The search for a parent that was never written reads all the file before it. After this many, it stays near.
MAX_MISSING_PARENTS = 5


class Branches:
    """Is given the records from last to first, each with where its line starts.

    Nothing is dropped by a compaction, or if a record's parent is missing from the file.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._abandoned = range(0)  # Where the lines of the nearest abandoned branch start.
        self._turns = 0  # That Codex rolled back, and that are still to come.
        self._missing_parents = 0

    def is_abandoned(self, record: Record, at: int) -> bool:
        if at in self._abandoned:
            return True
        if codex.is_line(record):
            self._turns += codex.turns_rolled_back(record)
            if self._turns == 0:
                return False
            if codex.is_prompt(record):
                self._turns -= 1
            return True
        if "parentId" in record and openclaw.is_entry(record):
            if record.get("appendMode") == "side" and record["type"] != "leaf":
                return True
            self._abandoned = range(self._after_parent(record, at), at)
        elif "parentUuid" in record and claude_code.may_follow_a_rewind(record):
            self._abandoned = range(self._replaced_prompt(record, at), at)
        return False

    def _after_parent(self, entry: Record, at: int) -> int:
        """In OpenClaw, all that lies between an entry and its parent is on another branch."""
        parent = entry["parentId"]
        if entry["type"] == "leaf":
            parent = entry.get("targetId")
        if parent is None:
            is_prompt = entry["type"] == "message" and entry["message"].get("role") == "user"
            if is_prompt or entry["type"] in ("leaf", "branch_summary"):
                return 0
            return at
        name = _quoted(parent)
        for start, line in self._lines_before(at):
            if name in line and records.parsed_object(line).get("id") == parent:
                return start + 1
        self._missing_parents += 1
        return at

    def _replaced_prompt(self, prompt: Record, at: int) -> int:
        """Where the first prompt starts that lies between this one and the message that it follows.

        Claude Code's parents also fork at parallel calls and hooks, and some are never written. To follow
        them alone would drop real work, so only a prompt starts an abandoned branch.
        """
        parent = prompt["parentUuid"]
        first = at
        # A prompt counts once its own parent has been passed. Otherwise it is a copy of an earlier one.
        candidate_start = at
        candidate_parent = None
        names = [_quoted(parent)]
        is_caveat = claude_code.is_caveat(prompt)  # It shows a rewind only if it follows a reply.
        for start, line in self._lines_before(at):
            if is_caveat and parent is None:
                return at
            may_be_a_prompt = b'"tool_use_id"' not in line and b'"user"' in line
            if not (may_be_a_prompt or any(name in line for name in names)):
                continue
            record = records.parsed_object(line)
            if claude_code.is_caveat(record) and record.get("uuid") in (parent, prompt.get("uuid")):
                return at  # An old caveat is used again for later commands, so it shows no rewind.
            if candidate_parent and record.get("uuid") == candidate_parent:
                first = candidate_start
            if parent and record.get("uuid") == parent:
                if record.get("type") in claude_code.TURNS and not record.get("isMeta"):
                    if is_caveat and record["type"] != "assistant":
                        return at
                    return first
                parent = record.get("parentUuid") or record.get("logicalParentUuid")
                if parent is None and record.get("subtype") == "compact_boundary":
                    return first
            elif claude_code.is_prompt(record):
                is_copy = record.get("uuid") == prompt.get("uuid")  # A resumed session repeats records.
                if is_copy or (parent is None and record.get("sessionId") != prompt.get("sessionId")):
                    return first
                candidate_start = start
                candidate_parent = record.get("parentUuid")
                if parent is None and candidate_parent is None:
                    first = start
            elif parent is None and record.get("type") == "assistant" and not record.get("parentUuid"):
                return at  # This file does not link its records.
            names = [_quoted(parent)]
            if candidate_parent:
                names.append(_quoted(candidate_parent))
        if parent is not None:
            self._missing_parents += 1
        if parent is not None or is_caveat:
            return at
        return first

    def _lines_before(self, at: int) -> Iterator[tuple[int, bytes]]:
        limit = 0
        if self._missing_parents >= MAX_MISSING_PARENTS:
            limit = at - records.CHUNK
        for start, line in records.lines_backwards(self._file, at):
            if line:
                yield start, line
            if start < limit:
                return


def _quoted(name: object) -> bytes:
    return json.dumps(name).encode()
