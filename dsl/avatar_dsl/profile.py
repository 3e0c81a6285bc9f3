"""The appearance profile: what an agent looks like at rest."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from avatar_dsl import vocabulary as words
from avatar_dsl.colors import hsl_notation, to_hex
from avatar_dsl.errors import Invalid, quoted
from avatar_dsl.fields import Checked, between, one_of

MAX_ACCENTS = 4
MAX_NOTES = 280

_BETWEEN_COMMAS = re.compile(r"(?:[^,(]|\([^)]*\)?)+")

Color = Annotated[
    str, Field(description="#rgb, #rrggbb, a CSS name, rgb(...) or hsl(...)"), BeforeValidator(to_hex)
]
Expression = Annotated[words.Expression, one_of(words.Expression, "expression")]


def accent_list(value: object) -> Sequence[object]:
    """Accents as a list, where they were given as text or as `none`."""
    if isinstance(value, str):
        colors = [] if words.fold(value) == "none" else _BETWEEN_COMMAS.findall(value)
        value = [color.strip() for color in colors if color.strip()]
    if not isinstance(value, list | tuple):
        raise Invalid(f"expected a list of colours, not {quoted(value)}", "For example: gold, #ffffff.")
    if len(value) > MAX_ACCENTS:
        raise Invalid(f"{len(value)} accents are too many", f"An outfit has at most {MAX_ACCENTS}.")
    return value


def _notes(value: object) -> str:
    if not isinstance(value, str):
        raise Invalid(f"notes must be text, not {quoted(value)}", "Put the text in double quotes.")
    if len(value) > MAX_NOTES:
        raise Invalid(f"notes are {len(value)} characters long", f"The limit is {MAX_NOTES}.")
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise Invalid("notes hold half of a Unicode surrogate pair", "Write the character itself.")
    return value


def _add_hsl_to_schema(schema: dict[str, Any]) -> None:
    items = [{"type": "number", "minimum": 0, "maximum": top} for top in (360, 100, 100)]
    schema["properties"]["color_hsl"] = {
        "description": "ProbOS's spelling of color: hue, saturation, lightness",
        "type": "array",
        "prefixItems": items,
        "minItems": 3,
        "maxItems": 3,
    }
    schema["not"] = {"required": ["color", "color_hsl"]}


class Body(Checked):
    type: Annotated[words.BodyType, one_of(words.BodyType, "body type")] = "average"
    height_cm: Annotated[float, Field(ge=140, le=210), between(140, 210, "height_cm", unit="cm")] = 170.0


class Hair(Checked):
    model_config = ConfigDict(json_schema_extra=_add_hsl_to_schema)

    style: Annotated[words.HairStyle, one_of(words.HairStyle, "hair style")] = "medium"
    color: Color = to_hex("hsl(30, 40%, 30%)")

    @model_validator(mode="before")
    @classmethod
    def _read_hsl(cls, values: Any) -> Any:
        if not isinstance(values, dict) or "color_hsl" not in values:
            return values
        if "color" in values:
            raise Invalid("hair.color is set twice", "Keep color or color_hsl, not both.")
        others = {key: value for key, value in values.items() if key != "color_hsl"}
        return others | {"color": hsl_notation(values["color_hsl"])}


class Face(Checked):
    jaw: Annotated[words.Jaw, one_of(words.Jaw, "jaw")] = "neutral"
    eyes: Annotated[words.Eyes, one_of(words.Eyes, "eye shape")] = "almond"
    warmth: Annotated[float, Field(ge=0, le=1), between(0, 1, "warmth")] = 0.5
    skin: Color = "#d9a57c"
    eye_color: Color = "#6b4226"
    facial_hair: Annotated[words.FacialHair, one_of(words.FacialHair, "facial hair")] = "none"
    eyewear: Annotated[words.Eyewear, one_of(words.Eyewear, "eyewear")] = "none"


class Outfit(Checked):
    style: Annotated[words.OutfitStyle, one_of(words.OutfitStyle, "outfit style")] = "uniform"
    primary_color: Color = "#2a4a6a"
    accents: Annotated[tuple[Color, ...], Field(max_length=MAX_ACCENTS), BeforeValidator(accent_list)] = ()


class AppearanceProfile(Checked):
    """An agent's look at rest. Every field is optional; colours are held as `#rrggbb`."""

    body: Body = Field(default_factory=Body)
    hair: Hair = Field(default_factory=Hair)
    face: Face = Field(default_factory=Face)
    outfit: Outfit = Field(default_factory=Outfit)
    expression_resting: Expression = "neutral"
    notes: Annotated[str, Field(max_length=MAX_NOTES), BeforeValidator(_notes)] = ""


GROUPS: dict[str, type[Checked]] = {"body": Body, "hair": Hair, "face": Face, "outfit": Outfit}
# Every field's dotted name, in canonical order.
FIELDS = (
    *(f"{group}.{name}" for group, model in GROUPS.items() for name in model.model_fields),
    *(name for name in AppearanceProfile.model_fields if name not in GROUPS),
)


def _choices(field: str) -> tuple[str, ...]:
    group, _, name = field.rpartition(".")
    kind = GROUPS.get(group, AppearanceProfile).model_fields[name].annotation
    return get_args(kind) if get_origin(kind) is Literal else ()


# The words of each field that takes one from a list.
CHOICES = {field: _choices(field) for field in FIELDS if _choices(field)}
