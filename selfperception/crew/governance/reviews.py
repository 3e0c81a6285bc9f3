"""The joint review. What widens a rollout waits for one Counselor and one Architect; narrowing does not.

A review is applied as soon as it waits for no one. So only two things can make an open review ready: a
verdict or a waiver, or a waived role losing its last holder. Only the second looks at other reviews.

Nothing here asks the Captain to confirm. Callers do that first, with the module `questions`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from sqlalchemy import Row, delete, func, insert, select, update

from selfperception.crew import audit, idempotency
from selfperception.crew.governance import rollout, signatures, waivers
from selfperception.crew.governance.endings import telling_reviewers
from selfperception.crew.governance.rollout import Rollout
from selfperception.crew.records import Review, ReviewStatus, moment
from selfperception.crew.refusals import RefusedError, free_text
from selfperception.crew.roster import (
    REVIEWING_ROLES,
    held_among,
    held_reviewing_roles,
    is_last_reviewer,
    is_vacant,
    member_row,
    parse_role,
    warn_if_vacant,
)
from selfperception.crew.store.batches import capped_count, in_batches, row_batches, row_by_id
from selfperception.crew.store.database import Tx
from selfperception.crew.store.tables import audit as audit_rows
from selfperception.crew.store.tables import members, reviews, verdicts
from selfperception.projector.version_history import VERSION_HISTORY

MAX_LISTED = 100

Kind = Literal["rollout", "role", "pipeline"]

_OPEN = reviews.c.status == "open"
_GIVES = ", which gives it: "


class Pending(NamedTuple):
    """An open review, and the change that it would make."""

    review: Review
    change: dict[str, Any]


def set_rollout(tx: Tx, feature_name: str, wanted: Rollout) -> Review | None:
    """Roles lose the feature at once. Returns the joint review if any role would gain it."""
    feature = rollout.validate_feature(feature_name)
    old = rollout.current(tx)[feature]
    refuse_members_as_roles(tx, wanted)
    kept = wanted.within(old)
    if kept != old:
        rollout.apply(tx, feature, kept)
    change = None
    if kept != wanted:
        change = {"scope": wanted.scope, "roles": list(wanted.roles)}
    added = ", ".join(role for role in wanted.roles if not kept.includes(role)) or wanted
    return _request(tx, "rollout", feature, change, f"Widen {feature} to {added}.")


def refuse_members_as_roles(tx: Tx, wanted: Rollout) -> None:
    """Refuse a member's id, unless it is also a role: one that is held, rolled out or under review."""
    query = select(reviews).where(_OPEN, reviews.c.kind == "rollout", reviews.c.subject.in_(rollout.FEATURES))
    under_review = [rollout.under(row) for row in tx.rows(query)]
    unknown = set(wanted.roles) - set(REVIEWING_ROLES)
    for known in (*rollout.current(tx).values(), *under_review):
        unknown -= set(known.roles)
    unknown -= held_among(tx, unknown)
    if not unknown:
        return
    agent = tx.row(select(members).where(func.lower(members.c.id).in_(unknown)))
    if agent:
        raise RefusedError(
            "names_an_agent",
            f"{agent.id} is a member, not a role. A rollout is crew-wide or by role, never agent by agent "
            f"(AD-727, rule 3). That member's role is {agent.role}.",
        )


def set_role(tx: Tx, member_id: str, role_name: str) -> Review | None:
    """A role that gives the member nothing more applies at once. For any other, returns its review."""
    old = member_row(tx, member_id).role
    role = parse_role(role_name)
    if role != old:
        _waive_last_reviewer(tx, member_id, f"was moved to the role {role}")
    return _request_role(tx, member_id, role)


def _request_role(tx: Tx, member_id: str, role: str) -> Review | None:
    old = member_row(tx, member_id).role
    gains = rollout.gained(tx, old, role)
    losses = rollout.lost(tx, old, role)
    summary = f"Change the role of {member_id} from {old} to {role}{_GIVES}{', '.join(gains)}."
    if losses:
        summary += f" It loses: {', '.join(losses)}."
    change = {"role": role} if gains else None
    review = _request(tx, "role", member_id, change, summary)
    if not gains and role != old:
        rollout.apply_role(tx, member_id, role)
        if is_vacant(tx, old):
            settle(tx)
    return review


def _left_behind(tx: Tx, member_id: str) -> list[Review]:
    """The open reviews that would lose a reviewing role if this member left it, oldest first."""
    if not is_last_reviewer(tx, member_id):
        return []
    is_its_own = (reviews.c.kind == "role") & (reviews.c.subject == member_id)
    query = select(reviews).where(_OPEN, ~is_its_own).order_by(reviews.c.id)
    return _from_batches(tx, row_batches(tx, query))


