"""What the operator sets in the environment. Each class reads its variables when it is called."""

from __future__ import annotations

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.arguments import validate_choice

_PREFIX = "SELFPERCEPTION_LIMIT_"

Count = Annotated[int, Field(ge=1, le=1_000_000_000)]

STALE_AFTER = 60.0
LOG_LEVELS = ("debug", "info", "warning", "error", "critical")
LOG_FORMATS = ("text", "json")

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://([a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/?")


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()


@dataclass(frozen=True, repr=False)
class WebhookSettings:
    webhook_url: str = field(default_factory=lambda: _read("SELFPERCEPTION_WEBHOOK_URL"))
    webhook_secret: str = field(default_factory=lambda: _read("SELFPERCEPTION_WEBHOOK_SECRET"))


@dataclass(frozen=True, repr=False)
class ClientSettings:
    token: str = field(default_factory=lambda: os.environ.get("SELFPERCEPTION_TOKEN", ""))


@dataclass(frozen=True, repr=False)
class ModelSettings:
    model: str = field(default_factory=lambda: _read("SELFPERCEPTION_MODEL"))
    model_url: str = field(default_factory=lambda: _read("SELFPERCEPTION_MODEL_URL"))
    model_key: str = field(default_factory=lambda: _read("SELFPERCEPTION_MODEL_KEY"))
    model_timeout: str = field(default_factory=lambda: _read("SELFPERCEPTION_MODEL_TIMEOUT"))
    openrouter_key: str = field(default_factory=lambda: _read("OPENROUTER_API_KEY"))


class Limits(BaseModel):
    """How much one agent, workspace or viewer may cause. docs/reference/limits.md describes each."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    # Each worker counts these in its own memory.
    writes_per_minute: Count = 600
    kib_per_minute: Count = 128
    update_kib_per_minute: Count = 32_768
    portraits_per_minute: Count = 1800
    viewers_per_minute: Count = 6000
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
        """The case of a variable's name does not matter, and an empty one has its default."""
        fields = {variable(name): name for name in cls.model_fields}
        given = {}
        for name in os.environ:
            if name.upper() in fields and os.environ[name]:
                given[fields[name.upper()]] = os.environ[name]
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            problems = []
            for detail in error.errors():
                name = variable(str(detail["loc"][0]))
                problems.append(Problem(f"{name} cannot be {quoted(detail['input'])}", detail["msg"]))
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
    level = level or _read("SELFPERCEPTION_LOG_LEVEL") or LogOptions.level
    format = format or _read("SELFPERCEPTION_LOG_FORMAT") or LogOptions.format
    if level.strip().lower() == "warn":
        level = "warning"
    return LogOptions(
        validate_choice(LOG_LEVELS, level, "log level"), validate_choice(LOG_FORMATS, format, "log format")
    )


def allowed_origins(given: Collection[str] = ()) -> tuple[str, ...]:
    """The given origins, or else the environment's, as a browser spells them. Commas or spaces part them."""
    listed = " ".join(given) or _read("SELFPERCEPTION_ALLOW_ORIGINS")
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
