"""The `stack` commands on the memory layer."""

from __future__ import annotations

from typing import Annotated, cast

import typer

from avatar_dsl.errors import printable
from selfperception.cli.options import Allow, AsJson, Db, Folder, Protected, Zone
from selfperception.cli.output import print_error, say, say_json, say_lines
from selfperception.cli.stack.options import Now, text_or_stdin
from selfperception.workspace.layers import Audience
from selfperception.workspace.workspace import Workspace


def remember(
    workspace: Folder,
    text: Annotated[
        str,
        typer.Argument(
            metavar="TEXT", help="The entry, or - for standard input. If it starts with -, put -- first."
        ),
    ],
    to: Annotated[
        str, typer.Option(metavar="PLACE", help="today, memory (MEMORY.md) or lessons (memory/lessons.md).")
    ] = "today",
    now: Now = None,
    timezone: Zone = None,
    allow: Allow = None,
    protected: Protected = False,
    db: Db = None,
) -> None:
    """Add an entry to the memory layer, unless it is there already."""
    folder = Workspace(workspace, timezone=timezone, allow=allow, db=db, protected=protected)
    file, is_new = folder._remember(text_or_stdin(text), to, now)
    say(printable(str(file)))
    if not is_new:
        print_error("That file has this entry already, so nothing was added.")


def recall(
    workspace: Folder,
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help="Words or a question, as plain text.")],
    limit: Annotated[int, typer.Option(metavar="N", help="The most entries to print.")] = 10,
    audience: Annotated[
        str, typer.Option(metavar="WHO", help="Who reads them. Only private is allowed.")
    ] = "private",
    allow: Allow = None,
    protected: Protected = False,
    db: Db = None,
    as_json: AsJson = False,
) -> None:
    """Search all of the memory layer. Print the best entries, with file, line and date."""
    folder = Workspace(workspace, allow=allow, db=db, protected=protected)
    hits = folder.recall(" ".join(query), limit, audience=cast(Audience, audience))
    if as_json:
        say_json(hits)
    elif hits:
        say_lines(map(str, hits))
    else:
        print_error("No entry has any of those words.")


def forget(
    workspace: Folder,
    text: Annotated[
        str,
        typer.Argument(metavar="TEXT", help="The entry, a unique part of it, or - for standard input."),
    ],
    replace_with: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What to put in its place.")
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="FILE:LINE", help="Which entry, if several have the text.")
    ] = None,
    timezone: Zone = None,
    allow: Allow = None,
    protected: Protected = False,
    db: Db = None,
) -> None:
    """Remove or replace one entry of the memory layer, erase its copies, and print what it was.

    The text may remain in the conversation histories that your app keeps.
    """
    folder = Workspace(workspace, timezone=timezone, allow=allow, db=db, protected=protected)
    old = folder.forget(text_or_stdin(text), replace_with=replace_with, at=at)
    if not old.line:
        say("No memory file has that text. Its copies were erased.")
    elif replace_with is None:
        say(f"Removed {old}")
    else:
        say(f"Replaced {old}")
