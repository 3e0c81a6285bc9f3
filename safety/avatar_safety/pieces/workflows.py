"""The commands, images and packages in YAML: CI workflows, compose files, hooks and environments."""

from __future__ import annotations

import re
from collections.abc import Iterator

import yaml

from avatar_safety.pieces.piece import Piece, Unparsed
from avatar_safety.pieces.shell import language_of, shell
from avatar_safety.pieces.variables import settings
from avatar_safety.ruleset import YamlLoader

MAX_DEPTH = 100

_COMMAND_KEYS = re.compile(
    r"run|(?:(?:before|after|inline)_?)?script|(?:before_)?install|commands?|cmds?|entry|entrypoint|args"
    r"|bash|sh|shell|pwsh|powershell|exec|test"
)
_ARGUMENT_LISTS = ("command", "entrypoint", "args", "test")
_PACKAGE_KEYS = re.compile(r"image|uses|container|orbs|pipe|(?:additional_)?dependencies|pip|packages")
_PICTURE = re.compile(r"(?i)\A(?:\.{0,2}/|https?:)|\.(?:a?png|avif|gif|ico|jpe?g|svg|webp)\Z")
_VARIABLE_KEYS = ("env", "environment", "variables", "vars", "matrix")
_EXPRESSION = re.compile(r"\$?\{\{\s*+(?:[\w.]*\.(\w++)\s*+\}\})?")


def workflow(text: str) -> list[Piece]:
    try:
        depth = 0
        for event in yaml.parse(text, YamlLoader):  # Composing recurses, so the depth is counted first.
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise Unparsed(f"it is nested more than {MAX_DEPTH} deep")
        entries = [entry for root in yaml.compose_all(text, YamlLoader) for entry in _entries(root)]
    except (yaml.YAMLError, ValueError):
        raise Unparsed("it has a syntax error") from None
    values: dict[str, list[str]] = {}
    for key, node, _ in entries:
        for name, value in _variables(node) if key in _VARIABLE_KEYS else ():
            values.setdefault(name, []).append(_as_shell(value))
    each_setting = settings(values)
    pieces: list[Piece] = []
    for key, node, beside in entries:
        if _COMMAND_KEYS.fullmatch(key):
            varies = any("$" in one.value or "{{" in one.value for one in _scalars(node))
            for variables in each_setting if varies else each_setting[:1]:
                pieces += _commands(key, node, beside, variables)
        elif key == "services" and isinstance(node, yaml.SequenceNode):
            pieces += [piece for item in node.value for piece in _packages("image", item, each_setting)]
        elif _PACKAGE_KEYS.fullmatch(key):
            pieces += _packages(key, node, each_setting)
    return pieces


def _variables(node: yaml.Node) -> Iterator[tuple[str, str]]:
    """Each name and value at any depth, since a matrix may hold them in `include` or in objects."""
    for name, value, _ in _entries(node, fold_case=False):
        yield from ((name, one.value) for one in _scalars(value))


def _packages(key: str, node: yaml.Node, each_setting: list[dict[str, str]]) -> Iterator[Piece]:
    mapped = node.value if isinstance(node, yaml.MappingNode) else ()
    named = [value for name, value in mapped if key == "orbs" or name.value == "name"]
    for one in (scalar for value in named or [node] for scalar in _scalars(value)):
        for name in dict.fromkeys(_filled(one.value, variables) for variables in each_setting):
            if key != "image" or not _PICTURE.search(name):
                yield Piece.item("packages", name, _line(one))


def _filled(text: str, variables: dict[str, str]) -> str:
    return re.sub(r"\$\{?(\w++)\}?", lambda name: variables.get(name[1], name[0]), _as_shell(text))


def _as_shell(text: str) -> str:
    return _EXPRESSION.sub(lambda name: f"${{{name[1]}}}" if name[1] else "", text)


def _entries(root: yaml.Node, *, fold_case: bool = True) -> Iterator[tuple[str, yaml.Node, dict[str, str]]]:
    """Each key and value, with the plain values beside it and beside its parent. An alias is entered once."""
    seen = set()
    waiting: list[tuple[yaml.Node, dict[str, str]]] = [(root, {})]
    while waiting:
        node, outer = waiting.pop()
        if id(node) in seen or isinstance(node, yaml.ScalarNode):
            continue
        seen.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            waiting += [(item, {}) for item in node.value]
            continue
        named = [
            (key.value.lower() if fold_case else key.value, value)
            for key, value in node.value
            if isinstance(key, yaml.ScalarNode)
        ]
        beside = {key: value.value for key, value in named if isinstance(value, yaml.ScalarNode)}
        known = {"uses": outer.get("uses", "")} | beside
        for key, value in named:
            yield key, value, known
            waiting.append((value, beside))


def _commands(
    key: str, node: yaml.Node, beside: dict[str, str], variables: dict[str, str]
) -> Iterator[Piece]:
    scalars = list(_scalars(node))
    interpreter = "node" if "github-script" in beside["uses"] else beside.get("shell", "").partition(" ")[0]
    kind = language_of(interpreter) or "commands"
    if key in _ARGUMENT_LISTS and len(scalars) > 1:
        words = ("'" + one.value.replace("'", "'\\''") + "'" for one in scalars)
        yield from (piece.placed([_line(scalars[0])]) for piece in shell(" ".join(words), 1, variables))
    for one in scalars:
        script = _as_shell(one.value)
        pieces = shell(script, 1, variables) if kind == "commands" else [Piece.of(kind, one.value)]
        # Only a literal block keeps the lines of the file.
        lines = range(_line(one), _line(one) + script.count("\n") + 1) if one.style == "|" else [_line(one)]
        yield from (piece.placed(lines) for piece in pieces)


def _scalars(node: yaml.Node) -> Iterator[yaml.ScalarNode]:
    """The value, or the values in a list or in a list of lists."""
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    for item in {id(item): item for item in items}.values():
        inner = item.value if isinstance(item, yaml.SequenceNode) else [item]
        yield from (one for one in inner if isinstance(one, yaml.ScalarNode))


def _line(node: yaml.ScalarNode) -> int:
    return node.start_mark.line + (2 if node.style in ("|", ">") else 1)
