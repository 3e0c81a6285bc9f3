"""The stored members: adding and removing their rows, and reading each one's status."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy import Row, Select, Table, delete, select

from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot, disagreements, show_without_state
from selfperception.crew import audit
from selfperception.crew.appearance import looks, member_renderers, stored_art
from selfperception.crew.governance import reviews, rollout, waivers
from selfperception.crew.live.emotions import Face
from selfperception.crew.live.reported_look import read_reported_look
from selfperception.crew.live.showing import StoredState
from selfperception.crew.live.states import CONVERSATION_SECONDS, is_kept_conversation
from selfperception.crew.refusals import RefusedError
from selfperception.crew.roster import find_member, member_row, parse_member_id, parse_role
from selfperception.crew.store import tables
from selfperception.crew.store.batches import capped_count, each_row, in_batches, insert_rows
from selfperception.crew.store.database import Tx
from selfperception.crew.store.tables import conversations, members, telemetry
from selfperception.projector import PIPELINE_VERSION


@dataclass(frozen=True)
class MemberStatus:
    """A member as the Captain sees it."""

    id: str
    role: str
    revision: int
    in_rollout: bool
    profile: AppearanceProfile
    snapshot: AvatarTelemetrySnapshot | None  # None if there is none, or it is stale.
    disagreements: tuple[str, ...]  # Where the runtime reports drawing something else.
    emotion: str | None  # The passing expression that the agent's intent gives it.
    # A snapshot's `dsl_summary` and `degraded_reasons`. They may be known when `snapshot` is not.
    reported_look: dict[str, dict[str, str | None] | list[str] | None]

    def shown(self) -> tuple[AppearanceProfile, AvatarTelemetrySnapshot | None]:
        """What to draw or describe: the profile and the snapshot, with any passing expression."""
        passing = {}
        if self.emotion:
            passing["expression_resting"] = self.emotion
        if self.snapshot is None:
            return show_without_state(self.profile, self.reported_look | passing)
        if passing:
            return self.profile, self.snapshot.model_copy(update=passing)
        return self.profile, self.snapshot


@dataclass(frozen=True)
class MemberRecord:
    """A member's id, role and look, as they are stored."""

    id: str
    role: str
    profile_json: str
    renderer_version: str | None
    # The profile itself, if it has art that is yet to be stored.
    with_images: AppearanceProfile | None = None

    @classmethod
    def of(cls, member_id: str, role: str, profile: AppearanceProfile) -> Self:
        """Checks and serialises them. It needs no transaction, so it can be done before the write lock."""
        member_id = parse_member_id(member_id)
        role = parse_role(role)
        resolve(profile, None)  # Refuses what is not a profile, and a renderer that cannot be used.
        version = member_renderers.version_to_store(profile.renderer)
        with_images = profile if profile.art else None
        return cls(member_id, role, profile.model_dump_json(), version, with_images)


def add(tx: Tx, member_id: str, role: str, profile: AppearanceProfile, cause: str = "added") -> None:
    new = MemberRecord.of(member_id, role, profile)
    if find_member(tx, new.id):
        raise RefusedError("exists", f"{new.id} is already a member")
    add_many(tx, [new], cause)


def add_many(tx: Tx, new: Sequence[MemberRecord], cause: str) -> None:
    """In a few statements for each thousand. None of them may be a member yet."""
    start = {"revision": 1, "pipeline_version": PIPELINE_VERSION}
    rows = [
        {"id": record.id, "role": record.role, "renderer_version": record.renderer_version, **start}
        for record in new
    ]
    insert_rows(tx, members, rows)
    insert_rows(tx, telemetry, [{"member_id": record.id} for record in new])
    waivers.end_for_roles(tx, {record.role for record in new})
    with_art = {record.id: record.with_images for record in new if record.with_images}
    looks.save_first(tx, {record.id: record.profile_json for record in new}, with_art, cause)
    audit.log_many(tx, "member.add", ((record.id, _describe_joining(record)) for record in new))


def _describe_joining(record: MemberRecord) -> str:
    if record.with_images:
        return f"as {record.role}, with art {looks.get_field_value(record.with_images, 'art')}"
    return f"as {record.role}"


def records(tx: Tx, ids: Sequence[str]) -> dict[str, MemberRecord]:
    """The record of each of these ids that is a member's."""
    found = {}
    for batch in in_batches(ids):
        for row in tx.rows(_EVERYONE.where(members.c.id.in_(batch))):
            found[row.id] = MemberRecord(row.id, row.role, row.profile, row.renderer_version)
    return found


