"""`Crew`: the host's handle on a whole store, with the Captain's authority.

A method imports what only it needs, so that a program that just reads a block starts quickly.
"""

from __future__ import annotations

import logging
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Self, TypeVar

from avatar_dsl.allowed_emotions import ALLOWED, parse_allowed_emotions
from avatar_dsl.declarations import prepare
from avatar_dsl.errors import InputError, Problem, ValueProblem, quoted
from avatar_dsl.look import list_art_labels
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.syntax.files import FilePath
from selfperception.arguments import validate_conversation
from selfperception.crew import tokens
from selfperception.crew.appearance import looks, stored_art
from selfperception.crew.audit import CAPTAIN
from selfperception.crew.governance import rollout
from selfperception.crew.governance.changes import Checks, change_role, change_rollout
from selfperception.crew.governance.questions import Confirmation
from selfperception.crew.governance.rollout import Rollout
from selfperception.crew.governance.startup import open_store
from selfperception.crew.live import live_state
from selfperception.crew.live.frames import Frames
from selfperception.crew.membership import joining, members
from selfperception.crew.proposals.life_cycle import Decision
from selfperception.crew.records import Ingested, Proposal, Review
from selfperception.crew.roster import is_member_id, member_row, parse_role
from selfperception.crew.store.database import Store
from selfperception.crew.store.location import MEMORY, Db
from selfperception.crew.tokens import Kind, Token
from selfperception.handles.local_transport import LocalTransport
from selfperception.handles.member import Member, SoloMember

if TYPE_CHECKING:
    from PIL.Image import Image

    from selfperception.avatar.portrait import Frame
    from selfperception.crew.appearance.look_edits import SavedLook
    from selfperception.crew.features.divergence.ledger import Trust
    from selfperception.crew.features.divergence.replies import Reply
    from selfperception.crew.features.vision.checks import VisionCheck
    from selfperception.handles.peers import Peers
    from selfperception.handles.runtime.handle import Runtime

R = TypeVar("R", bound=looks.Revision)


def _or_default(profile: AppearanceProfile | None) -> AppearanceProfile:
    if profile is None:
        return AppearanceProfile()
    return profile


