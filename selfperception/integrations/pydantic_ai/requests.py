"""A pydantic-ai request as the model gets it: with all that its conversation was told, and what is new."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic_ai.messages import (
    CompactionPart,
    InstructionPart,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    SystemPromptPart,
    ThinkingPart,
    UserPromptPart,
    post_compaction_window,
)
from pydantic_ai.models import ModelRequestParameters

from selfperception.handles.messages import Told
from selfperception.integrations.delivery import Delivery
from selfperception.integrations.pydantic_ai.history import Stamp, read_stamp, restore_tags
from selfperception.integrations.runs import Run, Runs
from selfperception.integrations.speakers import Speaker

# What follows it in a stack differs from one conversation to the next.
_STACK_TAIL = "[SELF-MODEL topology]"


@dataclass
class Request:
    messages: list[ModelMessage]
    parameters: ModelRequestParameters
    stamp: Stamp  # For its response.


class RequestWriter:
    """Writes the requests of one run. It never changes the history that it is given."""

    def __init__(self, runs: Runs, run: Run, speaker: Speaker) -> None:
        self._runs = runs
        self._speaker = speaker
        self._has_asked_for_id = False
        self.run = run
        self.delivery: Delivery | None = None  # Of the latest request.

    async def offers_private_tools(self, history: Sequence[ModelMessage]) -> bool:
        stamps = list(map(read_stamp, history))
        start = await self._find_own_start(stamps)
        return self.run.offers_private_tools([stamp.told for stamp in stamps[start:] if stamp])

    async def write(
        self, history: list[ModelMessage], parameters: ModelRequestParameters, settings: dict[str, Any]
    ) -> Request:
        all_stamps = list(map(read_stamp, history))
        start = await self._find_own_start(all_stamps)
        own = history[start:]
        # A provider may pause a response. The request that resumes it can add nothing.
        stamp = all_stamps[-1]
        stamps = list(filter(None, all_stamps[start:]))
        messages = [*map(_detach_from_prefix, history[:start]), *_restore(own, all_stamps[start:])]
        if isinstance(history[-1], ModelRequest):
            stamp = await self._catch_up(own, stamps)
            stamps.append(stamp)
            _add_update(messages, stamp)
        request = Request(messages, parameters, stamp or self._make_stamp())
        if stamps and stamps[0].is_in_system_prompt:
            _add_to_system_prompt(request, stamps[0].text, settings)
        return request

    async def _catch_up(self, own: list[ModelMessage], stamps: list[Stamp]) -> Stamp:
        self.delivery = await self.run.catch_up_async(_read_record(own, stamps))
        if self.delivery.new is None:
            return self._make_stamp()
        has_replies = any(isinstance(message, ModelResponse) for message in own)
        return self._make_stamp(self.delivery.new.text, is_in_system_prompt=not has_replies)

    def _make_stamp(self, text: str = "", *, is_in_system_prompt: bool = False) -> Stamp:
        return Stamp(
            speaker=self._list_names(),
            is_private=self.run.is_private,
            text=text,
            is_in_system_prompt=is_in_system_prompt,
        )

    async def _find_own_start(self, stamps: list[Stamp | None]) -> int:
        """The index after the last response of another agent, given each message's stamp."""
        last = next(filter(None, reversed(stamps)), None)
        if last and set(self._list_names()).isdisjoint(last.speaker):
            await self._learn_id()
        names = set(self._list_names())
        for index in range(len(stamps), 0, -1):
            stamp = stamps[index - 1]
            if stamp is None:
                continue
            if names.isdisjoint(stamp.speaker):
                return index
            names.update(stamp.speaker)  # In an outage, only the history knows the id.
        return 0

    async def _learn_id(self) -> None:
        """A `Client` may have a new token. It learns its member's id from its first block."""
        if self._speaker.is_remote and not self._runs.agent_id and not self._has_asked_for_id:
            self._has_asked_for_id = True
            await self.run.catch_up_async([])

    def _list_names(self) -> list[str]:
        return self._speaker.list_names(self._runs.agent_id)


def _read_record(own: list[ModelMessage], stamps: list[Stamp]) -> list[Told]:
    """What the model still knows. A compaction replaces the updates before it, but not the system prompt."""
    window = post_compaction_window(own)
    if window and _is_compaction(window[0]):
        in_system_prompt = [stamp for stamp in stamps[:1] if stamp.is_in_system_prompt]
        stamps = in_system_prompt + list(filter(None, map(read_stamp, window[1:])))
    return [stamp.told for stamp in stamps if stamp.text]


