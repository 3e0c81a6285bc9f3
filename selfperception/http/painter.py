"""What runs in the process that draws portraits. It loads neither the web nor the store."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading

from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from selfperception.portrait import png, render


def start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this process.
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def paint(profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None, size: int) -> bytes:
    return png(render(profile, snapshot, size))


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
