"""The methods of `Crew` for members' looks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from avatar_dsl.declarations import prepare
from avatar_dsl.profile import AppearanceProfile
from selfperception.arguments import conversation_of
from selfperception.crew import looks, members, stored_art
from selfperception.portrait import Frame, render
from selfperception.store.database import Store
from selfperception.telemetry import live_state

if TYPE_CHECKING:
    from PIL.Image import Image


class LookMethods:
    _store: Store

    def profile(self, agent_id: str) -> AppearanceProfile:
        """Return the approved profile of the member `agent_id`.

        Raises `RefusedError` ("not_found") if there is no such member.
        """
        with self._store.read() as tx:
            profile = looks.revision_of(tx, agent_id).profile
        prepare(profile.renderer)  # So that it can be given to `project`, which loads nothing.
        return stored_art.with_images(self._store, profile)

    def portrait(
        self,
        agent_id: str,
        size: int = 512,
        *,
        frame: Frame = "card",
        background: str | None = None,
        conversation: str | None = None,
    ) -> Image:
        """Draw the member `agent_id` with its approved look and its live state, or that of a `conversation`.

        `size`, `frame`, `background` and the result are as in `render`. Raises `RefusedError` ("not_found")
        if there is no such member, and `RendererError` if its renderer is missing or fails.
        """
        live_state.settle(self._store)
        with self._store.read() as tx:
            profile, snapshot = members.status_of(tx, agent_id, conversation_of(conversation)).shown()
        profile = stored_art.with_images(self._store, profile)
        return render(profile, snapshot, size, frame=frame, background=background)
