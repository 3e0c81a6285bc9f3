"""The base of the profile's and the snapshot's models, and their errors in our words."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from avatar_dsl.errors import InputError, Problem, ValueProblem, printable, quoted
from avatar_dsl.vocabulary import suggestion

ModelT = TypeVar("ModelT", bound=BaseModel)


@cache
def make_validator(model: type[ModelT]) -> Callable[..., ModelT]:
    """Validates parsed data, and raises pydantic's own error, which has the path of each problem."""
    return TypeAdapter(model).validate_python


class FieldProblem(NamedTuple):
    """A refused value and the path of its field."""

    path: tuple[str | int, ...]
    message: str
    hint: str | None


def field_problems(error: ValidationError, model: type[BaseModel]) -> Iterator[FieldProblem]:
    """pydantic's report, in our words."""
    for detail in error.errors(include_url=False):
        path = detail["loc"]
        cause = detail.get("ctx", {}).get("error")
        if isinstance(cause, ValueProblem):
            yield FieldProblem(path, cause.message, cause.hint)
        elif detail["type"] == "missing":
            yield FieldProblem(path, f"{path[-1]} is missing", None)
        elif detail["type"] == "extra_forbidden":
            yield FieldProblem(path, f"unknown key {quoted(path[-1])}", _suggest_key(path, model))
        else:
            yield FieldProblem(path, detail["msg"], None)


def _suggest_key(path: tuple[str | int, ...], model: type[BaseModel]) -> str | None:
    owner: Any = model
    if len(path) > 1:
        owner = model.model_fields[str(path[0])].annotation
    keys = getattr(owner, "model_fields", None)
    if not keys:  # A field that is optional or a mapping has none.
        return None
    return suggestion(path[-1], keys)


if TYPE_CHECKING:
    _Model = BaseModel
else:

    class _RaisesOurErrors(type(BaseModel)):
        """Not an `__init__`: pydantic would send each nested model through that, and lose its path."""

        def __call__(cls, /, *args, **values):
            try:
                return super().__call__(*args, **values)
            except ValidationError as error:
                raise _refusal(error, cls) from None

    class _Model(BaseModel, metaclass=_RaisesOurErrors):
        model_config = ConfigDict(defer_build=True)


class Checked(_Model):
    """A frozen model. Building or copying one validates, and refuses with an `InputError`."""

    # Built on first use, so that a command pays only for the models it needs.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    if not TYPE_CHECKING:  # Type checkers keep pydantic's own signatures.

        @classmethod
        def model_validate(cls, *args, **options):
            try:
                return super().model_validate(*args, **options)
            except ValidationError as error:
                raise _refusal(error, cls) from None

        @classmethod
        def model_validate_json(cls, *args, **options):
            try:
                return super().model_validate_json(*args, **options)
            except ValidationError as error:
                raise _refusal(error, cls) from None

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy with some fields changed. Unlike pydantic's own, it checks the changes."""
        values = {name: getattr(self, name) for name in self.model_fields_set}
        values.update(update or {})
        return type(self)(**values)


def _refusal(error: ValidationError, model: type[BaseModel]) -> InputError:
    problems = []
    for path, message, hint in field_problems(error, model):
        place = ".".join(map(str, (model.__name__, *path)))
        problems.append(Problem(message, hint, source=printable(place)))
    return InputError(*problems)
