"""Offers a value to each input that a function, command or route has, so a new input is tried too."""

import asyncio
import inspect
import json
import re
from contextlib import AbstractAsyncContextManager, AbstractContextManager


def calls_offering(value, function, usual):
    """The arguments of one call for each parameter. Other required ones come from `usual`, or get `value`."""
    parameters = inspect.signature(function).parameters
    required = {name: usual.get(name, value) for name, one in parameters.items() if one.default is one.empty}
    return [required | {name: value} for name in parameters] + [required]


def outcome_of(function, arguments):
    """The result, or the error: a parameter may fail in any way on a value that is not meant for it."""
    try:
        result = function(**arguments)
        if isinstance(result, AbstractContextManager):
            with result as entered:
                return entered
        if inspect.iscoroutine(result) or isinstance(result, AbstractAsyncContextManager):
            return asyncio.run(_awaited(result))
    except Exception as error:
        return error
    return result


async def _awaited(result):
    if inspect.iscoroutine(result):
        return await result
    async with result as entered:
        return entered


def public_methods(handle):
    return [method for name, method in inspect.getmembers(handle, callable) if not name.startswith("_")]


def requests_offering(value, app, prefix, usual, undeclared):
    """Each route under `prefix`, with the options of `Ship.call` that put `value` in one of its inputs.

    The names in `undeclared` are tried in the query too, since a route can read one without declaring it.
    """
    described = app.openapi()
    for path, operations in described["paths"].items():
        for method, operation in operations.items() if path.startswith(prefix) else ():
            inputs = [(one["in"], one["name"], one["required"]) for one in operation.get("parameters", ())]
            for name in re.findall(r"schemas/(\w+)", json.dumps(operation.get("requestBody"))):
                schema = described["components"]["schemas"][name]
                inputs += [("body", key, key in schema.get("required", ())) for key in schema["properties"]]
            required = {(place, name): usual.get(name, value) for place, name, needed in inputs if needed}
            offers = [{(place, name): value} for place, name, _ in inputs]
            offers += [{(place, name): [value]} for place, name, _ in inputs if place == "body"]
            for offer in (*offers, {("query", name): value for name in undeclared}):
                yield _request(method, path, required | offer)


def _request(method, path, values):
    given = {place: {} for place in ("path", "query", "header", "cookie", "body")}
    for (place, name), value in values.items():
        given[place][name] = value
    cookies = "; ".join(f"{name}={value}" for name, value in given["cookie"].items())
    headers = given["header"] | ({"Cookie": cookies} if cookies else {})
    options = {"params": given["query"], "headers": headers, "json": given["body"] or None}
    return f"{method.upper()} {path.format(**given['path'])}", options
