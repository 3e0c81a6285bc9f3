"""How `serve` gives its settings to each worker."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from selfperception.server import logs
from selfperception.settings import LogOptions

if TYPE_CHECKING:
    from fastapi import FastAPI


@dataclass(frozen=True)
class AppFactory:
    """uvicorn sends a copy to each worker, and calls it there."""

    db: str | None = field(repr=False)  # A URL may hold a password.
    stale_after: float
    origins: tuple[str, ...]
    log: LogOptions

    def __call__(self) -> FastAPI:
        # Imported late: the supervisor needs no app, and a worker answers no health check while it unpickles.
        from selfperception.server.app import worker_app

        with logs.failure_logged(self.log):
            return worker_app(self.db, self.stale_after, self.origins, self.log)
