"""What is added to an agent: its instructions, hooks and tools."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Any, Unpack

from agents import Agent, AgentHooks, ModelResponse, RunContextWrapper, Tool, function_tool
from agents.tool_context import ToolContext

from avatar_dsl.errors import InputError, Problem
from selfperception.integrations.block_fetcher import Handle
from selfperception.integrations.openai_agents.private_hooks import wrap_default_runner
from selfperception.integrations.openai_agents.replies import SdkReply
from selfperception.integrations.openai_agents.runner import WatchingRunner, current_run
from selfperception.integrations.openai_agents.runs import extend_instructions
from selfperception.integrations.options import Options
from selfperception.integrations.runs import Run, Runs
from selfperception.integrations.tool import TOOL_NAMES
from selfperception.workspace.workspace import Workspace

_log = logging.getLogger("selfperception")


def add_self_perception(
    agent: Agent[Any],
    member: Handle | Workspace,
    **options: Unpack[Options],
) -> Agent[Any]:
    """Tell `agent` the block of `member` at the start of each conversation, and then whatever changes.

    `member` may also be a `Workspace`. For the `options`, see `Options`. Their functions are given the
    `RunContextWrapper`. What the model was told is kept in its replies' `provider_data`, or in developer
    messages if OpenAI holds the history. Your own `call_model_input_filter` runs after ours, and again if it
    trims an update away. A stream that you stop reading runs to its end unless you cancel it.

    Returns the same agent, changed in place so that handoffs to it get the block too. Raises `InputError` for
    an invalid argument, or if the agent already has a block, and `RefusedError` for `report=True` with a
    `Client`.
    """
    if getattr(agent.instructions, "adds_self_perception", False):
        raise InputError(Problem("this agent already has a block", "Clone an agent before you add one."))
    runs = Runs(member, **options)
    wrap_default_runner(WatchingRunner)
    _remove_earlier_integration(agent)
    agent.instructions = _wrap_instructions(agent.instructions, runs)
    agent.hooks = _Hooks(runs, agent.hooks)
    agent.tools = [*agent.tools, *(_make_tool(function, runs) for function in runs.tools)]
    return agent


def _remove_earlier_integration(agent: Agent[Any]) -> None:
    """A clone with new instructions has the hooks and the tools of the agent that it was made from."""
    if isinstance(agent.hooks, _Hooks):
        names = {*TOOL_NAMES, *(function.__name__ for function in agent.hooks.runs.tools)}
        agent.hooks = agent.hooks.own
        agent.tools = [tool for tool in agent.tools if tool.name not in names]


def _wrap_instructions(own_instructions: Any, runs: Runs) -> Any:
    """The SDK asks for an agent's instructions before each of its model calls."""

    async def instructions(context: RunContextWrapper[Any], agent: Agent[Any]) -> str | None:
        own = await agent.clone(instructions=own_instructions).get_system_prompt(context)
        if not isinstance(agent.hooks, _Hooks):  # They were set afterwards.
            agent.hooks = _Hooks(runs, agent.hooks)
        sdk_run = current_run.get()
        if sdk_run:
            sdk_run.prepare_call(runs, context)
            return own
        _log.warning("this run has the whole block in each call, and is not reported: its runner is not ours")
        delivery = await _find_run(runs, context).catch_up_async([])
        return extend_instructions(own, delivery.new)

    instructions.adds_self_perception = True  # type: ignore[attr-defined]
    return instructions


def _find_run(runs: Runs, context: object) -> Run:
    sdk_run = current_run.get()
    if sdk_run is None:
        return runs.start(context, reports=False)  # Nothing would report its end.
    return sdk_run.enter(runs, context)


def _make_tool(function: Callable[..., str], runs: Runs) -> Tool:
    """A hook cannot say which run calls the tool, since the SDK gives each hook a task of its own."""
    tool = function_tool(function)
    if function not in runs.private_tools:
        return tool
    invoke = tool.on_invoke_tool

    async def invoke_in_its_run(context: ToolContext[Any], arguments: str) -> Any:
        with _find_run(runs, context).calling_tools():
            return await invoke(context, arguments)

    async def is_offered(context: RunContextWrapper[Any], agent: Any) -> bool:
        sdk_run = current_run.get()
        if sdk_run is None:
            return _find_run(runs, context).is_private
        return await sdk_run.offers_private_tools(runs, context, agent)

    tool.on_invoke_tool = invoke_in_its_run
    tool.is_enabled = is_offered
    return tool


class _Hooks(AgentHooks[Any]):
    """Ours, and then the agent's `own`."""

    def __init__(self, runs: Runs, own: AgentHooks[Any] | None) -> None:
        self.runs = runs
        self.own = own or AgentHooks()
        for name in dir(own):
            if name.startswith("on_") and name not in vars(_Hooks):
                setattr(self, name, getattr(own, name))

    async def on_llm_start(
        self,
        context: RunContextWrapper[Any],
        agent: Agent[Any],
        system_prompt: str | None,
        input_items: list[Any],
    ) -> None:
        sdk_run = current_run.get()
        if sdk_run:
            sdk_run.start_reply(self.runs, context, system_prompt, input_items)
        await self.own.on_llm_start(context, agent, system_prompt, input_items)

    async def on_llm_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], response: ModelResponse
    ) -> None:
        sdk_run = current_run.get()
        if sdk_run:
            await sdk_run.end_reply(self.runs, agent, response)
        else:
            reply = SdkReply(_find_run(self.runs, context))
            for item in response.output:
                reply.finish(item)
        await self.own.on_llm_end(context, agent, response)

    async def on_tool_start(self, context: RunContextWrapper[Any], agent: Agent[Any], tool: Tool) -> None:
        _find_run(self.runs, context).start_tool()
        await self.own.on_tool_start(context, agent, tool)

    async def on_tool_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], tool: Tool, result: Any
    ) -> None:
        _find_run(self.runs, context).end_tool()
        await self.own.on_tool_end(context, agent, tool, result)

    async def on_handoff(
        self, context: RunContextWrapper[Any], agent: Agent[Any], source: Agent[Any]
    ) -> None:
        sdk_run = current_run.get()
        if sdk_run and isinstance(agent.hooks, _Hooks):
            sdk_run.enter(agent.hooks.runs, context)
        elif sdk_run:
            sdk_run.end()
        await self.own.on_handoff(context, agent, source)
