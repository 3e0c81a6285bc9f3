import copy
import io
import pickle

import pytest
from PIL import Image, ImageDraw

from selfperception import PIPELINE_VERSION, parse_profile, render


def portrait():
    return render(parse_profile(""), size=64)


def saved(image, **options):
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return file


def test_a_portrait_saved_under_a_file_name_carries_the_version(tmp_path):
    portrait().save(tmp_path / "x.png")
    with Image.open(tmp_path / "x.png") as image:
        assert image.text == {"pipeline_version": PIPELINE_VERSION}
        assert image.tobytes() == portrait().tobytes()


def test_a_callers_own_options_are_used():
    assert len(saved(portrait(), compress_level=0).getvalue()) > 64 * 64 * 3


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda i: pickle.loads(pickle.dumps(i))])
def test_a_pickled_portrait_is_equal_and_carries_the_version(duplicate):
    with duplicate(portrait()) as image:
        assert image == portrait()
        assert Image.open(saved(image)).text == {"pipeline_version": PIPELINE_VERSION}
    image.close()


def test_a_portrait_can_be_drawn_on():
    image = portrait()
    image.load()[0, 0] = (1, 2, 3)
    ImageDraw.Draw(image).point((1, 0), (4, 5, 6))
    assert image != portrait()
    assert Image.open(saved(image)).tobytes()[:6] == bytes([1, 2, 3, 4, 5, 6])


def test_a_derived_image_does_not_carry_the_version():
    image = portrait()
    for derived in (image.copy(), image.resize((8, 8)), image.crop((0, 0, 8, 8)), image.convert("L")):
        assert Image.open(saved(derived)).text == {}
