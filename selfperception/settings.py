"""What the operator sets in the environment.

pydantic-settings is slow to import, so a command that needs no store or model must not import this module.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import AfterValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.arguments import validate_choice

_PREFIX = "SELFPERCEPTION_LIMIT_"

Count = Annotated[int, Field(ge=1, le=1_000_000_000)]
Trimmed = Annotated[str, AfterValidator(str.strip)]

STALE_AFTER = 60.0
LOG_LEVELS = ("debug", "info", "warning", "error", "critical")
LOG_FORMATS = ("text", "json")

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://([a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/?")


class _Settings(BaseSettings):
    """A field `name` is read from SELFPERCEPTION_NAME.

    Each subject has its own class, so that a bad value stops only what uses it.
    """

    model_config = SettingsConfigDict(
        alias_generator=lambda name: f"SELFPERCEPTION_{name.upper()}", case_sensitive=True, frozen=True
    )


class StoreSettings(_Settings):
    # An empty value is kept, and refused later: it must not quietly select the default store.
    db: str | None = Field(default=None, repr=False)


class TelemetrySettings(_Settings):
    model_config = SettingsConfigDict(env_ignore_empty=True)

    stale_after: float = STALE_AFTER


class OriginSettings(_Settings):
    allow_origins: str = ""


class LogSettings(_Settings):
    log_level: Trimmed = ""
    log_format: Trimmed = ""


class WebhookSettings(_Settings):
    webhook_url: Trimmed = Field(default="", repr=False)
    webhook_secret: Trimmed = Field(default="", repr=False)


class ClientSettings(_Settings):
    token: str = Field(default="", repr=False)


class ModelSettings(_Settings):
    model: Trimmed = ""
    model_url: Trimmed = Field(default="", repr=False)
    model_key: Trimmed = Field(default="", repr=False)
    openrouter_key: Trimmed = Field(default="", repr=False, alias="OPENROUTER_API_KEY")


class Limits(BaseSettings):
    """How much one agent, workspace or viewer may cause. docs/reference/limits.md describes each."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, frozen=True)

    # Each worker counts these in its own memory.
    writes_per_minute: Count = 600
    kib_per_minute: Count = 128
    update_kib_per_minute: Count = 32_768
    portraits_per_minute: Count = 1800
    viewers_per_minute: Count = 6000
    tokenless_kib_per_minute: Count = 4096
    streams_per_token: Count = 2000
    streams_per_worker: Count = 10_000
    turns_per_agent: Count = 1000
    turns_per_worker: Count = 5000
    # These are counted in the store, so they hold across workers and restarts.
    proposals_per_hour: Count = 120
    consents_per_hour: Count = 60
    observations_per_hour: Count = 20
    protected_edits_per_hour: Count = 60
    file_changes_per_hour: Count = 600
    conversations_per_member: Count = 20_000

    body_seconds: Annotated[float, Field(gt=0, le=3600)] = 30
    turn_idle_seconds: Annotated[float, Field(gt=0, le=3600)] = 600

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            problems = []
            for fault in error.errors():
                name = variable(str(fault["loc"][0]))
                problems.append(Problem(f"{name} cannot be {quoted(fault['input'])}", fault["msg"]))
            raise InputError(*problems) from None


@dataclass(frozen=True)
class LogOptions:
    level: str = "warning"
    format: str = "text"

    @property
    def is_json(self) -> bool:
        return self.format == "json"


def log_options(level: str | None = None, format: str | None = None) -> LogOptions:
    """An argument that is not given comes from the environment, or else has its default."""
    settings = LogSettings()
    level = level or settings.log_level or LogOptions.level
    format = format or settings.log_format or LogOptions.format
    if level.strip().lower() == "warn":
        level = "warning"
    return LogOptions(
        validate_choice(LOG_LEVELS, level, "log level"), validate_choice(LOG_FORMATS, format, "log format")
    )


def allowed_origins(given: Collection[str] = ()) -> tuple[str, ...]:
    """The given origins, or else the environment's, as a browser spells them. Commas or spaces part them."""
    listed = " ".join(given) or OriginSettings().allow_origins
    return tuple(map(_parse_origin, listed.replace(",", " ").split()))


def _parse_origin(text: str) -> str:
    match = _ORIGIN.fullmatch(text.lower())
    if not match:
        hint = (
            "Give a scheme, a host in ASCII and any port, with no path or *, as in https://app.example.com."
        )
        raise InputError(Problem(f"{quoted(text)} is not an origin", hint))
    scheme, host, port = match.groups()
    if port is None or (scheme, port) in (("http", "80"), ("https", "443")):
        return f"{scheme}://{host}"
    return f"{scheme}://{host}:{port}"


def variable(limit: str) -> str:
    """The environment variable that sets a field of `Limits`."""
    return _PREFIX + limit.upper()
