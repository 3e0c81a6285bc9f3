"""A command that runs at each start of a session loads only what it uses."""

import json
import subprocess
import sys

import pytest

UNUSED = {
    "httpx",
    "sqlalchemy",
    "selfperception.crew.records",
    "selfperception.handles.member",
    "selfperception.review.consultation.parsing",
    "selfperception.workspace.checks.doctor",
}
PROGRAM = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from selfperception.cli import main
main()
"""


def list_loaded_modules(folder, command, standard_input=""):
    (folder / "SOUL.md").write_text("Be kind.\n")
    program = [sys.executable, "-c", PROGRAM, *command.split()]
    result = subprocess.run(
        program, cwd=folder, input=standard_input, capture_output=True, text=True, check=True
    )
    return set(result.stderr.splitlines()[-1].split())


@pytest.mark.parametrize("event", ["SessionStart", "SubagentStart", "PreToolUse"])
def test_a_hook_without_an_avatar_loads_no_handle_or_store(tmp_path, event):
    loaded = list_loaded_modules(tmp_path, "hook .", json.dumps({"hook_event_name": event}))
    assert "selfperception.integrations.claude_code" in loaded
    assert loaded & UNUSED == set()


@pytest.mark.parametrize("command", ["stack build . --audience private", "stack recall . tide"])
def test_a_stack_command_without_an_avatar_loads_no_handle_or_store(tmp_path, command):
    loaded = list_loaded_modules(tmp_path, command)
    assert "selfperception.workspace.workspace" in loaded
    assert loaded & UNUSED == set()


def test_a_dry_run_loads_the_secret_detector_and_no_http_library(tmp_path):
    loaded = list_loaded_modules(tmp_path, "consult --dry-run --no-transcript --attach SOUL.md")
    assert "kingfisher_sdk" in loaded
    assert loaded & UNUSED == set()
