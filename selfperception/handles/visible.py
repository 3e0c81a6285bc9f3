"""What people may see of a history. Messages are known by their fields, so no framework is imported."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.arguments import MAX_MESSAGES, validate_messages
from selfperception.avatar.reply_filter.filter import filter_reply
from selfperception.avatar.reply_filter.near_misses import Emotions, collect_emotions
from selfperception.handles.message_lists import read_field
from selfperception.handles.messages import split_marked
from selfperception.projector.emotions import read_emotions
from selfperception.projector.fixed_text import asks_for_tags
from selfperception.projector.sections import BLOCK, find_sections, read_lines

# By a message's role, or by its type in LangChain.
_ROLES = {
    "user": "user",
    "human": "user",
    "HumanMessageChunk": "user",
    "assistant": "assistant",
    "ai": "assistant",
    "AIMessageChunk": "assistant",
}
# The field that holds the text, for each kind of part that people see. The last two are pydantic-ai's.
_TEXT_FIELDS = {
    ("type", "text"): "text",
    ("type", "input_text"): "text",
    ("type", "output_text"): "text",
    ("type", "refusal"): "refusal",
    ("part_kind", "text"): "content",
    ("kind", "text-content"): "content",
}
# Where LangChain, the Agents SDK, pydantic-ai and LiveKit keep an integration's record.
_RECORD_FIELDS = ("response_metadata", "provider_data", "metadata", "extra")
_RECORD_DEPTH = 3


def visible_history(history: Iterable[Any]) -> list[dict[str, str]]:
    """Return a `history` that is fit to show: a `{"role", "content"}` for each user's or assistant's text.

    It leaves out system text, blocks, stacks, updates, the assistant's tags, thinking, tool calls and their
    results. It reads the messages of Chat Completions, Responses, Anthropic's Messages, LangChain,
    pydantic-ai, the OpenAI Agents SDK, LiveKit and Pipecat, as objects or as dictionaries, and changes none.
    A tag such as `[happy]` stays only if the history's blocks show that emotions were off.

    Raises `InputError` if `history` is not a list of up to 100,000 messages.
    """
    if isinstance(history, str | bytes | Mapping) or not isinstance(history, Iterable):
        raise InputError(Problem(f"a history is a list of messages, not {quoted(history)}"))
    messages = validate_messages(list(islice(history, MAX_MESSAGES + 1)))
    emotions = _find_emotions(messages)
    shown = []
    for message in messages:
        for role, content in _read_contents(message):
            text = _write_visible_text(role, content, emotions)
            if text.strip():
                shown.append({"role": role, "content": text})
    return shown


def _find_emotions(messages: Iterable[object]) -> Emotions | None:
    """Those that the history's blocks offer. If it holds no block, emotions may have been on."""
    blocks = []
    for message in messages:
        for text in _find_told_texts(message):
            blocks += find_sections(text, BLOCK)
    offers = [block for block in blocks if asks_for_tags(block)]
    if blocks and not offers:
        return None
    words: set[str] = set()
    for block in offers:
        for line in read_lines(block).get("emotions", ()):
            words.update(read_emotions(line))
    return collect_emotions(tuple(sorted(words)))


def _find_told_texts(message: object) -> Iterator[str]:
    """Our marked texts, a system prompt, and the record that an integration keeps beside a reply."""
    message = _unwrap(message)
    is_system = (read_field(message, "role") or read_field(message, "type")) in ("system", "developer")
    for part in _as_list(read_field(message, "content")):
        text = _read_text(part)
        if is_system:
            yield text
        else:
            yield from (told.text for told in split_marked(text)[1])
    for field in _RECORD_FIELDS:
        record = read_field(message, field)
        if record:
            yield from _find_strings(read_field(record, "selfperception"), _RECORD_DEPTH)


def _find_strings(value: object, depth: int) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping) and depth:
        for inner in value.values():
            yield from _find_strings(inner, depth - 1)


def _unwrap(message: object) -> object:
    if isinstance(message, tuple | list) and len(message) == 2:  # LangChain's short form.
        return {"role": message[0], "content": message[1]}
    # The Agents SDK's run items and LangChain's `messages_to_dict` wrap a message.
    return read_field(message, "raw_item") or read_field(message, "data") or message


def _read_contents(message: object) -> Iterator[tuple[str, object]]:
    """The role and the content of what a user or the assistant said in this message."""
    message = _unwrap(message)
    if message is None or isinstance(message, str | bytes | int | float | tuple | list):
        raise InputError(Problem(f"{quoted(message)} is not a message"))
    kind = read_field(message, "kind")
    if kind == "response":
        yield "assistant", read_field(message, "parts")
    elif kind == "request":
        for part in _as_list(read_field(message, "parts")):
            if read_field(part, "part_kind") == "user-prompt":
                yield "user", read_field(part, "content")
    else:
        role = _ROLES.get(str(read_field(message, "role") or read_field(message, "type")))
        if role:
            yield role, read_field(message, "content") or read_field(message, "refusal")


def _write_visible_text(role: str, content: object, emotions: Emotions | None) -> str:
    texts = [split_marked(_read_text(part))[0] for part in _as_list(content)]
    if role == "user":
        return "\n".join(filter(None, texts))
    # A provider may split a sentence, or a tag, between parts.
    return filter_reply("".join(texts), emotions, keeps_thinking=False).text


def _as_list(content: object) -> Iterable[object]:
    if isinstance(content, list | tuple):
        return content
    return [content]


def _read_text(part: object) -> str:
    if isinstance(part, str):
        return part
    for (key, kind), field in _TEXT_FIELDS.items():
        text = read_field(part, field)
        if read_field(part, key) == kind and isinstance(text, str):
            return text
    return ""
