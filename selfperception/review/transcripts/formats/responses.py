"""The Responses API's items that are not messages, as in `openai` 3.76. Codex and the Agents SDK use them."""

from __future__ import annotations

from dataclasses import replace

from selfperception.review.transcripts.events import Event, Record, call, result, unknown

# For each type of call, the keys that may hold what was asked.
_CALLS = {
    "function_call": ("arguments",),
    "custom_tool_call": ("input",),
    "mcp_call": ("arguments",),
    "shell_call": ("action",),
    "local_shell_call": ("action",),
    "apply_patch_call": ("operation",),
    "computer_call": ("action", "actions"),
    "web_search_call": ("action",),
    "file_search_call": ("queries",),
    "tool_search_call": ("arguments",),
    "code_interpreter_call": ("code",),
    "image_generation_call": ("revised_prompt",),
    "program": ("code",),
}
# OpenAI runs these itself, and the call's own item has the outcome, under this key.
_INLINE_RESULTS = {
    "mcp_call": "output",
    "web_search_call": "results",
    "file_search_call": "results",
    "code_interpreter_call": "outputs",
    "image_generation_call": "status",
}
_RESULTS = {f"{kind}_output": "output" for kind in _CALLS} | {
    "program_output": "result",
    "tool_search_output": "status",
}
_BOOKKEEPING = {
    *("reasoning", "reasoning_deadline", "compaction", "compaction_trigger", "configuration_update"),
    *("additional_tools", "mcp_list_tools", "mcp_approval_request", "mcp_approval_response"),
    *("current_time_reminder", "clock_call", "clock_call_output"),
}


def read(item: Record) -> list[Event]:
    kind = str(item.get("type"))
    call_id = item.get("call_id") or item.get("id")
    has_failed = None  # The result's text decides.
    if item.get("status") == "failed" or item.get("error"):
        has_failed = True
    if kind in _RESULTS:
        return [result(item.get(_RESULTS[kind]), call_id, has_failed)]
    if kind in _BOOKKEEPING:
        return []
    if kind not in _CALLS:
        return [unknown(item.get("type"))]
    arguments = next((item[key] for key in _CALLS[kind] if item.get(key)), None)
    event = call(item.get("name") or kind.removesuffix("_call"), arguments, call_id)
    events = [replace(event, is_built_in=kind not in ("function_call", "custom_tool_call"))]
    if kind in _INLINE_RESULTS:
        events.append(result(item.get("error") or item.get(_INLINE_RESULTS[kind]), call_id, has_failed))
    return events
