import json

import pytest

from tests.safety.cases import checks, write

pytestmark = pytest.mark.usefixtures("made_up_rules")

TABLE = "[tool.selfperception.gate]\n"
TESTS = {
    "e2e/support/shots.ts": "grab(page)\n",
    "e2e/support/index.ts": 'export * from "./shots";\n',
    "e2e/support/data.ts": "export const A = 1;\n",
    "e2e/flows.ts": 'import { a } from "./support";\nimport "./loop";\n',
    "e2e/loop.ts": 'import "./flows";\n',
    "e2e/package.json": '{"name": "@shop/checks", "exports": {".": {"import": "./flows.ts"}}}',
    "tests/__init__.py": "",
    "tests/shots.py": "grab(page)\n",
    "tests/flows.py": "import shots\n",
    "tests/data.py": "A = 1\n",
    "tests/pages/__init__.py": "from ..shots import save\n",
    "tests/pages/home.py": "",
    "tsconfig.json": '{/* Ours */ "compilerOptions": {"paths": {"@help/*": ["e2e/support/*"],}}}',
    "src/shots.ts": "",
    "src/shots.py": "",
}


def exceptions(*paths, more=""):
    entries = ", ".join(f'{{path = "{path}", reason = "Tests."{more}}}' for path in paths)
    return f"exceptions = [{entries}]\n"


@pytest.fixture(params=["baseline", "exceptions"])
def excuse(request, cli, folder):
    """Writes files, and excuses what is found in the named paths. Gives a function that runs the gate."""

    def make(files, *paths, settings=""):
        def gate(*arguments):
            return cli("gate", "--config", "gate.toml", "--json", *arguments)

        write(folder, files | {"gate.toml": TABLE + settings})
        if request.param == "baseline":
            gate("--write-baseline")
        else:
            write(folder, {"gate.toml": TABLE + settings + exceptions(*paths)})
        assert gate().status == 0
        return gate

    return make


LEAKS = {
    "direct.ts": 'import { a } from "../e2e/support/shots";',
    "extension.mts": "import {\n  a,\n} from '../e2e/support/shots.js'",
    "folder.js": 'const { a } = require("../e2e/support");',
    "through.tsx": "const a = await import(`../e2e/loop`);",
    "export.ts": 'export * from "../e2e/flows";',
    "effect.ts": 'import /* why */ "../e2e/flows";',
    "alias.ts": 'import { a } from "@help/shots";',
    "bundler.ts": 'import { a } from "~/e2e/support/shots";',
    "workspace.ts": 'import { a } from "@shop/checks";',
    "component.vue": '<script setup>\nimport { a } from "../e2e/flows"\n</script>',
    "direct.py": "from tests.shots import save",
    "module.py": "from tests import (\n    data,  # A (short) comment\n    shots as pictures,\n)",
    "plain.py": "def f():\n    import os, tests.shots as s",
    "through.py": "if x: import tests.flows",
    "package.py": "from tests.pages.home import A",
    "relative.py": "from ..tests.shots import *",
    "dynamic.py": 'importlib.import_module("tests.shots")',
    "search_path.py": 'sys.path.append("tests")\nimport flows',
    "book.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": ["import tests.shots"]}]}),
}
HARMLESS = {
    "own.ts": 'import "./shots";\nimport "shots";\nimport "@/shots";\nimport "../e2e/support/data";',
    "types.ts": 'import type { A } from "../e2e/support/shots";',
    "comment.ts": '// import "../e2e/flows";\n/* require("../e2e/flows") */',
    "own.py": "import shots\nfrom . import shots\nfrom tests import data\nimport tests",
    "text.py": '"""\nimport tests.shots\n"""\n# import_module("tests.shots")',
    "app.test.ts": 'import "../e2e/flows";',
    "test_app.py": "import tests.shots",
}


