import io
from itertools import combinations, product
from typing import Literal

import pytest
from hypothesis import given, settings
from PIL import Image, ImageChops, PngImagePlugin

from avatar_dsl.traits import TRAITS
from selfperception import PIPELINE_VERSION, parse_profile, parse_snapshot, project, render
from tests.examples import NOW, problems, profiles, snapshots

# No two of these are near each other, or near anything else in a portrait.
MARKED = {
    "hair": {"color": "#7a1fd0"},
    "face": {"skin": "#3c2415", "eye_color": "#00e5ff"},
    "outfit": {"primary_color": "#0a7d12", "accents": ["#ff00aa", "#ffee00", "#0033ff", "#ff7700"]},
}


def patch(image, color):
    """The pixels of exactly this colour, as a mask."""
    difference = ImageChops.difference(image, Image.new("RGB", image.size, color)).split()
    return ImageChops.lighter(ImageChops.lighter(*difference[:2]), difference[2]).point(
        lambda v: 255 * (v == 0)
    )


def area(mask):
    return mask.histogram()[255]


def changed_pixels(one, other):
    return area(ImageChops.difference(one.convert("L"), other.convert("L")).point(lambda v: 255 * (v > 16)))


def assert_colours_are_where_the_block_says(profile, snapshot=None):
    told, image = project("me", profile, snapshot), render(profile, snapshot)
    hair, skin, eyes, cloth, *accents = patches = [
        patch(image, color.hex)
        for color in (told.hair_color, told.skin, told.eye_color, told.primary_color, *told.accents)
    ]
    assert min(map(area, patches)) >= 20
    assert min(area(hair), area(skin), area(cloth)) >= 500
    left, top, right, bottom = eyes.getbbox()
    face = skin.getbbox()
    assert hair.getbbox()[1] < face[1] < top < bottom < cloth.getbbox()[1]
    assert face[0] < left < 256 < right < face[2]
    assert all(accent.getbbox()[3] > cloth.getbbox()[1] for accent in accents)


@settings(max_examples=30)
@given(profiles, snapshots)
def test_the_named_colours_are_on_the_hair_skin_eyes_and_outfit(profile, snapshot):
    values = profile.model_dump()
    for group, colors in MARKED.items():
        values[group] |= colors
    assert_colours_are_where_the_block_says(parse_profile(values), snapshot)


@pytest.mark.parametrize(
    ("hair", "outfit"), list(product(["long", "ponytail"], TRAITS["outfit.style"].values))
)
def test_no_option_hides_a_colour(hair, outfit):
    crowded = {
        "body": {"height_cm": 140, "type": "slim"},
        "hair.style": hair,
        "face.eyes": "narrow",
        "face.eyewear": "glasses",
        "face.facial_hair": "beard",
        "outfit.style": outfit,
        "expression_resting": "focused",
    }
    assert_colours_are_where_the_block_says(parse_profile(MARKED | crowded))


def test_a_centimetre_is_a_pixel_against_a_fixed_backdrop():
    short, tall = (render(parse_profile(MARKED | {"body.height_cm": cm})) for cm in (140, 210))
    assert patch(short, "#00e5ff").getbbox()[1] - patch(tall, "#00e5ff").getbbox()[1] == 70
    assert short.crop((0, 0, 60, 200)) == tall.crop((0, 0, 60, 200))


@pytest.mark.parametrize("skin", ["#3c2415", "#f6dcc8"])
@pytest.mark.parametrize(
    ("field", "options"),
    [
        ("hair.style", TRAITS["hair.style"].values),
        ("outfit.style", TRAITS["outfit.style"].values),
        ("body.type", TRAITS["body.type"].values),
        ("face.facial_hair", Literal["none", "stubble", "beard"]),
        ("expression_resting", TRAITS["expression"].values),
    ],
)
def test_options_differ_in_lightness_at_128_px_in_dark_colours(field, options, skin):
    dark = {"hair.color": "#111111", "outfit.primary_color": "#111111", "face.skin": skin}
    images = [render(parse_profile(dark | {field: option}), size=128) for option in options]
    assert min(changed_pixels(*pair) for pair in combinations(images, 2)) >= 40


@pytest.mark.parametrize(
    "states",
    [{"working_state": TRAITS["working_state"].values}, {"mouth_active": (True, False)}],
    ids="".join,
)
def test_the_state_shows_above_the_strip_and_without_colour(states):
    ((field, values),) = states.items()
    images = [render(parse_profile(""), parse_snapshot(NOW | {field: value})) for value in values]
    assert (
        min(changed_pixels(*(i.crop((0, 0, 512, 460)) for i in pair)) for pair in combinations(images, 2))
        > 200
    )


@pytest.mark.parametrize("size", [64, 100, 513, 2048])
def test_every_size_is_the_same_picture(size):
    image = render(parse_profile(MARKED), size=size)
    assert (image.size, image.mode) == ((size, size), "RGB")
    small, expected = (
        i.resize((32, 32), Image.Resampling.BILINEAR) for i in (image, render(parse_profile(MARKED)))
    )
    assert changed_pixels(small, expected) <= 4


@pytest.mark.parametrize("size", [63, 2049, -1, 128.0, "128", None])
def test_a_size_outside_the_range_is_refused(size):
    assert "from 64 to 2048" in problems(render, parse_profile(""), size=size)[0].hint


def test_a_png_carries_the_pipeline_version_beside_the_callers_own_text():
    own, file = PngImagePlugin.PngInfo(), io.BytesIO()
    own.add_text("Title", "Counselor")
    render(parse_profile(""), size=64).save(file, "PNG", pnginfo=own)
    assert Image.open(file).text == {"Title": "Counselor", "pipeline_version": PIPELINE_VERSION}


def test_a_portrait_can_be_saved_in_another_format():
    file = io.BytesIO()
    render(parse_profile(""), size=64).save(file, "JPEG")
    assert Image.open(file).format == "JPEG"
