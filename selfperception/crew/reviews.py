"""The joint review. What widens a rollout waits for one Counselor and one Architect; narrowing does not."""

from __future__ import annotations

from typing import Any, Literal

from sqlalchemy import Row, func, insert, select, update

from selfperception.crew import audit, rollout
from selfperception.crew.records import Review, ReviewStatus, Verdict, moment
from selfperception.crew.refusals import RefusedError, free_text
from selfperception.crew.rollout import Rollout
from selfperception.crew.roster import REVIEWING_ROLES, held_roles, member_row, role_of
from selfperception.crew.rows import numbered
from selfperception.projector.ledger import LEDGER
from selfperception.store.database import Tx
from selfperception.store.tables import audit as audit_rows
from selfperception.store.tables import members, reviews, verdicts

MAX_LISTED = 100

Kind = Literal["rollout", "role", "pipeline"]


def set_rollout(tx: Tx, feature_name: str, wanted: Rollout) -> Review | None:
    """What narrows applies now. If anything widens, that is the review."""
    feature, roles = rollout.feature_of(feature_name), held_roles(tx) | set(REVIEWING_ROLES)
    old = rollout.current(tx)[feature]
    unheld = set(wanted.roles) - roles - set(old.roles)
    if agent := tx.row(select(members).where(func.lower(members.c.id).in_(unheld))):
        raise RefusedError(
            "names_an_agent",
            f"{agent.id} is a member, not a role. A rollout is crew-wide or by role, never agent by agent "
            f"(AD-727, rule 3). That member's role is {agent.role}.",
        )
    if (kept := wanted.within(old)) != old:
        rollout.apply(tx, feature, kept)
    change = {"scope": wanted.scope, "roles": list(wanted.roles)} if kept != wanted else None
    added = ", ".join(role for role in wanted.roles if not kept.includes(role)) or wanted
    return _request(tx, "rollout", feature, change, f"Widen {feature} to {added}.")


def set_role(tx: Tx, member_id: str, role_name: str) -> Review | None:
    old, role = member_row(tx, member_id).role, role_of(role_name)
    gains: list[str] = [
        name for name, one in rollout.current(tx).items() if one.includes(role) and not one.includes(old)
    ]
    if role in REVIEWING_ROLES and role != old:
        gains.append("a seat in joint reviews")
    summary = f"Change the role of {member_id} from {old} to {role}, which gives it: {', '.join(gains)}."
    review = _request(tx, "role", member_id, {"role": role} if gains else None, summary)
    if not gains and role != old:
        rollout.apply_role(tx, member_id, role)
        settle(tx)
    return review


def is_pipeline_known(tx: Tx) -> bool:
    return audit.holds(tx, "pipeline.start", LEDGER[-1].version)


def start_pipeline(tx: Tx) -> None:
    """Note the first start on this version. Unless the store is new too, that opens a review."""
    if is_pipeline_known(tx):
        return
    version, is_new_store = LEDGER[-1].version, tx.row(select(audit_rows.c.seq).limit(1)) is None
    audit.log(tx, "pipeline.start", version)
    if not is_new_store:
        summary = f'Pipeline version {version} is in use. Agents are told: "{LEDGER[-1].change}"'
        _request(tx, "pipeline", version, {}, summary)


def sign(tx: Tx, self_id: str, review_id: int, note: str = "") -> Review:
    return _give(tx, self_id, review_id, "signed", free_text(note, "note"))


def object_to(tx: Tx, self_id: str, review_id: int, note: str = "") -> Review:
    return _give(tx, self_id, review_id, "objected", free_text(note, "note"))


def for_reviewer(tx: Tx, self_id: str) -> list[Review]:
    _reviewing_role(tx, self_id)
    return listed(tx, open_only=True)


def listed(tx: Tx, *, open_only: bool = False) -> list[Review]:
    """Every open review, oldest first, then the latest of the closed ones."""
    rows = tx.rows(select(reviews).where(reviews.c.status == "open").order_by(reviews.c.id))
    if not open_only:
        closed = select(reviews).where(reviews.c.status != "open")
        rows += tx.rows(closed.order_by(reviews.c.id.desc()).limit(MAX_LISTED))
    return [_review(tx, row) for row in rows]


