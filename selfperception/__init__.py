"""One appearance profile gives an AI agent both its portrait and its knowledge of how it looks."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from avatar_dsl import plugin_hook as _plugin_hook

if TYPE_CHECKING:
    from avatar_dsl.declarations import Declaration, RendererError
    from avatar_dsl.errors import InputError, SelfPerceptionError
    from avatar_dsl.profile import AppearanceProfile
    from avatar_dsl.snapshot import AvatarTelemetrySnapshot
    from selfperception.avatar.loading import load_profile, load_snapshot, parse_profile, parse_snapshot
    from selfperception.avatar.portrait import render, render_svg
    from selfperception.avatar.renderers.coupling import CouplingError, check_coupling
    from selfperception.avatar.renderers.protocol import Renderer
    from selfperception.avatar.reply_filter.filter import IntentFilter
    from selfperception.crew.records import Proposal, Review
    from selfperception.crew.refusals import RefusedError
    from selfperception.handles.client import Client, PeerClient
    from selfperception.handles.crew import Crew
    from selfperception.handles.member import AsyncMember, Member
    from selfperception.handles.runtime.handle import Runtime
    from selfperception.handles.visible import visible_history
    from selfperception.projector.notices import PIPELINE_VERSION, Notice
    from selfperception.projector.projection import SelfPerceptionProjection, project
    from selfperception.review.consultation.consulting import consult
    from selfperception.review.consultation.log import Consultation
    from selfperception.server.mounting import mount_avatar, mount_avatars
    from selfperception.workspace.stack.building import Stack
    from selfperception.workspace.workspace import Workspace
else:
    # A name's module is loaded when the name is first used, so that a program pays only for what it uses.
    _MODULES = {
        "AppearanceProfile": "avatar_dsl.profile",
        "AsyncMember": "selfperception.handles.member",
        "AvatarTelemetrySnapshot": "avatar_dsl.snapshot",
        "Client": "selfperception.handles.client",
        "Consultation": "selfperception.review.consultation.log",
        "CouplingError": "selfperception.avatar.renderers.coupling",
        "Crew": "selfperception.handles.crew",
        "InputError": "avatar_dsl.errors",
        "IntentFilter": "selfperception.avatar.reply_filter.filter",
        "Member": "selfperception.handles.member",
        "Notice": "selfperception.projector.notices",
        "PIPELINE_VERSION": "selfperception.projector.notices",
        "PeerClient": "selfperception.handles.client",
        "Proposal": "selfperception.crew.records",
        "RefusedError": "selfperception.crew.refusals",
        "Renderer": "selfperception.avatar.renderers.protocol",
        "RendererError": "avatar_dsl.declarations",
        "Review": "selfperception.crew.records",
        "Runtime": "selfperception.handles.runtime.handle",
        "SelfPerceptionError": "avatar_dsl.errors",
        "SelfPerceptionProjection": "selfperception.projector.projection",
        "Stack": "selfperception.workspace.stack.building",
        "Workspace": "selfperception.workspace.workspace",
        "check_coupling": "selfperception.avatar.renderers.coupling",
        "consult": "selfperception.review.consultation.consulting",
        "load_profile": "selfperception.avatar.loading",
        "load_snapshot": "selfperception.avatar.loading",
        "mount_avatar": "selfperception.server.mounting",
        "mount_avatars": "selfperception.server.mounting",
        "parse_profile": "selfperception.avatar.loading",
        "parse_snapshot": "selfperception.avatar.loading",
        "project": "selfperception.projector.projection",
        "render": "selfperception.avatar.portrait",
        "render_svg": "selfperception.avatar.portrait",
        "visible_history": "selfperception.handles.visible",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'selfperception' has no attribute {name!r}")
        value = getattr(import_module(_MODULES[name]), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})


def _read_plugin(name: str) -> Declaration | None:
    from selfperception.avatar.renderers.plugins import read_declaration  # Most programs name no plug-in.

    return read_declaration(name)


# Python runs this file before any other module of the package, so every way in can find a plug-in.
_plugin_hook.read_declaration = _read_plugin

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
    "mount_avatars",
    "parse_profile",
    "parse_snapshot",
    "project",
    "render",
    "render_svg",
    "visible_history",
]
