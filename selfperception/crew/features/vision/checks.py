"""Running a vision check for the Captain. The agent is told nothing of it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import delete, insert, select, update

from selfperception.crew import audit, idempotency, rates
from selfperception.crew.appearance import stored_art
from selfperception.crew.features.vision.questions import FieldCheck, Verdict, ask_about, why_nothing_to_ask
from selfperception.crew.features.vision.server_render import ServerRender
from selfperception.crew.governance import rollout
from selfperception.crew.membership import members
from selfperception.crew.records import moment
from selfperception.crew.store.database import Store, Tx
from selfperception.crew.store.tables import vision_checks
from selfperception.models.model import Model, ModelError

PER_HOUR = 3
_ASKED = "This check was already asked for. The member's page shows its result once there is one."


@dataclass(frozen=True)
class VisionCheck:
    """`status` is agree only if every field is."""

    agent_id: str
    revision: int
    status: Verdict | Literal["skipped"]
    summary: str
    fields: tuple[FieldCheck, ...]
    created_at: datetime


_AS_JSON = TypeAdapter(VisionCheck)


def run_check(store: Store, actor: str, member_id: str, key: str | None = None) -> VisionCheck:
    """Sent again with the same `key`, it does not ask the model again."""
    with store.read() as tx:
        member = members.get_status(tx, member_id)
        started = moment(tx.now)

        def skipped(why: object) -> VisionCheck:
            return VisionCheck(
                member_id, member.revision, "skipped", f"The portrait was not checked: {why}", (), started
            )

        if not rollout.is_on(tx, "vision", member_id):
            return skipped(rollout.outside(tx, "vision", member.role))
    profile, snapshot = member.shown()
    why = why_nothing_to_ask(profile, snapshot)
    if why:
        return skipped(why)
    try:
        model = Model.from_environment()
    except ModelError as error:
        return skipped(error)
    with store.write(actor) as tx:
        if not rollout.is_on(tx, "vision", member_id):
            return skipped(rollout.outside(tx, "vision", member.role))
        is_repeat = idempotency.is_used(tx, key)
        try:
            number = idempotency.run_once(
                tx,
                key=key,
                request=("vision.check", member_id),
                action=partial(_take_slot, tx, member_id),
                result_type=int,
                member_id=member_id,
            )
        except _NoSlot as error:
            return skipped(error)
        if is_repeat:
            result = tx.run(select(vision_checks.c.result).filter_by(id=number)).scalar()
            if result:
                return _AS_JSON.validate_python(result)
            return replace(skipped(""), summary=_ASKED)
    try:
        render = ServerRender(stored_art.with_images(store, profile), snapshot)
        answers = ask_about(render, model)
        verdict, summary = _judge(answers)
        check = VisionCheck(member_id, member.revision, verdict, summary, answers, started)
    except ModelError as error:
        check = skipped(error)
    with store.write(actor) as tx:
        result = _AS_JSON.dump_python(check, mode="json")
        tx.run(update(vision_checks).where(vision_checks.c.id == number).values(result=result))
        audit.log(
            tx, "vision.check", member_id, f"of the portrait of revision {member.revision}: {check.status}"
        )
    return check


class _NoSlot(Exception):
    """The member's checks for this hour are used up."""


def _take_slot(tx: Tx, member_id: str) -> int:
    """The slot is taken before the call, which holds no lock, and is spent even if the call fails."""
    mine = vision_checks.c.member_id == member_id
    start, end = rates.last_hour(tx)
    is_outside_the_hour = (vision_checks.c.created_at <= start) | (vision_checks.c.created_at > end)
    tx.run(delete(vision_checks).where(mine, is_outside_the_hour))
    recent = tx.rows(select(vision_checks.c.created_at).where(mine))
    if len(recent) >= PER_HOUR:
        free = moment(min(row.created_at for row in recent) + 3660)
        raise _NoSlot(f"the limit is {PER_HOUR} an hour for each member. Try again at {free:%H:%M} UTC.")
    row = {"member_id": member_id, "created_at": tx.now}
    return int(tx.run(insert(vision_checks), row).inserted_primary_key[0])


def latest(tx: Tx, member_id: str) -> VisionCheck | None:
    finished = vision_checks.c.member_id == member_id, vision_checks.c.result.is_not(None)
    row = tx.row(select(vision_checks).where(*finished).order_by(vision_checks.c.id.desc()).limit(1))
    if row is None:
        return None
    return _AS_JSON.validate_python(row.result)


def _judge(answers: tuple[FieldCheck, ...]) -> tuple[Verdict, str]:
    verdicts = [answer.verdict for answer in answers]
    summary = (
        f"The model saw {verdicts.count('agree')} of {len(verdicts)} fields of the portrait as drawn, "
        f"saw {verdicts.count('disagree')} otherwise, and was unsure of {verdicts.count('unsure')}."
    )
    if "disagree" in verdicts:
        return "disagree", summary
    if "unsure" in verdicts:
        return "unsure", summary
    return "agree", summary
