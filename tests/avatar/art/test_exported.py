import hashlib
import io
import json
import pickle

import pytest
from PIL import Image

from avatar_dsl.art import Art, Costume, Crop, Picture
from avatar_dsl.declarations import RendererError
from avatar_dsl.errors import InputError
from selfperception.avatar.art.exported import exported_files, read_exported
from selfperception.avatar.art.manifests import MANIFEST
from selfperception.avatar.art.vrm import read_vrm
from tests.avatar.art.making_models import write_vrm


def sheet(kind, *colors, **options):
    image, file = Image.new("RGB", (16 * len(colors), 16)), io.BytesIO()
    for number, color in enumerate(colors):
        image.paste(color, (16 * number, 0, 16 * number + 16, 16))
    image.save(file, kind, **options)
    return file.getvalue()


FILES = [
    sheet("PNG", "red", "blue", "red"),
    sheet("JPEG", "teal"),
    sheet("GIF", "tan"),
    sheet("WEBP", "gold"),
]
IMAGES = {hashlib.sha256(data).hexdigest(): data for data in FILES}
SHEET, JPEG, GIF, WEBP = IMAGES
CELLS = {
    "idle": Picture(image=SHEET, cell=(0, 0, 16, 16), frames=3, fps=6),
    "working": Picture(image=SHEET, cell=(16, 0, 16, 16)),
}
FACES = {"neutral": Picture(image=JPEG), "neutral_talking": Picture(image=GIF), "sad": Picture(image=WEBP)}
PACK = Art(
    costumes={
        "default": Costume(pictures=CELLS, description='A "red" 狐.', crop=Crop(head=(1 / 3, 0, 0.9, 0.5))),
        "2024": Costume(pictures=FACES),
    }
).with_images(IMAGES.__getitem__)


@pytest.fixture
def export(tmp_path):
    def write(art, edits=None):
        folder = tmp_path / "art"
        folder.mkdir(exist_ok=True)
        for name, data in exported_files(art):
            (folder / name).write_bytes(data)
        for place, value in (edits or {}).items():
            parent = manifest = json.loads((folder / MANIFEST).read_bytes())
            *path, key = place.split(".")
            for step in path:
                parent = parent[step]
            parent[key] = value
            (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), "utf-8-sig", newline="\r\n")
        return folder

    return write


def test_exported_art_is_read_back_equal_with_its_images(export, tmp_path):
    for art in (
        PACK,
        read_vrm(write_vrm(tmp_path / "a.vrm")).art,
        Art.of_unread_model("https://example.com/a"),
    ):
        read = pickle.loads(pickle.dumps(read_exported(export(art)).art))
        assert read == art
        assert list(exported_files(read)) == list(exported_files(art))


def test_old_guesses_are_made_anew_and_the_captains_crop_stays(export):
    folder = export(
        PACK, {"costumes.default.bust": [0, 0, 0.5, 0.5], "costumes.default.head": [0, 0, 0.1, 0.1]}
    )
    assert read_exported(folder).art == PACK


def test_images_are_named_by_hash_and_format():
    names = {f"{SHEET}.png", f"{JPEG}.jpg", f"{GIF}.gif", f"{WEBP}.webp", MANIFEST}
    assert set(dict(exported_files(PACK))) == names


def test_a_description_may_be_edited(export):
    folder = export(PACK, {"costumes.default.description": "A fox."})
    assert read_exported(folder).art == PACK.described("default", "A fox.")


@pytest.mark.parametrize(
    ("place", "value", "why"),
    [
        ("pictures", {}, "has no picture"),
        ("pictures.idle.frames", 4, 'a cell of "idle" lies outside its sheet'),
        ("pictures.idle.cell", [0, 1, 16, 16], "outside its sheet"),
        ("pictures.idle.cell", [0, 0, 0, 16], "outside its sheet"),
        ("pictures.working.cell", [0, 0, 16, 16], "show the same picture"),
        ("pictures.working.cell", [32, 0, 16, 16], "show the same picture"),
        ("pictures.sad_talking", {"image": GIF}, 'without "sad"'),
        ("pictures.smug]", {"image": GIF}, '"smug]" is not a label'),
        ("pictures.idle.image", "0" * 64, "is missing"),
        ("pictures.idle.image", "../other", "idle.image: String should match"),
        ("crop.head", [0.5, 0, 0.5, 1], "empty box for the head"),
        ("description", "x" * 401, "401 characters"),
        ("colour", "red", 'unknown key "colour"'),
    ],
)
def test_an_edit_that_would_break_the_law_or_the_drawing_is_refused(export, place, value, why):
    with pytest.raises(InputError, match=why):
        read_exported(export(PACK, {f"costumes.default.{place}": value}))


@pytest.mark.parametrize(
    ("place", "value", "why"),
    [
        ("model.presets.sad", "happy", "a preset of its own"),
        ("model.hash", None, "was not read"),
        ("model.size", 1, 'unknown key "size"'),
        ("costumes.other", {}, "only one costume"),
        ("costumes.default.pictures.sad", {"image": GIF}, "only picture is the thumbnail"),
    ],
)
def test_an_edit_to_a_model_is_checked_too(export, tmp_path, place, value, why):
    with pytest.raises(InputError, match=why):
        read_exported(export(read_vrm(write_vrm(tmp_path / "a.vrm")).art, {place: value}))


@pytest.mark.parametrize("text", ["", "[]", '{"costumes": {', "[" * 9999, " " * (3 << 20)], ids=len)
def test_a_damaged_manifest_is_refused(export, text):
    folder = export(PACK)
    (folder / MANIFEST).write_text(text)
    with pytest.raises(InputError, match=MANIFEST):
        read_exported(folder)


def test_a_changed_image_is_never_used(export, monkeypatch):
    monkeypatch.setattr("selfperception.avatar.art.pack_images.IN_MEMORY", 0)
    folder = export(PACK)
    art = read_exported(folder).art
    (folder / f"{GIF}.gif").write_bytes(sheet("GIF", "pink"))
    with pytest.raises(RendererError, match="changed"):
        art.image(GIF)
    with pytest.raises(InputError, match="changed"):
        read_exported(folder)


def export_of_file(export, data):
    """As pipeline 2.0.0 wrote it: with the file's own bytes."""
    name = hashlib.sha256(data).hexdigest()
    return export(picture_art(name).with_images({name: data}.__getitem__))


def picture_art(image_hash):
    return Art(costumes={"default": Costume(pictures={"picture": Picture(image=image_hash)})})


def test_an_image_with_the_right_hash_is_still_checked(export):
    with pytest.raises(InputError, match="cut off"):
        read_exported(export_of_file(export, FILES[0][:-30]))


@pytest.mark.parametrize("in_memory", [0, 1 << 20])
def test_an_export_with_metadata_is_read_without_it(export, monkeypatch, in_memory):
    monkeypatch.setattr("selfperception.avatar.art.pack_images.IN_MEMORY", in_memory)
    art = read_exported(export_of_file(export, sheet("JPEG", "teal", comment="private"))).art
    assert art == picture_art(JPEG)
    assert art.image(JPEG) == IMAGES[JPEG]


def test_an_image_may_not_link_out_of_the_folder(export, tmp_path):
    file = export(PACK) / f"{GIF}.gif"
    file.symlink_to(file.rename(tmp_path / "outside.gif"))
    with pytest.raises(InputError, match="outside its folder"):
        read_exported(file.parent)
