"""Reading a fragment: a text in the profile language that sets only some fields. It opens no file."""

from __future__ import annotations

import re
from typing import Any

from avatar_dsl.allowed_emotions import ALLOWED
from avatar_dsl.emotions import CUSTOM
from avatar_dsl.errors import InputError, Problem, ValueProblem, quoted
from avatar_dsl.look import list_art_labels
from avatar_dsl.profile import FIELDS, FIELDS_WITH_ART, AppearanceProfile
from avatar_dsl.profile_file import ProfileFile
from avatar_dsl.profile_reader import read_profile
from avatar_dsl.syntax.files import in_memory
from selfperception.crew.appearance import looks

MAX_CHANGES = 2000  # A whole profile has about 350 such characters.

_LAYOUT = re.compile(r"(?<!\S)# [^\r\n]*|\s+")


def read(changes: str, profile: AppearanceProfile) -> ProfileFile:
    """A text that names no kind of body is read as one for this profile's kind."""
    if not isinstance(changes, str):
        raise InputError(
            Problem(f"the changes must be text, not {quoted(changes)}", 'For example: "hair.style: bun".')
        )
    # Parsing 64 KiB of values takes a second, during which every other request of the worker is slow.
    if len(_LAYOUT.sub("", changes)) > MAX_CHANGES:
        hint = f"The limit is {MAX_CHANGES:,} characters, apart from comments and white space."
        raise InputError(Problem("the changes are too long", hint))
    _, stream = in_memory(changes)
    return read_profile(
        "changes",
        stream,
        needs_renderer=False,
        kind=profile.body.kind,
        is_fragment=True,
        labels=list_art_labels(profile),
    )


def has_art(fragment: ProfileFile) -> bool:
    return "art" in fragment.settings or fragment.profile.art is not None


def field_values(
    fragment: ProfileFile, profile: AppearanceProfile, *, is_proposal: bool = False
) -> dict[str, Any]:
    """The value of each field that the fragment sets in this profile.

    With `is_proposal`, errors speak to the member whose look it is, and not to the Captain.
    """
    whose = "this"
    verb = "set"
    if is_proposal:
        whose = "your"
        verb = "propose"
    values = {
        field: looks.get_field_value(fragment.profile, field)
        for field in fragment.settings
        if field in FIELDS
    }
    if fragment.profile.custom_emotions:
        values[CUSTOM] = dict(fragment.profile.custom_emotions)
    if ALLOWED in values:
        values[ALLOWED] = fragment.read_allowed_emotions(profile.custom_emotions, list_art_labels(profile))
    if "costume" in values:
        if profile.art is None:
            raise InputError(Problem(f"{whose} look has no costumes", f"{verb.title()} a change of a trait."))
        try:
            values["costume"] = profile.art.costume_named(fragment.settings["costume"].value)
        except ValueProblem as problem:
            raise InputError(Problem(problem.message, problem.hint)) from None
    traits = sorted(values.keys() - set(FIELDS_WITH_ART))
    if profile.art and traits:
        hint = f"You may {verb} `costume: NAME`. One of: {', '.join(profile.art.costumes)}."
        raise InputError(Problem(f"{whose} look is a set of pictures, so {traits[0]} cannot change it", hint))
    return values
