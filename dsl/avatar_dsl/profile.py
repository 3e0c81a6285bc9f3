"""The appearance profile: what an agent looks like at rest. Its models are made from the table of traits."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    TypeAdapter,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    create_model,
    model_serializer,
    model_validator,
)

from avatar_dsl import declarations
from avatar_dsl.allowed_emotions import ALLOWED, AllowedEmotions
from avatar_dsl.art import Art
from avatar_dsl.colors import hsl_notation, to_hex
from avatar_dsl.emotions import CUSTOM, CustomEmotions, FrozenEmotions
from avatar_dsl.errors import InputError, ValueProblem, quoted
from avatar_dsl.expression_labels import LabelsOfArt, get_art_labels, match_label
from avatar_dsl.fields import Checked
from avatar_dsl.kind_rules import (
    KEEPABLE,
    KEPT,
    KIND,
    get_color_part,
    is_default,
    lacks,
    match_trait_word,
    schema_conditions,
)
from avatar_dsl.kinds import HUMAN, get_kind_defaults
from avatar_dsl.reported import UNKNOWN
from avatar_dsl.trait import holds
from avatar_dsl.trait_types import make_trait_type
from avatar_dsl.traits import BY_PROFILE_FIELD, EMOTION_MARKS
from avatar_dsl.vocabulary import fold, suggestion

MAX_NOTES = 280
RESTING = "expression_resting"
LOOK = "look"
KNOWN = "known"
# A validation with a context leaves the plug-in unloaded: only what uses one should wait for it.
WITHOUT_PLUGIN = LabelsOfArt(())

_RENDERER_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,63}")


def _notes(value: object) -> str:
    if not isinstance(value, str):
        raise ValueProblem(f"notes must be text, not {quoted(value)}", "Put the text in double quotes.")
    if len(value) > MAX_NOTES:
        raise ValueProblem(f"notes are {len(value)} characters long", f"The limit is {MAX_NOTES}.")
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise ValueProblem("notes hold half of a Unicode surrogate pair", "Write the character itself.")
    return value


def _renderer(value: object, info: ValidationInfo) -> str:
    """One that is not installed is valid here, so that a stored look can still be listed and changed."""
    name = value.strip().lower() if isinstance(value, str) else ""
    if not _RENDERER_NAME.fullmatch(name):
        hint = 'A name is 1 to 64 letters, digits, "_", "." or "-".'
        raise ValueProblem(f"{quoted(value)} is not a renderer's name", hint)
    if not isinstance(info.context, LabelsOfArt):
        declarations.prepare(name)
    return name


def _look(value: object, info: ValidationInfo) -> str:
    word = fold(str(value))
    if word not in (KNOWN, UNKNOWN):
        raise ValueProblem(f"a look cannot be {quoted(value)}", suggestion(value, (KNOWN, UNKNOWN)))
    if word == UNKNOWN and info.data.get("renderer") != declarations.PROBOS:
        raise ValueProblem("only a look that ProbOS draws can be unknown", "Add `renderer: probos`.")
    return word


def _resting_expression(value: object, as_ours: ValidatorFunctionWrapHandler, info: ValidationInfo) -> str:
    """A label of the art stays as it is. Any other word must mean an expression of ours."""
    label = match_label(value, get_art_labels(info))
    if label:
        return label
    expression: str = as_ours(value)
    return expression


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


def _add_kinds_to_schema(schema: dict[str, Any]) -> None:
    kept = {field: TypeAdapter(make_trait_type(BY_PROFILE_FIELD[field])).json_schema() for field in KEEPABLE}
    schema["properties"][KEPT] = {
        "description": "Traits that this kind of body lacks, kept for when the look has another kind",
        "type": "object",
        "properties": kept,
        "additionalProperties": False,
    }
    schema["properties"]["art"]["anyOf"].insert(0, {"type": "string", "description": "In a file, its path"})
    resting = schema["properties"][RESTING]
    ours = resting.pop("enum")
    resting.update(description="One of ours, or a label of the art", examples=ours)
    without_art = {"if": {"required": ["art"]}, "else": {"properties": {RESTING: {"enum": ours}}}}
    schema["allOf"] = [*schema_conditions(), without_art]


class _ReadsHsl(Checked):
    model_config = ConfigDict(json_schema_extra=_add_hsl_to_schema)

    @model_validator(mode="before")
    @classmethod
    def _read_hsl(cls, values: Any) -> Any:
        if not isinstance(values, dict) or "color_hsl" not in values:
            return values
        if "color" in values:
            raise ValueProblem("hair.color is set twice", "Keep color or color_hsl, not both.")
        others = {key: value for key, value in values.items() if key != "color_hsl"}
        return others | {"color": hsl_notation(values["color_hsl"])}


def _omitted_at(default: object) -> Any:
    """A field that JSON leaves out while it has this default.

    Every newer field is one: the store compares looks by their text, whichever release wrote it.
    """
    return Field(default, exclude_if=lambda value: value == default)


def _trait_fields(group: str) -> dict[str, Any]:
    """The type and default of each trait in a group. The group "" is the profile's top level."""
    fields = {}
    for field, trait in BY_PROFILE_FIELD.items():
        field_group, _, key = field.rpartition(".")
        if field_group == group:
            default = _omitted_at(trait.unset) if trait.omit_default else trait.default
            annotation = make_trait_type(trait)
            if field == RESTING:
                annotation = Annotated[annotation, WrapValidator(_resting_expression)]
            fields[key] = (annotation, default)
    return fields


