"""The Captain's crop file, and the sheet that shows its effect."""

import pytest
from PIL import Image

from avatar_dsl.art import WHOLE, Crop
from selfperception import InputError, load_profile, render
from selfperception.avatar.art.box_text import format_box, parse_box
from selfperception.avatar.art.crops import parse_crop
from selfperception.avatar.art.exported import exported_files
from selfperception.avatar.art.reading import read_art
from selfperception.cli import frames_sheet
from tests.avatar.art import making

HEAD = (0.25, 0.0, 0.75, 0.405)
LINE = "head: 25 0 75 40.5"


@pytest.mark.parametrize(
    "data",
    [
        LINE.encode(),
        b"\xef\xbb\xbf# Mira\r\n\r\n  Head = 25%, 0%, 75%, 40.5%  # a guess\r\nbust:\r\n",
        b"HEAD\t[25, 0, 75, 40.5]\n",
        f'"{LINE}" \r\n'.encode(),
        "head\uff1a\uff12\uff15\uff0c0\uff0c75\uff0c40.5".encode(),
    ],
)
def test_a_crop_is_read_as_people_save_it(data):
    assert parse_crop("crop.txt", data) == Crop(head=HEAD)


def test_a_box_is_written_as_it_is_read():
    assert parse_box(format_box(HEAD)) == HEAD
    assert parse_box(" Whole ") == WHOLE


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("haed: 0 0 50 50", 'unknown frame "haed"'),
        ("card: 0 0 50 50", "always the whole picture"),
        ("0 0 50 50", "names no frame"),
        ("bust: 0 0 50", "not four numbers"),
        ("bust: 0 0 nan 50", "not four numbers"),
        ("bust: 0px 0px 50px 50px", "not four numbers"),
        ("bust: 0 0 512 512", "not pixels"),
        ("bust: -5 0 50 50", "from 0 to 100"),
        ("bust: 0.1 0 0.9 0.5", "at least 2 more"),
        ("bust: 60 10 30 30", "at least 2 more"),
        (LINE, "set twice"),
    ],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(InputError) as caught:
        parse_crop("crop.txt", f"{LINE}\n{line}".encode())
    (problem,) = caught.value.problems
    assert message in problem.message
    assert problem.line == 2


def test_each_costume_of_a_folder_or_a_zip_has_its_own_crop(tmp_path):
    files = making.sprites("neutral", "winter/neutral") | {"winter/Crop.TXT": LINE}
    for path in (
        making.folder(tmp_path / "pack", files),
        making.zipped(tmp_path / "pack.zip", files, "top/"),
    ):
        costumes = read_art(path).art.costumes
        assert costumes["winter"].box("head") == HEAD
        assert costumes["winter"].box("bust") == costumes["winter"].bust
        assert costumes["default"].crop == Crop()


def test_a_single_file_has_its_crop_beside_it(tmp_path):
    making.folder(tmp_path, making.sprites("mira") | making.pet_files())
    making.zipped(tmp_path / "mira.zip", making.sprites("neutral"))
    making.folder(tmp_path, {"mira.crop.txt": LINE, "crop.txt": "head: whole"})
    assert read_art(tmp_path / "mira.png").art.costumes["default"].crop.head == HEAD
    assert read_art(tmp_path / "mira.zip").art.costumes["default"].crop.head == HEAD
    assert read_art(tmp_path / "pet.json").art.costumes["default"].crop.head == WHOLE


def test_a_crop_that_is_in_no_costume_gets_a_warning(tmp_path):
    files = making.sprites("summer/neutral", "winter/neutral") | {"crop.txt": LINE}
    (warning,) = read_art(making.folder(tmp_path, files)).warnings
    assert warning.message == "this crop is not used"


def test_the_frame_shows_the_crop_even_after_an_export(tmp_path):
    files = making.sprites("neutral") | {"crop.txt": "head: 40 60 60 73.4"}
    art = read_art(making.folder(tmp_path / "pack", files)).art
    exported = load_profile(making.folder(tmp_path / "mira.art", dict(exported_files(art))))
    assert exported.art == art
    assert render(exported, size=32, frame="head").getcolors() == [(32 * 32, (0, 0, 128))]


def test_a_bust_in_which_two_pictures_look_the_same_is_refused(tmp_path):
    files = making.sprites("neutral", "joy") | {"crop.txt": "bust: 0 50 100 100"}
    with pytest.raises(InputError, match=r'crop\.txt: in this bust, "neutral" and "\w+" would look the same'):
        read_art(making.folder(tmp_path, files))


def test_such_a_bust_is_refused_in_an_export_too(tmp_path):
    art = read_art(making.sprite_folder(tmp_path / "pack", "neutral", "joy")).art
    edited = art.cropped("default", Crop(bust=(0, 0.5, 1, 1)))
    with pytest.raises(InputError, match=r"art\.manifest: in this bust"):
        read_art(making.folder(tmp_path / "mira.art", dict(exported_files(edited))))


def test_a_sheet_has_a_limit(cli, folder, monkeypatch):
    monkeypatch.setattr(frames_sheet, "MAX_PICTURES", 1)
    making.sprite_folder(folder / "mira", "neutral", "joy")
    result = cli("check", "mira", "--sheet", "sheet.png")
    assert result.status == 2
    assert "the limit for a sheet is 1" in result.err


def test_the_sheet_shows_each_picture_of_each_costume_and_can_be_written_again(cli, folder):
    names = ("neutral", "joy", "sadness", "anger", "winter/neutral")
    making.sprite_folder(folder / "mira", *names)
    for _ in range(2):
        assert cli("check", "mira", "--sheet", "sheet.png").status == 0
    with Image.open(folder / "sheet.png") as sheet:
        colors = {color for _, color in sheet.getcolors(1 << 20)}
    assert {making.color_of(name)[:3] for name in names} <= colors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mira", "--sheet", "mira/joy.png"], "not an earlier sheet"),
        (["mira", "--sheet", "mira/sheet.png"], "would be read as a sprite"),
        (["mira", "--sheet", "sheet.svg"], "a .png file"),
        (["mira", "fox.dsl", "--sheet", "sheet.png"], "one FILE"),
        (["fox.dsl", "--sheet", "sheet.png"], "no pictures"),
    ],
)
def test_a_sheet_that_cannot_be_written_changes_no_file(cli, folder, arguments, message):
    making.sprite_folder(folder / "mira")
    (folder / "fox.dsl").write_text("body.kind: fox")
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    result = cli("check", *arguments)
    assert result.status == 2
    assert message in result.err
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before
