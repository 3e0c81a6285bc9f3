"""Options that many commands take."""

from __future__ import annotations

from typing import Annotated, cast

import typer


def _or_global_db(context: typer.Context, db: str | None) -> str | None:
    """The command's own `--db`, or else the one that came before the command."""
    if db is None:
        return cast(str | None, context.obj)
    return db


def has_own_db(context: typer.Context, db: str | None) -> bool:
    """Whether the command's own `--db` names a store that the global option does not."""
    return bool(db != context.obj)


Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="STORE",
        callback=_or_global_db,
        help="A path or a postgresql:// URL. By default, SELFPERCEPTION_DB or your default store.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ExpectedRevision = Annotated[
    int | None,
    typer.Option("--expected-revision", metavar="N", help="Fail if the look is no longer at revision N."),
]
Yes = Annotated[
    bool, typer.Option("--yes", help="Go ahead even if this cancels an open review, or skips a signature.")
]
MemberId = Annotated[str, typer.Argument(metavar="ID", help="The member's id.")]
Note = Annotated[str, typer.Option(metavar="TEXT", help="Your comment, in up to 500 characters.")]
Describe = Annotated[
    str | None,
    typer.Option("--describe", metavar="TEXT", help="How your own art looks, in up to 400 characters."),
]
Costume = Annotated[
    str | None, typer.Option("--costume", metavar="NAME", help="Which costume of your own art to wear.")
]
Telemetry = Annotated[
    str | None,
    typer.Option(
        "--telemetry",
        metavar="FILE",
        help="The agent's state: a snapshot or a file of them. Use - for standard input.",
    ),
]
SelfId = Annotated[
    str | None,
    typer.Option("--self", metavar="ID", help="The agent's id, if the telemetry has several agents."),
]
Conversation = Annotated[
    str | None,
    typer.Option("--conversation", metavar="ID", help="Use the member's state in this conversation."),
]
Folder = Annotated[str, typer.Argument(metavar="WORKSPACE", help="The folder that holds SOUL.md.")]
Zone = Annotated[
    str | None,
    typer.Option("--timezone", metavar="TZ", help="Such as Europe/Oslo. By default, the machine's."),
]
Allow = Annotated[
    list[str] | None,
    typer.Option(
        "--allow",
        metavar="DIR",
        help="A folder outside the workspace that its links may lead to. Repeatable.",
    ),
]
Protected = Annotated[bool, typer.Option("--protected", help="Fail if the workspace is not protected.")]


def split_at_commas(values: list[str]) -> list[str]:
    """The names in a repeatable option, each of whose values may hold several."""
    return [name for name in ",".join(values).split(",") if name.strip()]


def group() -> typer.Typer:
    return typer.Typer(no_args_is_help=True)
