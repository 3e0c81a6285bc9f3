"""The health check under systemd, by the messages of sd_notify(3)."""

from __future__ import annotations

import os
import socket
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

CHECK_SECONDS = 10.0  # The most between two checks, and for one to be answered.
STARTING_CHECK_SECONDS = 0.2

_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def report_health(listener: socket.socket) -> None:
    """If systemd asks for it, say when `/healthz` first passes, and then that it is still answered."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        host, port = listener.getsockname()[:2]
        watchdog = os.environ.get("WATCHDOG_USEC", "")
        seconds = min(CHECK_SECONDS, int(watchdog) / 3e6) if watchdog.isdecimal() else CHECK_SECONDS
        arguments = address, _LOOPBACK.get(host, host), port, seconds
        threading.Thread(target=_keep_checking, args=arguments, name="systemd", daemon=True).start()


def _keep_checking(address: str, host: str, port: int, seconds: float) -> None:
    is_ready = False
    while True:
        status = _health_status(host, port)
        if status == 200:
            is_ready = True
            _notify(address, "READY=1\nWATCHDOG=1\nSTATUS=Serving")
        elif status:  # The server recovers when its store does, so a restart would not help.
            _notify(address, "WATCHDOG=1\nSTATUS=The store cannot be used")
        time.sleep(seconds if is_ready else STARTING_CHECK_SECONDS)


def _health_status(host: str, port: int) -> int | None:
    with suppress(OSError, HTTPException), closing(HTTPConnection(host, port, CHECK_SECONDS)) as connection:
        connection.request("GET", "/healthz")
        return connection.getresponse().status
    return None


def _notify(address: str, message: str) -> None:
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        # An @ stands for the null byte that begins an abstract socket's name.
        channel.sendto(message.encode(), f"\0{address[1:]}" if address.startswith("@") else address)
