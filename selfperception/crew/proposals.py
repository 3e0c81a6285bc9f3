"""An agent's preferences are proposals, and the Captain decides (AD-727, rule 6)."""

from __future__ import annotations

import re
from dataclasses import asdict, replace
from typing import Any, Literal

from sqlalchemy import Row, func, insert, select, update

from avatar_dsl.errors import InputError, Problem, quoted
from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.profile_reader import read_profile
from avatar_dsl.syntax.files import in_memory
from selfperception.crew import audit, looks, members, notices, rates, rollout, workspaces
from selfperception.crew.diffs import diff
from selfperception.crew.records import NOTE, Change, FileEdit, Proposal, ProposalStatus, moment
from selfperception.crew.refusals import RefusedError, free_text, not_found
from selfperception.crew.rows import numbered
from selfperception.store.database import Store, Tx
from selfperception.store.tables import proposals

MAX_OPEN = 3
MAX_ROUNDS = 3
MAX_LISTED = 100
MAX_CHANGES = 2000  # A whole profile has about 350 such characters.

_LAYOUT = re.compile(r"(?<!\S)# [^\r\n]*|\s+")

Decision = Literal["approve", "reject", "return"]
Action = Decision | Literal["withdraw", "revise"]

# Who may do what to a proposal, and what it becomes.
STEPS: dict[tuple[ProposalStatus, Action, Literal["captain", "agent"]], ProposalStatus] = {
    ("open", "approve", "captain"): "approved",
    ("open", "reject", "captain"): "rejected",
    ("open", "return", "captain"): "returned",
    ("open", "withdraw", "agent"): "withdrawn",
    ("open", "revise", "agent"): "revised",  # A file was edited again.
    ("returned", "withdraw", "agent"): "withdrawn",
    ("returned", "revise", "agent"): "revised",
}


def propose(store: Store, self_id: str, changes: str, reason: str) -> Proposal:
    """The text is parsed before the write lock is taken."""
    with store.read() as tx:
        _member_in_rollout(tx, self_id)
    values, reason = _values_in(changes), free_text(reason, "reason", required=True)
    with store.write(f"agent {self_id}") as tx:
        return _open(tx, self_id, values, reason)


def _member_in_rollout(tx: Tx, self_id: str) -> members.Standing:
    me = members.standing(tx, self_id)
    if not me.in_rollout:
        raise rollout.outside(tx, "self", me.role)
    return me


def _open(tx: Tx, self_id: str, wanted: dict[str, Any], reason: str) -> Proposal:
    """A proposal that touches a field of a returned one is that one's next round."""
    me = _member_in_rollout(tx, self_id)
    differences = _differences(me.profile, wanted)
    mine = tx.rows(
        select(proposals).where(
            proposals.c.member_id == self_id, proposals.c.status.in_(["open", "returned"])
        )
    )
    if sum(row.status == "open" for row in mine) >= MAX_OPEN:
        advice = "Withdraw one, or wait for the Captain."
        raise RefusedError(
            "too_many_proposals", f"you have {MAX_OPEN} open proposals, which is the limit. {advice}"
        )
    rates.check_logged(tx, "proposals_per_hour", "proposals", "proposal.open", self_id)
    fields = {change.field for change in differences}
    earlier = [
        row for row in mine if row.status == "returned" and fields & {one["field"] for one in row.changes}
    ]
    for row in earlier:
        step(tx, row, "revise", "agent")
    values = {"member_id": self_id, "kind": "appearance", "status": "open", "note": "", "created_at": tx.now}
    values |= {"changes": list(map(asdict, differences)), "reason": reason}
    values["round"] = 1 + max((row.round for row in earlier), default=0)
    number = tx.run(insert(proposals), values).inserted_primary_key[0]
    text = f"{looks.told(differences)}. Reason: {reason}"
    audit.log(
        tx, "proposal.open", self_id, f"proposal {number}, round {values['round']}", text=text, about=self_id
    )
    return proposal_in(_row(tx, number))


