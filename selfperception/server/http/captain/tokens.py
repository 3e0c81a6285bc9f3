"""Tokens."""

from __future__ import annotations

from dataclasses import dataclass

from fastapi import Request, Response

from selfperception.crew import tokens
from selfperception.server.http.access import make_router, read_token, reading, writing
from selfperception.server.http.bodies import NewToken
from selfperception.server.http.parameters import IdempotencyKey, Limit

router = make_router("captain")


@dataclass(frozen=True)
class CreatedToken(tokens.Token):
    """`token` is the secret. The store keeps only its hash."""

    token: str


@router.get("/v1/tokens")
def list_tokens(request: Request, limit: Limit = 1000, after: str = "", q: str = "") -> tokens.TokenPage:
    """Newest first, or those whose id, label, member or kind starts with `q`.

    A short-lived token from `POST /v1/crew/{agent_id}/viewers` is found only by its whole id.
    """
    with reading(request) as tx:
        return tokens.page(tx, limit, after, q)


@router.post("/v1/tokens", status_code=201)
def create_token(
    request: Request, response: Response, body: NewToken, idempotency_key: IdempotencyKey = None
) -> CreatedToken:
    """A repeat with the same idempotency key gives the new token only to the token that asked for it."""
    wanted = tokens.Wanted(body.kind, body.agent_id, body.label, body.expires_in)
    with writing(request) as tx:
        token, about = tokens.create_once(tx, wanted, idempotency_key, read_token(request) or "")
    response.headers["Cache-Control"] = "no-store"
    return CreatedToken(**vars(about), token=token)


@router.delete("/v1/tokens/{token_id}", status_code=204)
def revoke_token(request: Request, token_id: str, idempotency_key: IdempotencyKey = None) -> None:
    """It ends at once, with its console sessions and the viewers' tokens that it asked for."""
    with writing(request) as tx:
        tokens.revoke(tx, token_id, idempotency_key)
