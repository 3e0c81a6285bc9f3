"""What the exceptions and the baseline take out of a scan. Neither applies on a projection path."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from avatar_safety.baseline import Entry, format_baseline, match_entries, pair_with_entries, renew_entries
from avatar_safety.confinement import is_only_for_the_program
from avatar_safety.report import RUNTIME_DEPENDENCY, STALE_BASELINE, BaselineUse, Excused, Finding
from avatar_safety.scan import Scan
from avatar_safety.scope import Scope
from avatar_safety.source import JAVASCRIPT, PYTHON

Writer = Callable[[Path, bytes], None]


class Excuses:
    """`asked` holds the paths on the command line. What lies outside them is not judged to be stale."""

    def __init__(self, scope: Scope, projection: Collection[Path], asked: list[Path]) -> None:
        self._scope = scope
        self._asked = asked
        # A link does not take a file off its projection path.
        self._unexcusable = {os.path.realpath(path) for path in projection}

    def apply_exceptions(
        self, found: Scan, all_findings: list[Finding]
    ) -> tuple[list[Excused], list[Finding]]:
        """Takes what they cover out of `found`. Gives each one's uses, and a finding for each unused one.

        An exception with no `api` also allows a file that cannot be searched.
        """
        uses: Counter[int] = Counter()
        unsearched = []
        for entry in found.unsearched:
            covering = self._find_exceptions(entry.path, None)
            if covering and self._is_excusable(entry.path):
                uses.update(covering)
            else:
                unsearched.append(entry)
        found.unsearched = unsearched

        remaining = []
        for finding in found.findings:
            covering = self._find_exceptions(finding.path, finding.api)
            if not covering:
                remaining.append(finding)
            elif not self._is_excusable(finding.path):
                remaining.append(_add_note(finding, "No exception applies on a projection path."))
            elif finding.check != RUNTIME_DEPENDENCY:
                uses.update(covering)
            elif self._allows_at_runtime(covering, finding, all_findings):
                # The package's declaration is counted already, unless the manifest only includes it.
                uses.update(index for index in covering if not uses[index])
            else:
                remaining.append(finding)
        found.findings = remaining
        return self._report_exceptions(uses)

    def _find_exceptions(self, path: Path, api: str | None) -> list[int]:
        return [
            index for index, exception in enumerate(self._scope.exceptions) if exception.covers(path, api)
        ]

    def _allows_at_runtime(self, covering: list[int], dependency: Finding, findings: list[Finding]) -> bool:
        if any(self._scope.exceptions[index].runtime for index in covering):
            return True
        return is_only_for_the_program(self._scope, dependency, findings)

    def _report_exceptions(self, uses: Counter[int]) -> tuple[list[Excused], list[Finding]]:
        excused = []
        stale = []
        for index, exception in enumerate(self._scope.exceptions):
            path = exception.path
            matches = uses[index] if uses[index] or self._was_asked_for(path.base) else None
            excused.append(Excused(path.written, exception.api, exception.reason, matches))
            if matches == 0 and self._scope.file:
                subject = path.written
                if exception.api:
                    subject = f"`{exception.api}` in {subject}"
                message = f"The exception for {subject} no longer matches anything."
                stale.append(Finding(self._scope.file, exception.line, "stale-exception", message))
        return excused, stale

    def apply_baseline(
        self, found: Scan, old: list[Entry] | None, write: Writer | None
    ) -> tuple[BaselineUse | None, list[Finding]]:
        """Takes what it holds out of `found`. Gives its use, and a finding for each unused entry.

        With `write`, the baseline is first written anew.
        """
        if old is None and write is None:
            return None, []
        root = self._scope.root
        file = self._scope.baseline_file
        pairs = []
        refused = []
        for finding, entry in pair_with_entries(self._scope, found.findings):
            if self._is_excusable(finding.path):
                pairs.append((finding, entry))
            else:
                refused.append(_add_note(finding, "No baseline applies on a projection path."))

        def was_searched(entry: Entry) -> bool:
            path = root / entry.file
            is_unknown = any(path.is_relative_to(unsearched.path) for unsearched in found.unsearched)
            return self._was_asked_for(path) and not is_unknown

        entries = old or []
        if write:
            unknown = Counter(entry for entry in entries if not was_searched(entry))
            renewed = renew_entries(root, [entry for _, entry in pairs], old)
            entries = list((Counter(renewed) | unknown).elements())
            write(file, format_baseline(entries))
        remaining, unused = match_entries(pairs, entries)
        found.findings = sorted(remaining + refused)
        stale = [
            Finding(file, entry.line, STALE_BASELINE, f"{entry.file} no longer has `{entry.text}` to excuse.")
            for entry in filter(was_searched, unused)
        ]
        use = BaselineUse(file, matches=len(pairs) - len(remaining))
        if write:
            added = Counter(entries) - Counter(old)
            removed = Counter(old) - Counter(entries)
            use = use._replace(added=added.total(), removed=removed.total())
            use = use._replace(outside_tests=self._list_code_outside_tests(entries))
        return use, stale

    def _list_code_outside_tests(self, entries: list[Entry]) -> tuple[str, ...]:
        files = {entry.file for entry in entries if entry.kind in ("code", "import", "test_file")}
        code = [file for file in files if Path(file).suffix in PYTHON | JAVASCRIPT]
        return tuple(sorted(file for file in code if not self._scope.is_test(self._scope.root / file)))

    def _is_excusable(self, path: Path) -> bool:
        return os.path.realpath(path) not in self._unexcusable

    def _was_asked_for(self, path: Path) -> bool:
        return not self._asked or any(path.is_relative_to(start) for start in self._asked)


def _add_note(finding: Finding, note: str) -> Finding:
    return replace(finding, message=f"{finding.message} {note}")
