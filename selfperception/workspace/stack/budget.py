"""The stable layers, fitted into a number of characters.

An agent without its memory is forgetful, but one without its rules is dangerous. So those are cut last.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from avatar_dsl.caching import cached_property
from selfperception.workspace.layers import GUARDED, LAYERS, OLDER_MEMORY, Layer
from selfperception.workspace.markers import enclosed
from selfperception.workspace.parts import LeftOut, Part, Span, minus, size
from selfperception.workspace.stack.compact import short_form

_LEFT_OUT = "Not shown above. Do not take it to be empty, and say so if you may need it.\n"
_LEAST_NOTICE = 330
_MOST_NOTICE = 2000
_MOST_NAMED = 5  # Of the files that are refused, and the descriptions that are too long.
_SUMMARY = 90  # The most characters of the notice's shortest form.
_MARKERS = 60  # About what a part's markers take. The last check of the length is exact.


@dataclass(eq=False)
class BudgetClaim:
    """What a part would show if there were room, and what it was given."""

    part: Part
    wanted: list[Span]
    kept: list[Span] = field(default_factory=list)

    @cached_property
    def need(self) -> int:
        return self._cost(self.wanted)

    @property
    def used(self) -> int:
        return self._cost(self.kept)

    @cached_property
    def essentials(self) -> list[Span]:
        """What a cut spares for longest. A file's red lines are often at its end."""
        if self.part.layer in GUARDED and self.wanted == self.part.whole:
            return short_form(self.part)
        return self.wanted

    def take(self, room: int) -> None:
        room -= _MARKERS
        if size(self.wanted) <= room:
            self.kept = list(self.wanted)
        elif size(self.essentials) <= room:
            self.kept = self.part.extended(self.essentials, self.wanted, room - size(self.essentials))
        else:
            self.kept = self.part.within(self.essentials, room)

    def left_out(self) -> list[LeftOut]:
        omissions = []
        cut = minus(self.wanted, self.kept)
        if cut:
            omissions.append(self.part.without(cut, "budget"))
        unwanted = minus(self.part.whole, self.wanted)
        if unwanted:
            omissions.append(self.part.without(unwanted, "compact"))
        return omissions

    def _cost(self, spans: Sequence[Span]) -> int:
        if not spans:
            return 0
        return size(spans) + _MARKERS


def boundaries_that_fit(claims: Sequence[BudgetClaim], limit: int) -> list[BudgetClaim]:
    """The boundary files that can be shown uncut. An earlier file goes before a later one."""
    chosen: list[BudgetClaim] = []
    room = limit - least_limit([])
    for claim in claims:
        if claim.part.layer != "boundaries" or size(claim.wanted) > room:
            continue
        length = len(claim.part.shown(claim.wanted))
        if length <= room:
            chosen.append(claim)
            room -= length
    return chosen


def least_limit(boundaries: Sequence[BudgetClaim]) -> int:
    """The room for these boundary files uncut, and for the shortest notice of all that is left out."""
    text = "".join(claim.part.shown(claim.wanted) for claim in boundaries)
    return len(enclosed("boundaries", "") + "\n") + len(text) + _LEAST_NOTICE


