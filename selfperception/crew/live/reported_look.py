"""The look that ProbOS last said is on the screen.

It is the same in every conversation, and a report of the working state says nothing about it. So it is stored
beside the member's own state, and goes stale by itself.
"""

from __future__ import annotations

import json
from typing import Any

from pydantic_core import from_json

from avatar_dsl.reported import NO_AGENT, NO_DSL, has_no_dsl
from selfperception.crew.live.states import State, is_fresh

LASTS_SECONDS = 300  # At least. By default, ProbOS sends an idle agent's snapshot only every 100 seconds.


def note_reported_look(state: State, is_diff: bool, now: float, stale_after: float) -> None:
    """Call it when a frame has changed the snapshot of a member's own state."""
    snapshot = from_json(state.snapshot or "{}")
    if is_diff:  # Its base may have been replaced since by a report that names no look.
        snapshot = read_reported_look(state.reported_look, now, stale_after) | snapshot
    if NO_AGENT in (snapshot.get("degraded_reasons") or ()):
        state.reported_look = None
    elif has_no_dsl(snapshot):
        state.reported_look = json.dumps([now, {"dsl_summary": None, "degraded_reasons": [NO_DSL]}])
    elif snapshot.get("dsl_summary"):
        state.reported_look = json.dumps([now, {"dsl_summary": snapshot["dsl_summary"]}])
    elif is_diff:
        state.reported_look = None


def read_reported_look(stored: str | None, now: float, stale_after: float) -> dict[str, Any]:
    """The fields of a snapshot that give the look. It is empty if none was reported, or that is stale."""
    if not stored:
        return {}
    received_at, fields = from_json(stored)
    if not is_fresh(received_at, now, max(stale_after, LASTS_SECONDS)):
        return {}
    return dict(fields)
