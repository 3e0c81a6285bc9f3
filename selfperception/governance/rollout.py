"""Who has each feature: the crew, some roles, or no one. No agent can be named (AD-727, rule 3)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, Self, get_args

from sqlalchemy import Row, delete, insert, select, update

from avatar_errors import InputError, Problem
from selfperception import audit, notices
from selfperception.arguments import one_of
from selfperception.refusals import RefusedError
from selfperception.roster import REVIEWING_ROLES, member_row, role_of, warn_if_vacant
from selfperception.store.batches import in_batches
from selfperception.store.database import Tx
from selfperception.store.tables import members, reviews, rollouts
from selfperception.store.tables import notices as notice_rows

MAX_ROLES = 200

Feature = Literal["self", "divergence", "vision", "peers", "emotions"]
Scope = Literal["crew", "roles", "off"]
FEATURES: tuple[Feature, ...] = get_args(Feature)


@dataclass(frozen=True)
class Rollout:
    scope: Scope
    roles: tuple[str, ...] = ()

    @classmethod
    def of(cls, given: str | Iterable[str]) -> Self:
        """From "crew", "off", or roles."""
        names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        if len(names) > MAX_ROLES:
            raise InputError(Problem(f"a rollout names at most {MAX_ROLES} roles"))
        word = str(names[0]).strip().lower() if len(names) == 1 else None
        if word == "crew":
            return cls("crew")
        return (
            cls("off")
            if word == "off" or not names
            else cls("roles", tuple(sorted(set(map(role_of, names)))))
        )

    def __str__(self) -> str:
        return ", ".join(self.roles) or {"crew": "the whole crew", "off": "no one"}[self.scope]

    def includes(self, role: str) -> bool:
        return self.scope == "crew" or role in self.roles

    def within(self, other: Rollout) -> Rollout:
        """The part of this one that `other` has too."""
        return other if self.scope == "crew" else Rollout.of(filter(other.includes, self.roles))


@lru_cache(maxsize=64)
def stored_rollout(feature: str, scope: Scope | None, roles: str | None) -> Rollout:
    if scope is None:
        return Rollout.of(REVIEWING_ROLES if feature == "self" else "off")
    return Rollout(scope, tuple((roles or "").split()))


def under(review: Row[Any]) -> Rollout:
    """The rollout that a review would bring."""
    return Rollout(review.change["scope"], tuple(review.change["roles"]))


def feature_of(given: str) -> Feature:
    return one_of(FEATURES, given, "feature")


def current(tx: Tx) -> dict[Feature, Rollout]:
    rows = {row.feature: (row.scope, row.roles) for row in tx.rows(select(rollouts))}
    return {feature: stored_rollout(feature, *rows.get(feature, (None, None))) for feature in FEATURES}


def is_on(tx: Tx, feature: Feature, member_id: str) -> bool:
    return current(tx)[feature].includes(member_row(tx, member_id).role)


def rollout_hint(tx: Tx, feature: Feature, *roles: str) -> str:
    """What lets these roles in. A new review replaces the open one, so the command keeps that one's roles."""
    under_review = reviews.c.kind == "rollout", reviews.c.subject == feature, reviews.c.status == "open"
    review = tx.row(select(reviews.c.id, reviews.c.change).where(*under_review))
    aim = under(review) if review else current(tx)[feature]
    if review and all(map(aim.includes, roles)):
        return f"Review {review.id} would change that, and waits to be signed."
    return f"The way in: selfperception rollout set {feature} {' '.join(sorted({*aim.roles, *roles}))}"


def outside(tx: Tx, feature: Feature, role: str) -> RefusedError:
    message = f"the role {role} is outside the rollout of {feature}. {rollout_hint(tx, feature, role)}"
    return RefusedError("outside_rollout", message)


def apply(tx: Tx, feature: Feature, new: Rollout) -> None:
    """With no review. Callers narrow with this, and a signed review widens with it."""
    old = current(tx)[feature]
    tx.run(delete(rollouts).where(rollouts.c.feature == feature))
    tx.run(insert(rollouts), {"feature": feature, "scope": new.scope, "roles": " ".join(new.roles)})
    audit.log(tx, "rollout.change", feature, f"from {old} to {new}")
    if feature == "self":
        crew = tx.rows(select(members.c.id, members.c.role))
        _moved(
            tx,
            {
                one.id: new.includes(one.role)
                for one in crew
                if old.includes(one.role) != new.includes(one.role)
            },
        )


def apply_role(tx: Tx, member_id: str, role: str) -> None:
    """With no review, like `apply`."""
    old, perceiving = member_row(tx, member_id).role, current(tx)["self"]
    tx.run(update(members).where(members.c.id == member_id).values(role=role))
    audit.log(tx, "member.role", member_id, f"from {old} to {role}")
    warn_if_vacant(tx, old)
    if perceiving.includes(old) != perceiving.includes(role):
        _moved(tx, {member_id: perceiving.includes(role)})


def _moved(tx: Tx, is_in: dict[str, bool]) -> None:
    """Tell those who left. For those who came back, an unread notice of leaving is no longer true."""
    for batch in in_batches(list(is_in)):
        tx.run(delete(notice_rows).where(notice_rows.c.member_id.in_(batch), notice_rows.c.kind == "left"))
    notices.tell(tx, (member_id for member_id, inside in is_in.items() if not inside), "left")
