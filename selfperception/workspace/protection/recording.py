"""Recording how a protected workspace's folder differs from the store, within its hourly limits."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta

from avatar_dsl.errors import printable
from selfperception.crew import rates
from selfperception.crew.protected_files import disk_states, file_changes, file_proposals, workspaces
from selfperception.crew.protected_files.file_changes import PreparedChange, Version
from selfperception.crew.protected_files.file_proposals import FileProposal
from selfperception.crew.records import CaptainsNote
from selfperception.crew.refusals import RefusedError
from selfperception.crew.store.database import Store, Tx
from selfperception.workspace.capabilities import listing
from selfperception.workspace.files.folder import NOTE
from selfperception.workspace.layers import CLAUDE_FILES, FILES, GUARDED, LESSONS, RULES, SETTINGS, Layer
from selfperception.workspace.stack.reading import Reading

MAX_CHARACTERS = 200_000  # Of a file that the Captain is to read and approve.


@dataclass(frozen=True)
class GuardedFile:
    approved_text: str
    latest_proposal: FileProposal | None


@dataclass(frozen=True)
class StoredWorkspace:
    """What the store holds of a workspace. Every record and every decision makes it compare unequal."""

    number: int
    guarded: dict[str, GuardedFile]
    seen: dict[str, str]  # Each unprotected file's digest.
    newest_change: int  # A file that changed and changed back has the same digest, but a newer change.
    disk: dict[str, str]  # Each guarded file's state on disk.
    notes: list[CaptainsNote]

    def approved_text(self, name: str) -> str:
        """A file that the store does not know is approved as absent."""
        if name not in self.guarded:
            return ""
        return self.guarded[name].approved_text

    def latest_proposal(self, name: str) -> FileProposal | None:
        if name not in self.guarded:
            return None
        return self.guarded[name].latest_proposal


@dataclass(frozen=True)
class _Rate:
    limit: str  # A field of `Limits`.
    what: str
    action: str  # Of the audit entries that count against it.

    def left(self, tx: Tx, number: int) -> int:
        used = len(rates.logged_times(tx, self.action, workspaces.subject(number)))
        return max(0, int(getattr(tx.limits, self.limit) - used))

    def refusal(self, tx: Tx, number: int) -> str | None:
        try:
            rates.check_logged(tx, self.limit, self.what, self.action, workspaces.subject(number))
        except RefusedError as refusal:
            return str(refusal)
        return None


_EDITS = _Rate("protected_edits_per_hour", "edits of protected files", "proposal.open")
_CHANGES = _Rate("file_changes_per_hour", "changes to unprotected files", file_changes.ACTION)


@dataclass
class Plan:
    """What one write is to record. It is valid only while the store still holds `stored`."""

    stored: StoredWorkspace
    edits: dict[str, str] = field(default_factory=dict)
    changes: list[PreparedChange] = field(default_factory=list)
    disk: dict[str, str] = field(default_factory=dict)  # The states that have changed.
    past_notes: list[str] = field(default_factory=list)
    exceeded: list[_Rate] = field(default_factory=list)  # The limits for which something is left out.

    def write(self, tx: Tx) -> None:
        number = self.stored.number
        for name, text in self.edits.items():
            if name not in self.stored.guarded:
                workspaces.save(tx, number, name, "")
            file_proposals.follow_file(tx, number, name, text)
        for name, state in self.disk.items():
            disk_states.save(tx, number, name, state)
            if state == disk_states.AS_APPROVED and name not in FILES:
                workspaces.drop_if_never_approved(tx, number, name)
        file_changes.record(tx, number, self.changes)
        file_changes.forget(tx, number, self.past_notes)

    def refusal(self, store: Store) -> str | None:
        """Why something was left out, and when it can be recorded. Ask after the write."""
        if not self.exceeded:
            return None
        with store.read() as tx:
            reasons = [rate.refusal(tx, self.stored.number) for rate in self.exceeded]
        return " Also, ".join(filter(None, reasons)) or None


def load(tx: Tx, number: int) -> StoredWorkspace:
    guarded = {
        name: GuardedFile(text, file_proposals.latest_for_file(tx, number, name))
        for name, text in workspaces.approved(tx, number).items()
    }
    proposals = {name: file.latest_proposal for name, file in guarded.items()}
    return StoredWorkspace(
        number=number,
        guarded=guarded,
        seen=file_changes.seen(tx, number),
        newest_change=file_changes.newest_id(tx, number),
        disk=disk_states.current(tx, number, proposals),
        notes=file_proposals.notes_due(tx, number),
    )


def prepare(
    store: Store, stored: StoredWorkspace, reading: Reading, *, reopen: bool, is_limited: bool
) -> Plan:
    """Compare and diff, with no lock held. The limits are counted here too, since `stored` fixes them."""
    plan = Plan(stored, edits=_unrecorded(stored, reading, reopen))
    versions = _changed(stored, reading)
    if plan.edits or versions:
        with store.read() as tx:
            if is_limited:
                _limit_edits(tx, plan)
                versions = _limit_changes(tx, plan, versions)
            old_texts = [file_changes.seen_text(tx, stored.number, version.name) for version in versions]
        plan.changes = list(map(file_changes.prepare, old_texts, versions))
        yesterday = str(reading.today - timedelta(1))
        not_read = stored.seen.keys() - unprotected_texts(reading).keys()
        plan.past_notes = [name for name in not_read if _note_day(name) and _note_day(name) < yesterday]
    plan.disk = _new_disk_states(plan, reading)
    return plan


def _limit_edits(tx: Tx, plan: Plan) -> None:
    """Take the edits that are over the hourly limit out of the plan."""
    stored = plan.stored
    # An undone edit withdraws its proposal at any time, so that the Captain does not approve it.
    proposed = [name for name, text in plan.edits.items() if text != stored.approved_text(name)]
    if not proposed:
        return
    allowed = _EDITS.left(tx, stored.number)
    if len(proposed) <= allowed:
        return

    def last_recorded(name: str) -> int:
        proposal = stored.latest_proposal(name)
        return proposal.id if proposal else 0

    # The file that was recorded longest ago goes first, so a busy file cannot hide another.
    proposed.sort(key=last_recorded)
    for name in proposed[allowed:]:
        del plan.edits[name]
    plan.exceeded.append(_EDITS)


def _limit_changes(tx: Tx, plan: Plan, versions: list[Version]) -> list[Version]:
    """The versions that are within the hourly limit, those of the files recorded longest ago first."""
    if not versions:
        return []
    allowed = _CHANGES.left(tx, plan.stored.number)
    if len(versions) <= allowed:
        return versions
    plan.exceeded.append(_CHANGES)
    newest = file_changes.newest_ids(tx, plan.stored.number)
    return sorted(versions, key=lambda version: newest.get(version.name, 0))[:allowed]


def guarded_files(reading: Reading, known: Iterable[str] = ()) -> dict[str, Layer]:
    """The files that need approval in the layers that were read, in load order, on disk or not.

    `known` has the names in the store, since a rule that is gone from the disk still holds.
    """
    names = {*known, *(file.kind for file in reading.found)}
    files = FILES | CLAUDE_FILES
    files |= dict.fromkeys(sorted(name for name in names if _is_under(name, RULES)), "boundaries")
    files |= reading.added
    files[SETTINGS] = "boundaries"
    return {name: layer for name, layer in files.items() if layer in GUARDED and layer in reading.layers}


def unfit(reading: Reading, name: str) -> str | None:
    """Why the file on disk cannot be approved, or None if it can."""
    for kind, why in reading.unread.items():
        if name == kind or (_is_under(kind, RULES) and _is_under(name, kind)):
            return why
    if sum(part.kind == name for part in reading.parts) > 1:
        return "refused: there are two, with names in different letter case"
    if len(reading.text(name)) > MAX_CHARACTERS:
        return f"refused: a protected file has at most {MAX_CHARACTERS:,} characters"
    return None


def describes_edit(proposal: FileProposal | None, approved: str, text: str) -> bool:
    """Whether the proposal is this very edit, and has not been approved."""
    if proposal is None or not proposal.is_unapproved:
        return False
    return proposal.before == approved and proposal.after == text


def unprotected_texts(reading: Reading) -> dict[str, str]:
    parts = [part for part in reading.parts if part.layer not in GUARDED]
    if any(skill.unmet for skill in reading.skills):  # Another PATH is no change to the workspace.
        parts.append(listing("skills", [skill.capability for skill in reading.skills])[0])
    return {printable(part.name): part.text for part in parts if part.text}


def _is_under(name: str, folder: str) -> bool:
    return f"{name}/".startswith(f"{folder}/")


def _note_day(name: str) -> str:
    """Empty for any file but a daily note."""
    folder, _, inner = name.partition("/")
    note = NOTE.fullmatch(inner)
    if folder.lower() != "memory" or not note:
        return ""
    return note[1]


def _unrecorded(stored: StoredWorkspace, reading: Reading, reopen: bool) -> dict[str, str]:
    """The guarded files whose latest proposal does not stand for what is on disk.

    So a further edit replaces a file's open proposal, and an undone edit withdraws it.
    """
    texts = {}
    for name in guarded_files(reading, stored.guarded):
        if unfit(reading, name):
            continue
        text = reading.text(name)
        approved = stored.approved_text(name)
        proposal = stored.latest_proposal(name)
        is_open = proposal is not None and proposal.status == "open"
        if text == approved:
            must_record = is_open
        else:
            must_record = not describes_edit(proposal, approved, text) or (reopen and not is_open)
        if must_record:
            texts[name] = text
    return texts


def _new_disk_states(plan: Plan, reading: Reading) -> dict[str, str]:
    """The guarded files that were read, and whose state after this plan is not the stored one."""
    states = {}
    for name in guarded_files(reading, plan.stored.guarded):
        if name not in plan.stored.guarded:  # A new file's state follows from its proposal.
            continue
        approved = plan.stored.approved_text(name)
        proposal = plan.stored.latest_proposal(name)
        why = unfit(reading, name)
        if why:
            states[name] = printable(why)
        elif reading.text(name) == approved:
            states[name] = disk_states.AS_APPROVED
        elif name in plan.edits or describes_edit(proposal, approved, reading.text(name)):
            states[name] = disk_states.AS_PROPOSED
        else:
            states[name] = disk_states.UNRECORDED
    return {name: state for name, state in states.items() if state != plan.stored.disk[name]}


def _changed(stored: StoredWorkspace, reading: Reading) -> list[Version]:
    """The unprotected files that are not as they were last seen. One that is gone has no text."""
    texts = unprotected_texts(reading)
    for name in stored.seen.keys() - texts.keys():
        if _is_gone(name, reading):
            texts[name] = ""
    versions = [file_changes.version(name, text) for name, text in texts.items()]
    return [version for version in versions if stored.seen.get(version.name) != version.digest]


def _is_gone(name: str, reading: Reading) -> bool:
    """For a file that the reading lacks: whether it would have it, if the file were still there."""
    kind, layer = _kind_and_layer(name, reading)
    if layer not in reading.layers:
        return False
    if kind == "note" and _note_day(name) not in (str(reading.today), str(reading.today - timedelta(1))):
        return False
    # The skills are recorded as one list, without any skill that cannot be read.
    return kind == "skills" or kind not in reading.unread


def _kind_and_layer(name: str, reading: Reading) -> tuple[str, Layer]:
    if name.lower() == "skills":
        return "skills", "capability"
    if name.lower() == LESSONS:
        return "lessons", "memory"
    for kind, layer in (FILES | CLAUDE_FILES | reading.added).items():
        if kind.lower() == name.lower():
            return kind, layer
    if _note_day(name):
        return "note", "memory"
    return name, "memory"
