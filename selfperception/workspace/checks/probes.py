"""The questions of an evaluation, and the checks on their answers."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from avatar_dsl.errors import InputError, Problem, printable
from avatar_dsl.syntax.files import MAX_BYTES, FilePath, read_text
from selfperception.workspace.identity.names import name_forms
from selfperception.workspace.layers import Audience

BUILT_IN = Path(__file__).with_name("probes.yaml")
MAX_PROBES = 200

_VARIABLE = re.compile(r"\{(agent|user)\}")


def _as_phrases(value: object) -> object:
    if isinstance(value, str):
        if "," in value:
            raise ValueError('write several phrases as [one, two], and one with a comma as ["one, two"]')
        return [value]
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict) for item in items):
        raise ValueError('put a phrase with { or : in quotes, as in ["{agent}"]')
    return value


def _lower(value: object) -> object:
    if isinstance(value, str):
        return value.strip().lower()
    return value


Text = Annotated[str, Field(min_length=1)]
Phrases = Annotated[list[Text], BeforeValidator(_as_phrases)]


class Probe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    name: Text
    about: Annotated[str, Field(min_length=1), BeforeValidator(_lower)]
    audience: Annotated[Audience, BeforeValidator(_lower)] = "private"
    ask: Text
    says_any: Phrases = []
    says_none: Phrases = []
    max_words: Annotated[int, Field(gt=0)] | None = None

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if not (self.says_any or self.says_none or self.max_words):
            raise ValueError("a probe needs a check: says_any, says_none or max_words")
        return self

    def filled(self, names: Mapping[str, str | None]) -> Self | None:
        """None if it needs a name that the workspace does not give."""
        variables = _VARIABLE.findall(" ".join([self.ask, *self.says_any, *self.says_none]))
        if not all(names.get(variable) for variable in variables):
            return None

        def fill(text: str) -> str:
            return _VARIABLE.sub(lambda variable: names[variable[1]] or "", text)

        def fill_phrases(phrases: list[str]) -> list[str]:
            filled = []
            for phrase in phrases:
                if _VARIABLE.fullmatch(phrase):  # A name alone stands for each of its forms.
                    filled += name_forms(fill(phrase))
                else:
                    filled.append(fill(phrase))
            return filled

        changes = {
            "ask": fill(self.ask),
            "says_any": fill_phrases(self.says_any),
            "says_none": fill_phrases(self.says_none),
        }
        return self.model_copy(update=changes)

    def failures(self, answer: str) -> tuple[str, ...]:
        failed = [f"says {phrase}" for phrase in self.says_none if _holds(answer, phrase)]
        if self.says_any and not any(_holds(answer, phrase) for phrase in self.says_any):
            failed.append(f"says none of: {', '.join(self.says_any)}")
        if self.max_words and len(answer.split()) > self.max_words:
            failed.append(f"has over {self.max_words} words")
        return tuple(failed)


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = {_lower(key): value for key, value in super().construct_mapping(node, deep).items()}
        if len(mapping) < len(node.value):
            raise yaml.MarkedYAMLError(
                problem="a key is set twice in this probe", problem_mark=node.start_mark
            )
        return mapping


def load_probes(path: FilePath | None) -> list[Probe]:
    name, text = read_text(BUILT_IN if path is None else path, MAX_BYTES)
    try:
        # Every value is read as text, so a check for `no` is not a check for false.
        loaded = yaml.load(text, _Loader)
        probes = TypeAdapter(list[Probe]).validate_python(loaded)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = printable(str(getattr(error, "problem", None) or "it cannot be parsed"))
        raise InputError(Problem(f"not YAML: {problem}", None, name, mark and mark.line + 1)) from None
    except ValidationError as error:
        hint = "`selfperception stack probes` prints a file to start from."
        messages = [_problem(detail["loc"], detail["msg"]) for detail in error.errors()[:5]]
        raise InputError(*(Problem(message, hint, name) for message in messages)) from None
    if not 0 < len(probes) <= MAX_PROBES:
        raise InputError(Problem(f"give 1 to {MAX_PROBES} probes", None, name))
    return probes


def _problem(place: tuple[int | str, ...], message: str) -> str:
    where = ["the file"]
    if place:
        where = [f"probe {int(place[0]) + 1}", *map(str, place[1:2])]
    return printable(f"{', '.join(where)[:100]}: {message.removeprefix('Value error, ')}")


def _holds(answer: str, phrase: str) -> bool:
    # Scripts that put no space between words have no word boundary to match.
    pattern = rf"(?<![a-z0-9]){re.escape(_normalize(phrase))}(?![a-z0-9])"
    return bool(re.search(pattern, _normalize(answer)))


def _normalize(text: str) -> str:
    return " ".join(text.casefold().replace("\u2019", "'").split())
