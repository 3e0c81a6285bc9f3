"""The decision log: what consultations surfaced, what was done, and what slipped past them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import Row, delete, func, insert, select, update

from selfperception.crew import audit
from selfperception.crew.records import moment
from selfperception.crew.refusals import free_text
from selfperception.crew.store.batches import each_row, row_by_id
from selfperception.crew.store.database import Tx
from selfperception.crew.store.tables import consultations, decisions
from selfperception.review.consultation.answer import NO_ANSWER, Advice, Answer, Source, Unflagged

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
    """What another model advised about the work in `project`. Get one from `consult`.

    `advice` is in order of rank. `unflagged` lists decisions in the work that no one asked about,
    `blind_spots` what the agent has not looked at, and `sources` the pages that it cited. `decisions` are the
    entries made in the decision log, and `raw` is the replies as they came. `id` and `created_at` are None if
    it could not be stored. `warnings` says if the model read only a part of what was sent.
    """

    id: int | None
    project: str
    model: str
    created_at: datetime | None
    raw: tuple[str, ...]
    advice: tuple[Advice, ...]  # Empty only in the log, where no reply was valid.
    unflagged: tuple[Unflagged, ...]
    blind_spots: tuple[str, ...]
    sources: tuple[Source, ...]
    decisions: tuple[Decision, ...] = ()  # One for each piece of advice, then for each unflagged decision.
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Score:
    consultations: int
    caught: int  # Unflagged decisions that were surfaced, and not rejected.
    caught_unconfirmed: int  # Those of them with no outcome yet.
    false_alarms: int
    slipped: int
    asked: int


def add_consultation(tx: Tx, new: Consultation, packet: str) -> Consultation:
    answer = None
    if new.advice:
        answer = asdict(Answer(new.advice, new.unflagged, new.blind_spots, new.sources, new.warnings))
    row = {
        "project": new.project,
        "model": new.model,
        "packet": packet,
        "raw": list(new.raw),
        "answer": answer,
        "created_at": tx.now,
    }
    number = tx.run(insert(consultations), row).inserted_primary_key[0]
    for advice in new.advice:
        _add(tx, new.project, "asked", advice.question, advice.recommendation, number)
    for unflagged in new.unflagged:
        _add(tx, new.project, "unflagged", unflagged.decision, unflagged.recommendation, number)
    audit.log(tx, "consult.send", f"consultation {number}", f"{len(packet):,} characters", text=new.model)
    return consultation(tx, number)


def consultation(tx: Tx, number: int) -> Consultation:
    row = row_by_id(tx, consultations, number)
    answer = NO_ANSWER
    if row.answer:
        answer = TypeAdapter(Answer).validate_python(row.answer)
    query = select(decisions).where(decisions.c.consultation_id == row.id).order_by(decisions.c.id)
    return Consultation(
        row.id,
        row.project,
        row.model,
        moment(row.created_at),
        tuple(row.raw),
        **vars(answer),
        decisions=tuple(map(_decision, tx.rows(query))),
    )


def read_packet(tx: Tx, number: int) -> str:
    return str(row_by_id(tx, consultations, number).packet)


def forget(tx: Tx, number: int) -> None:
    """Erase its packet, its answer and its decisions, also where later packets quote those.

    The audit log keeps that it was made.
    """
    forgotten = consultation(tx, number)
    ids = "|".join(str(decision.id) for decision in forgotten.decisions)
    quoted = re.compile(rf"^- Decision (?:{ids}): .*(?:\n    .*)*", re.MULTILINE)
    later = select(consultations.c.id).where(
        consultations.c.project == forgotten.project, consultations.c.id > number
    )
    for row in tx.rows(later):
        packet, count = quoted.subn("- (erased)", read_packet(tx, row.id))
        if count:
            tx.run(update(consultations).where(consultations.c.id == row.id).values(packet=packet))
    tx.run(delete(consultations).where(consultations.c.id == number))
    audit.log(tx, "consult.forget", f"consultation {number}")


def add_slipped(tx: Tx, project: str, summary: str, why: str) -> Decision:
    summary = free_text(summary, "decision", required=True)
    why = free_text(why, "reason")
    number = _add(tx, project, "slipped", summary, "", None, why)
    audit.log(tx, "decision.slip", f"decision {number}")
    return decision(tx, number)


def record(tx: Tx, number: int, outcome: Outcome, why: str) -> Decision:
    """The audit log keeps each outcome, but not its reason, which `forget` could not erase there."""
    changed = replace(decision(tx, number), status=outcome, why=free_text(why, "reason", required=True))
    tx.run(update(decisions).where(decisions.c.id == number).values(status=outcome, why=changed.why))
    audit.log(tx, "decision.record", f"decision {number}", outcome)
    return changed


def decision(tx: Tx, number: int) -> Decision:
    return _decision(row_by_id(tx, decisions, number))


def each_decision(tx: Tx, project: str | None, open_only: bool, limit: int) -> Iterator[Decision]:
    """The latest, oldest first, in bounded memory. With no project, those of all."""
    query = select(decisions).filter_by(**_project_filter(project))
    if open_only:
        query = query.where(decisions.c.status == "open")
    latest = query.order_by(decisions.c.id.desc()).limit(limit).subquery()
    return map(_decision, each_row(tx, select(latest).order_by(latest.c.id)))


def latest_decisions(tx: Tx, project: str, limit: int, *, is_open: bool, skip: str = "") -> list[Decision]:
    """Those without an outcome or those with one, oldest first, except any whose summary is `skip`."""
    query = select(decisions).where(decisions.c.project == project, decisions.c.summary != skip)
    if is_open:
        query = query.where(decisions.c.status == "open")
    else:
        query = query.where(decisions.c.status != "open")
    rows = tx.rows(query.order_by(decisions.c.id.desc()).limit(limit))
    return [_decision(row) for row in reversed(rows)]


def score(tx: Tx, project: str | None) -> Score:
    in_project = _project_filter(project)
    groups = decisions.c.kind, decisions.c.status
    rows = tx.rows(select(*groups, func.count().label("total")).filter_by(**in_project).group_by(*groups))

    def count(kind: Kind, status: str | None = None) -> int:
        return sum(row.total for row in rows if row.kind == kind and status in (None, row.status))

    count_consultations = select(func.count()).select_from(consultations).filter_by(**in_project)
    false_alarms = count("unflagged", "rejected")
    return Score(
        consultations=tx.run(count_consultations).scalar_one(),
        caught=count("unflagged") - false_alarms,
        caught_unconfirmed=count("unflagged", "open"),
        false_alarms=false_alarms,
        slipped=count("slipped"),
        asked=count("asked"),
    )


def _project_filter(project: str | None) -> dict[str, str]:
    if project is None:
        return {}
    return {"project": project}


def _add(
    tx: Tx,
    project: str,
    kind: Kind,
    summary: str,
    recommendation: str,
    consultation_id: int | None,
    why: str = "",
) -> int:
    values = {"project": project, "kind": kind, "summary": summary, "recommendation": recommendation}
    rest = {"consultation_id": consultation_id, "status": "open", "why": why, "created_at": tx.now}
    return int(tx.run(insert(decisions), values | rest).inserted_primary_key[0])


def _decision(row: Row[Any]) -> Decision:
    return replace(Decision(**row._asdict()), created_at=moment(row.created_at))