def fitted(
    claims: Sequence[BudgetClaim], refused: Sequence[LeftOut], limit: int, first: Collection[Layer] = GUARDED
) -> tuple[str, list[LeftOut]]:
    """The layers and the notice of what is not in them.

    Room goes to the boundary files that fit uncut, then to the line on older memory, then to the rest of the
    `first` layers, and last to the other layers.
    """
    uncut = boundaries_that_fit(claims, limit)
    spare = limit - least_limit(uncut)
    for claim in claims:
        # In a tiny budget, the line would take all the room of the first layers.
        if claim.part.kind == OLDER_MEMORY and claim.need + _MARKERS <= min(spare, limit // 4):
            uncut.append(claim)
            spare -= claim.need + _MARKERS
    for claim in uncut:
        claim.kept = list(claim.wanted)
    others = [claim for claim in claims if claim not in uncut]
    ahead = [claim for claim in others if claim.part.layer in first]
    behind = [claim for claim in others if claim.part.layer not in first]
    notice_room = _notice_room(ahead, spare, limit)
    room = limit + len(claims) * _MARKERS
    while True:
        left = room - _share(ahead, room)
        if any(_is_cut(claim, limit) for claim in ahead):
            left = 0
        _share(behind, left)
        left_out = list(refused)
        for claim in claims:
            left_out += claim.left_out()
        left_out.sort(key=lambda gap: (gap.cause == "compact", gap.layer not in first))
        text = "".join(_layer(layer, claims) for layer in LAYERS) + _notice(left_out, notice_room)
        used = sum(claim.used for claim in others)
        if len(text) <= limit or not used:
            return text, left_out
        room = used - (len(text) - limit)


def _is_cut(claim: BudgetClaim, limit: int) -> bool:
    """A line that is longer than the whole limit does not count, since it could never be shown."""
    return size(claim.kept) < size(claim.part.without_lines_over(claim.wanted, limit))


def _notice_room(ahead: Sequence[BudgetClaim], spare: int, limit: int) -> int:
    """`spare` is what the uncut parts and the shortest notice leave.

    The notice is shortened if that saves the parts `ahead` from a cut.
    """
    needed = sum(claim.need + _MARKERS for claim in ahead)
    if needed <= spare:
        spare -= needed
    return max(_LEAST_NOTICE, min(_LEAST_NOTICE + spare, limit // 5, _MOST_NOTICE))


def _share(claims: Sequence[BudgetClaim], room: int) -> int:
    """Share out the room, and return how much of it is used."""
    # The line on older memory is of use only whole, and is needed most when room is short.
    older = [claim for claim in claims if claim.part.kind == OLDER_MEMORY]
    _divide(older, room, ())
    others = [claim for claim in claims if claim.part.kind != OLDER_MEMORY]
    _divide(others, room - sum(claim.used for claim in older), ("layer", "kind", "name"))
    left = room - sum(claim.used for claim in claims)
    # Room that one part cannot use, as when its next line is very long, goes to another.
    for claim in claims:
        if claim.kept != claim.wanted:
            before = claim.kept
            left += claim.used
            claim.take(left)
            claim.kept = max(before, claim.kept, key=size)
            left -= claim.used
    return room - left


def _divide(claims: Sequence[BudgetClaim], room: int, by: Sequence[str]) -> None:
    """Equal shares. The smallest need is met first, and what it leaves goes to the others."""
    if not by:
        for claim in claims:
            claim.take(room // len(claims))
        return
    groups: dict[str, list[BudgetClaim]] = {}
    for claim in claims:
        groups.setdefault(getattr(claim.part, by[0]), []).append(claim)
    by_need = sorted(groups.values(), key=lambda group: sum(claim.need for claim in group))
    for done, group in enumerate(by_need):
        _divide(group, room // (len(groups) - done), by[1:])
        room -= sum(claim.used for claim in group)


def _layer(layer: Layer, claims: Sequence[BudgetClaim]) -> str:
    body = "".join(claim.part.shown(claim.kept) for claim in claims if claim.part.layer == layer)
    if not body:
        return ""
    return enclosed(layer, body) + "\n"


def _notice(left_out: Sequence[LeftOut], room: int) -> str:
    """Every item with its names, as far as there is room; else without them; else a count by layer."""
    if not left_out:
        return ""
    room -= len(enclosed("left out", _LEFT_OUT)) + 1
    named, unnamed = _choose_named(left_out)
    lines = [f"- {gap.source}: {gap.what}\n" for gap in named]
    spare = room - sum(map(len, lines))
    summary_room = _SUMMARY if unnamed else 0
    if spare >= summary_room:
        spare -= summary_room
        for index, gap in enumerate(named):
            full_line = f"- {gap}\n"
            growth = len(full_line) - len(lines[index])
            if growth <= spare:
                lines[index] = full_line
                spare -= growth
    else:
        while lines and spare < _SUMMARY:
            spare += len(lines.pop())
    rest = named[len(lines) :] + unnamed
    if rest:
        count = f"{len(rest):,}"
        if lines:
            count += " more"
        layers = ", ".join(dict.fromkeys(gap.layer for gap in rest))
        lines.append(f"- all or part of {count} in: {layers}\n")
    return enclosed("left out", _LEFT_OUT + "".join(lines)) + "\n"


def _choose_named(left_out: Sequence[LeftOut]) -> tuple[list[LeftOut], list[LeftOut]]:
    """Those that may get a line of their own, and those that are only counted."""
    named = []
    unnamed = []
    faults = 0
    for gap in left_out:
        is_fault = gap.cause in ("refused", "length")
        if is_fault:
            faults += 1
        if is_fault and faults > _MOST_NAMED:
            unnamed.append(gap)
        else:
            named.append(gap)
    return named, unnamed
