"""Opening a store. The first to open it with a new pipeline version starts that version's review."""

from __future__ import annotations

import weakref

from selfperception.crew.appearance import stored_art
from selfperception.crew.governance import reviews
from selfperception.crew.store import image_holds
from selfperception.crew.store.database import Store
from selfperception.crew.store.location import QUERY_SECONDS, SERVER_QUERY_SECONDS, WAIT_SECONDS, Db


def open_store(
    db: Db, *, create: bool = False, stale_after: float | None = None, wait: float = WAIT_SECONDS
) -> Store:
    """Open the store, and migrate it if it is from an earlier release.

    A missing store is a `StoreError`, even the default one. With `create` it is made, wherever `db` points,
    and `was_created` is true, so that the caller can say so. A store in memory needs no `create`.

    `wait` is the time for another writer. It also sets the deadline of a query: a caller that cannot wait as
    long as a command does, such as the server, gets the server's.
    """
    query_seconds = QUERY_SECONDS
    if wait < WAIT_SECONDS:
        query_seconds = SERVER_QUERY_SECONDS
    store = Store(db, create=create, stale_after=stale_after, wait=wait, query_seconds=query_seconds)
    # `Crew.solo` gives its caller no way to close the store.
    weakref.finalize(store, store.close)
    if store.was_created:  # It has no art to reframe, and no holds.
        with store.for_long_work().write("system") as tx:
            reviews.start_pipeline(tx)
        return store
    with store.read() as tx:
        is_known = reviews.is_pipeline_known(tx)
        has_expired_holds = image_holds.has_expired(tx)
    if not is_known:
        _start_pipeline(store.for_long_work())
    if has_expired_holds:
        stored_art.release_holds(store)
    return store


def _start_pipeline(store: Store) -> None:
    from selfperception.crew.appearance import reframing  # Needed once for each pipeline version.

    guesses = reframing.guess_frames(store)
    with store.write("system") as tx:
        if not reviews.is_pipeline_known(tx):  # Another process may have been first.
            reframing.apply(tx, guesses)
            reviews.start_pipeline(tx)
