"""The passing expression that an agent's tag gives its avatar."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from avatar_dsl.allowed_emotions import ALL, ALLOWED
from avatar_dsl.declarations import BUILTIN, Declaration, RendererError, prepare
from avatar_dsl.emotions import CUSTOM
from avatar_dsl.expression_labels import MEANINGS, make_label, match_label, sort_labels
from avatar_dsl.kind_rules import match_trait_word
from avatar_dsl.look import get_profile_renderer, stored_renderer
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.worn_art import NEUTRAL, WornArt, find_synonym
from selfperception.projector.emotions import emotions_shown_by, expression_shown_by, find_shown_word


class Face(NamedTuple):
    """What decides the effect of a member's tags. Every path by which a tag moves a face asks this."""

    renderer: Declaration | WornArt | None  # None while its plug-in cannot be used.
    custom: Mapping[str, str]
    allowed: Sequence[str] | None  # None if the Captain has set no limit.

    @classmethod
    def from_profile(cls, profile: AppearanceProfile) -> Self:
        prepare(profile.renderer)
        try:
            renderer = get_profile_renderer(profile)
        except RendererError:
            renderer = None
        return cls(renderer, profile.custom_emotions, profile.allowed_emotions)

    @classmethod
    def from_stored(cls, look: dict[str, Any]) -> Self:
        """From a stored profile, or from `worn_art_json`."""
        prepare(look.get("renderer", BUILTIN))
        try:
            renderer = stored_renderer(look)
        except RendererError:
            renderer = None
        return cls(renderer, look.get(CUSTOM, {}), look.get(ALLOWED))

    def list_emotions(self) -> tuple[str, ...]:
        """Those that the block offers: the ones that it can show and that the agent may tag."""
        if self.renderer is None:
            return ()
        if isinstance(self.renderer, WornArt):
            labels = self._list_labels(self.renderer)
            custom = [name for name in self.custom if name not in labels and self.find_shown_expression(name)]
            return labels + tuple(custom)
        emotions = emotions_shown_by(self.renderer, tuple(self.custom))
        if self.allowed is None:
            return emotions
        return tuple(name for name in emotions if name in self.allowed and self.allows(name))

    def list_allowed_but_not_shown(self) -> list[str]:
        offered = self.list_emotions()
        missing = []
        for name in self.allowed or ():
            if name != ALL and name not in offered and not self.find_shown_expression(name):
                missing.append(name)
        return missing

    def find_expression(self, intent: str) -> str | None:
        """The expression that a tag asks for. None if it names none, or is not allowed."""
        if isinstance(self.renderer, WornArt):
            return self._find_label(intent, self.renderer)
        if not self.allows(intent):
            return None
        return self._look_up(intent)

    def find_shown_expression(self, intent: str) -> str | None:
        """As `find_expression`, but the nearest that the renderer has. None if the face never changes."""
        if isinstance(self.renderer, WornArt):
            return self._find_label(intent, self.renderer)
        if not self.allows(intent):
            return None
        return self._find_nearest(intent)

    def allows(self, intent: str) -> bool:
        """The list must name the tag, and also the expression that the renderer would show for it.

        So listing a custom emotion does not allow a tag of its parent. A frame's `intent` counts as a tag.
        """
        if self.allowed is None:
            return True
        if isinstance(self.renderer, WornArt):
            return self._find_label(intent, self.renderer) is not None
        name = intent if intent in self.custom else self._look_up(intent)
        if name not in self.allowed:
            return False
        shown = self._find_nearest(intent)
        return shown is not None and shown in map(self._look_up, self.allowed)

    def _list_labels(self, art: WornArt) -> tuple[str, ...]:
        """The only pictures that a tag can show."""
        if self.allowed is None:
            return emotions_shown_by(art)
        return _list_allowed_labels(art, tuple(self.allowed), tuple(self.custom.items()))

    def _find_label(self, intent: str, art: WornArt) -> str | None:
        """The tag's own picture if the agent may show it, or else that of the expression that it means."""
        is_limited = self.allowed is not None and ALL not in self.allowed
        listed = self.allowed or ()
        if is_limited and intent in self.custom and intent not in listed:
            return None
        labels = self._list_labels(art)
        own_label = match_label(make_label(intent), labels)
        if own_label and not (intent in self.custom and intent in MEANINGS):
            return own_label
        expression = self._look_up(intent)
        if expression is None:
            return None
        shown = find_shown_word(art, expression)
        if shown not in labels:
            return find_synonym(expression, labels)
        is_named = intent in listed or expression in listed or MEANINGS.get(shown or "") == expression
        if is_limited and not is_named:
            return None
        return shown

    def _look_up(self, name: str) -> str | None:
        """A custom emotion has its parent's expression."""
        return match_trait_word("expression_resting", self.custom.get(name, name))

    def _find_nearest(self, name: str) -> str | None:
        expression = self._look_up(name)
        if expression is None or self.renderer is None:
            return None
        return expression_shown_by(self.renderer, expression)


@lru_cache(maxsize=1024)
def _list_allowed_labels(
    art: WornArt, allowed: tuple[str, ...], custom: tuple[tuple[str, str], ...]
) -> tuple[str, ...]:
    """A listed word allows its own picture. If it has none, it allows one that means the same."""
    at_rest = find_shown_word(art, NEUTRAL)
    if all(label == at_rest for label in art.expressions):
        return ()  # Its face never changes.
    shown = (*art.expressions, at_rest or "")
    parents = dict(custom)
    labels: list[str | None] = []
    for name in allowed:
        if name == ALL:
            labels += [at_rest, *emotions_shown_by(art)]
        elif name in shown and not (name in parents and name in MEANINGS):
            labels.append(name)
        else:
            labels.append(find_synonym(parents.get(name, name), shown))
    return sort_labels(filter(None, labels))
