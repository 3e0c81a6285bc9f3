"""Secrets, taken out of text before it leaves the machine."""

from selfperception.redaction.commands import shows_secrets
from selfperception.redaction.files import (
    holds_secrets,
    is_template,
    settings_in,
    without_their_lines,
    without_values,
)
from selfperception.redaction.redactor import Redacted, Redactor, loading_detector

__all__ = [
    "Redacted",
    "Redactor",
    "holds_secrets",
    "is_template",
    "loading_detector",
    "settings_in",
    "shows_secrets",
    "without_their_lines",
    "without_values",
]
