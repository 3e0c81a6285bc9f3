"""An agent's preferences are proposals, and the Captain decides (AD-727, rule 6)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, Literal

from sqlalchemy import Row, select, update

from avatar_dsl.allowed_emotions import ALLOWED
from avatar_dsl.declarations import prepare
from avatar_dsl.errors import InputError, Problem, quoted
from avatar_dsl.kind_rules import HEIGHT, KIND, height_in_range, is_default, refusal
from avatar_dsl.kinds import with_article
from avatar_dsl.look import resolve, whole_look
from avatar_dsl.profile import FIELDS, FIELDS_WITH_ART, LOOK, AppearanceProfile
from avatar_dsl.reported import DSL_FIELDS, UNKNOWN
from avatar_dsl.traits import BY_PROFILE_FIELD, EMOTION_MARKS
from selfperception.crew import audit, notices, rates
from selfperception.crew.appearance import fragments, looks
from selfperception.crew.appearance.own_skin import with_own_skin
from selfperception.crew.governance import rollout
from selfperception.crew.membership import members
from selfperception.crew.proposals.life_cycle import (
    MAX_LISTED,
    MAX_ROUNDS,
    Decision,
    add,
    proposal_row,
    record_decision,
    step,
    update_words,
)
from selfperception.crew.proposals.probos_objects import read_wish
from selfperception.crew.records import Change, Proposal, moment
from selfperception.crew.refusals import RefusedError, free_text, not_found
from selfperception.crew.store.database import Store, Tx
from selfperception.crew.store.tables import proposals

MAX_OPEN = 3


def propose(store: Store, self_id: str, changes: str | Mapping[str, Any], reason: str) -> Proposal:
    """The text is parsed, and a plug-in is loaded, before the write lock is taken."""
    with store.read() as tx:
        profile = _member_in_rollout(tx, self_id).profile
    prepare(profile.renderer)
    kind = profile.body.kind
    if isinstance(changes, Mapping):
        wish = read_wish(changes, profile)
        values = _parse_changes(wish.changes, profile)
        reason = free_text(reason, "reason") or free_text(wish.notes, "reason")  # ProbOS needs no notes.
    else:
        values = _parse_changes(changes, profile)
        reason = free_text(reason, "reason", required=True)
    with store.write(f"agent {self_id}") as tx:
        return _open(tx, self_id, kind, values, reason)


def _member_in_rollout(tx: Tx, self_id: str) -> members.MemberStatus:
    me = members.get_status(tx, self_id)
    if not me.in_rollout:
        raise rollout.outside(tx, "self", me.role)
    return me


def _open(tx: Tx, self_id: str, kind: str, wanted: dict[str, Any], reason: str) -> Proposal:
    """A proposal that touches a field of a returned one is that one's next round.

    The same changes and reason as in an open one give that one, so that a retry is safe.
    """
    me = _member_in_rollout(tx, self_id)
    if me.profile.body.kind != kind:  # The text was read against that kind.
        raise RefusedError("changed_meanwhile", "your kind of body has just changed. Propose again.")
    wanted = with_own_skin(tx, self_id, wanted)
    differences = _differences(me.profile, wanted)
    mine = tx.rows(
        select(proposals).where(
            proposals.c.member_id == self_id, proposals.c.status.in_(["open", "returned"])
        )
    )
    still_open = [from_row(row) for row in mine if row.status == "open"]
    for proposal in still_open:
        if proposal.changes == tuple(differences) and proposal.reason == reason:
            return proposal
    if len(still_open) >= MAX_OPEN:
        advice = "Withdraw one, or wait for the Captain."
        raise RefusedError(
            "too_many_proposals", f"you have {MAX_OPEN} open proposals, which is the limit. {advice}"
        )
    rates.check_logged(tx, "proposals_per_hour", "proposals", "proposal.open", self_id)
    fields = {change.field for change in differences}
    earlier = [row for row in mine if row.status == "returned" and fields & changed_fields(row)]
    for row in earlier:
        step(tx, row, "revise", "agent")
    round_ = 1 + max((row.round for row in earlier), default=0)
    values = {"changes": list(map(asdict, differences)), "reason": reason, "revision": me.revision}
    number = add(tx, member_id=self_id, kind="appearance", round=round_, **values)
    text = f"{looks.describe_changes(differences)}. Reason: {reason or 'none given'}"
    audit.log(tx, "proposal.open", self_id, f"proposal {number}, round {round_}", text=text, about=self_id)
    return from_row(proposal_row(tx, number))


def changed_fields(row: Row[Any]) -> set[str]:
    return {change["field"] for change in row.changes}


def withdraw(tx: Tx, self_id: str, proposal_id: int) -> Proposal:
    row = proposal_row(tx, proposal_id)
    if row.member_id != self_id:  # The same answer as for one that does not exist.
        raise not_found("proposal", proposal_id)
    step(tx, row, "withdraw", "agent")
    audit.log(tx, "proposal.withdraw", self_id, f"proposal {row.id}")
    return from_row(proposal_row(tx, row.id))


def decide(tx: Tx, row: Row[Any], decision: Decision, note: str, seen: int | None = None) -> Proposal:
    """Record the Captain's decision, with the change of look, the member's notice and the audit entry.

    `seen` is the revision of the look that the Captain saw. If the look is at another, nothing is decided.
    """
    status = record_decision(tx, row, decision, note)
    proposal = from_row(row)
    detail = f"proposal {row.id}"
    look = looks.get_revision(tx, row.member_id)
    if seen not in (None, look.revision):
        change = f"the look of {row.member_id} is now at revision {look.revision}, not {seen}."
        raise RefusedError("changed_meanwhile", f"{change} Look at the proposal again before you decide.")
    if decision == "approve":
        reasons = conflicts(proposal, look.profile)
        if reasons:
            raise RefusedError("changed_meanwhile", f"{' '.join(reasons)} Return or reject the proposal.")
        tx.run(update(proposals).where(proposals.c.id == row.id).values(revision=look.revision))
        revision = looks.save(tx, row.member_id, previewed(proposal, look.profile, "after"), detail)
        detail += f", revision {revision}"
    again = {}
    if decision == "return":
        again = {"next_round": row.round + 1, "rounds": MAX_ROUNDS}
    notices.tell(
        tx, [row.member_id], "proposal", note=note, number=row.id, status=status, changes=row.changes, **again
    )
    audit.log(tx, f"proposal.{decision}", row.member_id, detail, text=note, about=row.member_id)
    update_words(tx, row.id)  # The entry says who decided.
    decided = with_warnings(proposal_row(tx, row.id), members.get_status(tx, row.member_id))
    if note and not rollout.is_on(tx, "self", row.member_id):
        warning = (
            f"{row.member_id} is outside the rollout, so it does not get your note until its role is added."
        )
        return replace(decided, warnings=(*decided.warnings, warning))
    return decided


def previewed(
    proposal: Proposal, profile: AppearanceProfile, side: Literal["before", "after"]
) -> AppearanceProfile:
    values = {}
    for change in proposal.changes:
        if side == "after" or not _was_unknown(change):
            values[change.field] = getattr(change, side)
    return looks.with_values(profile, values)


def _was_unknown(change: Change) -> bool:
    return change.field in DSL_FIELDS and change.before == UNKNOWN


def by_member(tx: Tx, self_id: str) -> list[Proposal]:
    """A member's latest proposals: the open ones, then the rest, newest first."""
    order = (proposals.c.status == "open").desc(), proposals.c.id.desc()
    query = select(proposals).where(proposals.c.member_id == self_id).order_by(*order)
    return [from_row(row) for row in tx.rows(query.limit(MAX_LISTED))]