def _waive_last_reviewer(tx: Tx, member_id: str, act: str) -> None:
    role = member_row(tx, member_id).role
    review_ids = [review.id for review in _left_behind(tx, member_id)]
    waivers.grant(tx, review_ids, role, f"{member_id}, the only {role.title()}, {act}")


def applied_by_leaving(tx: Tx, member_id: str) -> list[Review]:
    """The open reviews that would apply, oldest first, if this member left its reviewing role."""
    if not is_last_reviewer(tx, member_id):
        return []
    role = member_row(tx, member_id).role
    other_roles = [name for name in REVIEWING_ROLES if name != role]
    rows = []
    for row in _cleared_by(tx, other_roles):
        if row.kind == "role" and (row.subject == member_id or _gives_more_than_it_says(tx, row)):
            continue
        rows.append(row)
        if row.change.get("role") == role:  # The later ones would wait for the role's new holder.
            break
    return _from_batches(tx, in_batches(rows))


def continued_after_leaving(tx: Tx, member_id: str, applied: Sequence[Review]) -> list[Review]:
    """The reviews that would stay open without this member's role. `applied` is from `applied_by_leaving`."""
    applied_ids = {review.id for review in applied}
    return [review for review in _left_behind(tx, member_id) if review.id not in applied_ids]


def forget_member(tx: Tx, member_id: str) -> None:
    """Before a member is removed. The reviews of its role go, and so do its signatures on open reviews."""
    _waive_last_reviewer(tx, member_id, "was removed")
    own_review = _open_row(tx, "role", member_id)
    if own_review:
        _close(tx, own_review, "superseded", "its member was removed")
    tx.run(delete(reviews).where(reviews.c.kind == "role", reviews.c.subject == member_id))
    signatures.keep_without_notes(tx, member_id)
    # The stored result of a change may hold a review, with this member's note on it.
    idempotency.forget_results_with(tx, f'{{"agent_id":"{member_id}","role":')


def is_pipeline_known(tx: Tx) -> bool:
    return audit.holds(tx, "pipeline.start", VERSION_HISTORY[-1].version)


def start_pipeline(tx: Tx) -> None:
    """Note the first start on this version. Unless the store is new too, that opens a review."""
    if is_pipeline_known(tx):
        return
    version = VERSION_HISTORY[-1].version
    is_new_store = tx.row(select(audit_rows.c.seq).limit(1)) is None
    audit.log(tx, "pipeline.start", version)
    if not is_new_store:
        summary = f'Pipeline version {version} is in use. Agents are told: "{VERSION_HISTORY[-1].change}"'
        _request(tx, "pipeline", version, {}, summary)


def sign(tx: Tx, self_id: str, review_id: int, note: str = "") -> Review:
    return _record_verdict(tx, self_id, review_id, "signed", free_text(note, "note"))


def object_to(tx: Tx, self_id: str, review_id: int, note: str = "") -> Review:
    return _record_verdict(tx, self_id, review_id, "objected", free_text(note, "note"))


def for_reviewer(tx: Tx, self_id: str) -> list[Review]:
    _reviewing_role(tx, self_id)
    return listed(tx, open_only=True)


def listed(tx: Tx, *, open_only: bool = False) -> list[Review]:
    """Every open review, oldest first, then the latest of the closed ones."""
    return list(each(tx, open_only=open_only))


def each(tx: Tx, *, open_only: bool = False) -> Iterator[Review]:
    """As `listed`, in bounded memory."""
    shown = select(reviews.c.id, reviews.c.kind, reviews.c.summary, reviews.c.status, reviews.c.created_at)
    for rows in row_batches(tx, shown.where(_OPEN).order_by(reviews.c.id)):
        yield from from_rows(tx, rows)
    if not open_only:
        closed = shown.where(~_OPEN).order_by(reviews.c.id.desc()).limit(MAX_LISTED)
        yield from from_rows(tx, tx.rows(closed))


def count_open(tx: Tx, most: int | None = None) -> int:
    """It stops counting at `most`."""
    return capped_count(tx, select(reviews.c.id).where(_OPEN), most)


def pending(tx: Tx, kind: Kind, subject: str) -> Pending | None:
    row = _open_row(tx, kind, subject)
    if row is None:
        return None
    return Pending(_review(tx, row), row.change)


