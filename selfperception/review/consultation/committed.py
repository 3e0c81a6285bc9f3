"""The committed part of the work: messages and diffs, without files of secrets and generated files."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from avatar_dsl.errors import printable
from selfperception.models.redaction import holds_secrets, is_template
from selfperception.review.consultation.diffs import (
    GENERATED,
    MAX_COMPARED,
    MAX_DIFF,
    MAX_FILES,
    SECRETS,
    Diffs,
    first_subfolder,
    generated_among,
    in_turns,
    says_it_is_generated,
    split_patch,
)
from selfperception.review.consultation.history import (
    Change,
    Commit,
    CommitRange,
    changes_since,
    every_patch,
    read_commits,
    read_patches,
)
from selfperception.review.consultation.sections import shares, truncate

SEPARATE_DIFFS = 20  # More commits than this share one diff for each file.
MAX_MESSAGE = 4000
LISTED_FILES = 12  # Of each commit.

# git's ids for no file, and for an empty file under SHA-1 and SHA-256.
_NO_BLOB = re.compile(
    "0+|e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
    "|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
)
_PERSON = re.compile(r"\n[\w-]+-by: .*", re.IGNORECASE)  # Such as `Signed-off-by`, but never the subject.


@dataclass
class Committed:
    title: str = ""
    messages: str = ""
    diffs: Diffs = field(default_factory=Diffs)
    secret_paths: set[str] = field(default_factory=set)
    left_out: list[str] = field(default_factory=list)


def read_committed(folder: Path, top: Path, wanted: CommitRange, budget: int) -> Committed:
    all_commits, is_whole = read_commits(top, wanted.revisions)
    work = Committed(f"Commits since {wanted.start}, oldest first", left_out=list(wanted.left_out))
    if not is_whole:
        work.left_out.append(f"the messages of all but the last {len(all_commits):,} commits")
    all_changes = _list_changes(all_commits)
    # Also those outside the folder, whose values may stand in a file inside it.
    _withhold_secret_files(work, top, all_changes)

    prefix = "".join(f"{part}/" for part in folder.relative_to(top).parts)
    commits = _keep_changes_under(prefix, all_commits)
    elsewhere = len(all_commits) - len(commits)
    if elsewhere:
        work.left_out.append(f"commits that change nothing in this folder: {elsewhere:,}")
    work.messages = _messages(commits, budget, work.left_out)

    # A secret that is removed in a diff that we do not send may still be in a message or in the transcript.
    work.diffs.searched, is_all_searched = every_patch(top, wanted.revisions)
    if not is_all_searched:
        work.left_out.append("the search for removed secrets in the oldest diffs: they are too long")

    if len(commits) <= SEPARATE_DIFFS:
        base = ""
        changes = _list_changes(commits)
    else:
        base = wanted.base
        changes = _sort_by_last_change(changes_since(top, base), all_changes)
        work.left_out.append(f"each commit's own diff: the {len(commits):,} commits are shown as one change")
    secret_paths = work.secret_paths | _list_paths(_secret_changes(changes))
    changes = [change for change in changes if change.path.startswith(prefix)]
    chosen = _choose_changes(work, top, changes, secret_paths, depth=prefix.count("/"))
    _add_diffs(work, top, chosen, base, budget)
    work.left_out += work.diffs.left_out()
    return work


def _list_changes(commits: Sequence[Commit]) -> list[Change]:
    return [change for commit in commits for change in commit.changes]


def _list_paths(changes: Sequence[Change]) -> set[str]:
    return {path for change in changes for path in change.paths}


def _sort_by_last_change(changes: list[Change], newest_first: list[Change]) -> list[Change]:
    ages: dict[str, int] = {}
    for age, change in enumerate(newest_first):
        ages.setdefault(change.path, age)
    return sorted(changes, key=lambda change: ages.get(change.path, 0))


def _withhold_secret_files(work: Committed, top: Path, changes: Sequence[Change]) -> None:
    secret_changes = _secret_changes(changes)
    work.secret_paths = {path for path in _list_paths(secret_changes) if not holds_secrets(path)}
    with_values = [change for change in secret_changes if not is_template(change.path)]
    for patch in read_patches(top, with_values[:MAX_COMPARED]).values():
        _, hunks = split_patch(patch[:MAX_DIFF])
        work.diffs.withheld.append(hunks)


def _secret_changes(changes: Sequence[Change]) -> list[Change]:
    """Changes to files of secrets, and to files that were moved or copied from one or to one."""
    paths = set(filter(holds_secrets, _list_paths(changes)))
    blobs: set[str] = set()
    found: list[Change] = []
    while paths:
        linked = [
            change
            for change in changes
            if paths.intersection(change.paths) or blobs.intersection(change.blobs)
        ]
        if len(linked) == len(found):
            break
        found = linked
        for change in found:
            paths.update(change.paths)
            blobs.update(blob for blob in change.blobs if not _NO_BLOB.fullmatch(blob))
    return found


def _keep_changes_under(prefix: str, commits: list[Commit]) -> list[Commit]:
    """The commits that change a path with this prefix, each with only those changes."""
    if not prefix:
        return commits

    def is_inside(change: Change) -> bool:
        return any(path.startswith(prefix) for path in change.paths)

    for commit in commits:
        commit.changes = list(filter(is_inside, commit.changes))
    return [commit for commit in commits if commit.changes]


def _messages(commits: Sequence[Commit], budget: int, left_out: list[str]) -> str:
    """The newest in full, and then subjects alone, so that a long range is still seen from its start."""
    entries: list[str] = []
    length = 0
    in_full = 0
    for commit in commits:
        if length > budget:
            left_out.append(f"the messages of the first {len(commits) - len(entries):,} commits")
            break
        whole = _PERSON.sub("", commit.message).strip()
        if len(whole) > MAX_MESSAGE:
            whole = f"{truncate(whole, MAX_MESSAGE)} […]"
        lines = list(filter(str.strip, whole.splitlines())) or ["(no message)"]
        if len(entries) < SEPARATE_DIFFS or length < budget // 8:
            in_full += 1
            if commit.changes:
                lines.append(_files_line(commit.changes))
        else:
            del lines[1:]
        entries.append(f"- {commit.id[:7]} {commit.date} " + "\n    ".join(lines))
        length += len(entries[-1])
    if in_full < len(entries):
        left_out.append(f"all but the subject of each commit before the last {in_full:,}")
    return "\n".join(reversed(entries))


def _files_line(changes: Sequence[Change]) -> str:
    names = [printable(f"{change.status} {' -> '.join(change.paths)}") for change in changes[:LISTED_FILES]]
    if len(changes) > LISTED_FILES:
        names.append(f"and {len(changes) - LISTED_FILES:,} more")
    return f"Files: {', '.join(names)}"


def _choose_changes(
    work: Committed, top: Path, changes: Sequence[Change], secret_paths: set[str], depth: int
) -> list[Change]:
    """The changes whose diffs are wanted, the most wanted first."""
    generated = generated_among(top, {change.path for change in changes})
    source = []
    for change in changes:
        if not secret_paths.isdisjoint(change.paths):
            work.diffs.omit(printable(change.path), SECRETS)
        elif change.path in generated:
            work.diffs.omit(printable(change.path), GENERATED)
        elif len(set(change.blobs)) > 1:  # Otherwise it was only moved.
            source.append(change)
    # Each commit gets its turn, and within a commit each subfolder does.
    source = in_turns(source, lambda change: (change.commit, first_subfolder(change.path, depth)))
    remaining = iter(in_turns(source, lambda change: change.commit))
    chosen = []
    for change in islice(remaining, MAX_COMPARED):
        if says_it_is_generated(top / change.path):
            work.diffs.omit(printable(change.path), GENERATED)
            continue
        chosen.append(change)
        if len(chosen) == MAX_FILES:
            break
    rest = len(list(remaining))
    if rest:
        work.left_out.append(f"the committed diffs of {rest:,} more files")
    return chosen


def _add_diffs(work: Committed, top: Path, changes: Sequence[Change], base: str, budget: int) -> None:
    by_blobs = read_patches(top, changes, base)
    patches = [by_blobs.get(change.blobs, b"") for change in changes]
    # Redaction is the slow step, so text that cannot fit in the budget is dropped before it.
    needs = [min(len(patch) + 1, MAX_DIFF) for patch in patches]
    limits = shares(needs, room=max(2 * budget, 2000 * len(patches)))
    for change, patch, limit in zip(changes, patches, limits, strict=True):
        where = "these commits"
        if change.commit:
            where = f"commit {change.commit[:7]}"
        name = printable(f"{change.path} in {where}")
        if b"Secret" in patch:  # A Kubernetes Secret may say what it is only after its values.
            work.diffs.add(name, patch, MAX_DIFF)
        elif patch:
            work.diffs.add(name, patch, limit)
        elif len(change.blobs) == 2:  # A merge has no patch for a file without a conflict.
            work.diffs.omit(name, "git gave none, as for a file that became a link")
