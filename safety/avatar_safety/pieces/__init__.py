"""Each kind of file that the gate reads, taken apart into code, commands, packages and permissions."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from avatar_safety.pieces import builds, manifests, markup
from avatar_safety.pieces.constants import Constants
from avatar_safety.pieces.notebooks import notebook
from avatar_safety.pieces.piece import MAX_PARSED, Kind, Piece, Unparsed, as_text
from avatar_safety.pieces.shell import language_of, shell
from avatar_safety.pieces.workflows import workflow

MAX_BYTES = 100 << 20

Reader = Callable[[str], Iterable[Piece]]


class Unreadable(Exception):
    """A file that should be searched, and cannot be."""


def _code(kind: Kind) -> Reader:
    return lambda text: [Piece.of(kind, text)]


def _commands(reader: Reader) -> Reader:
    def read(text: str) -> Iterable[Piece]:
        if len(text) > MAX_PARSED:
            raise Unparsed("it is too large to parse")
        return reader(text)

    return read


# The first pattern that fits the end of a path, in lower case, decides. None: not read.
_READERS: list[tuple[str, Reader | None]] = [
    (
        r"/pnpm-lock\.yaml|[/.]conda-lock\.ya?ml|/pylock(?:\.[^/]+)?\.toml",
        None,
    ),
    (r"\.(?:md|mdx|rst|adoc)", None),
    (r"\.(?:py|pyi|pyw|wsgi)", _code("py")),
    (r"\.(?:[cm]?js|jsx|jsm|es6|gs)", _code("js")),
    (r"\.[cm]?ts", _code("ts")),
    (r"\.tsx", _code("tsx")),
    (r"\.ipynb", notebook),
    (r"\.(?:svelte|astro)", markup.component),
    (r"\.(?:[xsp]?html?|cshtml|svg|vue|php|jsp|aspx|gohtml|heex)", markup.page),
    (
        r"\.(?:pug|jade|haml|slim|coffee)",
        lambda text: [as_text(Piece.of("js", text), "its syntax is not known")],
    ),
    (r"\.(?:sh|bash|zsh|ksh|fish|bats|command|ps1|bat|cmd)", _commands(shell)),
    (r"\.ya?ml", _commands(workflow)),
    (r"/(?:package|deno)\.json", manifests.package_json),
    (r"manifest[^/]*\.json", manifests.extension_manifest),
    (r"\.toml|/pipfile", _commands(manifests.toml)),
    (r"/setup\.cfg|/tox\.ini", manifests.ini),
    (r"(?:requirements|\breqs?\b|\bdeps\b)(?:[^/]*|/[^/]+)\.(?:txt|in|pip)", manifests.requirements),
    (r"/requirements/.+\.(?:txt|in|pip)", manifests.requirements),
    (r"/(?:gnu)?makefile(?:\.[\w-]+)?|\.(?:mk|mak|make)|[/.]justfile", _commands(builds.makefile)),
    (r"[/.](?:docker|container)file(?:[.-][\w.-]+)?", _commands(builds.dockerfile)),
    (r"/jenkinsfile", lambda text: [as_text(Piece.of("js", text), "its syntax is not known")]),
]
_TEMPLATE = re.compile(
    r"\.(?:j2|jinja2?|njk|hbs|handlebars|mustache|ejs|erb|twig|liquid|mako|te?mpl|tpl|template)$"
)
# LICENSE, README, Changelog and their like, and dot files such as .gitignore.
_PROSE = re.compile(
    r"[A-Z][A-Z0-9_-]+|(?i:readme|changelog|changes|licen[cs]e|notes|todo)"
    r"|\.(?:.*ignore|git(?:attributes|modules|message)|mailmap|editorconfig)"
)
_FOLDERS_IN_A_NAME = 4  # Further up, a folder is more likely to be where the project is kept than part of it.


def pieces_of(path: Path) -> list[Piece] | None:
    """None for a file of a kind that the gate does not read."""
    try:
        if not os.path.exists(path):
            raise Unreadable("it is a broken link" if path.is_symlink() else "it cannot be reached")
        reader = _reader_of(path)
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
        pieces = [_ready(piece, constants) for piece in reader(text)]
    except Unparsed as why:
        return [as_text(Piece.of("commands", constants.folded(text.replace('\\"', '"'))), str(why))]
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None
    if any(piece.kind in ("js", "ts") for piece in pieces):
        pieces += manifests.permissions_in_code(path.name, text)
    return pieces


def _ready(piece: Piece, constants: Constants) -> Piece:
    if not piece.is_code:
        return piece
    piece = replace(piece, text=constants.folded(piece.text))
    return as_text(piece, "it is too large to parse") if len(piece.text) > MAX_PARSED else piece


def _reader_of(path: Path) -> Reader | None:
    name = "/".join(("", *path.parts[-1 - _FOLDERS_IN_A_NAME :])).lower()
    plain = _TEMPLATE.sub("", name)
    for pattern, reader in _READERS:
        if re.search(rf"(?:{pattern})$", plain):
            return reader
    if plain != name:
        return markup.page
    if not os.path.isfile(path):
        return None
    with path.open("rb") as file:
        head = file.read(1024).decode("utf-8-sig", errors="ignore")
    if shebang := re.match(r"#!([^\r\n]*)", head):
        kinds = [
            kind for word in shebang[1].replace("uv run", "python").split() if (kind := language_of(word))
        ]
        return _code(kinds[-1]) if kinds and kinds[-1] != "commands" else _commands(shell)
    is_script = not path.suffix and "\0" not in head and not _PROSE.fullmatch(path.name)
    return _commands(shell) if is_script else None
