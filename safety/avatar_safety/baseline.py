"""The baseline: the findings that a repository had when it took up the gate, one JSON object on each line.

An entry holds the code of its line and not its number, so it survives edits elsewhere in the file.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from avatar_dsl.errors import counted, printable
from avatar_safety.dependencies import DECLARED_CHECKS, find_package_names, is_package_import
from avatar_safety.report import RUNTIME_DEPENDENCY, TEST_IMPORT, Finding, GateError
from avatar_safety.scope import Scope
from avatar_safety.source import read_source

MAX_BYTES = 32 << 20

_LONGEST_CODE = 160
# What an entry holds besides its file and API: a line of code, or a name that stands for the line.
_KINDS = ("code", "import", "dependency", "runtime_dependency", "test_file")
_OUT_OF_THE_TESTS = ("runtime_dependency", "test_file")
_QUOTES = str.maketrans("'`", '""')
_VERSION = re.compile(r"(?<=\w)(?:@(?:latest|[0-9a-f]{40}|[v^~]?\d[\w.-]*)|[=~>]=\d+\.[\w.]+)")
# A line that only loads a module, or that ends such a statement.
_IMPORT = re.compile(
    r"""(?x)
    from [ ] ([\w.]++) [ ] import [\w ,()*]*+
    | (?: import\b [\w ,{}*$]* | \} [ ]? ) from [ ]? ["'] ([^"']++) ["'] ;?
    | (?: (?:const|let|var) [\w ,{}:$]*+ | \} [ ]? ) = [ ]? require\( ["'] ([^"']++) ["'] \) ;?
    """
)


@dataclass(frozen=True, order=True)
class Entry:
    file: str
    api: str
    kind: str
    essence: str
    text: str = field(compare=False)
    line: int = field(default=1, compare=False)  # In the baseline's own file.


def make_entry(file: str, api: str, kind: str, text: str, line: int = 1) -> Entry:
    return Entry(file, api.lower(), kind, _find_essence(text), text, line)


def _find_essence(code: str) -> str:
    """Without packages' versions, or what a formatter changes: spaces, quotes and the last `,` or `;`."""
    code = _VERSION.sub("", code)
    return "".join(code.split()).translate(_QUOTES).rstrip(",;")


def read_baseline(file: Path) -> list[Entry] | None:
    """None if there is no such file."""
    if not os.path.lexists(file):
        return None
    if not os.path.isfile(file):
        raise GateError(f"{file}: it is not a regular file")
    try:
        if file.stat().st_size > MAX_BYTES:
            raise GateError(f"{file}: too large: the limit for a baseline is {MAX_BYTES >> 20} MiB")
        text = file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise GateError(f"{file}: cannot read it: {error.strerror}") from None
    except UnicodeDecodeError:
        raise GateError(f"{file}: not UTF-8 text. Save the file as UTF-8.") from None
    return parse_baseline(file, text)


def parse_baseline(file: Path, text: str) -> list[Entry]:
    entries = []
    for number, row in enumerate(text.split("\n"), start=1):
        if row.startswith(("<<<<<<<", "|||||||", "=======", ">>>>>>>")):
            raise GateError(
                f"{file}:{number}: a merge conflict. Delete the markers, then run gate --write-baseline."
            )
        if not row.strip():
            continue
        entry = _parse_entry(row, number)
        if entry is None:
            raise GateError(
                f"{file}:{number}: not an entry. Each line must be one JSON object, as in "
                '{"file": "…", "api": "…", "code": "…"}.'
            )
        entries.append(entry)
    return entries


def _parse_entry(row: str, number: int) -> Entry | None:
    try:
        fields = json.loads(row)
    except (ValueError, RecursionError):
        return None
    if not isinstance(fields, dict) or not all(isinstance(value, str) for value in fields.values()):
        return None
    for kind in _KINDS:
        if fields.keys() == {"file", "api", kind}:
            return make_entry(fields["file"], fields["api"], kind, fields[kind], number)
    return None


