"""`Runtime`, and the choice of one for a member's handle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, Self

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.arguments import validate_conversation
from selfperception.avatar.portrait import PictureOptions
from selfperception.crew.features.divergence.replies import Reply
from selfperception.crew.live.frames import Frames
from selfperception.crew.live.live_state import get_reporter
from selfperception.crew.live.reply_face import ReplyFace
from selfperception.crew.live.reporter import Reporter
from selfperception.crew.live.tagging import Tagging
from selfperception.crew.records import Ingested
from selfperception.crew.refusals import RefusedError
from selfperception.crew.roster import parse_member_id
from selfperception.crew.store.database import Store
from selfperception.crew.tokens import VIEWER_SECONDS
from selfperception.handles.member import AsyncMember, Member, find_local_transport
from selfperception.handles.runtime.local_transport import LocalRuntimeTransport
from selfperception.handles.runtime.tagging import TaggingReader
from selfperception.handles.runtime.turn import ReportedTurn, Turn, parse_activity, parse_intent
from selfperception.handles.threads import check_timeout


class RuntimeTransport(Protocol):
    """How the handle reaches the service: `LocalRuntimeTransport` or `HttpRuntimeTransport`."""

    @property
    def reporter(self) -> Reporter: ...

    def ingest(self, frames: Frames) -> Ingested: ...

    def reply(
        self,
        agent_id: str,
        text: str,
        fired_rules: Sequence[str] | None,
        key: str | None,
        conversation: str | None,
    ) -> Reply: ...

    def viewer_token(self, agent_id: str, conversation: str | None, expires_in: float) -> str: ...

    def read_tagging(self, agent_id: str) -> Tagging: ...

    def draw(self, face: ReplyFace, options: PictureOptions) -> bytes: ...

    def close(self) -> None: ...


class Runtime:
    """The handle of the program that runs agents. `Crew.runtime` gives one that needs no server.

    `url` is the server's address, `token` is a runtime's, and `timeout` is how many seconds a whole request
    may take. Threads may share it, a forked child may go on using it, and a `with` block closes it. While it
    is open, an agent that it has reported stays idle between turns, and does not turn unknown.

    Raises `InputError` for a malformed URL or token. Any method raises `InputError` for an invalid argument.
    One that waits for the service raises `RefusedError` if that says no, and `SelfPerceptionError` if it
    cannot be reached.
    """

    _transport: RuntimeTransport

    def __init__(self, url: str, token: str, *, timeout: float = 10) -> None:
        # These load an HTTP library, which a runtime in process does not need.
        from selfperception.handles.connections import Connections
        from selfperception.handles.runtime.http_transport import HttpRuntimeTransport

        self._transport = HttpRuntimeTransport(Connections.to(url, token, timeout))
        self._tagging = TaggingReader(self._transport.read_tagging)

    def turn(self, agent_id: str, *, conversation: str | None = None) -> Turn:
        """Start a turn of the member `agent_id`, in a `conversation` or in none, and return it.

        Use it in a `with` block, and report its states with its `report`. Nothing here waits or fails.
        While several turns of a conversation run, in any process, it shows the one that changed last. A turn
        that reports idle, blocked or waiting is at rest until its next report.
        """
        key = parse_member_id(agent_id), validate_conversation(conversation)
        return Turn(self._transport.reporter, key, self._tagging, self._transport.draw)

    def report(
        self,
        agent_id: str,
        state: str,
        *,
        conversation: str | None = None,
        mouth_active: bool = False,
        intent: str | None = None,
        expression: str | None = None,
    ) -> None:
        """Report the working `state` of the member `agent_id`, in a `conversation` or in none.

        `mouth_active` says whether its mouth moves, and `intent` is an emotion for its face to show. For
        `expression`, see `Turn.show`. This returns at once. The state is sent in the background, and again
        after a failure, which is logged. It lasts until the conversation's next report.
        """
        key = parse_member_id(agent_id), validate_conversation(conversation)
        activity = parse_activity(state, mouth_active, expression)
        self._transport.reporter.report(key, activity, None, parse_intent(intent))

    def flush(self, timeout: float = 5) -> bool:
        """Wait up to `timeout` seconds until all that was reported is sent. Returns whether it is."""
        check_timeout(timeout)
        return self._transport.reporter.flush(timeout)

    def ingest(self, frames: Frames) -> Ingested:
        """Store the telemetry `frames`, and wait for the result. See `Crew.ingest`."""
        return self._transport.ingest(frames)

    def reply(
        self,
        agent_id: str,
        text: str,
        fired_rules: Sequence[str] | None = None,
        *,
        conversation: str | None = None,
        idempotency_key: str | None = None,
    ) -> Reply:
        """Return the reply `text` of the member `agent_id` without its tag, and with its score.

        For `fired_rules`, `conversation` and `idempotency_key`, see `Crew.reply`.
        """
        return self._transport.reply(agent_id, text, fired_rules, idempotency_key, conversation)

    def viewer_token(
        self, agent_id: str, *, conversation: str | None = None, expires_in: float = VIEWER_SECONDS
    ) -> str:
        """Return a token for a browser, which shows only the member `agent_id` in this `conversation`.

        It lasts `expires_in` seconds, from 1 to 86,400.
        """
        return self._transport.viewer_token(agent_id, conversation, expires_in)

    def close(self) -> None:
        """Send what was reported, waiting up to a second, and stop keeping agents' states fresh."""
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class _LocalRuntime(Runtime):
    """A runtime on a store in this process, which has no URL or token."""

    def __init__(self, store: Store) -> None:
        self._transport = LocalRuntimeTransport(store)
        self._tagging = TaggingReader(self._transport.read_tagging)


def open_local_runtime(store: Store) -> Runtime:
    return _LocalRuntime(store)


def choose_runtime(member: Member | AsyncMember, report: bool | Runtime) -> Runtime | None:
    """The runtime that an integration's option `report` stands for."""
    if isinstance(report, Runtime):
        return report
    if report is False:
        return None
    if report is not True:
        raise InputError(Problem(f"report must be True, False or a Runtime, not {quoted(report)}"))
    local = find_local_transport(member)
    if local is None:
        advice = "Give report=Runtime(url, token), with a runtime's token."
        raise RefusedError("forbidden", f"an agent's token cannot report its state. {advice}")
    return open_local_runtime(local.store)


def start_reporting(runtime: Runtime, agent_id: str, conversation: str | None) -> ReportedTurn:
    """A turn that is never fed, for an integration, which knows from the block how to filter a reply."""
    return ReportedTurn(runtime._transport.reporter, (agent_id, conversation), lambda: None)


def settle(runtime: Runtime, member: Member) -> None:
    """Wait up to 50 ms for what was reported, unless the service is slow, so that the next block has it."""
    reporter = runtime._transport.reporter
    local = find_local_transport(member)
    if local is None or reporter is not get_reporter(local.store):  # A block knows its own store's reports.
        reporter.settle()
