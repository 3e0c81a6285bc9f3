"""Portraits over HTTP. They are drawn in another process, so that drawing never holds up a block."""

from __future__ import annotations

import asyncio
import multiprocessing
from collections import OrderedDict
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from fastapi import Request, Response

from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from selfperception.crew.refusals import RefusedError
from selfperception.http import painter
from selfperception.http.caching import caching, not_modified
from selfperception.projector import PIPELINE_VERSION

MAX_WAITING = 128
MAX_KEPT_BYTES = 16 << 20


class Studio:
    """One worker's painter, and the portraits that it drew last."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        self._waiting = 0

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None

    async def png(
        self, key: str, profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None, size: int
    ) -> bytes:
        data = self._kept.pop(key, None) or await self._draw(profile, snapshot, size)
        self._kept[key] = data
        while sum(map(len, self._kept.values())) > MAX_KEPT_BYTES:
            self._kept.popitem(last=False)
        return data

    async def _draw(
        self, profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None, size: int
    ) -> bytes:
        if self._waiting >= MAX_WAITING:
            raise RefusedError("busy", f"{MAX_WAITING} portraits are waiting to be drawn. Try again shortly.")
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), painter.start
        )
        self._waiting += 1
        try:
            return await asyncio.wrap_future(pool.submit(painter.paint, profile, snapshot, size))
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise RefusedError("busy", "the process that draws portraits ended. Try again.") from None
        finally:
            self._waiting -= 1


def portrait_tag(
    profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None, size: int
) -> dict[str, str]:
    """The look, the size and the version decide every pixel, so a 304 needs no drawing."""
    return caching(repr((PIPELINE_VERSION, size, resolve(profile, snapshot))).encode())


async def portrait_response(
    request: Request, profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None, size: int
) -> Response:
    headers = portrait_tag(profile, snapshot, size)
    studio: Studio = request.app.state.studio
    return not_modified(request, headers) or Response(
        await studio.png(headers["etag"], profile, snapshot, size), headers=headers, media_type="image/png"
    )
