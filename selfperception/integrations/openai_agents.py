"""Dynamic instructions for the OpenAI Agents SDK."""

from __future__ import annotations

from typing import Any
from weakref import WeakKeyDictionary

from agents import Agent, AgentHooks, ModelResponse, RunContextWrapper, function_tool
from agents.run_config import CallModelData, ModelInputData

from avatar_dsl.errors import InputError, Problem
from selfperception.integrations.glimpses import TIMEOUT, UNKNOWN, Glimpse, Glimpses, Handle
from selfperception.integrations.tool import proposal_tool

__all__ = ["block_last", "with_self_perception"]

_Shown = WeakKeyDictionary[RunContextWrapper[Any], Glimpse]


def with_self_perception(
    agent: Agent[Any], member: Handle, *, propose: bool = True, timeout: float = TIMEOUT
) -> Agent[Any]:
    """A copy of the agent whose instructions end, at each model call, with the member's block."""
    if isinstance(agent.hooks, _Acknowledging):
        raise InputError(Problem("this agent already has a self-block"))
    glimpses, shown = Glimpses(member, timeout), _Shown()

    async def instructions(context: RunContextWrapper[Any], running: Agent[Any]) -> str:
        own = await running.clone(instructions=agent.instructions).get_system_prompt(context)
        if not isinstance(running.hooks, _Acknowledging):  # They were set after it was wrapped.
            running.hooks = _Acknowledging(glimpses, shown, running.hooks)
        shown[context] = glimpse = await glimpses.take_async()
        return "\n\n".join(filter(None, (own, glimpse.text)))

    tools = [function_tool(proposal_tool(member, timeout=timeout))] if propose else []
    hooks = _Acknowledging(glimpses, shown, agent.hooks)
    return agent.clone(instructions=instructions, hooks=hooks, tools=[*agent.tools, *tools])


def block_last(call: CallModelData[Any]) -> ModelInputData:
    """A `call_model_input_filter` that moves the block from the instructions to after the history."""
    data, instructions = call.model_data, call.model_data.instructions or ""
    shown = call.agent.hooks.shown.values() if isinstance(call.agent.hooks, _Acknowledging) else ()
    for text in (*(glimpse.text for glimpse in shown), UNKNOWN):
        if text and instructions.endswith(text):
            own = instructions.removesuffix(text).removesuffix("\n\n")
            return ModelInputData([*data.input, {"role": "user", "content": text}], own or None)
    return data


class _Acknowledging(AgentHooks[Any]):
    def __init__(self, glimpses: Glimpses, shown: _Shown, own: AgentHooks[Any] | None) -> None:
        self.glimpses, self.shown, self._own = glimpses, shown, own or AgentHooks()
        for name in dir(own):
            if name.startswith("on_") and name not in ("on_llm_start", "on_llm_end"):
                setattr(self, name, getattr(own, name))

    async def on_llm_start(
        self,
        context: RunContextWrapper[Any],
        agent: Agent[Any],
        system_prompt: str | None,
        input_items: list[Any],
    ) -> None:
        # With no glimpse, the instructions that take one were replaced.
        glimpse = self.shown.get(context, Glimpse(UNKNOWN))
        if not glimpse.is_in(
            [system_prompt, *(item.get("content") for item in input_items if isinstance(item, dict))]
        ):
            self.shown.pop(context, None)
        await self._own.on_llm_start(context, agent, system_prompt, input_items)

    async def on_llm_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], response: ModelResponse
    ) -> None:
        await self.glimpses.seen_async(self.shown.pop(context, Glimpse("")))
        await self._own.on_llm_end(context, agent, response)
