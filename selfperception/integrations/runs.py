"""What all integrations do in one run of an agent: find its conversation, and report its states."""

from __future__ import annotations

import inspect
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, wraps
from threading import RLock
from typing import Any, Self

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.arguments import Audience as BlockAudience
from selfperception.avatar.reply_filter.near_misses import Emotions, choose_emotions
from selfperception.crew.records import SelfView
from selfperception.handles.member import find_local_transport, has_captain
from selfperception.handles.messages import Told, check_audience
from selfperception.handles.runtime.handle import Runtime, choose_runtime, settle, start_reporting
from selfperception.handles.runtime.turn import ReportedTurn
from selfperception.integrations.block_fetcher import (
    TIMEOUT,
    BlockFetcher,
    Handle,
)
from selfperception.integrations.delivery import Delivery, deliver
from selfperception.integrations.memory_tools import memory_tools
from selfperception.integrations.options import (
    AudienceOption,
    ConversationOption,
    OnReply,
    RunSetting,
    SettingChooser,
    read_sources,
)
from selfperception.integrations.stack_fetcher import StackFetcher
from selfperception.integrations.tool import Tool, make_member_tools
from selfperception.workspace.workspace import Workspace

NOT_PRIVATE = "Not done: this tool works only in a private conversation, and this is not one."

_calling: ContextVar[Run | None] = ContextVar("selfperception_calling", default=None)
_log = logging.getLogger("selfperception")


class Runs:
    """One integration's options and tools. It is shared by all the runs of its agent, which may overlap."""

    def __init__(
        self,
        member: Handle | Workspace,
        *,
        audience: AudienceOption = None,
        conversation: ConversationOption = None,
        report: bool | Runtime = False,
        on_reply: OnReply | None = None,
        propose: bool | None = None,
        review: bool = False,
        workspace: Workspace | None = None,
        budget: int | None = None,
        memory: bool | None = None,
        timeout: float = TIMEOUT,
    ) -> None:
        handle, workspace = read_sources(member, workspace)
        if on_reply is not None and (not callable(on_reply) or inspect.iscoroutinefunction(on_reply)):
            raise InputError(Problem("on_reply must be a function, and not an async one"))
        if not isinstance(memory, bool | None):
            raise InputError(Problem(f"memory must be True or False, not {quoted(memory)}"))
        if handle is None and (report or propose or review):
            hint = "Give the member first, and the workspace as `workspace`."
            raise InputError(Problem("report, propose and review need a member", hint))
        if workspace is None and (memory or budget is not None):
            raise InputError(Problem("memory and budget need a workspace"))
        self.on_reply = on_reply
        self._settings = SettingChooser(conversation, audience, has_workspace=workspace is not None)
        self._blocks = _Blocks(handle, timeout, report) if handle else None
        self._stacks = StackFetcher(workspace, timeout, budget) if workspace else None
        self.runtime = self._blocks.runtime if self._blocks else None
        # A subagent is not shown the avatar, which is its parent's.
        if propose is None and self._settings.fixed_audience == "subagent":
            propose = False
        # Reviews hold notes, and reasons that were given in other conversations.
        private = make_member_tools(handle, False, review, timeout) if handle else []
        if workspace and memory is not False:
            private += memory_tools(workspace, timeout)
        self._unsaid_warnings: list[str] = []
        if audience is None:
            self._unsaid_warnings = _warnings_of_no_audience(handle, workspace, private)
        self.private_tools: list[Tool] = []
        if self._settings.fixed_audience in ("private", None):
            self.private_tools = list(map(self._only_in_private, private))
        self.public_tools = make_member_tools(handle, propose, False, timeout) if handle else []
        self.tools = self.public_tools + self.private_tools

    @property
    def has_mixed_audiences(self) -> bool:
        """Whether some runs may be private, and others not."""
        return self._settings.fixed_audience is None

    @property
    def agent_id(self) -> str | None:
        return self._blocks.agent_id if self._blocks else None

    @property
    def offered_emotions(self) -> tuple[str, ...]:
        return self._blocks.offered_emotions if self._blocks else ()

    def start(self, context: object = None, *, reports: bool = True) -> Run:
        """`context` is what the framework says of the run, for the options that are functions."""
        with suppress(IndexError):  # Of runs that start at once, only one gets the warning.
            _log.warning("%s", self._unsaid_warnings.pop())
        setting = self._settings.choose(context)
        return Run(self, context, setting, reports=reports and setting.is_known)

    def catch_up(self, setting: RunSetting, record: Sequence[Told]) -> Delivery:
        _check_audience(setting, record)
        block = None
        if self._blocks and setting.has_block:
            block = self._blocks.fetch(setting.conversation, setting.block_audience)
        stack = None
        if self._stacks:
            stack = self._stacks.fetch(setting.audience, block.view if block else None)
        return deliver(record, block, stack, is_private=setting.is_private)

    async def catch_up_async(self, setting: RunSetting, record: Sequence[Told]) -> Delivery:
        _check_audience(setting, record)
        block = None
        if self._blocks and setting.has_block:
            block = await self._blocks.fetch_async(setting.conversation, setting.block_audience)
        stack = None
        if self._stacks:
            stack = await self._stacks.fetch_async(setting.audience, block.view if block else None)
        return deliver(record, block, stack, is_private=setting.is_private)

    def acknowledge(self, delivery: Delivery) -> None:
        """A model that was sent this has answered, so its notices and notes need not be shown again."""
        if self._blocks:
            self._blocks.acknowledge(delivery.notice_ids)
        if self._stacks and delivery.stack:
            self._stacks.acknowledge(delivery.stack)

    async def acknowledge_async(self, delivery: Delivery) -> None:
        if self._blocks:
            await self._blocks.acknowledge_async(delivery.notice_ids)
        if self._stacks and delivery.stack:
            await self._stacks.acknowledge_async(delivery.stack)

    def _only_in_private(self, tool: Tool) -> Tool:
        """All runs share a tool, so each call asks which run makes it. If that is unknown, it is refused."""

        @wraps(tool)
        def checked(*arguments: Any, **named: Any) -> str:
            run = _calling.get()
            audience = run.setting.audience if run and run._runs is self else self._settings.fixed_audience
            return tool(*arguments, **named) if audience == "private" else NOT_PRIVATE

        return checked