def withdraw(tx: Tx, self_id: str, proposal_id: int) -> Proposal:
    row = _row(tx, proposal_id)
    if row.member_id != self_id:  # The same answer as for one that does not exist.
        raise not_found("proposal", proposal_id)
    step(tx, row, "withdraw", "agent")
    audit.log(tx, "proposal.withdraw", self_id, f"proposal {row.id}")
    return proposal_in(_row(tx, row.id))


def decide(store: Store, actor: str, proposal_id: int, decision: Decision, note: str = "") -> Proposal:
    """The change, the notice and the audit entry are one transaction."""
    with store.read() as tx:  # A file's diffs are slow to make, so they are made before the write lock.
        edit = for_captain(tx, proposal_id).edit
    with store.write(actor) as tx:
        decided = _decide(tx, proposal_id, decision, note)
    if edit and decision == "approve":
        edit = replace(edit, drift=replace(edit.drift, approvals=edit.drift.approvals + 1))
    return replace(decided, edit=edit)


def _decide(tx: Tx, proposal_id: int, decision: Decision, note: str) -> Proposal:
    row = _row(tx, proposal_id)
    note = free_text(note, "note")
    status, proposal = step(tx, row, decision, "captain", note), proposal_in(row)
    if decision == "return" and row.round >= MAX_ROUNDS:
        raise RefusedError("last_round", f"this is round {row.round}, the last. Approve or reject it.")
    detail, told = f"proposal {row.id}", f"The Captain {status} your proposal {row.id}"
    if row.workspace_id:  # The file on disk is never touched. The next stack tells the agent.
        if decision == "approve":
            workspaces.save(tx, row.workspace_id, row.file, proposal.changes[0].after)
        audit.log(tx, f"proposal.{decision}", proposal.agent_id, f"{detail}: {row.file}", text=note)
        return proposal_in(_row(tx, row.id))
    if decision == "approve":
        profile = looks.revision_of(tx, row.member_id).profile
        if conflicts := _conflicts(proposal, profile):
            raise RefusedError("changed_meanwhile", f"{' '.join(conflicts)} Return or reject the proposal.")
        revision = looks.save(tx, row.member_id, previewed(proposal, profile, "after"), detail)
        detail += f", revision {revision}"
        told += f", and your look has changed: {looks.told(proposal.changes)}."
    else:
        told += f" ({looks.told(proposal.changes)}). Your look is unchanged."
    if decision == "return":
        told += f" You may propose again; that will be round {row.round + 1} of {MAX_ROUNDS}."
    quotation = NOTE + notices.in_quotes(note) if note else ""
    notices.tell(tx, [row.member_id], "proposal", told + quotation)
    audit.log(tx, f"proposal.{decision}", row.member_id, detail, text=note, about=row.member_id)
    return for_captain(tx, row.id)


def previewed(
    proposal: Proposal, profile: AppearanceProfile, side: Literal["before", "after"]
) -> AppearanceProfile:
    return looks.with_values(profile, {change.field: getattr(change, side) for change in proposal.changes})


def own(tx: Tx, self_id: str) -> list[Proposal]:
    """The latest, newest first; open ones before all others."""
    order = (proposals.c.status == "open").desc(), proposals.c.id.desc()
    query = select(proposals).where(proposals.c.member_id == self_id).order_by(*order)
    return list(map(proposal_in, tx.rows(query.limit(MAX_LISTED))))


def summary(proposal: Proposal) -> str:
    """What it would change, on one line."""
    if proposal.kind != "workspace":
        return looks.told(proposal.changes)
    change = proposal.changes[0]
    return f"{change.field}: {diff(change.before, change.after)}"


def for_captain(tx: Tx, proposal_id: int) -> Proposal:
    return _warned(tx, _row(tx, proposal_id))


def queue(tx: Tx, limit: int | None = None, after: int = 0) -> list[Proposal]:
    """The open ones, oldest first."""
    query = select(proposals).where(proposals.c.status == "open", proposals.c.id > after)
    return [_warned(tx, row) for row in tx.rows(query.order_by(proposals.c.id).limit(limit))]


