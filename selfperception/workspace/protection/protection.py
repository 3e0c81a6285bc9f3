"""Holding a workspace to its approved files, and noting what else changes in it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from avatar_dsl.errors import InputError, Problem
from selfperception.arguments import validate_choice
from selfperception.crew.audit import CAPTAIN
from selfperception.crew.governance.startup import open_store
from selfperception.crew.protected_files import file_changes, file_proposals, workspaces
from selfperception.crew.protected_files.file_changes import FileChange
from selfperception.crew.records import Drift, Proposal
from selfperception.crew.refusals import not_found
from selfperception.crew.store.location import Db, StoreError, locate
from selfperception.workspace.files.folder import Folder
from selfperception.workspace.layers import FILES, GUARDED, SETTINGS, Layer
from selfperception.workspace.memory.forgotten_text import ForgottenText
from selfperception.workspace.parts import Part
from selfperception.workspace.protection import marker_file, recording, records, stored_copies
from selfperception.workspace.protection.recording import (
    Plan,
    StoredWorkspace,
    describes_edit,
    guarded_files,
    unfit,
    unprotected_texts,
)
from selfperception.workspace.protection.records import Record
from selfperception.workspace.stack.reading import Edit, Reading

BUILD_WAIT = 0.5  # Seconds that a build waits for another writer. A later build records what it could not.
BUILD_TRIES = 3
CAPTAIN_TRIES = 20


@dataclass(frozen=True)
class WorkspaceChanges:
    drift: list[Drift]
    proposals: list[Proposal]  # The open ones.
    changes: list[FileChange]  # To the unprotected layers, newest first.


class Protection:
    """Reads and writes one workspace's approved files and changes in the store."""

    def __init__(self, db: Db, path: Path, *, may_create: bool = False) -> None:
        """With `may_create`, the default store is made if it is missing. One that was named must exist."""
        self._path = path
        self.store = open_store(db, create=may_create and locate(db).is_default)
        if self.store.was_created and self.store.location.is_default:
            logging.getLogger("selfperception").warning("made a store at %s", self.store.location)

    def protect(self, reading: Reading) -> bool:
        """Whether it was not protected before. If it was, nothing is approved by this."""
        place = self.store.location
        if not place.url and (not place.path or place.path.resolve().is_relative_to(self._path.resolve())):
            hint = "Name one with --db that the agent cannot write."
            raise InputError(Problem(f"the store must be outside the workspace, and is {place}", hint))
        record = self.find()
        is_new = record is None and self._add(reading)
        if record and record.is_elsewhere and not record.is_copy:
            paths = workspaces.resolve_paths(self._path)
            with self.store.write(CAPTAIN) as tx:
                workspaces.move(tx, record.number, paths)
        marker_file.write(self._path, self._require().marker)
        return is_new

    def find(self) -> Record | None:
        """None if the workspace is not protected. Raises `InputError` if it is, but not by this store."""
        return records.find_record(self.store, self._path)

    def find_and_mark(self) -> Record | None:
        record = self.find()
        if record:
            records.keep_marked(self._path, record)
        return record

    def refuse_moved_without_marker(self, folder: Folder) -> None:
        records.refuse_moved_without_marker(self.store, folder)

    def release(self) -> None:
        """A copy only loses its marker, and the original stays protected."""
        record = self._require()
        marker_file.remove(self._path)  # First, so that nothing is erased if it cannot be removed.
        if not record.is_copy:
            with self.store.erase(CAPTAIN) as tx:
                workspaces.remove(tx, record.number)
            marker_file.remove(self._path)  # A build may have written it again meanwhile.

    def approved(self, file: str) -> str:
        texts = self.approved_texts()
        names = list(texts)
        if file not in names:
            file = validate_choice(names, file, "protected file")
        return texts[file]

    def approved_texts(self) -> dict[str, str]:
        number = self._require().number
        with self.store.read() as tx:
            return workspaces.approved(tx, number)

    def approved_settings(self) -> str | None:
        """The approved text of self-model.toml, or None if the workspace is not protected."""
        record = self.find_and_mark()
        if record is None:
            return None
        with self.store.read() as tx:
            return workspaces.approved(tx, record.number).get(SETTINGS, "")

    def changes(self, limit: int) -> WorkspaceChanges:
        number = self._require().number
        with self.store.read() as tx:
            waiting = file_proposals.of_workspace(tx, number)
            return WorkspaceChanges(
                workspaces.drifts(tx, number), waiting, file_changes.latest(tx, number, limit)
            )

    def erase_copies(
        self, text: ForgottenText, by_file: Mapping[str, ForgottenText], changed_file: str | None
    ) -> list[str]:
        """See `stored_copies.erase`."""
        record = self.find()
        number = record.number if record else None
        root = Path(workspaces.resolve_paths(self._path).real)
        return stored_copies.erase(
            self.store, number, root, stored_copies.Erasure(text, by_file), changed_file
        )

    def held(
        self, read: Callable[[str | None], Reading], *, by_captain: bool = False, reopen: bool = False
    ) -> Reading:
        """The reading with the approved text in place of the disk's. What differs is recorded on the way.

        `read` is given the approved settings, or None if the workspace is not protected.

        With `by_captain`, the hourly limits do not apply, and it waits as long as any write does.
        If a change cannot be recorded, a later call records the file as it is by then.
        """
        record = self.find_and_mark()
        if record is None:
            return read(None)
        tries = BUILD_TRIES
        wait: float | None = BUILD_WAIT
        if by_captain:
            tries = CAPTAIN_TRIES
            wait = None
        for _ in range(tries):
            # The store is read before the folder. If the store is still the same at the write, then no one
            # has recorded a newer reading, which this one would undo.
            with self.store.read() as tx:
                is_released = workspaces.created_at(tx, record.number) is None
                stored = recording.load(tx, record.number)
            if is_released:
                return read(None)
            reading = read(stored.approved_text(SETTINGS))
            as_approved = _as_approved(stored, reading)
            if record.is_copy:  # Two folders would keep replacing each other's proposals.
                why = f"this folder is a copy of {record.path}, and only that one's changes are recorded"
                return replace(as_approved, notes=[], unrecorded=why)
            try:
                plan = recording.prepare(
                    self.store, stored, reading, reopen=reopen, is_limited=not by_captain
                )
                if plan.edits or plan.changes or plan.disk:
                    written = self._write(plan, wait)
                    if written is None:
                        continue
                    as_approved = _as_approved(written, reading)
                return replace(as_approved, unrecorded=plan.refusal(self.store))
            except StoreError as error:  # It is busy, or the host was given a store that it can only read.
                return replace(as_approved, unrecorded=str(error))
        return replace(as_approved, unrecorded="others kept recording changes to this workspace meanwhile")

    def mark_shown(self, proposal_ids: Sequence[int]) -> list[str]:
        """Keep their notes out of later stacks. Gives a warning if the store does not take that."""
        try:
            with self.store.write("", wait=BUILD_WAIT) as tx:
                file_proposals.mark_notes_shown(tx, proposal_ids)
        except StoreError as error:
            return [f"the Captain's note will be shown again: {error}"]
        return []

    def _write(self, plan: Plan, wait: float | None) -> StoredWorkspace | None:
        """What the store holds afterwards, or None if the plan is out of date and nothing was written."""
        number = plan.stored.number
        with self.store.write(workspaces.subject(number), wait=wait) as tx:
            if recording.load(tx, number) != plan.stored:
                return None
            plan.write(tx)
            return recording.load(tx, number)

    def _add(self, reading: Reading) -> bool:
        """False if another process has just protected it."""
        names = guarded_files(reading)
        reasons = {name: unfit(reading, name) for name in names}
        if any(reasons.values()):
            raise InputError(*(Problem(why, source=name) for name, why in reasons.items() if why))
        texts = {name: reading.text(name) for name in names if name in FILES or reading.text(name)}
        if not any(texts.values()):
            raise InputError(Problem(f"there is nothing to protect: no {' or '.join(texts)}"))
        versions = [file_changes.version(name, text) for name, text in unprotected_texts(reading).items()]
        paths = workspaces.resolve_paths(self._path)
        with self.store.write(CAPTAIN) as tx:
            if workspaces.find(tx, paths):
                return False
            file_changes.start(tx, workspaces.add(tx, paths, texts), versions)
        return True

    def _require(self) -> Record:
        record = self.find()
        if record is None:
            raise not_found("protected workspace at", str(self._path))
        return record


