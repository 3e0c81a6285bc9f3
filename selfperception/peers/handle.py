"""One member's handle on peer perception, in process or over HTTP."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol


@dataclass(frozen=True)
class Observation:
    observer_id: str
    created_at: datetime


class PeerTransport(Protocol):
    """How the handle reaches the service: `LocalPeerTransport` or `HttpPeerTransport`."""

    def set_consent(self, consent: bool) -> None: ...

    def observe(self, agent_id: str) -> str: ...

    def observers(self) -> list[Observation]: ...


class Peers:
    """Get one from `Crew.peers`, or as a `PeerClient`."""

    def __init__(self, transport: PeerTransport) -> None:
        self._transport = transport

    def set_consent(self, consent: bool) -> None:
        """Agree to see and be seen, or withdraw that at once."""
        self._transport.set_consent(consent)

    def observe(self, agent_id: str) -> str:
        """The PEER OBSERVATION block of another member: what its portrait shows, and nothing else."""
        return self._transport.observe(agent_id)

    def observers(self) -> list[Observation]:
        """Who has looked at this member, newest first."""
        return self._transport.observers()
