"""What requests carry."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Body(BaseModel):
    # An unknown key is refused: it may be a slip, or a try at naming another agent.
    model_config = ConfigDict(extra="forbid")


class Acknowledgement(Body):
    ids: list[str]


class Preference(Body):
    changes: str
    reason: str


class Note(Body):
    note: str = ""


class NewRole(Body):
    role: str


class NewRollout(Body):
    scope: Literal["crew", "roles", "off"]
    roles: list[str] = []
