"""Running git, with a limit on what is read from it."""

from __future__ import annotations

import os
import subprocess
import tempfile
from pathlib import Path

MAX_OUTPUT = 4 << 20

# A hook sets these for its own repository, which may not be this one.
_OF_THE_CALLER = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
# git treats a larger file as binary, and does not compare it.
_SETTINGS = ("-c", "core.fsmonitor=false", "-c", "core.bigFileThreshold=8m")


def git(folder: Path, *arguments: str, limit: int = MAX_OUTPUT, given: bytes = b"") -> bytes:
    """The start of its output, or nothing if it cannot run. `given` is its standard input."""
    environment = {name: value for name, value in os.environ.items() if name not in _OF_THE_CALLER}
    command = ["git", "--no-optional-locks", "--literal-pathspecs", *_SETTINGS, *arguments]
    try:
        with tempfile.TemporaryFile() as stdin:
            stdin.write(given)
            stdin.seek(0)
            with subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            ) as process:
                output = process.stdout.read(limit) if process.stdout else b""
                process.kill()
                return output
    except OSError:
        return b""


def git_line(folder: Path, *arguments: str) -> str:
    return os.fsdecode(git(folder, *arguments)).removesuffix("\n")


def commit_id(top: Path, name: str) -> str:
    """Empty if the repository has no such commit."""
    return git_line(top, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")


def project_of(folder: Path) -> Path:
    """The top of its repository, or the folder itself."""
    top = git_line(folder, "rev-parse", "--show-toplevel")
    return Path(top) if top else folder
