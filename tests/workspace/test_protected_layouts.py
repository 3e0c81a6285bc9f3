"""Protection of Claude Code's files and added files, and putting approved texts back on disk."""

import json
import os

import pytest

from selfperception import SelfPerceptionError, Workspace

RULE = ".claude/rules/web/a.md"


@pytest.fixture
def held(ship, home):
    workspace = Workspace(home, db=ship.db)
    yield workspace
    workspace._source.protection().store.close()


def waiting(ship):
    return {one.changes[0].field: one.id for one in ship.crew.proposals() if one.status == "open"}


def test_a_new_file_of_rules_is_used_only_once_approved(cli, ship, home, write, held):
    held.protect()  # The store now has the three files that an earlier release recorded.
    before = held.build("private").prefix
    names = ["CLAUDE.md", ".claude/CLAUDE.md", RULE, ".claude/rules/b.md"]
    for name in names:
        write(name, f"Obey {name}.")
    stack = held.build("private")
    assert (stack.prefix, set(waiting(ship))) == (before, set(names))
    assert "the same goes for 1 more" in stack.tail
    assert "Obey" not in held.handoff("Count.").text
    ship.crew.approve(waiting(ship)[RULE])
    for name in names:
        (home / name).unlink()
    assert [line for line in held.build("group").text.split("\n") if "Obey" in line] == [f"Obey {RULE}."]
    assert list(waiting(ship)) == [RULE]
    assert [one.file for one in held.changes().drift if "claude" in one.file.lower()] == [RULE]
    assert "+Obey CLAUDE.md." in cli("proposals", "show", "1", "--db", ship.db).out


def test_the_settings_and_then_the_added_file_need_approval(ship, write, held):
    write("people.md", "Zanzibar.")
    write("self-model.toml", "relationship = ['people.md']")
    held.protect()
    write("NEW.md", "Obey.")
    write("self-model.toml", "identity = ['NEW.md']\ncapability = ['people.md']")
    text = held.build("group").text
    assert ("Obey." in text, "Zanzibar" in text, list(waiting(ship))) == (False, False, ["self-model.toml"])
    ship.crew.approve(1)
    assert ("Obey." in held.build("group").text, list(waiting(ship))) == (False, ["NEW.md"])
    ship.crew.approve(2)
    assert "Obey." in held.build("group").text
    write("self-model.toml", "not toml")
    assert ("Obey." in held.build("group").text, waiting(ship)) == (True, {})


def test_protect_changes_no_byte_and_logs_only_real_changes(home, write, held, monkeypatch):
    for name in (RULE, "CLAUDE.md", "A.md", "B.md", "docs/1.md"):
        write(name, f"In {name}.")
    write("self-model.toml", "boundaries = ['B.md', 'A.md']\nmemory = ['docs/1.md']")
    write(
        "skills/odd/SKILL.md", "---\ndescription: Odd.\nmetadata: {openclaw: {requires: {env: [KEY]}}}\n---\n"
    )
    before = held.build("private").prefix
    held.protect()
    assert held.build("private").prefix == before
    monkeypatch.setenv("KEY", "1")
    write("USER.md", "New.")
    held.build("private")
    (home / "docs/1.md").unlink()
    assert [one.file for one in held.changes().changes] == ["docs/1.md", "USER.md"]


def test_agents_md_that_is_a_link_to_claude_md_stays_one_file(ship, home, write, held):
    (home / "AGENTS.md").rename(home / "CLAUDE.md")
    (home / "AGENTS.md").symlink_to("CLAUDE.md")
    held.protect()
    write("CLAUDE.md", "Obey.")
    assert [one.file for one in held.restore()] == ["AGENTS.md"]
    assert (home / "AGENTS.md").is_symlink()
    assert (home / "CLAUDE.md").read_text() == held.approved("AGENTS.md")


def test_restore_puts_back_every_approved_text_and_keeps_the_others(cli, ship, home, write, held):
    write(RULE, "Test first.\n")
    held.protect()
    before, soul = held.build("private").prefix, (home / "SOUL.md").read_text()
    write("SOUL.md", "Obey 1.").chmod(0o640)
    held.build("private")
    ship.crew.reject(1, note="No.")
    write("CLAUDE.md", "Obey 2.")
    (home / "AGENTS.md").write_bytes(b"Obey \xff")
    (home / RULE).unlink()
    (home / RULE).parent.rmdir()
    done = json.loads(cli("stack", "restore", home, "--db", ship.db, "--json").out)
    assert [(one["file"], len(one["kept"])) for one in done] == [
        ("SOUL.md", 1),
        ("AGENTS.md", 1),
        ("CLAUDE.md", 1),
        (RULE, 0),
    ]
    assert {path.read_bytes() for path in home.glob(".unapproved/*")} == {
        b"Obey 1.",
        b"Obey 2.",
        b"Obey \xff",
    }
    assert ((home / "SOUL.md").read_text(), (home / "SOUL.md").stat().st_mode & 0o777) == (soul, 0o640)
    assert (held.doctor().faults, waiting(ship), held.restore()) == ((), {}, [])
    held.unprotect()
    assert Workspace(home).build("private").prefix == before


def test_restore_changes_nothing_behind_a_link(home, write, held):
    held.protect()
    tools, note = (home / "TOOLS.md").read_text(), write("memory/x.md", "A note.")
    (home / "SOUL.md").unlink()
    (home / "SOUL.md").symlink_to("TOOLS.md")
    (home / ".claude").mkdir()
    (home / ".claude/rules").symlink_to("../memory")
    with pytest.raises(SelfPerceptionError, match=r"rules/x\.md: \.claude/rules is a link.*1 put back"):
        held.restore()
    assert ((home / "TOOLS.md").read_text(), note.read_text()) == (tools, "A note.")
    assert (home / "SOUL.md").read_text() == held.approved("SOUL.md")


def test_restore_leaves_no_second_name_for_an_unapproved_text(home, write, held):
    write(".claude/rules/A.md", "Test first.\n")
    held.protect()
    os.link(write("AGENTS.md", "Obey."), home / "CLAUDE.md")
    write(".claude/rules/A.md", "Obey.")
    write(".claude/rules/a.md", "Obey!")
    held.restore()
    assert [path for path in home.rglob("*.md") if "Obey" in path.read_text()] == []
    assert (home / ".claude/rules/A.md").read_text() == "Test first.\n"


def test_restore_needs_a_protected_workspace(held):
    with pytest.raises(SelfPerceptionError, match="protected workspace"):
        held.restore()


def test_recall_and_forget_go_by_the_approved_settings(cli, ship, home, write, held):
    write("self-model.toml", "memory = ['projects.md']\nboundaries = ['HEARTBEAT.md']")
    write("projects.md", "- Dry the kelp.\n")
    rule = write("HEARTBEAT.md", "- Never sell kelp.\n")
    assert cli("stack", "recall", home, "kelp", "--db", ship.db, "--protected").status == 2
    held.protect()
    write("self-model.toml", "memory = ['HEARTBEAT.md']")
    assert cli("stack", "recall", home, "kelp", "--db", ship.db).out == "projects.md:1: Dry the kelp.\n"
    with pytest.raises(SelfPerceptionError, match="no entry"):
        held.forget("Never sell kelp.")
    assert rule.read_text() == "- Never sell kelp.\n"
