"""All that an agent can do, whether its handle is in process or behind HTTP."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from selfperception import notices
from selfperception.agent.handles import Operation
from selfperception.agent.self_view import self_view
from selfperception.governance import reviews
from selfperception.proposals import look_proposals
from selfperception.store.database import Store
from selfperception.telemetry import live_state

_READS: dict[Operation, Callable[..., Any]] = {
    "proposals": look_proposals.own,
    "reviews": reviews.for_reviewer,
}
_WRITES: dict[Operation, Callable[..., Any]] = {
    "acknowledge": notices.acknowledge,
    "withdraw": look_proposals.withdraw,
    "sign": reviews.sign,
    "object": reviews.object_to,
}


@dataclass(frozen=True)
class LocalTransport:
    store: Store
    self_id: str

    def call(self, operation: Operation, **arguments: Any) -> Any:
        if operation == "view":
            return self_view(self.store, self.self_id)
        if operation == "propose":
            return look_proposals.propose(self.store, self.self_id, **arguments)
        if operation == "report":  # No route leads here: an agent's token cannot post telemetry.
            state = AvatarTelemetrySnapshot(
                agent_id=self.self_id, working_state=arguments["state"], mouth_active=False
            )
            return live_state.ingest(self.store, state)
        with self.store.read() if operation in _READS else self.store.write(f"agent {self.self_id}") as tx:
            return (_READS | _WRITES)[operation](tx, self.self_id, **arguments)
