"""The options that every integration takes."""

from __future__ import annotations

import inspect
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypedDict, TypeVar, cast
from uuid import UUID

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.arguments import AUDIENCES as BLOCK_AUDIENCES
from selfperception.arguments import Audience as BlockAudience
from selfperception.arguments import validate_choice, validate_conversation
from selfperception.handles.runtime.handle import Runtime
from selfperception.integrations.block_fetcher import Handle
from selfperception.workspace.layers import AUDIENCES, Audience
from selfperception.workspace.workspace import Workspace

ConversationId = str | int | UUID
ConversationOption = ConversationId | Callable[[Any], ConversationId] | None
AudienceOption = Audience | Callable[[Any], Audience] | None
OnReply = Callable[[Any, str], object]
T = TypeVar("T")

_log = logging.getLogger("selfperception")


class Options(TypedDict, total=False):
    """The keyword arguments of every integration.

    - `audience`: who reads a run. It is "group" by default. Only a "private" run gets the relationship and
      memory layers, the Captain's notes, and the tools for memory and reviews.
    - `conversation`: the id under which a run has its own state. It may be text, an integer or a `UUID`.
    - `report`: reports each run's states. Give True in process, or a `Runtime` beside a `Client`, whose
      reports begin after its first block.
    - `on_reply`: is called with the run's context and each text as the model wrote it, with any tag. It
      runs inside the turn, and an exception in it is logged.
    - `propose`: whether the model gets the tool `propose_appearance`. It does, except with `Crew.solo`.
    - `review`: gives a Counselor or an Architect the tools to list joint reviews, sign and object.
    - `workspace`: adds its stack, of at most `budget` characters. A private run also gets the tools `recall`
      and `remember`, unless `memory` is False.
    - `timeout`: the seconds to wait for the block, the stack or a tool.

    `audience` and `conversation` are each a value, or a function of the run's context. If either function
    fails, the run is not private. If that of `conversation` fails, it also gets no block and is not reported.
    """

    audience: AudienceOption
    conversation: ConversationOption
    report: bool | Runtime
    on_reply: OnReply | None
    propose: bool | None
    review: bool
    workspace: Workspace | None
    budget: int | None
    memory: bool | None
    timeout: float


class RunSetting(NamedTuple):
    """Where one run takes place."""

    conversation: str | None
    audience: Audience
    is_known: bool = True  # False if the function for the conversation has failed.

    @property
    def is_private(self) -> bool:
        return self.audience == "private"

    @property
    def has_block(self) -> bool:
        """A subagent is not shown the avatar, which is its parent's."""
        return self.is_known and self.audience != "subagent"

    @property
    def block_audience(self) -> BlockAudience:
        return "private" if self.is_private else "group"


class SettingChooser:
    """The options `conversation` and `audience`. Each is a value, or a function of a run's context.

    One agent may serve many people, so a run is a group's unless the program says otherwise.
    """

    def __init__(
        self, conversation: ConversationOption, audience: AudienceOption, *, has_workspace: bool
    ) -> None:
        self._read_audience = partial(audience_among, has_workspace=has_workspace)
        self._conversation = _validate_option(conversation, _read_conversation)
        self._audience = _validate_option(audience, self._read_audience)

    @property
    def fixed_audience(self) -> Audience | None:
        """The audience of every run, or None if that depends on the run."""
        if self._audience is None:
            return "group"
        if callable(self._audience):
            return None
        if self._audience == "private" and callable(self._conversation):  # A run for which that fails is not.
            return None
        return cast(Audience, self._audience)

    def choose(self, context: object) -> RunSetting:
        try:
            conversation = _evaluate_option(self._conversation, context, _read_conversation)
        except Exception as error:
            _log.warning("this run has no block and is not reported: `conversation` failed: %r", error)
            return RunSetting(None, self.fixed_audience or "group", is_known=False)
        try:
            audience = _evaluate_option(self._audience, context, self._read_audience)
        except Exception as error:
            _log.warning("this run's audience is taken to be a group: `audience` failed: %r", error)
            audience = "group"
        return RunSetting(conversation, audience or "group")


def audience_among(given: object, *, has_workspace: bool) -> Audience:
    """A subagent gets no block, so only a stack can be for one."""
    return validate_choice(AUDIENCES if has_workspace else BLOCK_AUDIENCES, given, "audience")


def read_sources(member: object, workspace: object) -> tuple[Handle | None, Workspace | None]:
    """A workspace may stand in the member's position. At least one of the two is returned."""
    if not isinstance(workspace, Workspace | None):
        raise InputError(Problem(f"{quoted(workspace)} is not a Workspace", "Give Workspace(folder)."))
    if isinstance(member, Workspace):
        if workspace is not None:
            raise InputError(Problem("two workspaces are given", "Beside `workspace`, give a member."))
        return None, member
    if not isinstance(member, Handle):
        hint = "Get one from Crew.member, Crew.solo or Client, or give a Workspace."
        raise InputError(Problem(f"{quoted(member)} is not a member's handle", hint))
    return member, workspace


def _validate_option(option: Any, read: Callable[[object], T]) -> Any:
    if inspect.iscoroutinefunction(option):
        raise InputError(Problem("a conversation or an audience cannot come from an async function"))
    if option is None or callable(option):
        return option
    return read(option)


def _evaluate_option(option: Any, context: object, read: Callable[[object], T]) -> T | None:
    if option is None:
        return None
    if callable(option):
        return read(option(context))
    return read(option)


def _read_conversation(given: object) -> str | None:
    if given is None:  # It would stand for the member's own state.
        raise InputError(Problem("the function gave no conversation"))
    return validate_conversation(str(given) if type(given) is int or isinstance(given, UUID) else given)
