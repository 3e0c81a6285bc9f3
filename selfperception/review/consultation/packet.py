"""All that is sent: gathered, redacted, and fitted into its budget."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from avatar_dsl.errors import InputError, Problem, printable
from avatar_dsl.syntax.files import FilePath, read_text
from selfperception.models.redaction import Redacted, Redactor, holds_secrets, without_values
from selfperception.review.consultation import digest
from selfperception.review.consultation.background import MAX_FIELD, OPEN_QUESTION, Background
from selfperception.review.consultation.committed import Committed
from selfperception.review.consultation.sections import (
    Section,
    fit_sections,
    format_left_out,
    format_section,
    split_lines,
    truncate,
)
from selfperception.review.consultation.uncommitted import Changes
from selfperception.review.transcripts.latest_events import Transcript

MIN_BUDGET = 2000
MAX_BUDGET = 2_000_000
MAX_QUESTIONS = 10
MAX_QUESTION = 2000
MAX_ATTACHMENTS = 50
MAX_ATTACHMENT = 10_000_000


@dataclass(frozen=True)
class Packet:
    text: Redacted
    questions: tuple[str, ...]
    left_out: tuple[str, ...]
    redactions: int


def check_questions(questions: Sequence[str]) -> list[str]:
    if isinstance(questions, str):
        questions = [questions]
    questions = list(questions or ())
    if len(questions) > MAX_QUESTIONS or not all(map(_is_question, questions)):
        problem = f"give at most {MAX_QUESTIONS} questions, each of 1 to {MAX_QUESTION:,} characters"
        raise InputError(Problem(problem))
    return list(dict.fromkeys(question.strip() for question in questions)) or [OPEN_QUESTION]


def _is_question(text: object) -> bool:
    return isinstance(text, str) and bool(text.strip()) and len(text) <= MAX_QUESTION


def read_attachments(
    paths: Iterable[FilePath], folder: Path, budget: int, redactor: Redactor
) -> tuple[dict[str, str], list[str]]:
    """Each one's text, and what is left out of them. Every problem is reported at once."""
    if isinstance(paths, str | Path):
        paths = [paths]
    paths = list(islice(paths or (), MAX_ATTACHMENTS + 1))
    if len(paths) > MAX_ATTACHMENTS:
        raise InputError(Problem(f"attach at most {MAX_ATTACHMENTS} files"))
    texts = {}
    left_out = []
    problems = []
    hint = "An attachment is a UTF-8 text file."
    for typed_path in map(str, paths):
        path = folder / typed_path
        name = printable(typed_path)
        try:
            if "\0" in typed_path or (path.exists() and not path.is_file()):
                raise InputError(Problem("it is not a regular file"))
            _, text = read_text(path, MAX_ATTACHMENT)
        except InputError as error:
            problems.append(Problem(f"cannot attach it: {error.problems[0].message}", hint, typed_path))
            continue
        except OSError as error:
            problems.append(Problem(f"cannot attach it: {error.strerror}", hint, typed_path))
            continue
        if holds_secrets(str(path)) or holds_secrets(str(path.resolve())):
            redactor.learn(text)
            text = without_values(text)
            left_out.append(f"the values in {name}: it is a file of secrets")
        if len(text) > 2 * budget:  # The rest cannot be sent, so it need not be searched.
            left_out.append(f"{name} after its first {2 * budget:,} of {len(text):,} characters")
            text = truncate(text, 2 * budget)
        texts[name] = text if text.strip() else "(It is empty.)"
    if problems:
        raise InputError(*problems)
    return texts, left_out


@dataclass(frozen=True)
class Work:
    """All that was gathered. None of it is redacted yet."""

    transcript: Transcript | None
    committed: Committed
    changes: Changes
    attachments: dict[str, str]
    background: Background
    left_out: list[str]

    @property
    def notes(self) -> list[str]:
        notes = self.left_out + self.committed.left_out + self.changes.left_out + self.background.left_out
        if self.transcript:
            notes += digest.describe_left_out(self.transcript)
        return notes


