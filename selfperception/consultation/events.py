"""What a transcript's record says, whether Claude Code or an OpenAI-style client wrote it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from selfperception.redaction import holds_secrets, shows_secrets, without_their_lines

# A text keeps this much of each end until it is redacted. Far less is sent, so no secret is sent cut in two.
WINDOW = 8000

Kind = Literal["user", "agent", "summary", "call", "result"]

# What the program adds to the user's turn.
_ADDED = re.compile(
    r"^[ \t]*<(system-reminder|local-command-\w+|command-message|bash-\w+|ide_\w+|task-notification"
    r"|environment_context)>.*?(?:</\1>|\Z)",
    re.DOTALL | re.MULTILINE,
)
_HOUSEKEEPING = re.compile(
    "/(?:clear|compact|config|context|cost|doctor|effort|exit|help|hooks|ide|login|logout|mcp|memory|model"
    "|permissions|plugin|resume|rewind|status|usage)"
)
_COMMAND = re.compile(
    r"\s*<command-name>([^<]*)</command-name>\s*(?:<command-args>(.*?)</command-args>)?", re.DOTALL
)
# Records of other types may hold a message too: Claude Code's `api-request-blob` repeats an earlier one.
_TURNS = ("user", "human", "assistant", "ai", "tool", "message")
_NOT_THE_USER = ("Caveat: The messages below", "[Request interrupted")
# OpenAI-style results have no flag for a failure.
_FAILURE = re.compile(
    r"\A[^\w#/]*(?:\w*error|\w*exception|fatal|failed)\b(?!\"?\s*:\s*(?:null|false|\"\"|0$))"
    r"|^Traceback \(most|command not found|: (?:No such file or directory|Permission denied)$"
    r"|^error: (?!false$|0$)"
    r"|^(?:process |command )?(?:exit(?:ed with)?|return)[ _]?(?:code|status)\W{1,4}[1-9]"
    r"|^[= ]*(?:tests: +)?[1-9]\d* failed\b",
    re.IGNORECASE | re.MULTILINE,
)
_WRITES = re.compile(r"write|edit|create|patch|replace|delete|remove|move", re.IGNORECASE)
_PATCHED = re.compile(r"\*\*\* (?:Add|Update|Delete) File: (.{1,500})")
_PATH = re.compile(r"(?:\w*(?:path|file|filename)s?|glob): (.{1,500})", re.IGNORECASE)
_SHELL = re.compile(r"(?:command|cmd|script): (.*)", re.DOTALL)


@dataclass(frozen=True)
class Event:
    kind: Kind
    text: str
    tool: str = ""
    call_id: str = ""
    has_failed: bool = False
    files: tuple[str, ...] = ()  # That a call changes.
    is_secret: bool = False  # A call on a file of secrets: neither its text nor its result is sent.
    model: str = ""

    @property
    def is_request(self) -> bool:
        return self.kind in ("user", "summary")


def events_in(record: Any) -> list[Event]:
    """No events, for a record of a kind that we do not know."""
    if not isinstance(record, dict) or record.get("isMeta"):
        return []
    message, kind = _message_in(record), record.get("type")
    role = str(message.get("role") or kind).lower()
    if kind == "function_call":
        return [_call(record.get("name"), record.get("arguments"), record.get("call_id"))]
    if kind == "function_call_output" or role in ("tool", "function"):
        text = _output(message.get("content", message.get("output")))
        call_id = message.get("tool_call_id") or message.get("call_id") or message.get("name")
        has_failed = message.get("is_error") is True or bool(_FAILURE.search(text))
        return [Event("result", text, call_id=str(call_id), has_failed=has_failed)]
    content = message.get("content")
    blocks = [block for block in content if isinstance(block, dict)] if isinstance(content, list) else []
    if role in ("user", "human"):
        results = [
            Event(
                "result",
                _output(one.get("content")),
                "",
                str(one.get("tool_use_id")),
                bool(one.get("is_error")),
            )
            for one in blocks
            if one.get("type") == "tool_result"
        ]
        text = _typed(_text(content))
        return (
            [*results, Event("summary" if record.get("isCompactSummary") else "user", text)]
            if text
            else results
        )
    if role != "assistant":
        return []
    model, text = message.get("model"), _clipped(_text(content).strip())
    model = model[:200] if isinstance(model, str) and model != "<synthetic>" else ""
    calls = list(_calls(message, blocks, model))
    return [Event("agent", text, model=model), *calls] if text else calls


def _message_in(record: dict[str, Any]) -> dict[str, Any]:
    queued = record.get("attachment")
    if isinstance(queued, dict) and queued.get("type") == "queued_command":  # Typed while the agent worked.
        is_typed = queued.get("commandMode", "prompt") == "prompt" and not queued.get("isMeta")
        return {"role": "user", "content": queued.get("prompt")} if is_typed else {}
    if not isinstance(record.get("message"), dict):
        return record
    return record["message"] if str(record.get("type") or "message").lower() in _TURNS else {}


def _calls(message: dict[str, Any], blocks: list[dict[str, Any]], model: str) -> Iterator[Event]:
    for block in blocks:
        if block.get("type") == "tool_use":
            yield _call(block.get("name"), block.get("input"), block.get("id"), model)
    listed = message.get("tool_calls")
    for call in listed if isinstance(listed, list) else [{"function": message.get("function_call")}]:
        if isinstance(call, dict) and isinstance(function := call.get("function"), dict):
            yield _call(
                function.get("name"), function.get("arguments"), call.get("id") or function.get("name"), model
            )


def _call(name: object, given: Any, call_id: object, model: str = "") -> Event:
    tool = re.sub(r"[^\w.:-]", "_", str(name)[:80])
    try:
        arguments = json.loads(given) if isinstance(given, str) else given
    except (ValueError, RecursionError):
        arguments = given
    fields = arguments if isinstance(arguments, dict) else {"input": arguments}
    # A command's description is worded anew each time, which would hide that it is repeated.
    ignored = ("description", "timeout") if "command" in fields else ()
    lines = [line for key in fields if key not in ignored for line in _lines(key, fields[key], 0)]
    paths = [found[1] for found in map(_PATH.fullmatch, lines) if found]
    paths += [path for line in lines for path in _PATCHED.findall(line)]
    commands = [found[1] for found in map(_SHELL.match, lines) if found]
    is_secret = any(holds_secrets(path.rstrip("*")) for path in paths) or any(map(shows_secrets, commands))
    writes = bool(_WRITES.search(tool)) and fields.get("command") != "view"
    files = tuple(paths[:100]) if writes else ()
    return Event("call", _clipped("\n".join(lines)), tool, str(call_id), False, files, is_secret, model)


def _lines(key: object, value: Any, depth: int) -> Iterator[str]:
    """As plain text and not as JSON, whose escapes would hide a secret from the detector."""
    if isinstance(value, dict | list) and depth < 6:
        for inner, one in value.items() if isinstance(value, dict) else ((key, one) for one in value):
            yield from _lines(inner, one, depth + 1)
    elif value not in (None, "") and not isinstance(value, dict | list):
        yield f"{key}: {value}"


def _output(content: Any) -> str:
    text = _text(content)
    if text[:1] == "{" and len(text) < 20 * WINDOW:
        with suppress(ValueError, RecursionError):
            text = _text(json.loads(text))
    # A diff is known by its first line, which clipping may take away.
    return without_their_lines(_clipped(without_their_lines(text) if "diff --git" in text else text))


def _text(content: Any) -> str:
    if isinstance(content, list):
        texts = (one.get("text") if isinstance(one, dict) else one for one in content)
        return "\n".join(text for text in texts if isinstance(text, str))
    return content if isinstance(content, str) else "\n".join(_lines("output", content, 0))


def _typed(text: str) -> str:
    text = _ADDED.sub("", text).strip()
    if command := _COMMAND.match(text):
        text = "" if _HOUSEKEEPING.fullmatch(command[1]) else f"{command[1]} {command[2] or ''}".strip()
    return "" if text.startswith(_NOT_THE_USER) or text == "Warmup" else _clipped(text)


def _clipped(text: str) -> str:
    if len(text) <= 2 * WINDOW:
        return text
    head, tail = text[:WINDOW], text[-WINDOW:]
    # Neither keeps a part of a line, or failing that, of a word.
    head = head.rpartition("\n")[0] or head.rpartition(" ")[0] or head
    return f"{head}\n…\n{tail.partition(chr(10))[2] or tail.partition(' ')[2]}"