def applied_since(tx: Tx, entry: int) -> list[Review]:
    """The reviews that were applied after this entry of the audit log, oldest first."""
    closings = select(audit_rows.c.subject).where(audit_rows.c.seq > entry).filter_by(action="review.applied")
    numbers = sorted(int(subject.removeprefix("review ")) for subject in tx.run(closings).scalars())
    applied: list[Review] = []
    for batch in in_batches(numbers):
        rows = tx.rows(select(reviews).where(reviews.c.id.in_(batch)).order_by(reviews.c.id))
        applied += from_rows(tx, rows)
    return applied


def open_subjects(tx: Tx, kind: Kind) -> set[str]:
    return set(tx.run(select(reviews.c.subject).where(_OPEN, reviews.c.kind == kind)).scalars())


def settle(tx: Tx) -> None:
    """Apply each open review that waits for no one, oldest first."""
    while _apply_ready(tx):
        pass


def _apply_ready(tx: Tx) -> bool:
    """True if it stopped early: a review changed which roles are held, and so what the others wait for."""
    held = held_reviewing_roles(tx)
    for row in _cleared_by(tx, REVIEWING_ROLES):
        # This is the act of the Captain who waived the role, not of whoever signed another review just now.
        agreements = waivers.agreements(tx, row.id)
        actor = agreements[-1].actor if agreements else tx.actor
        _apply(replace(tx, actor=actor), row)
        if held_reviewing_roles(tx) != held:
            return True
    return False


def _cleared_by(tx: Tx, roles: Sequence[str]) -> list[Row[Any]]:
    """The open reviews that wait for none of these roles, oldest first."""
    held = held_reviewing_roles(tx)
    conditions = []
    for role in roles:
        if role in held:
            conditions.append(signatures.is_signed(role))
        else:
            conditions.append(waivers.is_waived(role))
    return tx.rows(select(reviews).where(_OPEN, *conditions).order_by(reviews.c.id))


def _settled(tx: Tx, number: int) -> Review:
    """The review, after applying it if it waits for no one."""
    row = _row(tx, number)
    review = _review(tx, row)
    if review.status != "open" or review.waiting_for:
        return review
    held = held_reviewing_roles(tx)
    _apply(tx, row)
    if held_reviewing_roles(tx) != held:
        settle(tx)
    return _review(tx, _row(tx, number))


def _gives_more_than_it_says(tx: Tx, row: Row[Any]) -> bool:
    """A rollout may have changed since the reviewers were given this summary of a change of role."""
    after_gives = row.summary.partition(_GIVES)[2]
    named = after_gives.partition(".")[0].split(", ")
    gains = rollout.gained(tx, member_row(tx, row.subject).role, row.change["role"])
    return not set(gains).issubset(named)


def _apply(tx: Tx, row: Row[Any]) -> None:
    if row.kind == "role" and _gives_more_than_it_says(tx, row):
        _close(tx, row, "superseded", "the role now gives more than this review named")
        _request_role(tx, row.subject, row.change["role"])
        return
    signed = set(tx.run(select(verdicts.c.role).where(verdicts.c.review_id == row.id)).scalars())
    unsigned = [role for role in REVIEWING_ROLES if role not in signed]
    _close(tx, row, "applied", waivers.explain(tx, row.id, unsigned))
    if row.kind == "rollout":
        rollout.apply(tx, row.subject, rollout.under(row))
    elif row.kind == "role":
        rollout.apply_role(tx, row.subject, row.change["role"])


def _request(tx: Tx, kind: Kind, subject: str, change: dict[str, Any] | None, summary: str) -> Review | None:
    """Make `change` the one thing under review for this subject, in place of any earlier review.

    Asking for the same change again keeps its open review. Signatures do not carry over to another.
    """
    row = _open_row(tx, kind, subject)
    if row:
        if row.change == change:
            return _go_on_without_vacant_roles(tx, row)
        _close(tx, row, "superseded", "the Captain asked for something else")
    if change is None:
        return None
    values = {"kind": kind, "subject": subject, "change": change, "summary": summary, "created_at": tx.now}
    number = tx.run(insert(reviews), values | {"status": "open"}).inserted_primary_key[0]
    audit.log(tx, "review.open", f"review {number}", summary)
    waivers.grant_at_opening(tx, number)
    return _settled(tx, number)


def _go_on_without_vacant_roles(tx: Tx, row: Row[Any]) -> Review:
    awaited = _review(tx, row).waiting_for
    for role in waivers.vacant_roles(tx):
        if role in awaited:
            waivers.grant(tx, [row.id], role, f"no one holds the role {role}")
    return _settled(tx, row.id)


