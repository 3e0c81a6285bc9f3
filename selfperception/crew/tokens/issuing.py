"""Making and revoking tokens."""

from __future__ import annotations

import hmac
import secrets
from dataclasses import astuple, dataclass, replace
from datetime import datetime
from typing import get_args

from sqlalchemy import delete, insert, select

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.arguments import validate_choice, validate_conversation
from selfperception.crew import audit, idempotency
from selfperception.crew.records import moment
from selfperception.crew.refusals import RefusedError, free_text
from selfperception.crew.roster import member_row
from selfperception.crew.store.database import Store, Tx
from selfperception.crew.store.tables import tokens
from selfperception.crew.tokens.bearers import Kind, hash_secret, parse_token_id
from selfperception.crew.tokens.listing import Token, find, find_row

DAY = 24 * 3600
VIEWER_SECONDS = 3600
MAX_VIEWER_SECONDS = DAY
MAX_DAYS = 3650
MAX_SECONDS = MAX_DAYS * DAY


@dataclass(frozen=True)
class ViewerToken:
    """A token for one member and one conversation."""

    token: str
    expires_at: datetime


@dataclass(frozen=True)
class Wanted:
    """What a new token is to be. With no `expires_in`, in seconds, it lasts until it is revoked."""

    kind: Kind
    member_id: str | None = None
    label: str = ""
    expires_in: float | None = None


def create(
    tx: Tx, kind: Kind, member_id: str | None = None, label: str = "", expires_in: float | None = None
) -> str:
    """The token, which cannot be had again. Its id is the part between its two underscores."""
    return _issue(tx, Wanted(_parse_kind(kind), member_id, label, expires_in), secrets.token_hex(32))


def create_once(tx: Tx, wanted: Wanted, key: str | None, callers_secret: str) -> tuple[str, Token]:
    """The token and its record. A repeat with the same `key` and `callers_secret` gives the same token.

    The token is derived from the caller's own token or session, which the store lacks, and from a salt that
    only the store has. So neither is enough to work it out.
    """
    wanted = replace(wanted, kind=_parse_kind(wanted.kind))

    def secret_from(salt: str) -> str:
        return hmac.new(callers_secret.strip().encode(), salt.encode(), "sha256").hexdigest()

    def act() -> tuple[str, str]:
        salt = secrets.token_hex(32)
        return parse_token_id(_issue(tx, wanted, secret_from(salt))), salt

    token_id, salt = idempotency.run_once(
        tx,
        key=key,
        request=("token.create", astuple(wanted)),
        action=act,
        result_type=tuple[str, str],
        member_id=wanted.member_id,
    )
    token = _format_token(wanted.kind, token_id, secret_from(salt))
    record = find(tx, token_id)
    if record is None or tx.row(select(tokens.c.id).where(tokens.c.hash == hash_secret(token))) is None:
        message = f"this request made the token {token_id} earlier. It was revoked, or made by someone else."
        raise RefusedError("key_reused", message)
    return token, record


def create_for_viewer(
    store: Store, member_id: str, conversation: str | None, expires_in: object, made_by: str | None = None
) -> ViewerToken:
    """One is made for each visit to a page, so it is not audited. It ends with the token `made_by`."""
    seconds = _checked_seconds(expires_in, MAX_VIEWER_SECONDS)
    held = {"conversation": validate_conversation(conversation), "made_by": made_by, "label": ""}
    with store.write("") as tx:
        # The Captain's own tokens stay in the list when they expire.
        tx.run(delete(tokens).where(tokens.c.expires_at < tx.now, tokens.c.created_by.is_(None)))
        end = tx.now + seconds
        if made_by:
            makers_end = tx.run(select(tokens.c.expires_at).where(tokens.c.id == made_by)).scalar()
            end = min(end, makers_end or end)
        secret = _make_viewer_secret(end - tx.now)
        token = _insert(tx, "viewer", member_id, secret, expires_at=end, **held)
        return ViewerToken(token, moment(end))


def _make_viewer_secret(seconds: float) -> str:
    """64 hex digits. The first five are the token's lifetime, so that the element knows when to renew it.

    That leaves 236 random bits, and needs no clocks that agree.
    """
    lifetime = f"{max(0, round(seconds)):05x}"
    return lifetime + secrets.token_hex(32)[len(lifetime) :]


def revoke(tx: Tx, token_or_id: str, key: str | None = None, in_use: str | None = None) -> str:
    """Revoke a token, and return its id. Refuses the id `in_use` with "needs_confirmation"."""
    if not isinstance(token_or_id, str):  # It is not quoted, since it may be a secret as bytes.
        raise InputError(Problem("give the token, or its id, as text"))
    token_id = parse_token_id(token_or_id)

    def act() -> str:
        if token_id == in_use:
            raise RefusedError("needs_confirmation", "you are signed in with this token")
        row = find_row(tx, token_id)
        if row is None:
            raise RefusedError(
                "not_found", "there is no such token. `selfperception token list` gives the ids."
            )
        tx.run(delete(tokens).where(tokens.c.id == token_id))
        tx.run(delete(tokens).where(tokens.c.made_by == token_id))
        label = audit.token_labels(tx, [token_id]).get(token_id, "")
        audit.log(tx, "token.revoke", token_id, text=label, about=row.member_id)
        return token_id

    return idempotency.run_once(tx, key=key, request=("token.revoke", token_id), action=act, result_type=str)


def _parse_kind(name: object) -> Kind:
    kind: Kind = validate_choice(get_args(Kind), name, "kind of token")
    return kind


def _issue(tx: Tx, wanted: Wanted, secret: str) -> str:
    kind = wanted.kind
    member_id = wanted.member_id
    if kind == "agent" and member_id is None:
        hint = "Give the id of the member that will use it, or choose another kind of token."
        raise InputError(Problem("an agent's token needs a member's id", hint))
    if kind in ("captain", "metrics") and member_id is not None:
        name = "a captain's token" if kind == "captain" else "a token for metrics"
        raise InputError(Problem(f"{name} cannot be held to one member"))
    label = free_text(wanted.label, "label")
    end = None
    if wanted.expires_in is not None:
        end = tx.now + _checked_seconds(wanted.expires_in, MAX_SECONDS)
    token = _insert(tx, kind, member_id, secret, label=label, expires_at=end, created_by=tx.actor)
    detail = f"for {_describe_holder(wanted)}"
    if end is not None:
        detail += f", until {moment(end).isoformat()}"
    audit.log(tx, "token.create", parse_token_id(token), detail, text=label, about=member_id)
    return token


def _describe_holder(wanted: Wanted) -> str:
    if wanted.member_id is None:
        return wanted.kind
    if wanted.kind == "agent":
        return wanted.member_id
    return f"{wanted.kind} of {wanted.member_id}"


def _insert(tx: Tx, kind: Kind, member_id: str | None, secret: str, **more: object) -> str:
    if member_id is not None:
        member_row(tx, member_id)
    token_id = secrets.token_hex(6)
    token = _format_token(kind, token_id, secret)
    row = {
        "id": token_id,
        "hash": hash_secret(token),
        "kind": kind,
        "member_id": member_id,
        "created_at": tx.now,
    }
    tx.run(insert(tokens), row | more)
    return token


def _format_token(kind: Kind, token_id: str, secret: str) -> str:
    return f"sp{kind}_{token_id}_{secret}"


def _checked_seconds(seconds: object, most: int) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 1 <= seconds <= most:
        raise InputError(Problem(f"expires_in must be 1 to {most:,} seconds, not {quoted(seconds)}"))
    return seconds
