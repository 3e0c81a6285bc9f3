"""The answer to Claude Code's SessionStart and SubagentStart hooks."""

from __future__ import annotations

import json
from typing import Any

from avatar_errors import InputError, Problem
from selfperception.agent.handles import Member
from selfperception.integrations.block_fetcher import BlockFetcher
from selfperception.stack.building import Stack
from selfperception.stack.layers import GUARDED, Audience
from selfperception.stack.workspace import Avatar, Workspace

CAP = 10_000  # Past this, Claude Code gives the model a file's path in place of the text.
MAX_EVENT = 1 << 20
_EVENTS = ("SessionStart", "SubagentStart")


def answer(
    event_text: str, workspace: Workspace, audience: Audience, avatar: Avatar | None
) -> dict[str, Any]:
    try:
        event = {"hook_event_name": "SessionStart", **json.loads(event_text.strip() or "{}")}
    except (ValueError, TypeError, RecursionError):
        raise InputError(Problem("the hook's input is not a JSON object")) from None
    if event["hook_event_name"] not in _EVENTS:
        raise InputError(Problem(f"this hook is for the events {' and '.join(_EVENTS)}"))
    warnings, last, compact = [], "", event.get("source") == "compact"
    if event["hook_event_name"] == "SubagentStart":
        audience, avatar = "subagent", None
    elif isinstance(avatar, Member):
        fetched = BlockFetcher(avatar).fetch()
        avatar = fetched.view
        if avatar is None:
            last = fetched.text  # A resumed session holds an earlier block.
            warnings.append(f"there is no self-block: {fetched.why_none}")
    stack = _capped(workspace, audience, avatar, compact, CAP - len(last))
    # The short form keeps each file's rules, where a plain cut would keep only its start.
    if not compact and any(one.cause == "budget" and one.layer in GUARDED for one in stack.left_out):
        stack = _capped(workspace, audience, avatar, True, CAP - len(last))
        warnings.append(f"the whole stack is over {CAP:,} characters, so this is its short form")
    output = {"hookEventName": event["hook_event_name"], "additionalContext": stack.text + last}
    message = "\n".join(f"selfperception: {one}" for one in (*warnings, *stack.warnings))[: CAP // 2]
    return {"hookSpecificOutput": output} | ({"systemMessage": message} if message else {})


def _capped(
    workspace: Workspace, audience: Audience, avatar: Avatar | None, compact: bool, cap: int
) -> Stack:
    budget, situation = cap, workspace._situation(audience, None, "Claude Code")
    while True:
        stack, notes = workspace._draft(situation, budget, compact, avatar)
        length = len(stack.text.encode("utf-16-le")) // 2  # As JavaScript counts: an emoji is two.
        if length <= cap:
            return workspace._hand_over(stack, notes)
        budget = min(budget - 50, budget * cap // length)
