"""The only image that a vision model is ever shown (AD-727, rule 4)."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import final

from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.trait import Look
from selfperception.portrait import png, render


@final
@dataclass(frozen=True, slots=True)
class ServerRender:
    """It draws itself, so there is no way to put other pixels in one."""

    profile: AppearanceProfile
    snapshot: AvatarTelemetrySnapshot | None
    look: Look = field(init=False)
    png: bytes = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "look", resolve(self.profile, self.snapshot))
        object.__setattr__(self, "png", png(render(self.profile, self.snapshot)))
