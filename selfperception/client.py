"""An agent's handles over HTTP."""

from __future__ import annotations

import math
import os
import weakref
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Self, TypeVar

import httpx
from pydantic import TypeAdapter

from avatar_errors import InputError, Problem, SelfPerceptionError, printable
from selfperception.agent.handles import Member
from selfperception.outbound import Transport, proxy_for, retry_after
from selfperception.peers.handle import Observation, Peers
from selfperception.projector import Notice, SelfPerceptionProjection
from selfperception.records import Proposal, Review, SelfView
from selfperception.refusals import RefusedError, number_of

T = TypeVar("T")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class _Connections:
    """A pool of connections for each process.

    A forked child leaves the pool that it inherits untouched: the sockets are its parent's, and the pool's
    locks may be held by threads that the child does not have. The process id is checked at each use, because
    some hosts, such as uWSGI, fork without running Python's fork hooks. For the same reasons there is no lock
    here.
    """

    def __init__(self, address: httpx.URL, token: str, timeout: float) -> None:
        self.server = address.netloc.decode()
        self._address, self._token, self._timeout = address, token, timeout
        self._proxy = proxy_for(address)
        self._pools: dict[int, httpx.Client] = {}
        self._is_closed = False
        self.pool()  # A wrong setting is reported at once.

    def pool(self) -> httpx.Client:
        if self._is_closed:
            raise SelfPerceptionError(f"cannot reach {self.server}: the client has been closed")
        # If two threads each make one, both use the first, and the other has opened nothing.
        return self._pools.get(os.getpid()) or self._pools.setdefault(os.getpid(), self._new_pool())

    def request(self, method: str, path: str, read: Callable[[httpx.Response], T], /, **body: object) -> T:
        """Send `body` as JSON, and `read` the answer. Any failure is raised as one of our errors."""
        server, http = self.server, self.pool()
        try:
            request = http.build_request(method, f"/v1/{path}", json=body or None)
        except (TypeError, ValueError) as error:
            raise InputError(Problem(f"cannot send that as JSON: {error}")) from None
        try:
            response = http.send(request)
        except (httpx.HTTPError, RuntimeError) as error:
            was_sent = isinstance(error, httpx.ReadTimeout | httpx.ReadError | httpx.RemoteProtocolError)
            caveat = " (it may have been recorded all the same)" if was_sent and method != "GET" else ""
            raise SelfPerceptionError(f"cannot reach {server}: {error}{caveat}") from error
        try:
            if not response.is_success:
                raise _refusal(response)
            return read(response)
        except SelfPerceptionError:
            raise
        except (ValueError, LookupError, TypeError):
            raise SelfPerceptionError(
                f"{server} answered {response.status_code}, but not as selfperception does"
            ) from None

    def close(self) -> None:
        self._is_closed = True
        if pool := self._pools.get(os.getpid()):
            pool.close()

    def _new_pool(self) -> httpx.Client:
        try:
            transport = Transport(self._proxy)
        except OSError as error:
            hint = "Check SSL_CERT_FILE and SSL_CERT_DIR."
            raise InputError(Problem(f"cannot load the trusted certificates: {error}", hint)) from None
        headers = {"Authorization": f"Bearer {self._token}"}
        return httpx.Client(
            base_url=self._address, headers=headers, timeout=self._timeout, transport=transport
        )


class _Connected:
    def __init__(self, url: str, token: str, timeout: float) -> None:
        token = token.strip() if isinstance(token, str) else ""
        if not (token.isascii() and token.replace("_", "").isalnum()):
            raise InputError(
                Problem("that is not a token", "`selfperception token create --agent ID` prints one.")
            )
        try:
            address = httpx.URL(str(url).rstrip("/").removesuffix("/v1"))
        except (httpx.InvalidURL, TypeError):
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise InputError(Problem("the server's URL must start with http:// or https://"))
        self._connections = _Connections(address, token, timeout)
        weakref.finalize(self, self._connections.close)

    def close(self) -> None:
        """Close this process's connections. A parent or a forked child can go on using its own copy."""
        self._connections.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Client(_Connected, Member):
    """A `Member` that reaches its crew over HTTP.

    `url` is the server's address, `token` is the agent's own, and `timeout` is how many seconds to wait for
    the server. Threads may share it, a forked child may go on using it, and a `with` block closes it.

    Raises `InputError` for a malformed URL or token, or unusable proxy or certificate settings. Any method
    raises `RefusedError` ("unauthorized") if the token is unknown or revoked, and `SelfPerceptionError` if
    the server cannot be reached.
    """

    def __init__(self, url: str, token: str, *, timeout: float = 10) -> None:
        _Connected.__init__(self, url, token, timeout)
        Member.__init__(self, HttpTransport(self._connections))


