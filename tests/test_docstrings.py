"""Each public name has a docstring of its own, which names each of its arguments."""

import dataclasses
import inspect
import pkgutil
import re
from importlib import import_module
from typing import Protocol

import pytest

import selfperception
from selfperception import integrations

OUR_PACKAGES = ("selfperception", "avatar_")
# The library builds these. A program does not call their constructors.
MADE_FOR_THE_USER = {"AsyncMember", "CouplingError", "Crew", "Member", "RefusedError"}
VOICE = (".livekit", ".pipecat")  # Their libraries are not installed here; tests/voice checks them.


def public_modules():
    found = pkgutil.iter_modules(integrations.__path__, f"{integrations.__name__}.")
    names = [one.name for one in found if not one.name.endswith(VOICE)]
    return [selfperception, integrations, *map(import_module, names)]


def public_names(modules):
    for module in modules:
        for name in getattr(module, "__all__", ()):
            value = getattr(module, name)
            if callable(value):
                yield f"{module.__name__}.{name}", value
            if inspect.isclass(value):
                yield from ((f"{module.__name__}.{name}.{key}", one) for key, one in public_methods(value))


def public_methods(cls):
    """Without those that override another library's, which documents them."""
    foreign = [base for base in cls.__mro__ if not base.__module__.startswith(OUR_PACKAGES)]
    for name in dir(cls):
        if not name.startswith("_") and not any(name in vars(base) for base in foreign):
            value = getattr(cls, name)
            if inspect.isroutine(value) or isinstance(value, property):
                yield name, value.fget if isinstance(value, property) else value


def arguments_of(value):
    if inspect.isclass(value):
        is_generated = dataclasses.is_dataclass(value) or Protocol in value.__bases__
        is_written_by_us = "__init__" in vars(value) and not is_generated
        if not is_written_by_us or value.__name__ in MADE_FOR_THE_USER:
            return []
        value = value.__init__
    return [name for name in inspect.signature(value).parameters if name != "self"]


def lack_in(value):
    text = value.__doc__ or ""
    if not text.strip() or text.startswith(f"{value.__name__}("):  # A dataclass makes up the latter.
        return "no docstring"
    unnamed = [name for name in arguments_of(value) if not re.search(rf"\b{name}\b", text)]
    return f"no word of {', '.join(unnamed)}" if unnamed else None


def test_every_public_name_has_a_docstring_that_names_its_arguments():
    names = dict(public_names(public_modules()))
    assert {"selfperception.Client.sign", "selfperception.integrations.langchain.SelfPerception"} < set(names)
    assert {name: lack for name, value in names.items() if (lack := lack_in(value))} == {}


@dataclasses.dataclass
class Undescribed:
    size: int

    def grow(self, by):
        """Make it larger."""


@pytest.mark.parametrize(
    ("value", "lack"),
    [(lambda: None, "no docstring"), (Undescribed, "no docstring"), (Undescribed.grow, "no word of by")],
)
def test_a_missing_docstring_or_argument_is_noticed(value, lack):
    assert lack_in(value) == lack
