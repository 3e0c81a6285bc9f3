"""What requests carry."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict, StrictBool


class Body(BaseModel):
    # An unknown key is refused: it may be a typing mistake, or an attempt to name another agent.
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


class Nothing(Body):
    """For a route that takes no input, and above all no image."""


class Consent(Body):
    consent: StrictBool


class Crewmate(Body):
    agent_id: str


class SpokenReply(Body):
    agent_id: str
    text: str
    fired_rules: list[str] | None = None
    idempotency_key: str | None = None
