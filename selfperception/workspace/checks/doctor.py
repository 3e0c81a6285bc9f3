"""What is wrong with a workspace, how that shows in the agent, and what mends it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from avatar_dsl.kinds import with_article
from selfperception.workspace.checks.placeholders import is_empty, placeholders
from selfperception.workspace.checks.remarks import Remark, make_remarks
from selfperception.workspace.files.claude_files import claude_files
from selfperception.workspace.files.folder import NOTE, Folder
from selfperception.workspace.files.places import Unusable
from selfperception.workspace.files.skill_files import TOO_DEEP
from selfperception.workspace.files.tree import LEADS_OUT
from selfperception.workspace.identity.kinds import kind_by_creature
from selfperception.workspace.layers import FILES, GUARDED, LAYERS, OPTIONAL, PRIVATE, SETTINGS, Layer
from selfperception.workspace.markers import label
from selfperception.workspace.parts import LeftOut, Part
from selfperception.workspace.stack.building import Stack
from selfperception.workspace.stack.reading import Edit, Reading

Kind = Literal["missing", "empty", "placeholders", "stale", "cut", "refused", "unapproved", "mismatch"]

# The days after which a layer that nothing has touched is stale.
PACE: dict[Layer, int] = {
    "identity": 365,
    "relationship": 90,
    "boundaries": 365,
    "capability": 180,
    "memory": 14,
}

_WITHOUT: dict[Layer, str] = {
    "identity": "The agent answers as a generic assistant, and its manner shifts between sessions.",
    "relationship": "The agent asks again what its user has told it, and misjudges tone and time.",
    "boundaries": "The agent acts where it should ask, or breaks a rule that you thought it had.",
    "capability": "The agent says that it cannot do what it can, or makes up commands.",
    "memory": "The agent forgets decisions and repeats mistakes.",
    "topology": "The agent does not know where it is, or who is listening.",
}
_FIX_BY_REFUSAL = {
    LEADS_OUT: "Move the file into the workspace, or name its folder with --allow.",
    TOO_DEEP: "Move its folder up.",
}
_UNFILLED = ("placeholders", "empty")
_SHOULD_HOLD = {
    "IDENTITY.md": "the agent's name and what it is",
    "SOUL.md": "the agent's values and manner",
    "USER.md": "who the user is and what they prefer",
    "AGENTS.md": "what the agent must, may and must not do",
    "TOOLS.md": "notes on the tools that it has here",
    "MEMORY.md": "what should outlast a day",
}


@dataclass(frozen=True)
class StackProblem:
    layer: Layer
    source: str
    kind: Kind
    detail: str
    symptom: str
    fix: str


@dataclass(frozen=True)
class LayerState:
    layer: Layer
    state: str  # "ok", or the kinds of its problems.
    characters: int
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Diagnosis:
    layers: tuple[LayerState, ...]
    faults: tuple[StackProblem, ...]
    characters: int
    budget: int
    is_protected: bool
    remarks: tuple[Remark, ...] = ()  # What is worth knowing, and is no problem.


def diagnose(
    folder: Folder, reading: Reading, stack: Stack, budget: int, now: datetime, avatar_kind: str | None
) -> Diagnosis:
    problems = [
        *_unwritten(folder, reading),
        *_stale(folder, reading, now),
        *map(_left_out_problem, stack.left_out),
        *map(_edit_problem, reading.edits),
        *_mismatched(reading, avatar_kind),
    ]
    remarks = make_remarks(folder, reading)
    waiting = [problem for problem in problems if _is_mended_by_first_run(problem)]
    if waiting and folder.called("BOOTSTRAP.md"):
        problems = [problem for problem in problems if problem not in waiting]
        detail = "Not filled in yet. BOOTSTRAP.md shows that the agent's first run is still to come."
        remarks.append(Remark(detail, tuple(problem.source for problem in waiting)))
    problems.sort(key=lambda problem: LAYERS.index(problem.layer))
    states = tuple(_layer_state(layer, reading, stack, problems) for layer in LAYERS)
    return Diagnosis(states, tuple(problems), len(stack.text), budget, reading.is_protected, tuple(remarks))


def _is_mended_by_first_run(problem: StackProblem) -> bool:
    """OpenClaw's first run fills in these two files, and then deletes BOOTSTRAP.md."""
    return problem.kind in _UNFILLED and problem.source in ("IDENTITY.md", "USER.md")


def _layer_state(layer: Layer, reading: Reading, stack: Stack, problems: list[StackProblem]) -> LayerState:
    parts = [part for part in reading.parts if part.layer == layer and part.text]
    kinds = ", ".join(dict.fromkeys(problem.kind for problem in problems if problem.layer == layer))
    size = sum(len(part.text) for part in parts)
    if layer == "topology":
        size = len(stack.tail)
    return LayerState(layer, kinds or "ok", size, tuple(map(_source_name, parts)))


def _source_name(part: Part) -> str:
    if part.items:
        return f"{part.kind} ({len(part.items)})"
    return label(part.name)


