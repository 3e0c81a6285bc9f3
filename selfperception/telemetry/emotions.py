"""The passing expression that an agent's intent tag gives its avatar."""

from __future__ import annotations

from avatar_dsl.kind_rules import word_of
from selfperception.telemetry.states import is_fresh

EMOTION_SECONDS = 20


def passing_expression(intent: str | None, intent_at: float | None, now: float) -> str | None:
    """None once it has faded, and for a word that names no expression."""
    return word_of("expression_resting", intent) if is_fresh(intent_at, now, EMOTION_SECONDS) else None
