import json
import subprocess

import pytest

from avatar_safety.report import RULES
from tests.safety.cases import SAMPLES, write


def test_a_finding_gives_place_rule_reason_and_remedy(cli, folder):
    write(folder, {"ui/chart.js": "\n" + SAMPLES["chart.js"]})
    assert cli("gate").out.splitlines()[:3] == [
        "ui/chart.js:2: AD-727 rule 5: `toDataURL` takes pixels from a screen, tab, page or canvas.",
        f"  Why: {RULES[5].why}",
        f"  Instead: {RULES[5].instead}",
    ]
    (finding,) = json.loads(cli("gate", "--format", "JSON").out)["findings"]
    assert (finding["rule"], finding["why"], finding["instead"]) == (5, RULES[5].why, RULES[5].instead)


def test_sarif_places_each_result_and_tells_of_an_incomplete_run(cli, folder):
    write(folder, {"my ui/é.js": "\n" + SAMPLES["chart.js"]})
    (folder / "dangling.py").symlink_to("gone")
    log = json.loads(cli("gate", "--format", "sarif").out)
    ((result,), (invocation,)) = log["runs"][0]["results"], log["runs"][0]["invocations"]
    assert log["version"] == "2.1.0"
    assert (
        log["runs"][0]["tool"]["driver"]["rules"][result["ruleIndex"]]["id"]
        == result["ruleId"]
        == "AD-727/rule-5"
    )
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20ui/%C3%A9.js"},
        "region": {"startLine": 2},
    }
    assert (invocation["executionSuccessful"], len(invocation["toolExecutionNotifications"])) == (False, 1)


def test_a_file_name_cannot_forge_a_line_of_the_report(cli, folder):
    write(folder, {"a\nPassed.\n\x1b[2J.js": SAMPLES["chart.js"]})
    run = cli("gate")
    assert "Passed." not in run.out.splitlines()
    assert "\x1b" not in run.out


@pytest.mark.parametrize("arguments", [(), ("..",)])
def test_sarif_paths_start_at_the_top_of_the_repository(cli, folder, monkeypatch, arguments):
    write(folder, {"web/top.js": SAMPLES["chart.js"], "beside.js": SAMPLES["chart.js"]})
    subprocess.run(["git", "init", "-q"], check=True)
    monkeypatch.chdir("web")
    results = json.loads(cli("gate", *arguments, "--format", "sarif").out)["runs"][0]["results"]
    uris = {one["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for one in results}
    assert uris == {"web/top.js", *(["beside.js"] if arguments else [])}
