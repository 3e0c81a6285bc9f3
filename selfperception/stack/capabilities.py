"""The name and description of each skill and tool."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import yaml

from avatar_dsl.syntax.files import HOLDS_NUL
from avatar_errors import InputError, Problem, quoted
from selfperception.stack.folder import Place, Unusable, text_of
from selfperception.stack.markers import label, on_one_line
from selfperception.stack.parts import LeftOut, Part

MAX_FRONT_MATTER = 32 * 1024
MAX_NAME = 128
MAX_DESCRIPTION = 1024  # The Agent Skills specification's limit.
MAX_TOOLS = 5000
MAX_NESTING = 32

Tools = Sequence[Mapping[str, Any]] | Mapping[str, Any]

_FRONT_MATTER = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+---[ \t]*([\r\n].*?)(?<=[\r\n])---[ \t]*(?:[\r\n]|\Z)", re.DOTALL
)
# A value runs on to the next line that starts a key or a comment.
_ENTRY = re.compile(
    r"""^["']?(name|description|disable-model-invocation)["']?[ \t]*:"""
    r"""(.*+(?:\n(?!["']?[\w.<-]++(?: \w+)?["']?[ \t]*:(?!//)|#|\.\.\.$).*+)*+)""",
    re.MULTILINE | re.IGNORECASE,
)
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


class Capability(NamedTuple):
    name: str
    description: str
    where: str = ""


def skill_in(place: Place) -> Capability | None:
    """None for a skill that asks not to be shown to a model."""
    data = place.read(MAX_FRONT_MATTER)
    found = _FRONT_MATTER.match(data)
    if not found:
        if b"\0" in data:
            raise Unusable(f"it is {HOLDS_NUL}. Save it as UTF-8")
        raise Unusable("it does not start with front matter of at most 32 KiB, between two --- lines")
    front = text_of(found[1])
    # People write front matter that is not YAML, and their other tools read it. So our three keys are read
    # one by one.
    fields = {key.lower(): _value(key.lower(), typed) for key, typed in _ENTRY.findall(front)}
    fields = fields or _top_level(front)
    if fields.get("disable-model-invocation", "").lower() in ("true", "yes"):
        return None
    if not fields.get("description", "").strip():
        raise Unusable("its front matter has no description")
    name = fields.get("name", "").strip() or PurePosixPath(place.name).parent.name
    return Capability(name, fields["description"], place.name)


def _value(key: str, typed: str) -> str:
    """As YAML reads it, or else as typed. A bare description keeps any `: ` and ` #` in it."""
    if key == "description" and re.match(r"\s*+[^'\"|>#]", typed):
        return typed
    try:
        return _top_level(f"{key}:{typed}\n").get(key, "")
    except Unusable:
        return typed if key == "description" else typed.strip().partition("\n")[0]


def tools_in(given: Tools | None) -> list[Capability]:
    """Schemas as OpenAI, Anthropic or MCP write them: a list, or an object with the list under `tools`."""
    schemas: Any = () if given is None else given
    for key in ("result", "tools"):
        schemas = schemas.get(key, schemas) if isinstance(schemas, Mapping) else schemas
    schemas = [schemas] if isinstance(schemas, Mapping) else schemas
    if not isinstance(schemas, list | tuple) or len(schemas) > MAX_TOOLS:
        raise InputError(
            Problem(f"tools must be a list of at most {MAX_TOOLS:,} schemas, not {quoted(given)}")
        )
    tools = []
    for number, schema in enumerate(schemas, 1):
        inner = schema.get("function", schema.get("custom", schema)) if isinstance(schema, Mapping) else None
        fields = inner if isinstance(inner, Mapping) else {}
        # A provider's built-in tool has only a type.
        name = fields.get("name") or (fields.get("type") if fields.get("type") != "function" else None)
        description = fields.get("description") or ""
        if not isinstance(name, str) or not isinstance(description, str):
            raise InputError(Problem(f"tool {number} needs a name, and its description must be text"))
        tools.append(Capability(name, description))
    return tools


def listing(kind: str, capabilities: Iterable[Capability]) -> tuple[Part, list[LeftOut]]:
    """A line for each, in order of name, so that the order in which they came cannot move the prefix."""
    lines: dict[str, str] = {}
    first: dict[str, str] = {}
    left_out = []
    for one in capabilities:
        name, description = label(one.name[:MAX_NAME]), " ".join(on_one_line(one.description).split())
        source = label(one.where) or f"the tool {name}"
        if first.setdefault(name, description) == description and name in lines:
            continue  # A copy.
        if name in lines:
            left_out.append(
                LeftOut("capability", source, "refused", f"refused: an earlier one is also {name}")
            )
            continue
        if len(description) > MAX_DESCRIPTION:
            what = f"its description after the first {MAX_DESCRIPTION:,} characters"
            left_out.append(LeftOut("capability", source, "length", what))
        title = f"{name} ({source})" if one.where else name
        lines[name] = f"- {title}: {description[:MAX_DESCRIPTION]}" if description else f"- {title}"
    names = tuple(sorted(lines))
    return Part("capability", kind, kind, "".join([f"{lines[name]}\n" for name in names]), names), left_out


def _top_level(front: str) -> dict[str, str]:
    """The keys whose values are text. Events are read, so no alias is expanded and no nesting recurses."""
    values: list[str] = []
    depth = 0
    try:
        for event in yaml.parse(front, _LOADER):
            if isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            elif isinstance(event, yaml.NodeEvent):
                if depth == 1:
                    values.append(getattr(event, "value", ""))
                depth += isinstance(event, yaml.CollectionStartEvent)
                if depth > MAX_NESTING:
                    raise Unusable(f"its front matter is nested more than {MAX_NESTING} deep")
    except yaml.YAMLError as error:
        problem = label(str(getattr(error, "problem", None) or getattr(error, "reason", "")))
        raise Unusable(f"its front matter is not YAML: {problem}") from None
    return dict(zip(map(str.lower, values[::2]), values[1::2], strict=False))
