"""The semgrep rules, as one configuration."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).with_name("rules")
YamlLoader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader

EVERYWHERE = 5  # The other rules hold only on a projection path.


@cache
def semgrep_rules() -> list[dict[str, Any]]:
    """With the YAML aliases written out, since semgrep's quick mode does not follow them."""
    files = sorted(FOLDER.glob("*.yaml"))
    return [rule for path in files for rule in yaml.load(path.read_bytes(), YamlLoader)["rules"]]


@cache
def words() -> tuple[str, ...]:
    """No rule 5 pattern, but for permissions, can match text that holds none of these, in any letter case."""
    listed = {word for rule in semgrep_rules() for word in rule["metadata"].get("words", ())}
    return tuple(sorted(word for word in listed if not any(part in word for part in listed - {word})))


def mentioned(text: str) -> list[str]:
    # A short name is a word only with its quotes, and these let it be found when it is the whole text.
    lowered = f'"{text.lower()}"'
    return [word for word in words() if word in lowered]
