import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import zstandard

from selfperception.consultation import locations
from selfperception.consultation.sessions import transcript_for
from tests.consultation.formats import codex_says, entry, line, packet
from tests.consultation.work import section, user, write


def saved(path, time, *records):
    os.utime(write(Path.home() / path, *records), (time, time))


def claude_code(folder, time, text, *more):
    name = re.sub("[^A-Za-z0-9]", "-", str(folder))
    saved(f".claude/projects/{name}/{time}.jsonl", time, user(text, cwd=str(folder)), *more)


def codex(folder, time, text, home=".codex", **more):
    header = line("session_meta", cwd=str(folder), **more)
    saved(f"{home}/sessions/2026/05/04/rollout-{time}.jsonl", time, header, codex_says("user", text))


def openclaw(folder, time, text):
    header = {"type": "session", "cwd": str(folder)}
    saved(f".openclaw/agents/main/sessions/{time}.jsonl", time, header, entry("1", None, "user", text))


def openclaw_database(folder, time, text, spawned_by=None):
    path = Path.home() / ".openclaw/agents/main/agent/openclaw-agent.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    header = json.dumps({"type": "session", "cwd": str(folder)})
    compressed = zstandard.compress(json.dumps(entry("1", None, "user", text)).encode())
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript("""
            CREATE TABLE IF NOT EXISTS session_windows
                (session_id, updated_at, transcript_updated_at, spawned_by);
            CREATE TABLE IF NOT EXISTS transcript_events (session_id, seq, event_json, event_zstd);
        """)
        database.execute("INSERT INTO session_windows VALUES (?, 0, ?, ?)", (text, time * 1000, spawned_by))
        rows = [(text, 0, header, None), (text, 1, None, compressed)]
        database.executemany("INSERT INTO transcript_events VALUES (?, ?, ?, ?)", rows)
    return path


AGENTS = [claude_code, codex, openclaw, openclaw_database]


def goal(folder):
    found = transcript_for(None, folder, folder, 10)
    return found and found.goal.text


@pytest.mark.parametrize("newest", AGENTS)
def test_the_newest_of_any_agent_is_found_and_never_another_folders(folder, newest):
    for time, save in enumerate(AGENTS):
        save(folder, time, "Older.")
        save(folder / "inner", 20, "Inside.")
        save(folder.parent, 21, "Outside.")
    newest(folder, 10, "This one.")
    assert goal(folder) == "This one."


def test_a_subagents_session_and_one_with_no_full_path_are_not_taken(folder):
    codex(folder, 1, "A review.", source={"subagent": "review"})
    codex(".", 2, "Anywhere.")
    openclaw_database(folder, 3, "A task.", spawned_by="main")
    assert goal(folder) is None


def test_codex_home_and_a_link_to_the_folder_are_followed(folder, monkeypatch):
    (folder / "link").symlink_to(folder)
    codex(folder / "link", 1, "This one.", home="elsewhere")
    monkeypatch.setenv("CODEX_HOME", "~/elsewhere")
    assert goal(folder) == "This one."


def test_the_search_is_bounded_and_says_so(folder, monkeypatch, caplog):
    monkeypatch.setattr(locations, "MAX_OPENED", 3)
    for time in range(4):
        codex(folder / "other" if time else folder, time, "Old.")
    assert goal(folder) is None
    assert "only the newest 3 sessions" in caplog.text


def test_one_that_is_not_understood_is_passed_over_and_that_is_said(cli, folder):
    codex(folder, 1, "This one.")
    claude_code(folder, 2, "Newer.", *[{"type": "step"}] * 2)
    assert re.search(r"passed over: .*2\.jsonl.*\(step: 2\)", cli("consult", "--dry-run").err)
    assert "newer transcripts that could not be read: 1" in section(packet(cli), "Left out")


def test_a_damaged_database_is_passed_over(folder, caplog):
    codex(folder, 1, "This one.")
    openclaw_database(folder, 2, "Newer.").write_text("Not a database. " * 20)
    assert goal(folder) == "This one."
    assert "OpenClaw's sessions were passed over" in caplog.text
