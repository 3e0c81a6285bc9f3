"""An agent's own look as typed facts, and those facts as the INTEROCEPTION block.

Every block takes one path. The renderer cuts the whole look down to what it shows, `describe` puts that into
words, and `SelfPerceptionProjection.block` adds the version, the notices and the markers.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from avatar_dsl.declarations import BUILTIN, PROBOS, Declaration
from avatar_dsl.errors import InputError, Problem, ValueProblem, quoted
from avatar_dsl.look import get_profile_renderer, stored_renderer, stored_whole_look, whole_look
from avatar_dsl.profile import AppearanceProfile, make_unknown_look
from avatar_dsl.snapshot import AvatarTelemetrySnapshot, agent_id
from avatar_dsl.trait import Look
from avatar_dsl.worn_art import WornArt
from selfperception.projector.emotions import emotions_line
from selfperception.projector.fixed_text import GUIDE
from selfperception.projector.notices import PIPELINE_VERSION, Notice, notice_line, version_notices
from selfperception.projector.reply_summary import ReplySummary, replies_line
from selfperception.projector.trait_fields import TraitFields, trait_fields_as_json
from selfperception.projector.wording import NOT_DESCRIBED, art_lines, describe, is_described


@dataclass(frozen=True)
class SelfPerceptionProjection(TraitFields):
    """What one agent is told about its own avatar. Get one from `project`, or from a member's handle.

    `traits` maps the name of each trait that is shown to its value, with None for unknown, and `description`
    is the block's lines about them. Those leave out what is unknown, a colour's exact shade and a number's
    fine steps. The attributes from `body_type` to `voice_pitch` each give one of `traits`, or None if that
    trait is not shown. The description never holds the profile's notes or the agent's id.

    For a VRM model, `preset` and `mouth_preset` are its own names for the expressions that the host must
    apply now. None means that there is none to apply. `emotions` lists those that the agent may tag, if it
    has that feature. `replies` sums up how its last eight scored replies matched their intent, if it has the
    feature `divergence` and there are at least two.
    """

    self_id: str
    pipeline_version: str
    traits: Mapping[str, Any] = field(hash=False)
    description: str
    renderer: str
    renderer_version: str
    preset: str | None = None
    mouth_preset: str | None = None
    emotions: tuple[str, ...] = ()
    replies: ReplySummary | None = None
    notices: tuple[Notice, ...] = ()

    def block(self, *, previous_version: str | None = None) -> str:
        """The block for the agent's prompt, with no line end after it.

        Give the `pipeline_version` of the agent's last block as `previous_version`, and it is told what has
        changed since. Raises `InputError` if that is not a version.
        """
        lines = versions_and_description(self)
        if self.replies:
            lines += replies_line(self.replies)
        for notice in self.notices + version_notices(previous_version, self.pipeline_version):
            lines += notice_line(notice)
        lines += f"{GUIDE}\n"
        if self.emotions:  # A small model follows best what it read last.
            lines += emotions_line(self.emotions)
        return f"[INTEROCEPTION]\n{lines}[/INTEROCEPTION]"

    def as_json(self) -> dict[str, Any]:
        """Every field, from `body_type` to `voice_pitch` too, as data for `json.dumps`."""
        return asdict(self) | trait_fields_as_json(self)


def project(
    self_id: str, profile: AppearanceProfile | None = None, snapshot: AvatarTelemetrySnapshot | None = None
) -> SelfPerceptionProjection:
    """What the agent `self_id` is told about itself. This is pure: it does no I/O and draws nothing.

    With no `snapshot`, the live state is unknown. With no `profile`, ProbOS draws the agent, and it is told
    only what the snapshot says. Raises `InputError` for an invalid id, another agent's snapshot or neither a
    profile nor a snapshot, and `RendererError` if the profile's renderer could not be loaded.
    """
    if profile is None:
        if snapshot is None:
            hint = "Read one with load_profile(path) or load_snapshot(path)."
            raise InputError(Problem("a projection needs a profile, a snapshot or both", hint))
        profile = make_unknown_look()
    try:
        agent_id(self_id)
    except ValueProblem as problem:
        raise InputError(Problem(problem.message, problem.hint)) from None
    whole = whole_look(profile, snapshot)
    if snapshot is not None and snapshot.agent_id != self_id:
        raise _wrong_owner(snapshot.agent_id, self_id)
    return _project_look(self_id, get_profile_renderer(profile), whole)


def project_stored(
    self_id: str, profile: dict[str, Any], snapshot: dict[str, Any] | None
) -> SelfPerceptionProjection:
    """As `project`, from a store's JSON, which was validated before it was stored."""
    if snapshot is not None and snapshot["agent_id"] != self_id:
        raise _wrong_owner(snapshot["agent_id"], self_id)
    return _project_look(self_id, stored_renderer(profile), stored_whole_look(profile, snapshot))


def _project_look(self_id: str, renderer: Declaration | WornArt, whole: Look) -> SelfPerceptionProjection:
    look = renderer.cut(whole)
    description = describe(look, renderer.name)
    version = PIPELINE_VERSION if renderer.name == BUILTIN else renderer.version
    preset = None
    mouth_preset = None
    if isinstance(renderer, WornArt):
        description = art_lines(renderer) + description
        preset, mouth_preset = renderer.find_presets(look)
    elif renderer.name == PROBOS and not is_described(look):
        description = NOT_DESCRIBED + description
    return SelfPerceptionProjection(
        self_id, PIPELINE_VERSION, look, description, renderer.name, version, preset, mouth_preset
    )


def _wrong_owner(owner: str, self_id: str) -> InputError:
    message = f"this is another agent's snapshot: it is of {quoted(owner)}, not {quoted(self_id)}"
    return InputError(Problem(message, "An agent perceives only itself (AD-727, rule 7)."))


def versions_and_description(facts: SelfPerceptionProjection) -> str:
    """The block's lines from `pipeline_version` to `voice`."""
    versions = f"pipeline_version: {facts.pipeline_version}\n"
    if facts.renderer != BUILTIN:
        versions += f"renderer: {facts.renderer} {facts.renderer_version}\n"
    return versions + facts.description


def last_block(notice: Notice) -> str:
    """The last block of an agent that has left the rollout: only the version and the notice."""
    return f"[INTEROCEPTION]\npipeline_version: {PIPELINE_VERSION}\n{notice_line(notice)}[/INTEROCEPTION]"
