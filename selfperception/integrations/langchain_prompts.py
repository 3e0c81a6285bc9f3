"""Where the block goes in a LangChain request."""

from __future__ import annotations

from typing import Any

from langchain.agents.middleware import ModelRequest
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage


def with_texts(request: ModelRequest[Any], instructions: str, last: str) -> ModelRequest[Any]:
    if instructions:
        request = _with_instructions(request, instructions)
    return request.override(messages=[*request.messages, HumanMessage(last)]) if last else request


def _with_instructions(request: ModelRequest[Any], text: str) -> ModelRequest[Any]:
    model: Any = request.model
    if isinstance(request.model, BaseChatModel) and getattr(model, "use_previous_response_id", False):
        # Only new messages are sent. `instructions` is sent each time, and the provider does not keep it.
        settings = dict(request.model_settings)
        own = settings.pop("instructions", None) or model.model_kwargs.get("instructions") or ""
        options = model.model_kwargs | {"instructions": _joined(own, text)}
        return request.override(
            model=model.model_copy(update={"model_kwargs": options}), model_settings=settings
        )
    # Some chat templates refuse a second system message.
    if not request.system_message and request.messages and isinstance(request.messages[0], SystemMessage):
        return request.override(messages=[_ending_in(request.messages[0], text), *request.messages[1:]])
    return request.override(system_message=_ending_in(request.system_message or SystemMessage(""), text))


def has_cache_marks(model: object) -> bool:
    return isinstance(model, BaseChatModel) and "anthropic" in model._llm_type


def with_mark_before(text: str, messages: list[BaseMessage], options: dict[str, Any]) -> list[BaseMessage]:
    """Anthropic's option `cache_control` marks the last message. If that is the block, it is wasted."""
    if options.get("cache_control") and messages[-1].content == text:
        for at in reversed(range(len(messages) - 1)):
            if (own := messages[at]).content and not isinstance(own, AIMessage):
                *blocks, last = [own.content] if isinstance(own.content, str) else own.content
                last = {"type": "text", "text": last} if isinstance(last, str) else last
                content = [*blocks, {"cache_control": options.pop("cache_control")} | last]
                return [*messages[:at], own.model_copy(update={"content": content}), *messages[at + 1 :]]
    return messages


def texts_sent(model: dict[str, Any], messages: list[BaseMessage], options: dict[str, Any]) -> list[object]:
    """`model` is the serialized one."""
    if model.get("kwargs", {}).get("use_previous_response_id"):
        stored = [
            at for at, one in enumerate(messages) if str(one.response_metadata.get("id")).startswith("resp_")
        ]
        messages = messages[stored[-1] + 1 :] if stored else messages
    return [options.get("instructions"), *(str(message.text) for message in messages)]


def _ending_in(own: SystemMessage, text: str) -> SystemMessage:
    # The user's content blocks stay as they are, with any cache marks on them.
    content = (
        _joined(own.content, text)
        if isinstance(own.content, str)
        else [*own.content, {"type": "text", "text": text}]
    )
    return own.model_copy(update={"content": content})


def _joined(own: str, text: str) -> str:
    return f"{own}\n\n{text}" if own else text
