"""A real server whose log, in JSON, is kept in a file."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

SERVE = [sys.executable, "-m", "selfperception", "serve", "--port=0"]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class LoggedServer:
    def __init__(self, process, log):
        self.process, self._log, self._final_text = process, log, None

    @property
    def text(self):
        return self._final_text or self._log.read_text().rpartition("\n")[0]

    def lines(self, **wanted):
        """Those with these values. It fails if any line of the log is not a JSON object."""
        return [one for one in map(json.loads, self.text.splitlines()) if wanted.items() <= one.items()]

    def stop(self):
        self.process.terminate()
        self.process.wait(60)
        self._final_text = self._log.read_text()


@contextmanager
def started(command, pass_fds=(), **environment):
    environment = os.environ | {"SELFPERCEPTION_LOG_FORMAT": "json"} | environment
    with tempfile.NamedTemporaryFile("a") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=environment, pass_fds=pass_fds)
        server = LoggedServer(process, Path(log.name))
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def serving(*arguments, command=SERVE, **environment):
    """`serve`, once it answers at its `url`."""
    with started([*command, *arguments], **environment) as server:
        (server.url,) = eventually(lambda: [one["url"] for one in server.lines() if "url" in one])
        httpx.get(f"{server.url}/healthz", timeout=60).raise_for_status()
        yield server
