"""The keys of a profile's text: which field each one sets, and a hint for one that is unknown."""

from __future__ import annotations

from typing import NamedTuple

from avatar_dsl.colors import hsl_notation
from avatar_dsl.crew_records import KEY_NAMES
from avatar_dsl.emotions import names_custom_emotions
from avatar_dsl.errors import ValueProblem, quoted
from avatar_dsl.hints import hint_for_key
from avatar_dsl.kind_rules import KEEPABLE, KEPT
from avatar_dsl.profile import FIELDS, GROUPS, AppearanceProfile
from avatar_dsl.syntax.document import NO_VALUE, At, Pairs, ProblemReport
from avatar_dsl.vocabulary import closest, fold, suggestion


class WrittenValue(NamedTuple):
    """A field's value as its author wrote it."""

    value: object
    at: At
    is_kept: bool = False


def collect_settings(
    data: object, at: At, group: str, settings: dict[str, WrittenValue], report: ProblemReport
) -> None:
    """Add each field that the data sets to `settings`, under its dotted name. Report every other key."""
    if not isinstance(data, Pairs):
        if data is not None:
            hint = f"Its keys: {', '.join(_list_keys(group))}."
            if group and isinstance(data, str):  # As in "accessories: scarf".
                hint = hint_for_key(data) or hint
            report.value(at, f"{group or 'a profile'} is a group of keys, not {quoted(data)}", hint)
        return
    for index, (key, value) in enumerate(data.items()):
        here = (*at, index)
        written = f"{group}.{key}" if group else key
        name = KEY_NAMES.get(fold(written))
        if names_custom_emotions(written):
            continue
        if name is None:
            if written != "$schema":  # Editors read this one.
                report.key(here, f"unknown key {quoted(written)}", _key_hint(written))
        elif value is NO_VALUE:
            report.key(here, f"{name} has no value", "Give it one, or remove the key to get the default.")
        elif name in GROUPS or name == KEPT:
            collect_settings(value, here, name, settings, report)
        else:
            _add_setting(name, value, here, settings, report)


def _add_setting(
    name: str, value: object, at: At, settings: dict[str, WrittenValue], report: ProblemReport
) -> None:
    field = name.removesuffix("_hsl").removeprefix(f"{KEPT}.")
    if field in settings:
        report.twice(field, at, settings[field].at)
        return
    if name.endswith("_hsl") and value is not None:
        try:
            value = hsl_notation(value)
        except ValueProblem as problem:
            report.value(at, problem.message, problem.hint)
            return
    settings[field] = WrittenValue(value, at, is_kept=name.startswith(KEPT))


def _list_keys(group: str) -> list[str]:
    if group == KEPT:
        return list(KEEPABLE)
    return list(GROUPS.get(group, AppearanceProfile).model_fields)


def _key_hint(written: str) -> str:
    first, _, rest = written.partition(".")
    if fold(first) == KEPT:
        return suggestion(rest, KEEPABLE)
    guessed = hint_for_key(written)
    if guessed:
        return guessed
    prefix, _, key = written.rpartition(".")
    group = fold(prefix)
    if prefix and group not in GROUPS:
        if closest(prefix, GROUPS):
            return suggestion(prefix, GROUPS)
        return suggestion(written, FIELDS)
    # The key with its group run into it, as in "hair_style".
    meant = [field for field in FIELDS if fold(key) == fold(field.replace(".", ""))]
    if not meant and not closest(key, _list_keys(group), cutoff=0.55):
        # The right key in the wrong group.
        meant = [field for field in FIELDS if fold(key) == fold(field.rpartition(".")[2])]
    if meant:
        return f"Did you mean {' or '.join(map(quoted, meant))}?"
    return suggestion(key, _list_keys(group))
