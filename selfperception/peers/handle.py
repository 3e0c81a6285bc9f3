"""One member's handle on peer perception, in process or over HTTP."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast


@dataclass(frozen=True)
class Observation:
    observer_id: str
    created_at: datetime


class Peers:
    """Get one from `Crew.peers`, or as a `PeerClient`."""

    def __init__(self, call: Callable[..., Any]) -> None:
        self._call = call

    def set_consent(self, consent: bool) -> None:
        """Agree to see and be seen, or withdraw that at once."""
        self._call("set_consent", consent=consent)

    def observe(self, agent_id: str) -> str:
        """The PEER OBSERVATION block of another member: what its portrait shows, and nothing else."""
        return cast(str, self._call("observe", agent_id=agent_id))

    def observers(self) -> list[Observation]:
        """Who has looked at this member, newest first."""
        return cast(list[Observation], self._call("observers"))
