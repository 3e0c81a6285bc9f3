"""What the commands on a store share, and the two that are about the store itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer
from pydantic_core import to_jsonable_python

from avatar_dsl.errors import printable
from selfperception.cli.output import complain, say, say_json
from selfperception.crew.host import CAPTAIN, open_store
from selfperception.crew.records import Review
from selfperception.store.database import Tx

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


@contextmanager
def reading(db: str | None) -> Iterator[Tx]:
    with closing(open_store(db)) as store, store.read() as tx:
        yield tx


@contextmanager
def writing(db: str | None) -> Iterator[Tx]:
    with closing(open_store(db)) as store, store.write(CAPTAIN) as tx:
        yield tx


def report(
    value: object, as_json: bool, heads: Sequence[str], rows: Sequence[Sequence[object]], empty: str
) -> None:
    """The value as JSON, or the rows as a table."""
    if as_json:
        say_json(to_jsonable_python(value))
    elif not rows:
        complain(empty)
    else:
        cells = [[printable(str(cell)) for cell in row] for row in (heads, *rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        say("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))


def tell_of(review: Review | None, done: str) -> None:
    if review and review.waiting_for:
        awaited = " and ".join(f"one {role.title()}" for role in review.waiting_for)
        say(f"Review {review.id}: {review.summary} It waits for {awaited}.")
        complain(f"Each signs with its own token: selfperception reviews sign {review.id} --token TOKEN")
    else:
        say(done)


def init(db: Db = None) -> None:
    """Make a store. On one that exists, this changes nothing."""
    with closing(open_store(db, create=True)) as store:
        complain(
            f"{'Made a store at' if store.was_created else 'There is already a store at'} {store.location}"
        )


def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")], db: Db = None) -> None:
    """Copy a SQLite store as it is at one moment. It may be serving meanwhile."""
    with closing(open_store(db)) as store:
        store.backup(file)
        complain(f"Copied {store.location} to {printable(str(file))}")
