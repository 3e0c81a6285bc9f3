"""Which commits are the work, and reading their messages, files and patches from git."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.review.consultation.diffs import PLAIN, split_patch
from selfperception.review.consultation.git import commit_id, git, git_line

MAX_REF = 500
LOOK_BACK = 100  # Older commits, among which a newer one is still looked for.

MAX_COMMITS = 10_000
MAX_OUTPUT = 32 << 20

# These options are spelled out because a user's git settings could change their defaults.
_COMPARING = ("--find-renames", "--no-abbrev", "--no-relative", *PLAIN)
_LOG = ("log", "--root", "--no-show-signature", "--no-follow", "--encoding=UTF-8")
_INDEX = re.compile(rb"\nindex ([0-9a-f,]+)\.\.([0-9a-f]+)")

Blobs = tuple[str, ...]  # The ids of a file's content in each parent, and then in the commit.


@dataclass(frozen=True)
class CommitRange:
    revisions: tuple[str, ...]  # As `git log` takes them.
    base: str  # The commit where the work began, or the empty tree.
    start: str  # In words.
    left_out: tuple[str, ...] = ()


def since_ref(top: Path, ref: object) -> CommitRange:
    """All that HEAD has and `ref` does not. `ref` may have moved on since the work branched from it."""
    if not isinstance(ref, str) or not 0 < len(ref.strip()) <= MAX_REF or not ref.isprintable():
        raise InputError(Problem(f"--since takes a branch, tag or commit of 1 to {MAX_REF} characters"))
    ref = ref.strip().removesuffix("..HEAD").removesuffix(".")
    if not commit_id(top, "HEAD"):
        raise InputError(Problem("--since needs a git repository with a commit, and git finds none here"))
    start = commit_id(top, ref)
    base = start and git_line(top, "merge-base", start, "HEAD")
    if base:
        return CommitRange((f"{start}..HEAD",), base, ref)
    if _is_shallow(top):
        hint = (
            "This clone is shallow. Run `git fetch --unshallow`, or in GitHub Actions set `fetch-depth: 0`."
        )
    elif commit_id(top, f"origin/{ref}"):
        hint = f"Did you mean {quoted(f'origin/{ref}')}?"
    else:
        hint = "Give one branch, tag or commit, such as origin/main or HEAD~3."
    if start:
        raise InputError(Problem(f"{quoted(ref)} shares no history with HEAD", hint))
    raise InputError(Problem(f"{quoted(ref)} is not a commit of this repository", hint))


def since_time(top: Path, began: datetime) -> CommitRange:
    """It goes by commit time, so commits that were rebased or pulled since then are included."""
    start = "the transcript began"
    second = max(1, int(began.timestamp()))  # git keeps whole seconds.
    # git stops at the first older commit. That one's clock may have been slow, so we look further back.
    walk = ("rev-list", "--first-parent", "HEAD")
    count = int(git_line(top, *walk, "--count", f"--max-age={second}", "--") or 0)
    lines = git_line(top, *walk, "--timestamp", f"--max-count={count + LOOK_BACK}", "--").splitlines()
    times = [int(line.split()[0]) for line in lines]
    ids = [line.split()[1] for line in lines]
    now = time.time()
    for number, committed_at in enumerate(times, 1):
        if second <= committed_at <= now:
            count = max(count, number)

    since = f"--max-age={min([second, *times[:count]])}"
    if count < len(ids):
        left_out = []
        if not count:
            left_out.append("the commits: all were made before the transcript began. Give --since REF")
        return CommitRange((since, f"{ids[count]}..HEAD"), ids[count], start, tuple(left_out))
    if ids and _is_shallow(top):  # Its oldest commit seems to add every file of the project.
        note = f"commit {ids[-1][:7]} and those before it: this clone is shallow"
        return CommitRange((since, f"{ids[-1]}..HEAD"), ids[-1], start, (note,))
    empty_tree = git_line(top, "hash-object", "-t", "tree", "--stdin")
    return CommitRange((since, "HEAD"), empty_tree, start)


def _is_shallow(top: Path) -> bool:
    return git_line(top, "rev-parse", "--is-shallow-repository") == "true"


class Change(NamedTuple):
    commit: str  # Empty for a change over a whole range.
    status: str
    blobs: Blobs
    paths: tuple[str, ...]  # Two if the file was moved: its earlier name, then its new one.

    @property
    def path(self) -> str:
        return self.paths[-1]


@dataclass
class Commit:
    id: str = ""
    date: str = ""
    message: str = ""
    changes: list[Change] = field(default_factory=list)


def read_commits(top: Path, revisions: Sequence[str]) -> tuple[list[Commit], bool]:
    """Newest first, and whether those are all."""
    # For a merge, `-c` lists only the files that differ from every parent, as after a conflict.
    options = ("-z", "--raw", "-c", "--date-order", "--format=%H %cs %B", f"--max-count={MAX_COMMITS + 1}")
    output = _read(top, *_LOG, *_COMPARING, *options, *revisions, "--")
    commits = _parsed(output)[1:]
    return commits[:MAX_COMMITS], len(commits) <= MAX_COMMITS and len(output) < MAX_OUTPUT


def changes_since(top: Path, base: str) -> list[Change]:
    return _parsed(_read(top, "diff", *_COMPARING, "-z", "--raw", base, "HEAD", "--"))[0].changes


def every_patch(top: Path, revisions: Sequence[str]) -> tuple[list[str], bool]:
    """The changed lines of each file in each commit, and whether those are all.

    A merge is compared with each of its parents, which shows what it dropped from either. Those diffs can be
    very long, so they are read apart, and cannot push the other commits past the limit.
    """
    options = ("--format=", "--unified=0", f"--max-count={MAX_COMMITS}")
    patches = []
    is_whole = True
    for selection in (["--no-merges"], ["--merges", "-m"]):
        output = _read(top, *_LOG, *_COMPARING, *options, *selection, *revisions, "--")
        patches += [split_patch(patch)[1] for patch in output.split(b"\ndiff --")]
        if len(output) == MAX_OUTPUT:
            is_whole = False
    return patches, is_whole


def read_patches(top: Path, changes: Iterable[Change], base: str = "") -> dict[Blobs, bytes]:
    """Each change's patch: in its commit or, with a `base`, from there to HEAD. It may give others too."""
    changes = list(changes)
    if not changes:
        return {}
    if base:
        command = ["diff", base, "HEAD"]
    else:
        commits = dict.fromkeys(change.commit for change in changes)
        command = [*_LOG, "--no-walk", "--format=", "--cc", *commits]
    paths = dict.fromkeys(path for change in changes for path in change.paths)
    output = _read(top, *command, *_COMPARING, "--patch", "--full-index", "--", *paths)
    patches = (b"\n" + output).split(b"\ndiff --")[1:]
    if len(output) == MAX_OUTPUT:
        del patches[-1:]
    # A patch is known by its content's ids. The file names in it are quoted in too many ways.
    by_blobs = {}
    for patch in patches:
        index = _INDEX.search(patch)
        if index:
            parents = index[1].decode().split(",")
            blobs = (*parents, index[2].decode())
            by_blobs[blobs] = patch
    return by_blobs


def _read(top: Path, *arguments: str) -> bytes:
    return git(top, *arguments, limit=MAX_OUTPUT, check=True)


def _parsed(output: bytes) -> list[Commit]:
    """The first item holds the changes that come before any commit, as `git diff` gives them."""
    fields = iter(output.split(b"\0")[:-1])
    commits = [Commit()]
    for raw in fields:
        text = raw.decode(errors="replace").lstrip("\n")
        if text.startswith(":"):
            *modes_and_blobs, status = text.split(" ")
            blobs = tuple(modes_and_blobs[len(modes_and_blobs) // 2 :])
            paths = [os.fsdecode(next(fields, b""))]
            if status[0] in "RC" and len(blobs) == 2:  # A renamed or copied file has a second path.
                paths.append(os.fsdecode(next(fields, b"")))
            commits[-1].changes.append(Change(commits[-1].id, status[0], blobs, tuple(paths)))
        elif text:
            id, date, message = text.split(" ", 2)
            commits.append(Commit(id, date, message))
    return commits
