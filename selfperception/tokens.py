"""Bearer tokens and console sessions. Only their hashes are stored, and each use is looked up afresh."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, cast, get_args

from sqlalchemy import bindparam, delete, insert, select

from avatar_errors import InputError, Problem, quoted
from selfperception import audit
from selfperception.arguments import conversation_of
from selfperception.records import moment
from selfperception.refusals import RefusedError, free_text
from selfperception.roster import member_row
from selfperception.store.batches import each_row
from selfperception.store.database import Store, Tx
from selfperception.store.tables import sessions, tokens

SESSION_SECONDS = 12 * 3600
VIEWER_SECONDS, MAX_VIEWER_SECONDS = 3600, 24 * 3600

Kind = Literal["agent", "runtime", "captain", "viewer"]

_BEARER = tokens.c.id, tokens.c.kind, tokens.c.member_id, tokens.c.conversation, tokens.c.expires_at
_BY_TOKEN = select(tokens.c.hash, *_BEARER).where(tokens.c.hash == bindparam("hash", ""))
_BY_SESSION = (
    select(sessions.c.hash, *_BEARER)
    .join_from(sessions, tokens)
    .where(sessions.c.hash == bindparam("hash", ""), sessions.c.expires_at > bindparam("now", 0.0))
)


class Bearer(NamedTuple):
    token_id: str
    kind: Kind
    member_id: str | None  # An agent's own id, or the only member that a runtime or a viewer may name.
    conversation: str | None = None
    expires_at: float | None = None

    @property
    def actor(self) -> str:
        return f"agent {self.member_id}" if self.kind == "agent" else f"{self.kind} {self.token_id}"

    def check_member(self, member_id: str) -> None:
        """The answer does not show whether that member exists."""
        if self.member_id not in (None, member_id):
            raise RefusedError("forbidden", "this token is for another member")

    def conversation_for(self, member_id: str, named: str | None) -> str | None:
        """The conversation that this request is about. A viewer gets only the one that its token names."""
        self.check_member(member_id)
        if self.kind != "viewer":
            return conversation_of(named)
        if named not in (None, self.conversation):
            raise RefusedError("forbidden", "this viewer's token is not for that conversation")
        return self.conversation


@dataclass(frozen=True)
class Token:
    id: str
    kind: Kind
    agent_id: str | None
    label: str
    created_at: datetime
    conversation: str | None
    expires_at: datetime | None


@dataclass(frozen=True)
class ViewerToken:
    """A token for one member and one conversation."""

    token: str
    expires_at: datetime


def create(tx: Tx, kind: Kind, member_id: str | None = None, label: str = "") -> str:
    """The token, which cannot be had again. Its id is the part between its two underscores."""
    if kind not in get_args(Kind) or (kind == "agent" and member_id is None):
        raise InputError(
            Problem("a token is an agent's, with its id, or a runtime's, a captain's or a viewer's")
        )
    if kind == "captain" and member_id is not None:
        raise InputError(Problem("a captain's token cannot be held to one member"))
    token_id, token = _insert(tx, kind, member_id, label=free_text(label, "label"))
    holder = kind if member_id is None else member_id if kind == "agent" else f"{kind} of {member_id}"
    audit.log(tx, "token.create", token_id, f"for {holder}")
    return token


def create_for_viewer(
    store: Store, member_id: str, conversation: str | None, expires_in: object, made_by: str | None = None
) -> ViewerToken:
    """One is made for each visit to a page, so it is not audited. It ends with the token `made_by`."""
    is_number = isinstance(expires_in, int | float) and not isinstance(expires_in, bool)
    if not (is_number and 1 <= (seconds := cast(float, expires_in)) <= MAX_VIEWER_SECONDS):
        raise InputError(
            Problem(f"expires_in must be 1 to {MAX_VIEWER_SECONDS:,} seconds, not {quoted(expires_in)}")
        )
    held = {"conversation": conversation_of(conversation), "made_by": made_by, "label": ""}
    with store.write("") as tx:
        tx.run(delete(tokens).where(tokens.c.expires_at < tx.now, tokens.c.kind == "viewer"))
        _, token = _insert(tx, "viewer", member_id, expires_at=tx.now + seconds, **held)
        return ViewerToken(token, moment(tx.now + seconds))


def _insert(tx: Tx, kind: Kind, member_id: str | None, **more: object) -> tuple[str, str]:
    """The token's id, and the token."""
    if member_id is not None:
        member_row(tx, member_id)
    token_id = secrets.token_hex(6)
    token = f"sp{kind}_{token_id}_{secrets.token_hex(32)}"
    row = {"id": token_id, "hash": hash_of(token), "kind": kind, "member_id": member_id, "created_at": tx.now}
    tx.run(insert(tokens), row | more)
    return token_id, token


def each(tx: Tx) -> Iterator[Token]:
    """Every token that has not expired, oldest first, in bounded memory."""
    is_valid = tokens.c.expires_at.is_(None) | (tokens.c.expires_at > tx.now)
    for row in each_row(tx, select(tokens).where(is_valid).order_by(tokens.c.created_at, tokens.c.id)):
        times = moment(row.created_at), row.expires_at and moment(row.expires_at)
        yield Token(row.id, row.kind, row.member_id, row.label, times[0], row.conversation, times[1])


def revoke(tx: Tx, given: str) -> str:
    """By its id, or by the token itself."""
    parts = given.strip().split("_")
    token_id = parts[1] if len(parts) == 3 else parts[0]
    if not token_id.isalnum() or not tx.run(delete(tokens).where(tokens.c.id == token_id)).rowcount:
        raise RefusedError("not_found", "there is no such token. `selfperception token list` gives the ids.")
    tx.run(delete(tokens).where(tokens.c.made_by == token_id))
    audit.log(tx, "token.revoke", token_id)
    return token_id


def bearer_of(store: Store, token: str) -> Bearer:
    hashed = hash_of(token)
    rows = store.look_up(_BY_TOKEN, [hashed], hash=hashed)
    bearer = Bearer(*rows[0][1:]) if rows else None
    if bearer is None or (bearer.expires_at and bearer.expires_at <= store.clock()):
        raise _unauthorized()
    return bearer


def check_token(tx: Tx, bearer: Bearer) -> None:
    """Refuse a token that was revoked after its request began."""
    if tx.row(select(tokens.c.id).where(tokens.c.id == bearer.token_id)) is None:
        raise _unauthorized()


def start_session(tx: Tx, bearer: Bearer) -> str:
    secret = secrets.token_hex(32)
    tx.run(delete(sessions).where(sessions.c.expires_at < tx.now))
    tx.run(
        insert(sessions),
        {"hash": hash_of(secret), "token_id": bearer.token_id, "expires_at": tx.now + SESSION_SECONDS},
    )
    return secret


def end_session(tx: Tx, secret: str) -> None:
    tx.run(delete(sessions).where(sessions.c.hash == hash_of(secret)))


def session_bearer(store: Store, secret: str) -> Bearer | None:
    hashed = hash_of(secret)
    rows = store.look_up(_BY_SESSION, [hashed], hash=hashed, now=store.clock())
    return Bearer(*rows[0][1:]) if rows else None


def check_session(tx: Tx, secret: str) -> None:
    """Refuse a session that ended after its request began."""
    if tx.run(_BY_SESSION, {"hash": hash_of(secret), "now": tx.now}).first() is None:
        raise RefusedError("unauthorized", "sign in")


def hash_of(secret: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.strip().encode(errors="replace")).hexdigest()


def _unauthorized() -> RefusedError:
    return RefusedError("unauthorized", "the token is missing, unknown, expired or revoked")
