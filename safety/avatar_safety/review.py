"""The joint review of build changes: `Reviewed-by` trailers on commits that touch how agents look.

A baseline that grows needs them too, and so does a configuration that makes room around it.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from pathlib import Path

from avatar_dsl.errors import counted
from avatar_safety.baseline import Entry, parse_baseline
from avatar_safety.git import git
from avatar_safety.report import Finding, GateError, Status
from avatar_safety.scope import REVIEWING_ROLES, TABLE, Scope, parse_scope
from avatar_safety.tree import Tree

_MAX_LINKS = 40
_ADDRESS = re.compile(r"[^\s<>]+@[^\s<>]+")


def joint_review(
    scope: Scope,
    baseline: list[Entry] | None,
    base: str | None,
    found_from: Path | None,
    tree_at: Callable[[Path], Tree],
) -> tuple[Status, list[Finding]]:
    """`found_from` is the folder where the search for the scope began, or None if its file was named.

    An uncommitted change to a guarded file fails. A file that git ignores is not reviewed.
    """
    if base is None:
        if scope.reviewers:
            return Status(False, "no --base"), []
        return Status(False, "no reviewers are named"), []
    top = Path(git(scope.root, "rev-parse", "--show-toplevel").rstrip("\n"))
    try:
        start = git(top, "rev-parse", "--verify", "--end-of-options", f"{base}^{{commit}}").strip()
        fork = git(top, "merge-base", start, "HEAD").strip()
    except GateError:
        hint = "In CI, fetch the whole history (fetch-depth: 0)."
        raise GateError(f"--base {base!r} is not a commit that shares history with HEAD. {hint}") from None
    # The base's scope counts too, or a change could name its own reviewers or take its files off the list.
    base_scope = _find_base_scope(top, start, scope, found_from)
    reviewers = scope.reviewers
    if base_scope and base_scope.reviewers:
        reviewers = base_scope.reviewers
    growth = _find_growth(top, fork, scope, baseline)
    had_baseline = _read_committed_baseline(top, start, scope) is not None
    loosened = []
    if had_baseline:
        fork_scope = _find_base_scope(top, fork, scope, found_from) or Scope(scope.root)
        loosened = _list_loosened_settings(fork_scope, scope)
    if not reviewers:
        is_adoption = base_scope is None and not had_baseline
        if is_adoption:
            growth.clear()
        return Status(False, "no reviewers are named"), _ask_for_reviewers(scope, growth, loosened, base)

    config_files = set()
    if base_scope and base_scope.reviewers:
        config_files = {scope.file, base_scope.file}
    elif loosened:
        config_files = {scope.file}
    guarded = _GuardedFiles(top, scope, base_scope, set(filter(None, config_files)), tree_at)

    findings = []
    commits = git(top, "rev-list", f"{start}..HEAD").split()
    for commit in commits:
        # Of a merge, only what differs from the automatic result is new.
        listed = git(top, "show", "--format=", "--remerge-diff", "--name-only", "--no-renames", "-z", commit)
        paths = guarded.select(listed, f"{commit}^", commit)
        if not paths:
            continue
        missing = _name_missing_reviewers(top, commit, reviewers)
        if missing:
            message = f"Commit {commit[:10]} changes this with no Reviewed-by from {missing}."
            findings += [Finding(path, 1, "joint-review", message) for path in paths]
    uncommitted = git(top, "diff", "HEAD", "--name-only", "--no-renames", "-z")
    uncommitted += git(top, "ls-files", "--others", "--exclude-standard", "-z")
    for path in guarded.select(uncommitted, "HEAD", None):
        findings.append(
            Finding(path, 1, "joint-review", "This change is not committed, so it has no review.")
        )
    for commit in commits:
        if growth and not _name_missing_reviewers(top, commit, reviewers):
            growth -= _find_additions(top, commit, scope)
    findings += _report_growth(scope, growth, base, "No commit that adds it has both Reviewed-by trailers.")
    return Status(True, f"{counted(len(commits), 'commit')} since {base}"), findings


def _list_loosened_settings(old: Scope, new: Scope) -> list[str]:
    """The settings that could hide a finding outside the tests, in place of an entry in the baseline."""
    settings = [f"{path.written!r} in test_paths" for path in new.test_paths if path not in old.test_paths]
    scans_no_less = bool(old.paths) and set(old.paths) <= set(new.paths)
    if new.paths and not scans_no_less:
        settings.append("a narrower list of paths")
    allowed = {(exception.path, exception.api, exception.runtime) for exception in old.exceptions}
    for exception in new.exceptions:
        is_new = (exception.path, exception.api, exception.runtime) not in allowed
        if is_new and not old.is_test(new.root / exception.path.written):
            settings.append(f"an exception for {exception.path.written!r}")
    return settings


def _ask_for_reviewers(scope: Scope, growth: Counter[Entry], loosened: list[str], base: str) -> list[Finding]:
    remedy = f"That needs the joint review, so name the reviewers in {TABLE}."
    findings = _report_growth(scope, growth, base, remedy)
    for setting in loosened:
        assert scope.file
        message = f"The gate allows more than at {base}, through {setting}. {remedy}"
        findings.append(Finding(scope.file, 1, "joint-review", message))
    return findings


def _find_growth(top: Path, fork: str, scope: Scope, baseline: list[Entry] | None) -> Counter[Entry]:
    """The entries that are new since `fork`, however they came in. A renamed test keeps its own."""
    old = Counter(_read_committed_baseline(top, fork, scope))
    growth = Counter(baseline) - old
    if not growth:
        return growth
    listed = git(scope.root, "diff", "--relative", "-M", "--diff-filter=R", "--name-status", "-z", fork)
    fields = listed.split("\0")  # A status, the old name and the new name, for each file.
    renamed = dict(zip(fields[1::3], fields[2::3], strict=True))
    for entry in (old - Counter(baseline)).elements():
        if entry.file in renamed and scope.is_test(scope.root / renamed[entry.file]):
            growth[replace(entry, file=renamed[entry.file])] -= 1
    return +growth


def _find_additions(top: Path, commit: str, scope: Scope) -> Counter[Entry]:
    """The entries of a commit's baseline that none of its parents has."""
    inherited: Counter[Entry] = Counter()
    for parent in git(top, "rev-parse", f"{commit}^@").split():
        inherited |= Counter(_read_committed_baseline(top, parent, scope))
    return Counter(_read_committed_baseline(top, commit, scope)) - inherited


