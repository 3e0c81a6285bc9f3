"""The methods of `Crew` for tokens."""

from __future__ import annotations

from typing import TYPE_CHECKING

from selfperception import tokens
from selfperception.audit import CAPTAIN
from selfperception.store.database import Store

if TYPE_CHECKING:
    pass


class TokenMethods:
    _store: Store

    def create_token(self, kind: tokens.Kind, agent_id: str | None = None, *, label: str = "") -> str:
        """Make a token for the HTTP API, and return it. Only its hash is stored.

        `kind` is "agent", "runtime", "captain" or "viewer". An agent's token needs its `agent_id`, and a
        runtime's or a viewer's can be held to one. `label` is shown in the list of tokens. Raises
        `RefusedError` ("not_found") if there is no such member.
        """
        with self._store.write(CAPTAIN) as tx:
            return tokens.create(tx, kind, agent_id, label)

    def revoke_token(self, token: str) -> None:
        """Revoke a `token`, given as the token itself or as its id. It stops working at once.

        Raises `RefusedError` ("not_found") if there is no such token.
        """
        with self._store.write(CAPTAIN) as tx:
            tokens.revoke(tx, token)
