"""One costume of someone else's art: which of its pictures or presets shows a look, and what that tells.

We add no badge or caption to such art, so the block omits a state or a mouth that no picture shows.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from avatar_dsl.declarations import VRM
from avatar_dsl.expression_labels import MEANINGS, SILLYTAVERN_LABELS, SYNONYMS, make_label, sort_labels
from avatar_dsl.trait import Look
from avatar_dsl.traits import TRAITS

EXPRESSIONS = TRAITS["expression"].values
STATES = TRAITS["working_state"].values
NEUTRAL = "neutral"
IDLE = "idle"
UNLABELLED = "picture"  # One that is not known to show any expression or state.
TALKING = "talking"


def talking(expression: str) -> str:
    """The label of this expression's picture with an open mouth."""
    return f"{expression}_{TALKING}"


def find_closed_label(label: str) -> str | None:
    """For the label of a talking picture, that of its expression. None for any other."""
    if label.endswith(f"_{TALKING}"):
        return label.removesuffix(f"_{TALKING}")
    return None


def is_picture_label(label: str) -> bool:
    expression = find_closed_label(label) or label
    return make_label(label) == label or make_label(expression) == expression


@lru_cache(maxsize=1024)
def list_expressions(renderer: str, labels: tuple[str, ...]) -> tuple[str, ...]:
    """Those of a pack's or a model's labels that name an expression, and not a state or a mouth."""
    if renderer == VRM:
        return sort_labels(label for label in labels if label != TALKING)
    others = (*STATES, UNLABELLED)
    return sort_labels(label for label in labels if label not in others and not find_closed_label(label))


def find_synonym(word: str, labels: Collection[str]) -> str | None:
    """The label that is closest to the expression of ours that this word means, and means it too."""
    for synonym in SYNONYMS.get(MEANINGS.get(word, ""), ()):
        if synonym in labels:
            return synonym
    return None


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
    is_self_described: bool = False  # The description is the art's own, and not the Captain's.

    @property
    def expressions(self) -> tuple[str, ...]:
        """The labels that a runtime can report as the expression."""
        return list_expressions(self.name, self.labels)

    def is_emotion(self, label: str) -> bool:
        """Whether an agent may tag it unasked. Any other label may show other clothes, as "formal" may."""
        return label in SILLYTAVERN_LABELS or label == find_synonym(label, (*self.labels, *self._implied))

    @property
    def _implied(self) -> tuple[str, ...]:
        """With no preset applied, a model's face is neutral."""
        return (NEUTRAL,) if self.name == VRM else ()

    def cut(self, whole: Look) -> dict[str, Any]:
        """The expression, state and mouth that are really shown. Any of them may be missing."""
        if self.name == VRM:
            return self._model_look(whole)
        _, look = self.picture(whole)
        return look

    def picture(self, whole: Look) -> tuple[str, dict[str, Any]]:
        """The label of the picture to show, and what it shows. A model has only its thumbnail."""
        if self.name == VRM:
            return UNLABELLED, {}
        state = whole["working_state"]
        expression = _nearest_expression(whole["expression"], self.expressions)
        if expression is None:
            return self._picture_without_expression(state)
        can_talk = talking(expression) in self.labels
        if can_talk and whole["mouth_active"]:
            return talking(expression), {"expression": expression, "mouth_active": True}
        if state != IDLE and state in self.labels:
            return state, {"working_state": state}
        if can_talk:
            return expression, {"expression": expression, "mouth_active": False}
        return expression, {"expression": expression}

    def find_presets(self, look: Look) -> tuple[str | None, str | None]:
        """A model's presets for the expression and the mouth of a look that is cut down."""
        presets: dict[str | None, str] = dict(zip(self.labels, self.presets, strict=False))
        expression_preset = presets.get(look.get("expression"))
        if look.get("mouth_active"):
            return expression_preset, presets.get(TALKING)
        return expression_preset, None

    def _picture_without_expression(self, state: str) -> tuple[str, dict[str, Any]]:
        candidates = (state, *_OTHER_STATES.get(state, ()), IDLE, UNLABELLED, *STATES)
        label = next((label for label in candidates if label in self.labels), UNLABELLED)
        if label == UNLABELLED:
            return label, {}
        return label, {"working_state": label}

    def _model_look(self, whole: Look) -> dict[str, Any]:
        look: dict[str, Any] = {}
        expressions = self.expressions
        if expressions:
            look["expression"] = _nearest_expression(whole["expression"], (*self._implied, *expressions))
        if TALKING in self.labels:
            look["mouth_active"] = bool(whole["mouth_active"])
        return look


@lru_cache(maxsize=4096)
def _nearest_expression(word: str, labels: tuple[str, ...]) -> str | None:
    """None if no label is a word that we know. A custom label is shown only when it is named."""
    if word in labels:
        return word
    word = MEANINGS.get(word, NEUTRAL)
    tried: list[str] = []
    while word not in tried:
        tried.append(word)
        word = _NEXT_EXPRESSION.get(word, word)
    for expression in (*tried, *EXPRESSIONS):
        label = find_synonym(expression, labels)
        if label:
            return label
    return None
