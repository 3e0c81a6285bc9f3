"""Items from JSON: from a JSON Schema, from an OpenAPI document, or from a value that was really given."""

import json

from selfperception import AppearanceProfile
from tests.releases.commands import run

_JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
_BOUNDS = (
    ("minimum", min, ("minimum", "minLength", "minItems")),
    ("maximum", max, ("maximum", "maxLength", "maxItems")),
)


def profile_surface():
    """The fields of a profile and a snapshot, as `selfperception schema` prints them."""
    items = {}
    for kind in ("profile", "snapshot"):
        schema = json.loads(run("schema", kind)[1])
        items |= input_items(kind, schema, schema)
    # A default is what a profile really holds, whether or not the schema states it.
    for facts in items.values():
        facts.pop("default", None)
    for name, value in _values("profile", AppearanceProfile().model_dump(mode="json")):
        if name in items and not isinstance(value, dict):
            items[name]["default"] = value
    return items


def route_items(document):
    items = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            items[route] = {"needs a token": "security" in operation}
            for one in operation.get("parameters", []):
                name = f"{route} {one['in']} {one['name']}"
                items |= input_items(name, one["schema"], document, one.get("required", False))
            body = operation.get("requestBody", {})
            for content in body.get("content", {}).values():
                items |= input_items(
                    f"{route} body", content["schema"], document, body.get("required", False)
                )
            for status, response in operation["responses"].items():
                if status.startswith("2"):
                    items[f"{route} {status}"] = {}
                    for media_type, content in response.get("content", {}).items():
                        name = f"{route} {status} {media_type}"
                        items |= _output_items(name, content.get("schema", {}), document)
    return items


def input_items(name, schema, document, is_required=False):
    options = _alternatives(schema, document)
    facts = {"required": is_required}
    for keyword in {"default", "x-default"} & schema.keys():
        facts["default"] = schema[keyword]
    if types := _types(options):
        facts["accepts"] = sorted({*types, "integer"}) if "number" in types else types
    values = [option for option in options if option.get("type") != "null"]
    if all(_words([option]) for option in values):
        facts["words"] = _words(values)
    for fact, widest, keywords in _BOUNDS:
        if bounds := [option[key] for option in values for key in keywords if key in option]:
            facts[fact] = widest(bounds)
    items = {name: facts}
    for end, child, is_listed in _children(options):
        items |= input_items(name + end, child, document, is_listed)
    return items


def _output_items(name, schema, document, is_required=False):
    options = _alternatives(schema, document)
    facts = {"always present": is_required, "gives": _types(options), "includes": _words(options)}
    items = {name: {fact: value for fact, value in facts.items() if value}}
    for end, child, is_listed in _children(options):
        items |= _output_items(name + end, child, document, is_listed)
    return items


def value_items(name, value):
    """Each field of a value, with the JSON types that it was seen to have."""
    types = {}
    for path, part in _values(name, value):
        types.setdefault(path, set()).add(_JSON_TYPES.get(type(part), "null"))
    return {path: {"gives": sorted(seen)} for path, seen in types.items()}


def _values(name, value):
    yield name, value
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _values(f"{name}.{key}", part)
    elif isinstance(value, list):
        for part in value:
            yield from _values(f"{name}[]", part)


def _alternatives(schema, document):
    if "$ref" in schema:
        target = document
        for key in schema["$ref"].split("/")[1:]:
            target = target[key]
        return _alternatives(target, document)
    parts = schema.get("anyOf") or schema.get("oneOf")
    return [option for part in parts for option in _alternatives(part, document)] if parts else [schema]


def _types(options):
    return sorted({option["type"] for option in options}) if all("type" in one for one in options) else None


def _words(options):
    return [word for one in options for word in ([one["const"]] if "const" in one else one.get("enum", []))]


def _children(options):
    """The end of each child's name, its schema, and whether it is listed as required."""
    for option in options:
        for key, child in option.get("properties", {}).items():
            yield f".{key}", child, key in option.get("required", [])
        for keyword in ("items", "additionalProperties"):
            if isinstance(option.get(keyword), dict):
                yield "[]", option[keyword], False
