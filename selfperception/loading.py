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
    """Read a DSL, JSON or YAML profile, bare or in a ProbOS crew record. `-` is standard input."""
    with opened(path) as (name, file):
        return _profile(name, file)


def parse_profile(text: Content) -> AppearanceProfile:
    """Like `load_profile`, from text or from JSON that is already parsed."""
    return _profile(*in_memory(text))


def load_snapshot(path: FilePath, *, self_id: str | None = None) -> AvatarTelemetrySnapshot:
    """Read a snapshot, or the last state in a stream or history file. `-` is standard input.

    `self_id` is needed where the file holds several agents.
    """
    with opened(path) as (name, file):
        return read_snapshot(name, file, self_id, _warn)


def parse_snapshot(text: Content, *, self_id: str | None = None) -> AvatarTelemetrySnapshot:
    """Like `load_snapshot`, from text or from JSON that is already parsed."""
    return read_snapshot(*in_memory(text), self_id, _warn)


def _profile(name: str, file: BinaryIO) -> AppearanceProfile:
    read = read_profile(name, file)
    for warning in read.warnings():
        _warn(warning)
    return read.profile


def _warn(problem: Problem) -> None:
    logging.getLogger("selfperception").warning("%s", problem)
