"""The methods of `Crew` for roles and the rollout."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from selfperception.audit import CAPTAIN
from selfperception.governance import reviews
from selfperception.governance.rollout import Rollout
from selfperception.records import Review
from selfperception.store.database import Store

if TYPE_CHECKING:
    pass


class GovernanceMethods:
    _store: Store

    def set_rollout(self, feature: str, to: str | Iterable[str]) -> Review | None:
        """Set who has a `feature`: "self", "divergence", "vision", "peers" or "emotions".

        `to` is "crew", "off" or a list of roles. Roles lose the feature at once, but gain it only after a
        joint review. Returns that review, or None if no role gains it. Raises `RefusedError`
        ("names_an_agent") if a member's id is given as a role.
        """
        with self._store.write(CAPTAIN) as tx:
            return reviews.set_rollout(tx, feature, Rollout.of(to))
