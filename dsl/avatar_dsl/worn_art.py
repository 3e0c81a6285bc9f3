"""One costume of someone else's art: which of its pictures or presets shows a look, and what that tells."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

from avatar_dsl.declarations import VRM
from avatar_dsl.trait import Look
from avatar_dsl.traits import TRAITS

EXPRESSIONS = TRAITS["expression"].values
STATES = TRAITS["working_state"].values
NEUTRAL, IDLE = "neutral", "idle"
UNLABELLED = "picture"  # One that is not known to show any expression or state.
TALKING = "talking"


def talking(expression: str) -> str:
    """The label of this expression's picture with an open mouth."""
    return f"{expression}_{TALKING}"


# Of two labels with the same picture, the earlier one is kept.
LABELS = (*EXPRESSIONS, *map(talking, EXPRESSIONS), *STATES, UNLABELLED)
PRESET_LABELS = (*EXPRESSIONS, TALKING)

_NEXT_EXPRESSION = {**TRAITS["expression"].nearest, "gentle_smile": "happy"}
_OTHER_STATES = {"responding": ("working", "thinking"), "thinking": ("working",), "working": ("thinking",)}


class WornArt(NamedTuple):
    """All that a block needs of the art. Like a renderer's declaration, it cuts a look down."""

    name: str  # The renderer's: "pack" or "vrm".
    version: str
    costume: str | None  # None if the art has only one.
    description: str
    labels: tuple[str, ...]
    presets: tuple[str, ...]  # For a model, its own name for each label.

    def cut(self, whole: Look) -> dict[str, Any]:
        """The expression, state and mouth that are really shown. Any of them may be missing."""
        return self._model_look(whole) if self.name == VRM else self.picture(whole)[1]

    def picture(self, whole: Look) -> tuple[str, dict[str, Any]]:
        """The label of the picture to show, and what it shows. A model has only its thumbnail."""
        labels, state = () if self.name == VRM else self.labels, whole["working_state"]
        expression = _nearest_expression(whole["expression"], labels)
        if expression is None:
            candidates = (state, *_OTHER_STATES.get(state, ()), IDLE, UNLABELLED, *STATES)
            label = next((one for one in candidates if one in labels), UNLABELLED)
            return label, {} if label == UNLABELLED else {"working_state": label}
        can_talk = talking(expression) in labels
        if can_talk and whole["mouth_active"]:
            return talking(expression), {"expression": expression, "mouth_active": True}
        if state != IDLE and state in labels:
            return state, {"working_state": state}
        return expression, {"expression": expression} | ({"mouth_active": False} if can_talk else {})

    def presets_for(self, look: Look) -> tuple[str | None, str | None]:
        """A model's presets for the expression and the mouth of a look that is cut down."""
        named: dict[str | None, str] = dict(zip(self.labels, self.presets, strict=False))
        return named.get(look.get("expression")), named.get(TALKING) if look.get("mouth_active") else None

    def _model_look(self, whole: Look) -> dict[str, Any]:
        """With no preset applied, a model's face is neutral."""
        look: dict[str, Any] = {}
        if any(label != TALKING for label in self.labels):
            look["expression"] = _nearest_expression(whole["expression"], (NEUTRAL, *self.labels))
        if TALKING in self.labels:
            look["mouth_active"] = bool(whole["mouth_active"])
        return look


def _nearest_expression(word: str, labels: Collection[str]) -> str | None:
    """None if no label is an expression."""
    tried: list[str] = []
    while word not in labels and word not in tried:
        tried.append(word)
        word = _NEXT_EXPRESSION.get(word, word)
    return word if word in labels else next((one for one in EXPRESSIONS if one in labels), None)