def _with_allowed_emotions(profile: AppearanceProfile | None, emotions: object) -> AppearanceProfile:
    profile = _or_default(profile)
    if not isinstance(profile, AppearanceProfile):
        raise InputError(Problem(f"the profile must be an AppearanceProfile, not {quoted(profile)}"))
    try:
        allowed = parse_allowed_emotions(emotions, profile.custom_emotions, list_art_labels(profile))
    except ValueProblem as problem:
        raise InputError(Problem(problem.message, problem.hint, "emotions")) from None
    return profile.model_copy(update={ALLOWED: allowed})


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
        file in the user's data folder. A missing store is made only with `create`. A member's live state is
        unknown after `stale_after` seconds without telemetry; the default is SELFPERCEPTION_STALE_AFTER, or
        60. A forked child may go on using the crew, and gets its own copy of a store in memory.

        Raises `SelfPerceptionError` if the store is missing or cannot be used.
        """
        return cls(open_store(db, create=create, stale_after=stale_after))

    @classmethod
    def solo(cls, profile: AppearanceProfile, *, emotions: bool | Collection[str] = False) -> Member:
        """Return the handle of a single agent with this `profile`, with no server and no file.

        Its store is in memory, and there is no Captain to decide its proposals. `emotions=True` switches that
        feature on. So does a list of names, which also replaces the profile's `allowed_emotions`. Raises
        `InputError` if `profile` is not an `AppearanceProfile`, or for an unknown emotion.
        """
        if emotions is not None and not isinstance(emotions, bool):
            profile = _with_allowed_emotions(profile, emotions)
        member = members.MemberRecord.of("self", "agent", _or_default(profile))
        store = open_store(MEMORY)
        with store.write(CAPTAIN) as tx:
            # An empty crew has no one to review a rollout.
            rollout.apply(tx, "self", Rollout("crew"))
            if emotions:
                rollout.apply(tx, "emotions", Rollout("crew"))
            members.add_many(tx, [member], "added")
        return SoloMember(LocalTransport(store, "self"))

    def close(self) -> None:
        """Close the store's connections. Do not use the crew or its members' handles afterwards."""
        live_state.stop_reporting(self._store)
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Members

    def add(
        self,
        agent_id: str,
        *,
        role: str,
        profile: AppearanceProfile | None = None,
        idempotency_key: str | None = None,
    ) -> None:
        """Add the member `agent_id`, with a `role` and a `profile` (by default, the default look).

        Logs a warning if the role is outside the rollout. A repeat with the same `idempotency_key` within a
        day succeeds too. Raises `RefusedError` ("exists") if the id is taken.
        """
        added = joining.add_with_images(self._store, agent_id, role, _or_default(profile), idempotency_key)
        _warn(added.warnings)

    def link(self, agent_ids: Iterable[str]) -> None:
        """Put ProbOS's running agents in the place of the members imported from its seed files.

        Each of up to 1,000 `agent_ids` becomes a member, with the role and the look of the member that is
        named for its type. An id that is a member already stays as it is. The seed member is then removed,
        and no import brings it back. An agent that is linked later gets the seed's look, and its type as its
        role. A seed stays, with a warning, if it has a history of its own or is the last in a reviewing role.

        Raises `InputError` for an id of another form, and `RefusedError` ("not_found") for one with no seed
        member. Nothing is then linked.
        """
        from selfperception.crew.membership import running_ids

        _warn(running_ids.link(self._store, agent_ids).warnings)

    def remove(
        self, agent_id: str, *, ask_first: bool | None = None, idempotency_key: str | None = None
    ) -> None:
        """Remove the member `agent_id`, and erase its data, images, tokens and role reviews.

        If it was the only Counselor or Architect, logs a warning, and one for each open review that is
        applied without it. A repeat with the same `idempotency_key` within a day succeeds too. Raises
        `RefusedError`: "not_found" if there is no such member, and "needs_confirmation" as `set_role` does,
        with the same `ask_first`.
        """
        confirmation = Confirmation.of_program(ask_first)
        with self._store.erase(CAPTAIN) as tx:
            removed = joining.remove(tx, agent_id, idempotency_key, confirmation=confirmation)
        _warn(removed.warnings)

    def member(self, agent_id: str) -> Member:
        """Return the handle with which the member `agent_id` reads its block and makes proposals.

        Raises `RefusedError` ("not_found") if there is no such member.
        """
        with self._store.read() as tx:
            return Member(LocalTransport(self._store, member_row(tx, agent_id).id))

    # Looks

    def profile(self, agent_id: str) -> AppearanceProfile:
        """Return the approved profile of the member `agent_id`.

        Raises `RefusedError` ("not_found") if there is no such member.
        """
        with self._store.read() as tx:
            current = looks.get_revision(tx, agent_id)
        return self._drawable(current).profile

    def set_look(
        self,
        agent_id: str,
        changes: str = "",
        *,
        art: FilePath | None = None,
        description: str | None = None,
        expected_revision: int | None = None,
        idempotency_key: str | None = None,
    ) -> SavedLook:
        """Set the fields of `agent_id`'s look that `changes` names ("hair.style: bun"), as one revision.

        `art` is the path of new art. The member keeps its costume and resting expression if that art has
        them. `description` is for the costume that it then wears, and "" deletes yours.

        The result has the new `revision` and `profile`, its `changes`, `is_told` and `warnings`. A repeat
        with the same `idempotency_key` gives the first result. Raises `InputError` for invalid changes or
        art, and `RefusedError`: "not_found", "no_change", or "changed_meanwhile" if the look is no longer at
        `expected_revision`.
        """
        from selfperception.crew.appearance import look_edits, new_art

        if art is None and description is None:
            saved = look_edits.set_look(
                self._store, CAPTAIN, agent_id, changes, expected_revision, idempotency_key
            )
        else:
            art_file = None if art is None else new_art.read(art)
            saved = look_edits.set_art(
                self._store, agent_id, art_file, description, changes, expected_revision, idempotency_key
            )
        return self._drawable(saved)

    def history(self, agent_id: str) -> list[looks.Revision]:
        """Return the looks of the member `agent_id`, newest first.

        Each has its `revision`, `cause`, `created_at` and `profile`. Raises `RefusedError` ("not_found") if
        there is no such member.
        """
        with self._store.read() as tx:
            revisions = looks.history(tx, agent_id)
        return list(map(self._drawable, revisions))

    def restore(
        self,
        agent_id: str,
        revision: int,
        *,
        expected_revision: int | None = None,
        idempotency_key: str | None = None,
    ) -> SavedLook:
        """Make an earlier `revision` the current look of the member `agent_id`, as a new revision.

        Returns that revision. `expected_revision`, `idempotency_key`, the result and the refusals are as in
        `set_look`.
        """
        from selfperception.crew.appearance import look_edits

        saved = look_edits.restore(
            self._store, CAPTAIN, agent_id, revision, expected_revision, idempotency_key
        )
        return self._drawable(saved)

    def _drawable(self, revision: R) -> R:
        prepare(revision.profile.renderer)  # So that it can be given to `project`, which loads nothing.
        return replace(revision, profile=stored_art.with_images(self._store, revision.profile))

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
        from selfperception.avatar.portrait import render

        conversation = validate_conversation(conversation)
        if is_member_id(agent_id):
            live_state.wait_until_stored(self._store, [(agent_id, conversation)])
        with self._store.read() as tx:
            member = members.get_status(tx, agent_id, conversation)
        profile, snapshot = member.shown()
        profile = stored_art.with_images(self._store, profile)
        return render(profile, snapshot, size, frame=frame, background=background)

    # Proposals

    def proposals(self, *, search: str = "") -> list[Proposal]:
        """Return the open proposals, oldest first.

        `search` keeps those that have each of its words in their number, their member's id or their changes.
        """
        from selfperception.crew.proposals import proposal_queue

        with self._store.read() as tx:
            return proposal_queue.queue(tx, search=search)

    def approve(
        self,
        proposal_id: int,
        *,
        note: str = "",
        expected_revision: int | None = None,
        idempotency_key: str | None = None,
    ) -> Proposal:
        """Approve the proposal `proposal_id`, and apply its changes.

        Returns the decided proposal. The agent gets a notice, with the `note` of up to 500 characters. Raises
        `RefusedError`: "not_found" if there is no such proposal, "already_decided" if it is not open, and
        "changed_meanwhile" if what it changes is no longer as it was.

        With `expected_revision`, it also raises "changed_meanwhile" if the member's look is at another. A
        repeat with the same `idempotency_key` within a day returns the first result.
        """
        return self._decide(proposal_id, "approve", note, expected_revision, idempotency_key)

    def reject(
        self,
        proposal_id: int,
        *,
        note: str = "",
        expected_revision: int | None = None,
        idempotency_key: str | None = None,
    ) -> Proposal:
        """Reject the proposal `proposal_id`.

        Returns the decided proposal. The agent gets a notice, with the `note` of up to 500 characters. Raises
        `RefusedError`: "not_found" if there is no such proposal, "already_decided" if it is not open.
        `expected_revision` and `idempotency_key` are as in `approve`.
        """
        return self._decide(proposal_id, "reject", note, expected_revision, idempotency_key)

    def send_back(
        self,
        proposal_id: int,
        *,
        note: str = "",
        expected_revision: int | None = None,
        idempotency_key: str | None = None,
    ) -> Proposal:
        """Return the proposal `proposal_id` to its agent, which may then propose again.

        Returns the decided proposal. The agent gets a notice, with the `note` of up to 500 characters. Raises
        `RefusedError`: "not_found" if there is no such proposal, "already_decided" if it is not open, and
        "last_round" if this is its third round. `expected_revision` and `idempotency_key` are as in
        `approve`.
        """
        return self._decide(proposal_id, "return", note, expected_revision, idempotency_key)

    def _decide(
        self, proposal_id: int, decision: Decision, note: str, revision: int | None, key: str | None
    ) -> Proposal:
        from selfperception.crew.proposals import proposal_queue

        return proposal_queue.decide(
            self._store, CAPTAIN, proposal_id, decision, note, revision=revision, key=key
        )

    # Roles and the rollout

    def set_role(
        self,
        agent_id: str,
        role: str,
        *,
        was: str | None = None,
        ask_first: bool | None = None,
        idempotency_key: str | None = None,
    ) -> Review | None:
        """Give the member `agent_id` another `role`.

        A role that gives it a feature or a seat in reviews applies only after a joint review. Returns that
        review, or None if the role applies at once. Logs a warning if this cancels a review, leaves a
        reviewing role with no holder, or thereby applies reviews. A repeat with the same `idempotency_key`
        within a day gives the first result.

        Raises `RefusedError`: "not_found" if there is no such member, "changed_meanwhile" if its role is not
        `was`, and "needs_confirmation" if an open review would be cancelled or go without a signature. To
        confirm, pass `ask_first=False`. With `ask_first=True`, it also asks before a reviewing role loses its
        last holder while no review is open.
        """
        if was is not None:
            was = parse_role(was)
        checks = Checks.of(idempotency_key, was, ask_first)
        with self._store.write(CAPTAIN) as tx:
            return change_role(tx, agent_id, role, checks).review

    def set_rollout(
        self,
        feature: str,
        to: str | Iterable[str],
        *,
        was: str | Iterable[str] | None = None,
        ask_first: bool | None = None,
        idempotency_key: str | None = None,
    ) -> Review | None:
        """Set who has a `feature`: "self", "divergence", "vision", "peers" or "emotions".

        `to` is "crew", "off" or a list of roles. Roles lose the feature at once, but gain it only after a
        joint review. Returns that review, or None if no role gains it. Logs a warning if this cancels a
        review, or adds a role that no one holds. `idempotency_key` is as in `set_role`.

        Raises `RefusedError`: "names_an_agent" if a member's id is given as a role, "changed_meanwhile" if
        the rollout is not `was`, and "needs_confirmation" if an open review would be cancelled or go without
        a signature. To confirm, pass `ask_first=False`.
        """
        expected = None
        if was is not None:
            expected = Rollout.of(was)
        checks = Checks.of(idempotency_key, expected, ask_first)
        with self._store.write(CAPTAIN) as tx:
            outcome = change_rollout(tx, feature, Rollout.of(to), checks)
        _warn(outcome.warnings)
        return outcome.review

    # Tokens

    def create_token(
        self,
        kind: Kind,
        agent_id: str | None = None,
        *,
        label: str = "",
        expires_in: float | None = None,
    ) -> str:
        """Make a token for the HTTP API, and return it. Only its hash is stored.

        `kind` is "agent", "runtime", "captain", "viewer" or "metrics". An agent's token needs its `agent_id`,
        and a runtime's or a viewer's can be held to one. `label` is shown in the list of tokens and in the
        audit log. It ends after `expires_in` seconds, if that is given. Raises `RefusedError` ("not_found")
        if there is no such member.
        """
        with self._store.write(CAPTAIN) as tx:
            return tokens.create(tx, kind, agent_id, label, expires_in)

    def tokens(self, *, search: str = "") -> list[Token]:
        """Return the tokens, newest first, or those whose id, label, member or kind starts with `search`.

        Each has its `id`, `kind`, `agent_id`, `label`, `created_at`, `expires_at` and `last_used_at`. The
        short-lived tokens that runtimes ask for their viewers are left out.
        """
        with self._store.read() as tx:
            return list(tokens.matching(tx, search))

    def revoke_token(self, token: str, *, idempotency_key: str | None = None) -> None:
        """Revoke a `token`, given as the token itself or as its id. It stops working at once.

        A repeat with the same `idempotency_key` within a day succeeds too. Raises `RefusedError`
        ("not_found") if there is no such token.
        """
        with self._store.write(CAPTAIN) as tx:
            tokens.revoke(tx, token, idempotency_key)

    # Live state

    def runtime(self) -> Runtime:
        """Return the handle that reports members' states into this store, with no server."""
        from selfperception.handles.runtime.handle import open_local_runtime

        return open_local_runtime(self._store)

    def ingest(self, frames: Frames) -> Ingested:
        """Store telemetry. `frames` is one snapshot or diff, or up to 1,000, as models, parsed JSON or text.

        Returns how many were `accepted` and `ignored`, and each one that was `rejected`, with its index and
        the reason. A bad frame does not stop the others. Raises `RefusedError` ("too_large") for a batch over
        the limits.
        """
        return live_state.ingest(self._store, frames)

    # The optional features

    def reply(
        self,
        agent_id: str,
        text: str,
        fired_rules: Sequence[str] | None = None,
        *,
        idempotency_key: str | None = None,
        conversation: str | None = None,
    ) -> Reply:
        """Remove the tag from a reply by `agent_id`, and score how well the voice matched it.

        `text` is the reply, and `fired_rules` names the voice rules that the runtime applied to it. It is
        scored only if the member has the feature "divergence", and a mismatch can lower trust. A retry with
        the same `idempotency_key` within a day counts once, and does not move the face again. With the
        feature "emotions", the face shows the tagged emotion in this `conversation`.

        Returns the text without the tag, the intent, the score and the expression. Raises `RefusedError`:
        "not_found" if there is no such member, and "key_reused" if it is another reply's key.
        """
        from selfperception.crew.features.divergence.replies import take_reply

        return take_reply(self._store, "runtime", agent_id, text, fired_rules, idempotency_key, conversation)

    def trust(self, agent_id: str) -> Trust:
        """Return the trust score and the Hebbian weights of the member `agent_id`.

        Raises `RefusedError` ("not_found") if there is no such member.
        """
        from selfperception.crew.features.divergence.ledger import read_trust

        with self._store.read() as tx:
            return read_trust(tx, agent_id)

    def verify(self, agent_id: str) -> VisionCheck:
        """Ask the vision model whether the portrait of `agent_id` shows what its block says.

        Returns the check, with a verdict for each field. Its `status` is "skipped" if the feature "vision" is
        off, the portrait shows nothing to ask about, the hourly limit is reached, or no model answers. Raises
        `RefusedError` ("not_found") if there is no such member.
        """
        from selfperception.crew.features.vision.checks import run_check  # It loads an HTTP library.

        return run_check(self._store, CAPTAIN, agent_id)

    def peers(self, agent_id: str) -> Peers:
        """Return the handle with which the member `agent_id` gives consent and observes others.

        Raises `RefusedError` ("not_found") if there is no such member.
        """
        from selfperception.crew.features.peers.observing import LocalPeerTransport
        from selfperception.handles.peers import Peers

        with self._store.read() as tx:
            return Peers(LocalPeerTransport(self._store, member_row(tx, agent_id).id))


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        logging.getLogger("selfperception").warning("%s", warning)
