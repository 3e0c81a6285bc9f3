"""The one type that every format is read into, and how a call or a result becomes one."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from selfperception.models.redaction import holds_secrets, shows_secrets, without_their_lines

# A text keeps this much of each end until it is redacted. Far less is sent, so no secret is sent cut in two.
WINDOW = 8000

Kind = Literal["user", "agent", "summary", "call", "result", "unknown"]
Record = dict[str, Any]

# Types of content block that are never sent. Every packet says so.
MEDIA = re.compile(r"(?:input_|output_)?(?:image|image_url|audio|video|file)|document|computer_screenshot")
_MEDIA_KEYS = ("data", "base64", "source", "image_url")
# Base64 inside a text: a data URL of media, or the first bytes of a PNG, JPEG, GIF, WebP, WAV or PDF file.
_MEDIA_STARTS = ("iVBORw0KGgo", "/9j/", "R0lGOD", "UklGR", "JVBERi0")
_ENCODED_MEDIA = re.compile(
    r"data:(?:image|audio|video|application)/[\w.+-]{1,80};base64,[A-Za-z0-9+/=]{4,}"
    rf"|(?:{'|'.join(_MEDIA_STARTS)})[A-Za-z0-9+/=]{{40,}}"
)

# OpenAI-style results have no flag for a failure.
_FAILURE = re.compile(
    r"\A[^\w#/]*(?:\w*error|\w*exception|fatal|failed)\b(?!\"?\s*:\s*(?:null|false|\"\"|0$))"
    r"|^Traceback \(most|command not found|: (?:No such file or directory|Permission denied)$"
    r"|^error: (?!false$|0$)"
    r"|^(?:process |command )?(?:exit(?:ed with)?|return)[ _]?(?:code|status)\W{1,4}[1-9]"
    r"|^[= ]*(?:tests: +)?[1-9]\d* failed\b",
    re.IGNORECASE | re.MULTILINE,
)
_EXIT_CODE = re.compile(r"(?:(?:Chunk ID|Wall time): .*\n)*(?:Process exited with code|Exit code:) (-?\d+)\n")
_WRITES = re.compile(r"write(?!_stdin)|edit|create|patch|replace|delete|remove|move", re.IGNORECASE)
# In a script that Codex runs, a patch is a string whose line ends are written as `\n`.
_PATCHED = re.compile(r"\*\*\* (?:(?:Add|Update|Delete) File|Move to): ((?:(?!\\n[-+@* ])[^\r\n]){1,500})")
_PATH = re.compile(r"\w*(?:path|file|filename)s?|glob|uri", re.IGNORECASE)
_FOLDER_KEYS = ("workdir", "cwd", "working_directory")
_COMMAND_KEYS = ("command", "cmd", "argv")
# `chars` is what Codex types into a running shell, and `__arg1` is LangChain's name for a lone argument.
_SCRIPT_KEYS = (*_COMMAND_KEYS, "commands", "script", "code", "chars", "__arg1")
_MAX_DEPTH = 6


@dataclass(frozen=True)
class Event:
    kind: Kind
    text: str  # Of an "unknown" event, the type of the record or block that was not understood.
    tool: str = ""
    call_id: str = ""
    has_failed: bool = False
    files: tuple[str, ...] = ()  # That a call changes.
    is_secret: bool = False  # A call on a file of secrets: neither its text nor its result is sent.
    model: str = ""
    is_built_in: bool = False  # A call of a provider's own tool, which a list of tools names differently.

    @property
    def is_request(self) -> bool:
        return self.kind in ("user", "summary")


def unknown(kind: object) -> Event:
    if isinstance(kind, str) and kind:
        return Event("unknown", plain_name(kind))
    return Event("unknown", "(no type)")


def call(name: object, arguments: Any, call_id: object, model: str = "") -> Event:
    """`arguments` is an object, its JSON, or free text such as a patch or a script."""
    tool = plain_name(name)
    if isinstance(arguments, str):
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments)
    is_free_text = False
    if not isinstance(arguments, dict):
        is_free_text = not str(arguments).lstrip().startswith("*** Begin")
        arguments = {"input": arguments}
    if "command" in arguments:
        # A command's description is worded anew each time, which would hide that it is repeated.
        arguments = {key: value for key, value in arguments.items() if key not in ("description", "timeout")}

    values = list(_values("", arguments, depth=-1))
    paths = [value for key, value in values if _PATH.fullmatch(key) and len(value) <= 500]
    patched = [path.strip() for _, value in values for path in _PATCHED.findall(value)]
    folders = [f"{value}/" for key, value in values if key in _FOLDER_KEYS]
    commands = _find_commands(arguments, values, is_free_text)
    names_secret_file = any(holds_secrets(path.rstrip("*")) for path in paths + patched + folders)

    changed_files = []
    if _WRITES.search(tool) and arguments.get("command") != "view":
        changed_files = paths + patched
    elif any("apply_patch" in command for command in commands):
        changed_files = patched
    return Event(
        "call",
        clipped("\n".join(f"{key}: {value}" for key, value in values)),
        tool=tool,
        call_id=str(call_id),
        files=tuple(changed_files[:100]),
        is_secret=names_secret_file or any(map(shows_secrets, commands)),
        model=model,
    )


def _find_commands(arguments: Record, values: list[tuple[str, str]], is_free_text: bool) -> list[str]:
    """Each text of a call that a shell or an interpreter may run."""
    commands = [value for key, value in values if key in _SCRIPT_KEYS or is_free_text]
    for key in _COMMAND_KEYS:
        if _is_argv(arguments.get(key)):
            commands += arguments[key]  # In `["bash", "-lc", "env"]`, one word is a whole command.
    unescaped = [command.replace("\\n", "\n") for command in commands if "\\n" in command]
    return commands + unescaped


def result(content: Any, call_id: object, has_failed: bool | None = None) -> Event:
    """Where the format has no flag for a failure, `has_failed` is None, and the text decides."""
    if isinstance(content, str) and content[:1] == "{" and len(content) < 20 * WINDOW:
        with suppress(ValueError, RecursionError):
            content = json.loads(content)
    text = clipped("\n".join(_output(content)))
    if has_failed is None:
        has_failed = _reports_failure(text)
    return Event("result", text, call_id=str(call_id), has_failed=has_failed)


def _reports_failure(text: str) -> bool:
    exit_code = _EXIT_CODE.match(text)
    if exit_code:
        return exit_code[1] != "0"
    return bool(_FAILURE.search(text))


def as_list(value: Any) -> list[Any]:
    """Most formats allow a single item in place of a list."""
    if isinstance(value, list):
        return value
    return [value]


def get_object(record: Record, key: str) -> Record:
    """The JSON object under this key, or an empty one."""
    value = record.get(key)
    if isinstance(value, dict):
        return value
    return {}


def plain_name(name: object) -> str:
    return re.sub(r"[^\w.:-]", "_", str(name)[:80])


def _is_argv(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(word, str) for word in value)


def _is_media(value: Any) -> bool:
    if not isinstance(value, dict) or value.keys().isdisjoint(_MEDIA_KEYS):
        return False
    return value.get("type") not in ("file", "document") and bool(MEDIA.fullmatch(str(value.get("type"))))


def _values(key: str, value: Any, depth: int = 0) -> Iterator[tuple[str, str]]:
    """As plain text and not as JSON, whose escapes would hide a secret from the detector."""
    if key in _COMMAND_KEYS and _is_argv(value):
        yield key, " ".join(value)
    elif not isinstance(value, dict | list):
        if value not in (None, ""):
            yield key, str(value)
    elif depth >= _MAX_DEPTH or _is_media(value):
        yield key, "[…]"
    elif isinstance(value, dict):
        for inner_key, item in value.items():
            yield from _values(inner_key, item, depth + 1)
    else:
        for item in value:
            yield from _values(key, item, depth + 1)


def _output(content: Any) -> Iterator[str]:
    for part in as_list(content):
        if isinstance(part, str):
            yield _without_secret_files(part)
        elif isinstance(part, dict) and part is not content and isinstance(part.get("text"), str):
            yield _without_secret_files(part["text"])
        elif not (isinstance(part, dict) and MEDIA.fullmatch(str(part.get("type")))):
            # Each value is checked alone, since a key before its first line would hide that line's file.
            for key, value in _values("output", part):
                if not key.startswith("encrypted_"):
                    yield f"{key}: {_without_secret_files(value)}"


def _without_secret_files(text: str) -> str:
    if "diff --git" in text:  # A diff is known by its first line, which clipping may take away.
        text = without_their_lines(text)
    return without_their_lines(clipped(text))


def clipped(text: str) -> str:
    """Without encoded media, and without the middle of a long text."""
    if any(sign in text for sign in (";base64,", *_MEDIA_STARTS)):  # Far quicker than the pattern.
        text = _ENCODED_MEDIA.sub("[…]", text)
    if len(text) <= 2 * WINDOW:
        return text
    head = text[:WINDOW]
    tail = text[-WINDOW:]
    # Cut at the end of a line, or failing that, of a word.
    head = head.rpartition("\n")[0] or head.rpartition(" ")[0] or head
    tail = tail.partition("\n")[2] or tail.partition(" ")[2]
    return f"{head}\n…\n{tail}"