class PeerClient(_Connected, Peers):
    """An agent's handle on peer perception, over HTTP.

    `url` is the server's address, `token` is the agent's own, and `timeout` is how many seconds to wait for
    the server. Threads may share it, a forked child may go on using it, and a `with` block closes it.

    Raises `InputError` for a malformed URL or token, or unusable proxy or certificate settings. Any method
    raises `RefusedError` ("unauthorized") if the token is unknown or revoked, and `SelfPerceptionError` if
    the server cannot be reached.
    """

    def __init__(self, url: str, token: str, *, timeout: float = 10) -> None:
        _Connected.__init__(self, url, token, timeout)
        Peers.__init__(self, HttpPeerTransport(self._connections))


class HttpTransport:
    """A `MemberTransport` to a server, where the token says which member is asking."""

    def __init__(self, connections: _Connections) -> None:
        self._connections = connections
        self._first_answer: dict[str, str] = {}  # `setdefault` is atomic, so it needs no lock.

    def view(self) -> SelfView:
        return self._own(self._connections.request("GET", "self/projection", lambda got: _view(got.json())))

    def acknowledge(self, ids: Sequence[str]) -> None:
        self._connections.request("POST", "self/notices/ack", _no_answer, ids=ids)

    def report(self, state: str) -> None:
        raise RefusedError("forbidden", "an agent's token cannot post telemetry; a runtime's token can")

    def propose(self, changes: str, reason: str) -> Proposal:
        read = _json_as(Proposal)
        return self._connections.request("POST", "self/proposals", read, changes=changes, reason=reason)

    def proposals(self) -> list[Proposal]:
        return self._connections.request("GET", "self/proposals", _json_as(list[Proposal]))

    def withdraw(self, proposal_id: int) -> Proposal:
        path = f"self/proposals/{number_of('proposal', proposal_id)}/withdraw"
        return self._connections.request("POST", path, _json_as(Proposal))

    def reviews(self) -> list[Review]:
        return self._connections.request("GET", "self/reviews", _json_as(list[Review]))

    def sign(self, review_id: int, note: str) -> Review:
        path = f"self/reviews/{number_of('review', review_id)}/sign"
        return self._connections.request("POST", path, _json_as(Review), note=note)

    def object_to(self, review_id: int, note: str) -> Review:
        path = f"self/reviews/{number_of('review', review_id)}/object"
        return self._connections.request("POST", path, _json_as(Review), note=note)

    def _own(self, view: SelfView) -> SelfView:
        """A token is always the same member's. A cache or a proxy may still mix up answers (rule 7)."""
        if self._first_answer.setdefault("self_id", view.self_id) != view.self_id:
            raise SelfPerceptionError(
                f"{self._connections.server} answered for another member than it did before, so the answer "
                "was discarded. Check any proxy or cache in front of it."
            )
        return view


class HttpPeerTransport:
    """A `PeerTransport` to a server."""

    def __init__(self, connections: _Connections) -> None:
        self._connections = connections

    def set_consent(self, consent: bool) -> None:
        self._connections.request("PUT", "peers/consent", _no_answer, consent=consent)

    def observe(self, agent_id: str) -> str:
        return self._connections.request(
            "POST", "peers/observations", lambda got: got.text, agent_id=agent_id
        )

    def observers(self) -> list[Observation]:
        return self._connections.request("GET", "peers/observers", _json_as(list[Observation]))


def _json_as(kind: type[T]) -> Callable[[httpx.Response], T]:
    adapter: TypeAdapter[T] = _adapter(kind)
    return lambda response: adapter.validate_python(response.json())


def _no_answer(response: httpx.Response) -> None:
    """For a route whose answer has no body to read."""


def _refusal(response: httpx.Response) -> SelfPerceptionError:
    if response.status_code == 429:
        return _rate_limited(response)
    details = response.json()
    if details["code"] == "invalid_input":
        problems = _adapter(list[Problem]).validate_python(details.get("problems", []))
        return InputError(*problems or [Problem(details["detail"])])
    if details["status"] >= 500:
        return SelfPerceptionError(printable(details["detail"]))
    return RefusedError(details["code"], details["detail"])


def _rate_limited(response: httpx.Response) -> RefusedError:
    wait = retry_after(response)
    try:
        message = printable(response.json()["detail"])
    except (ValueError, LookupError, TypeError):  # A proxy in front of the server may have its own limit.
        message = "there were too many requests; try again later"
    return RefusedError("rate_limited", message, None if wait is None else math.ceil(wait))


def _view(data: dict[str, Any]) -> SelfView:
    # The text is the server's own: a client of another release would word the facts differently.
    # No word or trait is checked against our own table, since the server may be newer.
    traits = {
        name: tuple(one) if isinstance(one, list) else one for name, one in data.get("traits", {}).items()
    }
    facts = {"renderer_version": data.get("pipeline_version"), **data, "traits": traits}
    projection = _adapter(SelfPerceptionProjection).validate_python(facts) if "body_type" in data else None
    notices = _adapter(tuple[Notice, ...]).validate_python(data["notices"])
    return SelfView(data["self_id"], notices, projection, data["block"])
