"""The methods of `Crew` for proposals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from selfperception.audit import CAPTAIN
from selfperception.host import proposal_queue
from selfperception.proposals.life_cycle import Decision
from selfperception.records import Proposal
from selfperception.store.database import Store

if TYPE_CHECKING:
    pass


class ProposalMethods:
    _store: Store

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

    def _decide(self, proposal_id: int, decision: Decision, note: str) -> Proposal:
        return proposal_queue.decide(self._store, CAPTAIN, proposal_id, decision, note)
