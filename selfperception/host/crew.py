"""The host's object."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

from avatar_dsl.profile import AppearanceProfile
from selfperception import tokens
from selfperception.agent.handles import Member, SoloMember
from selfperception.agent.local_transport import LocalTransport
from selfperception.audit import CAPTAIN
from selfperception.crew import looks, members
from selfperception.divergence.ledger import Trust, trust_of
from selfperception.divergence.replies import Reply, take_reply
from selfperception.governance import reviews
from selfperception.governance.rollout import Rollout
from selfperception.governance.startup import open_store
from selfperception.host import proposal_queue
from selfperception.peers.handle import Peers
from selfperception.peers.observing import handle_of
from selfperception.portrait import Frame, render
from selfperception.proposals.life_cycle import Decision
from selfperception.records import Ingested, Proposal, Review
from selfperception.roster import member_row
from selfperception.store.database import Store
from selfperception.store.location import MEMORY, Db
from selfperception.telemetry import live_state
from selfperception.telemetry.frames import Frames

if TYPE_CHECKING:
    from PIL.Image import Image

    from selfperception.vision.checks import VisionCheck


class Crew:
    """A crew in a store. Whoever can open it has the Captain's authority, so an agent gets `member(id)`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @classmethod
    def open(cls, db: Db = None, *, create: bool = False, stale_after: float | None = None) -> Self:
        """`db` is a path, a postgresql:// URL or ":memory:"; by default, SELFPERCEPTION_DB or our own.

        A store at a named place is made only with `create`. Telemetry is unknown after `stale_after` seconds.
        """
        return cls(open_store(db, create=create, stale_after=stale_after))

    @classmethod
    def solo(cls, profile: AppearanceProfile) -> Member:
        """The handle of one agent with no server and no file: a crew of one, in memory."""
        crew = cls.open(MEMORY)
        crew.set_rollout("self", "crew")
        crew.add("self", role="agent", profile=profile)
        return SoloMember(LocalTransport(crew._store, "self"))

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def add(self, agent_id: str, *, role: str, profile: AppearanceProfile | None = None) -> None:
        with self._store.write(CAPTAIN) as tx:
            members.add(tx, agent_id, role, AppearanceProfile() if profile is None else profile)
            advice = members.rollout_hint(tx, [role])
        if advice:
            logging.getLogger("selfperception").warning("%s", advice)

    def remove(self, agent_id: str) -> None:
        """Erase the member's data and tokens."""
        with self._store.erase(CAPTAIN) as tx:
            members.remove(tx, agent_id)

    def member(self, agent_id: str) -> Member:
        with self._store.read() as tx:
            return Member(LocalTransport(self._store, member_row(tx, agent_id).id))

    def ingest(self, frames: Frames) -> Ingested:
        """Take in a snapshot or frame, or up to 1,000: as models, as parsed JSON or as text."""
        return live_state.ingest(self._store, frames)

    def profile(self, agent_id: str) -> AppearanceProfile:
        """The approved look."""
        with self._store.read() as tx:
            return looks.revision_of(tx, agent_id).profile

    def portrait(
        self, agent_id: str, size: int = 512, *, frame: Frame = "card", background: str | None = None
    ) -> Image:
        """The member as its block describes it now."""
        with self._store.read() as tx:
            member = members.status_of(tx, agent_id)
        return render(member.profile, member.snapshot, size, frame=frame, background=background)

    def proposals(self) -> list[Proposal]:
        """The open ones, oldest first."""
        with self._store.read() as tx:
            return proposal_queue.queue(tx)

    def approve(self, proposal_id: int, *, note: str = "") -> Proposal:
        return self._decide(proposal_id, "approve", note)

    def reject(self, proposal_id: int, *, note: str = "") -> Proposal:
        return self._decide(proposal_id, "reject", note)

    def send_back(self, proposal_id: int, *, note: str = "") -> Proposal:
        """Return a proposal for another try."""
        return self._decide(proposal_id, "return", note)

    def set_rollout(self, feature: str, to: str | Iterable[str]) -> Review | None:
        """`to` is "crew", "off" or a list of roles. Gives the joint review, if anything widens."""
        with self._store.write(CAPTAIN) as tx:
            return reviews.set_rollout(tx, feature, Rollout.of(to))

    def create_token(self, kind: tokens.Kind, agent_id: str | None = None, *, label: str = "") -> str:
        """A token for HTTP: an "agent"'s, with its id, or a "runtime"'s, "captain"'s or "viewer"'s."""
        with self._store.write(CAPTAIN) as tx:
            return tokens.create(tx, kind, agent_id, label)

    def revoke_token(self, token: str) -> None:
        """By the token, or by its id."""
        with self._store.write(CAPTAIN) as tx:
            tokens.revoke(tx, token)

    def reply(
        self,
        agent_id: str,
        text: str,
        fired_rules: Sequence[str] | None = None,
        *,
        idempotency_key: str | None = None,
    ) -> Reply:
        """A reply without its intent tag, scored against the rules that the voice really used."""
        return take_reply(self._store, "runtime", agent_id, text, fired_rules, idempotency_key)

    def trust(self, agent_id: str) -> Trust:
        with self._store.read() as tx:
            return trust_of(tx, agent_id)

    def verify(self, agent_id: str) -> VisionCheck:
        """Ask the vision model about the member's render."""
        from selfperception.vision.checks import run_check  # It loads an HTTP library.

        return run_check(self._store, CAPTAIN, agent_id)

    def peers(self, agent_id: str) -> Peers:
        """The member's handle on peer perception, which is apart from its handle on itself."""
        with self._store.read() as tx:
            return handle_of(self._store, member_row(tx, agent_id).id)

    def _decide(self, proposal_id: int, decision: Decision, note: str) -> Proposal:
        return proposal_queue.decide(self._store, CAPTAIN, proposal_id, decision, note)
