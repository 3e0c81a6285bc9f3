"""AD-727, a section for each rule. `make proof` shows that each section can fail."""

import inspect
import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from pydantic import ValidationError

from avatar_safety.gate import run_gate
from selfperception import (
    PIPELINE_VERSION,
    InputError,
    SelfPerceptionProjection,
    parse_profile,
    parse_snapshot,
    project,
    render,
)
from selfperception.portrait import png
from selfperception.projector.ledger import LEDGER
from tests.examples import COUNSELOR, NOW, nested
from tools.fingerprint import fingerprint
from tools.pipeline_version import changed_references

ROOT = Path(__file__).parents[1]
RECORD_IT = 'The output has changed. Record it: make pipeline-version VERSION=… CHANGE="…"'
PROFILE, SNAPSHOT = parse_profile(COUNSELOR), parse_snapshot(NOW)


@cache
def gate():
    return run_gate(config=ROOT / "pyproject.toml")


def assert_the_gate_passes(rule):
    assert gate().rules[rule].checked
    assert [finding for finding in gate().findings if finding.rule == rule] == []


@cache
def watched_projection():
    """What a new process does, and has loaded, when it makes its first block."""
    done = subprocess.run(
        [sys.executable, ROOT / "tests" / "watch_projection.py"], capture_output=True, check=True
    )
    return json.loads(done.stdout)


class TestRule1:
    """An agent's judgment of its looks never changes trust or Hebbian weights."""

    def test_no_projection_path_writes_trust(self):
        assert_the_gate_passes(1)

    def test_trust_in_telemetry_is_neither_told_nor_drawn(self):
        low, high = (
            parse_snapshot(nested(current_signals={"working_state": "idle", "trust_delta": delta}))
            for delta in (-0.9, 0.9)
        )
        assert low == high


class TestRule2:
    """A change of renderer reaches the agent as a new version, never silently."""

    def test_every_block_and_portrait_carries_the_version(self):
        for snapshot in (SNAPSHOT, None):
            assert (
                f"\npipeline_version: {PIPELINE_VERSION}\n" in project("counselor", PROFILE, snapshot).block()
            )
            assert f"pipeline_version\0{PIPELINE_VERSION}".encode() in png(render(PROFILE, snapshot, 64))

    def test_the_shapes_and_wording_are_those_of_the_newest_version(self):
        assert (PIPELINE_VERSION, fingerprint()) == LEDGER[-1][:2], RECORD_IT

    def test_the_rasteriser_draws_the_reference_images(self):
        assert changed_references() == [], RECORD_IT

    def test_an_agent_on_an_older_version_is_told_what_changed(self):
        assert LEDGER[-1].change in project("counselor", PROFILE).block(previous_version="0.1.0")


class TestRule3:
    """The rollout is crew-wide or by role, never agent by agent."""

    def test_no_projection_path_has_a_switch_for_one_agent(self):
        assert_the_gate_passes(3)

    def test_a_block_does_not_depend_on_who_asks(self):
        ids = ("counselor", "counselor_0", "counselor_1", "architect", "scout_2", "A", "9")
        assert len({project(self_id, PROFILE).block() for self_id in ids}) == 1


class TestRule4:
    """A vision model sees only the server's own render, and none is on the path to a block."""

    def test_no_projection_path_has_a_model_or_an_image(self):
        assert_the_gate_passes(4)

    def test_projecting_opens_no_file_or_socket_and_starts_no_process(self):
        assert watched_projection()["events"] == []

    def test_projecting_reads_no_clock_and_no_randomness(self):
        assert watched_projection()["calls"] == []

    def test_projecting_loads_no_image_web_database_or_model_library(self):
        heavy = {"PIL", "avatar_renderer", "fastapi", "httpx", "sqlalchemy", "sqlite3", "openai", "anthropic"}
        assert "avatar_dsl" in watched_projection()["modules"]
        assert heavy.isdisjoint(watched_projection()["modules"])

    @pytest.mark.parametrize("read", [parse_profile, parse_snapshot])
    def test_an_image_is_not_an_input(self, read):
        with pytest.raises(InputError):
            read(png(render(PROFILE, size=64)))


class TestRule5:
    """Browser-side capture is banned, in tests and dependencies too."""

    def test_the_whole_repository_is_searched_and_is_clean(self):
        assert_the_gate_passes(5)
        assert gate().unsearched == []
        assert gate().searched == run_gate([ROOT]).searched

    def test_the_one_exception_is_the_folder_of_rules(self):
        assert [(one.path, bool(one.matches)) for one in gate().exceptions] == [
            ("safety/avatar_safety/rules", True)
        ]


class TestRule6:
    """An agent's preferences are proposals: nothing that it holds can change its profile."""

    def test_a_profile_cannot_be_changed_in_place(self):
        profile = parse_profile(COUNSELOR)
        with pytest.raises(ValidationError, match="frozen"):
            profile.hair.style = "bun"
        assert isinstance(profile.outfit.accents, tuple)

    def test_what_a_runtime_reports_drawing_does_not_change_the_look(self):
        snapshot = parse_snapshot(nested(dsl_summary={"hair_style": "bun", "body_type": "stocky"}))
        projection = project("scribe_0", PROFILE, snapshot)
        assert (projection.hair_style, projection.body_type) == ("long", "slim")


class TestRule7:
    """The projection takes the agent's own id as its only agent parameter."""

    def test_no_projection_path_takes_a_second_agent(self):
        assert_the_gate_passes(7)

    def test_there_is_no_place_for_another_id(self):
        assert list(inspect.signature(project).parameters) == ["self_id", "profile", "snapshot"]
        assert list(inspect.signature(SelfPerceptionProjection.block).parameters) == [
            "self",
            "previous_version",
        ]

    def test_another_agents_snapshot_is_refused(self):
        with pytest.raises(InputError, match="another agent"):
            project("architect", PROFILE, SNAPSHOT)
