"""Each kind of file that the gate reads, taken apart into code, commands, packages and permissions."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from avatar_safety.pieces import builds, manifests, markup, servers
from avatar_safety.pieces.constants import Constants
from avatar_safety.pieces.notebooks import notebook
from avatar_safety.pieces.piece import MAX_PARSED, Kind, Piece, Unparsed, as_text
from avatar_safety.pieces.shell import find_languages, shell
from avatar_safety.pieces.workflows import workflow

MAX_BYTES = 100 << 20

Reader = Callable[[str], Iterable[Piece]]


class Unreadable(Exception):
    """A file that should be searched, and cannot be."""


def _code_reader(kind: Kind) -> Reader:
    return lambda text: [Piece.of(kind, text)]


def _read_unknown_syntax(text: str) -> list[Piece]:
    return [as_text(Piece.of("js", text), "its syntax is not known")]


def _with_size_limit(reader: Reader) -> Reader:
    def read(text: str) -> Iterable[Piece]:
        if len(text) > MAX_PARSED:
            raise Unparsed("it is too large to parse")
        return reader(text)

    return read


# The first pattern that fits the end of a path, in lower case, decides. None: not read.
_READERS: list[tuple[str, Reader | None]] = [
    (r"/pnpm-lock\.yaml|[/.]conda-lock\.ya?ml|/pylock(?:\.[^/]+)?\.toml", None),
    (r"/package-lock\.json|/npm-shrinkwrap\.json", None),
    (r"\.(?:md|mdx|rst|adoc)", None),
    (r"\.(?:py|pyi|pyw|wsgi)", _code_reader("py")),
    (r"\.(?:[cm]?js|jsx|jsm|es6|gs)", _code_reader("js")),
    (r"\.[cm]?ts", _code_reader("ts")),
    (r"\.tsx", _code_reader("tsx")),
    (r"\.ipynb", notebook),
    (r"\.(?:svelte|astro)", markup.component),
    (r"\.(?:[xsp]?html?|cshtml|svg|vue|php|jsp|aspx|gohtml|heex)", markup.page),
    (r"\.(?:pug|jade|haml|slim|coffee)", _read_unknown_syntax),
    (r"\.(?:sh|bash|zsh|ksh|fish|bats|command|ps1|bat|cmd)", _with_size_limit(shell)),
    (r"\.ya?ml", _with_size_limit(workflow)),
    (r"/(?:package|deno)\.json", manifests.package_json),
    (r"manifest[^/]*\.json", manifests.extension_manifest),
    (r"mcp[^/]*\.jsonc?", servers.server_file),
    (r"/(?:settings(?:\.local)?|hooks|opencode|\.vscode/tasks)\.jsonc?", servers.settings),
    (r"\.toml|/pipfile", _with_size_limit(manifests.toml)),
    (r"/setup\.cfg|/tox\.ini", manifests.ini),
    (r"(?:requirements|\breqs?\b|\bdeps\b)(?:[^/]*|/[^/]+)\.(?:txt|in|pip)", manifests.requirements),
    (r"/requirements/.+\.(?:txt|in|pip)", manifests.requirements),
    (r"/(?:gnu)?makefile(?:\.[\w-]+)?|\.(?:mk|mak|make)|[/.]justfile", _with_size_limit(builds.makefile)),
    (r"[/.](?:docker|container)file(?:[.-][\w.-]+)?", _with_size_limit(builds.dockerfile)),
    (r"/jenkinsfile", _read_unknown_syntax),
]
_TEMPLATE = re.compile(
    r"\.(?:j2|jinja2?|njk|hbs|handlebars|mustache|ejs|erb|twig|liquid|mako|te?mpl|tpl|template)$"
)
# LICENSE, README, Changelog and their like, and dot files such as .gitignore.
_PROSE = re.compile(
    r"[A-Z][A-Z0-9_-]+|(?i:readme|changelog|changes|licen[cs]e|notes|todo)"
    r"|\.(?:.*ignore|git(?:attributes|modules|message)|mailmap|editorconfig)"
)
# Any program may keep MCP servers in JSON of its own. Other JSON is data.
_SETTINGS_SUFFIXES = (".json", ".jsonc", ".json5", ".code-workspace")
_SERVER_TABLE = re.compile(rb'(?:mcp(?:[-_.]?[sS]ervers)?|context_servers)"?\s*+:\s*+[{\[]')
_FOLDERS_IN_A_NAME = 4  # Further up, a folder is more likely to be where the project is kept than part of it.


def read_pieces(path: Path, *, holds_requirements: bool = False) -> list[Piece] | None:
    """None for a file of a kind that the gate does not read."""
    try:
        if not os.path.exists(path):
            if path.is_symlink():
                raise Unreadable("it is a broken link")
            raise Unreadable("it cannot be reached")
        reader = _choose_reader(path)
        if reader is None and holds_requirements:
            reader = manifests.requirements
        if reader is None:
            return None
        if not os.path.isfile(path):
            raise Unreadable("it is not a regular file")
        if path.stat().st_size > MAX_BYTES:
            raise Unreadable(f"it is over the limit of {MAX_BYTES >> 20} MiB")
        # Every name that a rule looks for is ASCII, so no other byte may hide one, as UTF-16's NULs would.
        text = path.read_text(encoding="utf-8-sig", errors="ignore").replace("\0", "")
    except OSError as error:
        raise Unreadable(f"cannot read it: {error.strerror}") from None
    constants = Constants()
    try:
        pieces = [_fold_constants(piece, constants) for piece in reader(text)]
    except Unparsed as why:
        return [as_text(Piece.of("commands", constants.folded(text.replace('\\"', '"'))), str(why))]
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None
    if any(piece.kind in ("js", "ts") for piece in pieces):
        pieces += manifests.permissions_in_code(path.name, text)
    return pieces


def _fold_constants(piece: Piece, constants: Constants) -> Piece:
    if not piece.is_code:
        return piece
    piece = replace(piece, text=constants.folded(piece.text))
    if len(piece.text) > MAX_PARSED:
        return as_text(piece, "it is too large to parse")
    return piece


def _choose_reader(path: Path) -> Reader | None:
    name = "/".join(("", *path.parts[-1 - _FOLDERS_IN_A_NAME :])).lower()
    plain = _TEMPLATE.sub("", name)
    for pattern, reader in _READERS:
        if re.search(rf"(?:{pattern})$", plain):
            return reader
    if plain != name:
        return markup.page
    if not os.path.isfile(path):
        return None
    return _choose_reader_by_content(path)


def _choose_reader_by_content(path: Path) -> Reader | None:
    if path.suffix.lower() in _SETTINGS_SUFFIXES:
        with path.open("rb") as file:
            has_servers = _SERVER_TABLE.search(file.read(MAX_PARSED).replace(b"\0", b""))
        return servers.settings if has_servers else None
    with path.open("rb") as file:
        head = file.read(1024).decode("utf-8-sig", errors="ignore")
    shebang = re.match(r"#!([^\r\n]*)", head)
    if shebang:
        languages = find_languages(shebang[1].replace("uv run", "python").split())
        if languages and languages[-1] != "commands":
            return _code_reader(languages[-1])
        return _with_size_limit(shell)
    if path.suffix or "\0" in head or _PROSE.fullmatch(path.name):
        return None
    return _with_size_limit(shell)
