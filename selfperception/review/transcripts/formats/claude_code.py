"""Claude Code's records. Each turn wraps an Anthropic message, and names its parent in `parentUuid`.

The format is not published. This follows real sessions of 1.0, 2.0 and 2.1.358, and bug reports on rewinds.
"""

from __future__ import annotations

from dataclasses import replace

from selfperception.review.transcripts.events import Event, Record, get_object
from selfperception.review.transcripts.formats import chat, wrappers

TURNS = ("user", "assistant")
# `api-request-blob` and `progress` may hold a message, but it is a copy of an earlier one, or a subagent's.
BOOKKEEPING = {
    *("system", "summary", "attachment", "progress", "queue-operation", "api-request-blob", "last-prompt"),
    *("file-history-snapshot", "file-history-delta", "attribution-snapshot", "content-replacement"),
    *("ai-title", "custom-title", "tag", "agent-name", "agent-color", "agent-setting", "pr-link"),
    *("mode", "permission-mode", "worktree-state", "result", "stream_event", "rate_limit_event"),
    *("api-request", "api-request-shape", "cost-state", "tools-used", "atis-latch", "session-owner"),
    *("bridge-session", "frame-link", "relocated", "continued-in", "fork-context-ref"),
}


def is_record(record: Record) -> bool:
    kind = record["type"]
    return kind in BOOKKEEPING or (kind in TURNS and isinstance(record.get("message"), dict))


def read(record: Record) -> list[Event]:
    if record.get("isMeta"):
        return []
    attachment = get_object(record, "attachment")
    if attachment.get("type") == "queued_command":  # Typed while the agent worked.
        if attachment.get("commandMode", "prompt") != "prompt" or attachment.get("isMeta"):
            return []
        return chat.read({"role": "user", "content": attachment.get("prompt")})
    if record["type"] in BOOKKEEPING:
        return []
    events = chat.read({"role": record["type"]} | record["message"])
    if record.get("isCompactSummary"):
        return [replace(event, kind="summary") if event.kind == "user" else event for event in events]
    return events


def is_subagent(record: Record) -> bool:
    """`parent_tool_use_id` marks it in the output of `claude -p` and of the Agent SDK."""
    return bool(record.get("isSidechain") or record.get("parent_tool_use_id"))


def is_prompt(record: Record) -> bool:
    """Whether a turn began here: with what the user typed, a command of theirs, or a notification."""
    message = record.get("message")
    if record.get("type") != "user" or not isinstance(message, dict):
        return False
    if any(map(record.get, ("isMeta", "isSidechain", "isCompactSummary"))):
        return False
    return not _has_block(message, "tool_result")


def is_caveat(record: Record) -> bool:
    """Whether it is the note that Claude Code writes before a shell command, or a command like `/model`."""
    message = record.get("message")
    if not record.get("isMeta") or not isinstance(message, dict):
        return False
    return wrappers.CAVEAT in str(message.get("content"))[:100]


def may_follow_a_rewind(record: Record) -> bool:
    """Whether this record's parent shows where the user carried on from.

    The parent of a shell command or of a notification does not: it can be the session's first record,
    however much work came since. The parent of a new caveat does.
    """
    if not is_prompt(record):
        return is_caveat(record) and not record.get("isSidechain")
    return _has_block(record["message"], "image") or any(event.kind == "user" for event in read(record))


def _has_block(message: Record, kind: str) -> bool:
    content = message.get("content")
    if not isinstance(content, list):
        return False
    return any(isinstance(block, dict) and block.get("type") == kind for block in content)
