"""The violations in a set of files, before any exception is applied.

docs/ci/gate.md lists the main misses. It also misses a command that a script writes to a file, passes to
`make` as a variable, or forms from one combination of two matrix variables. `import "$1"` passes, because a
script's own function is as likely as ImageMagick's command.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from avatar_safety.engine import Job, Outcome, find_semgrep, search
from avatar_safety.pieces import Unreadable, read_pieces
from avatar_safety.pieces.piece import Piece, as_text
from avatar_safety.report import Finding, Unsearched
from avatar_safety.ruleset import EVERYWHERE, choose_rules, semgrep_rules


@dataclass
class Scan:
    semgrep_version: str = ""
    searched: set[Path] = field(default_factory=set)
    projection_code: set[Path] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    unsearched: list[Unsearched] = field(default_factory=list)


def scan(files: Iterable[Path], projection: Collection[Path], requirements: Collection[Path] = ()) -> Scan:
    """`requirements` holds the files that are lists of packages, whatever their names."""
    semgrep = find_semgrep()
    result = Scan()
    paths: list[Path] = []  # The file of each job.
    jobs: list[Job] = []
    for path in files:
        for job in _plan_jobs(path, path in projection, path in requirements, result):
            paths.append(path)
            jobs.append(job)
    pieces = [job.piece for job in jobs]
    rule_numbers = {rule["id"]: rule["metadata"]["rule"] for rule in semgrep_rules()}
    result.semgrep_version, outcomes = search(semgrep, jobs)

    # semgrep drops matches near a syntax error, so such a piece of code is searched again as plain text.
    broken = [index for index, piece in enumerate(pieces) if piece.is_code and outcomes[index].problems]
    text_outcomes = _search_as_text(semgrep, {index: pieces[index] for index in broken})

    findings: dict[tuple[Path, int, int, str], Finding] = {}

    def add_findings(path: Path, outcome: Outcome, why_as_text: str | None) -> None:
        for line, check, message in outcome.matches:
            rule = rule_numbers[check]
            api, message = _extract_api(message)
            if why_as_text:
                message += f" This was searched as plain text, because {why_as_text}."
            # A line has one finding for each rule, and under rule 5 one for each API.
            key = path, line, rule, api.lower() if rule == EVERYWHERE else ""
            findings.setdefault(key, Finding(path, line, check, message, rule, api))

    for index, path in enumerate(paths):
        add_findings(path, outcomes[index], pieces[index].why_as_text)
        problems = outcomes[index].problems
        if index in text_outcomes:
            add_findings(path, text_outcomes[index], problems[0])
            if path not in projection:  # Plain text is enough for rule 5.
                problems = text_outcomes[index].problems
        if problems:
            result.unsearched.append(Unsearched(path, problems[0]))
    result.findings = sorted(findings.values())
    return result


def _search_as_text(semgrep: str, pieces: dict[int, Piece]) -> dict[int, Outcome]:
    outcomes = {index: Outcome([], []) for index in pieces}
    jobs = {}
    for index, piece in pieces.items():
        text = as_text(piece)
        rules = choose_rules(text.kind, text.text)
        if rules:
            jobs[index] = Job(text, rules)
    if jobs:
        _, found = search(semgrep, list(jobs.values()))
        outcomes.update(zip(jobs, found, strict=True))
    return outcomes


def _plan_jobs(path: Path, on_projection_path: bool, holds_requirements: bool, result: Scan) -> list[Job]:
    """The file's pieces that are worth searching. `result` records whether the file could be read."""
    try:
        pieces = read_pieces(path, holds_requirements=holds_requirements)
    except Unreadable as error:
        result.unsearched.append(Unsearched(path, str(error)))
        return []
    if pieces is None:
        return []
    result.searched.add(path)
    jobs = []
    for piece in pieces:
        is_projection_code = on_projection_path and piece.is_code and not piece.is_fragment
        if is_projection_code:
            result.projection_code.add(path)
        rules = choose_rules(piece.kind, piece.text, on_projection_path=is_projection_code)
        if rules:
            jobs.append(Job(piece, rules))
    # Only rule 5 can be judged from plain text.
    reasons = [piece.why_as_text for piece in pieces if piece.why_as_text]
    if on_projection_path and reasons:
        result.unsearched.append(Unsearched(path, reasons[0]))
    return jobs


def _extract_api(message: str) -> tuple[str, str]:
    """The API that a rule's message quotes, and the message with that tidied."""
    before, written, after = re.split(r"(?s)`(.*)`", message, maxsplit=1)
    api = " ".join(written.split())
    is_quoted_name = re.fullmatch(r"""(["'`])[\w.-]+\1""", api)
    api = api[1:-1] if is_quoted_name else api[:80]
    return api, f"{before}`{api}`{after}"
