"""The resolved look: the one value that the projector and a renderer both read.

Defaults, precedence, rounding and what the renderer can show are settled here and nowhere else. Both readers
use all of it, at its full precision, which is what makes the description and the portrait agree.
"""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from avatar_dsl.declarations import declaration_of
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.traits import BY_PROFILE_FIELD, BY_SNAPSHOT_FIELD, TRAITS
from avatar_errors import InputError, Problem

_UNKNOWN = dict.fromkeys(TRAITS)
_AT_REST = [trait.name for trait in BY_PROFILE_FIELD.values()]
_read_profile = attrgetter(*BY_PROFILE_FIELD)
_NUMBERS = [trait for trait in TRAITS.values() if trait.kind == "number"]


def resolve(profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None) -> dict[str, Any]:
    """The look that the profile's renderer shows. Raises `RendererError` if that cannot be loaded."""
    whole = whole_look(profile, snapshot)
    return declaration_of(profile.renderer).cut(whole)


def whole_look(profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None) -> dict[str, Any]:
    """Every trait, before it is cut down to a renderer."""
    if not isinstance(profile, AppearanceProfile):
        raise _wrong_type(profile, "AppearanceProfile", "profile")
    look: dict[str, Any] = _UNKNOWN.copy()
    look.update(zip(_AT_REST, _read_profile(profile), strict=True))
    if snapshot is not None:
        if not isinstance(snapshot, AvatarTelemetrySnapshot):
            raise _wrong_type(snapshot, "AvatarTelemetrySnapshot", "snapshot")
        for field, trait in BY_SNAPSHOT_FIELD.items():
            if (value := getattr(snapshot, field)) is not None:
                look[trait.name] = value
    for trait in _NUMBERS:
        if (number := look[trait.name]) is not None:
            look[trait.name] = trait.rounded(number)
    return look


def _wrong_type(value: object, wanted: str, noun: str) -> InputError:
    message = f"the {noun} must be an {wanted}, not a {type(value).__name__}"
    return InputError(Problem(message, f"Read one with load_{noun}(path) or parse_{noun}(text)."))
