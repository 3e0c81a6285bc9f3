"""The violations in a set of files, before any exception is applied."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from avatar_safety.engine import Outcome, find_semgrep, search
from avatar_safety.pieces import Unreadable, pieces_of
from avatar_safety.pieces.piece import Piece, as_text
from avatar_safety.report import Finding, Unsearched
from avatar_safety.ruleset import EVERYWHERE, mentioned, semgrep_rules


@dataclass
class Scan:
    semgrep_version: str = ""
    searched: set[Path] = field(default_factory=set)
    projection_code: set[Path] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    unsearched: list[Unsearched] = field(default_factory=list)


def scan(files: Iterable[Path], projection: Collection[Path]) -> Scan:
    semgrep, result = find_semgrep(), Scan()
    staged = [(path, piece) for path in files for piece in _worth_searching(path, path in projection, result)]
    rules = [
        rule for rule in semgrep_rules() if result.projection_code or rule["metadata"]["rule"] == EVERYWHERE
    ]
    numbers = {rule["id"]: rule["metadata"]["rule"] for rule in rules}
    result.semgrep_version, outcomes = search(semgrep, rules, [piece for _, piece in staged])
    # semgrep drops matches near a syntax error, so such a piece of code is searched again as plain text.
    broken = {
        n: as_text(piece) for n, (_, piece) in enumerate(staged) if piece.is_code and outcomes[n].problems
    }
    again = search(semgrep, rules, list(broken.values()))[1] if broken else []
    stand_ins = dict(zip(broken, again, strict=True))
    found: dict[tuple[Path, int, int, str], Finding] = {}

    def take(path: Path, outcome: Outcome, why_as_text: str | None) -> None:
        for line, check, message in outcome.matches:
            if numbers[check] == EVERYWHERE or path in projection:
                api, message = _named(message)
                if why_as_text:
                    message += f" This was searched as plain text, because {why_as_text}."
                key = path, line, numbers[check], api.lower() if numbers[check] == EVERYWHERE else ""
                found.setdefault(key, Finding(path, line, check, message, numbers[check], api))

    for n, ((path, piece), outcome) in enumerate(zip(staged, outcomes, strict=True)):
        take(path, outcome, piece.why_as_text)
        problems = outcome.problems
        if n in stand_ins:
            take(path, stand_ins[n], problems[0])
            problems = problems if path in projection else stand_ins[n].problems
        result.unsearched += [Unsearched(path, problem) for problem in problems[:1]]
    result.findings = sorted(found.values())
    return result


def _worth_searching(path: Path, on_projection_path: bool, result: Scan) -> list[Piece]:
    try:
        pieces = pieces_of(path)
    except Unreadable as error:
        result.unsearched.append(Unsearched(path, str(error)))
        return []
    if pieces is None:
        return []
    result.searched.add(path)
    wanted = [piece for piece in pieces if piece.kind == "permissions" or mentioned(piece.text)]
    if not on_projection_path:
        return wanted
    # Only rule 5 can be judged from plain text.
    result.unsearched += [Unsearched(path, piece.why_as_text) for piece in pieces if piece.why_as_text][:1]
    if code := [piece for piece in pieces if piece.is_code and not piece.is_fragment]:
        result.projection_code.add(path)
    return code + [piece for piece in wanted if piece not in code]


def _named(message: str) -> tuple[str, str]:
    """The API that a rule's message quotes, and the message with that tidied."""
    before, written, after = re.split(r"(?s)`(.*)`", message, maxsplit=1)
    api = " ".join(written.split())
    api = api[1:-1] if re.fullmatch(r"""(["'`])[\w.-]+\1""", api) else api[:80]
    return api, f"{before}`{api}`{after}"
