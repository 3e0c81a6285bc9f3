"""Bearer tokens and console sessions. Only their hashes are stored, and each use is looked up afresh."""

from __future__ import annotations

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from sqlalchemy import bindparam, delete, insert, select

from avatar_dsl.errors import InputError, Problem
from selfperception.crew import audit
from selfperception.crew.records import moment
from selfperception.crew.refusals import RefusedError, free_text
from selfperception.crew.roster import member_row
from selfperception.store.database import Store, Tx
from selfperception.store.tables import sessions, tokens

SESSION_SECONDS = 12 * 3600

Kind = Literal["agent", "runtime", "captain", "viewer"]

_BEARER = select(tokens.c.id, tokens.c.kind, tokens.c.member_id)
_BY_TOKEN = _BEARER.where(tokens.c.hash == bindparam("hash", ""))
_BY_SESSION = _BEARER.join(sessions).where(
    sessions.c.hash == bindparam("hash", ""), sessions.c.expires_at > bindparam("now", 0.0)
)


class Bearer(NamedTuple):
    token_id: str
    kind: Kind
    member_id: str | None

    @property
    def actor(self) -> str:
        return f"agent {self.member_id}" if self.member_id else f"{self.kind} {self.token_id}"


@dataclass(frozen=True)
class Token:
    id: str
    kind: Kind
    agent_id: str | None
    label: str
    created_at: datetime


def create(tx: Tx, kind: Kind, member_id: str | None = None, label: str = "") -> str:
    """The token, which cannot be had again. Its id is the part between its two underscores."""
    if kind not in get_args(Kind) or (kind == "agent") != (member_id is not None):
        raise InputError(
            Problem("a token is an agent's, with its id, or a runtime's, a captain's or a viewer's")
        )
    if member_id is not None:
        member_row(tx, member_id)
    token_id = secrets.token_hex(6)
    token = f"sp{kind}_{token_id}_{secrets.token_hex(32)}"
    row = {"id": token_id, "hash": _hash(token), "kind": kind, "member_id": member_id, "created_at": tx.now}
    tx.run(insert(tokens), row | {"label": free_text(label, "label")})
    audit.log(tx, "token.create", token_id, f"for {member_id or kind}")
    return token


def listed(tx: Tx) -> list[Token]:
    rows = tx.rows(select(tokens).order_by(tokens.c.created_at, tokens.c.id))
    return [Token(row.id, row.kind, row.member_id, row.label, moment(row.created_at)) for row in rows]


def revoke(tx: Tx, given: str) -> str:
    """By its id, or by the token itself."""
    parts = given.strip().split("_")
    token_id = parts[1] if len(parts) == 3 else parts[0]
    if not token_id.isalnum() or not tx.run(delete(tokens).where(tokens.c.id == token_id)).rowcount:
        raise RefusedError("not_found", "there is no such token. `selfperception token list` gives the ids.")
    audit.log(tx, "token.revoke", token_id)
    return token_id


def bearer_of(store: Store, token: str) -> Bearer:
    rows = store.fetch(_BY_TOKEN, hash=_hash(token.strip()))
    if not rows:
        raise RefusedError("unauthorized", "the token is missing, unknown or revoked")
    return Bearer(*rows[0])


def start_session(tx: Tx, bearer: Bearer) -> str:
    secret = secrets.token_hex(32)
    tx.run(delete(sessions).where(sessions.c.expires_at < tx.now))
    tx.run(
        insert(sessions),
        {"hash": _hash(secret), "token_id": bearer.token_id, "expires_at": tx.now + SESSION_SECONDS},
    )
    return secret


def end_session(tx: Tx, secret: str) -> None:
    tx.run(delete(sessions).where(sessions.c.hash == _hash(secret)))


def session_bearer(store: Store, secret: str) -> Bearer | None:
    rows = store.fetch(_BY_SESSION, hash=_hash(secret), now=store.clock())
    return Bearer(*rows[0]) if rows else None


def _hash(secret: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