def _check_audience(setting: RunSetting, record: Sequence[Told]) -> None:
    check_audience(setting.audience, was_private=any(told.is_private for told in record))


def _warnings_of_no_audience(
    member: Handle | None, workspace: Workspace | None, private_tools: list[Tool]
) -> list[str]:
    """One warning, or none if a private run would get nothing more."""
    left_out = []
    if workspace:
        left_out.append("the relationship and memory layers (USER.md, MEMORY.md and the notes)")
    if workspace or (member and has_captain(member)):
        left_out.append("the Captain's notes, which wait for a private run")
    if private_tools:
        left_out.append("the tools " + ", ".join(tool.__name__ for tool in private_tools))
    if not left_out:
        return []
    return [
        f"no `audience` is given, so each run is a group's. Left out: {'; '.join(left_out)}. "
        'If only the agent\'s own user reads its runs, pass audience="private". '
        'Otherwise pass audience="group", or a function that chooses for each run.'
    ]


class _Blocks(BlockFetcher):
    """It also keeps what the blocks say of the member."""

    def __init__(self, member: Handle, timeout: float, report: bool | Runtime) -> None:
        super().__init__(member, timeout)
        self.runtime = choose_runtime(member, report)
        # A `Client` learns its member's id from its first block.
        local = find_local_transport(member)
        self.agent_id = local.self_id if local else None
        # As of the latest block. A model that was told to tag may go on doing so while the service is down.
        self.offered_emotions: tuple[str, ...] = ()

    def _view(self, conversation: str | None, audience: BlockAudience | None) -> SelfView:
        if self.runtime:
            settle(self.runtime, self.member)
        view = super()._view(conversation, audience)
        self.agent_id = view.self_id
        self.offered_emotions = view.projection.emotions if view.projection else ()
        return view


