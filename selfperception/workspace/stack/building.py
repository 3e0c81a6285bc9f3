"""A stack, and a delegation brief, from what was read. Nothing here touches a file or the clock."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from avatar_dsl.errors import InputError, Problem
from selfperception.arguments import validate_number
from selfperception.workspace.capabilities import Capability, listing
from selfperception.workspace.layers import GUARDED, OLDER_MEMORY, PRIVATE, SETTINGS
from selfperception.workspace.markers import defused, enclosed, label
from selfperception.workspace.parts import LeftOut, Part, size, tidy
from selfperception.workspace.stack.budget import BudgetClaim, boundaries_that_fit, fitted, least_limit
from selfperception.workspace.stack.compact import marked_spans, short_form
from selfperception.workspace.stack.reading import Reading
from selfperception.workspace.stack.topology import MAX_LABEL, Situation, Tail, build_tail, tail_room

if TYPE_CHECKING:
    from selfperception.crew.records import SelfView

BUDGET = 60_000
COMPACT_BUDGET = 10_000
MIN_BUDGET = 1000  # With less, a stack cannot say what it lacks.
MAX_BUDGET = 10_000_000
MAX_TASK = 20_000

_LONGER_NOTICE = 100  # A cut that moves may need more markers, and longer line numbers.
_OPENING = "Your self-model follows, layer by layer. Where layers disagree, the boundaries win.\n\n"
_SHORT_OPENING = "The short form of your self-model follows. Where layers disagree, the boundaries win.\n\n"


@dataclass(frozen=True)
class Stack:
    """An agent's self-model, for its prompt. Get one from `Workspace.build` or `Workspace.handoff`.

    `prefix` stays the same until a file or the day changes, so a provider can cache it. `tail` changes with
    each message. `left_out` lists what was cut or refused, and `warnings` are for the operator. Acknowledge
    the `notice_ids` to the member once the model has answered. `note_ids` are the proposals whose Captain's
    notes it shows, for `Workspace.acknowledge`.
    """

    prefix: str
    tail: str
    left_out: tuple[LeftOut, ...]
    warnings: tuple[str, ...]
    notice_ids: tuple[str, ...] = ()
    note_ids: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        """The whole stack: `prefix`, then `tail`."""
        return self.prefix + self.tail

    def __str__(self) -> str:
        return self.text


def check_budget(budget: object) -> int:
    return validate_number(MIN_BUDGET, MAX_BUDGET, budget, "the budget")


def build(
    reading: Reading,
    situation: Situation,
    budget: int,
    *,
    compact: bool = False,
    tools: Sequence[Capability] = (),
    view: SelfView | None = None,
    fill: bool = False,
) -> Stack:
    """`fill` is for a stack that is given only once, so that no cache needs its prefix to stay the same.

    The prefix then takes the room that the tail leaves, and the short form keeps all the rules that fit.
    """
    listed, left_out = listing("tools", tools)
    older = Part("memory", OLDER_MEMORY, OLDER_MEMORY, reading.older_memory)
    parts = _to_show([*reading.parts, listed, older])
    if compact:
        opening = _SHORT_OPENING
        claims = [BudgetClaim(part, short_form(part)) for part in parts]
    else:
        opening = _OPENING
        claims = [BudgetClaim(part, part.whole) for part in parts]
    refused = reading.refused + left_out

    room = _room_for_tail(claims, budget, opening)
    tail = build_tail(situation, reading.edits, view, room, reading.notes)
    if fill:
        room = len(tail.text)
    limit = budget - len(opening) - room
    if fill and compact:
        claims = _with_more_rules(claims, refused, limit)
    prefix, left_out = fitted(claims, refused, limit)

    warnings = []
    if not (parts or left_out or reading.is_partly_loaded):
        warnings.append("the folder has no text in any of a workspace's files, such as SOUL.md")
    left_out += tail.left_out
    warnings += _warnings(reading, claims, left_out)
    return Stack(opening + prefix, tail.text, tuple(left_out), tuple(warnings), tail.notice_ids)


def brief(reading: Reading, situation: Situation, budget: int, task: str, parent: str) -> Stack:
    """The boundaries are whole, or there is no brief."""
    if not isinstance(task, str) or not task.strip() or len(task) > MAX_TASK:
        raise InputError(Problem(f"a task is needed, as text of at most {MAX_TASK:,} characters"))
    if not isinstance(parent, str) or not parent.strip() or len(parent) > MAX_LABEL:
        raise InputError(Problem(f"the parent's name must be text of 1 to {MAX_LABEL} characters"))
    opening = "You are a subagent. Do the task below, keep to your parent's boundaries, and report back.\n\n"
    opening += enclosed("handoff", f"parent: {label(parent)}\ntask:\n{defused(tidy(task.strip()))}") + "\n"
    tail = Tail()
    if "topology" in reading.layers:
        tail = build_tail(situation, (), None, tail_room(budget))
    claims = [BudgetClaim(part, part.whole) for part in _to_show(reading.parts)]
    room = budget - len(opening) - len(tail.text)
    text, left_out = fitted(claims, reading.refused, room, ["boundaries"])
    for gap in left_out:
        if gap.layer == "boundaries":
            hint = "Raise the budget." if gap.cause == "budget" else None
            raise InputError(Problem(f"a brief holds the boundaries in full. {gap.source}: {gap.what}", hint))
    if len(text) > room:
        raise InputError(Problem("the task does not fit in the budget"))
    left_out += tail.left_out
    warnings = _warnings(reading, claims, left_out)
    if not any(claim.part.layer == "boundaries" for claim in claims):
        warnings.append("the brief has no boundaries: AGENTS.md is missing or empty")
    warnings += [f"the brief holds the private {layer} layer" for layer in PRIVATE if layer in reading.layers]
    return Stack(opening + text, tail.text, tuple(left_out), tuple(warnings))


def _room_for_tail(claims: Sequence[BudgetClaim], budget: int, opening: str) -> int:
    """The tail gives up room if that keeps the boundaries whole. Only the files and the budget decide."""
    boundaries = [claim for claim in claims if claim.part.layer == "boundaries"]
    left = budget - len(opening) - least_limit(boundaries)
    if boundaries and left >= tail_room(MIN_BUDGET):
        return min(left, tail_room(budget))
    return tail_room(budget)


def _with_more_rules(
    claims: Sequence[BudgetClaim], refused: Sequence[LeftOut], limit: int
) -> list[BudgetClaim]:
    """The short form, with each boundary file whole if it fits. Spare room goes to boundaries, then identity.

    A file whose author has marked its short form keeps to that.
    """
    guarded = [claim.part for claim in claims if claim.part.layer in GUARDED]
    unmarked = [part for part in guarded if not marked_spans(part)]
    unmarked.sort(key=lambda part: part.layer != "boundaries")
    wanted = {claim.part: claim.wanted for claim in claims}
    for claim in boundaries_that_fit([BudgetClaim(part, part.whole) for part in unmarked], limit):
        wanted[claim.part] = claim.wanted
    text, _ = fitted([BudgetClaim(claim.part, wanted[claim.part]) for claim in claims], refused, limit)
    spare = limit - len(text) - _LONGER_NOTICE
    for part in unmarked:
        longer = part.extended(wanted[part], part.whole, spare)
        spare -= size(longer) - size(wanted[part])
        wanted[part] = longer
    return [BudgetClaim(claim.part, wanted[claim.part]) for claim in claims]


def _to_show(parts: Sequence[Part]) -> list[Part]:
    """CLAUDE.md is often a copy of AGENTS.md, so a layer's rules are shown once."""
    shown = []
    rules: set[str] = set()
    for part in parts:
        if part.layer == "boundaries":
            if part.text in rules:
                continue
            rules.add(part.text)
        if part.text:
            shown.append(part)
    return shown


def _warnings(reading: Reading, claims: Sequence[BudgetClaim], left_out: Sequence[LeftOut]) -> list[str]:
    # The short form leaves things out because it was asked to.
    warnings = [f"left out of {gap.layer}: {gap}" for gap in left_out if gap.cause != "compact"]
    warnings += [
        f"{label(edit.file)} is not as approved, so the approved text is used: {edit.state}"
        for edit in reading.edits
    ]
    warnings += [f"{SETTINGS} adds {label(path)}, and there is no such file" for path in reading.absent]
    return warnings + [
        f"{label(claim.part.name)} holds what reads as one of our markers; its brackets were made round"
        for claim in claims
        if any(_imitates_a_marker(claim.part, *span) for span in claim.kept)
    ]


def _imitates_a_marker(part: Part, start: int, end: int) -> bool:
    return defused(part.text[start:end]) != part.text[start:end]
