"""Dynamic instructions for the OpenAI Agents SDK."""

from __future__ import annotations

from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from agents import Agent, AgentHooks, ModelResponse, RunContextWrapper, function_tool
from agents.run_config import CallModelData, ModelInputData

from avatar_errors import InputError, Problem
from selfperception.integrations.block_fetcher import TIMEOUT, UNKNOWN, BlockFetcher, FetchedBlock, Handle
from selfperception.integrations.tool import tools_for

__all__ = ["add_self_perception", "block_last"]

_Shown = WeakKeyDictionary[RunContextWrapper[Any], FetchedBlock]
_with_a_block: WeakSet[Any] = WeakSet()


def add_self_perception(
    agent: Agent[Any], member: Handle, *, propose: bool | None = None, timeout: float = TIMEOUT
) -> Agent[Any]:
    """Add the block of `member` to the end of the instructions of `agent`, at each model call.

    `propose` says whether the model gets the tool `propose_appearance`; by default it does, unless the handle
    is from `Crew.solo`. If the block does not come within `timeout` seconds, the call goes on and the model
    is told that its look is unknown.

    Returns the same agent, changed in place so that handoffs to it get the block too. Raises `InputError` for
    an invalid argument, or if the agent already has a block.
    """
    if agent.instructions in _with_a_block:
        raise InputError(Problem("this agent already has a self-block", "Clone an agent before you add one."))
    fetcher, shown, own_instructions = BlockFetcher(member, timeout), _Shown(), agent.instructions

    async def instructions(context: RunContextWrapper[Any], running: Agent[Any]) -> str:
        own = await running.clone(instructions=own_instructions).get_system_prompt(context)
        if not isinstance(running.hooks, _AcknowledgingHooks):  # They were set afterwards.
            running.hooks = _AcknowledgingHooks(fetcher, shown, running.hooks)
        shown[context] = fetched = await fetcher.fetch_async()
        return "\n\n".join(filter(None, (own, fetched.text)))

    # A clone with new instructions has the other's hooks and tool.
    if isinstance(agent.hooks, _AcknowledgingHooks):
        agent.hooks = agent.hooks.own
        agent.tools = [one for one in agent.tools if one.name != "propose_appearance"]
    _with_a_block.add(instructions)
    agent.instructions, agent.hooks = instructions, _AcknowledgingHooks(fetcher, shown, agent.hooks)
    agent.tools = [*agent.tools, *map(function_tool, tools_for(member, propose, timeout))]
    return agent


def block_last(call: CallModelData[Any]) -> ModelInputData:
    """A `call_model_input_filter` that moves the block from the instructions to after the history.

    The SDK passes in the `call`. Returns the model's input, unchanged if its instructions end with no block.
    """
    data, instructions = call.model_data, call.model_data.instructions or ""
    shown = call.agent.hooks.shown.values() if isinstance(call.agent.hooks, _AcknowledgingHooks) else ()
    for text in (*(fetched.text for fetched in shown), UNKNOWN):
        if text and instructions.endswith(text):
            own = instructions.removesuffix(text).removesuffix("\n\n")
            return ModelInputData([*data.input, {"role": "user", "content": text}], own or None)
    return data


class _AcknowledgingHooks(AgentHooks[Any]):
    def __init__(self, fetcher: BlockFetcher, shown: _Shown, own: AgentHooks[Any] | None) -> None:
        self.fetcher, self.shown, self.own = fetcher, shown, own or AgentHooks()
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
        # With no fetched block, the instructions that fetch one were replaced.
        fetched = self.shown.get(context, FetchedBlock(UNKNOWN))
        if not fetched.is_in(
            [system_prompt, *(item.get("content") for item in input_items if isinstance(item, dict))]
        ):
            self.shown.pop(context, None)
        await self.own.on_llm_start(context, agent, system_prompt, input_items)

    async def on_llm_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], response: ModelResponse
    ) -> None:
        await self.fetcher.acknowledge_async(self.shown.pop(context, FetchedBlock("")))
        await self.own.on_llm_end(context, agent, response)