def _parse_changes(changes: str, profile: AppearanceProfile) -> dict[str, Any]:
    fragment = fragments.read(changes, profile)
    if fragments.has_art(fragment):
        raise InputError(Problem("only the Captain chooses art", "A proposal never names a file."))
    if "renderer" in fragment.settings:
        raise InputError(Problem("only the Captain chooses the renderer", "Propose a change of a trait."))
    if LOOK in fragment.settings:
        raise InputError(Problem("only the Captain says whether a look is known", "Propose a trait."))
    if fragment.profile.custom_emotions or fragment.skipped:
        raise InputError(Problem("only the Captain sets custom emotions", "Propose a change of a trait."))
    if ALLOWED in fragment.settings:
        raise InputError(
            Problem("only the Captain sets the allowed emotions", "Propose a change of a trait.")
        )
    if EMOTION_MARKS in fragment.settings:
        raise InputError(Problem("only the Captain turns emotion marks on or off", "Propose another trait."))
    if "notes" in fragment.settings:
        raise InputError(Problem("notes are the Captain's own", "Say why in the proposal's reason."))
    if any(setting.is_kept for setting in fragment.settings.values()):
        raise InputError(Problem("a proposal cannot set a kept trait", "Propose body.kind with the trait."))
    return fragments.field_values(fragment, profile, is_proposal=True)


