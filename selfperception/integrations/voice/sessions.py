"""The state of one voice session, and each model call in it.

After an interruption, the model gets back only what was spoken, and no notice is acknowledged.
"""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, Unpack

from selfperception.avatar.reply_filter.filter import ReplyFilter
from selfperception.avatar.reply_filter.near_misses import Emotions, choose_emotions
from selfperception.crew.refusals import RefusedError
from selfperception.handles.messages import check_audience
from selfperception.integrations.block_fetcher import Handle
from selfperception.integrations.delivery import Delivery
from selfperception.integrations.digests import compute_digest
from selfperception.integrations.options import Options
from selfperception.integrations.runs import Runs
from selfperception.integrations.speakers import Speaker
from selfperception.integrations.tool import Tool
from selfperception.integrations.voice.notes import Identity, Note, read_record
from selfperception.workspace.workspace import Workspace

REALTIME_WARNING = "a realtime model gets no block or stack: only its states are reported"

# A reply may be interrupted at any chunk, so its note is renewed at each one, up to this many characters.
# A tag that comes later is noted when the reply ends.
_WATCHED_LENGTH = 500


class VoiceIntegration:
    def __init__(self, member: Handle | Workspace, **options: Unpack[Options]) -> None:
        self._runs = Runs(member, **options)
        self._speaker = Speaker(member, options.get("workspace"))


class VoiceSession:
    """Several things may happen at once, and the avatar shows the first of them in `_choose_state`.

    Use it in the framework's event loop.
    """

    def __init__(self, runs: Runs, speaker: Speaker, context: object) -> None:
        self.runs = runs
        self._speaker = speaker
        self.run = runs.start(context)
        self.is_responding = False
        self.is_audible = False
        self.is_listening = False
        self.is_thinking = False
        self.has_failed = False
        self.running_tools: set[str] = set()
        self._acknowledgements: set[asyncio.Task[Any]] = set()
        self._first_fetch: asyncio.Task[Any] | None = None
        self.public_tools = [self._bind_tool(tool) for tool in runs.public_tools]
        self.private_tools = [self._bind_tool(tool) for tool in runs.private_tools]
        self.run.report("idle")

    def start(self) -> None:
        """A `Client` learns its member's id from a block, and no state can be reported before that."""
        if self.runs.runtime and not self.runs.agent_id and not self._first_fetch:
            self._first_fetch = asyncio.create_task(self.run.catch_up_async([]))

    async def prepare_call(self, notes: Sequence[Note], instructions: str, *, has_replies: bool) -> ModelCall:
        """`notes` are the history's, and `has_replies` says whether a user has been answered in it.

        Raises `RefusedError` if the history is private, and this session is not.
        """
        self._check_audience(notes)
        if self._acknowledgements:
            await asyncio.wait(self._acknowledgements)
        record = read_record(notes, self._identify(instructions))
        delivery = await self.run.catch_up_async(record)
        # The member's id may be known only now, and show that more of the record is its own.
        speaker = self._identify(instructions)
        if read_record(notes, speaker) != record:
            record = read_record(notes, speaker)
            delivery = await self.run.catch_up_async(record)

        is_new_prefix = not has_replies
        if notes:
            is_new_prefix = not notes[-1].speaker.is_same(speaker)
        note = Note(
            speaker=speaker,
            is_private=self.run.is_private,
            text=delivery.new.text if delivery.new else "",
            is_in_system_prompt=is_new_prefix and not record,
        )
        emotions = choose_emotions(self.runs.offered_emotions, (earlier.text for earlier in notes))
        tools = self.public_tools
        if self.run.offers_private_tools(record):
            tools = tools + self.private_tools
        return ModelCall(self, delivery, note, tools, emotions)

    def in_background(self, acknowledging: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(acknowledging)
        self._acknowledgements.add(task)
        task.add_done_callback(self._acknowledgements.discard)

    @contextmanager
    def changing(self) -> Iterator[VoiceSession]:
        """Report the changes that are made in this block."""
        yield self
        self.run.report(self._choose_state(), mouth_active=self.is_responding and self.is_audible)

    def _identify(self, instructions: str) -> Identity:
        digest = compute_digest(instructions)
        return Identity(names=self._speaker.list_names(self.runs.agent_id), instructions=digest)

    def _check_audience(self, notes: Sequence[Note]) -> None:
        """Another agent's notes count too, since its replies stay in the history."""
        try:
            check_audience(self.run.setting.audience, was_private=any(note.is_private for note in notes))
        except RefusedError:
            with self.changing():
                self.has_failed = True
            raise

    def _bind_tool(self, tool: Tool) -> Tool:
        @wraps(tool)
        def in_this_session(*arguments: Any, **named: Any) -> str:
            with self.run.calling_tools():
                return tool(*arguments, **named)

        return in_this_session

    def _choose_state(self) -> str:
        if self.is_responding:
            return "responding"
        if self.is_listening:
            return "listening"
        if self.running_tools:
            return "working"
        if self.has_failed:
            return "blocked"
        if self.is_thinking:
            return "thinking"
        return "idle"


class ModelCall:
    """A framework may make a call ahead of time and drop it, so it counts only once it is used."""

    def __init__(
        self,
        session: VoiceSession,
        delivery: Delivery,
        note: Note,
        tools: list[Tool],
        emotions: Emotions | None,
    ) -> None:
        self.delivery = delivery
        self.note = note
        self.tools = tools
        self.text = ""
        self.is_closed = False
        self._session = session
        self._emotions = emotions
        self._filter = ReplyFilter(lambda: emotions, keeps_thinking=False)
        self._spoken_length = 0
        self._is_used = False
        self._is_whole = False
        self._intent: str | None = None

    def feed(self, chunk: str) -> str:
        """The text to speak for this chunk."""
        self.text += chunk
        spoken = self._filter.feed(chunk)
        is_watched = self._spoken_length < _WATCHED_LENGTH and (spoken or len(self.text) < _WATCHED_LENGTH)
        if is_watched:
            self.renew_note()
        self._spoken_length += len(spoken)
        self._take_effect()
        return spoken

    def renew_note(self) -> None:
        self.note = self.note.with_reply(self.text, self._emotions)

    def close(self, *, is_whole: bool) -> str:
        """What was held back. `is_whole` says that a model had our text, and answered to the end."""
        rest = self._filter.close()
        self.is_closed = True
        self._is_whole = is_whole
        self.renew_note()
        self._take_effect()
        return rest

    def use(self) -> None:
        """It is spoken, or a tool that it calls has started."""
        self._is_used = True
        self._take_effect()

    def _take_effect(self) -> None:
        if not self._is_used:
            return
        session = self._session
        if self._filter.name and self._filter.name != self._intent:
            self._intent = self._filter.name
            session.run.show(self._intent)
        if self._is_whole:
            self._is_whole = False
            session.in_background(session.runs.acknowledge_async(self.delivery))
            if self.text:
                session.run.hand_over(self.text)
