"""Running uvicorn so that it ends within 10 seconds of SIGTERM or Ctrl-C."""

from __future__ import annotations

import logging
import multiprocessing
import os
import shutil
import signal
import socket
import threading
import time
from types import FrameType

import uvicorn
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.supervisors import Multiprocess

STOP_SECONDS = 9.5  # Docker kills a process 10 s after SIGTERM.


def run_until_stopped(config: uvicorn.Config, listener: socket.socket, scratch: str) -> None:
    """Serve until a signal comes. If the process must be ended by force, `scratch` is removed first."""
    stopping = threading.Event()
    threading.Thread(target=_end_when_overdue, args=(stopping, scratch), daemon=True).start()
    if config.workers > 1:
        _Supervisor(config, listener, stopping).run()
    else:
        _Server(config, stopping).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, stopping: threading.Event) -> None:
        super().__init__(config)
        self._stopping = stopping

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._stopping.set()
        super().handle_exit(sig, frame)


class _Supervisor(Multiprocess):
    def __init__(self, config: uvicorn.Config, listener: socket.socket, stopping: threading.Event) -> None:
        super().__init__(config, sockets=[listener])
        self._stopping = stopping
        # uvicorn looks at its signals only between health checks, which a stuck worker makes slow.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._handle_exit)

    def keep_subprocess_alive(self) -> None:
        """A dead worker's streams must leave the gauge."""
        before = {process.pid for process in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {process.pid for process in self.processes}:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]

    def _handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._stopping.set()
        self.signal_queue.append(sig)


def _end_when_overdue(stopping: threading.Event, scratch: str) -> None:
    """uvicorn's own timeout logs a traceback for each request, and cannot end one that runs in a thread."""
    stopping.wait()
    time.sleep(STOP_SECONDS)
    logging.getLogger("selfperception").warning("the server did not stop in time, and was ended by force")
    for child in multiprocessing.active_children():
        child.kill()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)
