"""Live avatars in an app of the user's own, with no service."""

from __future__ import annotations

import re
import weakref
from collections.abc import Collection
from dataclasses import dataclass
from html import escape

from fastapi import FastAPI
from starlette.applications import Starlette
from starlette.routing import Mount

from avatar_dsl.errors import InputError, Problem, quoted
from selfperception.arguments import validate_choice
from selfperception.avatar.portrait import FRAMES
from selfperception.crew.store.database import Store
from selfperception.crew.tokens import VIEWER_SECONDS
from selfperception.handles.crew import Crew
from selfperception.handles.member import AsyncMember, Member, find_local_transport
from selfperception.handles.runtime.handle import Runtime, open_local_runtime
from selfperception.server.http.head_requests import HeadRequests
from selfperception.server.http.problems import HANDLED, refuse
from selfperception.server.viewers import add_viewer_routes

_PATH = re.compile(r"(/(?!\.\.?(/|$))[A-Za-z0-9_.~-]+)+")
_ATTRIBUTE = re.compile(r"[a-z][a-z0-9-]*")


@dataclass(frozen=True)
class MountedAvatar:
    """What `mount_avatar` returns. `runtime` reports the state of the member `agent_id`."""

    agent_id: str
    runtime: Runtime
    _path: str

    def token(self, conversation: str | None = None, *, expires_in: float = VIEWER_SECONDS) -> str:
        """Return a token for a browser, which shows only this member in this `conversation`.

        It lasts `expires_in` seconds, from 1 to 86,400. Raises `InputError` for an invalid argument.
        """
        return self.runtime.viewer_token(self.agent_id, conversation=conversation, expires_in=expires_in)

    def tag(
        self,
        conversation: str | None = None,
        *,
        expires_in: float = VIEWER_SECONDS,
        root_path: str = "",
        **attributes: object,
    ) -> str:
        """Return the HTML that shows the avatar in this `conversation`: a script, and a `<self-avatar>`.

        It holds a new token, which lasts `expires_in` seconds. The element renews it if you give `token_url`,
        the address of your route that returns `token()`. If your app is itself served under a prefix, give
        that as `root_path`. The `attributes` are added to the element, escaped. Write `class_` for class
        and `aria_label` for aria-label. True gives an attribute with no value, and None or False gives none.
        Raises `InputError` for an invalid argument.
        """
        extra = {_attribute_name(name): value for name, value in attributes.items()}
        if extra.get("frame"):
            validate_choice(FRAMES, extra["frame"], "frame")
        token = self.token(conversation, expires_in=expires_in)
        server = root_path.rstrip("/") + self._path  # A page may show avatars of several mounts.
        values = {"member": self.agent_id, "conversation": conversation, "token": token, "server": server}
        written = _write_attributes(values | extra)
        source = escape(f"{server}/avatar.js")
        return f'<script type="module" src="{source}"></script><self-avatar {written}></self-avatar>'


def mount_avatar(
    app: Starlette,
    member: Member | AsyncMember,
    *,
    path: str = "/avatar",
    allow_origins: str | Collection[str] = (),
) -> MountedAvatar:
    """Serve the live avatar of `member` from your own FastAPI or Starlette `app`, under `path`.

    `member` comes from `Crew.solo` or `Crew.member`. Only the viewer's routes are added, for this member
    alone, with avatar.js and its types, which need no token. Pages on the `allow_origins`, such as
    "https://shop.example.com", may show the avatar too. With none, SELFPERCEPTION_ALLOW_ORIGINS names them.
    It needs no lifespan handler, and hides tokens in uvicorn's and gunicorn's access logs.

    Returns an object with the member's `agent_id`, a `runtime` that reports its state, `tag()` for the HTML
    that shows it, and `token()`. Raises `InputError` for a `Client`, an invalid origin, and a path that is
    invalid or taken.
    """
    _check_app(app)
    local = None
    if isinstance(member, Member | AsyncMember):
        local = find_local_transport(member)
    if local is None:
        hint = "A service serves its own members' avatars, and `Runtime.viewer_token` gives a token for one."
        raise InputError(Problem("the member must come from Crew.solo or Crew.member", hint))
    path = _mount_routes(app, local.store, path, allow_origins, only_member=local.self_id)
    return MountedAvatar(local.self_id, open_local_runtime(local.store), path)


