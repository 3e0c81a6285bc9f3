"""Declared dependencies, scripts and permissions."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from itertools import chain
from typing import Any

from avatar_safety.pieces.json_lines import Text, load, mapping, texts
from avatar_safety.pieces.piece import LineCounter, Piece, Unparsed, blank
from avatar_safety.pieces.servers import TABLE, list_servers, read_server, read_settings
from avatar_safety.pieces.shell import shell
from avatar_safety.ruleset import mentioned

NPM_RUNTIME_GROUPS = ("dependencies", "optionalDependencies", "peerDependencies")
_REQUIREMENT = re.compile(
    r"\s*+(?:(?:-e|--editable)[ =]++)?(?P<name>[\w.][^\s;#]*+(?:#egg=\S++)?)\s*+(?![\w])"
)
_TOML_PACKAGES = re.compile(
    r"(?:dev-|optional-|extra-|pypi-)?(?:dependencies|packages)|dependency-groups|deps|requires"
)
_TOML_COMMANDS = re.compile(r"scripts|tasks|commands(?:_pre|_post)?")
_INI_KEY = re.compile(r"([\w.-]++)\s*+[=:](.*)")
_PERMISSION_KEYS = ("permissions", "optional_permissions")
_PERMISSION_LIST = re.compile(
    r"""(?<![^\W_])permissions["']?\s*+[:=]\s*+\[((?:[^\[\]]++|\[[^\[\]]*+\])*+)\]"""
)
_TEXT_OR_COMMENT = re.compile(
    r"""(?<!\\)(?:(?P<text>"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|`[^`]*+`)|//.*|/\*(?s:.*?)(?:\*/|\Z))"""
)


def package_json(text: str) -> Iterator[Piece]:
    data = load(text)
    yield from _permissions(mapping(data.get("manifest")))
    yield from read_settings({key: value for key, value in data.items() if TABLE.fullmatch(key)})
    for name, version in list_npm_packages(data, (*NPM_RUNTIME_GROUPS, "devDependencies", "imports")):
        yield Piece.item("packages", name, version.line)
        yield Piece.item("packages", version.removeprefix("npm:"), version.line)
    for script in (*mapping(data.get("scripts")).values(), *mapping(data.get("tasks")).values()):
        for command in texts(script):
            yield from (piece.placed([command.line]) for piece in shell(command))


def list_npm_packages(package: dict[str, Any], groups: tuple[str, ...]) -> Iterator[tuple[str, Text]]:
    """Each name and version. A version may be an alias or an address, and so name another package."""
    about_peers = mapping(package.get("peerDependenciesMeta"))
    for group in groups:
        for name, versions in mapping(package.get(group)).items():
            if group == "peerDependencies" and mapping(about_peers.get(name)).get("optional"):
                continue
            for version in texts(versions):
                yield name, version


def extension_manifest(text: str) -> Iterator[Piece]:
    try:
        data = load(text)
    except Unparsed:  # It may be a template.
        return _permission_lists(text)
    return chain(_permissions(data), read_settings(data))


def permissions_in_code(name: str, text: str) -> Iterator[Piece]:
    """Of a manifest that a build tool is given as JavaScript. Other code has permissions of its own."""
    if "permissions" in text and re.search(r"(?i)manifest|permissions\.request", name + text):
        yield from _permission_lists(text)


def _permissions(manifest: dict[str, Any]) -> Iterator[Piece]:
    for key in _PERMISSION_KEYS:
        yield from (Piece.item("permissions", name, name.line) for name in texts(manifest.get(key)))


def _permission_lists(text: str) -> Iterator[Piece]:
    text = _TEXT_OR_COMMENT.sub(lambda part: part["text"] or blank(part), text)
    lines = LineCounter(text)
    for listed in _PERMISSION_LIST.finditer(text):
        for name in re.finditer(r"""["'`](\w++)["'`]""", listed[1]):
            yield Piece.item("permissions", name[1], lines.at(listed.start(1) + name.start()))


def requirements(text: str, line: int = 1) -> Iterator[Piece]:
    for number, row in enumerate(text.split("\n"), start=line):
        row = re.sub(r"(?<!\s)\s*+@\s*+", "@", row)  # As in `name @ url`.
        requirement = _REQUIREMENT.match(row)
        if requirement:
            yield Piece.item("packages", requirement["name"], number)


def toml(text: str) -> list[Piece]:
    if not mentioned(text):
        return []
    try:
        found = list(_read_toml_value(tomllib.loads(text), (), None))
    except (ValueError, RecursionError):
        raise Unparsed("it has a syntax error") from None
    rows = ["" if row.lstrip().startswith("#") else row for row in text.split("\n")]
    return [
        piece.placed([_find_line(keys, rows)])
        for keys, piece in found
        if piece.kind == "servers" or mentioned(piece.text)
    ]


def _find_line(words: tuple[str, ...], rows: list[str]) -> int:
    """tomllib gives no places, so each word is looked for below the one before it."""
    index = 0
    for word in words:
        index = next((n for n in range(index, len(rows)) if word.lower() in rows[n].lower()), index)
    return index + 1


def _read_toml_value(
    value: Any, keys: tuple[str, ...], holds: str | None
) -> Iterator[tuple[tuple[str, ...], Piece]]:
    """Each piece, after the words that lead to its line."""
    if keys and TABLE.fullmatch(keys[-1]):
        for name, server in list_servers(value):
            for piece in read_server(name, server, 1):
                yield (*keys, name), piece
    if isinstance(value, str) and holds:
        read = requirements if holds == "packages" else shell
        for piece in read(value):
            yield (*keys, *mentioned(piece.text)[:1]), piece
    elif isinstance(value, list):
        if holds == "commands" and all(isinstance(item, str) and " " not in item for item in value):
            value = [" ".join(value)]  # The words of one command.
        for item in value:
            yield from _read_toml_value(item, keys, holds)
    elif isinstance(value, dict) and keys != ("tool", "selfperception"):
        for key, inner in value.items():
            # Poetry and Pipenv name a package by a key. A key over a list names a group.
            if holds == "packages" and _TOML_PACKAGES.fullmatch(keys[-1]) and not isinstance(inner, list):
                yield (*keys, key), Piece.item("packages", key, 1)
            if key not in ("help", "description", "include-group"):
                yield from _read_toml_value(inner, (*keys, key), _classify_key(key) or holds)


def _classify_key(key: str) -> str | None:
    if _TOML_PACKAGES.fullmatch(key):
        return "packages"
    if _TOML_COMMANDS.fullmatch(key):
        return "commands"
    return None


def ini(text: str) -> Iterator[Piece]:
    """`setup.cfg` and `tox.ini`."""
    section = ""
    key = ""
    for number, row in enumerate(text.split("\n"), start=1):
        if row.startswith("["):
            section = row.lower()
            key = ""
            continue
        setting = _INI_KEY.match(row)
        if setting:
            key = setting[1].lower()
            row = setting[2]
        if row.lstrip().startswith(("#", ";")):
            continue
        row = re.sub(r"^\s*[\w{},!-]+:\s", "", row)  # tox's "py311: " in front of a line.
        if key.startswith("commands"):
            yield from shell(row, number)
        elif key in ("deps", "requires", "install_requires", "tests_require") or "extras_require" in section:
            yield from requirements(row, number)