def remove(tx: Tx, member_id: str) -> None:
    """The member's looks, images, telemetry, tokens, notices, proposals and words go with it."""
    member_row(tx, member_id)
    reviews.forget_member(tx, member_id)
    # First, as every writer of a state locks this row first. Otherwise two could each wait for the other.
    tx.run(delete(telemetry).where(telemetry.c.member_id == member_id))
    stored_art.release(tx, member_id)
    tx.run(delete(members).where(members.c.id == member_id))
    audit.log(tx, "member.remove", member_id)
    reviews.settle(tx)


def get_status(tx: Tx, member_id: str, conversation: str | None = None) -> MemberStatus:
    """With a `conversation`, its state is the one that it has there."""
    member_row(tx, member_id)
    query = _EVERYONE
    if conversation:
        query = _with_state_from(conversations)
        query = query.outerjoin(conversations, is_kept_conversation(members.c.id, conversation))
        query = query.params(since=tx.now - CONVERSATION_SECONDS)
    return next(_statuses(tx, tx.rows(query.where(members.c.id == member_id))))


def listed(tx: Tx, limit: int | None = None, after: str = "") -> list[MemberStatus]:
    """In order of id, from the one after `after`."""
    query = _EVERYONE.where(members.c.id > after.replace("\0", "")).order_by(members.c.id).limit(limit)
    return list(_statuses(tx, tx.rows(query)))


def get_statuses(tx: Tx, ids: Sequence[str]) -> list[MemberStatus]:
    """In the order of `ids`, which must all be members'."""
    rows = tx.rows(_EVERYONE.where(members.c.id.in_(ids)))
    statuses = {status.id: status for status in _statuses(tx, rows)}
    return [statuses[member_id] for member_id in ids]


def each(tx: Tx) -> Iterator[MemberStatus]:
    """Every member, in order of id, in bounded memory."""
    return _statuses(tx, each_row(tx, _EVERYONE.order_by(members.c.id)))


def count(tx: Tx, most: int | None = None) -> int:
    """With `most`, it stops counting there, and so takes no longer in a larger crew."""
    return capped_count(tx, select(members.c.id), most)


def rollout_hint(tx: Tx, roles: Iterable[str]) -> str | None:
    """What to tell the Captain about those of the roles that get no block."""
    perceiving = rollout.current(tx)["self"]
    outside = sorted(role for role in set(map(parse_role, roles)) if not perceiving.includes(role))
    if not outside:
        return None
    way = rollout.rollout_hint(tx, "self", *outside)
    return f"These roles are outside the rollout, so they get no block: {', '.join(outside)}. {way}"


def _with_state_from(table: Table) -> Select[Any]:
    looks = tables.looks
    return (
        select(members.c.id, members.c.role, members.c.revision, members.c.renderer_version, looks.c.profile)
        .add_columns(
            telemetry.c.alive_at, table.c.snapshot, table.c.received_at, table.c.intent, table.c.intent_at
        )
        .add_columns(table.c.turns, telemetry.c.reported_look)
        .select_from(members)
        .join(looks, (looks.c.member_id == members.c.id) & (looks.c.revision == members.c.revision))
        .join(telemetry, telemetry.c.member_id == members.c.id)
    )


_EVERYONE = _with_state_from(telemetry)


def _statuses(tx: Tx, rows: Iterable[Row[Any]]) -> Iterator[MemberStatus]:
    features = rollout.current(tx)

    def to_status(row: Row[Any]) -> MemberStatus:
        profile = looks.stored_profile(row.profile)
        state = StoredState._make(getattr(row, name) for name in StoredState._fields)
        live = state.read_fields(tx.now, tx.stale_after)
        reported = read_reported_look(row.reported_look, tx.now, tx.stale_after)
        snapshot = None
        if "working_state" in live:
            snapshot = AvatarTelemetrySnapshot.model_validate(live)
            drawn: AvatarTelemetrySnapshot | None = snapshot
        else:
            _, drawn = show_without_state(profile, reported)
        differing: tuple[str, ...] = ()
        if drawn:
            differing = tuple(disagreements(drawn, profile))
        has_emotions = features["emotions"].includes(row.role)
        emotion = None
        if has_emotions:
            emotion = state.find_emotion(tx.now, lambda: Face.from_profile(profile))
        in_rollout = features["self"].includes(row.role)
        return MemberStatus(
            row.id, row.role, row.revision, in_rollout, profile, snapshot, differing, emotion, reported
        )

    return map(to_status, rows)
