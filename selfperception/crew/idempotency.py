"""Idempotency keys, which make one of the Captain's actions safe to send twice.

All of the Captain's tokens share one set of keys. A key commits with its change, so every worker knows it.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import delete, insert, select

from selfperception.arguments import validate_idempotency_key
from selfperception.crew.refusals import RefusedError
from selfperception.crew.store.database import Tx
from selfperception.crew.store.tables import acts

KEY_SECONDS = 24 * 3600

T = TypeVar("T")

_type_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def run_once(
    tx: Tx,
    *,
    key: str | None,
    request: object,
    action: Callable[[], T],
    result_type: Any,
    member_id: str | None = None,
) -> T:
    """Run the `action`. If the `key` was used within a day, return the first result instead.

    `request` is the action's name and arguments, as plain data. The result is stored, so it must hold no
    secret. It is erased when the member `member_id` is removed.

    Call this inside the write. Check for a stale page inside `action`, or a repeat would be refused as stale.
    A refused action leaves its key unused. Raises `RefusedError` ("key_reused") if the key was used for
    another request.
    """
    if validate_idempotency_key(key) is None:
        return action()
    digest = hashlib.sha256(json.dumps(request, default=str).encode()).hexdigest()
    adapter: TypeAdapter[T] = _type_adapter(result_type)
    tx.run(delete(acts).where(acts.c.created_at < tx.now - KEY_SECONDS))
    earlier = tx.row(select(acts).where(acts.c.key == key))
    if earlier:
        if earlier.digest != digest:
            raise RefusedError("key_reused", "this idempotency key was used for another request")
        return adapter.validate_json(earlier.result)
    result = action()
    stored = adapter.dump_json(result).decode()
    row = {"key": key, "digest": digest, "member_id": member_id, "created_at": tx.now, "result": stored}
    tx.run(insert(acts), row)
    return result


def is_used(tx: Tx, key: str | None) -> bool:
    """Whether `run_once` would treat a request with this key as a repeat."""
    if validate_idempotency_key(key) is None:
        return False
    query = select(acts.c.key).where(acts.c.key == key, acts.c.created_at >= tx.now - KEY_SECONDS)
    return tx.row(query) is not None


def forget_results_with(tx: Tx, text: str) -> None:
    """Erase each stored result whose JSON holds this text. Its key is then unused again."""
    tx.run(delete(acts).where(acts.c.result.contains(text, autoescape=True)))