def _is_compaction(message: ModelMessage) -> bool:
    return any(isinstance(part, CompactionPart) for part in message.parts)


def _restore(own: list[ModelMessage], stamps: list[Stamp | None]) -> list[ModelMessage]:
    """The messages as they went to the model and came from it."""
    messages: list[ModelMessage] = []
    for message, stamp in zip(own, stamps, strict=True):
        if stamp and isinstance(message, ModelResponse):
            _add_update(messages, stamp)
            messages.append(restore_tags(message, stamp))
        else:
            messages.append(message)
    return messages


def _detach_from_prefix(message: ModelMessage) -> ModelMessage:
    """A message from before a handoff, without what ties it to the other agent's requests.

    Under the response's id, a provider may hold that agent's updates. Claude's thinking, which has no id, is
    valid only after the very text that it followed.
    """
    if isinstance(message, ModelRequest):
        return message
    parts = [part for part in message.parts if not isinstance(part, ThinkingPart) or part.id]
    return replace(message, parts=parts, provider_response_id=None)


def _add_update(messages: list[ModelMessage], stamp: Stamp) -> None:
    """Some chat templates refuse two user messages in a row, so a last one is added to."""
    if not stamp.text or stamp.is_in_system_prompt:
        return
    if not messages or not isinstance(messages[-1], ModelRequest):
        messages.append(ModelRequest([UserPromptPart(stamp.text)]))
        return
    parts = list(messages[-1].parts)
    if not parts or not isinstance(parts[-1], UserPromptPart):
        parts.append(UserPromptPart(stamp.text))
    elif isinstance(parts[-1].content, str):
        parts[-1] = replace(parts[-1], content=f"{parts[-1].content}\n\n{stamp.text}")
    else:
        parts[-1] = replace(parts[-1], content=[*parts[-1].content, stamp.text])
    messages[-1] = replace(messages[-1], parts=parts)


def _add_to_system_prompt(request: Request, text: str, settings: dict[str, Any]) -> None:
    """Each part may be sent as a system message, and some chat templates refuse a second one.

    So our text joins the program's own, unless that is to be cached for all of its conversations.
    """
    # A list even when empty: with None, the model falls back on the instructions of an earlier request.
    parts = list(request.parameters.instruction_parts or ())
    if _has_setting(settings, "cache"):
        parts = _add_around_cache_mark(parts, text)
    elif parts:
        parts[-1] = replace(parts[-1], content=f"{parts[-1].content}\n\n{text}")
    elif _can_join_system_prompt(request.messages, settings):
        first = request.messages[0]
        assert isinstance(first, ModelRequest)
        prompt = first.parts[0]
        assert isinstance(prompt, SystemPromptPart)
        joined = replace(prompt, content=f"{prompt.content}\n\n{text}")
        request.messages[0] = replace(first, parts=[joined, *first.parts[1:]])
    else:
        parts = [InstructionPart(text)]
    request.parameters = replace(request.parameters, instruction_parts=parts)


def _add_around_cache_mark(parts: list[InstructionPart], text: str) -> list[InstructionPart]:
    """The mark goes on the last part before any dynamic one. The start of a stack is cached there too."""
    shared, marker, tail = text.partition(_STACK_TAIL)
    if not marker or not shared:
        return [*parts, InstructionPart(text, dynamic=True)]
    mark = next((index for index, part in enumerate(parts) if part.dynamic), len(parts))
    return [
        *parts[:mark],
        InstructionPart(shared.rstrip()),
        *parts[mark:],
        InstructionPart(marker + tail, dynamic=True),
    ]


def _can_join_system_prompt(messages: list[ModelMessage], settings: dict[str, Any]) -> bool:
    """A provider that holds the history keeps each system prompt that it is sent, but no instructions."""
    if _has_setting(settings, "previous_response") or _has_setting(settings, "conversation"):
        return False
    return bool(messages[0].parts) and isinstance(messages[0].parts[0], SystemPromptPart)


def _has_setting(settings: dict[str, Any], word: str) -> bool:
    return any(word in name and value for name, value in settings.items())
