"""What a stored state shows now. The block, the viewers' streams and the Captain's lists all ask here."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from selfperception.crew.live.emotions import Face
from selfperception.crew.live.reported_look import read_reported_look
from selfperception.crew.live.states import is_fresh, live_fields

EMOTION_SECONDS = 20


class StoredState(NamedTuple):
    """The columns of a state that decide what it shows. See `states.State`."""

    snapshot: str | None
    turns: str | None
    received_at: float | None
    intent: str | None
    intent_at: float | None
    alive_at: float | None
    reported_look: str | None

    def read_fields(self, now: float, stale_after: float) -> dict[str, Any]:
        """The fields of the snapshot, with the look that ProbOS reported. What is stale is left out."""
        live = live_fields(self.snapshot, self.turns, self.received_at, self.alive_at, now, stale_after) or {}
        reported = read_reported_look(self.reported_look, now, stale_after)
        if not reported:
            return live
        reasons = [*(live.get("degraded_reasons") or ()), *reported.get("degraded_reasons", ())]
        return live | reported | {"degraded_reasons": reasons}

    def find_emotion(self, now: float, get_face: Callable[[], Face]) -> str | None:
        """The expression of the last tag, until that fades. Ask only for a member who has `emotions`."""
        if self.intent and is_fresh(self.intent_at, now, EMOTION_SECONDS):
            return get_face().find_expression(self.intent)
        return None