def _as_approved(stored: StoredWorkspace, reading: Reading) -> Reading:
    parts = []
    edits = []
    for name, layer in guarded_files(reading, stored.guarded).items():
        approved = stored.approved_text(name)
        if name in FILES or (approved and name != SETTINGS):
            parts.append(Part(layer, name, name, approved))
        edit = _find_edit(stored, reading, name, layer)
        if edit:
            edits.append(edit)
    return replace(
        reading,
        parts=parts + [part for part in reading.parts if part.layer not in GUARDED],
        refused=[gap for gap in reading.refused if gap.layer not in GUARDED],
        absent=[path for path in reading.absent if not stored.approved_text(path)],
        is_protected=True,
        edits=edits,
        notes=stored.notes,
    )


def _find_edit(stored: StoredWorkspace, reading: Reading, name: str, layer: Layer) -> Edit | None:
    """None if the file on disk is as approved."""
    why = unfit(reading, name)
    if why:
        return Edit(name, layer, f"the file on disk is {why}")
    text = reading.text(name)
    approved = stored.approved_text(name)
    if text == approved:
        return None
    proposal = stored.latest_proposal(name)
    if proposal is None or not describes_edit(proposal, approved, text):
        return Edit(name, layer, "the edit is not yet a proposal")
    if proposal.status == "open":
        return Edit(name, layer, f"proposal {proposal.id} waits for the Captain")
    return Edit(name, layer, f"the Captain {proposal.status} proposal {proposal.id}", is_decided=True)
