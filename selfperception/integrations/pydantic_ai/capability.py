"""The capability, and what it does around a run, a model call and a tool."""

from __future__ import annotations

from copy import copy
from dataclasses import replace
from typing import Any, Self, Unpack

from pydantic_ai import AgentRunResult, DeferredToolRequests, FunctionToolset, RunContext
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering
from pydantic_ai.messages import ModelResponse
from pydantic_ai.models import Model, ModelRequestContext

from selfperception.handles.messages import check_audience
from selfperception.integrations.block_fetcher import Handle
from selfperception.integrations.options import Options
from selfperception.integrations.pydantic_ai.history import read_stamp, was_private
from selfperception.integrations.pydantic_ai.replies import PerceivingModel
from selfperception.integrations.pydantic_ai.requests import RequestWriter
from selfperception.integrations.runs import Runs
from selfperception.integrations.speakers import Speaker
from selfperception.workspace.workspace import Workspace


class SelfPerception(AbstractCapability[Any]):
    """A capability that gives the model a member's block once, and then an update when something changes.

    `member` is the agent's handle, or a `Workspace`. For the `options`, see `Options`.
    Their functions are given the `RunContext`. What the model was told is kept in its responses' `metadata`,
    so store the messages whole. An agent with another member or workspace starts a new prefix.

    Raises `InputError` for an invalid argument, and `RefusedError` for `report=True` with a `Client`.
    A run that is not private raises `RefusedError` if its history is.
    """

    def __init__(self, member: Handle | Workspace, **options: Unpack[Options]) -> None:
        self._runs = Runs(member, **options)
        self._speaker = Speaker(member, options.get("workspace"))
        self._writer: RequestWriter | None = None
        self._toolset = None
        if self._runs.tools:
            self._toolset = FunctionToolset[Any](self._runs.tools)

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        return copy(self)  # Runs may overlap, and each acknowledges only what it showed.

    def get_ordering(self) -> CapabilityOrdering:
        # Another capability's model, such as the one for batches, may never call the model that it wraps.
        return CapabilityOrdering(position="outermost")

    def get_toolset(self) -> FunctionToolset[Any] | None:
        return self._toolset

    def get_wrapper_model(self, model: Model) -> Model | None:
        if self._writer is None:
            return None
        return PerceivingModel(model, self._writer)

    async def wrap_run(self, ctx: RunContext[Any], *, handler: Any) -> AgentRunResult[Any]:
        with self._runs.start(ctx) as run:
            self._writer = RequestWriter(self._runs, run, self._speaker)
            result: AgentRunResult[Any] = await handler()
            if isinstance(result.output, DeferredToolRequests):
                run.pause()
        return result

    async def wrap_tool_execute(self, ctx: RunContext[Any], *, args: Any, handler: Any, **call: Any) -> Any:
        with self._get_writer(ctx).run.working():
            return await handler(args)

    async def wrap_model_request(
        self, ctx: RunContext[Any], *, request_context: ModelRequestContext, handler: Any
    ) -> ModelResponse:
        """Runs before the history processors, and ends after the last retry or fallback."""
        writer = self._get_writer(ctx)
        check_audience(writer.run.setting.audience, was_private=was_private(request_context.messages))
        writer.run.start_thinking()
        writer.delivery = None
        response: ModelResponse = await handler(request_context)
        # A response that another capability made up, in place of a failed call, has no stamp.
        if writer.delivery and read_stamp(response):
            await self._runs.acknowledge_async(writer.delivery)
        return response

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        writer = self._get_writer(ctx)
        if not self._runs.private_tools or await writer.offers_private_tools(request_context.messages):
            return request_context
        private_names = {tool.__name__ for tool in self._runs.private_tools}
        parameters = request_context.model_request_parameters
        offered = [tool for tool in parameters.function_tools if tool.name not in private_names]
        return replace(request_context, model_request_parameters=replace(parameters, function_tools=offered))

    async def prepare_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        """A capability that is loaded on demand is not asked for a wrapper."""
        if not self.defer_loading or isinstance(request_context.model, PerceivingModel):
            return request_context
        return replace(request_context, model=PerceivingModel(request_context.model, self._get_writer(ctx)))

    def _get_writer(self, ctx: RunContext[Any]) -> RequestWriter:
        if self._writer is None:
            # A capability that is loaded during a run has missed its start, and will miss its end.
            run = self._runs.start(ctx, reports=False)
            self._writer = RequestWriter(self._runs, run, self._speaker)
        return self._writer
