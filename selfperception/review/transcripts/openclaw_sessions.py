"""OpenClaw's conversations, and which of them is its owner's.

All of an agent's conversations begin in its workspace, whoever they are with. Only a session key tells them
apart: `agent:AGENT:main` is the owner's, and chats with others, groups and jobs have longer keys.
"""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from avatar_dsl.errors import InputError, printable
from avatar_dsl.syntax.files import opened
from selfperception.review.transcripts import earlier, openclaw_database, records
from selfperception.review.transcripts.events import get_object
from selfperception.review.transcripts.latest_events import Transcript, read_file

MAX_INDEX = 64 << 20  # Bytes of `sessions.json`.

_PROFILE = re.compile(r"[A-Za-z0-9][\w-]{0,63}", re.ASCII)
_AGENT_PREFIX = re.compile(r"^agent:[^:]+:")
# Older versions name the sender only in a block at the start of the message's text.
_SENDER_IN_TEXT = re.compile(rb'Conversation info[^`]{0,40}```json[^`]{0,2000}?\\"sender_id\\": ?\\"([^\\]+)')

_log = logging.getLogger("selfperception")


@dataclass(frozen=True)
class Conversation:
    key: str  # Empty if OpenClaw has none for it.
    name: str  # What `--transcript` takes for it: its file, or its key if it is in the database.
    changed: float
    header: Callable[[], bytes]
    open: Callable[[], AbstractContextManager[tuple[str, BinaryIO]]]
    main_key: str = "main"
    is_continued: bool = False  # It carries on from an earlier transcript.

    def read(self, wanted: int) -> Transcript:
        with self.open() as (name, file):
            transcript = read_file(name, file, wanted)
        if self.is_continued and earlier.NOT_IN_FILE not in transcript.notes:
            transcript.notes.append(earlier.NOT_IN_FILE)
        return transcript

    def doubt(self) -> str:
        """Why it may not be the owner's alone, in words for the user. Empty if it is theirs."""
        if not self.key:
            return f"{self.name} (it has no session key)"
        if _AGENT_PREFIX.sub("", self.key.lower()) != self.main_key:
            if self.name == self.key:
                return f"{self.name} (it is not the main session)"
            return f"{self.name} ({self.key})"
        with self.open() as (_, file):
            if _may_have_other_senders(file):
                return f"{self.name} (the main session, but others may have written in it)"
        return ""


def conversations(most_files: int, most_rows: int) -> Iterator[Conversation]:
    agents = _state_folder() / "agents"
    yield from islice(_in_files(agents), most_files)
    for path in agents.glob("*/agent/openclaw-agent.sqlite"):
        try:
            main_key = openclaw_database.main_key(path)
            sessions = openclaw_database.list_sessions(path, most_rows)
        except InputError as error:
            _log.warning("OpenClaw's sessions were passed over: %s", printable(str(error)))
            continue
        for session in sessions:
            yield Conversation(
                key=session.key,
                name=session.key or session.id,
                changed=session.changed,
                header=partial(bytes, session.header),
                open=partial(openclaw_database.opened_session, path, session.id),
                main_key=main_key,
                is_continued=session.is_continued,
            )


def _state_folder() -> Path:
    """`openclaw --profile NAME` has a state folder of its own. The variable alone keeps the usual one."""
    named = os.environ.get("OPENCLAW_STATE_DIR", "").strip()
    home = os.environ.get("OPENCLAW_HOME", "").strip() or "~"
    profile = os.environ.get("OPENCLAW_PROFILE", "").strip()
    # Path.expanduser raises for a user who does not exist.
    folder = Path(os.path.expanduser(named or home))  # noqa: PTH111
    if named:
        return folder
    if _PROFILE.fullmatch(profile) and profile.lower() != "default":
        profile_folder = folder / f".openclaw-{profile}"
        if os.path.lexists(profile_folder):
            return profile_folder
    return folder / ".openclaw"


def _in_files(agents: Path) -> Iterator[Conversation]:
    for folder in agents.glob("*/sessions"):
        keys = _keys_by_file(folder / "sessions.json")
        for path in folder.glob("*.jsonl"):
            key = keys.get(path.name, "")
            if ".checkpoint." in path.name or ":subagent:" in key:
                continue
            with suppress(OSError):
                if path.is_file():
                    header = partial(records.first_line, path)
                    yield Conversation(key, str(path), path.stat().st_mtime, header, partial(opened, path))


def _keys_by_file(index: Path) -> dict[str, str]:
    """Empty if the index cannot be read, so that no conversation passes for the owner's."""
    entries: dict[str, Any] = {}
    with suppress(OSError):
        if index.is_file() and index.stat().st_size <= MAX_INDEX:
            entries = records.parsed_object(index.read_bytes())
    keys = {}
    # The main key is the shortest. If a file has another key as well, that one wins.
    for key in sorted(entries, key=len):
        entry = entries[key]
        if isinstance(entry, dict):
            file = entry.get("sessionFile") or f"{entry.get('sessionId')}.jsonl"
            keys[Path(str(file)).name] = key
    return keys


def _may_have_other_senders(file: BinaryIO) -> bool:
    """Unless `session.dmScope` keeps them apart, OpenClaw puts everyone's direct messages in the main one."""
    owners_ids = set()
    unmarked_ids = set()
    records_senders = False
    for line in records.lines_forwards(file):
        if b'"user"' not in line:
            continue
        message = get_object(records.parsed_object(line), "message")
        if message.get("role") != "user":
            continue
        metadata = get_object(message, "__openclaw")
        is_owner = metadata.get("senderIsOwner")
        sender = metadata.get("senderId")
        in_text = _SENDER_IN_TEXT.search(line)
        if not sender and in_text:
            sender = in_text[1].decode(errors="replace")
        if sender or is_owner is not None:
            records_senders = True
        if not records_senders:  # Some versions record none, so anyone may have written this.
            return True
        if not sender:  # Heartbeats and jobs have none.
            continue
        if is_owner is False:
            return True
        if is_owner is True:
            owners_ids.add(str(sender))
        else:
            unmarked_ids.add(str(sender))
    return not unmarked_ids <= owners_ids
