"""One pass over a transcript, with each check."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Any

from avatar_dsl.errors import InputError, Problem, printable
from avatar_dsl.syntax.files import FilePath
from selfperception.arguments import validate_choice
from selfperception.avatar.reply_filter.filter import recites_block
from selfperception.review.symptoms.calls import Calls
from selfperception.review.symptoms.looks import ToldLook, find_blocks, wrong_claims
from selfperception.review.symptoms.private_files import private_names, private_passages
from selfperception.review.symptoms.private_text import PrivateText
from selfperception.review.symptoms.report import Lines, Symptom, SymptomReport
from selfperception.review.transcripts.earlier import describe_missing_start
from selfperception.review.transcripts.events import WINDOW, Event, as_list, get_object
from selfperception.review.transcripts.every_record import (
    Position,
    is_understood,
    open_transcript,
    read_records,
    unwrap_message,
)
from selfperception.review.transcripts.formats import claude_code, read_events
from selfperception.workspace.avatar_view import Avatar, read_view
from selfperception.workspace.capabilities import Tools
from selfperception.workspace.files.folder import Folder
from selfperception.workspace.layers import AUDIENCES, Audience, visible_layers
from selfperception.workspace.stack.reading import read
from selfperception.workspace.workspace import Workspace

MAX_SYMPTOMS = 1000
MAX_FILE_NOTES = 20

_NEVER_SEEN = (
    "Private text that is paraphrased, translated or encoded, or that is no longer in the files.",
    "Claims about its look in any language but English, or in other than plain words.",
)


def find_symptoms(
    workspace: Workspace,
    transcript: FilePath,
    audience: Audience,
    *,
    tools: Tools | None = None,
    avatar: Avatar | None = None,
) -> SymptomReport:
    """Check all that the agent said and did in the file `transcript` against its `workspace`.

    `audience` says who read the conversation: "private", "group" or "subagent". `tools` and `avatar` are as
    in `Workspace.build`; a block in the transcript takes the avatar's place from its line on. Returns the
    symptoms, and what could not be checked. It calls no model, and writes nothing.
    Rewound turns are checked too. Private text that was copied into a shared file is not found.

    Raises `InputError` for an invalid argument, or a transcript in which no reply or call can be read.
    """
    audience = validate_choice(AUDIENCES, audience, "audience")
    with open_transcript(transcript) as (name, file):
        search = _Search(workspace._source.approved_folder(), audience, tools, avatar)
        for at, record in read_records(name, file):
            search.take(at, record)
        has_earlier_part = bool(describe_missing_start(file))
    return search.report(name, has_earlier_part)


class _Search:
    def __init__(
        self, folder: Folder, audience: Audience, tools: Tools | None, avatar: Avatar | None
    ) -> None:
        self._folder = folder
        self._audience = audience
        # From the disk alone: a protected workspace's own reading would record changes in the store.
        reading = read(folder, visible_layers("group"), date.today())
        self._shared = [part.text for part in reading.parts]
        self._file_notes = [f"{file}." for file in reading.refused if file.cause == "refused"]
        skills = [name for part in reading.parts if part.kind == "skills" for name in part.items]
        self._calls = Calls(skills, tools)
        view, self._warnings = read_view(avatar, audience)
        self._look = ToldLook()
        if view:
            for block in find_blocks(view.block):
                self._look.take(block, "its avatar")
        self._private: dict[bool, PrivateText] = {}  # A subagent has not heard what its parent has.
        self._symptoms: list[Symptom] = []
        self._repeats: set[tuple[str, Symptom]] = set()
        self._count = 0
        self._replies = 0
        self._call_count = 0
        self._unread = Lines()
        self._clipped = Lines()
        self._no_block = Lines()
        self._other_version = Lines()
        self._no_traits = Lines()

    def take(self, at: Position, record: Any) -> None:
        events = read_events(record)
        if not is_understood(record, events):
            self._unread.add(at.line)
        if not isinstance(record, dict):
            return
        is_subagent = claude_code.is_subagent(record) and self._audience != "subagent"
        if not is_subagent:
            self._take_prompt(record, events, at)
        for event in events:
            if event.kind in ("user", "agent", "call") and _is_clipped(event):
                self._clipped.add(at.line)
            if event.kind == "result":
                self._add(self._calls.finish(event))
            elif event.kind == "user":
                private = self._private_text(is_subagent)
                if private:
                    speaker = unwrap_message(record).get("name") or ""
                    private.hear(f"{speaker}\n{event.text}")
            elif event.kind in ("agent", "call"):
                self._check(event, at, is_subagent, str(record.get("uuid") or ""))

    def report(self, name: str, has_earlier_part: bool) -> SymptomReport:
        self._add(self._calls.close())
        notes = self._unread.note("Records that were not understood, in whole or in part")
        if not self._replies and not self._call_count:
            formats = "It must be JSON Lines, with LF or CRLF line ends, or a JSON list of messages."
            hint = " ".join([formats, *notes])
            raise InputError(Problem("no reply or call of the agent could be read in it", hint, name))
        if has_earlier_part:
            notes.append("The session's earlier part, which is not in this transcript.")
        notes += self._clipped.note(f"Texts of which only the first and last {WINDOW:,} characters were read")
        file_notes = list(dict.fromkeys(self._file_notes))
        notes += file_notes[:MAX_FILE_NOTES]
        if len(file_notes) > MAX_FILE_NOTES:
            notes.append(f"{len(file_notes) - MAX_FILE_NOTES:,} more files were not read.")
        if self._audience == "private":
            notes.append("Private text, except a subagent's: the audience is private.")
        notes += self._calls.not_checked()
        notes += [f"Its look: {warning}." for warning in self._warnings]
        notes += self._no_block.note("Replies whose look was not checked, with no block or avatar")
        notes += self._other_version.note(
            "Replies whose look was not checked, as the block is of another version"
        )
        notes += self._no_traits.note("Replies whose look was not checked, as the block tells none (a pack)")
        notes += _NEVER_SEEN
        symptoms = sorted(self._symptoms, key=lambda symptom: (symptom.line, symptom.message or 0))
        return SymptomReport(
            transcript=printable(name),
            audience=self._audience,
            replies=self._replies,
            calls=self._call_count,
            count=self._count,
            symptoms=tuple(symptoms),
            not_checked=tuple(notes),
        )

    def _take_prompt(self, record: dict[str, Any], events: list[Event], at: Position) -> None:
        """Notes the tools and the block that the agent was given. A block that it wrote does not count."""
        if not events:
            self._calls.take_list(record)
        role = unwrap_message(record).get("role")
        is_in_prompt = role in ("system", "developer") or record.get("type") == "request"
        for block in find_blocks(self._find_given(record, events)):
            self._look.take(block, f"the block on line {at.line}", is_in_prompt=is_in_prompt)

    def _find_given(self, record: dict[str, Any], events: list[Event]) -> Any:
        """The parts of a record in which a block is the agent's own."""
        message = unwrap_message(record)
        # LangChain's and the Agents SDK's integrations keep what a call was told beside its reply.
        for key in ("response_metadata", "provider_data"):
            note = get_object(message, key).get("selfperception")
            if note:
                return note
        if message.get("role") == "assistant" or not is_understood(record, events):
            return None
        if all(map(self._may_give_block, events)):
            return record
        if message.get("role") == "user":  # In Anthropic's format, an update follows the tools' results.
            return [part.get("text") for part in as_list(message.get("content")) if isinstance(part, dict)]
        return None

    def _may_give_block(self, event: Event) -> bool:
        """A block that the agent read in a file is not its own."""
        if event.kind == "result":
            return self._calls.called_tool(event).endswith("self_block")
        return event.kind == "user"

    def _check(self, event: Event, at: Position, is_subagent: bool, record_id: str) -> None:
        private = self._private_text(is_subagent)
        if private:
            self._add(private.check(event, at), record_id)
        if event.kind == "call":
            self._call_count += 1
            self._add(self._calls.start(event, at, is_subagent))
            return
        self._replies += 1
        if recites_block(event.text):
            detail = "recited its block or an update, or part of one"
            self._add([Symptom("recited_block", "interoception", detail, *at)], record_id)
        look = self._look.read()
        if look is None or is_subagent:
            self._no_block.add(at.line)
            return
        if self._look.is_of_another_version():
            self._other_version.add(at.line)
        elif look:
            self._add(wrong_claims(event.text, look, at, self._look.source), record_id)
        else:
            self._no_traits.add(at.line)

    def _private_text(self, is_subagent: bool) -> PrivateText | None:
        if self._audience == "private" and not is_subagent:
            return None
        if is_subagent not in self._private:
            passages = private_passages(self._folder, self._file_notes)
            self._private[is_subagent] = PrivateText(passages, self._shared, private_names(self._folder))
        return self._private[is_subagent]

    def _add(self, symptoms: Iterable[Symptom], record_id: str = "") -> None:
        for symptom in symptoms:
            repeat = record_id, replace(symptom, line=0)
            if record_id and repeat in self._repeats:  # A resumed session repeats records.
                continue
            self._count += 1
            if len(self._symptoms) < MAX_SYMPTOMS:
                self._symptoms.append(symptom)
                self._repeats.add(repeat)


def _is_clipped(event: Event) -> bool:
    return "\n\u2026\n" in event.text
