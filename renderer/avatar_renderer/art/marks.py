"""Small signs beside the face: one for some expressions, and one for each working state but idle."""

from __future__ import annotations

from functools import cache, lru_cache

from avatar_renderer.art.figure import Rig
from avatar_renderer.palette import WHITE
from avatar_renderer.paths import Path, box, moved, oval, path, symmetric, union
from avatar_renderer.shapes import Drawing, Shape, fill, form, part, placed, stroke

_DROP = symmetric("M0 -17 C5 -8 11 -1 11 6 C11 13 6 17 0 17")
_SPARKLE = path("M0 -20 Q3 -3 18 0 Q3 3 0 20 Q-3 3 -18 0 Q-3 -3 0 -20")
_QUESTION_MARK = "M-12 -14 C-10 -32 16 -30 14 -13 C13 -4 1 -3 1 7 M1 23 L1 23.2"
_EXCLAMATION_MARK = "M0 -24 L0 6 M0 23 L0 23.2"


@lru_cache(maxsize=256)
def on_face(expression: str, rig: Rig) -> Drawing:
    """In the head's units."""
    match expression:
        case "sad":
            return part("tear", _tear(rig))
        case "apologetic":
            return part("sweat drop", _sweat_drop(rig))
        case _:
            return ()


@cache
def beside_head(expression: str) -> Drawing:
    """Around the origin, about 40 in radius."""
    match expression:
        case "excited":
            sparkles = moved(_SPARKLE, 4, -8, 1.5) + moved(_SPARKLE, -20, 28, 0.8)
            return part("sparkles", form(sparkles, "#ffd84a", edge=3))
        case "angry":
            veins = union(moved("M6 -18 Q6 -6 18 -6", 0, 0, 1.5, 12 + 90 * index) for index in range(4))
            return part("anger mark", _outlined(veins, "#e5383b", 8.5))
        case "confused":
            return part("question mark", _outlined(moved(_QUESTION_MARK, 0, 0, 1.2, -8), "#4a5cd6", 12))
        case "alert":
            return part("exclamation mark", _outlined(moved(_EXCLAMATION_MARK, 0, 0, 1.2, -8), "#e8740c", 14))
        case _:
            return ()


def _tear(rig: Rig) -> Drawing:
    if rig.is_human:
        return placed(_water(), -rig.eye_x - 14, rig.eye_y + 30, 0.8)
    return placed(_water(), -rig.eye_x - 12 * rig.eye_scale, rig.eye_y + 16 + 24 * rig.eye_scale, 0.9)


def _sweat_drop(rig: Rig) -> Drawing:
    if rig.is_human:
        return placed(_water(), -rig.eye_x - 44, rig.eye_y - 38, 1, 6)
    return placed(_water(), -rig.eye_x - 50, rig.eye_y - 48, 1.25, 10)


def _water() -> Drawing:
    return form(_DROP, "#8fd3ff", edge=2.2) + fill(oval(-4, 6, 2.4, 4), WHITE)


def _outlined(lines: Path, paint: str, width: float) -> Drawing:
    return stroke(lines, WHITE, width * 1.85) + stroke(lines, paint, width)


_STATE_SIGNS = {
    "responding": "speech bubble",
    "thinking": "thought cloud",
    "listening": "sound waves",
    "working": "gear",
    "waiting": "hourglass",
    "blocked": "warning sign",
}


@cache
def of_state(state: str | None) -> Drawing:
    """Around the origin, about 40 in radius. Each has its own outline, so none depends on its colour.

    A bust is for end users, so an unknown state looks as calm as idle.
    """
    if state is None or state == "idle":
        return ()
    return part(_STATE_SIGNS[state], _draw_state(state))


def _draw_state(state: str) -> Drawing:
    match state:
        case "responding":
            bubble = box(-38, -30, 38, 22, 22) + path("M-24 12 L-30 38 2 18 Z")
            return _badge(bubble, "#1f9d68") + _dots(-4)
        case "thinking":
            cloud = oval(-18, -4, 21) + oval(4, -15, 22) + oval(21, 0, 19) + oval(0, 8, 20)
            return _badge(cloud + oval(-30, 32, 7), "#8467d7") + _dots(-3)
        case "listening":
            waves = "M-12 -8 Q-18 0 -12 8 M1 -14 Q-9 0 1 14 M14 -20 Q0 0 14 20"
            return _badge(oval(0, 0, 35), "#2f8fdd") + stroke(waves, WHITE, 6)
        case "working":
            teeth = union(moved(box(-8, -38, 8, 38, 4), turn=45 * index) for index in range(4))
            return _badge(teeth + oval(0, 0, 28), "#e08a12") + fill(oval(0, 0, 12), WHITE)
        case "waiting":
            glass = "M-12 -18 L12 -18 Q12 -6 2 0 Q12 6 12 18 L-12 18 Q-12 6 -2 0 Q-12 -6 -12 -18"
            return (
                _badge(box(-31, -33, 31, 33, 14), "#64789a")
                + fill(glass, WHITE)
                + stroke("M-15 -20 L15 -20 M-15 20 L15 20", WHITE, 5)
            )
        case "blocked":
            triangle = symmetric("M0 -36 Q5 -36 8 -31 L38 20 Q42 31 31 31 L0 31")
            return _badge(triangle, "#dc3f35") + stroke("M0 -15 L0 5 M0 19 L0 19.2", WHITE, 8)
        case _:
            raise KeyError(state)


def _badge(outline: Path, paint: str) -> Drawing:
    return (Shape(outline, paint, WHITE, 9),)


def _dots(y: float) -> Drawing:
    return fill(union(oval(x, y, 5.5) for x in (-17, 0, 17)), WHITE)
