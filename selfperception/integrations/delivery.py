"""What one model call adds to its conversation, from a service and a workspace that may be slow or down."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from selfperception.handles.messages import Told, remove_marks
from selfperception.integrations.block_fetcher import FetchedBlock
from selfperception.integrations.stack_fetcher import FetchedStack
from selfperception.projector.sections import BLOCK, find_sections
from selfperception.projector.stack_updates import has_stack
from selfperception.projector.updates import write_update, write_withdrawal

_log = logging.getLogger("selfperception")


@dataclass(frozen=True)
class Delivery:
    """`new` is the text to add, if there is any. `record` is all that the call must hold, `new` included."""

    new: Told | None
    record: tuple[Told, ...]
    notice_ids: Sequence[str]
    stack: FetchedStack | None

    def is_in(self, sent: Iterable[object]) -> bool:
        """Whether the latest text is among those that go to a model. Other middleware may have dropped it."""
        if not self.record:
            return True
        latest = self.record[-1].text
        if any(latest in text for text in sent if isinstance(text, str)):
            return True
        _log.warning("a model call lacks its block or stack: something that runs later has replaced it")
        return False


def deliver(
    record: Sequence[Told], block: FetchedBlock | None, stack: FetchedStack | None, *, is_private: bool
) -> Delivery:
    """What could not be read adds nothing, and a later call catches up."""
    told = [entry.text for entry in record]
    now = ""
    notice_ids: Sequence[str] = ()
    if block and block.view:
        now = block.view.block
        notice_ids = block.view.ids_to_acknowledge()
    if stack and stack.is_current:
        now = stack.text  # It ends with as much of the block as fits.
        notice_ids = stack.notice_ids
    elif stack and not has_stack(told):
        now = stack.text + now
    now = remove_marks(now)  # In a file, one would pass for the start of another text of ours.
    texts = [write_update(now, told)]
    if block and _is_gone(block, now):
        texts.append(write_withdrawal(told))
    text = "\n".join(filter(None, texts))
    if not text:
        return Delivery(None, tuple(record), notice_ids, stack)
    new = Told(text, is_private)
    return Delivery(new, (*record, new), notice_ids, stack)


def _is_gone(block: FetchedBlock, now: str) -> bool:
    """Whether the agent has no block, or its stack has no room for it."""
    if block.view:
        return not find_sections(now, BLOCK)
    return block.is_outside_rollout
