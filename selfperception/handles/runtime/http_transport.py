"""A runtime's calls, made to a server."""

from __future__ import annotations

import json
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import httpx

from avatar_dsl.errors import InputError, Problem
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from selfperception.avatar.portrait import PictureOptions
from selfperception.crew.features.divergence.replies import Reply
from selfperception.crew.live.frames import Frames, SingleFrame
from selfperception.crew.live.reply_face import ReplyFace
from selfperception.crew.live.reporter import Reporter
from selfperception.crew.live.tagging import Tagging
from selfperception.crew.records import Ingested
from selfperception.crew.roster import parse_member_id
from selfperception.handles.connections import Connections, json_as


class HttpRuntimeTransport:
    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self.reporter = Reporter(partial(_post_reports, connections))

    def ingest(self, frames: Frames) -> Ingested:
        self.reporter.settle()  # A diff needs the report before it as its base.
        ingested, _ = _post_frames(self._connections, frames)
        return ingested

    def reply(
        self,
        agent_id: str,
        text: str,
        fired_rules: Sequence[str] | None,
        key: str | None,
        conversation: str | None,
    ) -> Reply:
        options = {"fired_rules": fired_rules, "idempotency_key": key, "conversation": conversation}
        body = {name: value for name, value in options.items() if value is not None}
        read = json_as(Reply)
        return self._connections.request("POST", "replies", read, agent_id=agent_id, text=text, **body)

    def viewer_token(self, agent_id: str, conversation: str | None, expires_in: float) -> str:
        def read(response: httpx.Response) -> str:
            return str(response.json()["token"])

        path = f"crew/{parse_member_id(agent_id)}/viewers"
        return self._connections.request("POST", path, read, conversation=conversation, expires_in=expires_in)

    def read_tagging(self, agent_id: str) -> Tagging:
        return self._connections.request("GET", f"crew/{agent_id}/tagging", json_as(Tagging))

    def draw(self, face: ReplyFace, options: PictureOptions) -> bytes:
        query = httpx.QueryParams(
            format=options.format,
            size=options.size,
            frame=options.frame,
            background=options.background,
            working_state=face.working_state,
            expression=face.expression,
            intent=face.intents,
            age=f"{time.monotonic() - face.ended_at:.6f}",
        )
        return self._connections.request("GET", f"crew/{face.member_id}/picture?{query}", _read_image)

    def close(self) -> None:
        self.reporter.close()
        self._connections.close()


def _read_image(response: httpx.Response) -> bytes:
    if not response.headers["content-type"].startswith("image/"):
        raise ValueError("this is not an image")  # Such as a proxy's page, which the app must not keep.
    return response.content


def _post_reports(connections: Connections, frames: list[dict[str, Any]]) -> tuple[Ingested, float]:
    if connections.store_clock is None:
        # An empty batch learns the store's time, so that even the first report is dated if it is held up.
        started = time.monotonic()
        _post_frames(connections, [])
        for frame in frames:
            if "reported_by" in frame:
                frame["reported_by"]["age"] += time.monotonic() - started
    return _post_frames(connections, frames)


def _post_frames(connections: Connections, frames: Frames) -> tuple[Ingested, float]:
    """Returns the result, and the seconds after which the server takes a state to be stale."""

    def read(response: httpx.Response) -> tuple[Ingested, float]:
        return json_as(Ingested)(response), float(response.headers["stale-after"])

    if isinstance(frames, str | bytes | Mapping | AvatarTelemetrySnapshot) or not isinstance(
        frames, Iterable
    ):
        frames = [frames]
    lines = b"\n".join(map(_encode_frame, frames))
    return connections.send("POST", "telemetry", read, lines or b"[]")


def _encode_frame(frame: SingleFrame) -> bytes:
    if isinstance(frame, bytes):
        return frame
    try:
        if isinstance(frame, AvatarTelemetrySnapshot):
            frame = frame.model_dump()
        if not isinstance(frame, str):
            frame = json.dumps(frame, default=dict)
        return frame.encode()
    except (TypeError, ValueError, RecursionError):
        raise InputError(Problem("a frame must be plain JSON data")) from None
