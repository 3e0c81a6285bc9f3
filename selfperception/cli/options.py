"""Options that many commands take."""

from __future__ import annotations

from typing import Annotated

import typer

Db = Annotated[
    str | None,
    typer.Option(
        "--db", metavar="STORE", help="A path or a postgresql:// URL; by default, SELFPERCEPTION_DB."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
MemberId = Annotated[str, typer.Argument(metavar="ID", help="The member's id.")]
Note = Annotated[str, typer.Option(metavar="TEXT", help="Up to 500 characters.")]


def group(about: str) -> typer.Typer:
    return typer.Typer(help=about, no_args_is_help=True)
