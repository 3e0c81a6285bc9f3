"""The kinds of field that profiles and snapshots share, and the base of their models."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from avatar_dsl.errors import InputError, Invalid, Problem, printable, quoted
from avatar_dsl.vocabulary import fold, spellings, suggestion

_NUMBER = re.compile(r"[-+]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?|\.?nan|\.?inf(?:inity)?)")


def one_of(literal: object, what: str) -> BeforeValidator:
    options: tuple[str, ...] = get_args(literal)
    known = spellings(options)

    def validate(value: object) -> object:
        if value in options:
            return value
        if value is None:
            raise Invalid(f"the {what} is missing", suggestion(value, options))
        if not isinstance(value, str):
            raise Invalid(f"expected one {what}, not {quoted(value)}", suggestion(value, options))
        if fold(value) not in known:
            raise Invalid(f"unknown {what} {quoted(value)}", suggestion(value, options))
        return known[fold(value)]

    return BeforeValidator(validate)


def between(low: float, high: float, what: str, unit: str = "") -> BeforeValidator:
    hint = f"Use a number from {low:g} to {high:g}."

    def validate(value: object) -> float:
        if isinstance(value, str) and _NUMBER.fullmatch(text := value.lower().removesuffix(unit).strip()):
            value = float(text.replace(".n", "n").replace(".i", "i"))  # YAML writes .nan and .inf.
        if isinstance(value, bool) or not isinstance(value, int | float):
            commas = isinstance(value, list) or (isinstance(value, str) and "," in value)
            advice = f"{hint} Write decimals with a point." if commas else hint
            raise Invalid(f"{what} must be a number, not {quoted(value)}", advice)
        if low <= value <= high:
            return abs(value)  # No -0.
        if isinstance(value, float) and not math.isfinite(value):
            raise Invalid(f"{what} is {'NaN' if math.isnan(value) else 'infinite'}", hint)
        raise Invalid(f"{what} {quoted(value)} is out of range", hint)

    return BeforeValidator(validate)


class Fault(NamedTuple):
    """A refused value and the path of its field."""

    path: tuple[str | int, ...]
    message: str
    hint: str | None


def faults(error: ValidationError, model: type[BaseModel]) -> Iterator[Fault]:
    """pydantic's report, in our words."""
    for detail in error.errors(include_url=False):
        path = detail["loc"]
        cause = detail.get("ctx", {}).get("error")
        if isinstance(cause, Invalid):
            yield Fault(path, cause.message, cause.hint)
        elif detail["type"] == "missing":
            yield Fault(path, f"{path[-1]} is missing", None)
        elif detail["type"] == "extra_forbidden":
            owner: Any = model.model_fields[str(path[0])].annotation if len(path) > 1 else model
            yield Fault(path, f"unknown key {quoted(path[-1])}", suggestion(path[-1], owner.model_fields))
        else:
            yield Fault(path, detail["msg"], None)


class Checked(BaseModel):
    """A frozen model. Building or copying one validates, and refuses with an `InputError`."""

    # Built on first use, so that a command pays only for the models it needs.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    if not TYPE_CHECKING:  # Type checkers keep pydantic's own signatures.

        def __init__(self, /, **values):
            try:
                super().__init__(**values)
            except ValidationError as error:
                raise _refusal(error, type(self)) from None

        # Without this mark pydantic would route nested validation through the method above.
        __init__.__pydantic_base_init__ = True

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
        return type(self)(
            **{name: getattr(self, name) for name in self.model_fields_set} | {**(update or {})}
        )


def _refusal(error: ValidationError, model: type[BaseModel]) -> InputError:
    return InputError(
        *(
            Problem(message, hint, source=printable(".".join(map(str, (model.__name__, *path)))))
            for path, message, hint in faults(error, model)
        )
    )