def _record_verdict(
    tx: Tx, self_id: str, review_id: int, verdict: Literal["signed", "objected"], note: str
) -> Review:
    role = _reviewing_role(tx, self_id)
    row = _row(tx, review_id)
    review = _review(tx, row)
    by_member = {signature.agent_id: signature for signature in reversed(review.verdicts)}
    earlier = by_member.get(self_id)
    if earlier and earlier.verdict == verdict and earlier.role == role:
        return review  # A retry.
    if row.status != "open":
        raise RefusedError("already_decided", f"review {row.id} is already {row.status}")
    if earlier and verdict == "signed":
        raise RefusedError(
            "already_decided", f"you signed review {row.id} as {earlier.role}; it needs two members"
        )
    values = {"review_id": row.id, "member_id": self_id, "role": role, "verdict": verdict, "note": note}
    if earlier:
        tx.run(update(verdicts).filter_by(review_id=row.id, member_id=self_id).values(values))
    else:
        tx.run(insert(verdicts).values(values))
    audit.log(tx, "review.verdict", f"review {row.id}", f"{verdict} as {role}", text=note, about=self_id)
    if verdict == "objected":
        _close(tx, row, "objected")
    held = held_reviewing_roles(tx)
    with telling_reviewers(tx):
        review = _settled(tx, row.id)
    for held_role in held:
        warn_if_vacant(tx, held_role)
    return review


def _reviewing_role(tx: Tx, self_id: str) -> str:
    role: str = member_row(tx, self_id).role
    if role not in REVIEWING_ROLES:
        raise RefusedError("not_a_reviewer", "only a Counselor or an Architect takes part in a joint review")
    return role


def _close(tx: Tx, row: Row[Any], status: ReviewStatus, detail: str = "") -> None:
    tx.run(update(reviews).where(reviews.c.id == row.id).values(status=status))
    waivers.end_for_review(tx, row.id)
    audit.log(tx, f"review.{status}", f"review {row.id}", detail)


def _open_row(tx: Tx, kind: Kind, subject: str) -> Row[Any] | None:
    """A subject has at most one open review."""
    return tx.row(select(reviews).where(_OPEN, reviews.c.kind == kind, reviews.c.subject == subject))


def _row(tx: Tx, review_id: int) -> Row[Any]:
    return row_by_id(tx, reviews, review_id)


def _review(tx: Tx, row: Row[Any]) -> Review:
    return next(from_rows(tx, [row]))


def _from_batches(tx: Tx, batches: Iterable[Sequence[Row[Any]]]) -> list[Review]:
    found: list[Review] = []
    for rows in batches:
        found += from_rows(tx, rows)
    return found


def from_rows(tx: Tx, rows: Sequence[Row[Any]]) -> Iterator[Review]:
    """The review in each row. A whole batch takes only a few statements."""
    numbers = [row.id for row in rows]
    held = held_reviewing_roles(tx)
    verdicts_by_review = signatures.by_review(tx, numbers)
    waived: dict[int, set[str]] = {}
    if len(held) < len(REVIEWING_ROLES):  # A waiver counts only for a role that no one holds.
        waived = waivers.waived_roles(tx, numbers)
    closing_details = _closing_details(tx, [row.id for row in rows if row.status != "open"])
    for number, row in zip(numbers, rows, strict=True):
        status = row.status
        its_verdicts = tuple(verdicts_by_review.get(number, ()))
        waiting: tuple[str, ...] = ()
        remark = closing_details.get(f"review {number}", "")
        if status == "open":
            heard = {verdict.role for verdict in its_verdicts}
            needed = [role for role in REVIEWING_ROLES if role in held or role not in waived[number]]
            waiting = tuple(role for role in needed if role not in heard)
            remark = _vacancy_remark([role for role in waiting if role not in held])
        created_at = moment(row.created_at)
        yield Review(number, row.kind, row.summary, status, waiting, its_verdicts, created_at, remark=remark)


def _closing_details(tx: Tx, numbers: Sequence[int]) -> dict[str, str]:
    """What the audit log says of how each review ended, by the entry's subject."""
    closings = select(audit_rows.c.subject, audit_rows.c.detail).where(
        audit_rows.c.action.in_(("review.applied", "review.superseded")),
        audit_rows.c.subject.in_([f"review {number}" for number in numbers]),
    )
    return {entry.subject: entry.detail for entry in tx.rows(closings)}


def _vacancy_remark(roles: Sequence[str]) -> str:
    if not roles:
        return ""
    advice = "Add a member with that role, or ask for this change again to go on without one"
    return f"no one holds the role {' or '.join(roles)}. {advice}"
