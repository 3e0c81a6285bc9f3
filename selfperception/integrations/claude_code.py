"""The answer to Claude Code's SessionStart, SubagentStart and PreToolUse hooks.

It acknowledges no notices. The first two have been run inside Claude Code 2.1.358, with a stub model.
PreToolUse, and what the hook leaves out, are tested only with the events' JSON.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from avatar_dsl.errors import InputError, Problem
from selfperception.integrations.claude_code_loads import not_yet_loaded, own_files_last
from selfperception.workspace.files.folder import Folder
from selfperception.workspace.layers import GUARDED, Audience
from selfperception.workspace.stack.building import Stack
from selfperception.workspace.stack.reading import Reading
from selfperception.workspace.workspace import Workspace

if TYPE_CHECKING:
    from selfperception.workspace.avatar_view import Avatar

# A resumed session holds an earlier block.
UNKNOWN = "How your avatar looks could not be read for this turn. Do not rely on any earlier description."
CAP = 10_000  # Past this, Claude Code gives the model a file's path in place of the text.
MAX_EVENT = 1 << 20
_EVENTS = ("SessionStart", "SubagentStart", "PreToolUse")
# The tools whose answers hold memory, the Captain's notes, or reasons from other conversations.
# The user chooses the server's name.
_PRIVATE_TOOL = re.compile(
    "mcp__.+__(?:recall|forget|self_stack|self_block"
    "|list_proposals|withdraw_proposal|list_reviews|sign_review|object_to_review)"
)

_Narrow = Callable[[Folder, Reading], Reading]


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
    narrow = _choose_narrowing(event, workspace)
    warnings: list[str] = []
    ending = ""
    if event["hook_event_name"] == "SubagentStart":
        audience = "subagent"
        avatar = None
    elif avatar is not None:
        avatar, ending, warnings = _fetch_block(avatar)

    cap = CAP - len(ending)
    compact = event.get("source") == "compact"
    stack = _draft_within(cap, workspace, audience, avatar, narrow, compact=compact)
    # Identity and boundaries that do not fit take all the room. The short form leaves some for memory.
    if not compact and any(gap.cause == "budget" and gap.layer in GUARDED for gap in stack.left_out):
        short = _draft_within(cap, workspace, audience, avatar, narrow, compact=True)
        if _has_whole_boundaries(short) or not _has_whole_boundaries(stack):
            stack = short
            warnings.append(f"the whole stack is over {CAP:,} characters, so this is its short form")
    warnings += stack.warnings
    warnings += workspace._mark_notes_shown(stack)

    output = {"hookEventName": event["hook_event_name"], "additionalContext": stack.text + ending}
    reply: dict[str, Any] = {"hookSpecificOutput": output}
    if warnings:
        message = "\n".join(f"selfperception: {warning}" for warning in warnings)
        reply["systemMessage"] = message[: CAP // 2]
    return reply


def _fetch_block(avatar: Avatar) -> tuple[Avatar | None, str, list[str]]:
    """What to show, the text that follows the stack, and warnings. A member's service may be down."""
    # A hook without an avatar needs neither.
    from selfperception.handles.member import Member
    from selfperception.integrations.block_fetcher import BlockFetcher

    if not isinstance(avatar, Member):
        return avatar, "", []
    fetched = BlockFetcher(avatar).fetch()
    if fetched.view is not None:
        return fetched.view, "", []
    ending = "" if fetched.is_outside_rollout else UNKNOWN
    return None, ending, [f"there is no block: {fetched.why_none}"]


def _has_whole_boundaries(stack: Stack) -> bool:
    return not any(gap.layer == "boundaries" and gap.cause != "refused" for gap in stack.left_out)


def _decision(event: dict[str, Any]) -> dict[str, Any]:
    """A subagent inherits its parent's MCP tools. Only its events have an `agent_id`."""
    if not event.get("agent_id") or not _PRIVATE_TOOL.fullmatch(str(event.get("tool_name"))):
        return {}
    reason = "This tool gives private text, so a subagent cannot use it. Ask your parent for what you need."
    output = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": output}


def _choose_narrowing(event: dict[str, Any], workspace: Workspace) -> _Narrow | None:
    if not _loads_files(event, workspace):
        return None
    # A subagent's definition may have `omitClaudeMd`. The event does not say so, and the definition may come
    # from a plug-in or the command line. So a subagent gets every file.
    if event["hook_event_name"] == "SubagentStart":
        return own_files_last
    return not_yet_loaded


def _loads_files(event: dict[str, Any], workspace: Workspace) -> bool:
    """Whether Claude Code reads this workspace's CLAUDE.md, as it does when it is started in that folder."""
    project = str(os.environ.get("CLAUDE_PROJECT_DIR") or event.get("cwd") or ".")
    with suppress(OSError, ValueError):
        return Path(project).samefile(workspace._source.folder().root.path)
    return False


def _draft_within(
    cap: int,
    workspace: Workspace,
    audience: Audience,
    avatar: Avatar | None,
    narrow: _Narrow | None,
    *,
    compact: bool,
) -> Stack:
    """A stack of at most `cap` characters."""
    situation = workspace._situation(audience, None, "Claude Code")
    budget = cap
    while True:
        stack = workspace._draft(situation, budget, compact, avatar, narrow=narrow, fill=True)
        length = len(stack.text.encode("utf-16-le")) // 2  # As JavaScript counts: an emoji is two.
        if length <= cap:
            return stack
        # Each character that is cut may count as two, so a larger step could cut more than it must.
        budget = len(stack.text) - max((length - cap) // 2, 20)
