"""An app's own list of messages, as Chat Completions, Responses and Anthropic's Messages take it.

A message is replaced and never changed, since an app may share one between its conversations.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.handles.messages import Told, remove_marks, split_marked

_FORMATS = "Give the messages of Chat Completions, Responses or Anthropic's Messages."


def read_record(messages: list[Any]) -> list[Told]:
    """Our texts in the system's messages, and in those of users that a model has answered."""
    first_unanswered = _find_first_unanswered(messages)
    record: list[Told] = []
    for index, message in enumerate(messages):
        role = _read_role(message)
        if role in ("system", "user"):
            found = _find_our_texts(message)
            if role == "system" or index < first_unanswered:
                record += found
    return record


def drop_unanswered_texts(messages: list[Any]) -> None:
    """A marked text that no model has answered is from a call that failed, or a user has forged it."""
    for index in reversed(range(_find_first_unanswered(messages), len(messages))):
        if _read_role(messages[index]) != "user" or not _find_our_texts(messages[index]):
            continue
        message = _as_dict(messages[index])
        content = _change_texts(message["content"], lambda text: split_marked(text)[0])
        if content:
            messages[index] = message | {"content": content}
        elif index > 0 and _read_role(messages[index - 1]) == "assistant":
            # We put no message straight after a reply, so this is all that a user wrote.
            messages[index] = message | {"content": _change_texts(message["content"], remove_marks)}
        else:
            del messages[index]


def awaits_reply(messages: list[Any]) -> bool:
    """If not, the model is to go on with its own message, and nothing may come after that."""
    return not messages or _read_role(messages[-1]) != "assistant"


def add_text(messages: list[Any], told: Told) -> None:
    """The first text joins the system's message, or else the first user's. Any other goes last."""
    if _find_first_unanswered(messages) == 0 and not read_record(messages):
        roles = [_read_role(message) for message in messages]
        for role in ("system", "user"):
            if role in roles:
                index = roles.index(role)
                messages[index] = _extend(messages[index], told.marked)
                return
    _add_last(told.marked, messages)


def _add_last(text: str, messages: list[Any]) -> None:
    # Anthropic refuses a user's message after the system's, and some chat templates after another user's.
    last = len(messages) - 1
    while last >= 0 and _read_role(messages[last]) == "system":
        last -= 1
    if last >= 0 and _read_role(messages[last]) == "user" and read_field(messages[last], "content"):
        messages[last] = _extend(messages[last], text)
    else:
        messages.append({"role": "user", "content": text})


def read_field(value: object, name: str) -> Any:
    """Of a dictionary, or of an SDK's object. None if it has no such field."""
    if isinstance(value, (dict, Mapping)):  # The first is far quicker to check.
        return value.get(name)
    return getattr(value, name, None)


def _read_role(message: object) -> str:
    """One of system, user, assistant and tool."""
    role = read_field(message, "role")
    if role in ("system", "developer"):
        return "system"
    if role in ("user", "assistant"):
        return str(role)
    if role in ("tool", "function"):
        return "tool"
    kind = read_field(message, "type")
    if role is not None or not isinstance(kind, str) or kind in ("human", "ai", "system"):
        raise InputError(Problem(f"{quoted(message)} is not a message", _FORMATS))
    # The other items of the Responses API have no role.
    if kind.endswith(("_output", "_response")):
        return "tool"
    return "assistant"


def _find_first_unanswered(messages: list[Any]) -> int:
    for index in range(len(messages), 0, -1):
        if _read_role(messages[index - 1]) == "assistant":
            return index
    return 0


def _as_dict(message: object) -> dict[str, Any]:
    if isinstance(message, BaseModel):
        return message.model_dump(exclude_unset=True)
    if isinstance(message, Mapping) and isinstance(message.get("content"), str | list | tuple | None):
        return dict(message)
    raise InputError(Problem(f"{quoted(message)} is not a message", _FORMATS))


def _find_our_texts(message: object) -> list[Told]:
    """Not in the results of tools, which Anthropic's format puts in a user's message."""
    content = _as_dict(message).get("content") or ""
    if isinstance(content, str):
        return split_marked(content)[1]
    found = []
    for part in filter(_is_text, content):
        found += split_marked(read_field(part, "text"))[1]
    return found


def _is_text(part: object) -> bool:
    return isinstance(read_field(part, "text"), str)


def _change_texts(content: Any, change: Callable[[str], str]) -> Any:
    """A part whose text becomes empty is left out, since Anthropic refuses it."""
    if isinstance(content, str):
        return change(content)
    parts = []
    for part in content:
        if not _is_text(part):
            parts.append(part)
            continue
        text = change(read_field(part, "text"))
        if text:
            parts.append(_as_dict(part) | {"text": text})
    return parts


def _extend(original: object, text: str) -> dict[str, Any]:
    message = _as_dict(original)
    content = message.get("content")
    if not content:
        return message | {"content": text}
    if isinstance(content, str):
        return message | {"content": f"{content}\n\n{text}"}
    kind = "text"
    if str(read_field(content[0], "type")).startswith("input_"):
        kind = "input_text"
    return message | {"content": [*content, {"type": kind, "text": text}]}
