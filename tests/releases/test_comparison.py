"""Each kind of removal is caught and named, from the source that is read to the sentence. Additions pass."""

import json
import sys
import types
from typing import Annotated, Literal

import pytest
import typer

from tests.releases import commands, python_names, schemas
from tests.releases.comparison import breaks

LIBRARY = """
from __future__ import annotations
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal
from pydantic import BaseModel
if TYPE_CHECKING:
    from pathlib import Path

@dataclass
class Entry:
    index: int
    code: Literal["late", "lost"]
    @property
    def file(self) -> Path: ...

class Look(BaseModel):
    hair: str = "long"

class Refused(ValueError):
    def __init__(self, code: Literal["busy", "exists"]): ...

class Crew:
    def __enter__(self): ...
    @classmethod
    def open(cls, db=None): ...
    async def wait(self): ...
    def add(self, name, role="cook", *, note="") -> list[Entry]: ...

__all__ = ["Crew", "Look", "Refused"]
"""


@pytest.fixture
def edited_library(tmp_path, monkeypatch):
    """Gives what breaks when a text is replaced in LIBRARY, which also moves to another module."""

    def read(name, source):
        file = tmp_path / f"{name}.py"
        file.write_text(source)
        module = types.ModuleType(f"{tmp_path.name}_{id(source)}_{name}")
        module.__file__ = str(file)
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(source, vars(module))
        return python_names.surface_of({one: getattr(module, one) for one in module.__all__}, tmp_path)

    def edit(old, new):
        assert old in LIBRARY
        return breaks(read("before", LIBRARY), read("after", LIBRARY.replace(old, new)))

    return edit


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ('"Look", ', "", "Look is gone"),
        ("def add", "def enlist", "Crew.add is gone"),
        ("def __enter__", "def _enter", "Crew.__enter__ is gone"),
        ("async def", "def", 'Crew.wait: kind was "async method", and is now "method"'),
        ("@classmethod", "", 'Crew.open: kind was "function", and is now "method"'),
        ("self, name", "self, agent", "Crew.add(name) is gone"),
        ("name, role", "name, rank=1, role", "Crew.add(role): position was 1, and is now 2"),
        ('role="cook", *', '*, role="cook"', "Crew.add(role): position was 1, and is now null"),
        ("self, name,", "self, name, /,", "Crew.add(name): by keyword was true, and is now null"),
        ('"cook"', '"scout"', 'Crew.add(role): default was "cook", and is now "scout"'),
        ("db=None", "db", "Crew.open(db): required was false, and is now true"),
        ('note=""', 'note="", rank', "Crew.add(rank) is new, and is required"),
        ("index: int", "", "Crew.add()[].index is gone"),
        ("index: int", "index: str", 'Crew.add()[].index: gives was ["int"], and is now ["str"]'),
        ("def file", "def path", "Crew.add()[].file is gone"),
        ('"late", ', "", 'Crew.add()[].code: includes was ["late", "lost"], and is now ["lost"]'),
        ("hair:", "style:", "Look.hair is gone"),
        ('"long"', '"long"\n    age: int', "Look(age) is new, and is required"),
        ('"busy", ', "", 'Refused(code): words was ["busy", "exists"], and is now ["exists"]'),
        ("(ValueError)", "(Exception)", "Refused is a ValueError is gone"),
    ],
)
def test_a_change_that_breaks_a_python_caller_is_named(edited_library, old, new, sentence):
    assert sentence in edited_library(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Entry", "Row"),
        ("__all__ = [", 'def new(needed): ...\n__all__ = ["new", '),
        ('note=""', 'note="", rank=1'),
        ('*, note=""', 'note=""'),
        ("self, name,", 'self, name="",'),
        ("async def wait", "def new(self, needed): ...\n    async def wait"),
        ("index: int", "index: int\n    size: int"),
        ('"busy"', '"busy", "late"'),
        ('"long"', '"long"\n    age: int = 1'),
    ],
)
def test_python_additions_and_internal_renames_pass(edited_library, old, new):
    assert edited_library(old, new) == []


