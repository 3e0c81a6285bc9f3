"""One run of the gate: the scope, the scan, what is excused, and the joint review."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from avatar_dsl.errors import counted
from avatar_safety.baseline import Entry, read_baseline
from avatar_safety.confinement import find_runtime_dependencies, find_test_imports
from avatar_safety.dependencies import DECLARED_CHECKS, list_requirements_files
from avatar_safety.excuses import Excuses, Writer
from avatar_safety.report import RULES, RUNTIME_DEPENDENCY, Finding, GateError, Report, Status
from avatar_safety.review import joint_review
from avatar_safety.ruleset import EVERYWHERE, semgrep_rules
from avatar_safety.scan import Scan, scan
from avatar_safety.scope import Pattern, Scope, find_scope, load_scope
from avatar_safety.tree import Tree, walk


def run_gate(
    paths: Sequence[Path] = (),
    config: Path | None = None,
    base: str | None = None,
    write_baseline: Writer | None = None,
) -> Report:
    """Scan `paths`, or without them the configured scope. `write_baseline` is given the new baseline."""
    for path in paths:
        if not os.path.exists(path):
            raise GateError(f"{path}: no such file or folder")
    asked = [_make_absolute(path) for path in paths]
    if config:
        found_from = None
        scope = load_scope(_make_absolute(config))
    else:
        found_from = _common_folder(asked)
        scope = find_scope(found_from)
    tree_at = cache(walk)
    baseline = read_baseline(scope.baseline_file)
    review, unreviewed = joint_review(scope, baseline, base, found_from, tree_at)

    projection = _match_files(scope, scope.projection_paths, "projection_paths", tree_at)
    avatar = _match_files(scope, scope.avatar_paths, "avatar_paths", tree_at)
    _match_files(scope, scope.test_paths, "test_paths", tree_at)
    if asked:
        starts = asked
        files = {file for path in asked for file in tree_at(path).files}
    elif scope.paths:
        starts = [pattern.base for pattern in scope.paths]
        files = projection | avatar | _match_files(scope, scope.paths, "paths", tree_at)
    else:
        starts = [scope.root]
        files = projection | avatar | set(tree_at(scope.root).files)

    # An import in one of `files` may lead to excused code outside them.
    excused_files = _list_excused_files(scope, baseline, tree_at) if asked else set()
    has_excuses = bool(scope.exceptions or baseline or write_baseline)
    repository = set(files)
    if has_excuses:
        repository.update(tree_at(scope.root).files)
    found = scan(sorted(files | excused_files), projection, list_requirements_files(repository))
    all_findings = found.findings
    _keep_only(found, files)
    for start in starts:
        found.unsearched += tree_at(start).unsearched
    # A folder of art has nothing to search, and is still the joint review's to check.
    is_only_art = bool(files) and files <= avatar
    if not found.searched and not found.unsearched and not is_only_art:
        raise GateError(f"no files to search in {', '.join(map(str, starts))}")
    if not asked:
        _check_projection_paths_hold_code(scope, found)
    if has_excuses:
        found.findings += find_test_imports(scope, all_findings, found.searched, repository, projection)
        found.findings += find_runtime_dependencies(scope, all_findings, found.searched)
    excuses = Excuses(scope, projection, asked)
    exceptions, stale_exceptions = excuses.apply_exceptions(found, all_findings)
    baseline_use, stale_entries = excuses.apply_baseline(found, baseline, write_baseline)
    return Report(
        semgrep_version=found.semgrep_version,
        config=scope.file,
        searched=len(found.searched),
        other_files=len(files - found.searched - {entry.path for entry in found.unsearched}),
        left_out=sorted({folder for start in starts for folder in tree_at(start).left_out}),
        findings=_drop_repeats(found.findings) + stale_exceptions + stale_entries + unreviewed,
        unsearched=sorted(set(found.unsearched)),
        exceptions=exceptions,
        baseline=baseline_use,
        rules={number: _rule_status(number, scope, found) for number in RULES},
        joint_review=review,
    )


def _make_absolute(path: Path) -> Path:
    """A link to a file keeps its own name, which tells what kind of file it is."""
    if os.path.isdir(path):
        return path.resolve()
    return path.parent.resolve() / path.name


def _common_folder(paths: list[Path]) -> Path:
    if not paths:
        return Path.cwd()
    folders = [path if path.is_dir() else path.parent for path in paths]
    return Path(os.path.commonpath(folders))


def _match_files(
    scope: Scope, patterns: Sequence[Pattern], key: str, tree_at: Callable[[Path], Tree]
) -> set[Path]:
    files: set[Path] = set()
    for pattern in patterns:
        matching = set(filter(pattern.matches, tree_at(pattern.base).files))
        if not matching:
            raise GateError(f"{scope.file}: {pattern.written!r} in {key} matches no file")
        files |= matching
    return files


def _check_projection_paths_hold_code(scope: Scope, found: Scan) -> None:
    possible_code = found.projection_code | {entry.path for entry in found.unsearched}
    for pattern in scope.projection_paths:
        if not any(map(pattern.matches, possible_code)):
            raise GateError(
                f"{scope.file}: {pattern.written!r} in projection_paths matches no Python or JavaScript"
            )


def _list_excused_files(
    scope: Scope, baseline: list[Entry] | None, tree_at: Callable[[Path], Tree]
) -> set[Path]:
    files = set(filter(os.path.isfile, {scope.root / entry.file for entry in baseline or ()}))
    for exception in scope.exceptions:
        files.update(filter(exception.path.matches, tree_at(exception.path.base).files))
    return files


def _keep_only(found: Scan, files: set[Path]) -> None:
    found.searched &= files
    found.projection_code &= files
    found.findings = [finding for finding in found.findings if finding.path in files]
    found.unsearched = [entry for entry in found.unsearched if entry.path in files]


def _drop_repeats(findings: list[Finding]) -> list[Finding]:
    """A package that is not excused at all needs no second finding for being a runtime dependency."""
    declared = {(finding.path, finding.line) for finding in findings if finding.check in DECLARED_CHECKS}
    return [
        finding
        for finding in findings
        if finding.check != RUNTIME_DEPENDENCY or (finding.path, finding.line) not in declared
    ]


def _rule_status(number: int, scope: Scope, found: Scan) -> Status:
    if number == EVERYWHERE:
        return Status(True, counted(len(found.searched), "file"))
    if not any(rule["metadata"]["rule"] == number for rule in semgrep_rules()):
        return Status(False, "no pattern can see it")
    if found.projection_code:
        return Status(True, f"{counted(len(found.projection_code), 'file')} on projection paths")
    if scope.projection_paths:
        return Status(False, "no projection path was scanned")
    return Status(False, "no projection_paths")
