"""Tells an agent's replies from another's, in a history that several agents or processes have added to."""

from __future__ import annotations

from selfperception.handles.client import Client
from selfperception.handles.member import SoloMember, blocking, find_local_transport
from selfperception.integrations.block_fetcher import Handle
from selfperception.integrations.digests import compute_digest
from selfperception.integrations.options import read_sources
from selfperception.workspace.workspace import Workspace


class Speaker:
    """A member, a workspace or both."""

    def __init__(self, member: Handle | Workspace, workspace: Workspace | None) -> None:
        handle, workspace = read_sources(member, workspace)
        self._folder = ""
        self._look = ""
        self._token = ""
        if workspace:
            self._folder = str(workspace._source.path)
        handle = handle and blocking(handle)
        if isinstance(handle, SoloMember):
            self._look = _read_look(handle)
        if isinstance(handle, Client):
            self._token = handle._connections._token

    @property
    def is_remote(self) -> bool:
        return bool(self._token)

    def list_names(self, agent_id: str | None) -> list[str]:
        """Digests that are the same in every process. Two speakers that share any of them are the same.

        All `Crew.solo` members have one id, so their looks tell them apart. A `Client` learns its id only
        from a service that is up, so it is also known by its token.
        """
        identities = []
        if self.is_remote:
            identities.append(["token", self._token, self._folder])
        if agent_id or not self.is_remote:
            identities.append(["id", agent_id or "", self._look, self._folder])
        return [compute_digest(identity) for identity in identities]


def _read_look(member: SoloMember) -> str:
    """It never changes, since a crew of one has no Captain."""
    from selfperception.crew.appearance import looks  # A `Client` needs no database library.

    transport = find_local_transport(member)
    assert transport
    with transport.store.read() as tx:
        profile = looks.get_revision(tx, transport.self_id).profile
    return profile.model_dump_json(exclude_defaults=True)
