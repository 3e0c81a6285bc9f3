"""The commands, with their flags and arguments. They are reached only through `python -m selfperception`."""

import io
import runpy
import sys
from contextlib import redirect_stderr, redirect_stdout
from enum import EnumType
from typing import Literal, get_args, get_origin
from unittest.mock import patch

import typer
from pydantic_core import to_jsonable_python
from typer.main import get_command


def run(*arguments, stdin=""):
    """Runs the command in this process. Gives its exit status and its standard output."""
    output, status = io.TextIOWrapper(io.BytesIO(), write_through=True), 0
    with (
        patch.object(sys, "argv", ["selfperception", *arguments]),
        patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        redirect_stdout(output),
        redirect_stderr(io.StringIO()),
    ):
        try:
            runpy.run_module("selfperception", run_name="__main__")
        except SystemExit as end:
            status = int(end.code or 0)
    return status, output.buffer.getvalue().decode()


def surface():
    with patch.object(typer.Typer, "__call__", autospec=True) as start:
        run()
    return surface_of(start.call_args.args[0])


def surface_of(app):
    return dict(_items("selfperception", get_command(app)))


def _items(name, command):
    children = getattr(command, "commands", {})
    yield name, {"runs alone": True} if not children or command.invoke_without_command else {}
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for position, one in enumerate(arguments, 1):
        yield f"{name} argument {position}", _facts(one)
    for one in command.params:
        if one not in arguments:
            for flag in (*one.opts, *one.secondary_opts):
                yield f"{name} {flag}", _facts(one) | {"takes a value": not one.is_flag}
    for child_name, child in children.items():
        yield from _items(f"{name} {child_name}", child)


def _choices(hint):
    if isinstance(hint, EnumType):
        return [one.value for one in hint]
    return list(get_args(hint)) if get_origin(hint) is Literal else None


def _facts(parameter):
    facts = {
        "required": parameter.required,
        "default": to_jsonable_python(parameter.default),
        "repeatable": parameter.multiple or parameter.nargs == -1 or None,
        "environment variable": parameter.envvar,
        "words": _choices(parameter.type_descriptor.annotation),
        "minimum": parameter.min,
        "maximum": parameter.max,
    }
    return {fact: value for fact, value in facts.items() if value is not None}