def _read_committed_baseline(top: Path, commit: str, scope: Scope) -> list[Entry] | None:
    """None if the commit has none. One that is not valid excuses nothing."""
    try:
        text = git(top, "show", f"{commit}:{scope.baseline_file.relative_to(top).as_posix()}")
    except (GateError, ValueError):
        return None
    try:
        return parse_baseline(scope.baseline_file, text.removeprefix("\ufeff"))
    except GateError:
        return []


def _report_growth(scope: Scope, growth: Counter[Entry], base: str, remedy: str) -> list[Finding]:
    findings = []
    for entry in growth:
        message = f"The baseline has grown since {base}, by `{entry.text}` in {entry.file}. {remedy}"
        findings.append(Finding(scope.baseline_file, entry.line, "joint-review", message))
    return findings


class _GuardedFiles:
    """The files that may not change without a review, by the present scope or by the base's."""

    def __init__(
        self,
        top: Path,
        scope: Scope,
        base_scope: Scope | None,
        config_files: set[Path],
        tree_at: Callable[[Path], Tree],
    ) -> None:
        self._top = top
        self._scope = scope
        self._patterns = [*scope.projection_paths, *scope.avatar_paths]
        self._config_files = config_files
        if base_scope:
            self._patterns += [*base_scope.projection_paths, *base_scope.avatar_paths]
        self._routes: set[Path] = set()
        for pattern in self._patterns:
            for file in filter(pattern.matches, tree_at(pattern.base).files):
                self._routes |= _follow_links(file)
        self._linked_folders = {
            path: path.resolve() for path in self._routes if path.is_symlink() and path.is_dir()
        }

    def select(self, listed: str, old: str, new: str | None) -> list[Path]:
        """Those that need a review, of the files that git lists as changed from `old` to `new`.

        `new` is None for the working tree.
        """
        paths = [self._top / name for name in listed.split("\0") if name]
        selected = list(filter(self._is_guarded, paths))
        for file in sorted(self._config_files.intersection(paths)):
            if self._read_scope(old, file) != self._read_scope(new, file):
                selected.append(file)
        return selected

    def _is_guarded(self, path: Path) -> bool:
        if path in self._routes:
            return True
        # A file that was removed from a linked folder is on no route any more.
        names = [path]
        for link, target in self._linked_folders.items():
            if path.is_relative_to(target):
                names.append(link / path.relative_to(target))
        return any(pattern.matches(name) for name in names for pattern in self._patterns)

    def _read_scope(self, commit: str | None, file: Path) -> Scope | None:
        if commit:
            return _read_committed_scope(self._top, commit, file)
        if self._scope.file == file:
            return self._scope
        return None


def _find_base_scope(top: Path, commit: str, scope: Scope, found_from: Path | None) -> Scope | None:
    if found_from:
        files = [folder / "pyproject.toml" for folder in (found_from, *found_from.parents)]
    else:
        files = [scope.file or scope.root / "pyproject.toml"]
    for file in files:
        base_scope = _read_committed_scope(top, commit, file)
        if base_scope:
            return base_scope
    return None


def _follow_links(file: Path) -> set[Path]:
    """The file that a path leads to, and each link on the way. A change to any of them changes the file."""
    links: set[Path] = set()
    for _ in range(_MAX_LINKS):
        link = next((path for path in (*reversed(file.parents), file) if path.is_symlink()), None)
        if link is None:
            break
        links.add(Path(os.path.normpath(link)))
        file = link.parent / link.readlink() / file.relative_to(link)
    return links | {Path(os.path.normpath(file))}


def _read_committed_scope(top: Path, commit: str, file: Path) -> Scope | None:
    try:
        text = git(top, "show", f"{commit}:{file.relative_to(top).as_posix()}")
        return parse_scope(file, text.removeprefix("\ufeff"))
    except (GateError, ValueError):  # It was not there, or not valid, or is outside the repository.
        return None


def _name_missing_reviewers(top: Path, commit: str, reviewers: dict[str, tuple[str, ...]]) -> str | None:
    """Who has yet to review the commit."""
    trailers = git(top, "show", "-s", "--format=%(trailers:key=Reviewed-by,valueonly,unfold)", commit)
    signers = []
    absent = []
    for role in REVIEWING_ROLES:
        people = [
            person
            for person in reviewers[role]
            if any(_is_same_person(person, trailer) for trailer in trailers.split("\n"))
        ]
        signers.append(people)
        if not people:
            absent.append(f"the {role.title()} ({' or '.join(reviewers[role])})")
    if absent:
        return " or ".join(absent)
    if all(_is_same_person(counselor, architect) for counselor, architect in product(*signers)):
        return "a second person"
    return None


def _is_same_person(named: str, written: str) -> bool:
    """By address if `named` has one, and otherwise by name."""
    address = _ADDRESS.search(named.casefold())
    if address:
        return address[0] in _ADDRESS.findall(written.casefold())
    return named.casefold().split() == written.casefold().partition("<")[0].split()
