"""What all integrations do in one run of an agent: find its conversation, and report its states."""

from __future__ import annotations

import inspect
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import RLock
from typing import Any, Self, TypeVar
from uuid import UUID

from avatar_errors import InputError, Problem
from selfperception.agent.handles import local_transport_of
from selfperception.arguments import AUDIENCES, Audience, conversation_of, one_of
from selfperception.integrations.block_fetcher import UNKNOWN, BlockFetcher, FetchedBlock, Handle, Place
from selfperception.records import SelfView
from selfperception.runtime.handle import Runtime, runtime_for, settle
from selfperception.runtime.turn import Turn

ConversationId = str | int | UUID
ConversationOption = ConversationId | Callable[[Any], ConversationId] | None
AudienceOption = Audience | Callable[[Any], Audience] | None
OnReply = Callable[[Any, str], object]
T = TypeVar("T")

_log = logging.getLogger("selfperception")


class Runs(BlockFetcher):
    """One integration's options. It is shared by all the runs of its agent, which may overlap."""

    def __init__(
        self,
        member: Handle,
        timeout: float,
        place: Place = "instructions",
        *,
        report: bool | Runtime = False,
        conversation: ConversationOption = None,
        audience: AudienceOption = None,
        on_reply: OnReply | None = None,
    ) -> None:
        super().__init__(member, timeout, place)
        self.runtime = runtime_for(member, report)
        if on_reply is not None and (not callable(on_reply) or inspect.iscoroutinefunction(on_reply)):
            raise InputError(Problem("on_reply must be a function, and not an async one"))
        self.on_reply = on_reply
        self._conversation = _checked(conversation, _conversation_of)
        self._audience = _checked(audience, _audience_of)
        # A `Client` learns its member's id from its first block.
        self.agent_id = local.self_id if (local := local_transport_of(member)) else None
        # As of the latest block. A model that was told to tag may go on doing so while the service is down.
        self.is_tagging = False

    def start(self, context: object = None, *, reports: bool = True) -> Run:
        """`context` is what the framework says of the run, for the options that are functions."""
        try:
            conversation = _value(self._conversation, context, _conversation_of)
        except Exception as error:
            _log.warning("this run has no self-block and is not reported: `conversation` failed: %r", error)
            return Run(self, context, None, reports=False)
        try:
            audience = _value(self._audience, context, _audience_of)
        except Exception as error:
            _log.warning("this run's audience is taken to be a group: `audience` failed: %r", error)
            audience = "group"
        return Run(self, context, (conversation, audience), reports=reports)

    def _view(self, conversation: str | None, audience: Audience | None) -> SelfView:
        if self.runtime:
            settle(self.runtime)
        view = super()._view(conversation, audience)
        self.agent_id, self.is_tagging = view.self_id, bool(view.projection and view.projection.emotions)
        return view


class Run:
    """It starts as thinking. Threads may share it, and only its fetches wait."""

    def __init__(
        self, runs: Runs, context: object, where: tuple[str | None, Audience | None] | None, *, reports: bool
    ) -> None:
        """`where` is the conversation and the audience, or None if they are unknown."""
        self._runs, self._context, self._lock = runs, context, RLock()
        self._is_known, (self._conversation, self._audience) = where is not None, where or (None, None)
        self._runtime = runs.runtime if reports else None
        self._turn: Turn | None = None
        self._state, self._mouth_active, self._tools = "thinking", False, 0
        self.has_ended = False
        self._send()

    @property
    def is_tagging(self) -> bool:
        """Whether the agent is told to tag its replies."""
        return self._runs.is_tagging

    @property
    def reads_replies(self) -> bool:
        """If not, the model's output need not pass through the integration."""
        return bool(self.is_tagging or self._runtime)

    def fetch(self) -> FetchedBlock:
        if not self._is_known:
            return FetchedBlock(UNKNOWN)
        fetched = self._runs.fetch(self._conversation, self._audience)
        self._send()  # The member's id may be known only now.
        return fetched

    async def fetch_async(self) -> FetchedBlock:
        if not self._is_known:
            return FetchedBlock(UNKNOWN)
        fetched = await self._runs.fetch_async(self._conversation, self._audience)
        self._send()
        return fetched

    def report(self, state: str, *, mouth_active: bool = False) -> None:
        with self._lock:
            self._state, self._mouth_active = state, mouth_active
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
    def working(self) -> Iterator[None]:
        self.start_tool()
        try:
            yield
        finally:
            self.end_tool()

    def end(self, error: BaseException | None = None) -> None:
        """Blocked after an `Exception`, and otherwise idle. Only the first ending counts."""
        self._end_as("blocked" if isinstance(error, Exception) else "idle")

    def pause(self) -> None:
        """End as waiting for a person. That lasts until the conversation's next run, in any process."""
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
        runtime, agent_id = self._runtime, self._runs.agent_id
        with self._lock:
            if runtime and agent_id and not self.has_ended:
                self._turn = self._turn or runtime.turn(agent_id, conversation=self._conversation)
                self._turn.report(self._state, mouth_active=self._mouth_active, intent=intent)


@cache
def warn_of_version(library: str, loss: str) -> None:
    """Once, when a part of a framework that is not public has gone. The turn goes on without it."""
    _log.warning("this version of %s lacks a hook that selfperception uses, so %s", library, loss)


def _checked(option: Any, read: Callable[[object], T]) -> Any:
    if inspect.iscoroutinefunction(option):
        raise InputError(Problem("a conversation or an audience cannot come from an async function"))
    return option if option is None or callable(option) else read(option)


def _value(option: Any, context: object, read: Callable[[object], T]) -> T | None:
    return None if option is None else read(option(context) if callable(option) else option)


def _conversation_of(given: object) -> str | None:
    if given is None:  # It would stand for the member's own state and a private audience.
        raise InputError(Problem("the function gave no conversation"))
    return conversation_of(str(given) if type(given) is int or isinstance(given, UUID) else given)


def _audience_of(given: object) -> Audience:
    return one_of(AUDIENCES, given, "audience")