def assemble(questions: Sequence[str], work: Work, budget: int, redactor: Redactor) -> Packet:
    notes = work.notes
    rules = _rule_sections(work.background)
    files = _text_sections(work)
    clean = _redact_all(work, [*questions, *notes], rules + files, redactor)

    sections = [_fill(section, text, clean) for section, text in rules]
    sections += _decision_sections(work.background, clean)
    if work.transcript:
        sections += digest.build_sections(work.transcript, clean)
    sections += [_fill(section, text, clean) for section, text in files]

    asked = tuple(str(clean(question)) for question in questions)
    numbered = [f"question_{number}: {_on_one_line(text)}" for number, text in enumerate(asked, 1)]
    closing = format_section("Questions", numbered)
    notice_room = max(400, budget // 10)
    room = budget - len(closing) - notice_room
    if room < 0:
        raise InputError(Problem("the questions alone do not fit in the budget"))
    body, cuts = fit_sections([section for section in sections if section.entries], room)
    left_out = (*cuts, *map(clean, notes))
    text = body + format_left_out(left_out, notice_room) + closing
    return Packet(Redacted(text), asked, left_out, redactor.count)


def _redact_all(
    work: Work, texts: list[str], sections: list[tuple[Section, str]], redactor: Redactor
) -> digest.Clean:
    """Redacts all that may be sent in one go. The result raises for any text that was not among it."""
    texts = list(texts)
    for section, body in sections:
        texts += [section.title, body]
    for parts in work.background.settled + work.background.open:
        texts += parts
    if work.transcript:
        texts += digest.sendable_texts(work.transcript)
    texts = list(dict.fromkeys(texts))
    _learn_secrets(work, redactor)
    redacted = dict(zip(texts, redactor.all(texts), strict=True))
    return lambda text: redacted[text]


def _learn_secrets(work: Work, redactor: Redactor) -> None:
    if work.transcript:
        for text in digest.withheld_texts(work.transcript):
            redactor.learn(text)
    for text in work.changes.diffs.withheld + work.committed.diffs.withheld:
        redactor.learn(text)
    for diff in work.changes.diffs.searched + work.committed.diffs.searched:
        redactor.learn_removed(diff)


def _rule_sections(background: Background) -> list[tuple[Section, str]]:
    return [
        (Section("rules", f"The project's rules in {name}", []), text)
        for name, text in background.rules.items()
    ]


def _text_sections(work: Work) -> list[tuple[Section, str]]:
    """Each section that holds one text, still empty, with that text."""
    sections = [(Section("commits", work.committed.title, [], keeps_end=True), work.committed.messages)]
    for name, text in work.committed.diffs.texts.items():
        sections.append((Section("committed diffs", f"Diff of {name}", [], is_diff=True), text))
    sections.append((Section("status", "git status", []), work.changes.status))
    for name, text in work.changes.diffs.texts.items():
        sections.append((Section("uncommitted diffs", f"Diff of {name}", [], is_diff=True), text))
    for name, text in work.attachments.items():
        sections.append((Section("attachments", f"Attachment {name}", []), text))
    return sections


def _fill(section: Section, text: str, clean: digest.Clean) -> Section:
    return replace(section, title=clean(section.title), entries=split_lines(clean(text)), unit="lines")


def _decision_sections(background: Background, clean: digest.Clean) -> list[Section]:
    settled = [_decision_entry(parts, clean) for parts in background.settled]
    still_open = [_decision_entry(parts, clean) for parts in background.open]
    return [
        Section("decisions", "Settled decisions", settled, keeps_end=True),
        Section("decisions", "Decisions raised earlier and still open", still_open, keeps_end=True),
    ]


def _decision_entry(parts: Sequence[str], clean: digest.Clean) -> str:
    lines = []
    for part in parts:
        line = _on_one_line(clean(part))
        if len(line) > MAX_FIELD:
            line = f"{line[:MAX_FIELD]} […]"
        lines.append(line)
    return "- " + "\n    ".join(lines)


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
