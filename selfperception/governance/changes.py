"""The Captain's changes of a role or a rollout: the checks before each, and the report of what it did.

The console, the routes, `Crew` and the commands all call these, and so say the same.
"""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from avatar_errors import counted
from selfperception import audit, repeats, roster
from selfperception.governance import reviews, rollout
from selfperception.governance.rollout import Feature, Rollout
from selfperception.records import Review
from selfperception.refusals import RefusedError
from selfperception.store.database import Tx

MAX_NAMED = 5  # Reviews or roles, in one warning.


@dataclass(frozen=True)
class Checks:
    """What a caller may ask for. None leaves a check out."""

    key: str | None = None  # An idempotency key.
    was: str | Rollout | None = None  # The role or the rollout that the caller saw.
    review: int | None = None  # The open review that the caller saw, or 0 if it saw none.
    agreed: str | None = None  # The message of the "needs_confirmation" that the caller accepts, or "".

    @classmethod
    def of(cls, key: str | None, was: str | Rollout | None, ask_first: bool) -> Checks:
        """For a program, which confirms by sending the change again without `ask_first`."""
        return cls(key, was, agreed="" if ask_first else None)


@dataclass(frozen=True)
class Outcome:
    now: str | Rollout  # The role or the rollout afterwards.
    report: str
    review: Review | None
    warnings: tuple[str, ...]

    @property
    def pending(self) -> Review | None:
        return self.review if self.review and self.review.status == "open" else None


NO_CHECKS = Checks()


def change_role(tx: Tx, member_id: str, role_name: str, checks: Checks = NO_CHECKS) -> Outcome:
    """Its warnings are also logged."""
    member_id, role = roster.member_row(tx, member_id).id, roster.role_of(role_name)
    act = partial(_change_role, tx, member_id, role, checks)
    return repeats.once(tx, checks.key, ("role", member_id, role), act, Outcome, about=member_id)


def change_rollout(tx: Tx, feature_name: str, wanted: Rollout, checks: Checks = NO_CHECKS) -> Outcome:
    feature = rollout.feature_of(feature_name)
    act = partial(_change_rollout, tx, feature, wanted, checks)
    return repeats.once(tx, checks.key, ("rollout", feature, wanted.scope, wanted.roles), act, Outcome)


def role_questions(tx: Tx, member_id: str, role: str) -> list[str]:
    """What this change of role would do besides, which the Captain should be asked about first."""
    old, earlier = roster.member_row(tx, member_id).role, reviews.pending(tx, "role", member_id)
    needs_review = bool(rollout.gained(tx, old, role))
    is_kept = earlier and needs_review and earlier.change["role"] == role
    questions = [_would_cancel(earlier.review)] if earlier and not is_kept else []
    if role != old and not needs_review and roster.is_last_reviewer(tx, member_id):
        questions.append(
            f"{member_id} is the only {old.title()}. With the role {role}, no review would wait for one."
        )
        if unblocked := reviews.applied_by_leaving(tx, member_id):
            questions.append(f"These reviews would apply at once. {_named(unblocked)}")
    return questions


def _change_role(tx: Tx, member_id: str, role: str, checks: Checks) -> Outcome:
    old, earlier = roster.member_row(tx, member_id).role, reviews.pending(tx, "role", member_id)
    _refuse_if_stale(checks, f"the role of {member_id}", old, earlier)
    if checks.agreed is not None:
        _refuse_unless_agreed(checks, role_questions(tx, member_id, role))

    start, review = audit.last_number(tx), reviews.set_role(tx, member_id, role)
    now = roster.member_row(tx, member_id).role
    is_kept = earlier and review and review.id == earlier.review.id
    warnings = _superseded(earlier.review if earlier and not is_kept else None)
    if review is None and now != old and old in roster.REVIEWING_ROLES:
        if roster.is_vacant(tx, old):
            warnings.append(roster.vacancy_warning(old))
        if applied := reviews.applied_since(tx, start):
            warnings.append(
                f"These reviews were applied with no {old.title()}'s signature. {_named(applied)}"
            )
    for warning in warnings:
        logging.getLogger("selfperception").warning("%s", warning)
    report = f"{member_id}: its role is {'still ' * (now != role)}{now}"
    return Outcome(now, report, review, tuple(warnings))


def _change_rollout(tx: Tx, feature: Feature, wanted: Rollout, checks: Checks) -> Outcome:
    old, earlier = rollout.current(tx)[feature], reviews.pending(tx, "rollout", feature)
    _refuse_if_stale(checks, f"the rollout of {feature}", old, earlier)
    reviews.refuse_members_as_roles(tx, wanted)
    cancelled = earlier.review if earlier and rollout.under(earlier) != wanted else None
    _refuse_unless_agreed(checks, [_would_cancel(cancelled)] if cancelled else [])

    review = reviews.set_rollout(tx, feature, wanted)
    now, warnings = rollout.current(tx)[feature], _superseded(cancelled)
    added = set(wanted.roles) - set(old.roles)
    if unheld := sorted(added - roster.held_among(tx, added)):
        more = " and more" * (len(unheld) > MAX_NAMED)
        warnings.append(f"No member holds these roles yet: {', '.join(unheld[:MAX_NAMED])}{more}.")
    was = "" if now == old else f"was on for {old}, and "
    return Outcome(now, f"{feature} {was}is {'now ' * bool(was)}on for {now}.", review, tuple(warnings))


def _refuse_if_stale(checks: Checks, what: str, now: str | Rollout, earlier: reviews.Pending | None) -> None:
    if checks.was not in (None, now):
        raise RefusedError("changed_meanwhile", f"{what} has changed meanwhile, and is now: {now}")
    if checks.review not in (None, earlier.review.id if earlier else 0):
        news = f"review {earlier.review.id} has opened" if earlier else f"review {checks.review} has ended"
        raise RefusedError("changed_meanwhile", f"{news} meanwhile, and it is about {what}")


def _refuse_unless_agreed(checks: Checks, questions: Sequence[str]) -> None:
    """The agreement is to these very words, so it does not cover what has come up since they were shown."""
    if questions and checks.agreed not in (None, " ".join(questions)):
        raise RefusedError("needs_confirmation", " ".join(questions))


def _would_cancel(review: Review) -> str:
    count = len(review.verdicts)
    signatures = f" and its {counted(count, 'signature')}" if count else ""
    return f"This would cancel review {review.id}{signatures}: {review.summary}"


def _superseded(review: Review | None) -> list[str]:
    return [f"Review {review.id} is superseded, and its signatures do not carry over."] if review else []


def _named(found: Sequence[Review]) -> str:
    more = f" And {len(found) - MAX_NAMED:,} more." * (len(found) > MAX_NAMED)
    return " ".join(f"Review {one.id}: {one.summary}" for one in found[:MAX_NAMED]) + more
