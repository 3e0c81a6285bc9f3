"""A profile from DSL, JSON or YAML: bare, or inside a ProbOS crew record."""

from __future__ import annotations

import io
import re
from typing import Any, BinaryIO

from pydantic import ValidationError

from avatar_dsl.allowed_emotions import ALLOWED
from avatar_dsl.art import Art, costume_name
from avatar_dsl.crew_records import FoundProfile, find_model_url, find_profile, has_a_known_key
from avatar_dsl.declarations import PROBOS
from avatar_dsl.emotions import CUSTOM, EmotionsReader
from avatar_dsl.errors import InputError, ValueProblem, quoted
from avatar_dsl.expression_labels import LabelsOfArt
from avatar_dsl.fields import field_problems, make_validator
from avatar_dsl.kind_rules import KEEPABLE, KIND, match_trait_word, refusal
from avatar_dsl.kinds import HUMAN
from avatar_dsl.profile import FIELDS_WITH_ART, LOOK, AppearanceProfile, in_groups
from avatar_dsl.profile_file import ProfileFile, Syntax
from avatar_dsl.profile_keys import WrittenValue, collect_settings
from avatar_dsl.reported import UNKNOWN
from avatar_dsl.syntax.document import Document, Pairs, ProblemReport, SourceText
from avatar_dsl.syntax.files import read_source
from avatar_dsl.syntax.json_text import parse_json

# A document marker, a list item, a key over an indented key, or a key that only a crew file has.
_YAML_SIGNS = re.compile(
    r"^(?:---|%YAML|[ \t]*+- |(?:agent_id|agent_type|display_name|callsign|appearance):"
    r"|\w++:[ \t]*+(?:# .*+)?\n(?:[ \t]*+(?:#.*+)?\n)*+[ \t]++\w++:)",
    re.MULTILINE | re.IGNORECASE,
)


def read_profile(
    name: str,
    file: BinaryIO,
    *,
    needs_renderer: bool = True,
    kind: str = HUMAN,
    is_fragment: bool = False,
    labels: tuple[str, ...] = (),
) -> ProfileFile:
    """`kind` is the kind of body, and `labels` are those of the art, for a text that names neither.

    A fragment's allowed emotions depend on the look that it changes, so see `read_allowed_emotions`.
    """
    source = read_source(name, file)
    profile_file = profile_from(source, detect_syntax(source), kind, is_fragment=is_fragment, labels=labels)
    if needs_renderer:
        profile_file.check_renderer()
    return profile_file


def detect_syntax(source: SourceText) -> Syntax:
    """By the file's extension; by its content where it has none of ours."""
    name = source.name.lower()
    if name.endswith((".yaml", ".yml")):
        return "yaml"
    if name.endswith(".json") or re.match(r"(?:\s|//.*+)*+[{\[]", source.text):
        return "json"
    if not name.endswith(".dsl") and _YAML_SIGNS.search(source.text):
        return "yaml"
    return "dsl"


def profile_from(
    source: SourceText,
    syntax: Syntax,
    kind: str = HUMAN,
    *,
    is_fragment: bool = False,
    labels: tuple[str, ...] = (),
) -> ProfileFile:
    document = _parse(source, syntax)
    report = ProblemReport(document)
    found = FoundProfile(document.data)
    if syntax != "dsl":
        found = find_profile(document.data, report)
    data, at, owner, is_record = found
    settings: dict[str, WrittenValue] = {}
    collect_settings(data, at, "", settings, report)
    flat_values = _drop_what_the_kind_lacks(settings, kind, report)
    values = in_groups(_set_art_aside(flat_values, settings, report))
    if is_fragment:
        values.pop(ALLOWED, None)
    model_url = None
    if not settings and syntax != "dsl":
        model_url = find_model_url(document.data)
    if model_url:
        values["art"] = Art.of_unread_model(model_url)
    elif is_record and not is_fragment and not _names_how_it_is_drawn(settings):
        values.update(_choose_probos(data))
    emotions = EmotionsReader(report)
    emotions.read_profile(data, at)
    if data is not document.data:
        emotions.read_record(document.data)
    for name, (parent, place) in emotions.found.items():
        values.setdefault(CUSTOM, {})[name] = parent
        settings[f"{CUSTOM}.{name}"] = WrittenValue(parent, place)
    context = LabelsOfArt(labels)
    if "art" in settings and isinstance(settings["art"].value, str):
        context = LabelsOfArt(None)  # `with_art` checks the labels.
    try:
        profile = make_validator(AppearanceProfile)(values, context=context)
    except ValidationError as error:
        for path, message, hint in field_problems(error, AppearanceProfile):
            field = ".".join(part for part in path if isinstance(part, str)) or "art"
            indexes = [part for part in path if isinstance(part, int)]
            report.value((*settings[field].at, *indexes), message, hint)
    report.raise_any()
    return ProfileFile(profile, owner, syntax, document, settings, model_url, tuple(emotions.skipped))


