"""What an agent with the feature `emotions` is told: which ones its avatar can show, and how to tag one."""

from __future__ import annotations

from functools import lru_cache

from avatar_dsl.declarations import Declaration
from avatar_dsl.worn_art import EXPRESSIONS, IDLE, WornArt


@lru_cache(maxsize=1024)
def emotions_shown_by(renderer: Declaration | WornArt) -> tuple[str, ...]:
    """Empty if its face never changes."""
    if isinstance(renderer, WornArt):
        at_rest = {"working_state": IDLE, "mouth_active": False}
        shown = [renderer.cut(at_rest | {"expression": word}).get("expression") for word in EXPRESSIONS]
    else:
        shown = [
            renderer.shown("expression", word) for word in EXPRESSIONS if "expression" in renderer.traits
        ]
    own = tuple(word for word in EXPRESSIONS if word in shown)
    return own if len(own) > 1 else ()


@lru_cache(maxsize=1024)
def emotions_line(emotions: tuple[str, ...]) -> str:
    return (
        f"emotions: your avatar can show {', '.join(emotions)}. To show one for a moment, begin your reply "
        "with <intent emotion=NAME>. People do not see the tag.\n"
    )
