import tomllib
from pathlib import Path

import pytest

from avatar_safety.scope import find_scope
from selfperception.cli.gate_start import WORKFLOW
from tests.safety.cases import write

BUILDERS = {
    "heading.py": 'def block(look):\n    return f"[INTEROCEPTION]\\nstate: {look.state}"\n',
    "lines.ts": 'const lines = ["[INTEROCEPTION]", `state: ${state}`];\n',
    "projector.py": "async def project_self_perception(self_id, runtime): ...\n",
    "words.py": 'from selfperception import project\ntext = f"You have {project(a, b).hair_color} hair."\n',
}
OTHERS = {
    "client.py": "from selfperception import Client\n\ndef build_self_block(c):\n    return c.self_block()\n",
    "project.py": "from selfperception import project\ntext = project(a, b).block()\n",
    "http.ts": 'async function buildSelfBlock() { return fetch("/v1/self/block"); }\n',
    "reader.py": 'a = text.startswith("[INTEROCEPTION]\\n")\nb = "Read your [INTEROCEPTION] block."\n',
    "notes.py": '"""You have {hair}."""\n# def project_self_perception(): ...\n',
    "tests/test_block.py": BUILDERS["heading.py"],
}


def test_it_writes_a_table_and_says_what_is_checked(cli, folder):
    run = cli("gate", "--init")
    assert run.status == 0
    assert find_scope(folder).file == folder / "pyproject.toml"
    assert "Will be checked:\n  Rule 5: No browser-side capture.\nChecked once projection_paths" in run.out
    assert "No such code was found." in run.out
    assert WORKFLOW in run.out


def test_the_ci_step_is_the_manuals():
    assert WORKFLOW in (Path(__file__).parents[2] / "docs/ci/gate.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "before",
    ['[project]\nname = "é"  # Ours\n', '\ufeff[project]\r\nname = "a"\r\n', "[tool.ruff]\n# No line end"],
)
def test_an_existing_file_keeps_every_byte_and_setting(cli, folder, before):
    write(folder, {"pyproject.toml": before})
    cli("gate", "--init")
    after = (folder / "pyproject.toml").read_bytes().decode()
    assert after.startswith(before)
    assert after.count("\r\n") in (0, after.count("\n"))
    assert tomllib.loads(after.removeprefix("\ufeff"))["tool"]["selfperception"] == {"gate": {}}


def test_a_second_run_changes_nothing_even_from_another_folder(cli, folder, monkeypatch):
    write(folder, {"src/a.py": ""})
    cli("gate", "--init")
    before = (folder / "pyproject.toml").read_bytes()
    monkeypatch.chdir("src")
    assert "is unchanged" in cli("gate", "--init").out
    assert (folder / "pyproject.toml").read_bytes() == before
    assert not (folder / "src/pyproject.toml").exists()


@pytest.mark.parametrize(
    ("before", "cause"),
    [(b"[project", "invalid TOML"), (b"tool = {ruff = {}}", "--config"), (b"# \xe9", "as UTF-8")],
)
def test_a_file_that_cannot_take_the_table_is_left_alone(cli, folder, before, cause):
    write(folder, {"pyproject.toml": before})
    run = cli("gate", "--init")
    assert run.status == 2
    assert cause in run.err
    assert (folder / "pyproject.toml").read_bytes() == before


def test_another_file_is_named_in_the_commands(cli, folder):
    run = cli("gate", "--init", "--config", "my gate.toml")
    assert "gate --config 'my gate.toml' --base" in run.out
    assert [path.name for path in folder.iterdir()] == ["my gate.toml"]


def test_the_ci_step_of_a_subfolder_names_its_file(cli, folder, git_commit, monkeypatch):
    git_commit({"apps/shop/a.py": ""})
    monkeypatch.chdir("apps/shop")
    run = cli("gate", "--init")
    assert "gate --config apps/shop/pyproject.toml --base" in run.out
    assert "`selfperception gate --write-baseline`" in run.out


def test_only_code_that_builds_its_own_block_is_suggested(cli, folder):
    write(folder, BUILDERS | OTHERS)
    suggestion = 'projection_paths = ["heading.py", "lines.ts", "projector.py", "words.py"]\n'
    assert suggestion in cli("gate", "--init").out
    config = folder / "pyproject.toml"
    config.write_text(config.read_text().replace(f"# {suggestion}", suggestion))
    run = cli("gate", "--init")
    assert "Will be checked in projection_paths:" in run.out
    assert "seems to build" not in run.out
