"""How much a consultation sends, unless it is told otherwise."""

BUDGET = 80_000  # Characters.
EVENTS = 100  # The latest of a transcript.
