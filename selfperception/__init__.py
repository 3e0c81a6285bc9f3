"""One appearance profile gives an AI agent both its portrait and its knowledge of how it looks."""

from avatar_dsl.errors import InputError, SelfPerceptionError
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from selfperception.loading import load_profile, load_snapshot, parse_profile, parse_snapshot
from selfperception.portrait import render
from selfperception.projector import PIPELINE_VERSION, Notice, SelfPerceptionProjection, project

__all__ = [
    "PIPELINE_VERSION",
    "AppearanceProfile",
    "AvatarTelemetrySnapshot",
    "InputError",
    "Notice",
    "SelfPerceptionError",
    "SelfPerceptionProjection",
    "load_profile",
    "load_snapshot",
    "parse_profile",
    "parse_snapshot",
    "project",
    "render",
]
