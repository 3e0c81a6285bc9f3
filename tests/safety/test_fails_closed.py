import json
import os
import subprocess
import sys

import pytest

from avatar_safety import pieces, tree
from tests.safety.cases import SAMPLES, reported, write

CHART = SAMPLES["chart.js"]


def test_a_clean_tree_passes_and_is_counted(cli, folder):
    write(folder, {"a.py": "", "b.js": "", "notes.md": CHART})
    run = cli("gate")
    assert (run.status, run.err) == (0, "")
    assert run.out.startswith("Searched 2 files with semgrep")
    assert "Not read: 1 file " in run.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "no files to search"),
        (("gone",), "gone: no such file"),
        (("--config", "gone.toml"), "cannot read it"),
        (("--config", "notes.md"), "has no [tool.selfperception.gate]"),
        (("--base", "main"), "git rev-parse failed"),
    ],
)
def test_nothing_to_search_is_exit_2(cli, folder, arguments, cause):
    write(folder, {"notes.md": ""})
    run = cli("gate", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.slow
def test_only_untracked_files_that_git_ignores_are_left_out(cli, folder):
    names = ["new.js", "out/ignored.js", "out/tracked.js", "inner/own.js", "inner/out.js", "gone/a.js"]
    write(folder, dict.fromkeys(names, CHART) | {".gitignore": "out/\ngone\n", "inner/.gitignore": "out.js"})
    assert len(reported(cli("gate", "--json"))) == 6
    for command in (["init"], ["add", "-f", "out/tracked.js"], ["init", "inner"]):
        subprocess.run(["git", *command], check=True, capture_output=True)
    assert {file for file, _, _ in reported(cli("gate", "--json"))} == {
        "new.js",
        "out/tracked.js",
        "inner/own.js",
    }
    assert len(reported(cli("gate", "--json", "gone", "out/ignored.js"))) == 2


def test_an_environment_hides_no_tracked_file(cli, folder):
    names = ["lib/capture.js", "bin/e2e.js", "lib/python3.11/site-packages/installed.js"]
    write(folder, dict.fromkeys(names, CHART) | {"pyvenv.cfg": ""})
    for command in (["init"], ["add", *names[:2]]):
        subprocess.run(["git", *command], check=True, capture_output=True)
    assert {file for file, _, _ in reported(cli("gate", "--json"))} == set(names[:2])


def test_links_are_followed_and_a_loop_ends(cli, folder):
    write(folder, {"outside/chart.txt": CHART, "outside/lib/chart.js": CHART, "src/a.py": ""})
    for name, target in {"file.js": "../outside/chart.txt", "lib": "../outside/lib", "loop": "."}.items():
        (folder / "src" / name).symlink_to(target)
    assert {file for file, _, _ in reported(cli("gate", "--json", "src"))} == {
        "src/file.js",
        "src/lib/chart.js",
    }


def test_a_file_that_cannot_be_searched_fails_the_run_by_name(cli, folder, monkeypatch):
    config = '[tool.selfperception.gate]\nprojection_paths = ["me.py"]'
    write(folder, {"pyproject.toml": config, "me.py": "def broken(:\n  ]", "huge.js": " " * 2000})
    (folder / "dangling.js").symlink_to("gone")
    (folder / "run").symlink_to("gone")
    os.mkfifo(folder / "pipe.py")
    monkeypatch.setattr(pieces, "MAX_BYTES", 1000)
    run = cli("gate", "--json")
    assert run.status == 2
    assert [one["file"] for one in json.loads(run.out)["unsearched"]] == [
        "dangling.js",
        "huge.js",
        "me.py",
        "pipe.py",
        "run",
    ]


def test_too_many_files_are_refused(cli, folder, monkeypatch):
    write(folder, {f"{n}.py": "" for n in range(4)})
    monkeypatch.setattr(tree, "MAX_ENTRIES", 3)
    assert "more than 3 files" in cli("gate").err


def test_semgreps_own_settings_change_nothing(cli, folder, monkeypatch):
    write(folder, {"chart.js": CHART})
    monkeypatch.setenv("SEMGREP_BASELINE_COMMIT", "HEAD")
    monkeypatch.setenv("SEMGREP_RULES", "absent.yaml")
    assert cli("gate").status == 1


def answer(**changes):
    return json.dumps({"version": "1.190.0", "results": [], "errors": [], "paths": {"scanned": []}} | changes)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "the gate needs semgrep, and there is none"),
        ("echo 'out of memory' >&2; exit 137", "exit 137): 'out of memory'"),
        ("echo '[]'", "did not complete"),
        (f"echo '{answer()}'", "did not complete"),
        (f"echo '{answer(version='1.79.0')}'", "1.190 or later, not 1.79.0"),
        (f"echo '{answer(errors=[{'message': 'bad rule'}])}'", "bad rule"),
    ],
    ids=["absent", "killed", "nonsense", "finds nothing", "old", "bad rule"],
)
def test_a_semgrep_that_does_not_work_is_exit_2(cli, folder, monkeypatch, script, cause):
    write(folder, {"src/a.py": ""})
    if script:
        write(folder, {"bin/semgrep": f"#!/bin/sh\n{script}\n"})
        (folder / "bin/semgrep").chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(folder / "elsewhere/python"))
    monkeypatch.setenv("PATH", str(folder / "bin"))
    run = cli("gate", "src")
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
