"""What the commands on a store share, and those that are about the store itself."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from avatar_dsl.errors import printable
from selfperception.cli.options import Db
from selfperception.cli.output import print_error, say
from selfperception.crew.audit import CAPTAIN
from selfperception.crew.governance.startup import open_store
from selfperception.crew.records import Review
from selfperception.crew.store import backups, image_holds
from selfperception.crew.store.database import Tx
from selfperception.crew.store.default import is_any_store
from selfperception.crew.store.location import locate


@contextmanager
def reading(db: str | None) -> Iterator[Tx]:
    with closing(open_store(db)) as store, store.read() as tx:
        yield tx


@contextmanager
def writing(db: str | None) -> Iterator[Tx]:
    with closing(open_store(db)) as store, store.write(CAPTAIN) as tx:
        yield tx


def set_up_default_store(db: str | None) -> None:
    """For a command that sets something up. A named store is left to `init`: its name may be mistyped."""
    if not is_any_store(db):
        with closing(open_store(db, create=True)) as store:
            print_error(f"Made a store at {store.location}")


def report_review(review: Review | None, done: str) -> None:
    if review and review.waiting_for:
        awaited = " and ".join(f"one {role.title()}" for role in review.waiting_for)
        say(f"Review {review.id}: {review.summary} It waits for {awaited}.")
        print_error(
            f"Each reviewer signs with its own token: selfperception reviews sign {review.id} --token TOKEN"
        )
    else:
        say(done)


def init(db: Db = None) -> None:
    """A store that exists keeps its data. If it is from an earlier release, it is upgraded."""
    with closing(open_store(db, create=True)) as store:
        if store.is_sqlite and not store.was_created:
            store.finish_erasure()
        else:
            image_holds.release(store, image_holds.REMOVAL)
        if store.was_created:
            print_error(f"Made a store at {store.location}")
        else:
            print_error(f"There is already a store at {store.location}, ready to use.")


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The backup. It must not exist yet.")],
    db: Db = None,
) -> None:
    """The server may keep running."""
    backups.back_up(db, file)
    print_error(f"Copied {locate(db)} to {printable(str(file))}")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `backup` wrote.")], db: Db = None
) -> None:
    """The old store is kept beside it, under another name."""
    earlier = backups.restore(db, file)
    print_error(f"Restored {locate(db)} from {printable(str(file))}")
    if earlier:
        print_error(
            f"The store that was there is now {printable(str(earlier))}. Delete it when you are sure."
        )
    print_error("Any token revoked or member removed since the backup is active again.")
