import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import zstandard

from selfperception import InputError
from selfperception.review.transcripts import locations
from selfperception.review.transcripts.sessions import choose_transcript
from tests.review.consultation.work import section, user, write
from tests.review.transcripts.formats import codex_says, entry, line, packet


def saved(path, time, *records):
    os.utime(write(Path.home() / path, *records), (time, time))


def claude_code(folder, time, text, *more):
    name = re.sub("[^A-Za-z0-9]", "-", str(folder))
    saved(f".claude/projects/{name}/{time}.jsonl", time, user(text, cwd=str(folder)), *more)


def codex(folder, time, text, home=".codex", **more):
    header = line("session_meta", cwd=str(folder), **more)
    saved(f"{home}/sessions/2026/05/04/rollout-{time}.jsonl", time, header, codex_says("user", text))


MAIN = "agent:main:main"
STRANGERS = "agent:main:whatsapp:direct:+15550100"


def first_message(text, is_marked):
    record = entry("1", None, "user", text)
    if is_marked:
        record["message"]["__openclaw"] = {"senderIsOwner": True}
    return record


def openclaw(folder, time, text, key=MAIN, state=".openclaw", more=(), is_marked=True):
    header = {"type": "session", "cwd": str(folder)}
    sessions = Path.home() / state / "agents" / folder.name / "sessions"
    saved(sessions / f"{time}.jsonl", time, header, first_message(text, is_marked), *more)
    index = sessions / "sessions.json"
    keys = json.loads(index.read_text()) if index.exists() else {}
    if key:
        index.write_text(json.dumps(keys | {key: {"sessionId": str(time)}}))


def openclaw_database(
    folder, time, text, key=MAIN, spawned_by=None, reason="initial", more=(), is_marked=True
):
    path = Path.home() / ".openclaw/agents/main/agent/openclaw-agent.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    header = json.dumps({"type": "session", "cwd": str(folder)})
    compressed = zstandard.compress(json.dumps(first_message(text, is_marked)).encode())
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript("""
            CREATE TABLE IF NOT EXISTS session_windows
                (session_id, session_key, updated_at, transcript_updated_at, spawned_by, reason);
            CREATE TABLE IF NOT EXISTS transcript_events (session_id, seq, event_json, event_zstd);
        """)
        window = (text, key, time * 1000, spawned_by, reason)
        database.execute("INSERT INTO session_windows VALUES (?, ?, 0, ?, ?, ?)", window)
        rows = [(text, 0, header, None), (text, 1, None, compressed)]
        rows += [(text, number, json.dumps(record), None) for number, record in enumerate(more, 2)]
        database.executemany("INSERT INTO transcript_events VALUES (?, ?, ?, ?)", rows)
    return path


AGENTS = [claude_code, codex, openclaw, openclaw_database]


def goal(folder):
    found = choose_transcript(None, folder, folder, 10)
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


in_both_stores = pytest.mark.parametrize("save", [openclaw, openclaw_database])


@in_both_stores
@pytest.mark.parametrize(
    "key", [STRANGERS, "agent:main:slack:group:main", "agent:main:main:thread:7", "global", ""]
)
def test_openclaws_main_session_is_sent_and_no_newer_chat(cli, folder, save, key):
    save(folder, 1, "The owner's.")
    save(folder, 2, "My diagnosis.", key=key)
    text = packet(cli)
    assert "The owner's." in text
    assert "diagnosis" not in text
    assert "15550100" not in text
    assert "may be with other people: 1" in section(text, "Left out")


@in_both_stores
def test_with_no_main_session_the_candidates_are_listed_and_one_can_be_named(cli, folder, save):
    save(folder, 1, "From my phone.", key=STRANGERS)
    refused = cli("consult", "--dry-run")
    assert refused.status == 2
    assert refused.out == ""
    assert STRANGERS in refused.err
    assert "From my phone." in packet(cli, "--transcript", STRANGERS)


