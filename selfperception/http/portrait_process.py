"""The process that draws portraits. It loads neither the web nor the store."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.context import SpawnContext, SpawnProcess

from avatar_dsl.declarations import is_plugin
from avatar_dsl.look import picture_of
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from selfperception.portrait import PictureOptions, encoded
from selfperception.refusals import RefusedError


class PortraitProcess:
    """Starts the process at the first drawing, and again if it has ended. Use it from one thread."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def draw(
        self, profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None, options: PictureOptions
    ) -> bytes:
        if is_plugin(profile.renderer):  # It has a process of its own.
            return encoded(profile, snapshot, options)
        if profile.art:  # The process has no store, so it is sent the one image that it needs.
            picture = picture_of(profile, snapshot)
            needed = {picture.image: profile.art.image(picture.image)} if picture else {}
            profile = profile.model_copy(update={"art": profile.art.with_images(needed.__getitem__)})
        self._pool = self._pool or ProcessPoolExecutor(1, _Context(), _start)
        try:
            return self._pool.submit(encoded, profile, snapshot, options).result()
        except BrokenExecutor:
            self.close()
            raise RefusedError("busy", "the process that draws portraits ended. Try again.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()
        self._pool = None


class _Process(SpawnProcess):
    """At exit, multiprocessing joins each process it knows of. In a fork of the server, that would fail."""

    def start(self) -> None:
        self._started_by = os.getpid()
        super().start()

    def join(self, timeout: float | None = None) -> None:
        if os.getpid() == self._started_by:
            super().join(timeout)


class _Context(SpawnContext):
    Process = _Process


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this process.
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
