"""Holding a workspace to its approved files, and noting what else changes in it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

from avatar_dsl.errors import InputError, Problem, printable
from selfperception.arguments import one_of
from selfperception.crew import file_changes, file_proposals, workspaces
from selfperception.crew.file_changes import FileChange
from selfperception.crew.host import CAPTAIN, open_store
from selfperception.crew.records import Drift, Proposal
from selfperception.crew.refusals import not_found
from selfperception.stack.layers import FILES, GUARDED, LESSONS
from selfperception.stack.parts import Part
from selfperception.stack.reading import Edit, Reading
from selfperception.store.database import Tx
from selfperception.store.location import Db, StoreError

MAX_CHARACTERS = 200_000  # Of a file that the Captain is to read and approve.

GUARDED_FILES = [name for name, layer in FILES.items() if layer in GUARDED]

Guarded = dict[str, tuple[str, Proposal | None]]  # Each file's approved text and its latest proposal.


@dataclass(frozen=True)
class Changes:
    drift: list[Drift]
    proposals: list[Proposal]  # The open ones.
    changes: list[FileChange]  # To the free layers, newest first.


class Guard:
    """One workspace's place in the store."""

    def __init__(self, db: Db, path: Path) -> None:
        self.store, self._path = open_store(db), path

    def protect(self, reading: Reading) -> bool:
        """Whether it was not protected before. If it was, nothing is approved by this."""
        place = self.store.location
        if not place.url and (not place.path or place.path.resolve().is_relative_to(self._path.resolve())):
            hint = "Name one with --db that the agent cannot write."
            raise InputError(Problem(f"the store must be outside the workspace, and is {place}", hint))
        with self.store.write(CAPTAIN) as tx:
            if workspaces.find(tx, self._path):
                return False
            unfit = {name: _unfit(reading, name) for name in GUARDED_FILES}
            if any(unfit.values()):
                raise InputError(*(Problem(why, source=name) for name, why in unfit.items() if why))
            if not any(map(reading.text, GUARDED_FILES)):
                raise InputError(Problem(f"there is nothing to protect: no {' or '.join(GUARDED_FILES)}"))
            number = workspaces.add(tx, self._path, {name: reading.text(name) for name in GUARDED_FILES})
            file_changes.start(tx, number, _free_texts(reading))
        return True

    def is_protected(self) -> bool:
        with self.store.read() as tx:
            return workspaces.find(tx, self._path) is not None

    def release(self) -> None:
        with self.store.erase(CAPTAIN) as tx:
            workspaces.remove(tx, self._number(tx))

    def approved(self, file: str) -> str:
        with self.store.read() as tx:
            return workspaces.approved(tx, self._number(tx))[one_of(GUARDED_FILES, file, "protected file")]

    def changes(self, limit: int) -> Changes:
        with self.store.read() as tx:
            number = self._number(tx)
            waiting = file_proposals.of_workspace(tx, number)
            return Changes(workspaces.drifts(tx, number), waiting, file_changes.latest(tx, number, limit))

    def held(self, read: Callable[[], Reading], reopen: bool) -> Reading:
        """The reading with the approved text in place of the disk's. What differs is recorded on the way."""
        reading = read()
        with self.store.read() as tx:
            number = workspaces.find(tx, self._path)
            if number is None:
                return reading
            guarded = _guarded(tx, number, reading)
            as_approved = _as_approved(guarded, reading)
            if not _unrecorded(guarded, reading, reopen) and not _changed(tx, number, reading):
                return as_approved
        try:
            with self.store.write(workspaces.subject(number)) as tx:
                if workspaces.find(tx, self._path) != number:
                    return as_approved
                # Again, now that it is our turn: an older reading would undo a newer one's record.
                reading = read()
                for name, text in _unrecorded(_guarded(tx, number, reading), reading, reopen).items():
                    file_proposals.follow_file(tx, number, name, text)
                file_changes.record(tx, number, _changed(tx, number, reading))
                file_changes.forget(tx, number, _past_notes(tx, number, reading))
                return _as_approved(_guarded(tx, number, reading), reading)
        except StoreError as error:  # A host may be given a store that it can only read.
            return replace(as_approved, unrecorded=str(error))

    def _number(self, tx: Tx) -> int:
        number = workspaces.find(tx, self._path)
        if number is None:
            raise not_found("protected workspace at", str(self._path))
        return number