def _problem(layer: Layer, source: str, kind: Kind, detail: str, fix: str) -> StackProblem:
    """A problem that shows in the agent as if the layer were missing."""
    return StackProblem(layer, source, kind, detail, _WITHOUT[layer], fix)


def _unwritten(folder: Folder, reading: Reading) -> Iterator[StackProblem]:
    for path in reading.absent:
        fix = f"Make it, or take it out of {SETTINGS}."
        yield _problem(reading.added[path], label(path), "missing", "there is no such file", fix)
    is_for_claude = bool(claude_files(folder))  # Such a repository needs none of the standard files.
    edited_files = {edit.file for edit in reading.edits}
    for kind, layer in FILES.items():
        parts = [part for part in reading.parts if part.kind == kind]
        fix = f"Write in it {_SHOULD_HOLD[kind]}."
        if not any(part.text for part in parts) and not folder.called(kind):
            if kind not in OPTIONAL and not is_for_claude:
                yield _problem(layer, kind, "missing", "there is no such file", f"Make it. {fix}")
        elif not parts and layer in PRIVATE and kind not in reading.unread:
            detail = "it is another name for a file of another layer"
            yield _problem(layer, kind, "empty", detail, "Make it a file of its own.")
        elif kind not in edited_files:
            for part in parts:
                yield from _unfilled(part, fix)


def _unfilled(part: Part, fix_if_empty: str) -> Iterator[StackProblem]:
    if is_empty(part) and part.kind not in OPTIONAL:
        yield _problem(part.layer, label(part.name), "empty", "it says nothing", fix_if_empty)
        return
    lines = placeholders(part)
    if not lines:
        return
    numbers = [str(number) for number, _ in lines[:10]]
    if len(lines) > len(numbers):
        numbers.append("…")
    noun = "line" if len(lines) == 1 else "lines"
    _, example = lines[0]
    detail = f"{noun} {', '.join(numbers)}, as in: {label(example[:80])}"
    symptom = "The agent takes the template's words for facts, or asks to be set up."
    fix = "Fill in or delete them."
    yield StackProblem(part.layer, label(part.name), "placeholders", detail, symptom, fix)


def _stale(folder: Folder, reading: Reading, now: datetime) -> Iterator[StackProblem]:
    """It goes by the files' times, so a fresh checkout resets it."""
    for layer, pace in PACE.items():
        statuses = [file.place.status for file in reading.found if file.layer == layer and file.place.status]
        ages = [int(now.timestamp() - status.st_mtime) // 86_400 for status in statuses]
        if layer == "memory":
            ages += [(now.date() - day).days for day in _note_days(folder) if day <= now.date()]
        if ages and min(ages) > pace:
            detail = f"it last changed {min(ages):,} days ago, and its pace is {pace} days"
            fix = "Read it through, and save it if it still holds."
            if layer == "memory":
                fix = "Check that the agent can write there, as with `stack remember`."
            yield StackProblem(layer, layer, "stale", detail, "The agent acts on what is no longer so.", fix)


def _mismatched(reading: Reading, avatar_kind: str | None) -> Iterator[StackProblem]:
    """An emoji is only a signature, so only a Creature line counts."""
    named = kind_by_creature(reading.text("IDENTITY.md"))
    if named and avatar_kind and named.kind != avatar_kind:
        creature = with_article(named.kind)
        detail = f"{named.reason}, which is {creature}, but the avatar is {with_article(avatar_kind)}"
        symptom = "The agent describes itself as one thing and then as the other."
        fix = f"Change that line, or give the avatar `body.kind: {named.kind}`."
        yield StackProblem("identity", "IDENTITY.md", "mismatch", detail, symptom, fix)


def _note_days(folder: Folder) -> Iterator[date]:
    for place in folder.note_folders:
        with suppress(Unusable):  # That is reported as a separate problem.
            for note in filter(None, map(NOTE.fullmatch, folder.listed(place))):
                with suppress(ValueError):
                    yield date.fromisoformat(note[1])


def _left_out_problem(gap: LeftOut) -> StackProblem:
    detail = str(gap).removeprefix(f"{gap.source}: ").removeprefix("refused: ")
    if gap.cause == "refused":
        fix = _FIX_BY_REFUSAL.get(detail, "Mend the file, or take it away.")
        return _problem(gap.layer, gap.source, "refused", detail, fix)
    if gap.cause != "budget":
        fix = "Shorten it."
    elif gap.layer in GUARDED:
        fix = "Shorten it, or raise --budget."
    else:
        fix = "Shorten it or a longer file, or raise --budget."
    return _problem(gap.layer, gap.source, "cut", detail, fix)


def _edit_problem(edit: Edit) -> StackProblem:
    symptom = "The agent follows the approved text, so the edit seems to do nothing."
    advice = "Have the edit approved"
    if edit.is_decided:
        advice = "Reopen it with `stack changes WORKSPACE --reopen`"
    fix = f"{advice}, or put the approved text back with `stack restore WORKSPACE`."
    detail = f"it changed without approval: {edit.state}"
    return StackProblem(edit.layer, label(edit.file), "unapproved", detail, symptom, fix)
