"""The middleware, and what it does around one model call."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, Self, Unpack
from uuid import UUID

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse, ToolCallRequest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.tools import tool
from langchain_core.tracers.context import register_configure_hook

from selfperception.handles.messages import check_audience
from selfperception.integrations.block_fetcher import Handle
from selfperception.integrations.delivery import Delivery
from selfperception.integrations.langchain.graphs import start_unreported_run, watch_graphs
from selfperception.integrations.langchain.history import History, has_record
from selfperception.integrations.langchain.models import ModelFilter
from selfperception.integrations.langchain.texts import read_texts
from selfperception.integrations.options import Options
from selfperception.integrations.runs import Run, Runs
from selfperception.integrations.speakers import Speaker
from selfperception.workspace.workspace import Workspace

_current_call: ContextVar[BaseCallbackHandler | None] = ContextVar("selfperception", default=None)
register_configure_hook(_current_call, inheritable=True)


class SelfPerception(AgentMiddleware[Any, Any, Any]):
    """Middleware that gives the model a member's block once, and then an update whenever it has changed.

    `member` is the agent's handle, or a `Workspace`. For the `options`, see `Options`. Their functions are
    given LangGraph's runtime. What the model was told is kept in its replies' `response_metadata`, so use a
    checkpointer or pass the messages back whole. Agents that share a history each see only their own blocks.
    Events that trace a model's input hold the block, so do not show them to people.

    Raises `InputError` for an invalid argument, and `RefusedError` for `report=True` with a `Client`.
    A run raises `RefusedError` ("wider_audience") if its history was private and it is not.
    """

    def __init__(self, member: Handle | Workspace, **options: Unpack[Options]) -> None:
        self._runs = Runs(member, **options)
        self._speaker = Speaker(member, options.get("workspace"))
        self._graphs = watch_graphs() if options.get("report") else None
        self._private_tools = [tool(function) for function in self._runs.private_tools]
        self.tools = [tool(function) for function in self._runs.public_tools] + self._private_tools

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        run = self._find_run()
        run.start_thinking()
        if self._must_learn_id(request):
            run.catch_up([])
        history = self._read_history(request, run)
        delivery = run.catch_up(history.record)
        request = self._offer_tools(request, run, history)
        with _ModelCall(run, history, delivery) as call:
            response = handler(call.prepare(request))
        response = call.finish(response, self._list_names())
        if call.was_answered:
            self._runs.acknowledge(delivery)
        return response

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        run = self._find_run()
        run.start_thinking()
        if self._must_learn_id(request):
            await run.catch_up_async([])
        history = self._read_history(request, run)
        delivery = await run.catch_up_async(history.record)
        request = self._offer_tools(request, run, history)
        with _ModelCall(run, history, delivery) as call:
            response = await handler(call.prepare(request))
        response = call.finish(response, self._list_names())
        if call.was_answered:
            await self._runs.acknowledge_async(delivery)
        return response

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]) -> Any:
        with self._find_run().working():
            return handler(request)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]
    ) -> Any:
        with self._find_run().working():
            return await handler(request)

    def _find_run(self) -> Run:
        if self._graphs:
            return self._graphs.find_run(self._runs)
        return start_unreported_run(self._runs)

    def _must_learn_id(self, request: ModelRequest[Any]) -> bool:
        """A `Client` learns its id from a fetch, and needs it to know the replies of an earlier token."""
        return self._speaker.is_remote and self._runs.agent_id is None and has_record(request.messages)

    def _list_names(self) -> list[str]:
        return self._speaker.list_names(self._runs.agent_id)

    def _read_history(self, request: ModelRequest[Any], run: Run) -> History:
        history = History(request.messages, self._list_names())
        # What was private may be missing from this agent's record, after a handoff or a summary.
        check_audience(run.setting.audience, was_private=history.is_private)
        return history

    def _offer_tools(self, request: ModelRequest[Any], run: Run, history: History) -> ModelRequest[Any]:
        if not self._private_tools or run.offers_private_tools(history.record):
            return request
        private_ids = set(map(id, self._private_tools))
        tools = [offered for offered in request.tools if id(offered) not in private_ids]
        return request.override(tools=tools)


class _ModelCall(BaseCallbackHandler):
    """It watches whether a model really answers: retry middleware can make up a response to a failed call."""

    run_inline = True

    def __init__(self, run: Run, history: History, delivery: Delivery) -> None:
        self._run = run
        self._history = history
        self._delivery = delivery
        self._filter = ModelFilter(run)
        self._told_attempts: set[UUID] = set()
        self.was_answered = False

    def __enter__(self) -> Self:
        self._reset_token = _current_call.set(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _current_call.reset(self._reset_token)

    def prepare(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        request = self._history.build_request(request, self._delivery.new)
        return self._filter.attach(request)

    def finish(self, response: ModelResponse[Any], speaker: list[str]) -> ModelResponse[Any]:
        """The response without tags, and with a record of this call in its reply."""
        new = self._delivery.new if self.was_answered else None
        result: list[BaseMessage] = []
        for message in response.result:
            if isinstance(message, AIMessage):
                shown = self._filter.clean(message)
                cuts = self._filter.get_cuts(shown)
                result.append(self._history.add_record(shown, speaker, new, cuts))
                new = None
            else:
                result.append(message)
        return replace(response, result=result)

    def on_chat_model_start(
        self, serialized: Any, messages: list[list[BaseMessage]], *, run_id: UUID, **rest: Any
    ) -> None:
        for prompt in messages:
            if self._delivery.is_in("".join(read_texts(message)) for message in prompt):
                self._told_attempts.add(run_id)

    def on_llm_end(self, response: Any, *, run_id: UUID, **rest: Any) -> None:
        if run_id in self._told_attempts:
            self.was_answered = True
