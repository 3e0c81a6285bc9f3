"""Holds on images, with which large art enters and leaves the store in many short writes.

Each image belongs to a member or has a hold, and is deleted with the last of them. An import holds its images
until its member has them. A removal holds them until they are erased. If either is killed, its holds expire,
and the next process to open the store deletes the images.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import ColumnElement, delete, func, insert, select

from selfperception.crew.store.tables import image_holds, images, member_images

if TYPE_CHECKING:
    from selfperception.crew.store.database import Store, Tx

HOLD_SECONDS = 3600
REMOVAL = "removal"  # The holder of a removed member's images.
STEP_BYTES = 8 << 20  # A write ends with the image that takes it past this.
STEP_IMAGES = 500
_LONGEST_POLL = 0.11  # SQLite's waiting writers try again at least this often.

T = TypeVar("T")


def hold(tx: Tx, holder: str, hashes: Sequence[str]) -> None:
    """Start or renew a hold on up to `STEP_IMAGES` images, which need not be stored yet."""
    tx.run(delete(image_holds).where(image_holds.c.holder == holder, image_holds.c.hash.in_(hashes)))
    expires_at = tx.now + HOLD_SECONDS
    rows = [{"holder": holder, "hash": image_hash, "expires_at": expires_at} for image_hash in hashes]
    tx.run(insert(image_holds).values(rows))


def has_expired(tx: Tx) -> bool:
    """Whether a killed process has left anything for `release` to do."""
    return tx.row(select(image_holds.c.hash).where(image_holds.c.expires_at < tx.now).limit(1)) is not None


def release(store: Store, holder: str | None = None) -> None:
    """End this holder's holds and all expired ones, and delete the images that are left to no one."""
    has_ended: ColumnElement[bool] = image_holds.c.expires_at < store.clock()
    if holder:
        has_ended |= image_holds.c.holder == holder
    is_owned = select(member_images.c.hash).where(member_images.c.hash == images.c.hash).exists()
    is_held = select(image_holds.c.hash).where(image_holds.c.hash == images.c.hash).exists()
    size = select(func.length(images.c.data)).where(images.c.hash == image_holds.c.hash, ~is_owned)
    with store.read() as tx:
        ended = tx.rows(select(image_holds.c.hash, size.scalar_subquery().label("size")).where(has_ended))
    writer = ShortWrites(store)
    for step in in_steps(ended, lambda row: row.size or 0):
        hashes = [row.hash for row in step]
        with writer.write() as tx:
            tx.run(delete(image_holds).where(image_holds.c.hash.in_(hashes), has_ended))
            tx.run(delete(images).where(images.c.hash.in_(hashes), ~is_owned, ~is_held))


def in_steps(items: Iterable[T], measure: Callable[[T], int]) -> Iterator[list[T]]:
    """The items, in parts that each make a short write. `measure` gives an item's bytes."""
    step = []
    size = 0
    for item in items:
        step.append(item)
        size += measure(item)
        if size >= STEP_BYTES or len(step) == STEP_IMAGES:
            yield step
            step = []
            size = 0
    if step:
        yield step


class ShortWrites:
    """A run of writes, between which any waiting writer gets its turn.

    SQLite has no queue: a writer polls, less often the longer it has waited. So after each write the lock is
    left free for as long as that write took.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._free_until = 0.0

    @contextmanager
    def write(self) -> Iterator[Tx]:
        if self._store.location.path:
            time.sleep(max(0, self._free_until - time.monotonic()))
        start = time.monotonic()
        with self._store.write("") as tx:
            yield tx
        end = time.monotonic()
        self._free_until = end + min(end - start, _LONGEST_POLL)
