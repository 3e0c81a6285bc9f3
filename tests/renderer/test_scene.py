from itertools import groupby, pairwise

import pytest
from avatar_renderer.geometry import curve, grown, moved, ribbon, symmetric
from hypothesis import given, settings

from avatar_dsl.look import resolve
from avatar_renderer.scene import scene
from avatar_renderer.shapes import fill, form, mirrored, stroke, widened
from selfperception import parse_profile
from tests.examples import profiles, snapshots

PATH = "M0 0 L10 0 Q20 0 20 10 C20 20 10 30 0 30"


def paths(drawing):
    return [shape.curves().path() for shape in drawing]


def shapes_in(drawing):
    for shape in drawing:
        yield shape
        yield from shapes_in(shape.within)


def measurements(points):
    """An outline's bounds, and its area divided by its length, so that all are in the layer's units."""
    sides = list(pairwise((*points, points[0])))
    area = abs(sum((a.conjugate() * b).imag for a, b in sides)) / 2
    xs, ys = [p.real for p in points], [p.imag for p in points]
    return min(xs), min(ys), max(xs), max(ys), area / sum(abs(b - a) for a, b in sides)


def test_the_layers_are_named_from_back_to_front():
    layers = scene(resolve(parse_profile(""), None)).layers
    assert " ".join(name for name, _ in groupby(layer.name for layer in layers)) == (
        "backdrop height_pointer hair_back body accents head cheeks beard mouth moustache nose eyes eyewear "
        "hair_front status_strip badge status_values"
    )


def test_a_form_keeps_its_outline_and_the_width_of_its_edge():
    drawing = form(PATH, "hair", edge=2)
    assert paths(drawing) == [PATH, PATH]
    assert [shape.curves().margin for shape in drawing] == [2, 0]


def test_a_mirrored_stroke_keeps_its_centre_line_width_and_taper():
    (outer,) = mirrored(fill(PATH, "hair", stroke("M1 2 Q3 4 5 2", "ink", 3, "end")))
    curves = outer.within[0].curves()
    assert (curves.path(), curves.stroke_width, curves.taper) == ("M-1 2 Q-3 4 -5 2", 3, "end")
    assert paths(mirrored((outer,))) == [PATH]


def test_curves_are_kept_when_a_line_is_joined_to_its_mirror_image_and_moved():
    line = moved(symmetric(curve("M0 0 Q4 0 4 4 L2 6")), 10, 1, scale=2)
    assert paths(fill(line, "hair")) == ["M10 1 Q18 1 18 9 L14 13 L6 13 L2 9 Q2 1 10 1"]


def test_a_shape_made_from_points_has_straight_segments():
    sliced = fill(curve(PATH)[1:], "hair")
    for shape in sliced + widened(stroke(PATH, "ink", 2), lambda y: 1 + y / 30):
        assert shape.curves().stroke_width == 0
        assert len(curve(shape.curves().path())) == len(shape.points) // 2
        assert not {"Q", "C"} & set(shape.curves().path())


@settings(max_examples=10)
@given(profiles, snapshots)
def test_every_shape_can_be_drawn_again_from_its_curves(profile, snapshot):
    for layer in scene(resolve(profile, snapshot)).layers:
        if layer.name in ("head", "eyes", "nose", "mouth", "hair_front"):
            assert "C" in "".join(paths(layer.drawing))
        for shape in shapes_in(layer.drawing):
            curves = shape.curves()
            line = curve(curves.path())
            if curves.stroke_width:
                line = ribbon(line, curves.stroke_width, curves.taper)
            elif curves.margin:
                line = grown(line, curves.margin)
            points = list(map(complex, shape.points[::2], shape.points[1::2]))
            assert measurements(line) == pytest.approx(measurements(points), abs=0.2)


@pytest.mark.parametrize(
    "trait",
    [
        "body.type",
        "hair.style",
        "face.jaw",
        "face.eyes",
        "face.facial_hair",
        "face.eyewear",
        "outfit.style",
        "expression",
        "working_state",
    ],
)
def test_a_word_with_no_drawing_is_refused(trait):
    with pytest.raises(KeyError, match="unheard_of"):
        scene({**resolve(parse_profile(""), None), trait: "unheard_of"})
