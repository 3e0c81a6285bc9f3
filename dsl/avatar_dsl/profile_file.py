"""A profile with the text that it was read from, so that a later error or warning can point at its cause."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NoReturn

from avatar_dsl.allowed_emotions import ALLOWED, parse_allowed_emotions
from avatar_dsl.art import Art
from avatar_dsl.color_names import name_color
from avatar_dsl.color_words import meant_by
from avatar_dsl.colors import name_beside_code
from avatar_dsl.declarations import BUILTIN, PACK, PROBOS, VRM, RendererError, get_declaration, prepare
from avatar_dsl.errors import Problem, ValueProblem, quoted
from avatar_dsl.expression_labels import EXPRESSIONS, MEANINGS, match_label
from avatar_dsl.kind_rules import KIND, get_color_part
from avatar_dsl.look import resolve, shows_marks, whole_look
from avatar_dsl.profile import RESTING, AppearanceProfile
from avatar_dsl.profile_keys import WrittenValue
from avatar_dsl.reported import DSL_TRAITS, UNKNOWN
from avatar_dsl.syntax.document import Document, Span
from avatar_dsl.trait import Trait, holds
from avatar_dsl.trait_types import color_list, is_auto
from avatar_dsl.traits import BY_PROFILE_FIELD, EMOTION_MARKS
from avatar_dsl.vocabulary import suggestion

Syntax = Literal["dsl", "json", "yaml"]


@dataclass(frozen=True)
class ProfileFile:
    profile: AppearanceProfile
    agent_id: str | None  # Only a crew record has one.
    syntax: Syntax
    document: Document
    settings: dict[str, WrittenValue]
    model_url: str | None = None  # The VRM file of a ProbOS record that has no profile.
    skipped: tuple[Problem, ...] = ()  # A record's invalid custom emotions.

    @property
    def art_path(self) -> str | None:
        """The path that the text gives as its `art`. No file is opened here, so see `with_art`."""
        written = self._written("art")
        return written if isinstance(written, str) else None

    def with_art(self, art: Art) -> ProfileFile:
        """With the art that the text names. Raises `InputError` for anything named that it lacks."""
        try:
            costume = art.costume_named(self._written("costume"))
        except ValueProblem as problem:
            self._refuse("costume", problem.message, problem.hint)
        if self._written("renderer") and self.profile.renderer != art.renderer:
            self._refuse("renderer", f"this art is drawn by {quoted(art.renderer)}", "Remove `renderer`.")
        labels = art.expression_labels
        resting = self.profile.expression_resting
        if resting not in MEANINGS and not match_label(resting, labels):
            hint = suggestion(resting, dict.fromkeys((*labels, *EXPRESSIONS)))
            self._refuse(RESTING, f"unknown expression {quoted(resting)}", hint)
        allowed = self.read_allowed_emotions((), labels)
        changes = {"art": art, "costume": costume, "renderer": art.renderer, ALLOWED: allowed}
        return replace(self, profile=self.profile.model_copy(update=changes))

    def read_allowed_emotions(
        self, custom: Collection[str], labels: tuple[str, ...]
    ) -> tuple[str, ...] | None:
        """The text's list, which may also name these custom emotions and labels. Raises `InputError`."""
        try:
            return parse_allowed_emotions(
                self._written(ALLOWED), [*custom, *self.profile.custom_emotions], labels
            )
        except ValueProblem as problem:
            self._refuse(ALLOWED, problem.message, problem.hint)

    def check_renderer(self) -> None:
        """Load the renderer. Raises `InputError`, at the place of the cause, if the look cannot be shown."""
        if self.profile.art:
            return
        if self.art_path is not None:
            hint = "Save the profile beside its art, and read that file."
            self._refuse("art", "only a profile that is read from a file can name art", hint)
        if self._written("costume") is not None:
            self._refuse("costume", "only a pack of images has costumes", "Give the pack's path as `art`.")
        prepare(self.profile.renderer)
        try:
            get_declaration(self.profile.renderer)
        except RendererError as error:
            self._refuse("renderer", str(error))

    def _written(self, field: str) -> object:
        if field not in self.settings:
            return None
        return self.settings[field].value

    def _refuse(self, field: str, message: str, hint: str | None = None) -> NoReturn:
        place = self.document.place(self.settings[field].at).value
        raise self.document.source.error(place, message, hint)

    def warnings(self) -> Iterator[Problem]:
        """What is valid, but probably not what the author meant."""
        source = self.document.source
        if not source.text.strip():
            yield Problem("the profile is empty, so this is the default look", None, source.name)
        yield from self.skipped
        if self.profile.renderer == PROBOS and not self._written("renderer"):
            yield from self._warn_of_our_traits()
        if self.profile.look == UNKNOWN:
            return
        values = whole_look(self.profile, None)
        for trait, setting, place in self._written_traits():
            for message, hint in _list_trait_warnings(trait, setting.value, values):
                yield source.problem(place, message, hint)

    def _warn_of_our_traits(self) -> Iterator[Problem]:
        for trait, _, place in self._written_traits():
            if trait.name not in DSL_TRAITS:
                message = f"ProbOS draws a crew record, and it does not draw {trait.profile_field}"
                hint = "For our renderer, add `renderer: builtin` to the dsl."
                yield self.document.source.problem(place, message, hint)
                return

    def renderer_warnings(self) -> Iterator[Problem]:
        """Each value that is set here, and that the profile's plug-in draws as another or not at all."""
        if self.profile.renderer in (BUILTIN, PACK, VRM):
            return
        whole = whole_look(self.profile, None)
        look = resolve(self.profile, None)
        renderer = f"the renderer {quoted(self.profile.renderer)}"
        source = self.document.source
        for trait, _, place in self._written_traits():
            field = trait.profile_field
            if trait.name == EMOTION_MARKS and shows_marks(self.profile):
                continue
            if trait.name not in look:
                yield source.problem(place, f"{renderer} does not show {field} in this look")
            elif look[trait.name] != whole[trait.name]:
                wanted = _as_text(whole[trait.name])
                shown = _as_text(look[trait.name])
                yield source.problem(place, f"{renderer} shows {field} {wanted} as {shown}")

    def _written_traits(self) -> Iterator[tuple[Trait, WrittenValue, Span]]:
        """Each trait that the text gives a value outside `kept`, and where that value stands."""
        for field, setting in self.settings.items():
            if field in BY_PROFILE_FIELD and setting.value is not None and not setting.is_kept:
                yield BY_PROFILE_FIELD[field], setting, self.document.place(setting.at).value


def _as_text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value)
    return str(value)


def _list_trait_warnings(trait: Trait, written: object, values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if trait.name == EMOTION_MARKS or is_auto(written):  # Which expression is shown may change.
        return
    if trait.absent_when and holds(trait.absent_when, values):
        cause = next(iter(trait.absent_when))
        yield f"{trait.name} is not shown, since {cause} is {values[cause]}", f"Set {cause}, or remove this."
    if trait.kind == "color":
        colors = [(written, values[trait.name])]
    elif trait.kind == "colors":
        colors = list(zip(color_list(trait, written), values[trait.name], strict=True))
    else:
        return
    for written_color, color in colors:
        label = name_beside_code(written_color)
        if not label:
            continue
        name = name_color(color, get_color_part(trait, values[KIND]))
        if meant_by(label) != meant_by(name):
            hint = "The code decides. A name may stand alone."
            yield f"{color} is told as {name}, not {quoted(label)}", hint
