"""A member's handle and a workspace, as MCP tools.

None takes an agent's id or gives an image (AD-727, rules 4 and 7).
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic_core import to_json

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError, quoted
from selfperception.arguments import Audience as BlockAudience
from selfperception.arguments import validate_audience, validate_conversation
from selfperception.handles.member import Member, has_captain, read_self_view
from selfperception.handles.threads import in_thread
from selfperception.integrations.memory_tools import ABOUT_RECALL, ABOUT_REMEMBER, recalled, remembered
from selfperception.integrations.options import audience_among
from selfperception.integrations.tool import ABOUT
from selfperception.workspace.layers import Audience
from selfperception.workspace.memory.remembering import Destination
from selfperception.workspace.warning_log import WarningLog
from selfperception.workspace.workspace import Workspace


def make_mcp_server(
    me: Member | None,
    *,
    workspace: Workspace | None,
    consults: bool,
    db: str | None,
    conversation: str | None = None,
    audience: str | None = None,
) -> MCPServer[Any]:
    readers: Audience = validate_audience(None, validate_conversation(conversation))
    if audience is not None:
        readers = audience_among(audience, has_workspace=workspace is not None)
    server: MCPServer[Any] = MCPServer(
        "selfperception", version=version("selfperception"), log_level="WARNING"
    )
    tool = _ToolAdder(server)
    if me and readers != "subagent":  # The avatar is its parent's.
        _add_member(tool, me, conversation, readers)
    if workspace:
        _add_workspace(tool, workspace, readers)
    if consults:
        _add_consult(tool, db)
    return server


class _ToolAdder:
    """Its result decorates a function that is to be a tool of the server."""

    def __init__(self, server: MCPServer[Any]) -> None:
        self._server = server

    def __call__(
        self, *, reads: bool = False, destroys: bool = False, sends: bool = False, about: str | None = None
    ) -> Callable[[Callable[..., Any]], None]:
        hints = ToolAnnotations(read_only_hint=reads, destructive_hint=destroys, open_world_hint=sends)
        return lambda function: self._server.add_tool(
            _answering(function), description=about, annotations=hints, structured_output=False
        )


def _add_member(tool: _ToolAdder, me: Member, conversation: str | None, readers: BlockAudience) -> None:
    shown: list[str] = []

    @tool(reads=True)
    def self_block() -> str:
        """How your avatar looks and sounds now, and your notices. An earlier answer may be stale."""
        view = read_self_view(me, conversation, readers)
        shown[:] = view.ids_to_acknowledge()
        return view.block

    if has_captain(me):

        @tool()
        def acknowledge_notices() -> str:
            """Take the notices that self_block last showed you out of your block."""
            me.acknowledge(shown)
            count = len(shown)
            shown.clear()
            return f"Acknowledged: {count}."

        @tool(about=ABOUT)
        def propose_appearance(changes: str, reason: str) -> Any:
            return me.propose(changes, reason=reason)

    # Proposals and reviews hold the Captain's notes, and reasons that were given in other conversations.
    if has_captain(me) and readers == "private":

        @tool(reads=True)
        def list_proposals() -> Any:
            """Your own proposals, and what the Captain decided."""
            return me.proposals()

        @tool()
        def withdraw_proposal(proposal_id: int) -> Any:
            """Take back one of your open or returned proposals."""
            return me.withdraw(proposal_id)

        @tool(reads=True)
        def list_reviews() -> Any:
            """The open joint reviews. Only a Counselor or an Architect has a part in them."""
            return me.reviews()

        @tool()
        def sign_review(review_id: int, note: str = "") -> Any:
            """Agree to a review's change."""
            return me.sign(review_id, note=note)

        @tool()
        def object_to_review(review_id: int, note: str = "") -> Any:
            """Close a review without its change."""
            return me.object_to(review_id, note=note)


def _add_workspace(tool: _ToolAdder, workspace: Workspace, readers: Audience) -> None:
    warnings = WarningLog()

    @tool(reads=True)
    def self_stack(compact: bool = False) -> str:
        """Who you are, your boundaries, and what else your workspace's files say of you.

        Read it when a conversation starts, unless your prompt has it. `compact` gives the short form.
        """
        stack = workspace.build(readers, compact=compact)
        workspace.acknowledge(stack)
        warnings.update(compact, stack.warnings)
        return stack.text

    @tool(about=ABOUT_REMEMBER)
    def remember(text: str, to: Destination = "today") -> str:
        outcome = remembered(workspace, text, to)
        if readers != "private":  # To say that it was there already would tell others what the memory holds.
            return "Saved."
        return outcome

    if readers == "private":

        @tool(reads=True, about=ABOUT_RECALL)
        def recall(query: str, limit: int = 10) -> str:
            return recalled(workspace, query, limit)

        @tool(destroys=True)
        def forget(text: str, at: str = "", replace_with: str = "") -> str:
            """Remove one entry from your memory for good, or put `replace_with` in its place.

            `text` is the entry's text, or a part that no other entry has. `at` chooses among several, as
            FILE:LINE from recall. This cannot reach a conversation's history, which may still hold the text.
            """
            old = workspace.forget(text, replace_with=replace_with or None, at=at or None)
            if not old.line:
                return "No memory file has that text. Its copies were erased."
            if replace_with:
                return f"Replaced {old}"
            return f"Removed {old}"


def _add_consult(tool: _ToolAdder, db: str | None) -> None:
    @tool(sends=True)
    def consult(questions: tuple[str, ...] = (), attach: tuple[str, ...] = ()) -> Any:
        """Send your recent work in this folder, redacted, to another model for ranked advice.

        Use it before a choice that is expensive to undo. `attach` names text files in this folder.
        """
        from selfperception.review.consultation import consulting

        for name in attach:  # The model chooses these, and they leave the machine.
            if "\0" in name or not Path(name).resolve().is_relative_to(Path.cwd()):
                raise InputError(Problem(f"{quoted(name)} is outside this folder, and cannot be attached"))
        return consulting.send(consulting.prepare(questions, attach=attach), db=db, actor="agent, by MCP")


def _answering(function: Callable[..., Any]) -> Callable[..., Awaitable[str]]:
    @wraps(function)
    async def answer(**arguments: Any) -> str:
        try:
            # Not in the SDK's pool of threads, which writes that wait for the store could fill.
            result = await in_thread(function, **arguments)
        except SelfPerceptionError as error:
            raise ToolError(str(error)) from None
        if isinstance(result, str):
            return result
        return to_json(result).decode()

    return answer
