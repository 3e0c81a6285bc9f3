"""What the `stack` commands on a protected workspace print."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

from pydantic_core import to_jsonable_python

from avatar_dsl.errors import printable
from selfperception.cli.output import complain, emit, say, say_json
from selfperception.cli.stores import reading
from selfperception.crew import file_changes, proposals, workspaces
from selfperception.crew.host import CAPTAIN, open_store
from selfperception.crew.refusals import not_found
from selfperception.stack.layers import LAYERS, one_of
from selfperception.stack.protection import GUARDED_FILES
from selfperception.stack.topology import local_time
from selfperception.stack.workspace import Workspace
from selfperception.store.database import Tx


def protect(workspace: Workspace, reopen: bool) -> None:
    if workspace.protect():
        say(f"Approved {', '.join(GUARDED_FILES)} as they are, in {workspace._store().location}")
        complain("This holds only for builds that use that store, and only while the agent cannot write it.")
        return
    say("It is already protected, and this approved nothing.")
    for edit in workspace._read(LAYERS, local_time(None, workspace._zone), reopen).edits:
        say(f"{edit.file} is not as approved: {edit.state}.")


def release(folder: str, db: str | None) -> None:
    with closing(open_store(db)) as store:
        with store.write(CAPTAIN) as tx:
            workspaces.remove(tx, _number(tx, folder))
        store.empty_journal()
    say("It is no longer protected: builds use the files as they are on disk.")


def changes(folder: str, limit: int, as_json: bool, db: str | None) -> None:
    with reading(db) as tx:
        number = _number(tx, folder)
        drifts, waiting = workspaces.drifts(tx, number), proposals.of_workspace(tx, number)
        free = file_changes.latest(tx, number, limit)
    if as_json:
        say_json(to_jsonable_python({"drift": drifts, "proposals": waiting, "changes": free}))
        return
    say("Drift since the first approval:")
    for drift in drifts:
        say(f"{drift.file}: {drift}\n{drift.diff}".rstrip())
    say("\nOpen proposals:" + " none" * (not waiting))
    for one in waiting:
        say(f"{one.id}: {one.changes[0].field}. See it with `selfperception proposals show {one.id}`.")
    say("\nChanges to the free layers, newest first:" + " none" * (not free))
    for change in free:
        say(f"{change.seen_at:%Y-%m-%d %H:%M} UTC  {printable(change.file)}: {change.summary}\n{change.diff}")


def approved(folder: str, file: str, db: str | None) -> None:
    name = one_of(GUARDED_FILES, file, "a protected file")
    with reading(db) as tx:
        emit(workspaces.approved(tx, _number(tx, folder))[name].encode())


def _number(tx: Tx, folder: str) -> int:
    number = workspaces.find(tx, Path(folder).expanduser().absolute())
    if number is None:
        raise not_found("protected workspace at", folder)
    return number
