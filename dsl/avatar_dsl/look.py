"""The resolved look: the one value that the projector and the renderer both read.

Defaults, precedence and rounding are settled here and nowhere else. Both readers use every field
of it, at its full precision, which is what makes the description and the portrait agree.
"""

from __future__ import annotations

from typing import NamedTuple

from avatar_dsl import vocabulary as words
from avatar_dsl.errors import InputError, Problem
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot


class Look(NamedTuple):
    """Colours are `#rrggbb`. None means unknown."""

    body_type: words.BodyType
    height_cm: int
    hair_style: words.HairStyle
    hair_color: str
    jaw: words.Jaw
    eyes: words.Eyes
    warmth: float
    skin: str
    eye_color: str
    facial_hair: words.FacialHair
    eyewear: words.Eyewear
    outfit_style: words.OutfitStyle
    primary_color: str
    accents: tuple[str, ...]
    expression: words.Expression
    working_state: words.WorkingState | None
    mouth_active: bool | None
    voice_rate: float | None
    voice_pitch: float | None


def resolve(profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None) -> Look:
    if not isinstance(profile, AppearanceProfile):
        raise _wrong_type(profile, "AppearanceProfile", "profile")
    if snapshot is not None and not isinstance(snapshot, AvatarTelemetrySnapshot):
        raise _wrong_type(snapshot, "AvatarTelemetrySnapshot", "snapshot")
    body, hair, face, outfit = profile.body, profile.hair, profile.face, profile.outfit
    return Look(
        body.type,
        _steps(body.height_cm, 1),
        hair.style,
        hair.color,
        face.jaw,
        face.eyes,
        _steps(face.warmth, 10) / 10,
        face.skin,
        face.eye_color,
        face.facial_hair,
        face.eyewear,
        outfit.style,
        outfit.primary_color,
        outfit.accents,
        (snapshot.expression_resting if snapshot else None) or profile.expression_resting,
        snapshot.working_state if snapshot else None,
        snapshot.mouth_active if snapshot else None,
        _voice(snapshot.modulation_rate) if snapshot else None,
        _voice(snapshot.modulation_pitch) if snapshot else None,
    )


def _steps(value: float, per_unit: int) -> int:
    # Halves round up as they were written: the margin lifts 1.005, which is stored as 1.00499….
    return int(value * per_unit + 0.500000001)


def _voice(factor: float | None) -> float | None:
    return None if factor is None else _steps(factor, 100) / 100


def _wrong_type(value: object, wanted: str, noun: str) -> InputError:
    message = f"the {noun} must be an {wanted}, not a {type(value).__name__}"
    return InputError(Problem(message, f"Read one with load_{noun}(path) or parse_{noun}(text)."))
