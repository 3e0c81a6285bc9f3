import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from selfperception import InputError
from selfperception.avatar.art.detection import is_art
from selfperception.avatar.art.reading import read_art
from tests.avatar.art.making import asset, card, data_url, folder, pet_files, sprite, sprite_folder, sprites


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        *((name, "", True) for name in ("a.PNG", "a.Zip", "a.charx", "a.VRM", "a.svg", "Identity.md")),
        *(("a", start, True) for start in (sprite(1), b"PK\x03\x04", b"glTF", b"<svg/>")),
        ("a.json", card(), True),
        ("a.json", f"```json\n{card()}\n```\n", True),
        ("a.json", "\ufeff" + card()[:60], True),
        ("a.json", card(asset("icon", "main", "data:" + "A" * 600_000)), True),
        ("a.json", '{"name": "Wren", "personality": "Shy", "first_mes": "Hello."}', True),
        ("pet.json", pet_files()["pet.json"], True),
        ("pet.json", '{"body": {"kind": "cat"}}', False),
        ("pet.json", '{"agent_id": "a", "display_name": "A"}', False),
        ("a.json", '{"agent_id": "a", "description": "x", "personality": {}, "scenario": "x"}', False),
        ("a.json", '{"hair": {"style": "bun"}} // "first_mes"', False),
        ("a.jsonl", (json.dumps({"agent_id": "a", "scenario": "x"}) + "\n") * 2, False),
        ("a.dsl", "hair.style: bun", False),
        ("a.json", "", False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_art_is_told_from_profiles_and_telemetry(tmp_path, name, content, expected):
    assert is_art(folder(tmp_path, {name: content}) / name) is expected


def test_a_folder_is_art_and_a_missing_file_is_not(tmp_path):
    assert [is_art(one) for one in (tmp_path, tmp_path / "gone.dsl", Path("a\0"))] == [True, False, False]


def test_a_pipe_is_left_unread():
    out, into = os.pipe()
    with os.fdopen(out, "rb") as reader:
        with os.fdopen(into, "wb") as writer:
            writer.write(sprite(1))
        assert not is_art(Path(f"/dev/fd/{out}"))
        assert reader.read() == sprite(1)


def test_telling_art_from_a_profile_loads_no_pillow(tmp_path):
    code = (
        "import sys, pathlib, selfperception.avatar.art.detection as detection;"
        "print(detection.is_art(pathlib.Path(sys.argv[1])), 'PIL' in sys.modules)"
    )
    path = folder(tmp_path, {"a.json": card()}) / "a.json"
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True) == "True False\n"


@pytest.mark.parametrize("avatar", ["art/me.png", data_url(sprite(1))], ids=["path", "data"])
def test_an_identity_file_gives_the_picture_that_it_names(tmp_path, avatar):
    folder(tmp_path, {"IDENTITY.md": f"- **Avatar:** {avatar}\n", "art/me.png": sprite(1), **sprites("joy")})
    picture = read_art(tmp_path / "art/me.png").art
    assert read_art(tmp_path).art == read_art(tmp_path / "IDENTITY.md").art == picture


def test_an_identity_file_cannot_lead_back_to_itself(tmp_path):
    folder(sprite_folder(tmp_path), {"IDENTITY.md": "- Avatar: ![me](IDENTITY.md)\n"})
    with pytest.raises(InputError, match="Avatar"):
        read_art(tmp_path)


@pytest.mark.parametrize("name", ["a.png", "a.zip", "a.vrm", "IDENTITY.md", "pet.json"])
def test_a_missing_file_or_a_pipe_is_a_clear_error(tmp_path, name):
    with pytest.raises(InputError, match="No such file"):
        read_art(tmp_path / name)
    os.mkfifo(tmp_path / name)
    with pytest.raises(InputError, match="regular file"):
        read_art(tmp_path / name)
