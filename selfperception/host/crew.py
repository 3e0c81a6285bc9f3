"""The host's object."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

from avatar_dsl.declarations import prepare
from avatar_dsl.profile import AppearanceProfile
from selfperception import tokens
from selfperception.agent.handles import Member, SoloMember
from selfperception.agent.local_transport import LocalTransport
from selfperception.arguments import conversation_of
from selfperception.audit import CAPTAIN
from selfperception.crew import looks, members, stored_art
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
from selfperception.runtime.handle import Runtime, runtime_in
from selfperception.store.database import Store
from selfperception.store.location import MEMORY, Db
from selfperception.telemetry import live_state
from selfperception.telemetry.frames import Frames

if TYPE_CHECKING:
    from PIL.Image import Image

    from selfperception.vision.checks import VisionCheck


class Crew:
    """The members, looks, proposals and rollout in one store. Get one from `Crew.open`.

    Whoever holds it has the Captain's authority, so give an agent only its own `member(id)`. Threads may
    share it, and a `with` block closes it. Any method raises `InputError` for an invalid argument, and
    `SelfPerceptionError` if the store cannot be used.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    @classmethod
    def open(cls, db: Db = None, *, create: bool = False, stale_after: float | None = None) -> Self:
        """Open a store, and return its crew.

        `db` is a path, a postgresql:// URL or ":memory:". The default is SELFPERCEPTION_DB, or else a SQLite
        file in the user's data folder, which is made on first use. Any other store is made only with
        `create`. A member's live state is unknown after `stale_after` seconds without telemetry; the default
        is SELFPERCEPTION_STALE_AFTER, or 60.

        Raises `SelfPerceptionError` if the store is missing or cannot be used.
        """
        return cls(open_store(db, create=create, stale_after=stale_after))

    @classmethod
    def solo(cls, profile: AppearanceProfile, *, emotions: bool = False) -> Member:
        """Return the handle of a single agent with this `profile`, with no server and no file.

        Its store is in memory, and there is no Captain to decide its proposals. `emotions` switches that
        feature on. Raises `InputError` if `profile` is not an `AppearanceProfile`.
        """
        crew = cls.open(MEMORY)
        crew.set_rollout("self", "crew")
        if emotions:
            crew.set_rollout("emotions", "crew")
        crew.add("self", role="agent", profile=profile)
        return SoloMember(LocalTransport(crew._store, "self"))

    def close(self) -> None:
        """Close the store's connections. Do not use the crew or its members' handles afterwards."""
        live_state.stop_reporting(self._store)
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def add(self, agent_id: str, *, role: str, profile: AppearanceProfile | None = None) -> None:
        """Add the member `agent_id`, with a `role` and a `profile` (by default, the default look).

        Logs a warning if the role is outside the rollout. Raises `RefusedError` ("exists") if the id is
        taken.
        """
        with self._store.write(CAPTAIN) as tx:
            members.add(tx, agent_id, role, AppearanceProfile() if profile is None else profile)
            advice = members.rollout_hint(tx, [role])
        if advice:
            logging.getLogger("selfperception").warning("%s", advice)

    def remove(self, agent_id: str) -> None:
        """Remove the member `agent_id`, and erase its data, images and tokens.

        Raises `RefusedError` ("not_found") if there is no such member.
        """
        with self._store.erase(CAPTAIN) as tx:
            members.remove(tx, agent_id)

    def member(self, agent_id: str) -> Member:
        """Return the handle with which the member `agent_id` reads its block and makes proposals.

        Raises `RefusedError` ("not_found") if there is no such member.
        """
        with self._store.read() as tx:
            return Member(LocalTransport(self._store, member_row(tx, agent_id).id))

    def runtime(self) -> Runtime:
        """Return the handle that reports members' states into this store, with no server."""
        return runtime_in(self._store)

    def ingest(self, frames: Frames) -> Ingested:
        """Store telemetry. `frames` is one snapshot or diff, or up to 1,000, as models, parsed JSON or text.

        Returns how many were `accepted` and `ignored`, and each one that was `rejected`, with its index and
        the reason. A bad frame does not stop the others. Raises `RefusedError` ("too_large") for a batch over
        the limits.
        """
        return live_state.ingest(self._store, frames)

    def profile(self, agent_id: str) -> AppearanceProfile:
        """Return the approved profile of the member `agent_id`.

        Raises `RefusedError` ("not_found") if there is no such member.
        """
        with self._store.read() as tx:
            profile = looks.revision_of(tx, agent_id).profile
        prepare(profile.renderer)  # So that it can be given to `project`, which loads nothing.
        return stored_art.with_images(self._store, profile)

    def portrait(
        self,
        agent_id: str,
        size: int = 512,
        *,
        frame: Frame = "card",
        background: str | None = None,
        conversation: str | None = None,
    ) -> Image:
        """Draw the member `agent_id` with its approved look and its live state, or that of a `conversation`.

        `size`, `frame`, `background` and the result are as in `render`. Raises `RefusedError` ("not_found")
        if there is no such member, and `RendererError` if its renderer is missing or fails.
        """
        live_state.settle(self._store)
        with self._store.read() as tx:
            profile, snapshot = members.status_of(tx, agent_id, conversation_of(conversation)).shown()
        profile = stored_art.with_images(self._store, profile)
        return render(profile, snapshot, size, frame=frame, background=background)

    def proposals(self) -> list[Proposal]:
        """Return the open proposals, oldest first."""
        with self._store.read() as tx:
            return proposal_queue.queue(tx)

    def approve(self, proposal_id: int, *, note: str = "") -> Proposal:
        """Approve the proposal `proposal_id`, and apply its changes.

        Returns the decided proposal. The agent gets a notice, with the `note` of up to 500 characters. Raises
        `RefusedError`: "not_found" if there is no such proposal, "already_decided" if it is not open, and
        "changed_meanwhile" if what it changes is no longer as it was.
        """
        return self._decide(proposal_id, "approve", note)

    def reject(self, proposal_id: int, *, note: str = "") -> Proposal:
        """Reject the proposal `proposal_id`.

        Returns the decided proposal. The agent gets a notice, with the `note` of up to 500 characters. Raises
        `RefusedError`: "not_found" if there is no such proposal, "already_decided" if it is not open.
        """
        return self._decide(proposal_id, "reject", note)

    def send_back(self, proposal_id: int, *, note: str = "") -> Proposal:
        """Return the proposal `proposal_id` to its agent, which may then propose again.

        Returns the decided proposal. The agent gets a notice, with the `note` of up to 500 characters. Raises
        `RefusedError`: "not_found" if there is no such proposal, "already_decided" if it is not open, and
        "last_round" if this is its third round.
        """
        return self._decide(proposal_id, "return", note)

    def set_rollout(self, feature: str, to: str | Iterable[str]) -> Review | None:
        """Set who has a `feature`: "self", "divergence", "vision", "peers" or "emotions".

        `to` is "crew", "off" or a list of roles. Roles lose the feature at once, but gain it only after a
        joint review. Returns that review, or None if no role gains it. Raises `RefusedError`
        ("names_an_agent") if a member's id is given as a role.
        """
        with self._store.write(CAPTAIN) as tx:
            return reviews.set_rollout(tx, feature, Rollout.of(to))

    def create_token(self, kind: tokens.Kind, agent_id: str | None = None, *, label: str = "") -> str:
        """Make a token for the HTTP API, and return it. Only its hash is stored.

        `kind` is "agent", "runtime", "captain" or "viewer". An agent's token needs its `agent_id`, and a
        runtime's or a viewer's can be held to one. `label` is shown in the list of tokens. Raises
        `RefusedError` ("not_found") if there is no such member.
        """
        with self._store.write(CAPTAIN) as tx:
            return tokens.create(tx, kind, agent_id, label)

    def revoke_token(self, token: str) -> None:
        """Revoke a `token`, given as the token itself or as its id. It stops working at once.

        Raises `RefusedError` ("not_found") if there is no such token.
        """
        with self._store.write(CAPTAIN) as tx:
            tokens.revoke(tx, token)

    def reply(
        self,
        agent_id: str,
        text: str,
        fired_rules: Sequence[str] | None = None,
        *,
        idempotency_key: str | None = None,
        conversation: str | None = None,
    ) -> Reply:
        """Remove the intent tag from a reply by `agent_id`, and score how well the voice matched it.

        `text` is the reply, and `fired_rules` names the voice rules that the runtime applied to it. It is
        scored only if the member has the feature "divergence", and a mismatch can lower trust. A retry with
        the same `idempotency_key` within a day counts once. With the feature "emotions", the face shows the
        tagged emotion in this `conversation`.

        Returns the text without the tag, the intent, the score and the expression. Raises `RefusedError`:
        "not_found" if there is no such member, and "key_reused" if it is another reply's key.
        """
        return take_reply(self._store, "runtime", agent_id, text, fired_rules, idempotency_key, conversation)

    def trust(self, agent_id: str) -> Trust:
        """Return the trust score and the Hebbian weights of the member `agent_id`.

        Raises `RefusedError` ("not_found") if there is no such member.
        """
        with self._store.read() as tx:
            return trust_of(tx, agent_id)

    def verify(self, agent_id: str) -> VisionCheck:
        """Ask the vision model whether the portrait of `agent_id` shows what its block says.

        Returns the check, with a verdict for each field. Its `status` is "skipped" if the feature "vision" is
        off, the portrait shows nothing to ask about, the hourly limit is reached, or no model answers. Raises
        `RefusedError` ("not_found") if there is no such member.
        """
        from selfperception.vision.checks import run_check  # It loads an HTTP library.

        return run_check(self._store, CAPTAIN, agent_id)

    def peers(self, agent_id: str) -> Peers:
        """Return the handle with which the member `agent_id` gives consent and observes others.

        Raises `RefusedError` ("not_found") if there is no such member.
        """
        with self._store.read() as tx:
            return handle_of(self._store, member_row(tx, agent_id).id)

    def _decide(self, proposal_id: int, decision: Decision, note: str) -> Proposal:
        return proposal_queue.decide(self._store, CAPTAIN, proposal_id, decision, note)