def _names_how_it_is_drawn(settings: dict[str, WrittenValue]) -> bool:
    return any(field in settings and settings[field].value is not None for field in ("art", "renderer"))


def _choose_probos(dsl: object) -> dict[str, str]:
    """ProbOS draws its own crew records. It fills in what a `dsl` leaves out, but invents no `dsl`."""
    if dsl is None:
        return {"renderer": PROBOS, LOOK: UNKNOWN}
    return {"renderer": PROBOS}


def _set_art_aside(
    values: dict[str, Any], settings: dict[str, WrittenValue], report: ProblemReport
) -> dict[str, Any]:
    """The values to validate. A path to art and its costume are left out, for `ProfileFile.with_art`."""
    art = values.pop("art", None)
    costume = values.pop("costume", None)
    try:
        if costume is not None:
            costume = costume_name(costume)
    except ValueProblem as problem:
        report.value(settings["costume"].at, problem.message, problem.hint)
    if art is None:
        return values
    for field in values.keys() & settings.keys() - set(FIELDS_WITH_ART):
        report.key(settings[field].at, f"{field} cannot change the art", "Remove it, or remove `art`.")
    if isinstance(art, Pairs):  # As a crew gives a profile out: the art's data, without its images.
        return values | {"art": _plain(art), "costume": costume}
    if not isinstance(art, str) or not art.strip():
        report.value(settings["art"].at, f"art must be a path, not {quoted(art)}", "Put it in double quotes.")
    return values


def _plain(data: object) -> object:
    if isinstance(data, Pairs):
        return {key: _plain(value) for key, value in data.items()}
    return data


def _drop_what_the_kind_lacks(
    settings: dict[str, WrittenValue], default_kind: str, report: ProblemReport
) -> dict[str, Any]:
    """The values to validate. One that the kind lacks is reported and left out."""
    values = {field: setting.value for field, setting in settings.items() if setting.value is not None}
    if KIND not in settings and default_kind != HUMAN:
        values[KIND] = default_kind
    kind = match_trait_word(KIND, values.get(KIND, HUMAN))
    if kind is None:  # Validation reports it.
        return values
    for field in KEEPABLE:
        if field not in values or settings[field].is_kept:
            continue
        reason = refusal(kind, field, values[field])
        if reason:
            report.value(settings[field].at, *reason)
            del values[field]
    return values


def looks_like_profile(name: str, head: bytes) -> bool:
    """False only for JSON or YAML that is well formed, and has no key of a profile or a crew record."""
    try:
        source = read_source(name, io.BytesIO(head))
        syntax = detect_syntax(source)
        if syntax == "dsl":
            return True
        data = _parse(source, syntax).data
    except InputError:
        return True
    return has_a_known_key(data)


def _parse(source: SourceText, syntax: Syntax) -> Document:
    # Lark and PyYAML are slow to load, so only the one that is needed is.
    if syntax == "dsl":
        from avatar_dsl.syntax.dsl import parse_dsl

        return parse_dsl(source)
    if syntax == "yaml":
        from avatar_dsl.syntax.yaml_text import parse_yaml

        return parse_yaml(source)
    return parse_json(source)
