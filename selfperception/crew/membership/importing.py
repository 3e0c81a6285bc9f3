"""Importing members into the store, and planning what an import would change."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from avatar_dsl.declarations import PROBOS
from avatar_dsl.profile import AppearanceProfile
from selfperception.avatar.profile_files import LookFile
from selfperception.crew.appearance import costume_fields, looks
from selfperception.crew.audit import CAPTAIN
from selfperception.crew.governance import questions, reviews, rollout
from selfperception.crew.governance.changes import change_role_unasked
from selfperception.crew.governance.endings import telling_reviewers
from selfperception.crew.governance.questions import UNCONFIRMED, CaptainsQuestion, Confirmation
from selfperception.crew.membership import members, running_ids
from selfperception.crew.membership.candidates import MAX_NAMED, MemberCandidate
from selfperception.crew.membership.members import MemberRecord
from selfperception.crew.records import Change, Review
from selfperception.crew.refusals import RefusedError
from selfperception.crew.roster import REVIEWING_ROLES, member_row
from selfperception.crew.store.database import Store, Tx

Existing = Literal["refuse", "overwrite", "keep"]


@dataclass(frozen=True)
class Imported:
    id: str
    role: str
    outcome: Literal["added", "replaced", "kept", "unchanged", "left to its running agents"]
    review: Review | None = None
    changes: tuple[Change, ...] = ()  # Of a member that is replaced, with any change of `role`.
    reset: tuple[Change, ...] = ()  # Those of them that come from leaving a field out.
    role_effects: tuple[str, ...] = ()  # In a plan: what a change of role would need, cancel or apply.
    questions: tuple[CaptainsQuestion, ...] = ()  # What the Captain must confirm of its change of role.
    warnings: tuple[str, ...] = ()  # About its change of role.


def import_members(
    tx: Tx,
    wanted: Sequence[MemberCandidate],
    existing: Existing = "refuse",
    confirmation: Confirmation = UNCONFIRMED,
) -> list[Imported]:
    """Add the new members, and treat those who differ as `existing` says, all in the order given."""
    with telling_reviewers(tx):
        results = _import_in_order(tx, wanted, existing)
    # What one change of role does depends on those before it. So this comes last, and a refusal undoes them.
    asked: list[CaptainsQuestion] = []
    for result in results:
        asked += result.questions
    confirmation.require(asked)
    for result in results:
        for warning in result.warnings:
            logging.getLogger("selfperception").warning("%s", warning)
    return results


def list_new_art(
    store: Store, wanted: Sequence[MemberCandidate], existing: Existing
) -> list[AppearanceProfile]:
    """The looks with art that `import_members` would save."""
    with_art = [candidate for candidate in wanted if candidate.profile.art]
    with store.read() as tx:
        stored = members.records(tx, [candidate.record.id for candidate in with_art])
    if existing != "overwrite":
        with_art = [candidate for candidate in with_art if candidate.record.id not in stored]
    return [candidate.profile for candidate in with_art]


def _import_in_order(tx: Tx, wanted: Sequence[MemberCandidate], existing: Existing) -> list[Imported]:
    stored = members.records(tx, [candidate.record.id for candidate in wanted])
    if existing == "refuse":
        _refuse_changes(wanted, stored)
    under_review = reviews.open_subjects(tx, "role")
    linked = _find_linked_seeds(tx, wanted)
    results: list[Imported] = []
    for is_member, group in groupby(wanted, lambda candidate: candidate.record.id in stored):
        if not is_member:
            absent = [candidate.record for candidate in group]
            members.add_many(tx, [record for record in absent if record.id not in linked], "imported")
            results += (_plan_absent(record, linked) for record in absent)
            continue
        for candidate in group:
            old = stored[candidate.record.id]
            if old.id in under_review:  # A change earlier in this import may have applied that review.
                old = members.records(tx, [old.id])[old.id]
            if not _differs(candidate, old):
                results.append(Imported(old.id, old.role, "unchanged"))
            elif existing == "overwrite":
                results.append(_overwrite(tx, candidate, old))
            else:
                results.append(Imported(old.id, old.role, "kept"))
    return results


def plan(store: Store, wanted: Sequence[MemberCandidate], existing: Existing) -> list[Imported]:
    """What `import_members` would do. A member that would make it refuse is given as replaced."""
    with store.read() as tx:
        stored = members.records(tx, [candidate.record.id for candidate in wanted])
        linked = _find_linked_seeds(tx, wanted)
    planned = []
    for candidate in wanted:
        old = stored.get(candidate.record.id)
        if old:
            planned.append(_plan_member(candidate, old, existing))
        else:
            planned.append(_plan_absent(candidate.record, linked))
    if not any(map(_changes_role, planned)):
        return planned
    # What one change of role does depends on those before it, so they are made and then undone.
    # Other writes wait meanwhile.
    with suppress(_UndoError), store.write(CAPTAIN) as tx:
        planned = [
            _rehearse(tx, candidate, result) for candidate, result in zip(wanted, planned, strict=True)
        ]
        raise _UndoError
    return planned


class _UndoError(Exception):
    """Rolls a rehearsal back."""


def _find_linked_seeds(tx: Tx, wanted: Sequence[MemberCandidate]) -> set[str]:
    """ProbOS's seed files whose members `crew link` has replaced. No agent would be behind a new one."""
    seeds = {candidate.record.id for candidate in wanted if candidate.profile.renderer == PROBOS}
    if not seeds:
        return seeds
    return seeds.intersection(running_ids.find_linked_seeds(tx))


