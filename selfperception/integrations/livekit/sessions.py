"""Follows a session: its events, its agents and their model calls."""

from __future__ import annotations

import asyncio
import inspect
import logging
from collections.abc import AsyncIterable, AsyncIterator, Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, TypeVar
from weakref import WeakSet

from livekit.agents import Agent, AgentSession, ModelSettings, llm, utils
from livekit.agents.voice import SpeechHandle, events

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.crew.refusals import RefusedError
from selfperception.integrations.livekit.history import Attachment, History
from selfperception.integrations.tool import Tool
from selfperception.integrations.voice.sessions import (
    REALTIME_WARNING,
    ModelCall,
    VoiceIntegration,
    VoiceSession,
)

Session = TypeVar("Session", bound=AgentSession[Any])

_attached: WeakSet[AgentSession[Any]] = WeakSet()
_log = logging.getLogger("selfperception")


class SelfPerception(VoiceIntegration):
    """Puts a member's block, or a stack, into each model call of the sessions that it is attached to.

    `member` is the agent's handle, or a `Workspace`. For the `options`, see `Options`. Their functions are
    given the `AgentSession`. A realtime model gets no block, stack or tool: only its states are reported.

    A session is a group's unless `audience` is "private". An agent's own `llm_node` gets a copy of the
    history, with the block. Without audio the mouth is still. A session that an error closes stays blocked.

    Raises `InputError` for an invalid argument, and `RefusedError` for `report=True` with a `Client`.
    """

    def attach(self, session: Session) -> Session:
        """Follow `session` and each of its agents until it closes, and return it.

        Raises `InputError` if it is not an `AgentSession`, or is attached already.
        """
        if not isinstance(session, AgentSession):
            raise InputError(Problem(f"{quoted(session)} is not a LiveKit AgentSession"))
        if session in _attached:
            raise InputError(Problem("this session has a SelfPerception already"))
        _attached.add(session)
        _Follower(session, VoiceSession(self._runs, self._speaker, session))
        return session


class _Follower:
    def __init__(self, session: AgentSession[Any], voice: VoiceSession) -> None:
        self._session = session
        self._voice = voice
        self._tools = {tool.__name__: _as_tool(tool) for tool in voice.public_tools + voice.private_tools}
        self._call: ModelCall | None = None
        self._speech: SpeechHandle | None = None
        self._own_nodes: dict[Agent, Any] = {}
        self._listeners: dict[events.EventTypes, Callable[[Any], None]] = {
            "speech_created": self._on_speech,
            "agent_state_changed": self._on_agent_state,
            "user_state_changed": self._on_user_state,
            "tool_execution_updated": self._on_tool,
            "conversation_item_added": self._on_item,
            "error": self._on_error,
            "close": self._on_close,
        }
        for event, listener in self._listeners.items():
            session.on(event, listener)
        with suppress(RuntimeError):  # It has no agent until it starts.
            self._follow(session.current_agent)

    def _follow(self, agent: Agent) -> None:
        """LiveKit has no hook around model calls but an agent's `llm_node`, so that is wrapped."""
        self._voice.start()
        if agent not in self._own_nodes:
            self._own_nodes[agent] = agent.llm_node
            vars(agent)["llm_node"] = partial(self._llm_node, agent.llm_node)
            if isinstance(agent.llm or self._session.llm, llm.RealtimeModel):
                _log.warning(REALTIME_WARNING)

    async def _llm_node(
        self, node: Callable[..., Any], chat: llm.ChatContext, tools: list[llm.Tool], settings: ModelSettings
    ) -> AsyncIterator[Any]:
        with self._voice.changing():
            self._call = None
            self._voice.has_failed = False
            # LiveKit says so only after the block is read. A speculative call is not scheduled.
            if self._speech and self._speech.scheduled and not self._speech.done():
                self._voice.is_thinking = True
        history = History(chat)
        notes = history.notes
        call = await self._voice.prepare_call(notes, history.instructions, has_replies=history.has_replies)
        self._call = call

        own_names = {tool.id for tool in tools}
        our_names = [tool.__name__ for tool in call.tools if tool.__name__ not in own_names]
        tools += [self._tools[name] for name in our_names]  # LiveKit reads this list again.
        attachment = Attachment(
            id=utils.shortuuid("item_"), note=call.note, tool_items=history.find_last_tool_items(our_names)
        )
        request = history.build_request(attachment)
        output = node(request, tools, settings)
        if inspect.isawaitable(output):
            output = await output
        return _Reply(call, attachment, request).filter(output)

    def _on_speech(self, event: events.SpeechCreatedEvent) -> None:
        self._speech = event.speech_handle
        self._speech.add_done_callback(self._on_speech_done)

    def _on_speech_done(self, speech: SpeechHandle) -> None:
        """It may have been interrupted before LiveKit's own state changed. A refusal is no event either."""
        if speech is self._speech:
            with self._voice.changing() as voice:
                voice.is_thinking = self._session.agent_state == "thinking"
                voice.has_failed |= isinstance(speech.exception(), RefusedError)

    def _on_item(self, event: events.ConversationItemAddedEvent) -> None:
        if event.item.type == "agent_handoff":  # Also for the first agent.
            self._follow(self._session.current_agent)

    def _on_agent_state(self, event: events.AgentStateChangedEvent) -> None:
        with self._voice.changing() as voice:
            output = self._session.output
            voice.is_audible = output.audio is not None and output.audio_enabled
            voice.is_responding = event.new_state == "speaking"
            voice.is_thinking = event.new_state == "thinking"
            voice.has_failed &= not (voice.is_responding or voice.is_thinking)
        if voice.is_responding and self._call:
            self._call.use()

    def _on_user_state(self, event: events.UserStateChangedEvent) -> None:
        with self._voice.changing() as voice:
            voice.is_listening = event.new_state == "speaking"
            voice.has_failed &= not voice.is_listening

    def _on_tool(self, event: events.ToolExecutionUpdatedEvent) -> None:
        with self._voice.changing() as voice:
            if event.update.type == "tool_call_started":
                voice.running_tools.add(event.update.function_call.call_id)
                if self._call:
                    self._call.use()
            elif event.update.type == "tool_call_ended":
                voice.running_tools.discard(event.update.call_id)

    def _on_error(self, event: events.ErrorEvent) -> None:
        with self._voice.changing() as voice:
            voice.has_failed |= not getattr(event.error, "recoverable", False)

    def _on_close(self, event: events.CloseEvent) -> None:
        self._voice.run.end(Exception(event.error) if event.error else None)
        for name, listener in self._listeners.items():
            self._session.off(name, listener)
        for agent, node in self._own_nodes.items():
            vars(agent)["llm_node"] = node
        _attached.discard(self._session)


