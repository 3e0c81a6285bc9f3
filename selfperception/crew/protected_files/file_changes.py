"""Changes to a protected workspace's unprotected layers: allowed, logged, and listed for the Captain."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, func, insert, select

from selfperception.crew import audit
from selfperception.crew.protected_files import workspaces
from selfperception.crew.protected_files.diffs import diff, spelled_out
from selfperception.crew.records import moment
from selfperception.crew.store.database import Tx
from selfperception.crew.store.tables import file_changes as changes
from selfperception.crew.store.tables import seen_files

MAX_KEPT = 1000  # For each workspace. The audit log keeps a line for every one.
MAX_DIFF = 20_000
ACTION = "workspace.change"
CUT = re.compile(r"\n… [0-9,]+ characters are not shown …\n")  # In the middle of a long diff.


@dataclass(frozen=True)
class FileChange:
    id: int
    file: str
    summary: str
    diff: str
    seen_at: datetime


@dataclass(frozen=True)
class Version:
    """A file's text as it was read. One that is gone has no text."""

    name: str
    text: str
    digest: str


@dataclass(frozen=True)
class PreparedChange:
    """A change with its diff, which is made before the write that records it."""

    after: Version
    summary: str
    diff: str


def version(name: str, text: str) -> Version:
    return Version(name, text, digest(text))


def prepare(before: str, after: Version) -> PreparedChange:
    change = diff(before, after.text)
    shown = change.text
    half = MAX_DIFF // 2
    if len(shown) > MAX_DIFF:
        shown = f"{shown[:half]}\n… {len(shown) - MAX_DIFF:,} characters are not shown …\n{shown[-half:]}"
    return PreparedChange(after, str(change), shown)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def seen(tx: Tx, number: int) -> dict[str, str]:
    """Each file's digest when it was last read."""
    query = select(seen_files.c.name, seen_files.c.digest).where(seen_files.c.workspace_id == number)
    return {row.name: row.digest for row in tx.rows(query)}


def seen_text(tx: Tx, number: int, name: str) -> str:
    return tx.run(select(seen_files.c.text).filter_by(workspace_id=number, name=name)).scalar() or ""


def newest_id(tx: Tx, number: int) -> int:
    return tx.run(select(func.max(changes.c.id)).where(changes.c.workspace_id == number)).scalar() or 0


def newest_ids(tx: Tx, number: int) -> Mapping[str, int]:
    """The id of each file's latest change, among those that are kept."""
    query = select(changes.c.name, func.max(changes.c.id)).where(changes.c.workspace_id == number)
    return dict(tx.run(query.group_by(changes.c.name)).all())


def start(tx: Tx, number: int, versions: Sequence[Version]) -> None:
    for file in versions:
        tx.run(insert(seen_files), {"workspace_id": number, **vars(file)})


def forget(tx: Tx, number: int, names: Collection[str]) -> None:
    tx.run(delete(seen_files).where(seen_files.c.workspace_id == number, seen_files.c.name.in_(names)))


def record(tx: Tx, number: int, prepared: Sequence[PreparedChange]) -> None:
    for change in prepared:
        values = {
            "name": change.after.name,
            "summary": change.summary,
            "diff": change.diff,
            "created_at": tx.now,
        }
        tx.run(insert(changes), {"workspace_id": number, **values})
        audit.log(tx, ACTION, workspaces.subject(number), change.summary, text=change.after.name)
    forget(tx, number, [change.after.name for change in prepared])
    start(tx, number, [change.after for change in prepared if change.after.text])
    _drop_oldest(tx, number)


def record_forgetting(tx: Tx, number: int, name: str) -> None:
    values = {"name": name, "summary": "an entry was forgotten", "diff": "", "created_at": tx.now}
    tx.run(insert(changes), {"workspace_id": number, **values})
    _drop_oldest(tx, number)


def _drop_oldest(tx: Tx, number: int) -> None:
    in_workspace = changes.c.workspace_id == number
    newest = select(changes.c.id).where(in_workspace).order_by(changes.c.id.desc()).limit(MAX_KEPT)
    tx.run(delete(changes).where(in_workspace, changes.c.id.not_in(newest)))


def latest(tx: Tx, number: int, limit: int, before: int | None = None) -> list[FileChange]:
    """Newest first."""
    query = select(changes).where(changes.c.workspace_id == number).order_by(changes.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(changes.c.id < before)
    rows = tx.rows(query)
    return [
        FileChange(row.id, row.name, row.summary, spelled_out(row.diff), moment(row.created_at))
        for row in rows
    ]