def test_each_import_from_outside_the_tests_is_found_and_no_other(folder, excuse):
    gate = excuse(TESTS, "e2e", "tests")
    write(folder / "src", LEAKS | HARMLESS)
    expected = sorted((f"src/{name}", "test-import") for name in LEAKS)
    assert checks(gate()) == expected
    assert checks(gate("src")) == expected


def test_the_finding_names_the_line_and_the_capture(folder, excuse):
    gate = excuse(TESTS, "e2e", "tests")
    write(folder, {"src/app.py": '"""Two\nlines."""\nimport tests.flows\n'})
    (finding,) = json.loads(gate().out)["findings"]
    assert finding["line"] == 3
    assert finding["message"] == "`tests.flows` brings the capture in tests/shots.py out of the tests."


def test_test_paths_names_tests_with_another_name(folder, excuse):
    files = {"browser/a.js": "grab(a)", "browser/b.js": 'import "./a"', "app.js": ""}
    gate = excuse(files, "browser", settings='test_paths = ["browser"]\n')
    write(folder, {"app.js": 'import "./browser/b"'})
    assert checks(gate()) == [("app.js", "test-import")]


def test_excused_code_that_is_no_test_may_be_imported(folder, excuse):
    gate = excuse({"src/chart.js": "grab(a)"}, "src/chart.js")
    write(folder, {"src/app.js": 'import "./chart"'})
    assert gate().status == 0


def test_only_the_first_baseline_records_an_import(cli, folder):
    write(folder, TESTS | {"old.py": "import tests.shots\n"})
    assert cli("gate", "--write-baseline").status == 0
    write(folder, {"old.py": "from tests.shots import save\n", "new.py": "import tests.shots\n"})
    assert checks(cli("gate", "--write-baseline", "--json")) == [("new.py", "test-import")]


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("old.py", "new.py", {"other.py": "import tests.shots\n"}),
        ("a/requirements.txt", "a/requirements.in", {"other.py": "import tests.shots\n"}),
        ("tests/shots.py", "tests/new.py", dict.fromkeys(["old.py", "other.py"], "import tests.new\n")),
    ],
)
def test_an_entry_of_the_first_baseline_follows_a_renamed_file(cli, folder, old, new, changes):
    write(folder, TESTS | {"old.py": "import tests.shots\n", "a/requirements.txt": "grabber\n"})
    assert cli("gate", "--write-baseline").status == 0
    (folder / old).rename(folder / new)
    write(folder, changes)
    assert checks(cli("gate", "--write-baseline", "--json")) == [("other.py", "test-import")]


@pytest.mark.parametrize(
    "files",
    [
        {"requirements-dev.txt": "-r lists/base.txt\n"},
        {"requirements.txt": "-r other.txt\n", "other.txt": "--requirement lists/base.txt\n"},
        {"pyproject.toml": '[tool.setuptools.dynamic]\ndependencies = {file = ["lists/base.txt"]}\n'},
    ],
)
def test_an_included_list_of_requirements_is_searched_whatever_its_name(cli, folder, files):
    write(folder, files | {"lists/base.txt": "grabber\n", "lists/words.txt": "grabber\n"})
    assert [file for file, _ in checks(cli("gate", "--json"))] == ["lists/base.txt"]
    assert cli("gate", "--write-baseline").status == 0
    assert cli("gate", "lists").status == 0


def test_a_recorded_importer_is_named_as_open_to_any_code(cli, folder):
    write(folder, TESTS | {"src/all.ts": 'export * from "../e2e/flows";\n'})
    assert "test_paths:\n  src/all.ts\n" in cli("gate", "--write-baseline").out


def test_an_import_on_a_projection_path_is_never_recorded(cli, folder):
    config = TABLE + 'projection_paths = ["tests/flows.py"]'
    write(folder, TESTS | {"pyproject.toml": config})
    assert checks(cli("gate", "--write-baseline", "--json")) == [("tests/flows.py", "test-import")]