def _group_field(model: type[Checked]) -> Any:
    """A group that is left out of JSON when all of its fields are.

    Its default is an empty dict, since calling the model would build a second validator for it.
    """
    if all(field.exclude_if for field in model.model_fields.values()):
        return Field(
            default_factory=dict, validate_default=True, exclude_if=lambda group: not group.model_dump()
        )
    return Field(default_factory=dict, validate_default=True)


GROUPS: dict[str, type[Checked]] = {
    name: create_model(
        name.title(),
        __base__=_ReadsHsl if name == "hair" else Checked,
        __module__=__name__,
        **_trait_fields(name),
    )
    for name in dict.fromkeys(field.partition(".")[0] for field in BY_PROFILE_FIELD if "." in field)
}
globals().update({model.__name__: model for model in GROUPS.values()})  # pickle finds a class by its name.

if TYPE_CHECKING:

    class _Traits(Checked):
        art: Art | None

        def __init__(self, **values: Any) -> None: ...

        def __getattr__(self, name: str) -> Any: ...

else:
    _groups = {name: (model, _group_field(model)) for name, model in GROUPS.items()}
    _art = (Art | None, _omitted_at(None))  # It comes before the fields that may name its labels.
    _Traits = create_model(
        "_Traits", __base__=Checked, __module__=__name__, **_groups, art=_art, **_trait_fields("")
    )


