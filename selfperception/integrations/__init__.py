"""The block in an agent's conversations. Each framework's module needs that framework installed."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selfperception.integrations.tool import proposal_tool
else:

    def __getattr__(name: str) -> object:
        """The tool loads the avatar's language, which Claude Code's hook should not wait for."""
        if name != "proposal_tool":
            raise AttributeError(f"module 'selfperception.integrations' has no attribute {name!r}")
        from selfperception.integrations.tool import proposal_tool

        return proposal_tool


__all__ = ["proposal_tool"]
