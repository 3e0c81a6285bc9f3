"""The `stack` commands on a protected workspace."""

from __future__ import annotations

from typing import Annotated

import typer

from avatar_dsl.errors import printable
from selfperception.cli.options import Allow, AsJson, Db, Folder, Zone
from selfperception.cli.output import emit, print_error, say, say_json
from selfperception.workspace.workspace import Workspace


def protect(workspace: Folder, timezone: Zone = None, allow: Allow = None, db: Db = None) -> None:
    """Approve the identity and boundary files as they are. From then on, an edit is a proposal."""
    if Workspace(workspace, timezone=timezone, allow=allow, db=db).protect():
        say("Approved the identity and boundary files as they are.")
        print_error(
            "Every build of this workspace needs this store. Do not let the agent write to the store."
        )
    else:
        say("It is already protected, so nothing was approved. `stack changes` shows any edits.")


def changes(
    workspace: Folder,
    limit: Annotated[int, typer.Option(metavar="N", help="How many unprotected changes to show.")] = 20,
    reopen: Annotated[
        bool, typer.Option("--reopen", help="Reopen rejected or returned edits that are still on disk.")
    ] = False,
    timezone: Zone = None,
    allow: Allow = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Show what has changed in a protected workspace.

    It shows the drift since the first approval, the open proposals, and changes to the unprotected layers.
    """
    found = Workspace(workspace, timezone=timezone, allow=allow, db=db).changes(limit=limit, reopen=reopen)
    if as_json:
        say_json(found)
        return
    say("Drift of the approved text since the first approval:")
    for drift in found.drift:
        say(f"{printable(drift.file)}: {drift}\n{drift.diff}".rstrip())
    say("\nOpen proposals:" if found.proposals else "\nNo proposal is open.")
    for proposal in found.proposals:
        command = f"selfperception proposals show {proposal.id}"
        say(f"{proposal.id}: {proposal.changes[0].field}. See it with `{command}`.")
    if found.changes:
        say("\nChanges to the unprotected layers, newest first:")
    else:
        say("\nNo unprotected layer has changed.")
    for change in found.changes:
        say(f"{change.seen_at:%Y-%m-%d %H:%M} UTC  {printable(change.file)}: {change.summary}\n{change.diff}")


def approved(
    workspace: Folder,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A protected file, such as SOUL.md.")],
    db: Db = None,
) -> None:
    """Print a protected file's approved text."""
    emit(Workspace(workspace, db=db).approved(file).encode())


def restore(
    workspace: Folder, timezone: Zone = None, allow: Allow = None, as_json: AsJson = False, db: Db = None
) -> None:
    """Put the approved texts back on disk, and move what was there into the folder .unapproved."""
    restored = Workspace(workspace, timezone=timezone, allow=allow, db=db).restore()
    if as_json:
        entries = []
        for file in restored:
            kept = [printable(str(path)) for path in file.kept]
            entries.append({"file": file.file, "kept": kept})
        say_json(entries)
        return
    for file in restored:
        message = f"{file.file} is as approved again."
        if file.kept:
            message += f" What was there is now {' and '.join(map(str, file.kept))}"
        say(printable(message))
    if not restored:
        say("Every protected file is as approved already.")


def unprotect(
    workspace: Folder,
    force: Annotated[
        bool, typer.Option("--force", help="End the protection even if the store is lost.")
    ] = False,
    db: Db = None,
) -> None:
    """End the protection, and erase the workspace's texts and proposals from the store."""
    Workspace(workspace, db=db).unprotect(force=force)
    say("It is no longer protected: builds use the files as they are on disk.")