def _unfit(reading: Reading, name: str) -> str | None:
    if name in reading.unread:
        return next(one.what for one in reading.refused if one.source.lower() == name.lower())
    if sum(part.kind == name for part in reading.parts) > 1:
        return "refused: there are two, with names in different letter case"
    if len(reading.text(name)) > MAX_CHARACTERS:
        return f"refused: a protected file has at most {MAX_CHARACTERS:,} characters"
    return None


def _guarded(tx: Tx, number: int, reading: Reading) -> Guarded:
    return {
        name: (text, file_proposals.latest_for_file(tx, number, name))
        for name, text in workspaces.approved(tx, number).items()
        if FILES[name] in reading.layers
    }


def _unrecorded(guarded: Guarded, reading: Reading, reopen: bool) -> dict[str, str]:
    """The guarded files whose latest proposal does not stand for what is on disk."""
    texts = {}
    for name, (approved, last) in guarded.items():
        if not _unfit(reading, name):
            text = reading.text(name)
            is_open = last is not None and last.status == "open"
            if text == approved:
                is_behind = is_open
            else:
                is_behind = not _stands_for(last, approved, text) or (reopen and not is_open)
            if is_behind:
                texts[name] = text
    return texts


def _stands_for(proposal: Proposal | None, approved: str, text: str) -> bool:
    return (
        proposal is not None
        and proposal.status in ("open", "rejected", "returned")
        and (proposal.changes[0].before, proposal.changes[0].after) == (approved, text)
    )


def _as_approved(guarded: Guarded, reading: Reading) -> Reading:
    parts, edits = [], []
    for name in GUARDED_FILES:  # In load order.
        if name not in guarded:
            continue
        approved, last = guarded[name]
        parts.append(Part(FILES[name], name, name, approved))
        if why := _unfit(reading, name):
            edits.append(Edit(name, f"the file on disk is {why}"))
        elif reading.text(name) != approved:
            if last is None or not _stands_for(last, approved, reading.text(name)):
                edits.append(Edit(name, "the edit is not yet a proposal"))
            elif last.status == "open":
                edits.append(Edit(name, f"proposal {last.id} waits for the Captain"))
            else:
                edits.append(Edit(name, f"the Captain {last.status} proposal {last.id}", last.note, True))
    return replace(
        reading,
        parts=parts + [part for part in reading.parts if part.layer not in GUARDED],
        refused=[one for one in reading.refused if one.layer not in GUARDED],
        is_protected=True,
        edits=edits,
    )


def _free_texts(reading: Reading) -> dict[str, str]:
    return {
        printable(part.name): part.text for part in reading.parts if part.layer not in GUARDED and part.text
    }


def _changed(tx: Tx, number: int, reading: Reading) -> dict[str, str]:
    """The free files that are not as they were last seen. One that is gone has no text."""
    texts, seen = _free_texts(reading), file_changes.seen(tx, number)
    kinds = {name.lower(): (name, layer) for name, layer in FILES.items()} | {
        "skills": ("skills", "capability"),
        LESSONS: ("lessons", "memory"),
    }
    days = tuple(str(reading.today - timedelta(back)) for back in (0, 1))
    for name in seen.keys() - texts.keys():
        kind, layer = kinds.get(name.lower(), ("note", "memory"))
        is_due = kind != "note" or name.partition("/")[2].startswith(days)
        # The skills are one list, which a skill that cannot be read has left.
        if is_due and layer in reading.layers and kind not in reading.unread - {"skills"}:
            texts[name] = ""
    return {name: text for name, text in texts.items() if seen.get(name) != file_changes.digest(text)}


def _past_notes(tx: Tx, number: int, reading: Reading) -> list[str]:
    yesterday = str(reading.today - timedelta(1))
    return [name for name in file_changes.seen(tx, number) if "" < name.partition("/")[2] < yesterday]
