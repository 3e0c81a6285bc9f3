"""How the language asks for a renderer plug-in's declaration.

The language cannot import the code that runs plug-ins: the projector imports the language, and must reach no
I/O. So `selfperception/__init__.py` puts that code here. This module loads nothing, to keep that cheap.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from avatar_dsl.declarations import Declaration

# It gives None if no plug-in has that name, and raises `RendererError` if the plug-in cannot be used.
read_declaration: Callable[[str], Declaration | None] | None = None