@dataclass(frozen=True)
class MountedAvatars:
    """What `mount_avatars` returns."""

    _crew: Crew
    _runtime: Runtime
    _path: str

    def member(self, agent_id: str) -> MountedAvatar:
        """Return the avatar of the member `agent_id`. Raises `RefusedError` if there is no such member."""
        self._crew.member(agent_id)
        return MountedAvatar(agent_id, self._runtime, self._path)


def mount_avatars(
    app: Starlette, crew: Crew, *, path: str = "/avatar", allow_origins: str | Collection[str] = ()
) -> MountedAvatars:
    """Serve from your own `app` the live avatar of every member of `crew`, also those added later.

    `path` and `allow_origins` are as in `mount_avatar`, and the result's `member(agent_id)` returns what that
    does. Each token shows only its own member. Raises `InputError` for an invalid argument.
    """
    _check_app(app)
    if not isinstance(crew, Crew):
        raise InputError(Problem(f"the crew must come from Crew.open, not be a {type(crew).__name__}"))
    path = _mount_routes(app, crew._store, path, allow_origins, only_member=None)
    return MountedAvatars(crew, crew.runtime(), path)


def _mount_routes(app: Starlette, store: Store, path: str, origins: object, only_member: str | None) -> str:
    """Return the path, in the form "/avatar"."""
    path = _check_path(app, path)
    routes = FastAPI(openapi_url=None, exception_handlers=dict.fromkeys(HANDLED, refuse))
    add_viewer_routes(routes, store, _list_origins(origins), only_member=only_member)
    routes.add_middleware(HeadRequests)
    weakref.finalize(routes, routes.state.portraits.close)  # A mounted app is not told of a shutdown.
    app.router.routes.insert(0, Mount(path, routes))  # Ahead of any route that takes every path.
    return path


def _check_app(app: object) -> None:
    if not isinstance(app, Starlette):
        raise InputError(Problem(f"the app must be a FastAPI or Starlette app, not a {type(app).__name__}"))


def _list_origins(given: object) -> list[str]:
    if isinstance(given, str):
        return [given]
    if isinstance(given, Collection) and all(isinstance(origin, str) for origin in given):
        return list(given)
    raise InputError(Problem(f"allow_origins must be a list of origins, not {quoted(given)}"))


def _check_path(app: Starlette, wanted: object) -> str:
    """Return the path in the form "/avatar". Raises `InputError` if it is invalid or taken."""
    path = ""
    if isinstance(wanted, str):
        path = "/" + wanted.strip("/")
    if not _PATH.fullmatch(path):
        hint = 'Give a path such as "/avatar".'
        raise InputError(Problem(f"cannot mount an avatar at {quoted(wanted)}", hint))
    for route in app.routes:
        taken = getattr(route, "path", "")
        if taken.startswith(f"{path}/") or (taken == path and isinstance(route, Mount)):
            raise InputError(Problem(f"the app already serves {quoted(taken)}", "Give another `path`."))
    return path


def _attribute_name(keyword: str) -> str:
    name = keyword.rstrip("_").replace("_", "-").lower()
    if not _ATTRIBUTE.fullmatch(name) or name in ("member", "conversation", "token"):
        raise InputError(Problem(f"the tag cannot be given the attribute {quoted(keyword)}"))
    return name


def _write_attributes(values: dict[str, object]) -> str:
    attributes = []
    for name, value in values.items():
        if value is True:
            attributes.append(name)
        elif value is not None and value is not False:
            text = escape(str(value)).replace("\r", "&#13;")  # A browser would read it as a line feed.
            attributes.append(f'{name}="{text}"')
    return " ".join(attributes)
