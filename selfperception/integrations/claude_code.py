"""The answer to Claude Code's SessionStart, SubagentStart and PreToolUse hooks."""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from avatar_errors import InputError, Problem
from selfperception.agent.handles import Member
from selfperception.integrations.block_fetcher import BlockFetcher
from selfperception.integrations.claude_code_loads import not_yet_loaded
from selfperception.stack.building import Stack
from selfperception.stack.layers import GUARDED, Audience
from selfperception.stack.workspace import Avatar, Workspace

CAP = 10_000  # Past this, Claude Code gives the model a file's path in place of the text.
MAX_EVENT = 1 << 20
_EVENTS = ("SessionStart", "SubagentStart", "PreToolUse")
# The tools whose answers hold memory or the Captain's notes. The user chooses the server's name.
_PRIVATE_TOOL = re.compile("mcp__.+__(?:recall|forget|self_stack|self_block)")
_WITHOUT_CLAUDE_MD = ("Explore", "Plan")  # Claude Code gives these subagents none of its instruction files.


def answer(
    event_text: str, workspace: Workspace, audience: Audience, avatar: Avatar | None
) -> dict[str, Any]:
    try:
        event = {"hook_event_name": "SessionStart", **json.loads(event_text.strip() or "{}")}
    except (ValueError, TypeError, RecursionError):
        raise InputError(Problem("the hook's input is not a JSON object")) from None
    if event["hook_event_name"] not in _EVENTS:
        raise InputError(Problem(f"this hook is for the events {', '.join(_EVENTS)}"))
    if event["hook_event_name"] == "PreToolUse":
        return _decision(event)
    is_loaded = _loads_files(event, workspace)
    warnings, last, compact = [], "", event.get("source") == "compact"
    if event["hook_event_name"] == "SubagentStart":
        audience, avatar = "subagent", None
    elif isinstance(avatar, Member):
        fetched = BlockFetcher(avatar).fetch()
        avatar = fetched.view
        if avatar is None:
            last = fetched.text  # A resumed session holds an earlier block.
            warnings.append(f"there is no self-block: {fetched.why_none}")
    stack = _capped(workspace, audience, avatar, compact, CAP - len(last), is_loaded)
    # The short form keeps each file's rules, where a plain cut would keep only its start.
    if not compact and any(one.cause == "budget" and one.layer in GUARDED for one in stack.left_out):
        stack = _capped(workspace, audience, avatar, True, CAP - len(last), is_loaded)
        warnings.append(f"the whole stack is over {CAP:,} characters, so this is its short form")
    output = {"hookEventName": event["hook_event_name"], "additionalContext": stack.text + last}
    message = "\n".join(f"selfperception: {one}" for one in (*warnings, *stack.warnings))[: CAP // 2]
    return {"hookSpecificOutput": output} | ({"systemMessage": message} if message else {})


def _decision(event: dict[str, Any]) -> dict[str, Any]:
    """A subagent inherits its parent's MCP tools. Only its events have an `agent_id`."""
    if not event.get("agent_id") or not _PRIVATE_TOOL.fullmatch(str(event.get("tool_name"))):
        return {}
    reason = "This tool gives private text, so a subagent cannot use it. Ask your parent for what you need."
    output = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": output}


def _loads_files(event: dict[str, Any], workspace: Workspace) -> bool:
    """Whether Claude Code reads this workspace's CLAUDE.md, as it does when it is started in that folder."""
    if event["hook_event_name"] == "SubagentStart" and event.get("agent_type") in _WITHOUT_CLAUDE_MD:
        return False
    project = str(os.environ.get("CLAUDE_PROJECT_DIR") or event.get("cwd") or ".")
    with suppress(OSError, ValueError):
        return Path(project).samefile(workspace._folder().root.path)
    return False


def _capped(
    workspace: Workspace,
    audience: Audience,
    avatar: Avatar | None,
    compact: bool,
    cap: int,
    is_loaded: bool = False,
) -> Stack:
    budget, situation = cap, workspace._situation(audience, None, "Claude Code")
    narrow = not_yet_loaded if is_loaded else None
    while True:
        stack, notes = workspace._draft(situation, budget, compact, avatar, narrow=narrow)
        length = len(stack.text.encode("utf-16-le")) // 2  # As JavaScript counts: an emoji is two.
        if length <= cap:
            return workspace._hand_over(stack, notes)
        budget = min(budget - 50, budget * cap // length)
