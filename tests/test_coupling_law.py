"""Two inputs give the same description exactly when they give the same 512 px portrait."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatar_dsl.profile import FIELDS
from avatar_dsl.traits import TRAITS
from selfperception import AvatarTelemetrySnapshot, parse_profile, project, render
from tests.examples import PROFILE_VALUES, SNAPSHOT_VALUES

VALUES = PROFILE_VALUES | {f"live.{name}": values for name, values in SNAPSHOT_VALUES.items()}
looks = st.fixed_dictionaries(VALUES)
# The smallest step, and the ends of the range.
NUMBERS = {
    "body.height_cm": (1, 140, 210),
    "face.warmth": (0.1, 0, 1),
    "live.modulation_rate": (0.01, 0.1, 10),
    "live.modulation_pitch": (0.01, 0, 2),
}
COLORS = ("hair.color", "face.skin", "face.eye_color", "outfit.primary_color")
EVERYTHING = {
    "body.height_cm": 140,
    "hair.color": "#000000",
    "face.skin": "#000000",
    "face.eye_color": "#000000",
    "face.facial_hair": "beard",
    "face.eyewear": "glasses",
    "face.eyes": "narrow",
    "outfit.primary_color": "#000000",
    "outfit.accents": ["#000000"] * 4,
    "live.working_state": "idle",
    "live.mouth_active": False,
}


def perceived(look, *, live=True):
    profile = parse_profile({key: value for key, value in look.items() if not key.startswith("live.")})
    state = {key.removeprefix("live."): value for key, value in look.items() if key.startswith("live.")}
    snapshot = AvatarTelemetrySnapshot(agent_id="me", **state) if live else None
    return project("me", profile, snapshot).block(), render(profile, snapshot).tobytes()


def what_changes(look, field, value):
    """Whether the description changes, and whether the pixels do."""
    (told, drawn), (told_after, drawn_after) = perceived(look), perceived(look | {field: value})
    return told != told_after, drawn != drawn_after


def nudged(color, channel):
    rgb = bytearray.fromhex(color[1:])
    rgb[channel] += 1 if rgb[channel] < 255 else -1
    return "#" + rgb.hex()


def test_every_field_is_covered():
    assert set(PROFILE_VALUES) == set(FIELDS)
    assert {*SNAPSHOT_VALUES, "agent_id", "dsl_summary"} == set(AvatarTelemetrySnapshot.model_fields)


@pytest.mark.parametrize("field", sorted(VALUES.keys() - {"renderer"}))
@settings(max_examples=10)
@given(look=looks, data=st.data())
def test_any_change_of_one_field_changes_both_or_neither(field, look, data):
    told, drawn = what_changes(look, field, data.draw(VALUES[field].filter(lambda new: new != look[field])))
    assert told == drawn


@pytest.mark.parametrize("field", NUMBERS)
@settings(max_examples=10)
@given(look=looks)
def test_the_smallest_step_of_a_number_changes_both(field, look):
    step, low, high = NUMBERS[field]
    value = look[field] or low
    moved = value + step if value + step <= high else value - step
    assert what_changes(look | {field: value}, field, moved) == (True, True)


@pytest.mark.parametrize("field", COLORS)
@settings(max_examples=10)
@given(look=looks, channel=st.integers(0, 2))
def test_one_unit_of_a_colour_changes_both(field, look, channel):
    assert what_changes(look, field, nudged(look[field], channel)) == (True, True)


@settings(max_examples=15)
@given(look=looks.filter(lambda look: look["outfit.accents"]), channel=st.integers(0, 2), data=st.data())
def test_one_unit_of_any_accent_changes_both(look, channel, data):
    accents = list(look["outfit.accents"])
    index = data.draw(st.integers(0, len(accents) - 1))
    accents[index] = nudged(accents[index], channel)
    assert what_changes(look, "outfit.accents", accents) == (True, True)


@pytest.mark.parametrize(
    ("field", "before", "after"),
    [
        ("body.height_cm", 168.1, 168.4),
        ("face.warmth", 0.76, 0.84),
        ("live.modulation_rate", 0.971, 0.974),
        ("hair.color", "red", "#f00"),
        ("notes", "", "Not drawn."),
    ],
)
def test_less_than_a_step_changes_neither(field, before, after):
    assert what_changes(EVERYTHING | {field: before}, field, after) == (False, False)


def test_a_resting_expression_that_is_overridden_changes_neither():
    look = EVERYTHING | {"live.expression_resting": "alert"}
    assert what_changes(look, "expression_resting", "focused") == (False, False)


@pytest.mark.parametrize("color", ["#000000", "#ffffff", "#ec5460"])
@pytest.mark.parametrize(
    "options",
    [
        {"face.warmth": [step / 10 for step in range(11)]},
        {"face.jaw": TRAITS["face.jaw"].values, "face.facial_hair": TRAITS["face.facial_hair"].values},
        {"face.eyes": TRAITS["face.eyes"].values, "expression_resting": TRAITS["expression"].values},
        {"outfit.accents": range(5), "face.eyewear": TRAITS["face.eyewear"].values},
    ],
    ids="+".join,
)
def test_options_stay_apart_on_a_figure_that_is_all_one_colour(options, color):
    look = EVERYTHING | dict.fromkeys(COLORS, color) | {"hair.style": "long"}
    cases = [dict(zip(options, values, strict=True)) for values in product(*options.values())]
    portraits = {
        perceived(look | case | {"outfit.accents": [color] * case.get("outfit.accents", 4)})[1]
        for case in cases
    }
    assert len(portraits) == len(cases)


def test_an_unknown_state_is_neither_told_nor_drawn_as_idle():
    (told, drawn), (told_idle, drawn_idle) = perceived(EVERYTHING, live=False), perceived(EVERYTHING)
    assert told != told_idle
    assert drawn != drawn_idle
