"""The public Python names, with their signatures and the types that they lead to.

A type that is not exported is named by the way to it, as in `Crew.ingest().rejected[].code`. So it may be
renamed or moved, but keeps its fields and methods.
"""

import ast
import dataclasses
import inspect
import sys
from datetime import datetime
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

import selfperception

INTEGRATIONS = ("", ".langchain", ".openai_agents", ".pydantic_ai")
# These come from `Crew.open` and `Crew.member`. Their constructors take objects that are not public.
NOT_CONSTRUCTED = ("Crew", "Member")
# Its fields are public. Its methods serve the renderer and the store, as its docstring says.
ONLY_FIELDS = ("AppearanceProfile.art",)
SPECIAL_METHODS = ("__enter__", "__exit__", "__aenter__", "__aexit__", "__call__", "__iter__", "__str__")
PLAIN_TYPES = (str, int, float, bool, NoneType, list, tuple, dict, datetime, Path)


def surface():
    names = {name: getattr(selfperception, name) for name in selfperception.__all__}
    for end in INTEGRATIONS:
        module = import_module(f"selfperception.integrations{end}")
        names |= {f"integrations{end}.{name}": getattr(module, name) for name in module.__all__}
    return surface_of(names, Path(selfperception.__file__).parents[1])


def surface_of(names, root):
    """`root` is the folder that holds the project's own code."""
    reader = _Reader(names, root)
    for name, value in names.items():
        reader.read_export(name, value)
    return reader.items


class _Reader:
    def __init__(self, names, root):
        self.items, self.root = {}, root
        self.exported = {value: name for name, value in names.items() if inspect.isclass(value)}

    def is_ours(self, cls):
        file = Path(getattr(sys.modules.get(cls.__module__), "__file__", None) or "/")
        return file.is_relative_to(self.root) and not file.is_relative_to(sys.prefix)

    def read_export(self, name, value):
        if inspect.isclass(value):
            self.items[name] = {"kind": "class"}
            for base in (base for cls in value.__mro__ if self.is_ours(cls) for base in cls.__bases__):
                if base in self.exported or not (self.is_ours(base) or base.__module__ == "typing"):
                    self.items[f"{name} is a {self.exported.get(base, base.__name__)}"] = {}
            self.items.pop(f"{name} is a object", None)
            self.read_constructor(name, value)
            self.read_members(name, value, ())
        elif callable(value):
            self.read_function(name, value, "function", ())
        else:
            self.items[name] = {"gives": [type(value).__name__]}

    def read_constructor(self, name, cls):
        if issubclass(cls, BaseModel):
            for field, about in cls.model_fields.items():
                self.items[f"{name}({field})"] = {"required": about.is_required()}
        elif name not in NOT_CONSTRUCTED and inspect.isfunction(cls.__init__):
            self.read_parameters(name, cls.__init__, is_bound=True)

    def read_members(self, name, cls, enclosing):
        ours = [base for base in cls.__mro__ if self.is_ours(base)]
        # A framework's hooks and pydantic's methods are those libraries' to change.
        inherited = {member for base in cls.__mro__ if base not in ours for member in dir(base)}
        fields = _fields(cls, ours)
        for field, hint in fields.items():
            if field not in inherited:
                self.read_value(f"{name}.{field}", hint, (*enclosing, cls))
        if name in ONLY_FIELDS:
            return
        for member in {member for base in ours for member in vars(base)} - set(fields):
            value, path = inspect.getattr_static(cls, member), f"{name}.{member}"
            if member in SPECIAL_METHODS:
                self.items[path] = {}
            elif member.startswith("_") or member in inherited:
                continue
            elif isinstance(value, property | cached_property):
                getter = value.fget if isinstance(value, property) else value.func
                self.read_value(path, _hints(getter).get("return", Any), (*enclosing, cls))
            elif isinstance(value, classmethod | staticmethod):
                self.read_function(path, getattr(cls, member), "function", (*enclosing, cls))
            elif inspect.isfunction(value):
                self.read_function(path, value, "method", (*enclosing, cls))

    def read_function(self, name, function, kind, enclosing):
        plain = inspect.unwrap(function)
        is_async = inspect.iscoroutinefunction(plain) or inspect.isasyncgenfunction(plain)
        self.items[name] = {"kind": f"async {kind}" if is_async else kind}
        self.read_parameters(name, function, is_bound=kind == "method")
        self.read_value(f"{name}()", _hints(function).get("return", Any), enclosing)

    def read_parameters(self, name, function, is_bound):
        hints = _hints(function)
        for position, one in enumerate(list(inspect.signature(function).parameters.values())[is_bound:]):
            if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
                self.items[f"{name}({'*' if one.kind is one.VAR_POSITIONAL else '**'})"] = {}
                continue
            facts = {"required": one.default is one.empty}
            if one.kind is not one.KEYWORD_ONLY:
                facts["position"] = position
            if one.kind is not one.POSITIONAL_ONLY:
                facts["by keyword"] = True
            if one.default is not one.empty:
                facts["default"] = to_jsonable_python(one.default, fallback=repr)
            options = _alternatives(hints.get(one.name, Any))
            if str not in options and (words := _words(options)):
                facts["words"] = words
            self.items[f"{name}({one.name})"] = facts

    def read_value(self, name, hint, enclosing):
        options = _alternatives(hint)
        facts = self.items[name] = {}
        if Any not in options:
            facts["gives"] = sorted({self.type_name(option) for option in options})
        if words := _words(options):
            facts["includes"] = words
        for option in options:
            if get_origin(option) in (list, tuple):
                self.read_value(f"{name}[]", get_args(option)[0], enclosing)
            elif get_origin(option) is dict:
                self.read_value(f"{name}[]", get_args(option)[1], enclosing)
            elif self.is_unexported(option) and option not in enclosing:
                self.read_members(name, option, enclosing)

    def is_unexported(self, hint):
        return inspect.isclass(hint) and self.is_ours(hint) and hint not in self.exported

    def type_name(self, hint):
        cls = type(get_args(hint)[0]) if get_origin(hint) is Literal else get_origin(hint) or hint
        return cls.__name__ if cls in PLAIN_TYPES else self.exported.get(cls, "object")


def _alternatives(hint):
    if get_origin(hint) is Annotated:
        return _alternatives(get_args(hint)[0])
    if get_origin(hint) in (Union, UnionType):
        return [option for part in get_args(hint) for option in _alternatives(part)]
    return [hint]


def _words(options):
    return [word for option in options if get_origin(option) is Literal for word in get_args(option)]


def _fields(cls, ours):
    if issubclass(cls, BaseModel):
        hints = {name: field.annotation for name, field in cls.model_fields.items()}
    elif dataclasses.is_dataclass(cls) or issubclass(cls, tuple):
        names = {name: value for base in ours[::-1] for name, value in _namespace(base.__module__).items()}
        hints = get_type_hints(cls, localns=names)
    else:
        hints = {}
    return {name: hint for name, hint in hints.items() if not name.startswith("_")}


def _hints(function):
    plain = inspect.unwrap(function)
    return get_type_hints(plain, _namespace(plain.__module__))


@cache
def _namespace(module_name):
    """A module's names, with those that it imports only for the type checker."""
    module = sys.modules[module_name]
    names = dict(vars(module))
    for statement in ast.parse(inspect.getsource(module)).body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test).endswith("TYPE_CHECKING"):
            exec(compile(ast.Module(statement.body, []), module_name, "exec"), names)
    return names
