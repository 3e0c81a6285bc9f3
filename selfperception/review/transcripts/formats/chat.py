"""A message with a role, as OpenAI's Chat Completions and Anthropic's Messages write it.

The other formats hold such messages too, with a few more types of content block.
Anthropic's blocks follow the types of `anthropic` 2.25.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from selfperception.review.transcripts.events import (
    MEDIA,
    Event,
    Record,
    as_list,
    call,
    clipped,
    result,
    unknown,
)
from selfperception.review.transcripts.formats import responses, wrappers

_NO_WORK = re.compile(
    r"(?:redacted_)?thinking|reasoning(?:[_.]\w+)?|summary_text|container_upload"
    r"|tool_(?:addition|removal|reference)|mcp_tool_listing|fallback|text-plain"
)
# Many open models write their thinking into the reply.
_THINKING = re.compile(
    r"^(?:[ \t]*<(think|thinking|thought|reasoning)>.*?(?:</\1>|\Z))+",
    re.DOTALL | re.MULTILINE,
)
# Anthropic's, OpenClaw's and LangChain's names for a call.
_CALL = re.compile(r"(?:server_|mcp_)?tool_use|toolCall|(?:server_|invalid_)?tool_call")
_ARGUMENT_KEYS = ("input", "arguments", "args")
# Where other libraries keep a reply or its calls. These are not read, so they are counted as not understood.
_UNREAD_KEYS = ("output", "parts", "toolCalls", "toolInvocations")


def read(message: Record) -> list[Event]:
    role = str(message.get("role")).lower()
    if role in ("system", "developer"):
        return []
    if message.keys().isdisjoint(("content", "output", "tool_calls", "function_call", "refusal")):
        return [unknown(message.get("role"))]
    if role in ("tool", "function"):
        call_id = message.get("tool_call_id") or message.get("call_id") or message.get("name")
        output = message.get("content", message.get("output"))
        return [result(output, call_id, message.get("is_error") is True or None)]
    if role in ("user", "human"):
        return _read_user_message(message)
    if role == "assistant":
        return _read_reply(message)
    return [unknown(message.get("role"))]


def _read_user_message(message: Record) -> list[Event]:
    texts, events = _read_content(message.get("content"), model="")
    typed = wrappers.typed_text(texts)
    if typed:
        events.append(Event("user", clipped(typed)))
    return events


def _read_reply(message: Record) -> list[Event]:
    model = message.get("model")
    if not isinstance(model, str) or model == "<synthetic>":
        model = ""
    model = model[:200]
    texts, events = _read_content(message.get("content") or message.get("refusal"), model)
    # LangChain lists each call, and may keep the provider's own block for it as well.
    in_content = {event.call_id for event in events if event.kind == "call"}
    events += [event for event in _listed_calls(message, model) if event.call_id not in in_content]
    events += [unknown(key) for key in _UNREAD_KEYS if message.get(key)]
    text = _without_thinking("\n".join(texts)).strip()
    if text:
        events.insert(0, Event("agent", clipped(text), model=model))
    return events


def _read_content(content: Any, model: str) -> tuple[list[str], list[Event]]:
    """The texts, and the events of the other blocks."""
    texts: list[str] = []
    events: list[Event] = []
    for block in as_list(content):
        if block is None:
            continue
        if isinstance(block, str):
            texts.append(block)
        elif not isinstance(block, dict):
            events.append(unknown(None))
        elif _is_never_sent(block):
            continue
        elif isinstance(block.get("text"), str):
            texts.append(block["text"])
        elif isinstance(block.get("refusal"), str):
            texts.append(block["refusal"])
        else:
            events += _read_block(block, model)
    return texts, events


def _is_never_sent(block: Record) -> bool:
    kind = str(block.get("type"))
    is_thought = block.get("thought") is True  # As Gemini marks it.
    return is_thought or bool(MEDIA.fullmatch(kind) or _NO_WORK.fullmatch(kind))


def _read_block(block: Record, model: str) -> list[Event]:
    kind = str(block.get("type"))
    if _CALL.fullmatch(kind):
        event = call(block.get("name"), _arguments(block), block.get("id"), model)
        return [replace(event, is_built_in=kind.startswith(("server_", "mcp_")))]
    if kind.endswith("tool_result"):
        output = block.get("content", block.get("output"))
        has_failed = bool(block.get("is_error")) or block.get("status") == "error"
        if isinstance(output, dict):  # From a tool that Anthropic runs.
            has_failed |= str(output.get("type")).endswith("_error") or bool(output.get("return_code"))
        return [result(output, block.get("tool_use_id") or block.get("tool_call_id"), has_failed)]
    if kind == "compaction" and isinstance(block.get("content"), str):
        return [Event("summary", clipped(block["content"]))]
    return responses.read(block)


def _listed_calls(message: Record, model: str) -> Iterator[Event]:
    for item in as_list(message.get("tool_calls") or message.get("function_call") or []):
        function = None
        if isinstance(item, dict):
            function = item.get("function") or item.get("custom") or item
        if isinstance(function, dict) and function.get("name"):
            yield call(function["name"], _arguments(function), item.get("id") or function["name"], model)
        else:
            yield unknown("tool_calls")


def _arguments(block: Record) -> Any:
    return next((block[key] for key in _ARGUMENT_KEYS if block.get(key)), None)


def _without_thinking(reply: str) -> str:
    thinking, closing_tag, answer = reply.partition("</think>\n")
    if closing_tag and "<think>" not in thinking:  # The chat template supplied the opening tag.
        reply = answer
    return _THINKING.sub("", reply)
