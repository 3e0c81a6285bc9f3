"""The telemetry snapshot: what an agent's avatar is doing now."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Field

from avatar_dsl import probos
from avatar_dsl.declarations import BUILTIN, PROBOS
from avatar_dsl.errors import ValueProblem, printable, quoted
from avatar_dsl.expression_labels import EXPRESSIONS, LABEL_RULE, make_label
from avatar_dsl.fields import Checked
from avatar_dsl.kind_rules import lacks
from avatar_dsl.kinds import with_article
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.reported import NO_STATE, REASONS, UNKNOWN, has_no_dsl
from avatar_dsl.trait_types import make_trait_type
from avatar_dsl.traits import BY_SNAPSHOT_FIELD
from avatar_dsl.vocabulary import fold, suggestion

_AGENT_ID = re.compile(r"[A-Za-z0-9_.-]{1,128}")
MAX_CONVERSATION = 256
# PostgreSQL cannot store NUL, and half of a surrogate pair has no form in UTF-8.
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")


def agent_id(value: object) -> str:
    if isinstance(value, str) and _AGENT_ID.fullmatch(value):
        return value
    hint = 'An id is text: 1 to 128 letters, digits, "_", "." or "-".'
    raise ValueProblem(f"{quoted(value)} is not an agent id", hint)


def conversation_id(value: object) -> str:
    if isinstance(value, str) and 0 < len(value) <= MAX_CONVERSATION and not _NOT_TEXT.search(value):
        return value
    hint = f"It is any text of 1 to {MAX_CONVERSATION} characters, without NUL or half of a surrogate pair."
    raise ValueProblem(f"{quoted(value)} is not a conversation's id", hint)


def expression_label(value: object) -> str:
    """Any label will do, since only the agent's art says which it has."""
    label = make_label(value)
    if label is None:
        hint = f"{suggestion(value, EXPRESSIONS)} Or give a label of the agent's art. {LABEL_RULE}"
        raise ValueProblem(f"expected one expression, not {quoted(value)}", hint)
    return label


_Expression = Annotated[str, BeforeValidator(expression_label)]
_ID = Field(pattern=f"^{_AGENT_ID.pattern}$")
_CONVERSATION = Field(min_length=1, max_length=MAX_CONVERSATION)

if TYPE_CHECKING:
    _WorkingState = str
    _Mouth = bool
    _Rate = float
    _Pitch = float
else:
    _WorkingState = make_trait_type(BY_SNAPSHOT_FIELD["working_state"])
    _Mouth = make_trait_type(BY_SNAPSHOT_FIELD["mouth_active"])
    _Rate = make_trait_type(BY_SNAPSHOT_FIELD["modulation_rate"])
    _Pitch = make_trait_type(BY_SNAPSHOT_FIELD["modulation_pitch"])


def _make_harmless(value: object) -> object:
    """A runtime may report any words at all, so they are kept short and printable."""
    if isinstance(value, str):
        return printable(value[:64])
    return value


_Reported = Annotated[str, BeforeValidator(_make_harmless)]


def _keep_known_reasons(value: object) -> tuple[str, ...] | None:
    if value is None:
        return None
    if not isinstance(value, list | tuple):
        raise ValueProblem(f"degraded_reasons must be a list of words, not {quoted(value)}")
    return tuple(reason for reason in REASONS if reason in value) or None


class DslSummary(Checked):
    """What the runtime says that it is drawing. Only a look that ProbOS draws follows it."""

    body_type: _Reported | None = None
    hair_style: _Reported | None = None
    outfit_style: _Reported | None = None
    primary_color: _Reported | None = None


class AvatarTelemetrySnapshot(Checked):
    """One agent's live state. Its expression, where given, wins over the profile's.

    The expression is one of ours, a synonym, or a label of the agent's art. For a label that the art lacks,
    the profile's expression is shown.

    A mouth that is left out is unknown. With a `conversation`, this is the agent's state in that one alone.
    The voice's rate and pitch are shown to 0.01. Ids are compared exactly, with their letter case.

    `dsl_summary` is what ProbOS is drawing. `degraded_reasons` keeps those of ProbOS's reasons which say that
    the state, the voice or the look is not known. What they name is not told.

    It is frozen. Building or copying one with an invalid value raises `InputError`.
    """

    agent_id: Annotated[str, _ID, BeforeValidator(lambda value: agent_id(value))]
    working_state: _WorkingState
    mouth_active: _Mouth | None = None
    expression_resting: _Expression | None = None
    modulation_rate: _Rate | None = None
    modulation_pitch: _Pitch | None = None
    dsl_summary: DslSummary | None = None
    degraded_reasons: Annotated[tuple[str, ...] | None, BeforeValidator(_keep_known_reasons)] = Field(
        default=None, exclude_if=lambda value: value is None
    )
    conversation: Annotated[str, _CONVERSATION, BeforeValidator(conversation_id)] | None = Field(
        default=None, exclude_if=lambda value: value is None
    )


def show_without_state(
    profile: AppearanceProfile, known: Mapping[str, Any]
) -> tuple[AppearanceProfile, AvatarTelemetrySnapshot | None]:
    """What to draw or describe when there is no working state, which a snapshot cannot leave out.

    `known` may hold a snapshot's `expression_resting`, and its fields for the look that ProbOS reports.
    """
    if not known:
        return profile, None
    if profile.renderer == PROBOS:
        reasons = [NO_STATE, *known.get("degraded_reasons", ())]
        fields = {**known, "agent_id": "shown", "working_state": "idle", "degraded_reasons": reasons}
        return profile, AvatarTelemetrySnapshot(**fields)
    if "expression_resting" in known:
        return profile.model_copy(update={"expression_resting": known["expression_resting"]}), None
    return profile, None


def disagreements(snapshot: AvatarTelemetrySnapshot, profile: AppearanceProfile) -> list[str]:
    """A sentence for each field where the runtime reports drawing something other than the profile."""
    if profile.art:  # Its traits are placeholders.
        return []
    is_probos = profile.renderer == PROBOS
    if is_probos and has_no_dsl(vars(snapshot)):
        if profile.look == UNKNOWN:
            return []
        return ["the runtime has no valid dsl, so it does not draw the approved look"]
    summary = snapshot.dsl_summary or DslSummary()
    compared = (
        ("body.type", summary.body_type, profile.body.type),
        ("hair.style", summary.hair_style, profile.hair.style),
        ("outfit.style", summary.outfit_style, profile.outfit.style),
        ("outfit.primary_color", summary.primary_color, profile.outfit.primary_color),
    )
    kind = profile.body.kind
    found = []
    for field, reported, approved in compared:
        if not reported:
            continue
        drawn = f"the runtime draws {field} as {quoted(reported)}"
        if is_probos:
            approved = probos.nearest_value(field, approved)
        if profile.look == UNKNOWN:
            found.append(f"{drawn}, but no look has been approved")
        # A plug-in that draws only people shows the traits that a creature keeps.
        elif profile.renderer == BUILTIN and lacks(kind, field, None):
            found.append(f"{drawn}, but {with_article(kind)} has none")
        elif fold(reported) != fold(approved):
            found.append(f"{drawn}, but the profile has {quoted(approved)}")
    return found
