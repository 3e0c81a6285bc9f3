"""What a conversation was told, as its replies record it, and the request that is rebuilt from that.

The record is in each reply's `response_metadata`. No provider is sent that, no user's or tool's text can
write to it, and it lasts as long as the message does: in a checkpoint, or in a list that a program keeps.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain.agents.middleware import ModelRequest
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage
from pydantic import TypeAdapter, ValidationError

from avatar_dsl.errors import InputError, Problem
from selfperception.handles.messages import Told
from selfperception.integrations.cuts import Cut, restore_texts
from selfperception.integrations.langchain import private_hooks
from selfperception.integrations.langchain.texts import (
    append_text,
    convert_to_blocks,
    read_texts,
    replace_texts,
)

KEY = "selfperception"

_THINKING_BLOCKS = ("thinking", "redacted_thinking", "reasoning")


@dataclass(slots=True)
class Entry:
    """What one reply records of the model call that it answered."""

    speaker: list[str]  # See `Speaker.list_names`.
    is_private: bool = False  # Whether the conversation has been told anything in private.
    told: str = ""  # What this call added, in its marked form.
    in_system_prompt: bool = False
    cuts: tuple[Cut, ...] = ()


_ENTRY = TypeAdapter(Entry)
_ENTRIES = TypeAdapter(dict[int, Entry])


class History:
    """A request's messages, as the agent with these `names` is to see them."""

    def __init__(self, messages: Sequence[AnyMessage], names: list[str]) -> None:
        entries = _read_entries(messages)
        self._names = _collect_names(list(entries.values()), names)
        self._messages: list[AnyMessage] = []
        self._system_texts: list[str] = []
        self._has_begun = False  # Whether there is a reply that may be this agent's.
        self.record: list[Told] = []
        self.is_private = False
        for index, message in enumerate(messages):
            if index in entries:
                self._add_reply(message, entries[index])
            else:
                self._has_begun = self._has_begun or isinstance(message, AIMessage)
                self._messages.append(message)

    def build_request(self, request: ModelRequest[Any], new: Told | None) -> ModelRequest[Any]:
        """The request with all that was told before, each text in its place, and with the `new` one."""
        messages = list(self._messages)
        system_texts = list(self._system_texts)
        if new and self._has_begun:
            _append_update(messages, new.text)
        elif new:
            system_texts.append(new.text)

        system = request.system_message
        if system and system_texts and _is_anthropic(request.model):
            # The caching middleware may do this from some call on, which would part our text from it.
            system = convert_to_blocks(system)
        for text in system_texts:
            # Some chat templates refuse a second system message.
            if system is None and messages and isinstance(messages[0], SystemMessage):
                messages[0] = append_text(messages[0], text)
            else:
                system = append_text(system or SystemMessage(""), text)
        return request.override(system_message=system, messages=messages)

    def add_record(
        self, reply: AIMessage, speaker: list[str], new: Told | None, cuts: list[Cut]
    ) -> AIMessage:
        """A copy of the `reply` to that request, which records the `new` text and the reply's tags."""
        entry = Entry(speaker=speaker, is_private=self.is_private, cuts=tuple(cuts))
        if new:
            entry.told = new.marked
            entry.in_system_prompt = not self._has_begun
            entry.is_private = self.is_private or new.is_private
        metadata = reply.response_metadata | {
            KEY: _ENTRY.dump_python(entry, mode="json", exclude_defaults=True)
        }
        return reply.model_copy(update={"response_metadata": metadata})

    def _add_reply(self, reply: AnyMessage, entry: Entry) -> None:
        self.is_private = self.is_private or entry.is_private
        if self._names.isdisjoint(entry.speaker):
            self._messages.append(_detach_from_prompt(reply))
            return

        self._has_begun = True
        if entry.told:
            told = Told.from_marked(entry.told)
            self.record.append(told)
            if entry.in_system_prompt:
                self._system_texts.append(told.text)
            else:
                _append_update(self._messages, told.text)
        if entry.cuts:
            reply = replace_texts(reply, restore_texts(read_texts(reply), entry.cuts))
        self._messages.append(reply)


def has_record(messages: Sequence[AnyMessage]) -> bool:
    return any(KEY in message.response_metadata for message in messages)


def _collect_names(entries: list[Entry], names: list[str]) -> set[str]:
    """These `names`, and any other that one of the same speaker's replies gives beside them."""
    collected = set(names)
    for entry in reversed(entries):
        if not collected.isdisjoint(entry.speaker):
            collected.update(entry.speaker)
    return collected


def _is_anthropic(model: object) -> bool:
    if not isinstance(model, BaseChatModel):
        return False
    return "anthropic" in str(getattr(model, private_hooks.MODEL_TYPE, ""))


def _read_entries(messages: Sequence[AnyMessage]) -> dict[int, Entry]:
    """Each by the index of its reply."""
    stored = {}
    for index, message in enumerate(messages):
        if KEY in message.response_metadata and isinstance(message, AIMessage):
            stored[index] = message.response_metadata[KEY]
    try:
        return _ENTRIES.validate_python(stored)
    except ValidationError:
        hint = "Pass each message back as the agent returned it, or delete that key."
        raise InputError(Problem(f'a reply\'s response_metadata["{KEY}"] is damaged', hint)) from None


def _append_update(messages: list[AnyMessage], text: str) -> None:
    """Some chat templates refuse two user messages in a row, so a last one is added to."""
    if messages and isinstance(messages[-1], HumanMessage):
        messages[-1] = append_text(messages[-1], text)
    else:
        messages.append(HumanMessage(text))


def _detach_from_prompt(reply: AnyMessage) -> AnyMessage:
    """Another agent's reply, without what ties it to that agent's prompt.

    OpenAI finds that prompt by the response's id, and Anthropic signs it into each thinking block.
    """
    metadata = {key: value for key, value in reply.response_metadata.items() if key not in (KEY, "id")}
    reply = reply.model_copy(update={"response_metadata": metadata})
    if isinstance(reply.content, str) or reply.response_metadata.get("model_provider") != "anthropic":
        return reply
    content = [block for block in reply.content if not _is_thinking(block)]
    return reply.model_copy(update={"content": content})


def _is_thinking(block: str | dict[str, Any]) -> bool:
    return isinstance(block, dict) and block.get("type") in _THINKING_BLOCKS
