"""Who holds a token or a console session. Each use is looked up afresh."""

from __future__ import annotations

import hashlib
import secrets
from typing import Literal, NamedTuple

from sqlalchemy import BindParameter, ColumnElement, bindparam, delete, insert, select

from selfperception.arguments import validate_conversation
from selfperception.crew.refusals import RefusedError
from selfperception.crew.store.database import Store, Tx
from selfperception.crew.store.tables import sessions, tokens

SESSION_SECONDS = 12 * 3600

Kind = Literal["agent", "runtime", "captain", "viewer", "metrics"]


def is_valid_at(now: float | BindParameter[float]) -> ColumnElement[bool]:
    return tokens.c.expires_at.is_(None) | (tokens.c.expires_at > now)


_NOW: BindParameter[float] = bindparam("now", 0.0)
IS_VALID = is_valid_at(_NOW)  # For a query that is compiled once, and is given `now`.

BEARER_COLUMNS = tokens.c.id, tokens.c.kind, tokens.c.member_id, tokens.c.conversation, tokens.c.expires_at
_BY_TOKEN = select(tokens.c.hash, *BEARER_COLUMNS).where(tokens.c.hash == bindparam("hash", ""), IS_VALID)
_BY_SESSION = (
    select(sessions.c.hash, *BEARER_COLUMNS)
    .join_from(sessions, tokens)
    .where(sessions.c.hash == bindparam("hash", ""), sessions.c.expires_at > _NOW, IS_VALID)
)


class Bearer(NamedTuple):
    token_id: str
    kind: Kind
    member_id: str | None  # An agent's own id, or the only member that a runtime or a viewer may name.
    conversation: str | None = None
    expires_at: float | None = None

    @property
    def actor(self) -> str:
        """How the audit log names the holder."""
        if self.kind == "agent":
            return f"agent {self.member_id}"
        return f"{self.kind} {self.token_id}"

    def check_member(self, member_id: str) -> None:
        """The answer does not show whether that member exists."""
        if self.member_id not in (None, member_id):
            raise RefusedError("forbidden", "this token is for another member")

    def allowed_conversation(self, member_id: str, named: str | None) -> str | None:
        """The conversation that this request is about. A viewer gets only the one that its token names."""
        self.check_member(member_id)
        if self.kind != "viewer":
            return validate_conversation(named)
        if named not in (None, self.conversation):
            raise RefusedError("forbidden", "this viewer's token is not for that conversation")
        return self.conversation


def authenticate_token(store: Store, token: str) -> Bearer:
    hashed = hash_secret(token)
    rows = store.look_up(_BY_TOKEN, [hashed], hash=hashed, now=store.clock())
    if not rows:
        raise _unauthorized()
    return Bearer(*rows[0][1:])


def check_token(tx: Tx, bearer: Bearer) -> None:
    """Refuse a token that was revoked, or expired, after its request began."""
    if tx.row(select(tokens.c.id).where(tokens.c.id == bearer.token_id, is_valid_at(tx.now))) is None:
        raise _unauthorized()


def start_session(tx: Tx, bearer: Bearer) -> str:
    secret = secrets.token_hex(32)
    tx.run(delete(sessions).where(sessions.c.expires_at < tx.now))
    tx.run(
        insert(sessions),
        {"hash": hash_secret(secret), "token_id": bearer.token_id, "expires_at": tx.now + SESSION_SECONDS},
    )
    return secret


def end_session(tx: Tx, secret: str) -> None:
    tx.run(delete(sessions).where(sessions.c.hash == hash_secret(secret)))


def session_bearer(store: Store, secret: str) -> Bearer | None:
    hashed = hash_secret(secret)
    rows = store.look_up(_BY_SESSION, [hashed], hash=hashed, now=store.clock())
    if not rows:
        return None
    return Bearer(*rows[0][1:])


def check_session(tx: Tx, secret: str) -> None:
    """Refuse a session that ended after its request began."""
    if tx.run(_BY_SESSION, {"hash": hash_secret(secret), "now": tx.now}).first() is None:
        raise RefusedError("unauthorized", "sign in")


def parse_token_id(token_or_id: str) -> str:
    """The id of a token that is given whole, or by its id."""
    parts = token_or_id.strip().split("_")
    if len(parts) == 3:
        return parts[1]
    return parts[0]


def hash_secret(secret: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.strip().encode(errors="replace")).hexdigest()


def _unauthorized() -> RefusedError:
    return RefusedError("unauthorized", "the token is missing, unknown, expired or revoked")
