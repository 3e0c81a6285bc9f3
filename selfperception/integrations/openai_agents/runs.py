"""One run of the Agents SDK: what each model call is told, and what is kept of its reply."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agents import Agent, ModelResponse, RunConfig, RunContextWrapper, RunState
from agents.run_config import CallModelData, ModelInputData

from selfperception.crew.refusals import RefusedError
from selfperception.handles.messages import Told, check_audience
from selfperception.integrations.delivery import Delivery
from selfperception.integrations.openai_agents.held import HeldHistory
from selfperception.integrations.openai_agents.history import (
    Reader,
    Stamp,
    can_be_stamped,
    has_reply,
    list_texts,
    read_saved_texts,
    read_stamps,
    rebuild,
    remove_stamp,
    write_stamp,
)
from selfperception.integrations.openai_agents.private_hooks import find_client, read_state
from selfperception.integrations.openai_agents.replies import SdkReply
from selfperception.integrations.openai_agents.sessions import is_kept_by_openai
from selfperception.integrations.runs import Run, Runs

_log = logging.getLogger("selfperception")


@dataclass
class _Call:
    """One model call of an agent that has a block."""

    delivery: Delivery
    held: list[Told]  # What the provider has already.
    updates: list[Told]  # Those in the call's messages.
    is_in_instructions: bool  # Where the new text is.
    replaces_updates: bool
    is_delivered: bool = False


class SdkRun:
    """One call of `Runner`. It has the `Run` of the agent that is at work, if that agent has a block."""

    def __init__(self, given: object, options: Mapping[str, Any]) -> None:
        self.is_reported = True
        self._config = options.get("run_config") or {}
        self._resumed_items: list[Any] = []
        held_options = dict(options)
        if isinstance(given, RunState):
            self._resumed_items, saved = read_state(given)
            held_options |= {name: value for name, value in saved.items() if value}
        self._held = _find_held_history(held_options)
        self.has_openai_session = is_kept_by_openai(options.get("session"))
        self.unsaved_replies = list(self._resumed_items)  # For such a session.
        self._runs: Runs | None = None
        self._run: Run | None = None
        self._is_preparing = False  # Whether the coming call is by an agent that has a block.
        self._first_agent: Agent[Any] | None = None
        self._is_private = False  # Whether any agent of this conversation was told a private text.
        self._records: dict[str, list[Told]] = {}  # As of each agent's latest call.
        self._call: _Call | None = None
        self._reply: SdkReply | None = None

    def enter(self, runs: Runs, context: object) -> Run:
        """The `Run` of this integration. It starts here if another agent was at work."""
        if self._run is None or self._runs is not runs:
            # The new one starts first, so a handoff between two agents of one member shows no rest.
            run = runs.start(context, reports=self.is_reported)
            self.end()
            self._runs = runs
            self._run = run
        return self._run

    def end(self, error: BaseException | None = None, *, is_paused: bool = False) -> None:
        if self._run and is_paused and error is None:
            self._run.pause()
        elif self._run:
            self._run.end(error)
        self._runs = None
        self._run = None
        self._reply = None

    async def offers_private_tools(
        self, runs: Runs, context: RunContextWrapper[Any], agent: Agent[Any]
    ) -> bool:
        """The SDK chooses a call's tools before it puts its input together."""
        run = self.enter(runs, context)
        record = self._records.get(agent.name)
        if record is None:
            items = [*context.turn_input, *self._resumed_items]
            held = await self._read_held_record(agent)
            record = held + rebuild(items, read_stamps(items), self._choose_reader(agent, runs)).record
        return run.offers_private_tools(record)

    def prepare_call(self, runs: Runs, context: object) -> None:
        self.enter(runs, context).start_thinking()
        self._is_preparing = True

    async def build_input(self, call: CallModelData[Any]) -> ModelInputData:
        """The model's input, with all that its agent has been told, and with what is new."""
        self._first_agent = self._first_agent or call.agent
        self._call = None
        if self._is_preparing:
            self._is_preparing = False
            return await self._catch_up(call, keeps_updates=True)
        items = [remove_stamp(item) for item in call.model_data.input if not read_saved_texts(item)]
        return ModelInputData(items, call.model_data.instructions)

    def lacks_earlier_update(self, sent: ModelInputData) -> bool:
        """Whether the program's own filter has dropped one, as a filter that trims a history does."""
        if self._call is None:
            return False
        earlier = [told for told in self._call.updates if told is not self._call.delivery.new]
        return _select_sent(earlier, list_texts(sent.input)) != earlier

    async def rebuild_input(self, call: CallModelData[Any]) -> ModelInputData:
        """The model's input with one update, at its end, in place of all earlier ones."""
        return await self._catch_up(call, keeps_updates=False)

    def start_reply(self, runs: Runs, context: object, instructions: str | None, items: list[Any]) -> None:
        """The `instructions` and the `items` are as they go to the model, after the program's own filter."""
        self._reply = SdkReply(self.enter(runs, context))
        call = self._call
        if call is None:
            _log.warning("a model call lacks its block or stack: the agent's instructions were replaced")
            return
        sent = list_texts(items)
        call.updates = _select_sent(call.updates, sent)
        call.is_delivered = call.delivery.is_in([instructions, *sent, *(told.text for told in call.held)])

    async def end_reply(self, runs: Runs, agent: Agent[Any], response: ModelResponse) -> None:
        if self._reply is None:
            return
        call = self._call
        for index, item in enumerate(filter(can_be_stamped, response.output)):
            cuts = self._reply.finish(item)
            stamp = Stamp(agent=agent.name, member=runs.agent_id, is_private=self._is_private, cuts=cuts)
            if call and index == 0:
                _note_call(stamp, call)
            write_stamp(item, stamp)
        if self.has_openai_session:
            self.unsaved_replies += response.to_input_items()
        if call and self._held and self._held.record is not None:
            self._held.record += call.updates
        if call and call.is_delivered:
            await runs.acknowledge_async(call.delivery)

    def filter_event(self, event: Any) -> list[Any]:
        if self._reply is None:
            return [event]
        return self._reply.filter_event(event)

    async def _catch_up(self, call: CallModelData[Any], *, keeps_updates: bool) -> ModelInputData:
        assert self._runs is not None
        assert self._run is not None
        given = call.model_data
        stamps_by_item = read_stamps(given.input)
        stamps = list(filter(None, stamps_by_item))
        self._is_private = self._is_private or any(stamp.is_private for stamp in stamps)
        check_audience(self._run.setting.audience, was_private=self._is_private)

        reader = self._choose_reader(call.agent, self._runs)
        history = rebuild(given.input, stamps_by_item, reader, keeps_updates=keeps_updates)
        held = await self._read_held_record(call.agent)
        # Some providers never list a history. An agent that is always a group's must still work there.
        is_unreadable = bool(self._held and self._held.is_unreadable)
        if is_unreadable and self._runs.has_mixed_audiences and not self._run.is_private:
            raise RefusedError("wider_audience", "the provider's history cannot be read, and may be private")
        delivery = await self._run.catch_up_async(held + history.record)
        self._records[call.agent.name] = list(delivery.record)
        self._is_private = self._is_private or any(told.is_private for told in delivery.record)

        is_in_instructions = False
        if reader and not any(stamp.belongs_to(reader) for stamp in stamps):
            follows_handoff = bool(stamps) or call.agent is not self._first_agent
            is_in_instructions = follows_handoff or not has_reply(given.input)
        if delivery.new:
            history.add(delivery.new, is_in_instructions=is_in_instructions)
        self._call = _Call(delivery, held, history.updates, is_in_instructions, not keeps_updates)
        return ModelInputData(history.items, extend_instructions(given.instructions, history.first))

    def _choose_reader(self, agent: Agent[Any], runs: Runs) -> Reader | None:
        if self._held or self.has_openai_session:
            return None
        return Reader(agent.name, runs.agent_id)

    async def _read_held_record(self, agent: Agent[Any]) -> list[Told]:
        """The provider is asked once in a run."""
        if self._held is None:
            return []
        if self._held.record is None:
            config = self._config
            if not isinstance(config, RunConfig):
                config = RunConfig(**config)
            client = find_client(agent, config)
            self._held.record = await self._held.read_record(client) if client else []
        return list(self._held.record)


def extend_instructions(instructions: str | None, told: Told | None) -> str | None:
    if told is None:
        return instructions
    if not instructions:
        return told.marked
    return f"{instructions}\n\n{told.marked}"


def _find_held_history(options: Mapping[str, Any]) -> HeldHistory | None:
    conversation_id = options.get("conversation_id")
    response_id = options.get("previous_response_id")
    if conversation_id or response_id or options.get("auto_previous_response_id"):
        return HeldHistory(conversation_id, response_id)
    return None


def _select_sent(record: list[Told], sent: list[str]) -> list[Told]:
    all_sent = "\0".join(sent)
    return [told for told in record if told.text in all_sent]


def _note_call(stamp: Stamp, call: _Call) -> None:
    stamp.replaces_updates = call.replaces_updates
    if call.delivery.new and call.is_delivered:
        stamp.told = call.delivery.new.marked
        stamp.is_in_instructions = call.is_in_instructions
