"""LangChain's messages, as `model_dump`, `messages_to_dict`, `dumpd` and `dumps` write them in 1.9."""

from __future__ import annotations

from selfperception.review.transcripts.events import Event, Record, get_object, unknown
from selfperception.review.transcripts.formats import chat

_ROLES = {"human": "user", "ai": "assistant", "tool": "tool", "function": "function", "system": "system"}


def find_message(record: Record) -> Record | None:
    """The message's own fields with its role, or None if the record is not LangChain's."""
    kind = record.get("type")
    fields = record.get("data", record.get("message", record))
    class_path = record.get("id")
    if kind == "constructor" and isinstance(class_path, list) and class_path:
        kind = class_path[-1]
        fields = record.get("kwargs")
    if not isinstance(kind, str) or not isinstance(fields, dict) or "content" not in fields:
        return None
    # The class's name and the message's type differ only in this: `AIMessageChunk` and `ai`.
    kind = kind.removesuffix("Chunk").removesuffix("Message").lower()
    if kind == "chat":
        return fields | {"role": _ROLES.get(str(fields.get("role")), fields.get("role"))}
    if kind in _ROLES or kind == "remove":
        return fields | {"role": _ROLES.get(kind, kind)}
    return None


def read(message: Record) -> list[Event]:
    if message["role"] == "remove":  # It takes an earlier message out of the prompt, but that work was done.
        return []
    extra = get_object(message, "additional_kwargs")
    metadata = get_object(message, "response_metadata")
    valid = message.get("tool_calls") or []
    invalid = message.get("invalid_tool_calls") or []
    if not (isinstance(valid, list) and isinstance(invalid, list)):
        return [unknown("tool_calls")]
    chat_fields = {
        "tool_calls": valid + invalid or extra.get("tool_calls") or extra.get("function_call"),
        "model": metadata.get("model_name") or metadata.get("model"),
        "is_error": message.get("status") == "error",
    }
    return chat.read(message | chat_fields)
