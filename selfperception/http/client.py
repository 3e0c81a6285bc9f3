"""An agent's handles over HTTP."""

from __future__ import annotations

import weakref
from functools import cache
from typing import Any, Self

import httpx
from pydantic import TypeAdapter

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError, printable
from selfperception.crew.handles import Member
from selfperception.crew.records import Proposal, Review, SelfView
from selfperception.crew.refusals import RefusedError, number_of
from selfperception.peers.handle import Observation, Peers
from selfperception.projector import Notice, SelfPerceptionProjection

_ROUTES: dict[str, tuple[str, str, Any]] = {
    "view": ("GET", "self/projection", SelfView),
    "acknowledge": ("POST", "self/notices/ack", None),
    "propose": ("POST", "self/proposals", Proposal),
    "proposals": ("GET", "self/proposals", list[Proposal]),
    "withdraw": ("POST", "self/proposals/{proposal_id}/withdraw", Proposal),
    "reviews": ("GET", "self/reviews", list[Review]),
    "sign": ("POST", "self/reviews/{review_id}/sign", Review),
    "object": ("POST", "self/reviews/{review_id}/object", Review),
    "set_consent": ("PUT", "peers/consent", None),
    "observe": ("POST", "peers/observations", str),
    "observers": ("GET", "peers/observers", list[Observation]),
}
_adapter = cache(TypeAdapter)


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
        self._http = httpx.Client(
            base_url=address, headers={"Authorization": f"Bearer {token}"}, timeout=timeout
        )
        weakref.finalize(self, self._http.close)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Client(_Connected, Member):
    """The handle of the agent whose token this is, on the server at `url`."""

    def __init__(self, url: str, token: str, *, timeout: float = 10) -> None:
        _Connected.__init__(self, url, token, timeout)
        Member.__init__(self, _HttpLine(self._http))


class PeerClient(_Connected, Peers):
    """That agent's handle on peer perception."""

    def __init__(self, url: str, token: str, *, timeout: float = 10) -> None:
        _Connected.__init__(self, url, token, timeout)
        Peers.__init__(self, _HttpLine(self._http).call)


class _HttpLine:
    def __init__(self, http: httpx.Client) -> None:
        self._http = http

    def call(self, operation: str, **arguments: Any) -> Any:
        if operation == "report":
            raise RefusedError("forbidden", "an agent's token cannot post telemetry; a runtime's token can")
        method, path, answer = _ROUTES[operation]
        ids = {
            key: number_of(key[:-3], arguments.pop(key)) for key in list(arguments) if f"{{{key}}}" in path
        }
        server = self._http.base_url.netloc.decode()
        try:
            request = self._http.build_request(method, f"/v1/{path.format(**ids)}", json=arguments or None)
        except (TypeError, ValueError) as error:
            raise InputError(Problem(f"cannot send that as JSON: {error}")) from None
        try:
            response = self._http.send(request)
        except (httpx.HTTPError, RuntimeError) as error:
            was_sent = isinstance(error, httpx.ReadTimeout | httpx.ReadError | httpx.RemoteProtocolError)
            doubt = " (it may have been recorded all the same)" if was_sent and method != "GET" else ""
            raise SelfPerceptionError(f"cannot reach {server}: {error}{doubt}") from error
        try:
            if not response.is_success:
                raise _refusal(response.json())
            if answer is str:
                return response.text
            if answer is SelfView:
                return _view(response.json())
            return answer and _adapter(answer).validate_python(response.json())
        except SelfPerceptionError:
            raise
        except (ValueError, LookupError, TypeError):
            raise SelfPerceptionError(
                f"{server} answered {response.status_code}, but not as selfperception does"
            ) from None


def _refusal(details: dict[str, Any]) -> SelfPerceptionError:
    if details["code"] == "invalid_input":
        problems = _adapter(list[Problem]).validate_python(details.get("problems", []))
        return InputError(*problems or [Problem(details["detail"])])
    if details["status"] >= 500:
        return SelfPerceptionError(printable(details["detail"]))
    return RefusedError(details["code"], details["detail"])


def _view(data: dict[str, Any]) -> SelfView:
    # The text is the server's own: a client of another release would word the facts differently.
    projection = _adapter(SelfPerceptionProjection).validate_python(data) if "body_type" in data else None
    notices = _adapter(tuple[Notice, ...]).validate_python(data["notices"])
    return SelfView(data["self_id"], notices, projection, data["block"])
