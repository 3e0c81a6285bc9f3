"""Holding a workspace to its approved files, and noting what else changes in it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from avatar_dsl.errors import InputError, Problem, printable
from selfperception.crew import file_changes, proposals, workspaces
from selfperception.crew.records import Proposal
from selfperception.stack.layers import FILES, GUARDED, LESSONS
from selfperception.stack.parts import Part
from selfperception.stack.reading import Edit, Reading
from selfperception.store.database import Store, Tx
from selfperception.store.location import StoreError

MAX_CHARACTERS = 200_000  # Of a file that the Captain is to read and approve.

GUARDED_FILES = [name for name, layer in FILES.items() if layer in GUARDED]


def protect(store: Store, path: Path, reading: Reading) -> bool:
    """Whether it was not protected before. If it was, nothing is approved by this."""
    if store.location.url is None and (
        store.location.path is None or store.location.path.resolve().is_relative_to(path.resolve())
    ):
        hint = "Name one with --db that the agent cannot write."
        raise InputError(Problem(f"the store must be outside the workspace, and is {store.location}", hint))
    with store.write("captain") as tx:
        if workspaces.find(tx, path):
            return False
        if problems := [
            Problem(why, source=name) for name in GUARDED_FILES if (why := _unfit(reading, name))
        ]:
            raise InputError(*problems)
        if not any(map(reading.text, GUARDED_FILES)):
            raise InputError(Problem(f"there is nothing to protect: it has no {' or '.join(GUARDED_FILES)}"))
        number = workspaces.add(tx, path, {name: reading.text(name) for name in GUARDED_FILES})
        file_changes.start(tx, number, _free_texts(reading))
    return True


def held(store: Store, path: Path, read: Callable[[], Reading], reopen: bool = False) -> Reading:
    """The reading with the approved text in place of the disk's. What differs is recorded on the way."""
    reading = read()
    with store.read() as tx:
        number = workspaces.find(tx, path)
        if number is None:
            return reading
        is_recorded = (
            not reopen and not _unrecorded(tx, number, reading) and not _changed(tx, number, reading)
        )
        as_approved = _as_approved(tx, number, reading)
    if is_recorded:
        return as_approved
    try:
        with store.write(workspaces.subject(number)) as tx:
            if workspaces.find(tx, path) != number:
                return as_approved
            reading = (
                read()
            )  # Again, now that it is our turn: an older reading would undo a newer one's record.
            for name, text in _unrecorded(tx, number, reading, reopen).items():
                proposals.follow_file(tx, number, name, text)
            file_changes.record(tx, number, _changed(tx, number, reading))
            file_changes.forget(tx, number, _past_notes(tx, number, reading))
            return _as_approved(tx, number, reading)
    except StoreError as error:  # A host may be given a store that it can only read.
        return replace(as_approved, unrecorded=str(error))


def _unfit(reading: Reading, name: str) -> str | None:
    if name in reading.unread:
        return next(one.what for one in reading.refused if one.source.lower() == name.lower())
    if sum(part.kind == name for part in reading.parts) > 1:
        return "refused: there are two, with names in different letter case"
    if len(reading.text(name)) > MAX_CHARACTERS:
        return f"refused: a protected file has at most {MAX_CHARACTERS:,} characters"
    return None


def _unrecorded(tx: Tx, number: int, reading: Reading, reopen: bool = False) -> dict[str, str]:
    """The guarded files whose latest proposal does not stand for what is on disk."""
    texts = {}
    for name, approved in workspaces.approved(tx, number).items():
        if FILES[name] in reading.layers and not _unfit(reading, name):
            text, last = reading.text(name), proposals.latest_for_file(tx, number, name)
            is_open = last is not None and last.status == "open"
            if (
                is_open
                if text == approved
                else not _stands_for(last, approved, text) or (reopen and not is_open)
            ):
                texts[name] = text
    return texts


def _stands_for(proposal: Proposal | None, approved: str, text: str) -> bool:
    return (
        proposal is not None
        and proposal.status in ("open", "rejected", "returned")
        and (proposal.changes[0].before, proposal.changes[0].after) == (approved, text)
    )


def _as_approved(tx: Tx, number: int, reading: Reading) -> Reading:
    parts, edits, approved = [], [], workspaces.approved(tx, number)
    for name in GUARDED_FILES:
        if FILES[name] not in reading.layers:
            continue
        parts.append(Part(FILES[name], name, name, approved[name]))
        if why := _unfit(reading, name):
            edits.append(Edit(name, f"the file on disk is {why}"))
        elif reading.text(name) != approved[name]:
            last = proposals.latest_for_file(tx, number, name)
            if last is None or not _stands_for(last, approved[name], reading.text(name)):
                edits.append(Edit(name, "the edit is not yet a proposal"))
            elif last.status == "open":
                edits.append(Edit(name, f"proposal {last.id} waits for the Captain"))
            else:
                edits.append(Edit(name, f"the Captain {last.status} proposal {last.id}", last.note))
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
        if is_due and layer in reading.layers and kind not in reading.unread:
            texts[name] = ""
    return {name: text for name, text in texts.items() if seen.get(name) != file_changes.digest(text)}


def _past_notes(tx: Tx, number: int, reading: Reading) -> list[str]:
    yesterday = str(reading.today - timedelta(1))
    return [name for name in file_changes.seen(tx, number) if "" < name.partition("/")[2] < yesterday]