def settle(tx: Tx) -> None:
    """Apply each open review that waits for no one. Applying one may end the wait of another."""
    while ready := next((one for one in listed(tx, open_only=True) if not one.waiting_for), None):
        row, signed = _row(tx, ready.id), {verdict.role for verdict in ready.verdicts}
        absent = [
            f"no one holds the role {role}, so it was not waited for"
            for role in REVIEWING_ROLES
            if role not in signed
        ]
        _close(tx, row, "applied", "; ".join(absent))
        if row.kind == "rollout":
            rollout.apply(tx, row.subject, rollout.under(row))
        elif row.kind == "role":
            rollout.apply_role(tx, row.subject, row.change["role"])


def _request(tx: Tx, kind: Kind, subject: str, change: dict[str, Any] | None, summary: str) -> Review | None:
    """Make `change` the one thing under review for this subject. Signatures do not carry over to another."""
    same_subject = reviews.c.kind == kind, reviews.c.subject == subject, reviews.c.status == "open"
    if earlier := tx.row(select(reviews).where(*same_subject)):
        if earlier.change == change:
            return _review(tx, earlier)
        _close(tx, earlier, "superseded")
    if change is None:
        return None
    values = {"kind": kind, "subject": subject, "change": change, "summary": summary, "created_at": tx.now}
    number = tx.run(insert(reviews), values | {"status": "open"}).inserted_primary_key[0]
    audit.log(tx, "review.open", f"review {number}", summary)
    settle(tx)
    return _review(tx, _row(tx, number))


def _give(tx: Tx, self_id: str, review_id: int, verdict: Literal["signed", "objected"], note: str) -> Review:
    role, row = _reviewing_role(tx, self_id), _row(tx, review_id)
    earlier = next((one for one in _review(tx, row).verdicts if one.agent_id == self_id), None)
    if earlier and earlier.verdict == verdict and earlier.role == role:
        return _review(tx, row)  # A retry.
    if row.status != "open":
        raise RefusedError("already_decided", f"review {row.id} is already {row.status}")
    if earlier and verdict == "signed":
        raise RefusedError(
            "already_decided", f"you signed review {row.id} as {earlier.role}; it needs two members"
        )
    mine = verdicts.c.review_id == row.id, verdicts.c.member_id == self_id
    values = {"review_id": row.id, "member_id": self_id, "role": role, "verdict": verdict, "note": note}
    tx.run(update(verdicts).where(*mine).values(values) if earlier else insert(verdicts).values(values))
    audit.log(tx, "review.verdict", f"review {row.id}", f"{verdict} as {role}", text=note, about=self_id)
    if verdict == "objected":
        _close(tx, row, "objected")
    settle(tx)
    return _review(tx, _row(tx, row.id))


def _reviewing_role(tx: Tx, self_id: str) -> str:
    role: str = member_row(tx, self_id).role
    if role not in REVIEWING_ROLES:
        raise RefusedError("not_a_reviewer", "only a Counselor or an Architect takes part in a joint review")
    return role


def _close(tx: Tx, row: Row[Any], status: ReviewStatus, detail: str = "") -> None:
    tx.run(update(reviews).where(reviews.c.id == row.id).values(status=status))
    audit.log(tx, f"review.{status}", f"review {row.id}", detail)


def _row(tx: Tx, review_id: int) -> Row[Any]:
    return numbered(tx, reviews, review_id)


def _review(tx: Tx, row: Row[Any]) -> Review:
    rows = tx.rows(select(verdicts).where(verdicts.c.review_id == row.id).order_by(verdicts.c.member_id))
    given = tuple(Verdict(one.member_id, one.role, one.verdict, one.note) for one in rows)
    awaited = held_roles(tx) - {one.role for one in given} if row.status == "open" else set()
    waiting = tuple(role for role in REVIEWING_ROLES if role in awaited)
    return Review(row.id, row.kind, row.summary, row.status, waiting, given, moment(row.created_at))
