"""The table of traits.

Validation, the schema, the formatter, the look, the block, the test corpus, the contact sheets, the vision
questions and the proposal tool's help all come from it. A formatted file has the order of the rows.
"""

from __future__ import annotations

from typing import Any

from avatar_dsl.trait import Kind, Trait


def _in_profile(name: str, kind: Kind, label: str, default: Any, **more: Any) -> Trait:
    more.setdefault("line", name.partition(".")[0])
    return Trait(name=name, kind=kind, label=label, default=default, profile_field=name, **more)


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_ROWS = (
    _in_profile(
        *("body.type", "choice", "body type", "average"),
        values=_words("slim average stocky"),
        released_as="body_type",
    ),
    _in_profile(
        *("body.height_cm", "number", "height_cm", 170.0),
        low=140,
        high=210,
        unit="cm",
        wording="{} cm",
        released_as="height_cm",
    ),
    _in_profile(
        *("hair.style", "choice", "hair style", "medium"),
        values=_words("short medium long ponytail bun shaved"),
        question="What is the hair style?",
        released_as="hair_style",
    ),
    _in_profile(
        *("hair.color", "color", "hair colour", "#6b4d2e"),
        part="hair",
        question="What colour is the hair? Blond is yellow.",
        released_as="hair_color",
    ),
    _in_profile(
        *("face.jaw", "choice", "jaw", "neutral"),
        values=_words("soft neutral strong"),
        clause=2,
        wording="{} jaw",
        released_as="jaw",
    ),
    _in_profile(
        *("face.eyes", "choice", "eye shape", "almond"),
        values=_words("round almond narrow"),
        clause=1,
        prefix="eyes ",
        released_as="eyes",
    ),
    _in_profile(
        *("face.warmth", "number", "warmth", 0.5),
        high=1,
        step=0.1,
        clause=5,
        wording="warmth {:.1f} of 1",
        released_as="warmth",
    ),
    _in_profile(
        *("face.skin", "color", "skin colour", "#d9a57c"),
        part="skin",
        prefix="skin ",
        released_as="skin",
    ),
    _in_profile(
        *("face.eye_color", "color", "eye colour", "#6b4226"),
        part="eyes",
        clause=1,
        prefix="eyes ",
        released_as="eye_color",
    ),
    _in_profile(
        *("face.facial_hair", "choice", "facial hair", "none"),
        values=_words("none stubble moustache beard"),
        clause=3,
        phrases={"none": "no facial hair"},
        question="What facial hair is there?",
        released_as="facial_hair",
    ),
    _in_profile(
        *("face.eyewear", "choice", "eyewear", "none"),
        values=_words("none glasses"),
        clause=4,
        phrases={"none": "no glasses"},
        question="What eyewear is there?",
        released_as="eyewear",
    ),
    _in_profile(
        *("outfit.style", "choice", "outfit style", "uniform"),
        values=_words("uniform casual formal robe tactical"),
        question="What kind of outfit is it?",
        released_as="outfit_style",
    ),
    _in_profile(
        *("outfit.primary_color", "color", "outfit colour", "#2a4a6a"),
        question="What is the outfit's main colour?",
        released_as="primary_color",
    ),
    _in_profile(
        *("outfit.accents", "colors", "accents", ()),
        high=4,
        clause=1,
        wording="accents {}",
        phrases={(): "no accents"},
        released_as="accents",
    ),
    Trait(
        name="expression",
        kind="choice",
        label="expression",
        default="neutral",
        profile_field="expression_resting",
        snapshot_field="expression_resting",
        values=_words("neutral gentle_smile focused alert"),
        line="expression",
        question="What is the expression?",
        released_as="expression",
    ),
    Trait(
        name="working_state",
        kind="choice",
        label="working state",
        snapshot_field="working_state",
        values=_words("idle responding blocked"),
        line="working_state",
        question="What word is under STATE at the bottom?",
        released_as="working_state",
    ),
    Trait(
        name="mouth_active",
        kind="flag",
        label="mouth_active",
        snapshot_field="mouth_active",
        line="mouth",
        phrases={True: "moving", False: "still"},
        question="How is the mouth?",
        released_as="mouth_active",
    ),
    Trait(
        name="voice_rate",
        kind="number",
        label="voice rate",
        snapshot_field="modulation_rate",
        low=0.1,
        high=10,
        step=0.01,
        line="voice",
        wording="rate {:.2f}x",
        phrases={None: "rate unknown"},
        released_as="voice_rate",
    ),
    Trait(
        name="voice_pitch",
        kind="number",
        label="voice pitch",
        snapshot_field="modulation_pitch",
        high=2,
        step=0.01,
        line="voice",
        wording="pitch {:.2f}x",
        phrases={None: "pitch unknown"},
        released_as="voice_pitch",
    ),
)

TRAITS = {trait.name: trait for trait in _ROWS}
BY_PROFILE_FIELD = {trait.profile_field: trait for trait in _ROWS if trait.profile_field}
BY_SNAPSHOT_FIELD = {trait.snapshot_field: trait for trait in _ROWS if trait.snapshot_field}
