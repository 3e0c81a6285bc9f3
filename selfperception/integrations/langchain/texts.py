"""The text of a LangChain message, whose content is a string or a list of blocks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from langchain_core.messages import BaseMessage

Message = TypeVar("Message", bound=BaseMessage)


def read_texts(message: BaseMessage) -> list[str]:
    if isinstance(message.content, str):
        return [message.content]
    texts = []
    for block in message.content:
        if isinstance(block, str):
            texts.append(block)
        elif _is_text(block):
            texts.append(block["text"])
    return texts


def change_texts(message: Message, change: Callable[[object, str], str]) -> Message:
    """It with each text replaced. `change` gets the block's index in a stream, if any, and its text."""
    if isinstance(message.content, str):
        return _with_content(message, change(None, message.content))
    content: list[Any] = []
    for block in message.content:
        if isinstance(block, str):
            content.append(change(None, block))
        elif _is_text(block):
            content.append(block | {"text": change(block.get("index"), block["text"])})
        else:
            content.append(block)
    return _with_content(message, content)


def _with_content(message: Message, content: str | list[Any]) -> Message:
    if content == message.content:
        return message
    return message.model_copy(update={"content": content})


def replace_texts(message: Message, texts: list[str]) -> Message:
    if isinstance(message.content, str):
        return _with_content(message, texts[0])
    remaining = iter(texts)
    return change_texts(message, lambda index, text: next(remaining))


def append_text(message: Message, text: str) -> Message:
    """A copy that ends with `text`. Its content blocks stay as they are, with any cache marks on them."""
    content: Any
    if not message.content:
        content = text
    elif isinstance(message.content, str):
        content = f"{message.content}\n\n{text}"
    else:
        content = [*message.content, {"type": "text", "text": text}]
    return message.model_copy(update={"content": content})


def convert_to_blocks(message: Message) -> Message:
    if not message.content or not isinstance(message.content, str):
        return message
    return message.model_copy(update={"content": [{"type": "text", "text": message.content}]})


def _is_text(block: dict[str, Any]) -> bool:
    return block.get("type") == "text" and isinstance(block.get("text"), str)
