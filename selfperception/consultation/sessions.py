"""The transcript to send: the one that is named, or this folder's newest from any agent."""

from __future__ import annotations

import logging
from itertools import islice
from pathlib import Path

from avatar_dsl.syntax.files import FilePath
from avatar_errors import InputError, Problem, printable
from selfperception.consultation.locations import sessions_of
from selfperception.consultation.transcripts import Transcript, read_transcript

MAX_TRIED = 100

_HINT = (
    "A transcript is the JSON Lines of Claude Code, Codex or OpenClaw, or a list of OpenAI, Anthropic or "
    "LangChain messages."
)

_log = logging.getLogger("selfperception")


def transcript_for(named: FilePath | None, folder: Path, project: Path, events: int) -> Transcript | None:
    """Raises `InputError` if the named one cannot be used. A found one is passed over with a warning."""
    if named is None:
        return _newest(folder, project, events)
    read = read_transcript(folder / named, events)
    _refuse_if_not_understood(read)
    if not read.events:
        raise InputError(Problem("it holds no message", _HINT, read.name))
    return read


def _newest(folder: Path, project: Path, events: int) -> Transcript | None:
    passed_over = 0
    for session in islice(sessions_of(folder, project), MAX_TRIED):
        try:
            read = session.read(events)
            _refuse_if_not_understood(read)
        except InputError as error:
            passed_over += 1
            _log.warning("a transcript was passed over: %s", printable(str(error).partition("\n")[0]))
            continue
        if read.events:
            if passed_over:
                read.notes.append(f"newer transcripts that could not be read: {passed_over:,}")
            return read
    return None


def _refuse_if_not_understood(read: Transcript) -> None:
    if not (read.is_mostly_unknown or (read.unknown and not read.events)):
        return
    causes = [read.unknown_types(), f"not a JSON object: {read.unreadable:,}" if read.unreadable else ""]
    problem = (
        "most of its records are not understood" if read.events else "it holds no message that is understood"
    )
    raise InputError(Problem(f"{problem} ({', '.join(filter(None, causes))})", _HINT, read.name))
