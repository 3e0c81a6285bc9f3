"""What the service answers with. `Client` builds the same values from JSON, so nothing here needs a store.

A field of words also takes any other text, because a newer server may have more words.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from avatar_dsl.errors import counted
from selfperception.projector import PIPELINE_VERSION, Notice, SelfPerceptionProjection
from selfperception.projector.notices import MORE_ID, REVIEW_PREFIX
from selfperception.projector.projection import last_block

ProposalStatus = Literal["open", "approved", "rejected", "returned", "revised", "withdrawn"]
ReviewStatus = Literal["open", "applied", "objected", "superseded"]


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)


@dataclass(frozen=True)
class Change:
    field: str
    before: Any
    after: Any


@dataclass(frozen=True)
class Drift:
    """How far a protected file's text is from the first that was approved."""

    file: str
    approvals: int  # Since the first.
    first_lines: int
    added: int
    removed: int
    diff: str
    is_new: bool = field(default=False, kw_only=True)  # The file has appeared, and no text of it is approved.

    def __str__(self) -> str:
        if self.is_new:
            return "new, not approved"
        steps = f"{counted(self.approvals, 'approved edit')} so far"
        if not self.diff:
            return f"as first approved ({steps})"
        return (
            f"{self.removed:,} of its first {self.first_lines:,} lines gone, and {self.added:,} new ({steps})"
        )


@dataclass(frozen=True)
class FileEdit:
    """What the Captain reads before deciding on a workspace's file."""

    workspace_id: int
    path: str
    diff: str
    drift: Drift  # With this edit.


@dataclass(frozen=True)
class Proposal:
    """A change that an agent asks the Captain for. It is never edited: another try is a new proposal.

    `kind` is "appearance", or "workspace" for an edit to a protected file, whose diff is then in `edit`.
    `changes` holds each field's value before and after. `round` counts the tries, from 1 to 3. `reason` is
    the agent's and `note` is the Captain's. `warnings` are for the Captain to read before deciding.
    """

    id: int
    kind: str  # For "workspace", the one change is a file's whole text.
    agent_id: str  # For a workspace, such as "workspace 1".
    status: ProposalStatus | str
    round: int
    changes: tuple[Change, ...]
    reason: str
    note: str
    created_at: datetime
    warnings: tuple[str, ...] = ()
    edit: FileEdit | None = None


@dataclass(frozen=True)
class Verdict:
    agent_id: str
    role: str
    verdict: Literal["signed", "objected"] | str
    note: str


@dataclass(frozen=True)
class Review:
    """A joint review, in which a Counselor and an Architect must both agree to a change.

    `summary` describes the change. `waiting_for` lists the roles that have yet to sign, and `verdicts` holds
    each signature or objection so far. `remark` says why the review ended without a signature, or that it
    waits for a role that no one holds. Otherwise it is empty.
    """

    id: int
    kind: str
    summary: str
    status: ReviewStatus | str
    waiting_for: tuple[str, ...]
    verdicts: tuple[Verdict, ...]
    created_at: datetime
    remark: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Rejection:
    index: int
    code: Literal["invalid_frame", "unknown_member", "no_base"] | str
    message: str


@dataclass(frozen=True)
class FrameWarning:
    """A value that was left out of a frame that was accepted."""

    index: int
    code: Literal["unknown_expression"] | str
    message: str


@dataclass(frozen=True)
class Ingested:
    accepted: int
    ignored: int  # Pings, and snapshots that are older than the state.
    rejected: tuple[Rejection, ...]
    warnings: tuple[FrameWarning, ...] = ()


@dataclass(frozen=True)
class SelfView:
    """What one agent is told. A member who has left the rollout has a last notice and no projection."""

    self_id: str
    notices: tuple[Notice, ...]
    projection: SelfPerceptionProjection | None
    block: str

    def ids_to_acknowledge(self) -> list[str]:
        ids = (notice.id for notice in self.notices)
        return [name for name in ids if name != MORE_ID and not name.startswith(REVIEW_PREFIX)]

    @classmethod
    def after_leaving(cls, self_id: str, notice: Notice) -> SelfView:
        return cls(self_id, (notice,), None, last_block(notice))

    def as_json(self) -> dict[str, Any]:
        if self.projection:
            return {**self.projection.as_json(), "block": self.block}
        notices = list(map(asdict, self.notices))
        return {
            "self_id": self.self_id,
            "pipeline_version": PIPELINE_VERSION,
            "notices": notices,
            "block": self.block,
        }


@dataclass(frozen=True)
class CaptainsNote:
    """A note that came with a decision on a file. It is for the agent, and not for a group."""

    proposal_id: int
    file: str
    outcome: str
    text: str


@dataclass(frozen=True)
class Observation:
    observer_id: str
    created_at: datetime
