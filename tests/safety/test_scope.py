import json

import pytest

from tests.safety.cases import SAMPLES, reported, write

TABLE = "[tool.selfperception.gate]\n"
CLEAN = "x = 1\n"


def exception(path, api=None, reason="Chart export."):
    entry = f'[[tool.selfperception.gate.exceptions]]\npath = "{path}"\nreason = "{reason}"\n'
    return entry + (f'api = "{api}"\n' if api else "")


def files_of(run):
    return sorted(file for file, _, _ in reported(run))


def test_only_the_configured_paths_are_scanned_from_anywhere_in_the_project(cli, folder, monkeypatch):
    config = TABLE + 'paths = ["src", "ui/**/*.js"]\navatar_paths = ["art"]\n'
    names = [
        "src/a/chart.js",
        "ui/chart.js",
        "ui/[id]/chart.js",
        "art/chart.js",
        "ui/chart.ts",
        "e2e/chart.js",
    ]
    write(folder, {"pyproject.toml": config} | dict.fromkeys(names, SAMPLES["chart.js"]))
    assert files_of(cli("gate", "--json")) == sorted(names[:4])
    assert files_of(cli("gate", "--json", "e2e")) == ["e2e/chart.js"]
    monkeypatch.chdir(folder / "e2e")
    assert len(files_of(cli("gate", "--json"))) == 4


@pytest.mark.parametrize(
    "config",
    [
        "\ufeff[tool.selfperception.gate]\r\nprojection_paths = ['me']\r\n",
        "[tool.Self-Perception.Gate]\nProjection-Paths = './me/'\n",
        "tool.selfperception = {gate = {projectionPaths = ['me\\peer.py']}}\n",
    ],
)
def test_how_the_table_is_spelled_does_not_matter(cli, folder, config):
    write(folder, {"pyproject.toml": config, "me/peer.py": SAMPLES["peer.py"], "peer.py": SAMPLES["peer.py"]})
    assert reported(cli("gate", "--json")) == {("me/peer.py", 1, "other_id")}


def test_the_report_says_which_rules_were_checked(cli, folder):
    def checked(*arguments):
        return [
            one["rule"]
            for one in json.loads(cli("gate", "--json", *arguments).out)["rules"]
            if one["checked"]
        ]

    write(folder, {"me.py": CLEAN, "other.py": CLEAN, "gate.toml": TABLE + 'projection_paths = ["me.py"]'})
    assert checked() == [5]
    assert checked("--config", "gate.toml") == [1, 3, 4, 5, 7]
    assert checked("--config", "gate.toml", "other.py") == [5]


def test_an_exception_is_held_to_its_api_and_its_file(cli, folder):
    files = dict.fromkeys(["two.js", "two.jsx"], SAMPLES["two.js"])
    write(folder, files | {"pyproject.toml": exception("two.js", "canvas.TODATAURL")})
    run = cli("gate", "--json")
    assert {(file, line) for file, line, _ in reported(run)} == {
        ("two.js", 2),
        ("two.jsx", 1),
        ("two.jsx", 2),
    }
    assert json.loads(run.out)["exceptions"][0]["matches"] == 1


def test_an_exception_passes_and_is_shown(cli, folder):
    write(
        folder, {"e2e/driver.py": SAMPLES["driver.py"], "pyproject.toml": exception("e2e", reason="Billing.")}
    )
    run = cli("gate")
    assert run.status == 0
    assert "Exception: e2e (excuses 1 finding): Billing.\n" in run.out


def test_no_exception_applies_on_a_projection_path_or_a_link_to_it(cli, folder):
    config = TABLE + 'projection_paths = ["src/me.js"]\n' + exception("src")
    write(
        folder, dict.fromkeys(["src/me.js", "src/chart.js"], SAMPLES["chart.js"]) | {"pyproject.toml": config}
    )
    (folder / "src/link.js").symlink_to("me.js")
    assert files_of(cli("gate", "--json")) == ["src/link.js", "src/me.js"]
    assert "No exception applies on a projection path." in cli("gate").out


@pytest.mark.parametrize("path", ["chart.js", "gone.js"])
def test_an_exception_that_no_longer_matches_fails(cli, folder, path):
    write(folder, {"chart.js": CLEAN, "other.js": CLEAN, "pyproject.toml": exception(path)})
    run = cli("gate")
    assert run.status == 1
    assert run.out.startswith(f"pyproject.toml:2: stale exception: The exception for {path} no longer")
    assert cli("gate", "other.js").status == 0


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (TABLE + 'projection_paths = ["me.py", "gone"]', "'gone' in projection_paths matches no file"),
        (TABLE + 'projection_paths = ["*.toml"]', "matches no Python or JavaScript"),
        (TABLE + 'paths = ["gone/**"]', "'gone/**' in paths matches no file"),
        (TABLE + "paths = []", "paths is empty"),
        (TABLE + "paths = [1]", "must be a list of texts"),
        (TABLE + 'paths = ["../up"]', "must be inside"),
        (TABLE + 'projection_path = ["me.py"]', "Did you mean 'projection_paths'?"),
        ("[tool.selfperception.gates]", "Did you mean 'gate'?"),
        (TABLE + 'paths = ["."]\nPaths = ["."]', "paths is set twice"),
        (TABLE + 'exceptions = [{path = "me.py"}]', "needs one reason"),
        (exception("me.py", reason=" "), "needs one reason"),
        (TABLE + 'exceptions = ["me.py"]', "must be a table"),
        (TABLE + 'avatar_paths = ["."]\nreviewers = {counselor = "c@example.com"}', "both a counselor and"),
        (TABLE + "paths = [", "invalid TOML"),
        ((TABLE + "# é").encode("cp1252"), "Save the file as UTF-8"),
        (TABLE + "#" * (1 << 20), "too large"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_configuration_that_would_check_less_than_it_says_is_exit_2(cli, folder, config, cause):
    write(folder, {"me.py": CLEAN, "pyproject.toml": config})
    run = cli("gate")
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
