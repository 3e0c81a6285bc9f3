"""All that is sent: gathered, redacted, and fitted into its budget."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from avatar_dsl.syntax.files import FilePath, read_text
from avatar_errors import InputError, Problem, printable
from selfperception.consultation import digest
from selfperception.consultation.repository import Changes
from selfperception.consultation.sections import Section, fitted, lines_of, notice, shown
from selfperception.consultation.transcripts import Transcript
from selfperception.redaction import Redacted, Redactor, holds_secrets, without_values

BUDGET = 80_000
MIN_BUDGET = 2000
MAX_BUDGET = 2_000_000
MAX_QUESTIONS = 10
MAX_QUESTION = 2000
MAX_ATTACHMENTS = 50
MAX_ATTACHMENT = 10_000_000
OPEN_QUESTION = "What should the agent do next?"


@dataclass(frozen=True)
class Packet:
    text: Redacted
    questions: tuple[str, ...]
    left_out: tuple[str, ...]
    redactions: int


def questions_of(given: Sequence[str]) -> list[str]:
    questions = [given] if isinstance(given, str) else list(given or ())
    if len(questions) > MAX_QUESTIONS or not all(
        isinstance(one, str) and one.strip() and len(one) <= MAX_QUESTION for one in questions
    ):
        raise InputError(
            Problem(f"give at most {MAX_QUESTIONS} questions, each of 1 to {MAX_QUESTION:,} characters")
        )
    return list(dict.fromkeys(one.strip() for one in questions)) or [OPEN_QUESTION]


def attachments_of(
    given_paths: Iterable[FilePath], folder: Path, budget: int, redactor: Redactor
) -> tuple[dict[str, str], list[str]]:
    """Each one's text, and what is left out of them. Every fault is reported at once."""
    paths = (
        [given_paths]
        if isinstance(given_paths, str | Path)
        else list(islice(given_paths or (), MAX_ATTACHMENTS + 1))
    )
    if len(paths) > MAX_ATTACHMENTS:
        raise InputError(Problem(f"attach at most {MAX_ATTACHMENTS} files"))
    texts, left_out, problems = {}, [], []
    for given in map(str, paths):
        path, name = folder / given, printable(given)
        try:
            if "\0" in given or (path.exists() and not path.is_file()):
                raise InputError(Problem("it is not a regular file"))
            text = read_text(path, MAX_ATTACHMENT)[1]
        except (InputError, OSError) as error:
            why = error.problems[0].message if isinstance(error, InputError) else error.strerror
            problems.append(Problem(f"cannot attach it: {why}", "An attachment is a UTF-8 text file.", given))
            continue
        if holds_secrets(str(path)) or holds_secrets(str(path.resolve())):
            redactor.learn(text)
            text = without_values(text)
            left_out.append(f"the values in {name}: it is a file of secrets")
        if len(text) > 2 * budget:  # The rest cannot be sent, so it need not be searched.
            left_out.append(f"{name} after its first {2 * budget:,} of {len(text):,} characters")
            text = re.sub(r"(?<=\s)\S{1,4000}\Z", "", text[: 2 * budget])
        texts[name] = text if text.strip() else "(It is empty.)"
    if problems:
        raise InputError(*problems)
    return texts, left_out


def assemble(
    questions: Sequence[str],
    transcript: Transcript | None,
    changes: Changes,
    attachments: dict[str, str],
    left_out: Sequence[str],
    budget: int,
    redactor: Redactor,
) -> Packet:
    files = [("status", "git status", changes.status)]
    files += [("diff", f"Diff of {name}", text) for name, text in changes.diffs.items()]
    files += [("attachment", f"Attachment {name}", text) for name, text in attachments.items()]
    notes = [*left_out, *changes.left_out, *(digest.left_out_of(transcript) if transcript else ())]
    raw = [*questions, *notes, *(text for file in files for text in file[1:])]
    raw = list(dict.fromkeys([*raw, *(digest.texts_of(transcript) if transcript else ())]))
    for text in (*(digest.withheld_of(transcript) if transcript else ()), *changes.withheld):
        redactor.learn(text)
    clean = dict(zip(raw, redactor.all(raw), strict=True)).__getitem__
    asked = tuple(str(clean(question)) for question in questions)
    numbered = [f"question_{n}: {' '.join(question.split())}" for n, question in enumerate(asked, 1)]
    closing = shown("Questions", numbered)
    sections = digest.sections_of(transcript, clean) if transcript else []
    sections += [Section(group, clean(title), lines_of(clean(text)), "lines") for group, title, text in files]
    notice_room = max(400, budget // 10)
    if budget - len(closing) - notice_room < 0:
        raise InputError(Problem("the questions alone do not fit in the budget"))
    body, cuts = fitted([one for one in sections if one.entries], budget - len(closing) - notice_room)
    remarks = [*cuts, *map(clean, notes)]
    return Packet(
        Redacted(body + notice(remarks, notice_room) + closing), asked, tuple(remarks), redactor.count
    )