def _differences(profile: AppearanceProfile, values: dict[str, Any]) -> list[Change]:
    wanted = looks.edited(profile, values)
    changes = looks.differences(profile, wanted)
    if wanted.costume != profile.costume:  # The description goes with it, and is not the agent's to propose.
        return [change for change in changes if change.field != "description"]
    if whole_look(wanted, None) == whole_look(profile, None):
        raise RefusedError("no_change", "this proposal changes nothing: you already look like that")
    look = resolve(profile, None)
    if resolve(wanted, None) == look:
        reasons = "; it ".join(_why_unseen(change, look) for change in changes)
        message = f"this proposal changes nothing that is drawn: your renderer, {profile.renderer}, {reasons}"
        raise RefusedError("no_change", message)
    if profile.look != UNKNOWN:
        return changes
    # A default that the agent asks for is a change too, since nothing was known.
    by_field = {change.field: change for change in changes}
    for field in DSL_FIELDS.intersection(values):
        by_field[field] = Change(field, UNKNOWN, looks.get_field_value(wanted, field))
    return [by_field[field] for field in FIELDS if field in by_field]


def _why_unseen(change: Change, look: dict[str, Any]) -> str:
    if BY_PROFILE_FIELD[change.field].name not in look:
        return f"does not show {change.field}"
    return f"shows {change.field} {looks.shown(change.after)} the same as {looks.shown(change.before)}"


def conflicts(proposal: Proposal, profile: AppearanceProfile) -> list[str]:
    """Why the proposal can no longer be applied to this look."""
    return (
        _conflicts_with_the_art(proposal, profile)
        or _conflicts_with_the_values(proposal, profile)
        or _conflicts_with_the_kind(proposal, profile)
    )


def _conflicts_with_the_art(proposal: Proposal, profile: AppearanceProfile) -> list[str]:
    costumes = profile.art.costumes if profile.art else ()
    reasons = []
    for change in proposal.changes:
        if change.field == "costume":
            if change.after not in costumes:
                reasons.append(f"The look no longer has the costume {quoted(change.after)}.")
        elif change.field == "expression_resting":
            if not looks.is_known_expression(str(change.after), profile):
                reasons.append(f"The look no longer has the expression {quoted(change.after)}.")
        elif costumes and change.field not in FIELDS_WITH_ART:
            reasons.append(f"{change.field} no longer applies: the look is now a pack or a model.")
    return reasons


def _conflicts_with_the_values(proposal: Proposal, profile: AppearanceProfile) -> list[str]:
    reasons = []
    for change in proposal.changes:
        now = looks.get_known_value(profile, change.field)
        if change.field == LOOK and now == change.after:  # Another change has made it known.
            continue
        if _was_unknown(change) and is_default(profile.body.kind, change.field, now):  # No one has chosen it.
            continue
        if now != change.before:
            before = looks.shown(change.before)
            reasons.append(f"{change.field} was {before} at the proposal, and is now {looks.shown(now)}.")
    return reasons


def _conflicts_with_the_kind(proposal: Proposal, profile: AppearanceProfile) -> list[str]:
    """The kind or the height may have changed since the proposal, though it touches only the other."""
    wanted = {change.field: change.after for change in proposal.changes}
    kind = wanted.get(KIND, profile.body.kind)
    height = wanted.get(HEIGHT, profile.body.height_cm)
    reasons = []
    if KIND not in wanted:
        for field, value in wanted.items():
            reason = refusal(kind, field, value)
            if reason:
                reasons.append(f"{field} no longer applies: {reason[0]}.")
    if height != height_in_range(kind, height):
        reasons.append(f"A height of {height:g} cm is out of range for {with_article(kind)}.")
    return reasons


def with_warnings(row: Row[Any], member: members.MemberStatus) -> Proposal:
    """The proposal, with what the Captain should know before deciding."""
    proposal = from_row(row)
    warnings = []
    if row.status == "open":
        warnings += conflicts(proposal, member.profile)
    if not member.in_rollout and row.status == "open":
        warnings.append(
            f"{member.id} is outside the rollout, so no note will reach it until its role is added."
        )
    live = member.snapshot and member.snapshot.expression_resting
    if live and row.status in ("open", "approved"):
        for change in proposal.changes:
            if change.field == "expression_resting" and change.after != live:
                warnings.append(
                    f"Telemetry sets the expression to {live}, and hides {change.after} while it does."
                )
    return replace(proposal, warnings=tuple(warnings))


def from_row(row: Row[Any]) -> Proposal:
    return Proposal(
        id=row.id,
        kind=row.kind,
        agent_id=row.member_id,
        status=row.status,
        round=row.round,
        changes=tuple(Change(**change) for change in row.changes),
        reason=row.reason,
        note=row.note,
        created_at=moment(row.created_at),
    )
