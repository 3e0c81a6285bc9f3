"""The telemetry snapshot: what an agent's avatar is doing now."""

from __future__ import annotations

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from avatar_dsl import vocabulary as words
from avatar_dsl.errors import Invalid, printable, quoted
from avatar_dsl.fields import Checked, between, one_of
from avatar_dsl.profile import AppearanceProfile, Expression

_AGENT_ID = re.compile(r"[A-Za-z0-9_.-]{1,128}")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def agent_id(value: object) -> str:
    if isinstance(value, str) and _AGENT_ID.fullmatch(value):
        return value
    hint = 'An id is text: 1 to 128 letters, digits, "_", "." or "-".'
    raise Invalid(f"{quoted(value)} is not an agent id", hint)


def _truth(value: object) -> bool:
    if isinstance(value, int | float) and value in (0, 1):
        return bool(value)
    if isinstance(value, str) and words.fold(value) in _TRUTHS:
        return _TRUTHS[words.fold(value)]
    raise Invalid(f"mouth_active cannot be {quoted(value)}", "Use true or false.")


# Any words at all, so they are kept short and harmless.
_Reported = Annotated[
    str, BeforeValidator(lambda value: printable(value[:64]) if isinstance(value, str) else value)
]


class DslSummary(Checked):
    """What the runtime says that it is drawing. It is only compared with the profile."""

    body_type: _Reported | None = None
    hair_style: _Reported | None = None
    outfit_style: _Reported | None = None
    primary_color: _Reported | None = None


class AvatarTelemetrySnapshot(Checked):
    """One agent's live state. Its expression, where given, wins over the profile's."""

    agent_id: Annotated[str, Field(pattern=f"^{_AGENT_ID.pattern}$"), BeforeValidator(agent_id)]
    working_state: Annotated[words.WorkingState, one_of(words.WorkingState, "working state")]
    mouth_active: Annotated[bool, BeforeValidator(_truth)]
    expression_resting: Expression | None = None
    modulation_rate: Annotated[float, Field(ge=0.1, le=10), between(0.1, 10, "voice rate")] | None = None
    modulation_pitch: Annotated[float, Field(ge=0, le=2), between(0, 2, "voice pitch")] | None = None
    dsl_summary: DslSummary | None = None


def disagreements(snapshot: AvatarTelemetrySnapshot, profile: AppearanceProfile) -> list[str]:
    """A sentence for each field where the runtime reports drawing something other than the profile."""
    summary = snapshot.dsl_summary or DslSummary()
    compared = (
        ("body.type", summary.body_type, profile.body.type),
        ("hair.style", summary.hair_style, profile.hair.style),
        ("outfit.style", summary.outfit_style, profile.outfit.style),
        ("outfit.primary_color", summary.primary_color, profile.outfit.primary_color),
    )
    return [
        f"the runtime draws {field} as {quoted(theirs)}, but the profile has {quoted(ours)}"
        for field, theirs, ours in compared
        if theirs and words.fold(theirs) != words.fold(ours)
    ]
