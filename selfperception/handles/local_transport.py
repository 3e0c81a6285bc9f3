"""An agent's calls, made on a store in this process. The server's routes use it too."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from selfperception.arguments import Audience
from selfperception.crew import notices
from selfperception.crew.appearance import member_renderers
from selfperception.crew.governance import reviews
from selfperception.crew.live import live_state
from selfperception.crew.live.report_queue import Activity
from selfperception.crew.live.states import RESTING
from selfperception.crew.proposals import look_proposals
from selfperception.crew.records import Proposal, Review, SelfView
from selfperception.crew.self_view import self_view
from selfperception.crew.store.database import Store, Tx


@dataclass(frozen=True)
class LocalTransport:
    store: Store
    self_id: str

    def view(self, conversation: str | None, audience: Audience) -> SelfView:
        unsent = live_state.find_unsent_or_settle(self.store, (self.self_id, conversation))
        return self_view(self.store, self.self_id, conversation, audience, unsent)

    def acknowledge(self, ids: Sequence[str]) -> None:
        with self.store.read() as tx:
            member_renderers.load(tx, [self.self_id])
        with self._write() as tx:
            notices.acknowledge(tx, self.self_id, ids)
            member_renderers.acknowledge(tx, self.self_id, ids)

    def report(self, state: str, conversation: str | None, turn: object) -> None:
        """No route leads here: an agent's token cannot post telemetry."""
        reporter = live_state.get_reporter(self.store)
        key = self.self_id, conversation
        if state in RESTING:  # A process may be killed straight after a turn, so its end is stored at once.
            reporter.report_now(key, Activity(state), turn)
        else:
            reporter.report(key, Activity(state), turn)

    def propose(self, changes: str | Mapping[str, Any], reason: str) -> Proposal:
        return look_proposals.propose(self.store, self.self_id, changes, reason)

    def proposals(self) -> list[Proposal]:
        with self.store.read() as tx:
            return look_proposals.by_member(tx, self.self_id)

    def withdraw(self, proposal_id: int) -> Proposal:
        with self._write() as tx:
            return look_proposals.withdraw(tx, self.self_id, proposal_id)

    def reviews(self) -> list[Review]:
        with self.store.read() as tx:
            return reviews.for_reviewer(tx, self.self_id)

    def sign(self, review_id: int, note: str) -> Review:
        with self._write() as tx:
            return reviews.sign(tx, self.self_id, review_id, note)

    def object_to(self, review_id: int, note: str) -> Review:
        with self._write() as tx:
            return reviews.object_to(tx, self.self_id, review_id, note)

    def _write(self) -> AbstractContextManager[Tx]:
        return self.store.write(f"agent {self.self_id}")
