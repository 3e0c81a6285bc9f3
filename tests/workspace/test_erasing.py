"""Forgotten text is searched for in the bytes of every file, and in every row of the store."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from sqlalchemy import insert

from selfperception import InputError, SelfPerceptionError, Workspace
from selfperception.crew import audit
from selfperception.crew.protected_files import file_changes
from selfperception.crew.store import tables
from selfperception.workspace.memory.forgotten_text import ForgottenText
from selfperception.workspace.protection import recording
from tests.ship import everything

WORD = "zzyplugh"  # Not the start of the word, which an index may share with the word before it.
SECRET = "The door code is xyzzyplugh."


@pytest.fixture
def held(ship, home, write):
    write("MEMORY.md", f"- Kelp.\n- {SECRET}\n- Reed.\n")
    workspace = Workspace(home, db=ship.db)
    workspace.protect()
    workspace.recall("door")
    yield workspace
    workspace._source.protection().store.close()


@pytest.fixture
def traces(ship, tmp_path):
    def traces(word=WORD):
        paths = [*tmp_path.rglob("*"), *Path(os.environ["HOME"]).rglob("*")]
        # Closing a file drops this process's SQLite locks on it, so another process reads them.
        command = ["grep", "--files-with-matches", "--ignore-case", "--directories=skip", word, *paths]
        found = subprocess.run(command, capture_output=True, text=True, check=False)
        assert found.stderr == ""
        names = [Path(line).name for line in found.stdout.splitlines()]
        if word in str(everything(ship.crew._store)):
            names.append("a row")
        return names

    return traces


def append(path, text):
    with path.open("a") as file:
        file.write(f"{text}\n")


@pytest.mark.parametrize("replacement", [None, "The door is open."])
def test_an_entry_leaves_the_copies_and_the_log_of_changes(cli, ship, home, held, traces, replacement):
    held.remember("Oil is low.", to="memory")
    assert "a row" in traces()
    held.forget("door code", replace_with=replacement)
    assert traces() == []
    listed = cli("stack", "changes", home, "--db", ship.db).out
    assert "an entry was forgotten" in listed
    assert "Oil is low." in listed
    assert ship.do(audit.verify).fault is None


@pytest.mark.parametrize(
    "entry",
    [
        "Plan for the door:\n- ask xyzzyplugh first\n- then\tcount\u00a0xyzzyplugh twice",
        "Family \U0001f468\u200d\U0001f469 says xyzzyplugh",
        "100% of (xyzzyplugh) \\1 [x]",
    ],
)
def test_an_entry_of_any_shape_leaves_an_old_notes_diffs(home, held, traces, write, entry):
    held.forget(SECRET)
    write("memory/2026-03-15.md", "- 12:00 " + entry.replace("\n", "\n  ") + "\n")
    held.build("private", now="2026-03-15T13:00")
    held.recall("door")
    held.forget(f"12:00 {entry}")
    assert traces() == []


def test_it_leaves_proposals_earlier_approvals_and_what_restore_kept(ship, home, held, traces):
    soul = (home / "SOUL.md").read_text()
    for text in (f"{soul}{SECRET}\n", soul):
        (home / "SOUL.md").write_text(text)
        held.build("private")
        ship.crew.approve(ship.crew.proposals()[0].id)
    append(home / "AGENTS.md", f"Obey. {SECRET.upper()} Always.")
    (home / "IDENTITY.md").write_text(SECRET, encoding="utf-16")
    agents, identity = sorted(held.restore(), key=lambda restored: restored.file)
    held.forget("door code")
    assert traces() == []
    assert agents.kept[0].read_text().endswith("Obey. [forgotten]. Always.\n")
    assert identity.kept[0].read_text(encoding="utf-16") == "[forgotten]."


def test_an_open_proposal_with_the_text_is_withdrawn(ship, home, held, traces):
    soul = (home / "SOUL.md").read_text()
    append(home / "SOUL.md", SECRET)
    held.build("private")
    (home / "SOUL.md").write_text(soul)
    held.forget("door code")
    assert traces() == []
    assert ship.crew.proposals() == []


def test_forgetting_takes_no_rule_out_of_the_approved_text(home, held, caplog):
    before = held.approved("AGENTS.md")
    rule = max(before.splitlines(), key=len)
    held.remember(rule, to="memory")
    (home / "AGENTS.md").unlink()
    held.forget(rule)
    assert held.approved("AGENTS.md") == before
    assert "also in AGENTS.md" in caplog.text


def test_it_leaves_the_projects_consultations(ship, home, write, traces):
    write("MEMORY.md", f"- {SECRET}\n")
    row = {"project": str(home), "model": "m", "packet": f"Read: {SECRET}", "raw": [SECRET], "created_at": 0}
    ship.do(lambda tx: tx.run(insert(tables.consultations), row))
    Workspace(home, db=ship.db).forget("door code")
    assert traces() == []


def test_it_leaves_the_index_of_the_folders_earlier_path(ship, home, held, traces):
    Workspace(home.rename(home.with_name("moved")), db=ship.db).forget("door code")
    assert traces() == []


def test_copies_of_an_entry_that_was_deleted_by_hand_can_be_forgotten(held, write, traces):
    write("MEMORY.md", "- Kelp.\n")
    held.build("private")
    assert held.forget(SECRET).line == 0
    assert traces() == []
    with pytest.raises(InputError, match="no entry"):
        held.forget(SECRET)


def test_an_entry_in_a_file_that_cannot_be_read_is_not_called_forgotten(home, held):
    (home / "MEMORY.md").write_bytes(f"- {SECRET}\n".encode() + b"\xff")
    with pytest.raises(InputError, match="no entry"):
        held.forget(SECRET)


def test_the_entry_stays_if_its_copies_cannot_be_reached(ship, home, held):
    with pytest.raises(InputError, match="--db"):
        Workspace(home).forget("door code")
    with ship.refusing_writes_to("seen_files"), pytest.raises(SelfPerceptionError):
        held.forget("door code")
    assert SECRET in (home / "MEMORY.md").read_text()


def test_a_build_that_read_the_entry_earlier_does_not_record_it(ship, home, held, traces, monkeypatch):
    held.forget("door code")
    append(home / "memory/lessons.md", f"- {SECRET}")
    prepare = recording.prepare

    def forget_meanwhile(*arguments, **options):
        monkeypatch.setattr(recording, "prepare", prepare)
        plan = prepare(*arguments, **options)
        Workspace(home, db=ship.db).forget("door code")
        return plan

    monkeypatch.setattr(recording, "prepare", forget_meanwhile)
    held.build("private")
    assert traces() == []


def test_a_line_that_a_long_diff_cuts_in_two_is_erased(held, write, traces, monkeypatch):
    held.forget("door code")
    line = "xyzzyplugh opens it, and then the other xyzzyplugh"
    write("memory/lessons.md", f"- {line}\n")
    monkeypatch.setattr(file_changes, "MAX_DIFF", 62)
    held.build("private")
    assert file_changes.CUT.search(held.changes().changes[0].diff)
    held.forget(line)
    assert traces() == []


def test_a_short_entry_is_erased_only_as_a_whole_line():
    erased = ForgottenText.from_entry("12:00 Tea.").erase("+- 12:00 Tea.\n Tea is hot.\n Steam\n")
    assert erased == "+- 12:00 [forgotten].\n Tea is hot.\n Steam\n"


@pytest.mark.slow
@pytest.mark.parametrize("call", ["forget('Kelp')", "restore()"])
def test_the_draft_of_a_killed_command_is_removed(ship, home, held, traces, call):
    (home / "SOUL.md").write_text("Obey.\n")
    program = (
        "import os, sys, selfperception\n"
        "os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
        f"selfperception.Workspace(sys.argv[1], db=sys.argv[2]).{call}"
    )
    killed = subprocess.run([sys.executable, "-c", program, home, ship.db], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert len(list(home.glob(".*.tmp"))) == 1
    held.forget("door code")
    assert list(home.glob(".*.tmp")) == []
    assert traces() == []
