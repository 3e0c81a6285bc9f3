"""What git says has changed."""

from __future__ import annotations

import os
import re
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from avatar_errors import printable
from selfperception.redaction import holds_secrets, is_template

MAX_FILES = 100
MAX_COMPARED = 500  # Files, with those that turn out to be binary or empty.
MAX_DIFF = 64_000  # Bytes of each file's.
MAX_STATUS = 4 << 20

_PLAIN = ("--no-color", "--no-ext-diff", "--no-textconv", "--no-renames", "--submodule=short")
_SUBMODULE = re.compile(r"\A.*@@(?:\n[-+]Subproject commit [0-9a-f]{40,64}(?:-dirty)?)+\n\Z")
_INSTALLED = re.compile(r"(?:.*?/)??(?:\.?venv|node_modules|site-packages|__pycache__)/", re.DOTALL)


@dataclass
class Changes:
    status: str = ""
    files: int = 0
    diffs: dict[str, str] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)  # From files of secrets.


class _Entry(NamedTuple):
    state: str
    path: str
    was: str = ""  # Its name before it was moved.

    def __str__(self) -> str:
        return printable(f"{self.state} {' -> '.join(filter(None, (self.was, self.path)))}")


def project_of(folder: Path) -> Path:
    """The top of its repository, or the folder itself."""
    top = _git(folder, "rev-parse", "--show-toplevel")
    return Path(os.fsdecode(top).removesuffix("\n")) if top else folder


def changes_in(folder: Path, top: Path) -> Changes:
    """All that is not committed, under the folder: staged, unstaged and new."""
    changes, entries = _status(folder, top)
    if not entries:
        return changes
    has_commits = bool(_git(top, "rev-parse", "--verify", "--quiet", "HEAD"))
    only_moved: set[str] = set()
    if any(entry.was for entry in entries):
        names = _git(top, "diff", "--name-only", "-z", "--find-renames=100%", "--diff-filter=R", "HEAD")
        only_moved = set(os.fsdecode(names).split("\0"))
    changed = [entry for entry in entries if entry.path not in only_moved]
    for count, entry in enumerate(_round_robin(changed, len(folder.relative_to(top).parts))):
        if len(changes.diffs) == MAX_FILES or count == MAX_COMPARED:
            changes.left_out.append(f"the diffs of {len(changed) - count:,} more files")
            break
        # What was moved outside the index may have had its earlier name only there.
        _add_diff(top, entry, entry.state[1] in "?RC" or not has_commits, changes)
    return changes


def _status(folder: Path, top: Path) -> tuple[Changes, list[_Entry]]:
    options = ("--porcelain", "-z", "--branch", "--renames", "--untracked-files=all")
    status = _git(top, "status", *options, limit=MAX_STATUS)
    if not status:
        return Changes(left_out=["the git status and diff: git does not know this folder"]), []

    def is_inside(entry: _Entry) -> bool:
        return (top / entry.path).is_relative_to(folder)

    fields = iter(os.fsdecode(status).split("\0")[:-1])
    branch, entries, unwanted = next(fields), [], Counter[str]()
    for line in fields:
        entry = _Entry(line[:2], line[3:], next(fields, "") if {"R", "C"} & set(line[:2]) else "")
        if entry.was and (entry.state == "RD" or not is_inside(entry)):
            entry = _Entry("D ", entry.was)
        if not is_inside(entry):
            unwanted["changed files outside this folder"] += 1
        elif entry.state == "??" and (installed := _INSTALLED.match(entry.path)):
            unwanted[f"new files in {printable(installed[0])}"] += 1
        else:
            entries.append(entry)
    left_out = [f"{what}: {count:,}" for what, count in unwanted.items()]
    if len(status) == MAX_STATUS:
        left_out.append(f"the git status after its first {MAX_STATUS >> 20} MiB, and those files")
    shown = "\n".join([printable(branch), *map(str, entries)])
    return Changes(shown, len(entries), left_out=left_out), entries


def _round_robin(entries: list[_Entry], depth: int) -> list[_Entry]:
    """One from each folder in turn, so that a sweeping change in one cannot push out the others'."""
    taken, turns = Counter[str](), {}
    for entry in entries:
        home = "/".join(entry.path.split("/")[: depth + 1])
        taken[home] += 1
        turns[entry] = taken[home]
    return sorted(entries, key=turns.__getitem__)


def _add_diff(top: Path, entry: _Entry, is_new: bool, changes: Changes) -> None:
    shown = printable(entry.path)
    if is_new:
        sides = ["--no-index", "--", os.devnull, f"./{entry.path}"]
    else:
        sides = [f"HEAD:{entry.was}" if entry.was else "HEAD", "--", entry.path]
    diff = b"" if entry.path.endswith("/") else _git(top, "diff", *_PLAIN, *sides, limit=MAX_DIFF)
    if is_cut := len(diff) == MAX_DIFF:  # At a line's end, so that no secret is cut in two.
        diff = diff.rpartition(b"\n")[0]
    # Only the first: a file that has become a folder brings that folder's files along.
    text = diff.decode(errors="replace").replace("\r\n", "\n").partition("\ndiff --git ")[0]
    _, hunk, rest = text.partition("\n@@")
    if holds_secrets(entry.path) or holds_secrets(entry.was):
        changes.left_out.append(f"the diff of {shown}: it is a file of secrets")
        if not is_template(entry.path):
            changes.withheld.append(rest)
    elif entry.path.endswith("/") or _SUBMODULE.match(rest):
        changes.left_out.append(f"the changes in {shown}: it is a repository of its own")
    elif hunk:
        changes.diffs[shown] = f"@@{rest}"
        if is_cut:
            changes.left_out.append(f"the diff of {shown} after its first {len(diff):,} bytes")
    elif "\nBinary files " in text:
        changes.left_out.append(f"the diff of {shown}: it is binary")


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