class AppearanceProfile(_Traits):
    """An agent's look at rest. Every field is optional; colours are held as `#rrggbb`.

    Its groups and fields are those of the profile language, as in `profile.hair.style`. It is frozen.
    Building or copying one with an invalid value raises `InputError`. A trait that its kind of body lacks
    is held but not shown, and `model_dump` writes it under `kept`, by its dotted name. A height is shown to
    the nearest cm, and warmth to 0.1.

    A profile that `load_profile` reads from someone else's art has that as its `art`, and wears one `costume`
    of it. Of the traits it uses only `expression_resting`, which may be a label of the art, and the
    others hold placeholders.

    `look` is "unknown" for a ProbOS crew record with no `dsl`. Its traits are then neither told nor drawn.

    `custom_emotions` maps each of the agent's own emotions to the built-in one that it inherits.
    `allowed_emotions` lists those that the agent may tag, or is None for no limit. A custom label of the art
    can be tagged only if it is listed.
    """

    model_config = ConfigDict(json_schema_extra=_add_kinds_to_schema)

    notes: Annotated[str, Field(max_length=MAX_NOTES), BeforeValidator(_notes)] = ""
    renderer: Annotated[str, BeforeValidator(_renderer)] = _omitted_at(declarations.BUILTIN)
    look: Annotated[Literal["known", "unknown"], BeforeValidator(_look)] = _omitted_at(KNOWN)
    costume: str = _omitted_at("")
    custom_emotions: CustomEmotions = Field(
        default_factory=FrozenEmotions, exclude_if=lambda emotions: not emotions
    )
    allowed_emotions: AllowedEmotions = _omitted_at(None)  # After `custom_emotions`, which it may name.

    if TYPE_CHECKING:

        def __init__(self, **values: Any) -> None: ...

    @model_validator(mode="before")
    @classmethod
    def _read_for_its_kind(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        if values.get("art") is not None or values.get("costume"):
            return _prepare_with_art(values)
        if KEPT in values:
            values = _with_kept_in_place(values)
        body = values.get("body")
        written = body.get("kind") if isinstance(body, dict) else getattr(body, "kind", None)
        kind = match_trait_word(KIND, written)
        if kind is None or kind == HUMAN:
            return values
        return _prepare_creature(values, kind)

    # With a return annotation, pydantic would put that type in the OpenAPI schema in place of the fields.
    @model_serializer(mode="wrap")
    def _write_for_its_kind(self, write: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """What is written can be read as a text, which may not set a trait that its kind lacks."""
        data = write(self)
        kind = self.body.kind
        if self.art:
            return {name: value for name, value in data.items() if name in FIELDS_WITH_ART}
        if kind != HUMAN or lacks(kind, "outfit.style", self.outfit.style):
            data = _move_lacking_to_kept(data, get_profile_values(self))
        if self.look == UNKNOWN:
            return _drop_defaults(data, get_profile_values(self))
        return data


def _drop_defaults(data: dict[str, Any], values: dict[str, Any]) -> dict[str, Any]:
    """A reader would take them for facts."""
    for field in BY_PROFILE_FIELD:
        if is_default(values[KIND], field, values[field]) and field != KIND:
            group, _, key = field.rpartition(".")
            fields = data.get(group, {}) if group else data
            fields.pop(key, None)
    return {name: value for name, value in data.items() if value != {}}


def _move_lacking_to_kept(data: dict[str, Any], values: dict[str, Any]) -> dict[str, Any]:
    """A trait that the kind lacks goes under `kept`. One that is not shown and at its default is dropped."""
    kind = values[KIND]
    kept = {}
    for field in KEEPABLE:
        group, _, key = field.partition(".")
        if key not in data.get(group, ()):
            continue
        is_lacking = lacks(kind, field, values[field])
        absent_when = BY_PROFILE_FIELD[field].absent_when
        if is_default(kind, field, values[field]):
            if is_lacking or (absent_when and holds(absent_when, values)):
                del data[group][key]
        elif is_lacking:
            kept[field] = data[group].pop(key)
    data[KEPT] = kept
    return {name: value for name, value in data.items() if value != {}}


def _prepare_with_art(values: dict[str, Any]) -> dict[str, Any]:
    """With the art's renderer and its own spelling of the costume, and without the traits."""
    if values.get("art") is None:
        raise ValueProblem("only a pack of images has costumes", "Give the pack's path as `art`.")
    try:
        art = Art.model_validate(values["art"])
    except InputError as error:
        first = error.problems[0]
        raise ValueProblem(f"the art is invalid at {first.source}: {first.message}", first.hint) from None
    if values.get("renderer", art.renderer) != art.renderer:
        hint = "Remove `renderer` or `art`."
        raise ValueProblem(f"this art is not drawn by the renderer {quoted(values['renderer'])}", hint)
    others = {name: value for name, value in values.items() if name not in (*GROUPS, LOOK)}
    return others | {
        "art": art,
        "renderer": art.renderer,
        "costume": art.costume_named(values.get("costume")),
    }


def _fields_that_are_set(group: object) -> Any:
    if isinstance(group, Checked):
        return {name: getattr(group, name) for name in group.model_fields_set}
    return group


def _with_kept_in_place(values: dict[str, Any]) -> dict[str, Any]:
    placed = dict(values)
    kept = placed.pop(KEPT)
    if not isinstance(kept, dict):
        raise ValueProblem(f"{KEPT} is a group of keys, not {quoted(kept)}")
    for field, value in kept.items():
        if field not in KEEPABLE:
            raise ValueProblem(f"unknown key {quoted(field)} in {KEPT}", suggestion(field, KEEPABLE))
        group, _, key = field.partition(".")
        fields = _fields_that_are_set(placed.get(group, {}))
        if isinstance(fields, dict):
            if key in fields:
                raise ValueProblem(f"{field} is set twice", f"Set it in {group} or in {KEPT}, not both.")
            placed[group] = fields | {key: value}
    return placed


def _prepare_creature(values: dict[str, Any], kind: str) -> dict[str, Any]:
    """With the kind's own defaults, and a named colour of fur or metal read as the block would tell it."""
    filled = dict(values)
    for field, default in get_kind_defaults(kind).items():
        group, _, key = field.partition(".")
        fields = _fields_that_are_set(filled.get(group, {}))
        if isinstance(fields, dict):
            value = fields.get(key, default)
            trait = BY_PROFILE_FIELD[field]
            if trait.kind == "color" and isinstance(value, str) and not value.startswith("#"):
                with suppress(ValueProblem):  # The field's own validator reports it, with its path.
                    value = to_hex(value, get_color_part(trait, kind))
            filled[group] = fields | {key: value}
    return filled


# Every field's dotted name, in canonical order.
FIELDS = (*BY_PROFILE_FIELD, "notes", "renderer", LOOK, "art", "costume", CUSTOM, ALLOWED)
FIELDS_WITH_ART = tuple(field for field in FIELDS if "." not in field and field not in (EMOTION_MARKS, LOOK))
_read_fields = attrgetter(*FIELDS)


def get_profile_values(profile: AppearanceProfile) -> dict[str, Any]:
    """Each field's value under its dotted name, whether or not the kind has it."""
    return dict(zip(FIELDS, _read_fields(profile), strict=True))


@cache
def make_unknown_look() -> AppearanceProfile:
    """The profile of an agent that ProbOS draws, and of which nothing else is known.

    Once the Captain sets or approves one of ProbOS's traits, the others have ProbOS's defaults.
    """
    return AppearanceProfile(renderer=declarations.PROBOS, look=UNKNOWN)


def in_groups(values: Mapping[str, Any]) -> dict[str, Any]:
    """`{"hair.style": "bun"}` as `{"hair": {"style": "bun"}}`."""
    groups: dict[str, Any] = {}
    for field, value in values.items():
        group, _, key = field.rpartition(".")
        if group:
            groups.setdefault(group, {})[key] = value
        else:
            groups[key] = value
    return groups
