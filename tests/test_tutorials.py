"""The tutorials and the README work when a reader follows them in order.

A page's code blocks are read like this:

- One that follows "Save this as `PATH`:" is written to that file.
- An `sh` block is run, and must succeed. All of a page's blocks share one shell.
- A `text` block straight after it is all that it prints, where `…` stands for any text.
- One that the reader is to stop with Ctrl-C is a server. It must answer at the address that is given.
- One that follows a comment starting "not run" is skipped.
"""

import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from PIL import Image, ImageChops

ROOT = Path(__file__).parents[1]
TUTORIALS = sorted(path for path in ROOT.glob("docs/tutorials/*.md") if path.name != "README.md")
END_OF_STEP = "<end of step>"

needs_curl = pytest.mark.skipif(not shutil.which("curl"), reason="The pages use curl.")

# Stands in for `pip install -q FOLDER`, which needs the network and would change the tests' environment.
# It installs the modules and entry points that the folder's pyproject.toml names.
PIP = """\
import shutil, sys, tomllib
from pathlib import Path

site, source = Path(__file__).parent, Path(sys.argv[-1])
settings = tomllib.loads((source / "pyproject.toml").read_text())
for module in settings["tool"]["setuptools"]["py-modules"]:
    shutil.copy(source / f"{module}.py", site)
name, version = settings["project"]["name"], settings["project"]["version"]
info = site / f"{name.replace('-', '_')}-{version}.dist-info"
info.mkdir()
(info / "METADATA").write_text(f"Metadata-Version: 2.1\\nName: {name}\\nVersion: {version}\\n")
with (info / "entry_points.txt").open("w") as file:
    for group, points in settings["project"]["entry-points"].items():
        print(f"[{group}]", *(f"{key} = {value}" for key, value in points.items()), sep="\\n", file=file)
"""


@dataclass
class Step:
    commands: str
    shown: str = ""


def steps_of(page):
    steps, tokens = [], MarkdownIt().parse(page)
    for index, token in enumerate(tokens):
        if token.type != "fence" or tokens[index - 1].content.startswith("<!-- not run"):
            continue
        previous = tokens[index - 1]
        sentence = tokens[index - 2].content if previous.type == "paragraph_close" else ""
        if saved := re.search(r"Save\sthis\sas\s`(.+)`:$", sentence):
            steps.append(Step(f"printf %s {shlex.quote(token.content)} > {saved[1]}"))
        elif address := re.search(r"(?s)<(http://.+?)>.*Ctrl-C:$", sentence):
            fetch = f"curl -sfL --retry 120 --retry-delay 1 --retry-connrefused {address[1]}"
            steps.append(Step(f"{token.content.strip()} &\n{fetch}\nkill $!; wait"))
        elif token.info == "sh":
            steps.append(Step(token.content))
        else:
            assert (previous.info, token.info) == ("sh", "text"), f"Nothing tests this:\n{token.content}"
            steps[-1].shown = token.content
    return steps


def on_free_ports(page):
    for port in set(re.findall(r"127\.0\.0\.1:(\d+)", page)):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            page = re.sub(rf"(?<=[: ]){port}\b", str(probe.getsockname()[1]), page)
    return page


def run_in_one_shell(steps, setup=""):
    """Gives what each step printed, on both streams. A server that is left running is ended."""
    script = setup + "".join(f"\n{step.commands}\necho '{END_OF_STEP}'" for step in steps)
    clean_up = "trap 'kill $(jobs -p) 2> /dev/null || true; wait' EXIT"
    with subprocess.Popen(
        ["bash", "-eo", "pipefail", "-c", f"{clean_up}\n{script}"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        start_new_session=True,
    ) as shell:
        try:
            printed = shell.communicate(timeout=280)[0].split(f"{END_OF_STEP}\n")
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
    assert len(printed) > len(steps), f"{steps[len(printed) - 1].commands}\nfailed:\n{printed[-1]}"
    return printed[: len(steps)]


def matches(shown, printed):
    pattern = ".*".join(map(re.escape, shown.strip().split("…")))
    return re.fullmatch(pattern, printed.strip(), re.DOTALL) is not None


@pytest.fixture(autouse=True)
def _cached_bytecode(monkeypatch):
    """Without it, each of some forty commands would compile the package again."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def installed_package(tmp_path_factory, monkeypatch):
    """The shell of a reader who has installed the package. Gives the lines that set it up."""
    site = tmp_path_factory.mktemp("site")
    (site / "stand_in_pip.py").write_text(PIP)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    return 'pip() { python -m stand_in_pip "$@"; }'


@needs_curl
@pytest.mark.parametrize("page", TUTORIALS, ids=lambda page: page.stem)
@pytest.mark.slow
def test_a_tutorial_prints_and_draws_what_it_shows(folder, installed_package, page):
    text = page.read_text(encoding="utf-8")
    steps = steps_of(on_free_ports(text))
    assert any(step.shown for step in steps)
    for step, printed in zip(steps, run_in_one_shell(steps, installed_package), strict=True):
        assert matches(step.shown, printed), f"{step.commands}\nprinted:\n{printed}\nnot:\n{step.shown}"
    for name in re.findall(r"Open `(.+?)`", text):
        assert (folder / name).is_file()
    for picture in map(Path, re.findall(r"!\[.*?]\((.+?)\)", text)):
        with Image.open(page.parent / picture) as shown, Image.open(picture.name) as drawn:
            assert ImageChops.difference(shown, drawn).getbbox() is None, "Run make docs."


@needs_curl
@pytest.mark.skipif(sys.prefix == sys.base_prefix, reason="The README activates a virtual environment.")
@pytest.mark.slow
def test_the_readmes_commands_work_in_order_in_a_fresh_clone(folder, monkeypatch):
    readme = on_free_ports((ROOT / "README.md").read_text(encoding="utf-8"))
    block = re.search(r"(?ms)^```text\n(.*?)^```$", readme)
    steps = steps_of(readme.replace(block[0], ""))
    assert steps[0].commands == "make demo\nmake test\n"
    # The environment is built and the tests are running, so of those two only the demo's recipe is left.
    recipe = re.search(r"(?m)^demo:.*\n\t@?(.+)", (ROOT / "Makefile").read_text())[1]
    steps[0].commands = recipe.replace("$(BIN)", ".venv/bin")
    (folder / ".venv").symlink_to(sys.prefix)
    (folder / "examples").symlink_to(ROOT / "examples")
    # Only the README's own commands may put `selfperception` on the path.
    monkeypatch.setenv("PATH", f"{Path(shutil.which('curl')).parent}{os.pathsep}{os.defpath}")
    printed = "".join(run_in_one_shell(steps)[1:])
    assert block[1] in printed
    assert "<self-avatar" in printed
    assert "Sign in with this token" in printed


def test_a_command_that_fails_fails_its_page(folder):
    with pytest.raises(AssertionError, match=r"false\s+failed"):
        run_in_one_shell(steps_of("```sh\necho one\n```\n\n```sh\nfalse\n```"))


@pytest.mark.parametrize(
    ("shown", "expected"),
    [("a\nb\nc", True), ("a\n…\nc", True), ("a\nb", False), ("…\nd", False), ("", False)],
)
def test_shown_output_must_be_whole_apart_from_its_marked_gaps(shown, expected):
    assert matches(shown, "a\nb\nc\n") is expected