class Run:
    """It starts as thinking. Threads may share it, and only its fetches wait."""

    def __init__(self, runs: Runs, context: object, setting: RunSetting, *, reports: bool) -> None:
        self._runs = runs
        self._context = context
        self.setting = setting
        self._lock = RLock()
        self._runtime = runs.runtime if reports else None
        self._turn: ReportedTurn | None = None
        self._state = "thinking"
        self._mouth_active = False
        self._tools = 0
        self._record: Sequence[Told] = ()
        self.has_ended = False
        self._send()

    @property
    def emotions(self) -> Emotions | None:
        """None unless the agent is told to tag its replies, or was earlier in this conversation."""
        return choose_emotions(self._runs.offered_emotions, (told.text for told in self._record))

    @property
    def is_private(self) -> bool:
        return self.setting.is_private

    def offers_private_tools(self, record: Sequence[Told]) -> bool:
        """A conversation keeps the tools that it began with, even if it becomes private later."""
        return self.is_private and (not record or record[0].is_private)

    def catch_up(self, record: Sequence[Told]) -> Delivery:
        """What to add, before a model call, to a conversation that has been told `record`.

        Raises `RefusedError` if the conversation was private, and this run is not.
        """
        self._record = record
        delivery = self._runs.catch_up(self.setting, record)
        self._send()  # The member's id may be known only now.
        return delivery

    async def catch_up_async(self, record: Sequence[Told]) -> Delivery:
        self._record = record
        delivery = await self._runs.catch_up_async(self.setting, record)
        self._send()
        return delivery

    def report(self, state: str, *, mouth_active: bool = False) -> None:
        with self._lock:
            if self._turn and state == self._state and mouth_active == self._mouth_active:
                return  # Most chunks of a stream change nothing.
            self._state = state
            self._mouth_active = mouth_active
            self._send()

    def show(self, intent: str) -> None:
        """Put an emotion on the face, and leave the state as it is."""
        self._send(intent)

    def note_reply(self, text: str) -> None:
        """The model has finished a `text`, given here with its tags."""
        self.report("responding")
        self.hand_over(text)

    def hand_over(self, text: str) -> None:
        """Give a finished `text` to the option `on_reply`."""
        try:
            if self._runs.on_reply:
                self._runs.on_reply(self._context, text)
        except Exception:
            _log.exception("`on_reply` failed")

    def start_thinking(self) -> None:
        """Before a model call, when no tool runs any more."""
        with self._lock:
            self._tools = 0
            self.report("thinking")

    def start_tool(self) -> None:
        with self._lock:
            self._tools += 1
            self.report("working")

    def end_tool(self) -> None:
        """The agent thinks again once the last of its tools has ended."""
        with self._lock:
            self._tools -= 1
            if self._tools <= 0:
                self.start_thinking()

    @contextmanager
    def calling_tools(self) -> Iterator[None]:
        """Tools that are called in this block, or in a copy of its context, have the run's audience."""
        before = _calling.set(self)
        try:
            yield
        finally:
            _calling.reset(before)

    @contextmanager
    def working(self) -> Iterator[None]:
        self.start_tool()
        try:
            with self.calling_tools():
                yield
        finally:
            self.end_tool()

    def end(self, error: BaseException | None = None) -> None:
        """Blocked after an `Exception`, and otherwise idle. Only the first ending counts."""
        self._end_as("blocked" if isinstance(error, Exception) else "idle")

    def pause(self) -> None:
        """End as waiting for a person. That lasts until the conversation's next run, in any process.

        That is a LangGraph interrupt, pydantic-ai's `DeferredToolRequests`, or the SDK's `interruptions`.
        """
        self._end_as("waiting")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.end(error)

    def _end_as(self, state: str) -> None:
        with self._lock:
            self.report(state)
            self.has_ended = True

    def _send(self, intent: str | None = None) -> None:
        runtime = self._runtime
        agent_id = self._runs.agent_id
        with self._lock:
            if runtime and agent_id and not self.has_ended:
                self._turn = self._turn or start_reporting(runtime, agent_id, self.setting.conversation)
                self._turn.report(self._state, mouth_active=self._mouth_active, intent=intent)


@cache
def warn_of_version(library: str, loss: str) -> None:
    """Once, when a part of a framework that is not public has gone. The turn goes on without it."""
    _log.warning("this version of %s lacks a hook that selfperception uses, so %s", library, loss)
