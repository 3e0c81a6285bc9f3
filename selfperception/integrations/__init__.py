"""A fresh self-block in every model call. Each framework's module needs that framework installed."""

from selfperception.integrations.tool import proposal_tool

__all__ = ["proposal_tool"]
