"""ProbOS's eight emotions, and the custom ones that inherit from them."""

from __future__ import annotations

EMOTIONS = ("warm", "concerned", "excited", "apologetic", "formal", "playful", "reassuring", "neutral")
MAX_NAME = 30
