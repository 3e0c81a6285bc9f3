"""Profiles and snapshots from files or from text."""

from __future__ import annotations

import logging
from typing import BinaryIO

from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.profile_reader import read_profile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.syntax.files import Content, FilePath, in_memory, opened
from avatar_dsl.telemetry_reader import read_snapshot
from avatar_errors import Problem


def load_profile(path: FilePath) -> AppearanceProfile:
    """Read a profile from the file at `path`, or from standard input if that is `-`.

    The file is DSL, JSON or YAML, and may be a ProbOS crew record. Returns the profile, and logs any warnings
    to the logger `selfperception`. Raises `InputError`, with every problem found, if the file cannot be read
    or is invalid.
    """
    with opened(path) as (name, file):
        return _profile(name, file)


def parse_profile(text: Content) -> AppearanceProfile:
    """Read a profile from `text`: DSL, JSON or YAML, or JSON that is already parsed.

    Returns the profile. Raises `InputError`, with every problem found, if it is invalid.
    """
    return _profile(*in_memory(text))


def load_snapshot(path: FilePath, *, self_id: str | None = None) -> AvatarTelemetrySnapshot:
    """Read an agent's live state from the file at `path`, or from standard input if that is `-`.

    The file holds one snapshot, a stream or a history. Returns the last state of the agent `self_id`, which
    is needed only if the file holds several agents. Raises `InputError` if the file cannot be read, is
    invalid, or does not hold that agent.
    """
    with opened(path) as (name, file):
        return read_snapshot(name, file, self_id, _warn)


def parse_snapshot(text: Content, *, self_id: str | None = None) -> AvatarTelemetrySnapshot:
    """Read an agent's live state from `text`, or from JSON that is already parsed.

    Returns the last state of the agent `self_id`, which is needed only if the text holds several agents.
    Raises `InputError` if it is invalid, or does not hold that agent.
    """
    return read_snapshot(*in_memory(text), self_id, _warn)


def _profile(name: str, file: BinaryIO) -> AppearanceProfile:
    read = read_profile(name, file)
    for warning in read.warnings():
        _warn(warning)
    return read.profile


def _warn(problem: Problem) -> None:
    logging.getLogger("selfperception").warning("%s", problem)
