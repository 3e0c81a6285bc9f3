"""All that is sent: gathered, redacted, and fitted into its budget."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from avatar_dsl.errors import InputError, Problem, printable, quoted
from avatar_dsl.syntax.files import FilePath, read_text
from selfperception.consultation import digest
from selfperception.consultation.digest import Section
from selfperception.consultation.repository import Changes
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

_LONG_LINE = 1000


@dataclass(frozen=True)
class Packet:
    text: Redacted
    questions: tuple[str, ...]
    left_out: tuple[str, ...]
    redactions: int


def questions_of(given: Sequence[str]) -> list[str]:
    questions = [given] if isinstance(given, str) else list(given)
    if len(questions) > MAX_QUESTIONS or not all(
        isinstance(one, str) and one.strip() and len(one) <= MAX_QUESTION for one in questions
    ):
        raise InputError(
            Problem(f"give at most {MAX_QUESTIONS} questions, each of 1 to {MAX_QUESTION:,} characters")
        )
    return list(dict.fromkeys(one.strip() for one in questions)) or [OPEN_QUESTION]


def attachments_of(
    paths: Sequence[FilePath], folder: Path, budget: int, redactor: Redactor
) -> tuple[dict[str, str], list[str]]:
    """Each one's text, and what is left out of them. Every fault is reported at once."""
    if isinstance(budget, bool) or not isinstance(budget, int) or not MIN_BUDGET <= budget <= MAX_BUDGET:
        raise InputError(
            Problem(f"{quoted(budget)} cannot be a budget", f"Give {MIN_BUDGET:,} to {MAX_BUDGET:,}.")
        )
    if len(paths) > MAX_ATTACHMENTS:
        raise InputError(Problem(f"attach at most {MAX_ATTACHMENTS} files"))
    texts, left_out, problems = {}, [], []
    for given in map(str, paths):
        path, name = folder / Path(given).expanduser(), printable(given)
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
    for text in digest.withheld_of(transcript) if transcript else ():
        redactor.learn(text)
    clean = dict(zip(raw, redactor.all(raw), strict=True)).__getitem__
    asked = tuple(str(clean(question)) for question in questions)
    numbered = [f"question_{n}: {' '.join(question.split())}" for n, question in enumerate(asked, 1)]
    closing = _shown("Questions", numbered)
    sections = digest.sections_of(transcript, clean) if transcript else []
    sections += [Section(group, clean(title), _lines(clean(text)), "lines") for group, title, text in files]
    notice_room = max(400, budget // 10)
    if budget - len(closing) - notice_room < 0:
        raise InputError(Problem("the questions alone do not fit in the budget"))
    body, cuts = _fitted([one for one in sections if one.entries], budget - len(closing) - notice_room)
    told = [*cuts, *map(clean, notes)]
    return Packet(Redacted(body + _notice(told, notice_room) + closing), asked, tuple(told), redactor.count)


def _lines(text: str) -> list[str]:
    """A very long line is folded, or one minified file would be sent whole or not at all."""
    lines = text.rstrip("\n").split("\n") if text.strip() else []
    return [line[at : at + _LONG_LINE] for line in lines for at in range(0, len(line) or 1, _LONG_LINE)]


def _shown(title: str, entries: Sequence[str]) -> str:
    """In a fence that is longer than any in the text, so the text cannot end its section."""
    body = "\n".join(entries)
    fence = "`" * max(3, 1 + max(map(len, re.findall(r"`+", body)), default=0))
    return f"## {title.replace('`', '')}\n{fence}\n{body}\n{fence}\n\n" if entries else ""


def _fitted(sections: Sequence[Section], room: int) -> tuple[str, list[str]]:
    needs = [len(_shown(one.title, one.entries)) for one in sections]
    groups = {
        one.group: [n for n, other in enumerate(sections) if other.group == one.group] for one in sections
    }
    rooms: dict[int, int] = {}
    totals = [sum(needs[n] for n in members) for members in groups.values()]
    for members, share in zip(groups.values(), _shares(totals, room), strict=True):
        rooms |= zip(members, _shares([needs[n] for n in members], share), strict=True)
    text, cuts, spare = "", [], 0
    for n, section in enumerate(sections):
        entries = section.entries[::-1] if section.keeps_end else section.entries
        left = rooms[n] + spare - (needs[n] - sum(len(entry) + 1 for entry in entries))
        count = 0
        while count < len(entries) and (left := left - len(entries[count]) - 1) >= 0:
            count += 1
        shown = _shown(section.title, entries[:count][::-1] if section.keeps_end else entries[:count])
        text, spare = text + shown, rooms[n] + spare - len(shown)
        if count < len(entries):
            end = "first" if section.keeps_end else "last"
            cuts.append(
                f"{section.title}: the {end} {len(entries) - count:,} of {len(entries):,} {section.unit}"
            )
    return text, cuts


def _shares(needs: Sequence[int], room: int) -> list[int]:
    """Equal, but what one does not need goes to the others."""
    shares = [0] * len(needs)
    for done, index in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        shares[index] = min(needs[index], room // (len(needs) - done))
        room -= shares[index]
    return shares


def _notice(told: Iterable[str], room: int) -> str:
    lines = [f"- {one}" for one in told]
    for count in range(len(lines), -1, -1):
        text = _shown("Left out", lines[:count] + [f"- and {len(lines) - count} more"] * (count < len(lines)))
        if len(text) <= room:
            break
    return text
