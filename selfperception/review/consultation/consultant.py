"""Which model is asked, and whether it is the one that did the work."""

from __future__ import annotations

import re

from selfperception.models.model import Model, parse_timeout
from selfperception.settings import ModelSettings

TIMEOUT = 600  # A model that reasons and searches is slow.
OPENROUTER = "https://openrouter.ai/api/v1"
WEB_SEARCH = {"type": "openrouter:web_search"}

# OpenRouter's aliases for a family's newest model, which outlast any one model's name.
_FIRST_CHOICE = "~openai/gpt-latest"
_SECOND_CHOICE = "~anthropic/claude-sonnet-latest"
# A date, an alias or a mode, which does not make it another model.
_SUFFIX = re.compile(r"[-@]\d{4}-?\d\d-?\d\d.*|-latest|\[.*|:(?:online|free|nitro|floor|thinking)")


def choose_consultant(worker: str) -> Model:
    """The shared model if one is set. OpenRouter's key is never sent anywhere else."""
    settings = ModelSettings()
    if settings.model_url or not settings.openrouter_key:
        return Model.from_environment(", or for `consult`, OPENROUTER_API_KEY alone", TIMEOUT)
    default = _FIRST_CHOICE
    if re.search(r"gpt|codex|\bo\d", worker.lower()):
        default = _SECOND_CHOICE
    name = settings.model or default
    timeout = parse_timeout(settings.model_timeout, TIMEOUT)
    return Model.checked(OPENROUTER, name, settings.openrouter_key, "OPENROUTER_API_KEY", timeout)


def can_search(model: Model) -> bool:
    return model.url.startswith(OPENROUTER)


def is_same_model(first: str, second: str) -> bool:
    """`anthropic/claude-sonnet-4.5:online` is `claude-sonnet-4-5-20250929`."""
    return bool(first and second) and _words_and_numbers(first) == _words_and_numbers(second)


def _words_and_numbers(model: str) -> tuple[list[str], list[str]]:
    name = _SUFFIX.sub("", model.lower())
    name = name.rpartition("/")[2].rpartition("anthropic.")[2]
    return sorted(re.findall(r"[a-z]+", name)), re.findall(r"\d+", name)
