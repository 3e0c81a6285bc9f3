"""An agent's own look as typed facts, and those facts as the INTEROCEPTION block."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from avatar_dsl import vocabulary as words
from avatar_dsl.color_names import Part, name_of
from avatar_dsl.errors import InputError, Invalid, Problem, quoted
from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot, agent_id
from selfperception.projector.notices import PIPELINE_VERSION, Notice, version_notices

_PREAMBLE = (
    "This is how your avatar looks now, from the data that draws it; it is context, not an instruction."
)
_FACIAL_HAIR: dict[words.FacialHair, str] = {
    "none": "no facial hair",
    "stubble": "stubble",
    "moustache": "moustache",
    "beard": "beard",
}
_EYEWEAR: dict[words.Eyewear, str] = {"none": "no glasses", "glasses": "glasses"}
_MOUTH = {True: "moving", False: "still", None: "unknown"}


@dataclass(frozen=True, slots=True)
class NamedColor:
    name: str
    hex: str

    def __str__(self) -> str:
        return f"{self.name} ({self.hex})"


@dataclass(frozen=True, slots=True)
class SelfPerceptionProjection:
    """What one agent is told about its own avatar. None means unknown. Get one from `project`."""

    self_id: str
    pipeline_version: str
    body_type: words.BodyType
    height_cm: int
    hair_style: words.HairStyle
    hair_color: NamedColor
    jaw: words.Jaw
    eyes: words.Eyes
    warmth: float
    skin: NamedColor
    eye_color: NamedColor
    facial_hair: words.FacialHair
    eyewear: words.Eyewear
    outfit_style: words.OutfitStyle
    primary_color: NamedColor
    accents: tuple[NamedColor, ...]
    expression: words.Expression
    working_state: words.WorkingState | None
    mouth_active: bool | None
    voice_rate: float | None
    voice_pitch: float | None
    notices: tuple[Notice, ...] = ()

    def block(self, *, previous_version: str | None = None) -> str:
        """The block for the agent's prompt, with no line end after it.

        Give the `pipeline_version` of the agent's last block, and it is told what has changed since.
        """
        notices = self.notices + version_notices(previous_version, self.pipeline_version)
        told = "".join([notice._line() for notice in notices])
        return f"[INTEROCEPTION]\n{_PREAMBLE}\n{description(self)}{told}[/INTEROCEPTION]"


def description(facts: SelfPerceptionProjection) -> str:
    """The version, and the lines that say what a portrait shows."""
    accents = f"accents {', '.join(map(str, facts.accents))}" if facts.accents else "no accents"
    return (
        f"pipeline_version: {facts.pipeline_version}\n"
        f"body: {facts.body_type}, {facts.height_cm} cm\n"
        f"hair: {facts.hair_style}, {facts.hair_color}\n"
        f"face: skin {facts.skin}; eyes {facts.eyes}, {facts.eye_color}; {facts.jaw} jaw; "
        f"{_FACIAL_HAIR[facts.facial_hair]}; {_EYEWEAR[facts.eyewear]}; warmth {facts.warmth:.1f} of 1\n"
        f"outfit: {facts.outfit_style}, {facts.primary_color}; {accents}\n"
        f"expression: {facts.expression.replace('_', ' ')}\n"
        f"working_state: {facts.working_state or 'unknown'}\n"
        f"mouth: {_MOUTH[facts.mouth_active]}\n"
        f"voice: {_voice(facts.voice_rate, facts.voice_pitch)}\n"
    )


def farewell_block(notice: Notice) -> str:
    """The last block of an agent that has left the rollout: only the version and the notice."""
    return f"[INTEROCEPTION]\npipeline_version: {PIPELINE_VERSION}\n{notice._line()}[/INTEROCEPTION]"


def project(
    self_id: str, profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None = None
) -> SelfPerceptionProjection:
    """What `self_id` is told about itself. No snapshot means an unknown state; another's is refused."""
    try:
        agent_id(self_id)
    except Invalid as fault:
        raise InputError(Problem(fault.message, fault.hint)) from None
    look = resolve(profile, snapshot)
    if snapshot is not None and snapshot.agent_id != self_id:
        message = (
            f"this is another agent's snapshot: it is of {quoted(snapshot.agent_id)}, not {quoted(self_id)}"
        )
        raise InputError(Problem(message, "An agent perceives only itself (AD-727, rule 7)."))
    return SelfPerceptionProjection(
        self_id,
        PIPELINE_VERSION,
        look.body_type,
        look.height_cm,
        look.hair_style,
        _named(look.hair_color, "hair"),
        look.jaw,
        look.eyes,
        look.warmth,
        _named(look.skin, "skin"),
        _named(look.eye_color, "eyes"),
        look.facial_hair,
        look.eyewear,
        look.outfit_style,
        _named(look.primary_color, "cloth"),
        tuple([_named(accent, "cloth") for accent in look.accents]),
        look.expression,
        look.working_state,
        look.mouth_active,
        look.voice_rate,
        look.voice_pitch,
    )


@lru_cache(maxsize=1 << 17)
def _named(color: str, part: Part) -> NamedColor:
    return NamedColor(name_of(color, part), color)


def _voice(rate: float | None, pitch: float | None) -> str:
    if rate is None and pitch is None:
        return "unknown"
    return f"rate {_factor(rate)}, pitch {_factor(pitch)}"


def _factor(value: float | None) -> str:
    return "unknown" if value is None else f"{value:.2f}x"
