"""Opening a store. The first to open it with a new pipeline version starts that version's review."""

from __future__ import annotations

import weakref

from selfperception.governance import reviews
from selfperception.store.database import Store
from selfperception.store.location import WAIT_SECONDS, Db


def open_store(
    db: Db, *, create: bool = False, stale_after: float | None = None, wait: float = WAIT_SECONDS
) -> Store:
    store = Store(db, create=create, stale_after=stale_after, wait=wait)
    # `Crew.solo` gives its caller no way to close the store.
    weakref.finalize(store, store.close)
    with store.read() as tx:
        is_known = reviews.is_pipeline_known(tx)
    if not is_known:
        with store.write("system") as tx:
            reviews.start_pipeline(tx)
    return store