def format_baseline(entries: Iterable[Entry]) -> bytes:
    """Sorted by content, so that moving code leaves the file as it is."""
    rows = []
    for entry in sorted(entries):
        fields = {"file": entry.file, "api": entry.api, entry.kind: entry.text}
        rows.append(json.dumps(fields, ensure_ascii=False) + "\n")
    # A file's name may not be valid text. Its escape is valid JSON.
    return "".join(rows).encode(errors="backslashreplace")


def pair_with_entries(scope: Scope, findings: Iterable[Finding]) -> list[tuple[Finding, Entry]]:
    """Each finding, with the entry that would excuse it."""

    @cache
    def read_lines(path: Path) -> list[str]:
        return read_source(path).split("\n")

    pairs = []
    for finding in findings:
        code = "".join(read_lines(finding.path)[finding.line - 1 : finding.line])
        pairs.append((finding, _describe(finding, scope.show(finding.path), code)))
    return pairs


def _describe(finding: Finding, file: str, code: str) -> Entry:
    api = finding.api or ""
    if finding.check == TEST_IMPORT:
        return make_entry(file, "import", "test_file", finding.subject)
    if finding.check == RUNTIME_DEPENDENCY:
        return make_entry(file, api, "runtime_dependency", finding.subject)
    if finding.check in DECLARED_CHECKS:
        # A new version of a package is not a new finding.
        names = find_package_names(code, api)
        if names:
            return make_entry(file, api, "dependency", " ".join(names))
    code = printable(re.sub(r"\s+", " ", code).strip())
    statement = _IMPORT.fullmatch(code)
    if statement and is_package_import(finding.check):
        # Taking one more name from the same module is not a new finding.
        return make_entry(file, api, "import", "".join(statement.groups(default="")))
    essence = _find_essence(code)
    if len(essence) > _LONGEST_CODE:
        digest = hashlib.sha256(essence.encode()).hexdigest()[:16]
        code = f"{essence[:_LONGEST_CODE]}… {digest}"
    return make_entry(file, api, "code", code)


def match_entries(
    pairs: list[tuple[Finding, Entry]], entries: list[Entry]
) -> tuple[list[Finding], list[Entry]]:
    """The findings that no entry excuses, and the entries that excuse none. One entry excuses one finding."""
    recorded = Counter(entries)
    unused = recorded.copy()
    remaining = []
    for finding, entry in pairs:
        if unused[entry]:
            unused[entry] -= 1
        elif recorded[entry]:
            note = f"The baseline excuses only {counted(recorded[entry], 'such line')} in this file."
            remaining.append(replace(finding, message=f"{finding.message} {note}"))
        else:
            remaining.append(finding)
    return remaining, list(unused.elements())


def renew_entries(root: Path, found: list[Entry], old: list[Entry] | None) -> list[Entry]:
    """What `--write-baseline` records. Only the first baseline accepts test code that has left the tests."""
    if old is None:
        return found
    outside_tests = Counter(entry for entry in found if entry.kind in _OUT_OF_THE_TESTS)
    entries = [entry for entry in found if entry not in outside_tests]
    entries += (outside_tests & Counter(old)).elements()
    unused = list((Counter(old) - Counter(found)).elements())
    for entry in (outside_tests - Counter(old)).elements():
        earlier = next((other for other in unused if _is_renamed(root, other, entry)), None)
        if earlier:
            unused.remove(earlier)
            entries.append(entry)
    return entries


def _is_renamed(root: Path, old: Entry, new: Entry) -> bool:
    """Whether the entries differ only in the names of files, and the old names have gone."""
    if (old.api, old.kind) != (new.api, new.kind):
        return False
    if old.file != new.file and os.path.lexists(root / old.file):
        return False
    return old.essence == new.essence or (old.kind == "test_file" and not os.path.lexists(root / old.text))
