"""What all commands share: `--help`, the global `--db`, and settings from the environment."""

import os
import re
import subprocess
import sys

import httpx
import pytest
from typer.main import get_command

from selfperception import Crew, SelfPerceptionError
from selfperception.cli import build_app
from selfperception.cli.commands import COMMANDS
from selfperception.settings import ClientSettings, ModelSettings
from tests.examples import nested
from tests.serving import served
from tools.docs import command_reference


def command_paths(command, *path):
    yield path
    for name, child in getattr(command, "commands", {}).items():
        yield from command_paths(child, *path, name)


def test_no_commands_help_shows_a_python_type(cli):
    helps = {path: cli(*path, "--help").out for path in command_paths(get_command(build_app()))}
    assert "--json" in helps["crew", "list"]
    for path, text in helps.items():
        assert "--help" in text, path
        assert not re.search(r"<\S+>", text), path


def test_a_commands_help_names_and_describes_each_argument(cli):
    text = cli("crew", "compare", "--help").out
    assert re.search(r"Usage: .*ID.*REVISION.*OTHER", text)
    assert text.count("ID: The member's id.") == 1
    assert text.count("OTHER: The revision to compare it with.") == 1


def test_help_lists_each_command_under_its_job_with_the_avatar_first(cli):
    parts = re.split(r"(?m)^[╭┌]─ (.+?) ─+[╮┐]$", cli("--help").out)
    panels = {
        title: re.findall(r"(?m)^│ ([a-z]+) ", rows)
        for title, rows in zip(parts[1::2], parts[2::2], strict=True)
        if title != "Options"
    }
    assert next(iter(panels)) == "Give an agent an avatar"
    assert panels["Give an agent an avatar"][:4] == ["demo", "new", "block", "render"]
    assert panels["Run a crew"][0] == "crew"
    assert "Commands" not in panels  # typer's heading for a command that has no job.
    assert [name for names in panels.values() for name in names] == list(COMMANDS)


def test_a_commands_help_starts_with_its_summary_and_does_not_repeat_it():
    for name, command in get_command(build_app()).commands.items():
        summary = COMMANDS[name].summary
        assert command.help.startswith(summary)
        assert command.help.count(summary) == 1


def test_a_mistyped_command_gets_a_suggestion(cli):
    run = cli("blok")
    assert run.status == 2
    assert "'block'" in run.err


def test_a_commands_exit_codes_are_in_its_own_help_and_not_in_the_list(cli):
    assert ("Exit" in cli("--help").out, "Exit" in cli("gate", "--help").out) == (False, True)


def test_the_global_db_does_not_change_the_environment_or_reach_the_next_command(cli):
    assert cli("--db", "named.db", "init").status == 0
    assert "SELFPERCEPTION_DB" not in os.environ
    assert "named.db" not in cli("init").err


def test_a_commands_own_db_wins_over_the_global_one_and_that_over_the_environment(cli, monkeypatch):
    monkeypatch.setenv("SELFPERCEPTION_DB", "environment.db")
    assert "environment.db" in cli("init").err
    assert "global.db" in cli("--db", "global.db", "init").err
    assert "own.db" in cli("--db", "global.db", "init", "--db", "own.db").err


@pytest.mark.parametrize(
    "command", ["crew list", "decisions", "decisions record 1 accepted --why=So.", "serve --port=0"]
)
def test_the_global_db_reaches_commands_at_every_depth(cli, command):
    assert "missing.db" in cli("--db", "missing.db", *command.split()).err


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.slow
def test_workers_get_the_flags_of_serve_whatever_the_environment_says(ship, monkeypatch, tmp_path, workers):
    ship.now = 1.0  # The frame is decades old, so only the flag keeps it fresh.
    ship.crew.ingest(nested("counselor_0"))
    monkeypatch.setenv("SELFPERCEPTION_DB", str(tmp_path / "missing.db"))
    monkeypatch.setenv("SELFPERCEPTION_STALE_AFTER", "1")
    headers = {"Authorization": f"Bearer {ship.tokens['counselor']}"}
    with served("--db", ship.db, "--stale-after=inf", f"--workers={workers}") as (url, _):
        answer = httpx.get(f"{url}/v1/self/projection", headers=headers, timeout=60).json()
    assert answer["working_state"] == ship.counselor.projection().working_state is not None


@pytest.mark.parametrize("value", ["soon", "0", "-1", "nan"])
def test_a_bad_stale_after_is_named(monkeypatch, value):
    monkeypatch.setenv("SELFPERCEPTION_STALE_AFTER", value)
    with pytest.raises(SelfPerceptionError, match="SELFPERCEPTION_STALE_AFTER"):
        Crew.open(":memory:")


def test_an_empty_db_does_not_select_the_default_store(cli, monkeypatch):
    monkeypatch.setenv("SELFPERCEPTION_DB", "")
    assert "is empty" in cli("init").err


def test_settings_keep_bytes_that_are_not_utf8_and_do_not_show_secrets(monkeypatch):
    for end in ("TOKEN", "MODEL_URL", "MODEL_KEY"):
        monkeypatch.setenv(f"SELFPERCEPTION_{end}", "private\udcff")
    client = ClientSettings()
    model = ModelSettings()
    assert {client.token, model.model_url, model.model_key} == {"private\udcff"}
    assert "private" not in repr((client, model))


def run_with_closed(descriptor, *arguments):
    script = f'"$0" -m selfperception "$@" {descriptor}>&-'
    command = ["sh", "-c", script, sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_with_standard_error_closed_a_message_is_not_printed_among_the_results():
    assert run_with_closed(2, "new").stdout.startswith("body {")


@pytest.mark.parametrize("descriptor", [0, 1])
def test_a_closed_stream_is_like_the_null_device(folder, descriptor):
    (folder / "me.dsl").write_text("hair.style: bun")
    profile = ["-", "me.dsl"][descriptor]
    assert "Traceback" not in run_with_closed(descriptor, "block", "--profile", profile).stderr


@pytest.mark.parametrize("option", ["--open", "--all", "--json", "--limit=3", "--db=other.db"])
def test_an_option_of_the_list_of_decisions_is_refused_before_a_subcommand(cli, option):
    assert "put the options after score" in cli("decisions", option, "score").err


def test_the_help_of_decisions_says_that_it_lists_them(cli):
    assert "With no command, it lists" in cli("decisions", "--help").out


def test_help_uses_the_glossarys_words():
    other_words = re.compile(
        r"(?i)\b(faults?|self-block|intent tag|appearance|free layers?|acts?|database)\b"
    )
    assert other_words.findall(command_reference()) == []