def command_surface(**functions):
    app = typer.Typer(add_completion=False)
    app.callback()(lambda: None)
    for name, function in functions.items():
        app.command(name)(function)
    return commands.surface_of(app)


def test_changes_to_commands_are_named_and_additions_pass():
    def released(
        file: str,
        other: Annotated[str, typer.Argument()] = "",
        out: Annotated[str, typer.Option("--out", "-o")] = "a.png",
        size: Annotated[int, typer.Option(min=64)] = 512,
        form: Literal["png", "svg"] = "png",
    ): ...

    def changed(
        file: str,
        frame: Annotated[str, typer.Option()],
        out: Annotated[str, typer.Option("--out")] = "a.png",
        size: Annotated[int, typer.Option(min=128)] = 256,
        form: Literal["png", "webp"] = "png",
    ): ...

    before = command_surface(draw=released, init=lambda: None)
    assert breaks(before, command_surface(draw=released, init=lambda force=False: None, new=changed)) == []
    assert breaks(before, command_surface(draw=changed)) == [
        "selfperception draw argument 2 is gone",
        "selfperception draw -o is gone",
        "selfperception draw --size: default was 512, and is now 256",
        "selfperception draw --size: minimum was 64, and is now 128",
        'selfperception draw --form: words was ["png", "svg"], and is now ["png", "webp"]',
        "selfperception init is gone",
        "selfperception draw --frame is new, and is required",
    ]


OPENAPI = """{
  "paths": {"/crew": {"post": {
    "parameters": [{"in": "query", "name": "limit", "schema": {"type": "integer", "maximum": 1000}}],
    "requestBody": {"content": {"application/json": {"schema": {"$ref": "#/look"}}}},
    "responses": {"201": {"content": {"json": {"schema": {
      "type": "object", "required": ["id"], "properties": {"id": {"type": "integer"}}
    }}}}}
  }}},
  "look": {"type": "object", "properties": {"hair": {"type": "string", "enum": ["bun", "long"]}}}
}"""


def edited_routes(old, new):
    assert old in OPENAPI
    return breaks(*(schemas.route_items(json.loads(text)) for text in (OPENAPI, OPENAPI.replace(old, new))))


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ('"post"', '"put"', "POST /crew is gone"),
        ('"post": {', '"post": {"security": [],', "POST /crew: needs a token was false, and is now true"),
        ('"limit"', '"count"', "POST /crew query limit is gone"),
        (
            '"limit"',
            '"limit", "required": true',
            "POST /crew query limit: required was false, and is now true",
        ),
        ("1000", "100", "POST /crew query limit: maximum was 1000, and is now 100"),
        ('"hair"', '"style"', "POST /crew body.hair is gone"),
        ('"bun", ', "", 'POST /crew body.hair: words was ["bun", "long"], and is now ["long"]'),
        (
            '"properties": {"hair"',
            '"required": ["age"], "properties": {"age": {}, "hair"',
            "POST /crew body.age is new, and is required",
        ),
        ('"201"', '"200"', "POST /crew 201 is gone"),
        ('"id"', '"number"', "POST /crew 201 json.id is gone"),
        ('["id"]', "[]", "POST /crew 201 json.id: always present was true, and is now null"),
    ],
)
def test_a_change_that_breaks_an_http_caller_is_named(old, new, sentence):
    assert sentence in edited_routes(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1000", "2000"),
        ('"bun"', '"bun", "afro"'),
        ('{"hair"', '{"hat": {"required": ["style"], "properties": {"style": {}}}, "hair"'),
        ('["id"], "properties": {', '["id", "traits"], "properties": {"traits": {},'),
    ],
)
def test_http_additions_pass(old, new):
    assert edited_routes(old, new) == []


def test_a_field_that_leaves_a_real_answer_or_changes_its_type_is_named():
    before = schemas.value_items("block", {"height": 170, "notices": [{"id": "1", "text": "Hi."}]})
    after = schemas.value_items("block", {"height": None, "notices": [{"id": "1"}], "traits": {}})
    assert breaks(before, after) == [
        'block.height: gives was ["number"], and is now ["null"]',
        "block.notices[].text is gone",
    ]
