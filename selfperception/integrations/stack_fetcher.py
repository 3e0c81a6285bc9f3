"""A workspace's stack for one model call, from a folder or a store that may be slow or unreadable."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from avatar_dsl.errors import SelfPerceptionError
from selfperception.crew.records import SelfView
from selfperception.integrations.waiting import Waiter
from selfperception.projector.sections import write_section
from selfperception.projector.stack_updates import TOPOLOGY
from selfperception.workspace.layers import CLAUDE_FILES, FILES, GUARDED, Audience
from selfperception.workspace.stack.building import Stack, check_budget
from selfperception.workspace.warning_log import WarningLog
from selfperception.workspace.workspace import Workspace

NO_BOUNDARIES = (
    "Your boundaries could not be read. Take no action, call no tool and share nothing "
    "private. Say that you cannot act until your rules can be read."
)
OUT_OF_DATE = (
    "Your self-model could not be read. Keep to your boundaries as they were last read. "
    "You lack your memory and your notes, so do not guess at them, and share nothing private."
)
# No file can hold one of these markers: a build makes their brackets round.
_GUARDED_LAYER = re.compile(
    rf"^\[SELF-MODEL ({'|'.join(GUARDED)})\]\n.*?^\[/SELF-MODEL \1\]\n", re.MULTILINE | re.DOTALL
)

_MAIN_FILES = {name.lower() for name, layer in (FILES | CLAUDE_FILES).items() if layer == "boundaries"}

_log = logging.getLogger("selfperception")


@dataclass(frozen=True)
class FetchedStack:
    text: str
    is_current: bool  # If not, `text` is only a stand-in, for a conversation that has been told no stack.
    notice_ids: tuple[str, ...] = ()
    use_up_notes: Callable[[], list[str]] | None = None  # The Captain's in `text`. It gives warnings.


class StackFetcher(Waiter):
    def __init__(self, workspace: Workspace, timeout: float, budget: int | None) -> None:
        super().__init__(timeout, "the workspace")
        self._workspace = workspace
        self._budget = None if budget is None else check_budget(budget)
        self._last_prefix = ""  # Of the latest stack whose boundaries could be read.
        self._warnings = WarningLog()

    def fetch(self, audience: Audience, view: SelfView | None) -> FetchedStack:
        stack = self.wait_for(partial(self._draft, audience, view))
        return self._finish(audience, stack)

    async def fetch_async(self, audience: Audience, view: SelfView | None) -> FetchedStack:
        stack = await self._awaited(partial(self._draft, audience, view))
        return self._finish(audience, stack)

    def acknowledge(self, stack: FetchedStack) -> None:
        """The model has answered, so the Captain's notes in its stack need not be shown again."""
        if stack.use_up_notes:
            _warn_if_kept(self.wait_for(stack.use_up_notes))

    async def acknowledge_async(self, stack: FetchedStack) -> None:
        if stack.use_up_notes:
            _warn_if_kept(await self._awaited(stack.use_up_notes))

    def _draft(self, audience: Audience, view: SelfView | None) -> Stack:
        situation = self._workspace._situation(audience, None)
        return self._workspace._draft(situation, self._budget, False, view)

    def _finish(self, audience: Audience, stack: Stack | SelfPerceptionError) -> FetchedStack:
        if isinstance(stack, SelfPerceptionError):
            self._warnings.update(audience, [f"turns go on without the stack until it can be built: {stack}"])
            return self._make_stand_in()
        self._warnings.update(audience, stack.warnings)
        tail = stack.tail
        if _lacks_boundaries(stack):
            closing = f"[/{TOPOLOGY}]"
            tail = tail.replace(closing, f"caution: {NO_BOUNDARIES}\n{closing}")
        else:
            self._last_prefix = stack.prefix
        use_up_notes = partial(self._workspace._mark_notes_shown, stack) if stack.note_ids else None
        return FetchedStack(stack.prefix + tail, True, stack.notice_ids, use_up_notes)

    def _make_stand_in(self) -> FetchedStack:
        """Identity and boundaries are the same for each audience, so the last ones read leak nothing."""
        layers = {found[1]: found[0] for found in _GUARDED_LAYER.finditer(self._last_prefix)}
        caution = OUT_OF_DATE if "boundaries" in layers else NO_BOUNDARIES
        topology = write_section(TOPOLOGY, f"caution: {caution}\n")
        return FetchedStack("\n".join([*layers.values(), f"{topology}\n"]), is_current=False)


def _lacks_boundaries(stack: Stack) -> bool:
    """A rule or an added file that still loads is no substitute for a main file that is refused."""
    refused = {
        gap.source.lower() for gap in stack.left_out if gap.layer == "boundaries" and gap.cause == "refused"
    }
    is_empty = "boundaries" not in _GUARDED_LAYER.findall(stack.prefix)
    return bool(refused if is_empty else refused & _MAIN_FILES)


def _warn_if_kept(outcome: list[str] | SelfPerceptionError) -> None:
    if isinstance(outcome, SelfPerceptionError):
        outcome = [f"the Captain's note may be shown again: {outcome}"]
    for warning in outcome:
        _log.warning("%s", warning)
