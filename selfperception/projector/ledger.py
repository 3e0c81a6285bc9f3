"""Every pipeline version, oldest first (AD-727, rule 2). `make pipeline-version` writes the entries."""

from typing import NamedTuple


class Entry(NamedTuple):
    version: str
    fingerprint: str
    change: str  # One sentence, addressed to the agent.


LEDGER = (
    Entry(
        "1.0.0",
        "6f9b5b380e9cf9604a84f4f1c8f13566",
        "Your portrait and this description are now made from one profile.",
    ),
)
