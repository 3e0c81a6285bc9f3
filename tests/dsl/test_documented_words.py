"""The manual's tables of fields, kinds and emotions agree with the table of traits."""

from pathlib import Path

import pytest

from avatar_dsl.kinds import DRESSED, HUMAN, KINDS
from avatar_dsl.traits import BY_PROFILE_FIELD, TRAITS


def rows(page):
    lines = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8").splitlines()
    cells = (line[2:-2].split(" | ") for line in lines if line.startswith("| "))
    return {first.strip("`"): rest for first, *rest in cells}


@pytest.mark.parametrize("field", BY_PROFILE_FIELD)
def test_each_field_is_listed_with_its_words_and_kinds(field):
    trait, (_, values, kinds) = BY_PROFILE_FIELD[field], rows("avatar/profiles.md")[field]
    assert trait.kind != "choice" or values.partition(", or ")[0] == ", ".join(trait.values)
    assert (
        kinds.split(";")[0] == {None: "all", (HUMAN,): HUMAN, DRESSED: "those that wear outfits"}[trait.kinds]
    )
    assert all(f"{word} only for" in kinds for word in trait.word_kinds)


def test_each_kind_is_listed_with_its_heights():
    listed = rows("avatar/profiles.md")
    for kind, body in KINDS.items():
        heights, outfits = "{} to {}".format(*body.heights), "yes" if body.wears_outfits else "no"
        assert listed[kind] == [body.surface, heights, f"{body.height_cm:g}", outfits]


def test_each_state_and_emotion_is_listed():
    listed, expression = rows("agent/telemetry.md"), TRAITS["expression"]
    assert listed["working_state"][0] == ", ".join(TRAITS["working_state"].values)
    read_as = {
        other: word for word in expression.values if word in listed for other in listed[word][0].split(", ")
    }
    assert read_as == expression.spellings
