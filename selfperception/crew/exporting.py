"""A member as DSL, or as a ProbOS crew record."""

from __future__ import annotations

import colorsys
import io
from typing import Any

from avatar_dsl.color_names import rgb_of
from avatar_dsl.formatter import format_profile
from avatar_dsl.profile import AppearanceProfile, in_released_words
from avatar_dsl.profile_reader import read_profile
from selfperception.crew.looks import differences, shown, value_of


def as_dsl(role: str, profile: AppearanceProfile) -> str:
    """`crew import` reads the role back from the comment."""
    file = read_profile("profile.json", io.BytesIO(profile.model_dump_json().encode()), needs_renderer=False)
    return f"# role: {role}\n\n{format_profile(file)}"


def as_probos(member_id: str, role: str, profile: AppearanceProfile) -> tuple[dict[str, Any], list[str]]:
    """The record, and each field that ProbOS cannot draw as it is."""
    hue, lightness, saturation = colorsys.rgb_to_hls(
        *(channel / 255 for channel in rgb_of(profile.hair.color))
    )
    # ProbOS knows only the words of release 1.1.0. It has whole numbers here, and three fields of the face.
    released = in_released_words(profile)
    dsl: dict[str, Any] = released | {
        "body": {"type": released["body"]["type"], "height_cm": int(profile.body.height_cm + 0.5)},
        "hair": {
            "style": released["hair"]["style"],
            "color_hsl": [round(hue * 360), round(saturation * 100), round(lightness * 100)],
        },
        "face": {
            name: value for name, value in released["face"].items() if name in ("warmth", "jaw", "eyes")
        },
    }
    dropped = [f"face.{name}" for name in released["face"] if name not in dsl["face"]]
    lost = [f"{field} ({shown(value_of(profile, field))})" for field in dropped]
    lost += [
        f"{change.field} ({shown(change.before)}, which becomes {shown(change.after)})"
        for change in differences(profile, AppearanceProfile(**dsl))
        if change.field not in dropped
    ]
    return {"agent_id": member_id, "agent_type": role, "appearance": {"dsl": dsl}}, lost
