"""Changes to a protected workspace's free layers: allowed, logged, and listed for the Captain."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, insert, select

from selfperception.crew import audit, workspaces
from selfperception.crew.diffs import diff
from selfperception.crew.records import moment
from selfperception.store.database import Tx
from selfperception.store.tables import file_changes as changes
from selfperception.store.tables import seen_files

MAX_KEPT = 1000  # For each workspace. The audit log keeps a line for every one.
MAX_DIFF = 20_000


@dataclass(frozen=True)
class FileChange:
    id: int
    file: str
    summary: str
    diff: str
    seen_at: datetime


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def seen(tx: Tx, number: int) -> dict[str, str]:
    """Each file's digest when it was last read."""
    query = select(seen_files.c.name, seen_files.c.digest).where(seen_files.c.workspace_id == number)
    return {row.name: row.digest for row in tx.rows(query)}


def start(tx: Tx, number: int, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        tx.run(
            insert(seen_files), {"workspace_id": number, "name": name, "digest": digest(text), "text": text}
        )


def forget(tx: Tx, number: int, names: Collection[str]) -> None:
    tx.run(delete(seen_files).where(seen_files.c.workspace_id == number, seen_files.c.name.in_(names)))


def record(tx: Tx, number: int, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        before = tx.run(select(seen_files.c.text).filter_by(workspace_id=number, name=name)).scalar()
        change = diff(before or "", text)
        shown, half = change.text, MAX_DIFF // 2
        if len(shown) > MAX_DIFF:
            shown = f"{shown[:half]}\n… {len(shown) - MAX_DIFF:,} characters are not shown …\n{shown[-half:]}"
        values = {"name": name, "summary": str(change), "diff": shown, "created_at": tx.now}
        tx.run(insert(changes), {"workspace_id": number, **values})
        audit.log(tx, "workspace.change", workspaces.subject(number), str(change), text=name)
    forget(tx, number, list(texts))
    start(tx, number, {name: text for name, text in texts.items() if text})
    own = changes.c.workspace_id == number
    newest = select(changes.c.id).where(own).order_by(changes.c.id.desc()).limit(MAX_KEPT)
    tx.run(delete(changes).where(own, changes.c.id.not_in(newest)))


def latest(tx: Tx, number: int, limit: int, before: int | None = None) -> list[FileChange]:
    """Newest first."""
    query = select(changes).where(changes.c.workspace_id == number).order_by(changes.c.id.desc()).limit(limit)
    rows = tx.rows(query if before is None else query.where(changes.c.id < before))
    return [FileChange(row.id, row.name, row.summary, row.diff, moment(row.created_at)) for row in rows]
