from itertools import pairwise

import pytest
from PIL import Image

from avatar_renderer.palette import Palette
from avatar_renderer.paths import along, flattened, oval, pair, path, symmetric
from avatar_renderer.raster import rasterise
from avatar_renderer.shapes import Layer, Matrix, Scene, clipped, fill, scaling, stroke
from tests.renderer.pixels import area, patch


def drawn(drawing):
    return rasterise(Scene(Palette({}), "#ffffff", (Layer("test", drawing, Matrix()),)), 512)


def test_a_circle_stays_within_a_fifth_of_a_unit_of_its_radius():
    points = [point for run in flattened(oval(0, 0, 200)[0]) for point in run]
    assert max(abs(abs((a + b) / 2) - 200) for a, b in pairwise(points)) < 0.2


def test_a_half_joins_its_mirror_image_with_its_curves_kept():
    assert symmetric("M0 0 Q10 0 10 10 L0 20") == path("M0 0 Q10 0 10 10 L0 20 L-10 10 Q-10 0 0 0")


def test_a_mirror_image_runs_the_other_way_round():
    assert [one.is_clockwise() for one in pair(oval(5, 0, 3))] == [True, False]


def test_points_along_a_line_are_evenly_spaced():
    assert along("M0 0 L30 0 30 10", 10) == pytest.approx([0, 10, 20, 30, 30 + 10j])


def test_path_data_with_a_number_missing_is_refused():
    with pytest.raises(ValueError, match="multiple of 4"):
        path("M0 0 Q1 1 2")


def test_matrices_apply_in_order():
    assert scaling(2, 1, 0).then(scaling(3, 0, 5)) == Matrix(6, 0, 0, 6, 3, 5)


@pytest.mark.parametrize(
    "line",
    ["M100 100 L400 120 100 140", "M100 300 C500 100 0 100 400 300", "M200 200 C260 150 260 250 200 204"],
)
def test_a_stroke_has_no_hole_at_a_corner_a_crossing_or_a_tight_bend(line):
    image = drawn(stroke(line, "#000000", 40))
    near = [point + step for point in along(line, 3) for step in (0, 16, -16, 16j, -16j)]
    assert {image.getpixel((round(point.real), round(point.imag))) for point in near} == {(0, 0, 0)}


def test_a_clip_shows_only_what_is_inside_it_and_paints_nothing_itself():
    image = drawn(clipped(oval(256, 256, 100), fill("M0 0 L512 0 512 256 0 256", "#000000")))
    assert area(patch(image, "#000000")) == pytest.approx(3.1416 * 100**2 / 2, rel=0.02)
    assert image.crop((0, 258, 512, 512)) == Image.new("RGB", (512, 254), "white")
