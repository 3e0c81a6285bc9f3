"""Installed renderers. Each runs in a process of its own, so a crash or a hang harms nothing else.

A plug-in's declaration is read once, so an upgrade needs a restart. A block needs only that declaration.
"""

from __future__ import annotations

import atexit
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import entry_points
from threading import Lock
from typing import TYPE_CHECKING, Any

from avatar_dsl import declarations
from avatar_dsl.declarations import Declaration, RendererError, is_plugin
from avatar_dsl.errors import printable, quoted
from avatar_dsl.trait import Look
from selfperception.avatar.renderers.child_process import ChildProcess, NoAnswerError

if TYPE_CHECKING:
    from PIL.Image import Image

GROUP = "selfperception.renderers"
LOAD_SECONDS = 30.0
DRAW_SECONDS = 10.0


@cache
def installed() -> dict[str, str]:
    """Each plug-in's name, and its `module:attribute`."""
    targets = {point.name.lower(): point.value for point in entry_points(group=GROUP)}
    for name, target in list(targets.items()):
        if not is_plugin(name):
            message = 'the plug-in %s is ignored, because "%s" is the name of one of our own renderers'
            logging.getLogger("selfperception").warning(message, quoted(target), name)
            del targets[name]
    return targets


def read_declaration(name: str) -> Declaration | None:
    if name not in installed():
        return None
    plugin = plugin_named(name)
    declaration = Declaration.of(name, plugin.version, plugin.traits)
    plugin.close()  # Most programs only project. One that draws starts it again.
    return declaration


def prepare_all() -> None:
    """For a server, which must not start a plug-in while requests wait."""
    with ThreadPoolExecutor() as pool:
        list(pool.map(declarations.prepare, installed()))


def plugin_named(name: str) -> Plugin:
    key = os.getpid(), name  # A forked child leaves its parent's processes alone.
    return _plugins.get(key) or _plugins.setdefault(key, Plugin(name))


class Plugin:
    """A `Renderer` that passes each call to the plug-in's process, which it starts when there is none."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._lock = Lock()
        self._process = ChildProcess("selfperception.avatar.renderers.plugin_process")
        self._declared: tuple[Any, Any] | None = None  # Its version and traits.

    @property
    def version(self) -> Any:
        return self._declaration()[0]

    @property
    def traits(self) -> Any:
        return self._declaration()[1]

    def draw(self, look: Look, *, size: int, frame: str) -> Image:
        from PIL.Image import frombytes

        pixels = self._call("draw", dict(look), size=size, frame=frame)
        return frombytes("RGBA", (size, size), pixels)

    def draw_svg(self, look: Look, *, frame: str) -> str | None:
        """None if the plug-in has no such method."""
        text: str | None = self._call("draw_svg", dict(look), frame=frame)
        return text

    def close(self) -> None:
        with self._lock:
            self._process.close()

    def _declaration(self) -> tuple[Any, Any]:
        with self._lock:
            return self._declared or self._start()

    def _call(self, method: str, look: Look, **options: Any) -> Any:
        with self._lock:
            if not self._process.is_running:
                self._start()
            return self._ask((method, look, options), DRAW_SECONDS)

    def _start(self) -> tuple[Any, Any]:
        try:
            self._process.start()
        except OSError as error:
            raise self._failure(f"could not be started: {error}") from None
        try:
            declared: tuple[Any, Any] = self._ask(installed()[self._name], LOAD_SECONDS)
            if self._declared not in (None, declared):  # It would draw what the agent is not told.
                raise self._failure("was changed after this program read it. Restart the program.")
        except RendererError:
            self._process.close()  # The next call then loads it again.
            raise
        self._declared = declared
        return declared

    def _ask(self, request: object, seconds: float) -> Any:
        try:
            succeeded, answer = self._process.ask(request, seconds)
        except NoAnswerError as error:
            raise self._failure(str(error)) from None
        if not succeeded:
            raise self._failure(f"failed: {printable(answer)[:300]}")
        return answer

    def _failure(self, what: str) -> RendererError:
        return RendererError(f"the renderer {quoted(self._name)} {what}")


_plugins: dict[tuple[int, str], Plugin] = {}


@atexit.register
def _stop_all() -> None:
    for (process_id, _), plugin in list(_plugins.items()):
        if process_id == os.getpid():
            plugin._process.close()