@pytest.mark.parametrize("index", ["", "[1]", '{"agent:main:main": 1}'])
def test_without_its_index_no_file_of_openclaws_is_the_owners(folder, index):
    openclaw(folder, 1, "Whose?")
    next(Path.home().rglob("sessions.json")).write_text(index)
    with pytest.raises(InputError, match=r"1\.jsonl \(it has no session key\)"):
        goal(folder)


def test_the_main_key_that_the_database_names_is_used(folder):
    openclaw_database(folder, 1, "This one.", key="agent:main:home")
    path = openclaw_database(folder, 2, "Another.")
    with closing(sqlite3.connect(path)) as database:
        database.executescript("CREATE TABLE session_key_contract AS SELECT 'home' AS main_key")
    assert goal(folder) == "This one."


def marked(**about):
    return {"type": "message", "message": {"role": "user", "content": "Hi.", "__openclaw": about}}


def named_in_text(sender):
    text = f'Conversation info (untrusted metadata):\n```json\n{{\n  "sender_id": "{sender}"\n}}\n```\nHi.'
    return {"type": "message", "message": {"role": "user", "content": text}}


@in_both_stores
@pytest.mark.parametrize(
    "messages",
    [
        [marked(senderId="7", senderIsOwner=False)],
        [named_in_text("7")],
        [named_in_text("7"), named_in_text("8")],
        [marked(senderId="7", senderIsOwner=True), marked(senderId="8")],
        [named_in_text("8"), marked(senderId="7", senderIsOwner=True)],
    ],
)
def test_a_main_session_that_others_wrote_in_is_refused(folder, save, messages):
    save(folder, 1, "Shared.", more=messages)
    with pytest.raises(InputError, match="others may have written in it"):
        goal(folder)


@in_both_stores
@pytest.mark.parametrize("after_an_upgrade", [[], [marked(senderId="7", senderIsOwner=True)]])
def test_a_main_session_that_records_no_senders_is_sent_only_if_named(cli, folder, save, after_an_upgrade):
    save(folder, 1, "My diagnosis.", more=after_an_upgrade, is_marked=False)
    refused = cli("consult", "--dry-run")
    assert refused.out == ""
    assert "others may have written in it" in refused.err
    assert "My diagnosis." in packet(cli, "--transcript", MAIN)


def test_the_owner_is_known_in_messages_from_before_they_were_marked(folder):
    openclaw(folder, 1, "This one.", more=[named_in_text("7"), marked(senderId="7", senderIsOwner=True)])
    assert goal(folder) == "This one."


def test_the_owners_devices_and_a_heartbeat_are_not_other_people(folder):
    devices = [marked(senderId=sender, senderIsOwner=True) for sender in ("7", "8")]
    openclaw(folder, 1, "This one.", more=[*devices, marked(senderIsOwner=False)])
    assert goal(folder) == "This one."


@pytest.mark.parametrize(
    ("settings", "found"),
    [
        ({"OPENCLAW_PROFILE": "work"}, ".openclaw-work"),
        ({"OPENCLAW_PROFILE": "Default"}, ".openclaw"),
        ({"OPENCLAW_PROFILE": "unmade"}, ".openclaw"),
        ({"OPENCLAW_PROFILE": "work", "OPENCLAW_STATE_DIR": "~/state"}, "state"),
        ({"OPENCLAW_PROFILE": "work", "OPENCLAW_HOME": "~/service"}, "service/.openclaw-work"),
    ],
)
def test_openclaws_settings_say_where_its_sessions_are(folder, monkeypatch, settings, found):
    for state in (".openclaw", ".openclaw-work", "state", "service/.openclaw-work"):
        openclaw(folder, 1, state, state=state)
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert goal(folder) == found


def test_what_openclaw_compacted_into_another_transcript_is_named(cli, folder):
    openclaw_database(folder, 1, "Go on.", reason="compaction")
    assert "the session's earlier part" in section(packet(cli), "Left out")
