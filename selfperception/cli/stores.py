"""What the commands on a store share, and the two that are about the store itself."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from avatar_dsl.errors import printable
from selfperception.cli.options import Db
from selfperception.cli.output import complain, say
from selfperception.crew.host import CAPTAIN, open_store
from selfperception.crew.records import Review
from selfperception.store.database import Store, Tx


@contextmanager
def reading(db: str | None) -> Iterator[Tx]:
    with closing(open_store(db)) as store, store.read() as tx:
        yield tx


@contextmanager
def writing(db: str | None) -> Iterator[Tx]:
    with closing(open_store(db)) as store, store.write(CAPTAIN) as tx:
        yield tx


def tell_of(review: Review | None, done: str) -> None:
    if review and review.waiting_for:
        awaited = " and ".join(f"one {role.title()}" for role in review.waiting_for)
        say(f"Review {review.id}: {review.summary} It waits for {awaited}.")
        complain(f"Each signs with its own token: selfperception reviews sign {review.id} --token TOKEN")
    else:
        say(done)


def init(db: Db = None) -> None:
    """Make a store. One that exists keeps its data, and is migrated if it is from an earlier release."""
    with closing(open_store(db, create=True)) as store:
        complain(
            f"{'Made a store at' if store.was_created else 'There is already a store at'} {store.location}"
        )


def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")], db: Db = None) -> None:
    """Copy a SQLite store as it is at one moment. It may be serving meanwhile."""
    with closing(Store(db, migrate=False)) as store:  # The copy is the way back from an upgrade.
        store.backup(file)
        complain(f"Copied {store.location} to {printable(str(file))}")
