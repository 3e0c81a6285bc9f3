"""Questions to git."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from avatar_safety.report import GateError

# A hook sets these for its own repository, which may not be the one that is asked.
_OF_THE_CALLER = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


def git(folder: Path, *arguments: str) -> str:
    environment = {name: value for name, value in os.environ.items() if name not in _OF_THE_CALLER}
    try:
        done = subprocess.run(
            ["git", "-c", "core.fsmonitor=false", *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    except OSError as error:
        raise GateError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        raise GateError(f"git {arguments[0]} failed: {os.fsdecode(done.stderr).strip()!r}")
    return os.fsdecode(done.stdout)