PROJECT = '[project]\nname = "shop"\n'
EXTRA = '[project.optional-dependencies]\ntest = ["grabber"]\n'
MOVES = [
    ("package.json", '{"devDependencies": {"grabber": "1"}}', '{"dependencies": {"grabber": "1"}}'),
    (
        "package.json",
        '{"devDependencies": {\n"grabber": "1"}}',
        '{"optionalDependencies": {\n"grabber": "1"}}',
    ),
    ("pyproject.toml", '[dependency-groups]\ndev = [\n"grabber"]', PROJECT + 'dependencies = [\n"grabber"]'),
    ("pyproject.toml", PROJECT + EXTRA, PROJECT + EXTRA.replace("test", "all")),
    ("pyproject.toml", PROJECT + EXTRA, PROJECT + 'dependencies = ["Shop[test]"]\n' + EXTRA),
    (
        "pyproject.toml",
        '[tool.poetry.group.dev.dependencies]\ngrabber = "1"',
        '[tool.poetry.dependencies]\ngrabber = "1"',
    ),
    ("Pipfile", '[dev-packages]\ngrabber = "*"', '[packages]\ngrabber = "*"'),
    ("setup.cfg", "[options.extras_require]\ntest =\n  grabber", "[options]\ninstall_requires =\n  grabber"),
    ("setup.py", 'A = ["grabber"]\nsetup(tests_require=A)', 'A = ["grabber"]\nsetup(install_requires=A)'),
]


@pytest.mark.parametrize(("name", "before", "after"), MOVES)
def test_a_package_cannot_move_to_the_runtime_dependencies(folder, excuse, name, before, after):
    gate = excuse({name: before}, name)
    write(folder, {name: after})
    assert checks(gate()) == [(name, "runtime-dependency")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("requirements.txt", "fastapi\n-r requirements/dev.txt\n-r requirements.txt\n"),
        ("pyproject.toml", '[tool.setuptools.dynamic]\ndependencies = {file = ["requirements/dev.txt"]}'),
    ],
)
def test_a_runtime_list_cannot_include_the_tests_list(folder, excuse, name, text):
    gate = excuse({"requirements/dev.txt": "grabber==1\n"}, "requirements")
    write(folder, {name: text})
    assert checks(gate()) == [(name, "runtime-dependency")]


def test_a_wide_exception_does_not_cover_a_move_between_requirements_files(cli, folder):
    write(folder, {"pyproject.toml": TABLE + exceptions("requirements*"), "requirements-dev.txt": "grabber"})
    assert cli("gate").status == 0
    (folder / "requirements-dev.txt").rename("requirements.txt")
    assert checks(cli("gate", "--json")) == [("requirements.txt", "runtime-dependency")]


def test_the_tests_own_manifest_has_no_runtime(excuse):
    gate = excuse({"e2e/package.json": '{"dependencies": {"grabber": "1"}}'}, "e2e")
    assert checks(gate()) == []


def test_only_the_first_baseline_records_a_runtime_dependency(cli, folder):
    write(folder, {"a/requirements.txt": "grabber\n", "b/requirements-dev.txt": "grabber\n"})
    assert cli("gate", "--write-baseline").status == 0
    (folder / "b/requirements-dev.txt").rename("b/requirements.txt")
    assert checks(cli("gate", "--write-baseline", "--json")) == [("b/requirements.txt", "runtime-dependency")]


@pytest.mark.parametrize(
    ("importers", "more", "status"),
    [
        (["src/chart.py"], "", 0),
        (["scripts/pictures.py"], "", 1),
        (["src/chart.py", "tests/shots.py"], "", 1),
        (["tests/shots.py"], ", runtime = true", 0),
        (["tests/shots.py"], ', runtime = "yes"', 2),
    ],
)
def test_an_exception_allows_a_package_that_the_program_needs(cli, folder, importers, more, status):
    config = TABLE + exceptions("requirements.txt", *importers, more=more)
    write(folder, dict.fromkeys(importers, "import grabber\n"))
    write(folder, {"pyproject.toml": config, "requirements.txt": "grabber\n"})
    assert cli("gate").status == status
    assert cli("gate", "requirements.txt").status == status
