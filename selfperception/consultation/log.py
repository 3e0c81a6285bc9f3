"""The decision log: what consultations surfaced, what was done, and what slipped past them."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import Row, func, insert, select, update

from selfperception.consultation.answer import Answer
from selfperception.crew import audit
from selfperception.crew.records import moment
from selfperception.crew.refusals import free_text, not_found, number_of
from selfperception.store.database import Tx
from selfperception.store.tables import consultations, decisions

Kind = Literal["asked", "unflagged", "slipped"]
Outcome = Literal["accepted", "deferred", "rejected"]


@dataclass(frozen=True)
class Decision:
    id: int
    consultation_id: int | None
    project: str
    kind: Kind
    summary: str
    recommendation: str
    status: Outcome | Literal["open"]
    why: str
    created_at: datetime


@dataclass(frozen=True)
class Consultation:
    id: int | None  # None if the store would not take it.
    project: str
    model: str
    created_at: datetime | None
    answer: Answer | None  # None only in the log, for one whose replies were not valid.
    raw: tuple[str, ...]
    decisions: tuple[Decision, ...] = ()  # One for each piece of advice, then for each unflagged decision.


@dataclass(frozen=True)
class Score:
    consultations: int
    caught: int  # Unflagged decisions that were surfaced, and not rejected.
    caught_unconfirmed: int  # Those of them with no outcome yet.
    false_alarms: int
    slipped: int
    asked: int


def add_consultation(tx: Tx, made: Consultation, packet: str) -> Consultation:
    answer = made.answer
    values = {"project": made.project, "model": made.model, "packet": packet, "raw": list(made.raw)}
    row = values | {"answer": answer and asdict(answer), "created_at": tx.now}
    number = tx.run(insert(consultations), row).inserted_primary_key[0]
    for advice in answer.advice if answer else ():
        _add(tx, made.project, "asked", advice.question, advice.recommendation, number)
    for one in answer.unflagged if answer else ():
        _add(tx, made.project, "unflagged", one.decision, one.recommendation, number)
    audit.log(tx, "consult.send", f"consultation {number}", f"{len(packet):,} characters", text=made.model)
    return consultation(tx, number)


def consultation(tx: Tx, number: int) -> Consultation:
    row = _consultation_row(tx, number)
    own = select(decisions).where(decisions.c.consultation_id == row.id).order_by(decisions.c.id)
    answer = row.answer and TypeAdapter(Answer).validate_python(row.answer)
    surfaced = tuple(map(_decision, tx.rows(own)))
    return Consultation(
        row.id, row.project, row.model, moment(row.created_at), answer, tuple(row.raw), surfaced
    )


def packet_of(tx: Tx, number: int) -> str:
    return str(_consultation_row(tx, number).packet)


def add_slipped(tx: Tx, project: str, summary: str, why: str) -> Decision:
    number = _add(tx, project, "slipped", free_text(summary, "decision", required=True), "", None)
    tx.run(update(decisions).where(decisions.c.id == number).values(why=free_text(why, "reason")))
    audit.log(tx, "decision.slip", f"decision {number}")
    return decision(tx, number)


def record(tx: Tx, number: int, outcome: Outcome, why: str) -> Decision:
    """An outcome may be changed. The audit log keeps each."""
    changed = replace(decision(tx, number), status=outcome, why=free_text(why, "reason", required=True))
    tx.run(update(decisions).where(decisions.c.id == number).values(status=outcome, why=changed.why))
    audit.log(tx, "decision.record", f"decision {number}", outcome, text=changed.why)
    return changed


def decision(tx: Tx, number: int) -> Decision:
    row = tx.row(select(decisions).where(decisions.c.id == number_of("decision", number)))
    if row is None:
        raise not_found("decision", number)
    return _decision(row)


def listed(tx: Tx, project: str | None, open_only: bool, limit: int) -> list[Decision]:
    """The latest, oldest first. With no project, those of all."""
    query = select(decisions).filter_by(**_of(project)).order_by(decisions.c.id.desc()).limit(limit)
    return list(map(_decision, tx.rows(query.where(decisions.c.status == "open") if open_only else query)))[
        ::-1
    ]


def score(tx: Tx, project: str | None) -> Score:
    kinds = decisions.c.kind, decisions.c.status
    rows = tx.rows(select(*kinds, func.count().label("total")).filter_by(**_of(project)).group_by(*kinds))

    def count(kind: Kind, status: str | None = None) -> int:
        return sum(row.total for row in rows if row.kind == kind and status in (None, row.status))

    held = tx.run(select(func.count()).select_from(consultations).filter_by(**_of(project))).scalar_one()
    wrong = count("unflagged", "rejected")
    return Score(
        held, count("unflagged") - wrong, count("unflagged", "open"), wrong, count("slipped"), count("asked")
    )


def _of(project: str | None) -> dict[str, str]:
    return {} if project is None else {"project": project}


def _add(
    tx: Tx, project: str, kind: Kind, summary: str, recommendation: str, consultation_id: int | None
) -> int:
    values = {"project": project, "kind": kind, "summary": summary, "recommendation": recommendation}
    rest = {"consultation_id": consultation_id, "status": "open", "why": "", "created_at": tx.now}
    return int(tx.run(insert(decisions), values | rest).inserted_primary_key[0])


def _consultation_row(tx: Tx, number: int) -> Row[Any]:
    row = tx.row(select(consultations).where(consultations.c.id == number_of("consultation", number)))
    if row is None:
        raise not_found("consultation", number)
    return row


def _decision(row: Row[Any]) -> Decision:
    return replace(Decision(**row._asdict()), created_at=moment(row.created_at))