def _as_tool(tool: Tool) -> llm.Tool:
    @wraps(tool)
    async def in_a_thread(*arguments: Any, **named: Any) -> str:
        return await asyncio.to_thread(tool, *arguments, **named)

    return llm.function_tool(in_a_thread, description=tool.__doc__)


class _Reply:
    """Takes the tags out of a node's output, and puts the call's note on what LiveKit will store."""

    def __init__(self, call: ModelCall, attachment: Attachment, request: llm.ChatContext) -> None:
        self._call = call
        self._attachment = attachment
        self._request = request
        self._is_from_a_model = False

    async def filter(self, output: object) -> AsyncIterator[Any]:
        """An agent's own node may give plain text, streamed or not, and that is not taken for a model's."""
        yield self._make_note_chunk()
        if isinstance(output, str):
            yield self._call.feed(output)
        elif isinstance(output, AsyncIterable):
            try:
                async for chunk in output:
                    filtered = self._filter_chunk(chunk)
                    if self._call.note != self._attachment.note:
                        yield self._make_note_chunk()
                    yield filtered
            finally:
                if hasattr(output, "aclose"):
                    await output.aclose()
        texts = (message.text_content for message in self._request.messages())
        rest = self._call.close(is_whole=self._is_from_a_model and self._call.delivery.is_in(texts))
        yield self._make_note_chunk()
        if rest:
            yield rest

    def _filter_chunk(self, chunk: object) -> object:
        if isinstance(chunk, str):
            return self._call.feed(chunk)
        if not isinstance(chunk, llm.ChatChunk) or not chunk.delta:
            return chunk
        self._is_from_a_model = True
        delta = chunk.delta.model_copy()
        if delta.content:
            delta.content = self._call.feed(delta.content)
        if delta.tool_calls:
            delta.tool_calls = [self._add_note(tool_call) for tool_call in delta.tool_calls]
        return chunk.model_copy(update={"delta": delta})

    def _add_note(self, tool_call: llm.FunctionToolCall) -> llm.FunctionToolCall:
        self._call.renew_note()
        attachment = self._attachment.model_copy(update={"note": self._call.note})
        return tool_call.model_copy(update={"extra": (tool_call.extra or {}) | attachment.to_extra()})

    def _make_note_chunk(self) -> llm.ChatChunk:
        self._attachment.note = self._call.note
        return llm.ChatChunk(id=self._attachment.id, delta=llm.ChoiceDelta(extra=self._attachment.to_extra()))
