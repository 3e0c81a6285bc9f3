"""What an agent with the feature `emotions` is told: which ones its avatar can show, and how to tag one."""

from __future__ import annotations

from functools import lru_cache

from avatar_dsl.declarations import Declaration
from avatar_dsl.worn_art import EXPRESSIONS, IDLE, WornArt


@lru_cache(maxsize=1024)
def emotions_shown_by(renderer: Declaration | WornArt, custom: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Its own expressions, and then the `custom` emotions. Empty if its face never changes."""
    shown = {_shown(renderer, word) for word in EXPRESSIONS}
    own = [word for word in EXPRESSIONS if word in shown]
    return tuple(dict.fromkeys([*own, *custom])) if len(own) > 1 else ()


def expression_shown_by(renderer: Declaration | WornArt, expression: str) -> str | None:
    """The nearest that it has. None if its face never changes."""
    return _shown(renderer, expression) if emotions_shown_by(renderer) else None


def _shown(renderer: Declaration | WornArt, word: str) -> str | None:
    if isinstance(renderer, WornArt):
        return renderer.cut({"working_state": IDLE, "mouth_active": False, "expression": word}).get(
            "expression"
        )
    return renderer.shown("expression", word) if "expression" in renderer.traits else None


@lru_cache(maxsize=1024)
def emotions_line(emotions: tuple[str, ...]) -> str:
    return (
        f"emotions: your avatar can show {', '.join(emotions)}. To show one for a moment, begin your reply "
        "with <intent emotion=NAME>. People do not see the tag.\n"
    )
