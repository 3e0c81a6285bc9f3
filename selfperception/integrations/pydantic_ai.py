"""A capability for pydantic-ai's `Agent`."""

from __future__ import annotations

from copy import copy
from dataclasses import replace
from typing import Any, Self

from pydantic_ai import FunctionToolset, RunContext
from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.messages import InstructionPart, ModelRequest, ModelResponse, UserPromptPart
from pydantic_ai.models import ModelRequestContext

from selfperception.integrations.block_fetcher import TIMEOUT, BlockFetcher, FetchedBlock, Handle, Place
from selfperception.integrations.tool import tools_for

__all__ = ["SelfPerception"]


class SelfPerception(AbstractCapability[Any]):
    """A capability that puts a member's block into each model request.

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
        self._fetcher, self._latest = BlockFetcher(member, timeout, place), FetchedBlock("")
        tools = tools_for(member, propose, timeout)
        self._toolset = FunctionToolset[Any](tools) if tools else None

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        return copy(self)  # Runs may overlap, and each acknowledges only what it showed.

    def get_toolset(self) -> FunctionToolset[Any] | None:
        return self._toolset

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        self._latest = await self._fetcher.fetch_async()
        text, parameters = self._latest.text, request_context.model_request_parameters
        if text and self._fetcher.place == "last":
            return replace(
                request_context, messages=[*request_context.messages, ModelRequest([UserPromptPart(text)])]
            )
        # A list even when empty: with None, the model falls back on the instructions of an earlier request.
        parts = list(parameters.instruction_parts or ())
        if text:
            parts.append(InstructionPart(text, dynamic=True))
        return replace(request_context, model_request_parameters=replace(parameters, instruction_parts=parts))

    async def after_model_request(
        self, ctx: RunContext[Any], *, request_context: ModelRequestContext, response: ModelResponse
    ) -> ModelResponse:
        parts = request_context.model_request_parameters.instruction_parts or []
        sent = [getattr(part, "content", None) for one in request_context.messages for part in one.parts]
        # A response that another capability made up, in place of a failed call, has no model name.
        if response.model_name and self._latest.is_in([*(part.content for part in parts), *sent]):
            await self._fetcher.acknowledge_async(self._latest)
        return response
