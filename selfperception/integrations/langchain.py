"""Middleware for LangChain's `create_agent`."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_core.tools import tool

from selfperception.integrations.glimpses import TIMEOUT, Glimpses, Handle, Place
from selfperception.integrations.tool import proposal_tool

__all__ = ["SelfPerception"]


class SelfPerception(AgentMiddleware[Any, Any, Any]):
    """Puts the member's block into each model call, and never into the stored conversation."""

    def __init__(
        self, member: Handle, *, place: Place = "instructions", propose: bool = True, timeout: float = TIMEOUT
    ) -> None:
        self._glimpses = Glimpses(member, timeout, place)
        self.tools = [tool(proposal_tool(member, timeout=timeout))] if propose else []

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        glimpse = self._glimpses.take()
        response = handler(self._with(request, glimpse.text))
        self._glimpses.seen(glimpse)
        return response

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        glimpse = await self._glimpses.take_async()
        response = await handler(self._with(request, glimpse.text))
        await self._glimpses.seen_async(glimpse)
        return response

    def _with(self, request: ModelRequest[Any], text: str) -> ModelRequest[Any]:
        if not text:
            return request
        if self._glimpses.place == "last":
            return request.override(messages=[*request.messages, HumanMessage(text)])
        own = request.system_message or SystemMessage("")
        # The user's content blocks stay as they are, with any cache marks on them.
        content = (
            f"{own.content}\n\n{text}".removeprefix("\n\n")
            if isinstance(own.content, str)
            else [*own.content, {"type": "text", "text": text}]
        )
        return request.override(system_message=own.model_copy(update={"content": content}))
