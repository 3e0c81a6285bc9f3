"""One appearance profile gives an AI agent both its portrait and its knowledge of how it looks."""

from importlib import import_module
from typing import TYPE_CHECKING

from avatar_dsl.declarations import RendererError
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_errors import InputError, SelfPerceptionError
from selfperception.loading import load_profile, load_snapshot, parse_profile, parse_snapshot
from selfperception.portrait import render, render_svg
from selfperception.projector import PIPELINE_VERSION, Notice, SelfPerceptionProjection, project
from selfperception.refusals import RefusedError
from selfperception.renderers.protocol import Renderer

if TYPE_CHECKING:
    from selfperception.agent.handles import AsyncMember, Member
    from selfperception.client import Client, PeerClient
    from selfperception.consultation.consulting import consult
    from selfperception.consultation.log import Consultation
    from selfperception.host.crew import Crew
    from selfperception.intent.filter import IntentFilter
    from selfperception.records import Proposal, Review
    from selfperception.renderers.coupling import CouplingError, check_coupling
    from selfperception.runtime.handle import Runtime
    from selfperception.server.mounting import mount_avatar
    from selfperception.stack.building import Stack
    from selfperception.stack.workspace import Workspace
else:
    # These load a database or HTTP library, which a program that only projects should not pay for.
    _LAZY = {
        "AsyncMember": "agent.handles",
        "Member": "agent.handles",
        "Crew": "host.crew",
        "IntentFilter": "intent.filter",
        "Proposal": "records",
        "Review": "records",
        "Client": "client",
        "PeerClient": "client",
        "consult": "consultation.consulting",
        "Consultation": "consultation.log",
        "check_coupling": "renderers.coupling",
        "CouplingError": "renderers.coupling",
        "Runtime": "runtime.handle",
        "mount_avatar": "server.mounting",
        "Stack": "stack.building",
        "Workspace": "stack.workspace",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'selfperception' has no attribute {name!r}")
        return getattr(import_module(f"selfperception.{_LAZY[name]}"), name)


__all__ = [
    "PIPELINE_VERSION",
    "AppearanceProfile",
    "AsyncMember",
    "AvatarTelemetrySnapshot",
    "Client",
    "Consultation",
    "CouplingError",
    "Crew",
    "InputError",
    "IntentFilter",
    "Member",
    "Notice",
    "PeerClient",
    "Proposal",
    "RefusedError",
    "Renderer",
    "RendererError",
    "Review",
    "Runtime",
    "SelfPerceptionError",
    "SelfPerceptionProjection",
    "Stack",
    "Workspace",
    "check_coupling",
    "consult",
    "load_profile",
    "load_snapshot",
    "mount_avatar",
    "parse_profile",
    "parse_snapshot",
    "project",
    "render",
    "render_svg",
]
