"""The steps of `Member.turn`. Only `begin` and `end` wait for the service."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError
from selfperception.arguments import (
    Audience,
    validate_audience,
    validate_conversation,
    validate_messages,
    validate_told,
)
from selfperception.crew.records import SelfView
from selfperception.crew.refusals import RefusedError
from selfperception.handles import message_lists
from selfperception.handles.messages import Told, check_audience
from selfperception.projector.updates import holds_private_text, write_update, write_withdrawal

if TYPE_CHECKING:
    from selfperception.handles.member import MemberTransport

# Any other refusal is a mistake in the program, such as a wrong token.
_PASSING_REFUSALS = ("outside_rollout", "busy", "rate_limited", "request_timeout")

_log = logging.getLogger("selfperception")


class MemberTurn:
    def __init__(
        self,
        transport: MemberTransport,
        messages: list[Any] | None,
        told: Sequence[str] | None,
        report: bool,
        conversation: str | None,
        audience: Audience | None,
    ) -> None:
        if messages is not None and told is not None:
            raise InputError(Problem("give messages or told, not both"))
        self._wants_whole_block = messages is None and told is None
        if audience is None and not self._wants_whole_block:
            audience = "group"
        self._transport = transport
        self._messages = messages
        self._reports = report
        self._conversation = validate_conversation(conversation)
        self._audience = validate_audience(audience, conversation)
        self._told = self._read_told(told)
        self._view: SelfView | None = None
        self._is_outside_rollout = False
        self._notice_ids: list[str] = []

    def begin(self) -> None:
        has_reported = False
        try:
            self._report("responding")
            has_reported = True
            self._view = self._transport.view(self._conversation, self._audience)
        except BaseException as error:
            if self._wants_whole_block or not _may_pass(error):
                if has_reported:
                    self.end(None)
                raise
            self._is_outside_rollout = isinstance(error, RefusedError) and error.code == "outside_rollout"
            _log.warning("this turn goes on without a fresh block: %s", error)

    def tell(self) -> str:
        """The text that the conversation lacks. If there is a list of messages, it is added there."""
        if self._messages is not None:
            message_lists.drop_unanswered_texts(self._messages)
            if not message_lists.awaits_reply(self._messages):
                return ""
        text = ""
        if self._view:
            text = write_update(self._view.block, self._told)
            self._notice_ids = self._view.ids_to_acknowledge()
        elif self._is_outside_rollout:
            text = write_withdrawal(self._told)
        if text and self._messages is not None:
            message_lists.add_text(self._messages, Told(text, self._audience == "private"))
        return text

    def end(self, error: BaseException | None) -> None:
        state = "idle"
        if isinstance(error, Exception):  # A cancelled turn is not a blocked agent.
            state = "blocked"
        try:
            self._report(state)  # First, since a turn whose end is not reported goes on being shown.
            if self._notice_ids and error is None:
                self._transport.acknowledge(self._notice_ids)
        except SelfPerceptionError as problem:
            # The reply is worth more than this: at worst, a notice is shown again.
            _log.warning("the end of a turn was not recorded: %s", problem)

    def _read_told(self, told: Sequence[str] | None) -> list[str]:
        if self._messages is not None:
            record = message_lists.read_record(validate_messages(self._messages))
            check_audience(self._audience, was_private=any(entry.is_private for entry in record))
            return [entry.text for entry in record]
        if told is None:
            return []
        texts = validate_told(told)
        check_audience(self._audience, was_private=holds_private_text(texts))
        return texts

    def _report(self, state: str) -> None:
        if self._reports:
            self._transport.report(state, self._conversation, self)


def _may_pass(error: BaseException) -> bool:
    """Whether a later turn may succeed, with no change to the program."""
    if isinstance(error, RefusedError):
        return error.code in _PASSING_REFUSALS
    return isinstance(error, SelfPerceptionError) and not isinstance(error, InputError)
