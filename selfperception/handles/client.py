"""An agent's handles over HTTP."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Self
from urllib.parse import urlencode

import httpx

from avatar_dsl.errors import SelfPerceptionError
from selfperception.arguments import Audience
from selfperception.crew.records import Observation, Proposal, Review, SelfView
from selfperception.crew.refusals import RefusedError, validate_id
from selfperception.handles.connections import Connections, json_as, type_adapter
from selfperception.handles.member import Member
from selfperception.handles.peers import Peers
from selfperception.projector import Notice, SelfPerceptionProjection


class _Connected:
    def __init__(self, url: str, token: str, timeout: float) -> None:
        self._connections = Connections.to(url, token, timeout)

    def close(self) -> None:
        """Close this process's connections. A parent or a forked child can go on using its own copy."""
        self._connections.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Client(_Connected, Member):
    """A `Member` that reaches its crew over HTTP.

    `url` is the server's address, `token` is the agent's own, and `timeout` is how many seconds a whole
    request may take. Threads may share it, a forked child may go on using it, and a `with` block closes it.

    Raises `InputError` for a malformed URL, token or timeout, or unusable proxy or certificate settings. Any
    method raises `RefusedError` ("unauthorized") if the token is unknown or revoked, and
    `SelfPerceptionError` if the server cannot be reached, or gives another member's block than it first did.
    """

    def __init__(self, url: str, token: str, *, timeout: float = 10) -> None:
        _Connected.__init__(self, url, token, timeout)
        Member.__init__(self, HttpTransport(self._connections))


class PeerClient(_Connected, Peers):
    """An agent's handle on peer perception, over HTTP.

    `url` is the server's address, `token` is the agent's own, and `timeout` is how many seconds a whole
    request may take. Threads may share it, a forked child may go on using it, and a `with` block closes it.

    Raises `InputError` for a malformed URL, token or timeout, or unusable proxy or certificate settings. Any
    method raises `RefusedError` ("unauthorized") if the token is unknown or revoked, and
    `SelfPerceptionError` if the server cannot be reached.
    """

    def __init__(self, url: str, token: str, *, timeout: float = 10) -> None:
        _Connected.__init__(self, url, token, timeout)
        Peers.__init__(self, HttpPeerTransport(self._connections))


class HttpTransport:
    """A `MemberTransport` to a server, where the token says which member is asking."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._first_answer: dict[str, str] = {}  # `setdefault` is atomic, so it needs no lock.

    def view(self, conversation: str | None, audience: Audience) -> SelfView:
        query = {}
        if conversation:
            query["conversation"] = conversation
        if conversation or audience != "private":
            query["audience"] = audience
        path = "self/projection"
        if query:
            path += f"?{urlencode(query)}"
        view = self._connections.request("GET", path, lambda response: _view(response.json()))
        self._check_same_member(view)
        return view

    def acknowledge(self, ids: Sequence[str]) -> None:
        self._connections.request("POST", "self/notices/ack", _no_answer, ids=ids)

    def report(self, state: str, conversation: str | None, turn: object) -> None:
        raise RefusedError("forbidden", "an agent's token cannot post telemetry; a runtime's token can")

    def propose(self, changes: str | Mapping[str, Any], reason: str) -> Proposal:
        read = json_as(Proposal)
        return self._connections.request("POST", "self/proposals", read, changes=changes, reason=reason)

    def proposals(self) -> list[Proposal]:
        return self._connections.request("GET", "self/proposals", json_as(list[Proposal]))

    def withdraw(self, proposal_id: int) -> Proposal:
        path = f"self/proposals/{validate_id('proposal', proposal_id)}/withdraw"
        return self._connections.request("POST", path, json_as(Proposal))

    def reviews(self) -> list[Review]:
        return self._connections.request("GET", "self/reviews", json_as(list[Review]))

    def sign(self, review_id: int, note: str) -> Review:
        path = f"self/reviews/{validate_id('review', review_id)}/sign"
        return self._connections.request("POST", path, json_as(Review), note=note)

    def object_to(self, review_id: int, note: str) -> Review:
        path = f"self/reviews/{validate_id('review', review_id)}/object"
        return self._connections.request("POST", path, json_as(Review), note=note)

    def _check_same_member(self, view: SelfView) -> None:
        """A token is always the same member's. A cache or a proxy may still mix up answers (rule 7)."""
        if self._first_answer.setdefault("self_id", view.self_id) != view.self_id:
            raise SelfPerceptionError(
                f"{self._connections.server} answered for another member than it did before, so the answer "
                "was discarded. Check any proxy or cache in front of it."
            )


class HttpPeerTransport:
    """A `PeerTransport` to a server."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections

    def set_consent(self, consent: bool) -> None:
        self._connections.request("PUT", "peers/consent", _no_answer, consent=consent)

    def observe(self, agent_id: str) -> str:
        return self._connections.request(
            "POST", "peers/observations", lambda response: response.text, agent_id=agent_id
        )

    def observers(self) -> list[Observation]:
        return self._connections.request("GET", "peers/observers", json_as(list[Observation]))


def _no_answer(response: httpx.Response) -> None:
    """For a route whose answer has no body to read."""


def _view(data: dict[str, Any]) -> SelfView:
    # The text is the server's own: a client of another release would word the facts differently.
    # No word or trait is checked against our own table, since the server may be newer.
    projection = None
    if "body_type" in data:  # A member who has left the rollout has none.
        traits = dict(data["traits"])
        for name, value in traits.items():
            if isinstance(value, list):
                traits[name] = tuple(value)
        projection = type_adapter(SelfPerceptionProjection).validate_python(data | {"traits": traits})
    notices = type_adapter(tuple[Notice, ...]).validate_python(data["notices"])
    return SelfView(data["self_id"], notices, projection, data["block"])
