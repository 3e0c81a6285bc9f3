import pytest

from selfperception import AvatarTelemetrySnapshot, load_profile, parse_profile
from selfperception.avatar.alt_text import write_alt_text
from tests.avatar.art.making import sprite_folder

FOX = "body.kind: fox  outfit.style: hoodie  outfit.primary_color: green"
PERSON = "hair.color: black  outfit.style: casual  outfit.primary_color: red"


def snapshot(state, expression=None):
    return AvatarTelemetrySnapshot(agent_id="a", working_state=state, expression_resting=expression)


@pytest.mark.parametrize(
    ("profile", "live", "expected"),
    [
        (FOX, None, "A fox with a green hoodie"),
        (FOX, snapshot("thinking"), "A fox with a green hoodie, thinking"),
        (FOX, snapshot("responding", "happy"), "A fox with a green hoodie, looking happy and speaking"),
        ("body.kind: orb", snapshot("idle", "gentle_smile"), "An orb, smiling"),
        (f"{PERSON}  hair.style: bun", None, "A person with black hair in a bun and a red T-shirt"),
        (
            f"{PERSON}  headwear.style: hijab  headwear.color: teal",
            None,
            "A person with a teal hijab and a red T-shirt",
        ),
    ],
)
def test_it_is_one_short_phrase(profile, live, expected):
    assert write_alt_text(parse_profile(profile), live) == expected


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        (None, "An avatar, looking sad"),
        ("...", "An avatar, looking sad"),
        ("Dr. Moss, a grey heron. She stands on one leg.", "Dr. Moss, a grey heron, looking sad"),
        ("tall " * 70, f"Tall{' tall' * 19}…, looking sad"),
    ],
)
def test_art_is_told_by_the_start_of_its_description(tmp_path, description, expected):
    profile = load_profile(sprite_folder(tmp_path / "art", "neutral", "sad"), description=description)
    assert write_alt_text(profile, snapshot("idle", "sad")) == expected
