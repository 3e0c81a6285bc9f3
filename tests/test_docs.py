"""The manual's examples run, and what it copies from the product is current."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import selfperception
from avatar_dsl.profile import FIELDS
from avatar_safety.scope import parse_scope
from selfperception import PIPELINE_VERSION, AppearanceProfile, parse_profile, parse_snapshot
from selfperception.http.problems import STATUS
from tests.crew.sprites import sprites
from tools.docs import command_reference, live_picture

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}


def examples(language, pages=PAGES):
    pattern = re.compile(rf"^```{language}\n(.*?)^```$", re.MULTILINE | re.DOTALL)
    return [example for page in pages for example in pattern.findall(PAGES[page])]


# tests/voice runs that page's examples.
@pytest.mark.parametrize(
    "example", examples("python", sorted(PAGES.keys() - {"docs/voice.md"})), ids=lambda example: example[:60]
)
def test_python_examples_run(folder, example):
    exec(example, {})


def test_the_profile_and_snapshot_examples_are_read():
    assert parse_profile(examples("dsl", ["docs/profiles.md"])[0]).face.eyewear == "glasses"
    assert parse_snapshot(examples("json", ["docs/telemetry.md"])[0]).modulation_rate == 0.97


def test_the_gates_example_configuration_is_read():
    scope = parse_scope(ROOT / "pyproject.toml", examples("toml", ["docs/gate.md"])[0])
    assert (len(scope.exceptions), len(scope.reviewers)) == (1, 2)


def test_the_readmes_commands_print_the_readmes_block(cli):
    lines = [line for example in examples("sh", ["README.md"])[:2] for line in example.splitlines()]
    runs = [cli(*shlex.split(line, comments=True)[1:]) for line in lines if line.startswith("selfperception")]
    assert {run.status for run in runs} == {0}
    assert examples("text", ["README.md"])[0] in [run.out for run in runs]


@pytest.mark.skipif(not shutil.which("curl"), reason="The walk-through uses curl.")
def test_the_readmes_walk_through_gives_a_block_and_a_proposal(folder, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    script = examples("sh", ["README.md"])[2].replace("8727", port)
    script = script.replace("serve &", f"serve --port {port} & trap 'kill $!; wait' EXIT")
    script = f"selfperception demo > /dev/null\n{script}"
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    said = subprocess.run(["bash", "-ec", script], capture_output=True, text=True, check=True).stdout
    assert all(part in said for part in ('"accepted":7', "working_state: responding", '"status":"open"'))


def test_the_walk_through_of_your_own_art_ends_in_the_other_costume(folder, monkeypatch):
    sprites(folder / "mira")
    (folder / "m.dsl").write_text(examples("dsl", ["docs/art.md"])[0])
    assert selfperception.load_profile("m.dsl").costume == "winter"
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    said = subprocess.check_output(["bash", "-ec", "".join(examples("sh", ["docs/art.md"]))], text=True)
    assert said.index('costume: "default"') < said.index('costume: "winter"')


def test_every_error_code_is_in_the_manual():
    assert [code for code in STATUS if f"`{code}`" not in PAGES["docs/http.md"]] == []


def test_the_readmes_portrait_is_of_this_version():
    with Image.open(ROOT / "docs/images/counselor.png") as image:
        assert image.text == {"pipeline_version": PIPELINE_VERSION}, "Run make docs."


def test_the_readmes_animation_is_current_and_small():
    text = (ROOT / "docs/images/live.svg").read_text(encoding="utf-8")
    assert text == live_picture(), "Run make docs."
    assert len(text) < 64_000


def test_the_table_of_fields_gives_every_default():
    defaults = dict(re.findall(r"^\| `(.+?)` \| `(.+?)` \|", PAGES["docs/profiles.md"], re.MULTILINE))
    assert (*defaults, "art", "costume", "custom_emotions") == FIELDS
    written = "\n".join(f"{field}: {value}" for field, value in defaults.items())
    assert parse_profile(written).model_dump() == AppearanceProfile().model_dump()


def test_the_command_reference_is_current():
    assert PAGES["docs/commands.md"] == command_reference(), "Run make docs."


def test_every_public_name_is_in_the_manual():
    manual = "".join(PAGES.values())
    assert [name for name in selfperception.__all__ if f"`{name}" not in manual] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", PAGES[page])
    assert [target for target in targets if not ((ROOT / page).parent / target).exists()] == []
