"""Every pipeline version, oldest first (AD-727, rule 2). `make pipeline-version` writes the entries."""

from typing import NamedTuple


class Entry(NamedTuple):
    version: str
    fingerprint: str
    change: str  # One sentence, addressed to the agent.


VERSION_HISTORY = (
    Entry(
        "1.0.0",
        "3f0c129b0c19724214d0c049bd50d2d0",
        "Your portrait and this description are now made from one profile.",
    ),
    Entry(
        "2.0.0",
        "8ea7fc1f1d7c4c5c197983d1d7ee09c3",
        "You are drawn in a new, softer style, with no height chart behind you. Avatars can now be creatures, wear more things, and show more emotions and working states.",
    ),
)
