"""Secrets, taken out of text before it leaves the machine."""

from selfperception.models.redaction.commands import shows_secrets
from selfperception.models.redaction.files import (
    holds_secrets,
    is_template,
    read_env_files,
    without_their_lines,
    without_values,
)
from selfperception.models.redaction.redactor import Redacted, Redactor

__all__ = [
    "Redacted",
    "Redactor",
    "holds_secrets",
    "is_template",
    "read_env_files",
    "shows_secrets",
    "without_their_lines",
    "without_values",
]
