"""Tickets, which stand in a portrait's URL in place of a viewer's token.

A ticket opens one state's portrait for as long as its token is valid. It is signed with the token's hash,
so any worker can check it, and nothing more is stored.
"""

from __future__ import annotations

import hashlib
import hmac
import json
import re
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, select

from selfperception.crew.refusals import RefusedError
from selfperception.crew.store.database import Store
from selfperception.crew.store.look_ups import Value, for_each_pair
from selfperception.crew.store.tables import tokens
from selfperception.crew.tokens.bearers import BEARER_COLUMNS, IS_VALID, Bearer, hash_secret

_TICKET = re.compile(r"([0-9a-f]{12})\.[0-9a-f]{32}")
_BY_ID = select(*BEARER_COLUMNS, tokens.c.hash).where(tokens.c.id == bindparam("id", ""), IS_VALID)


class Signer(NamedTuple):
    """The holder of a valid token, and the key to its tickets."""

    bearer: Bearer
    token_hash: str

    def make_ticket(self, member_id: str, state: str) -> str:
        signed = f"{member_id} {state}".encode(errors="replace")
        signature = hashlib.blake2b(signed, key=self.token_hash.encode(), digest_size=16)
        return f"{self.bearer.token_id}.{signature.hexdigest()}"


def find_signers(store: Store, secrets: Collection[str]) -> dict[str, Signer]:
    """The signer of each valid token among these, in one query."""
    hashes = {secret: hash_secret(secret) for secret in secrets}
    wanted = set(hashes.values())
    pairs = json.dumps([[hashed] for hashed in wanted])
    rows = store.look_up(_by_hashes(store.is_sqlite), wanted, pairs=pairs, now=store.clock())
    signers = {hashed: Signer(Bearer(*bearer), hashed) for hashed, *bearer in rows}
    return {secret: signers[hashed] for secret, hashed in hashes.items() if hashed in signers}


def authenticate_ticket(store: Store, ticket: str, member_id: str, state: str) -> Bearer:
    """Raises `RefusedError` unless a token that is still valid was given this ticket for this state."""
    match = _TICKET.fullmatch(ticket)
    if match:
        token_id = match[1]
        for *bearer, token_hash in store.look_up(_BY_ID, [token_id], id=token_id, now=store.clock()):
            signer = Signer(Bearer(*bearer), token_hash)
            if hmac.compare_digest(ticket, signer.make_ticket(member_id, state)):
                return signer.bearer
    raise RefusedError("unauthorized", "the ticket is not for this state, or its token is expired or revoked")


@cache
def _by_hashes(is_sqlite: bool) -> Select[Any]:
    def by_hash(hashed: Value, _: Value) -> Select[Any]:
        return select(tokens.c.hash, *BEARER_COLUMNS).where(tokens.c.hash == hashed, IS_VALID)

    return for_each_pair(is_sqlite, by_hash)
