"""One member's handle, as MCP tools. None takes an agent's id or gives an image (AD-727, rules 4 and 7)."""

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

from avatar_errors import InputError, Problem, SelfPerceptionError, quoted
from selfperception.agent.handles import Member, has_captain, view_of
from selfperception.agent.threads import in_thread
from selfperception.arguments import audience_of, conversation_of
from selfperception.integrations.tool import ABOUT
from selfperception.stack.memory.remembering import Destination
from selfperception.stack.workspace import Workspace


def server_for(
    me: Member,
    *,
    workspace: Workspace | None,
    consults: bool,
    db: str | None,
    conversation: str | None = None,
    audience: str | None = None,
) -> MCPServer[Any]:
    readers = audience_of(audience, conversation_of(conversation))
    server: MCPServer[Any] = MCPServer(
        "selfperception", version=version("selfperception"), log_level="WARNING"
    )
    shown: list[str] = []

    def tool(*, reads: bool = False, about: str | None = None) -> Callable[[Callable[..., Any]], None]:
        def add(function: Callable[..., Any]) -> None:
            sends = function.__name__ == "consult"
            hints = ToolAnnotations(read_only_hint=reads, destructive_hint=False, open_world_hint=sends)
            server.add_tool(
                _answering(function), description=about, annotations=hints, structured_output=False
            )

        return add

    @tool(reads=True)
    def self_block() -> str:
        """How your avatar looks and sounds now, and your notices. An earlier answer may be stale."""
        view = view_of(me, conversation, readers)
        shown[:] = view.ids_to_acknowledge()
        return view.block

    if has_captain(me):

        @tool()
        def acknowledge_notices() -> str:
            """Take the notices that self_block last showed you out of your block."""
            me.acknowledge(shown)
            count, shown[:] = len(shown), []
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

    if workspace:

        @tool()
        def remember(text: str, to: Destination = "today") -> str:
            """Add an entry to today's note, to your long-term memory, or to your lessons."""
            return f"Added to {workspace.remember(text, to=to).name}."

    if consults:

        @tool()
        def consult(questions: tuple[str, ...] = (), attach: tuple[str, ...] = ()) -> Any:
            """Send your recent work in this folder, redacted, to another model for ranked advice.

            Use it before a choice that is expensive to undo. `attach` names text files in this folder.
            """
            from selfperception.consultation import consulting

            for name in attach:  # The model chooses these, and they leave the machine.
                if "\0" in name or not Path(name).resolve().is_relative_to(Path.cwd()):
                    raise InputError(
                        Problem(f"{quoted(name)} is outside this folder, and cannot be attached")
                    )
            return consulting.send(consulting.prepare(questions, attach=attach), db=db, actor="agent, by MCP")

    return server


def _answering(function: Callable[..., Any]) -> Callable[..., Awaitable[str]]:
    @wraps(function)
    async def answer(**arguments: Any) -> str:
        try:
            # Not in the SDK's pool of threads, which writes that wait for the store could fill.
            result = await in_thread(function, **arguments)
        except SelfPerceptionError as error:
            raise ToolError(str(error)) from None
        return result if isinstance(result, str) else to_json(result).decode()

    return answer
