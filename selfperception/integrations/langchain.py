"""Middleware for LangChain's `create_agent`."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, Self
from uuid import UUID

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage
from langchain_core.tools import tool
from langchain_core.tracers.context import register_configure_hook

from selfperception.integrations.block_fetcher import TIMEOUT, BlockFetcher, FetchedBlock, Handle, Place
from selfperception.integrations.tool import tools_for

__all__ = ["SelfPerception"]

_watching: ContextVar[BaseCallbackHandler | None] = ContextVar("selfperception", default=None)
register_configure_hook(_watching, inheritable=True)


class SelfPerception(AgentMiddleware[Any, Any, Any]):
    """Middleware that puts a member's block into each model call, and never into the stored conversation.

    `member` is the agent's handle. `place` puts the block at the end of the "instructions", or "last", after
    the history. `propose` says whether the model gets the tool `propose_appearance`; by default it does,
    unless the handle is from `Crew.solo`. If the block does not come within `timeout` seconds, the call goes
    on and the model is told that its look is unknown.

    Raises `InputError` for an invalid argument.
    """

    def __init__(
        self,
        member: Handle,
        *,
        place: Place = "instructions",
        propose: bool | None = None,
        timeout: float = TIMEOUT,
    ) -> None:
        self._fetcher = BlockFetcher(member, timeout, place)
        self.tools = [tool(one) for one in tools_for(member, propose, timeout)]

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        fetched = self._fetcher.fetch()
        with _CallObserver(fetched) as observer:
            response = handler(self._with(request, fetched.text))
        if observer.was_answered:
            self._fetcher.acknowledge(fetched)
        return response

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        fetched = await self._fetcher.fetch_async()
        with _CallObserver(fetched) as observer:
            response = await handler(self._with(request, fetched.text))
        if observer.was_answered:
            await self._fetcher.acknowledge_async(fetched)
        return response

    def _with(self, request: ModelRequest[Any], text: str) -> ModelRequest[Any]:
        if not text:
            return request
        if self._fetcher.place == "last":
            return request.override(messages=[*request.messages, HumanMessage(text)])
        own = request.system_message or SystemMessage("")
        # The user's content blocks stay as they are, with any cache marks on them.
        content = (
            f"{own.content}\n\n{text}".removeprefix("\n\n")
            if isinstance(own.content, str)
            else [*own.content, {"type": "text", "text": text}]
        )
        return request.override(system_message=own.model_copy(update={"content": content}))


class _CallObserver(BaseCallbackHandler):
    """Records whether a model really answered. Retry middleware can make up a response to a failed call."""

    run_inline = True

    def __init__(self, fetched: FetchedBlock) -> None:
        self._fetched, self.was_answered = fetched, False
        self._shown_in: set[UUID] = set()

    def __enter__(self) -> Self:
        self._before = _watching.set(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _watching.reset(self._before)

    def on_chat_model_start(
        self, serialized: Any, messages: list[list[BaseMessage]], *, run_id: UUID, **rest: Any
    ) -> None:
        if self._fetched.is_in(str(message.text) for batch in messages for message in batch):
            self._shown_in.add(run_id)

    def on_llm_end(self, response: Any, *, run_id: UUID, **rest: Any) -> None:
        self.was_answered = self.was_answered or run_id in self._shown_in