def _plan_absent(record: MemberRecord, linked_seeds: set[str]) -> Imported:
    if record.id in linked_seeds:
        return Imported(record.id, record.role, "left to its running agents")
    return Imported(record.id, record.role, "added")


def _plan_member(candidate: MemberCandidate, old: MemberRecord, existing: Existing) -> Imported:
    if not _differs(candidate, old):
        return Imported(old.id, old.role, "unchanged")
    if existing == "keep":
        return Imported(old.id, old.role, "kept")
    return _replacement(candidate, old)


def _changes_role(planned: Imported) -> bool:
    return any(change.field == "role" for change in planned.changes)


def _rehearse(tx: Tx, candidate: MemberCandidate, planned: Imported) -> Imported:
    """Do the part of a member's import that bears on reviews, and return its plan with the effects."""
    if planned.outcome == "added" and planned.role in REVIEWING_ROLES:
        without_images = replace(candidate.record, with_images=None)  # They would only be rolled back.
        members.add_many(tx, [without_images], "imported")
    if not _changes_role(planned):
        return planned
    effects = _role_effects(tx, planned.id, planned.role)
    change_role_unasked(tx, planned.id, planned.role)
    return replace(planned, role_effects=effects)


def _role_effects(tx: Tx, member_id: str, role: str) -> tuple[str, ...]:
    gains = ", ".join(rollout.gained(tx, member_row(tx, member_id).role, role))
    effects = []
    if gains:
        effects.append(f"The new role needs a joint review, since it gives: {gains}.")
    effects += [question.text for question in questions.before_role_change(tx, member_id, role)]
    return tuple(effects)


def _replacement(candidate: MemberCandidate, old: MemberRecord) -> Imported:
    """What replacing the member would change."""
    changes = looks.differences(looks.stored_profile(old.profile_json), _new_look(candidate, old))
    groups = [field.partition(".")[0] for field in candidate.stated]
    stated = {*candidate.stated, *groups}
    if candidate.profile.art:  # Art brings these with it.
        stated |= {"art", "renderer", "costume"}
        stated |= {change.field for change in changes if _is_set_by_art(change)}
    reset = tuple(change for change in changes if change.field not in stated)
    role = _new_role(candidate, old)
    if role != old.role:
        changes.append(Change("role", old.role, role))
    return Imported(old.id, role, "replaced", changes=tuple(changes), reset=reset)


def _is_set_by_art(change: Change) -> bool:
    setting, _ = costume_fields.split_field(change.field)
    return setting in costume_fields.SETTINGS and change.after is not None


def _differs(candidate: MemberCandidate, old: MemberRecord) -> bool:
    if _new_role(candidate, old) != old.role:
        return True
    # Equal text needs no parsing. Unequal text may be the same look, stored by another release.
    if candidate.record.profile_json == old.profile_json:
        return False
    return _new_look(candidate, old) != looks.stored_profile(old.profile_json)


def _new_role(candidate: MemberCandidate, old: MemberRecord) -> str:
    if candidate.states_its_role:
        return candidate.record.role
    return old.role


def _new_look(candidate: MemberCandidate, old: MemberRecord) -> AppearanceProfile:
    new = looks.overwritten(looks.stored_profile(old.profile_json), candidate.profile, candidate.stated)
    return LookFile(candidate.source, new, ()).wearing(None, candidate.description).profile


def _overwrite(tx: Tx, candidate: MemberCandidate, old: MemberRecord) -> Imported:
    if candidate.record.profile_json != old.profile_json:
        looks.replace(tx, old.id, _new_look(candidate, old), "imported")
    result = _replacement(candidate, old)
    if result.role == old.role:
        return result
    asked = tuple(questions.before_role_change(tx, old.id, result.role))
    outcome = change_role_unasked(tx, old.id, result.role)
    return replace(result, review=outcome.review, questions=asked, warnings=outcome.warnings)


def _refuse_changes(wanted: Sequence[MemberCandidate], stored: dict[str, MemberRecord]) -> None:
    clashing = []
    for candidate in wanted:
        old = stored.get(candidate.record.id)
        if old and _differs(candidate, old):
            clashing.append(old.id)
    if clashing:
        names = ", ".join(clashing[:MAX_NAMED])
        if len(clashing) > MAX_NAMED:
            names += " and more"
        advice = "Nothing was imported. Replace them with --overwrite, or skip them with --keep-existing."
        raise RefusedError("exists", f"this would change the approved look or the role of {names}. {advice}")
