"""What git says has changed."""

from __future__ import annotations

import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from avatar_dsl.errors import printable
from selfperception.redaction import holds_secrets

MAX_FILES = 100
MAX_DIFF = 64_000  # Bytes of each file's.
MAX_STATUS = 4 << 20

_PLAIN = ("--no-color", "--no-ext-diff", "--no-textconv", "--no-renames")


@dataclass
class Changes:
    status: str = ""
    diffs: dict[str, str] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)


def project_of(folder: Path) -> Path:
    """The top of its repository, or the folder itself."""
    top = _git(folder, "rev-parse", "--show-toplevel")
    return Path(os.fsdecode(top).removesuffix("\n")) if top else folder


def changes_in(folder: Path, top: Path) -> Changes:
    """All that is not committed, under the folder: staged, unstaged and new."""
    status = _git(top, "status", "--porcelain", "-z", "--branch", "--no-renames", "--untracked-files=all")
    if not status:
        return Changes(left_out=["the git status and diff: git does not know this folder"])
    branch, *entries = os.fsdecode(status).split("\0")[:-1]
    inside = [entry for entry in entries if (top / entry[3:]).is_relative_to(folder)]
    changes = Changes("\n".join(map(printable, [branch, *inside])))
    if outside := len(entries) - len(inside):
        changes.left_out.append(f"{outside:,} changed files outside this folder")
    has_commits = bool(_git(top, "rev-parse", "--verify", "--quiet", "HEAD"))
    for entry in sorted(inside, key=lambda entry: entry.startswith("??")):
        path, shown = entry[3:], printable(entry[3:])
        if holds_secrets(path):
            changes.left_out.append(f"the diff of {shown}: it is a file of secrets")
        elif len(changes.diffs) == MAX_FILES:
            changes.left_out.append(f"the diffs after the first {MAX_FILES} files")
            break
        elif path.endswith("/"):
            changes.left_out.append(f"{shown}: it is a repository of its own")
        else:
            is_new = entry.startswith("??") or not has_commits
            sides = ("--no-index", "--", os.devnull, f"./{path}") if is_new else ("HEAD", "--", path)
            diff = _git(top, "diff", *_PLAIN, *sides, limit=MAX_DIFF)
            if len(diff) == MAX_DIFF:  # At a line's end, so that no secret is cut in two.
                diff = diff.rpartition(b"\n")[0]
                changes.left_out.append(f"the diff of {shown} after its first {len(diff):,} bytes")
            # Only the first: a file that has become a folder brings that folder's files along.
            text = diff.decode(errors="replace").replace("\r\n", "\n").partition("\ndiff --git ")[0]
            _, hunk, rest = text.partition("\n@@")
            if hunk:
                changes.diffs[shown] = f"@@{rest}"
            elif "\nBinary files " in text:
                changes.left_out.append(f"the diff of {shown}: it is binary")
    return changes


def _git(folder: Path, *arguments: str, limit: int = MAX_STATUS) -> bytes:
    """The start of its output, or nothing if it cannot run."""
    # A hook sets GIT_DIR and others for its own repository, which may not be this one.
    ours = {
        name: value
        for name, value in os.environ.items()
        if name not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    }
    command = ["git", "--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false", *arguments]
    quiet = subprocess.DEVNULL
    try:
        with subprocess.Popen(
            command, cwd=folder, env=ours, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet
        ) as git:
            output = git.stdout.read(limit) if git.stdout else b""
            git.kill()
            return output
    except OSError:
        return b""
