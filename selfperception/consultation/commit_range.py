"""Which commits are the work: those after a named one, or those made since a time."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from avatar_errors import InputError, Problem, quoted
from selfperception.consultation.git import commit_id, git_line

MAX_REF = 500


@dataclass(frozen=True)
class CommitRange:
    revisions: tuple[str, ...]  # As `git log` takes them.
    base: str  # The commit where the work began, or the empty tree.
    start: str  # In words.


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
    if git_line(top, "rev-parse", "--is-shallow-repository") == "true":
        hint = (
            "This clone is shallow. Run `git fetch --unshallow`, or in GitHub Actions set `fetch-depth: 0`."
        )
    elif commit_id(top, f"origin/{ref}"):
        hint = f"Did you mean {quoted(f'origin/{ref}')}?"
    else:
        hint = "Give one branch, tag or commit, such as origin/main or HEAD~3."
    problem = "shares no history with HEAD" if start else "is not a commit of this repository"
    raise InputError(Problem(f"{quoted(ref)} {problem}", hint))


def since_time(top: Path, began: datetime) -> CommitRange:
    second = max(1, int(began.timestamp()))  # git keeps whole seconds.
    base = git_line(top, "rev-list", "-1", "--first-parent", f"--min-age={second - 1}", "HEAD", "--")
    empty_tree = git_line(top, "hash-object", "-t", "tree", "--stdin")
    return CommitRange((f"--max-age={second}", "HEAD"), base or empty_tree, "the transcript began")
