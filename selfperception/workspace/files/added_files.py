"""self-model.toml, with which a workspace adds files to its layers."""

from __future__ import annotations

import tomllib
from pathlib import PurePosixPath, PureWindowsPath

from selfperception.workspace.files.places import Unusable, decode_text, identity
from selfperception.workspace.files.tree import FileTree
from selfperception.workspace.layers import CLAUDE_FILES, FILES, LAYERS, RULES, SETTINGS, Layer
from selfperception.workspace.markers import label
from selfperception.workspace.parts import tidy

MAX_ADDED = 100
MAX_SETTINGS = 32 * 1024
MAX_PATH = 200

_OPEN_LAYERS = {str(layer): layer for layer in LAYERS if layer != "topology"}
_TAKEN = {name.lower() for name in (*FILES, *CLAUDE_FILES)}


def settings_text(tree: FileTree) -> str:
    """Empty if there is no such file. Raises `Unusable`."""
    places = {identity(place): place for place in tree.called(SETTINGS)}
    if len(places) > 1:
        raise Unusable("there are two, with names in different letter case")
    data = b"".join(place.read(MAX_SETTINGS + 1) for place in places.values())
    if len(data) > MAX_SETTINGS:
        raise Unusable("it is over the limit of 32 KiB")
    return tidy(decode_text(data))


def parse_added_files(text: str) -> dict[str, Layer]:
    """Each path and its layer. A group reads why it is `Unusable`, so no reason names a path."""
    try:
        settings = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unusable(f"it is not TOML: {label(str(error)[:200])}") from None
    added: dict[str, Layer] = {}
    for key, value in settings.items():
        layer = _OPEN_LAYERS.get(key.lower())
        if layer is None:
            raise Unusable(f"files can be added to {', '.join(_OPEN_LAYERS)}, and not to {label(key[:40])}")
        if not isinstance(value, list):
            value = [value]
        for number, entry in enumerate(value, 1):
            path = _normalize_path(entry)
            problem = _find_problem(path, layer, added)
            if problem:
                raise Unusable(f"entry {number} of {layer} {problem}")
            added[path] = layer
    return added


def _find_problem(path: str, layer: Layer, earlier: dict[str, Layer]) -> str | None:
    lower = path.lower()
    if len(earlier) == MAX_ADDED:
        return f"is past the limit of {MAX_ADDED} files"
    if not lower.endswith(".md") or "*" in path or not path.isprintable() or len(path) > MAX_PATH:
        return f"must be the path of one .md file, in quotes, of at most {MAX_PATH} characters"
    if PureWindowsPath(path).anchor or ".." in path.split("/") or path.startswith("~"):
        return "must be a path inside the workspace. For another file, make a link and use --allow"
    if lower.startswith("memory/") and layer != "memory":
        return "is under memory/, so it can be added only to memory"
    is_known = lower in _TAKEN or lower.startswith(f"{RULES}/") or lower.endswith("/skill.md")
    if is_known or lower in map(str.lower, earlier):
        return "is in a layer already"
    return None


def _normalize_path(entry: object) -> str:
    """Empty for what is not text."""
    if not isinstance(entry, str):
        return ""
    return str(PurePosixPath(entry.strip().replace("\\", "/")))
