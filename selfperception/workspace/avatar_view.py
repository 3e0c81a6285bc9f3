"""The avatar's block for a stack, from whatever a caller gives as the avatar."""

from __future__ import annotations

from avatar_dsl.profile import AppearanceProfile
from selfperception.crew.records import SelfView
from selfperception.crew.refusals import RefusedError
from selfperception.handles.member import AsyncMember, Member, read_self_view
from selfperception.projector import SelfPerceptionProjection, project
from selfperception.workspace.layers import Audience

Avatar = AppearanceProfile | SelfPerceptionProjection | Member | AsyncMember | SelfView


def read_view(
    avatar: Avatar | None, audience: Audience, conversation: str | None = None
) -> tuple[SelfView | None, list[str]]:
    """The block, or why there is none."""
    if avatar is None:
        return None, []
    if audience == "subagent":
        return None, ["a subagent is given no INTEROCEPTION block: the avatar is its parent's"]
    if isinstance(avatar, SelfView):
        return avatar, []
    if isinstance(avatar, Member | AsyncMember):
        try:
            return read_self_view(avatar, conversation, audience), []
        except RefusedError as refusal:
            if refusal.code != "outside_rollout":
                raise
            return None, [f"there is no INTEROCEPTION block: {refusal}"]
    if not isinstance(avatar, SelfPerceptionProjection):
        avatar = project("self", avatar)
    return SelfView(avatar.self_id, avatar.notices, avatar, avatar.block()), []
