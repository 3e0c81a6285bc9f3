"""Pictures that lie among a character's art, but are not of it: backgrounds, previews and work files."""

from __future__ import annotations

import re
from pathlib import PurePosixPath

from selfperception.avatar.art.descriptions import DESCRIPTION
from selfperception.avatar.art.image_formats import IMAGE_SUFFIXES

# SillyTavern keeps a card's scenery in `backgrounds`, and the skill that makes a Codex pet writes `qa`.
_STRAY_NAME = re.compile(
    r"(?:background|bg|qa|preview|thumb(?:nail)?|screenshot|contact[-_ ]?sheet|reference|logo)s?"
    r"(?:[-_ ]?\d+| \(\d+\))?",
    re.IGNORECASE,
)


def without_strays(names: list[str], top: str) -> list[str]:
    """Drops each file whose own name, or whose folder's name below `top`, says that it is no sprite.

    A folder that has a description is a costume, whatever its name.
    """
    paths = [PurePosixPath(name.removeprefix(top)) for name in names]
    described = {path.parent for path in paths if path.name.lower() == DESCRIPTION}
    kept = []
    for name, path in zip(names, paths, strict=True):
        words: list[str] = []
        if path.parent not in described:
            words += path.parent.parts
        if path.suffix.lower() in IMAGE_SUFFIXES:
            words.append(path.stem)
        if not any(map(_STRAY_NAME.fullmatch, words)):
            kept.append(name)
    return kept
