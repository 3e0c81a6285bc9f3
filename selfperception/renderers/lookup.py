"""Finding a renderer by its name."""

from __future__ import annotations

from avatar_dsl.declarations import BUILTIN, declaration_of, prepare
from selfperception.renderers.protocol import Renderer


def renderer_named(name: str) -> Renderer:
    """Raises `RendererError` if it is not installed or cannot be loaded."""
    if name == BUILTIN:
        from selfperception.renderers.builtin import Builtin

        return Builtin()
    from selfperception.renderers.plugins import plugin_named

    prepare(name)
    declaration_of(name)
    return plugin_named(name)