def closed(tx: Tx, limit: int = MAX_LISTED) -> list[Proposal]:
    """The latest that are no longer open, newest first."""
    query = select(proposals).where(proposals.c.status != "open").order_by(proposals.c.id.desc())
    return list(map(proposal_in, tx.rows(query.limit(limit))))


def count_open(tx: Tx) -> int:
    return int(tx.run(select(func.count()).where(proposals.c.status == "open")).scalar_one())


def _values_in(changes: str) -> dict[str, Any]:
    if not isinstance(changes, str):
        raise InputError(
            Problem(f"the changes must be text, not {quoted(changes)}", 'For example: "hair.style: bun".')
        )
    # Parsing 64 KiB of values takes a second, during which every other request of the worker is slow.
    if len(_LAYOUT.sub("", changes)) > MAX_CHANGES:
        hint = f"The limit is {MAX_CHANGES:,} characters, apart from comments and white space."
        raise InputError(Problem("the changes are too long", hint))
    fragment = read_profile("changes", in_memory(changes)[1], needs_renderer=False)
    if "renderer" in fragment.settings:
        raise InputError(Problem("only the Captain chooses the renderer", "Propose a change of a trait."))
    if "notes" in fragment.settings:
        raise InputError(Problem("notes are the Captain's own", "Say why in the proposal's reason."))
    return {field: looks.value_of(fragment.profile, field) for field in fragment.settings}


def _differences(profile: AppearanceProfile, values: dict[str, Any]) -> list[Change]:
    wanted = looks.with_values(profile, values)
    if resolve(wanted, None) == resolve(profile, None):
        raise RefusedError("no_change", "this proposal changes nothing: you already look like that")
    return looks.differences(profile, wanted)


def step(
    tx: Tx, row: Row[Any], action: Action, by: Literal["captain", "agent"], note: str = ""
) -> ProposalStatus:
    status = STEPS.get((row.status, action, by))
    if status is None:
        raise RefusedError("already_decided", f"proposal {row.id} is already {row.status}")
    tx.run(update(proposals).where(proposals.c.id == row.id).values(status=status, note=note or row.note))
    return status


def _conflicts(proposal: Proposal, profile: AppearanceProfile) -> list[str]:
    return [
        f"{change.field} was {looks.shown(change.before)} at the proposal, and is now {looks.shown(now)}."
        for change in proposal.changes
        if (now := looks.value_of(profile, change.field)) != change.before
    ]


def _warned(tx: Tx, row: Row[Any]) -> Proposal:
    if row.workspace_id:
        return _with_edit(tx, row)
    proposal, member = proposal_in(row), members.standing(tx, row.member_id)
    warnings = _conflicts(proposal, member.profile) if row.status == "open" else []
    live = member.snapshot and member.snapshot.expression_resting
    for change in proposal.changes if row.status in ("open", "approved") else ():
        if change.field == "expression_resting" and live and live != change.after:
            warnings.append(
                f"Telemetry sets the expression to {live}, and hides {change.after} while it does."
            )
    return proposal_in(row, tuple(warnings))


def _with_edit(tx: Tx, row: Row[Any]) -> Proposal:
    proposal = proposal_in(row)
    before, after = proposal.changes[0].before, proposal.changes[0].after
    path, drift = (
        workspaces.one(tx, row.workspace_id).path,
        workspaces.drift(tx, row.workspace_id, row.file, after),
    )
    return replace(proposal, edit=FileEdit(row.workspace_id, path, diff(before, after).text, drift))


def _row(tx: Tx, proposal_id: int) -> Row[Any]:
    return numbered(tx, proposals, proposal_id)


def proposal_in(row: Row[Any], warnings: tuple[str, ...] = ()) -> Proposal:
    changes, at = tuple(Change(**change) for change in row.changes), moment(row.created_at)
    whose = row.member_id or workspaces.subject(row.workspace_id)
    return Proposal(
        row.id, row.kind, whose, row.status, row.round, changes, row.reason, row.note, at, warnings
    )
