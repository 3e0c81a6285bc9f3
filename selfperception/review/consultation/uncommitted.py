"""What git says is not committed."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from avatar_dsl.errors import printable
from selfperception.models.redaction import holds_secrets, is_template
from selfperception.review.consultation.diffs import (
    GENERATED,
    MAX_COMPARED,
    MAX_DIFF,
    MAX_FILES,
    PLAIN,
    SECRETS,
    Diffs,
    first_subfolder,
    generated_among,
    in_turns,
    says_it_is_generated,
    split_patch,
)
from selfperception.review.consultation.git import commit_id, git

MAX_STATUS = 4 << 20

# New files in these folders are only counted.
_INSTALLED = re.compile(r"(?:.*?/)??(?:\.?venv|node_modules|site-packages|__pycache__)/", re.DOTALL)


@dataclass
class Changes:
    status: str = ""
    files: int = 0
    diffs: Diffs = field(default_factory=Diffs)
    left_out: list[str] = field(default_factory=list)


class _Entry(NamedTuple):
    state: str
    path: str
    old_path: str = ""  # Its name before it was moved.

    def __str__(self) -> str:
        return printable(f"{self.state} {' -> '.join(filter(None, (self.old_path, self.path)))}")


def read_uncommitted(folder: Path, top: Path, secret_paths: Collection[str] = ()) -> Changes:
    """All that is not committed, under the folder: staged, unstaged and new.

    `secret_paths` are files that hold secrets although their names do not say so.
    """
    changes, entries = _status(folder, top)
    if not entries:
        return changes
    has_commits = bool(commit_id(top, "HEAD"))
    diffs = changes.diffs
    only_moved: set[str] = set()
    if any(entry.old_path for entry in entries):
        names = git(top, "diff", "--name-only", "-z", "--find-renames=100%", "--diff-filter=R", "HEAD")
        only_moved = set(os.fsdecode(names).split("\0"))
    generated = generated_among(top, [entry.path for entry in entries])
    changed = []
    for entry in entries:
        if entry.path in generated:
            diffs.omit(printable(entry.path), GENERATED)
        elif entry.path not in only_moved:
            changed.append(entry)
    depth = len(folder.relative_to(top).parts)
    changed = in_turns(changed, lambda entry: first_subfolder(entry.path, depth))
    for count, entry in enumerate(changed):
        name = printable(entry.path)
        if len(diffs.texts) == MAX_FILES or count == MAX_COMPARED:
            changes.left_out.append(f"the diffs of {len(changed) - count:,} more files")
            break
        if entry.path.endswith("/"):
            diffs.omit_repository(name)
        elif any(holds_secrets(path) or path in secret_paths for path in (entry.path, entry.old_path)):
            diffs.omit(name, SECRETS)
            if not is_template(entry.path):
                diffs.withheld.append(split_patch(_patch(top, entry, has_commits))[1])
        elif says_it_is_generated(top / entry.path):
            diffs.omit(name, GENERATED)
        else:
            diffs.add(name, _patch(top, entry, has_commits))
    changes.left_out += diffs.left_out()
    return changes


def _status(folder: Path, top: Path) -> tuple[Changes, list[_Entry]]:
    options = ("--porcelain", "-z", "--branch", "--renames", "--untracked-files=all")
    status = git(top, "status", *options, limit=MAX_STATUS)
    if not status:
        return Changes(left_out=["the git status and diff: git does not know this folder"]), []

    def is_inside(entry: _Entry) -> bool:
        return (top / entry.path).is_relative_to(folder)

    fields = iter(os.fsdecode(status).split("\0")[:-1])
    branch = next(fields)
    entries = []
    unwanted = Counter[str]()
    for line in fields:
        entry = _Entry(line[:2], line[3:])
        if "R" in entry.state or "C" in entry.state:
            entry = entry._replace(old_path=next(fields, ""))
        if entry.old_path and (entry.state == "RD" or not is_inside(entry)):
            entry = _Entry("D ", entry.old_path)
        installed = _INSTALLED.match(entry.path)
        if not is_inside(entry):
            unwanted["changed files outside this folder"] += 1
        elif entry.state == "??" and installed:
            unwanted[f"new files in {printable(installed[0])}"] += 1
        else:
            entries.append(entry)
    left_out = [f"{what}: {count:,}" for what, count in unwanted.items()]
    if len(status) == MAX_STATUS:
        left_out.append(f"the git status after its first {MAX_STATUS >> 20} MiB, and those files")
    shown = "\n".join([printable(branch), *map(str, entries)])
    return Changes(shown, len(entries), left_out=left_out), entries


def _patch(top: Path, entry: _Entry, has_commits: bool) -> bytes:
    # What was moved outside the index may have had its earlier name only there.
    if entry.state[1] in "?RC" or not has_commits:
        sides = ["--no-index", "--", os.devnull, f"./{entry.path}"]
    elif entry.old_path:
        sides = [f"HEAD:{entry.old_path}", "--", entry.path]
    else:
        sides = ["HEAD", "--", entry.path]
    return git(top, "diff", *PLAIN, "--no-renames", *sides, limit=MAX_DIFF)
