"""Which packages a manifest installs for the program itself, and not just for its tests."""

from __future__ import annotations

import ast
import configparser
import os
import re
import tomllib
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from avatar_safety.pieces.json_lines import load, mapping
from avatar_safety.pieces.manifests import NPM_RUNTIME_GROUPS, list_npm_packages
from avatar_safety.pieces.piece import Unparsed
from avatar_safety.source import read_source

DECLARED_CHECKS = ("capture-package-declared", "capture-package-setup")

_FOR_DEVELOPMENT = re.compile(
    r"(?i)(?<![a-z])(?:dev(?:el(?:op(?:ment)?)?)?|(?:py)?test(?:s|ing)?|e2e|qa|ci|lint|docs?|local)(?![a-z])"
)
_REQUIREMENTS_FILE = re.compile(r"(?i)(?:requirements|\breqs?\b|\bdeps\b).*\.(?:txt|in|pip)$")
_INCLUDE = re.compile(r"\s*(?:-r\s*|--requirement[ =]\s*)(\S+)")
_NAME = re.compile(r"@?[\w./-]+(?:\[[\w, -]*\])?")
_NOT_THE_PACKAGE = re.compile(r"@types/|(?:@.+/)?eslint-")


class Requirement(NamedTuple):
    text: str
    line: int  # In the manifest: its own line, or the first of its list.
    source: Path  # The file that names it, which the manifest may only include.


def is_package_import(check: str) -> bool:
    """Whether a check finds code that loads a package, and not a manifest that declares it."""
    return check.startswith("capture-package-") and check not in DECLARED_CHECKS


def find_package_names(text: str, family: str) -> list[str]:
    """The names in the text that belong to a family of packages, without their versions."""
    has_family = re.compile(rf"(?<![a-z0-9]){re.escape(family.lower())}")
    code = re.sub(r"\s#.*", "", text.lower())
    names = {name for name in _NAME.findall(code) if has_family.search(name)}
    return sorted(name for name in names if not _NOT_THE_PACKAGE.match(name))


def read_runtime_requirements(path: Path) -> list[Requirement]:
    """Empty for a file that is no manifest, or has a syntax error and so installs nothing."""
    name = path.name.lower()
    try:
        if name == "package.json":
            return list(_read_package_json(path))
        if name in ("pyproject.toml", "pipfile"):
            return list(_read_toml(path))
        if name == "setup.cfg":
            return list(_read_setup_cfg(path))
        if name == "setup.py":
            return list(_read_setup_py(path))
    except (Unparsed, ValueError, SyntaxError, RecursionError, configparser.Error):
        return []
    if _is_named_for_requirements(path) and not _FOR_DEVELOPMENT.search(path.name):
        return list(_read_requirements_file(path, set()))
    return []


def list_requirements_files(files: Iterable[Path]) -> set[Path]:
    """Each file that one of these takes requirements from, as with `-r`. It may have any name."""
    sources: set[Path] = set()
    for file in files:
        if _is_named_for_requirements(file):
            sources.update(requirement.source for requirement in _read_requirements_file(file, set()))
        elif file.name == "pyproject.toml":
            sources.update(requirement.source for requirement in read_runtime_requirements(file))
    return sources


def _is_named_for_requirements(path: Path) -> bool:
    return bool(_REQUIREMENTS_FILE.search(f"{path.parent.name}/{path.name}"))


def _read_package_json(path: Path) -> Iterator[Requirement]:
    for name, version in list_npm_packages(load(read_source(path)), NPM_RUNTIME_GROUPS):
        yield Requirement(f"{name} {version}", version.line, path)


def _read_requirements_file(path: Path, seen: set[str]) -> Iterator[Requirement]:
    if os.path.realpath(path) in seen:
        return
    seen.add(os.path.realpath(path))
    for number, row in enumerate(read_source(path).split("\n"), start=1):
        include = _INCLUDE.match(row)
        if include:
            yield from _read_included(path, include[1], number, seen)
        elif not row.lstrip().startswith("#"):
            yield Requirement(row, number, path)


def _read_included(manifest: Path, name: str, line: int, seen: set[str]) -> Iterator[Requirement]:
    included = Path(os.path.normpath(manifest.parent / name))
    for requirement in _read_requirements_file(included, seen):
        yield requirement._replace(line=line)


def _read_toml(path: Path) -> Iterator[Requirement]:
    text = read_source(path)
    data = tomllib.loads(text)
    project = mapping(data.get("project"))
    extras = mapping(project.get("optional-dependencies"))
    needed = _list_strings(project.get("dependencies"))
    used_extras = _find_own_extras(str(project.get("name")), needed)
    lists = [("dependencies", needed), ("packages", list(mapping(data.get("packages"))))]
    for extra, requirements in extras.items():
        if extra in used_extras or not _FOR_DEVELOPMENT.search(extra):
            lists.append((extra, _list_strings(requirements)))
    lists.append(("tool.poetry", _list_poetry_packages(_look_up(data, "tool", "poetry"))))
    for key, requirements in lists:
        line = _find_key(text, key)
        yield from (Requirement(requirement, line, path) for requirement in requirements)
    dynamic = _look_up(data, "tool", "setuptools", "dynamic", "dependencies")
    for name in _list_strings(dynamic.get("file")):
        yield from _read_included(path, name, _find_key(text, "dependencies"), set())


def _find_own_extras(project: str, requirements: list[str]) -> set[str]:
    """The extras that a project needs of itself, as in `shop[test]`."""
    extras: set[str] = set()
    for requirement in requirements:
        name, _, rest = requirement.partition("[")
        if name.strip().lower().replace("_", "-") == project.lower().replace("_", "-"):
            extras.update(re.findall(r"[\w.-]+", rest.partition("]")[0]))
    return extras


def _list_poetry_packages(poetry: dict[str, Any]) -> list[str]:
    packages = _look_up(poetry, "dependencies") | _look_up(poetry, "group", "main", "dependencies")
    for_development = set()
    for extra, names in _look_up(poetry, "extras").items():
        if _FOR_DEVELOPMENT.search(extra):
            for_development.update(_list_strings(names))
    return [
        name
        for name, about in packages.items()
        if not (name in for_development and mapping(about).get("optional"))
    ]


def _read_setup_cfg(path: Path) -> Iterator[Requirement]:
    text = read_source(path)
    settings = configparser.ConfigParser(interpolation=None, strict=False)
    settings.read_string(text)
    line = _find_key(text, "install_requires")
    for row in settings.get("options", "install_requires", fallback="").split("\n"):
        yield Requirement(row, line, path)


def _read_setup_py(path: Path) -> Iterator[Requirement]:
    with warnings.catch_warnings(action="ignore"):  # Such as of an invalid escape.
        nodes = list(ast.walk(ast.parse(read_source(path))))
    assigned = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
    pending = [
        node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "install_requires"
    ]
    while pending:
        for node in ast.walk(pending.pop()):
            if isinstance(node, ast.Name) and node.id in assigned:
                pending.append(assigned.pop(node.id))
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield Requirement(node.value, node.lineno, path)


def _look_up(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    for key in keys:
        table = mapping(table.get(key))
    return table


def _list_strings(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str)]


def _find_key(text: str, key: str) -> int:
    """The first line that starts with a key or a table's name. The parsers give no lines."""
    written = re.search(rf"(?m)^[ \t\[\"']*+{re.escape(key)}\b", text)
    if written is None:
        return 1
    return text.count("\n", 0, written.start()) + 1
