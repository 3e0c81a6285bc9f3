"""ProbOS's eight emotions, the custom ones that inherit from them (AD-737), and reading those."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, NoReturn

from pydantic import AfterValidator, BeforeValidator, WithJsonSchema

from avatar_dsl.errors import Problem, ValueProblem, quoted
from avatar_dsl.syntax.document import At, Pairs, ProblemReport
from avatar_dsl.vocabulary import fold, suggestion

EMOTIONS = ("warm", "concerned", "excited", "apologetic", "formal", "playful", "reassuring", "neutral")
CUSTOM = "custom_emotions"  # The profile's field, and a crew record's key.
MAX_CUSTOM = 8
MAX_NAME = 30

_FOLDED_CUSTOM = fold(CUSTOM)
_NAME = re.compile(rf"[a-z][a-z_]{{0,{MAX_NAME - 1}}}")


class FrozenEmotions(dict[str, str]):
    """A dict that cannot change, since a profile is frozen and can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[str, str]]]:
        return type(self), (dict(self),)

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        raise TypeError("a profile is frozen")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


def custom_emotion(written: object, value: object, earlier: Mapping[str, object]) -> tuple[str, str]:
    """A name and its parent, to go after the `earlier` ones. Raises `ValueProblem`.

    The value is the parent, or ProbOS's object with `inherits`, whose shifts of the voice are not kept.
    """
    name = ""
    if isinstance(written, str):
        name = re.sub("[ -]", "_", written.strip().lower())
    if not _NAME.fullmatch(name):
        hint = f'A name is 1 to {MAX_NAME} of a to z and "_", and starts with a letter.'
        raise ValueProblem(f"{quoted(written)} is not a custom emotion's name", hint)
    if name in EMOTIONS:
        raise ValueProblem(f"{name} is a built-in emotion", "Give the custom one another name.")
    if name in earlier:
        raise ValueProblem(f"the custom emotion {name} is set twice", "Keep one.")
    if len(earlier) >= MAX_CUSTOM:
        raise ValueProblem(f"{name} is one custom emotion too many", f"The limit is {MAX_CUSTOM}.")
    if isinstance(value, Mapping | Pairs):
        value = next((parent for key, parent in value.items() if fold(str(key)) == "inherits"), None)
    if not isinstance(value, str) or fold(value) not in EMOTIONS:
        raise ValueProblem(f"{name} must inherit a built-in emotion", suggestion(value, EMOTIONS))
    return name, fold(value)


def _custom_emotions(written: object) -> dict[str, str]:
    if not isinstance(written, Mapping):
        raise ValueProblem(f"{CUSTOM} is a group of keys, not {quoted(written)}")
    emotions: dict[str, str] = {}
    for key, value in written.items():
        name, parent = custom_emotion(key, value, emotions)
        emotions[name] = parent
    return emotions


_SCHEMA = {
    "description": "Each custom emotion's name, and the built-in emotion that it inherits",
    "type": "object",
    "propertyNames": {"pattern": f"^{_NAME.pattern}$", "not": {"enum": list(EMOTIONS)}},
    "additionalProperties": {"type": "string", "enum": list(EMOTIONS)},
    "maxProperties": MAX_CUSTOM,
}
CustomEmotions = Annotated[
    dict[str, str], BeforeValidator(_custom_emotions), AfterValidator(FrozenEmotions), WithJsonSchema(_SCHEMA)
]


def names_custom_emotions(key: str) -> bool:
    return fold(key.partition(".")[0]) == _FOLDED_CUSTOM


class EmotionsReader:
    """`found` has each emotion's parent and place. `skipped` warns of what was left out of a record."""

    def __init__(self, report: ProblemReport) -> None:
        self._report = report
        self.found: dict[str, tuple[str, At]] = {}
        self.skipped: list[Problem] = []

    def read_profile(self, data: object, at: At) -> None:
        for place, problem in self._read(data, at):
            self._report.key(place, problem.message, problem.hint)

    def read_record(self, data: object) -> None:
        """ProbOS wrote these, so one that is invalid is left out with a warning, and the import goes on."""
        document = self._report.document
        for place, problem in self._read(data, ()):
            if len(self.skipped) < ProblemReport.LIMIT:
                span = document.place(place).key
                message = f"left out: {problem.message}"
                self.skipped.append(document.source.problem(span, message, problem.hint))

    def _read(self, data: object, at: At) -> Iterator[tuple[At, ValueProblem]]:
        if not isinstance(data, Pairs):
            return
        for index, (key, value) in enumerate(data.items()):
            if not names_custom_emotions(key) or value is None:
                continue
            if "." in key:
                yield from self._add(key.partition(".")[2], value, (*at, index))
            elif isinstance(value, Pairs):
                for inner, (name, parent) in enumerate(value.items()):
                    yield from self._add(name, parent, (*at, index, inner))
            else:
                hint = f"For example: {quoted(CUSTOM + '.bedside: reassuring')}."
                yield (*at, index), ValueProblem(f"{CUSTOM} is a group of names, each with its parent", hint)

    def _add(self, written: str, value: object, at: At) -> Iterator[tuple[At, ValueProblem]]:
        try:
            name, parent = custom_emotion(written, value, self.found)
            self.found[name] = parent, at
        except ValueProblem as problem:
            yield at, problem
