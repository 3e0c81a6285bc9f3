"""uvicorn's HTTP protocol, with the limits that it lacks: on a request's head, and on a shutdown."""

from __future__ import annotations

import asyncio
from collections import deque

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

MAX_HEAD = 64 * 1024
DRAIN_SECONDS = 8.0  # At shutdown, for a request to be answered and for its client to read the answer.
_REFUSAL = b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"


class LimitedProtocol(HttpToolsProtocol):
    _unfinished = 0  # Bytes since a head was last completed or a body last grew. Trailers count too.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        # Oldest first. With pipelining, uvicorn's `cycle` is the newest, and not the one being answered.
        self._unanswered: deque[RequestResponseCycle] = deque()
        super().connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        for cycle in self._unanswered:
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        """Close the connection, but first answer the current request if all of it has arrived."""
        self.loop.call_later(DRAIN_SECONDS, self.transport.abort)
        if self._unanswered and not self._unanswered[0].more_body:
            self._unanswered[0].keep_alive = False
        else:
            self.transport.close()

    def data_received(self, data: bytes) -> None:
        self._unfinished += len(data)
        super().data_received(data)
        if self._unfinished > MAX_HEAD and not self.transport.is_closing():
            self.transport.write(_REFUSAL)
            self.transport.close()

    def on_headers_complete(self) -> None:
        self._unfinished = 0
        previous = self.cycle
        super().on_headers_complete()
        if self.cycle is not previous:  # An upgrade to a WebSocket starts no cycle.
            self._unanswered.append(self.cycle)

    def on_response_complete(self) -> None:
        self._unanswered.popleft()
        super().on_response_complete()

    def on_body(self, body: bytes) -> None:
        self._unfinished = 0
        super().on_body(body)
