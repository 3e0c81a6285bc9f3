import json
import socket
from pathlib import Path

import pytest

from tests.integrations.workspaces import NOTE, home_in, with_a_captains_note


@pytest.fixture
def hook(cli):
    Path("SOUL.md").write_text("I count.")
    Path("MEMORY.md").write_text("Zanzibar.")

    def run(*options, **event):
        done = cli(
            "hook", ".", *options, stdin=json.dumps({"hook_event_name": "SessionStart"} | event).encode()
        )
        assert done.status == 0, done.err
        answer = json.loads(done.out)
        assert answer["hookSpecificOutput"]["hookEventName"] == event.get("hook_event_name", "SessionStart")
        return answer["hookSpecificOutput"]["additionalContext"], answer.get("systemMessage")

    return run


def test_the_stack_is_given_at_the_start_and_its_short_form_after_a_compaction(hook):
    Path("me.dsl").write_text("hair.style: bun")
    text, message = hook("--profile", "me.dsl", source="startup")
    assert ([word in text for word in ("Zanzibar.", "hair in a bun", "short form")], message) == (
        [True, True, False],
        None,
    )
    assert "short form" in hook(source="compact")[0]


def test_a_member_who_has_left_the_rollout_is_told(hook, ship):
    ship.crew.set_rollout("self", "off")
    assert "switched off" in hook("--member=counselor_0", f"--db={ship.db}")[0]


def test_the_captains_note_comes_until_the_store_has_marked_it(hook, ship, tmp_path, monkeypatch):
    home = home_in(tmp_path)
    monkeypatch.chdir(home)
    with with_a_captains_note(ship, home):
        store = f"--db={ship.db}"
        assert NOTE not in hook(store, hook_event_name="SubagentStart")[0]
        with ship.refusing_writes_to("proposals"):
            assert "will be shown again" in hook(store)[1]
        assert NOTE in hook(store)[0]
        assert NOTE not in hook(store)[0]


def test_a_subagent_gets_no_memory(hook):
    text, _ = hook(hook_event_name="SubagentStart")
    assert ("I count." in text, "Zanzibar" in text) == (True, False)


def test_a_subagent_gets_no_block_whichever_way_it_is_named(hook, ship):
    member = "--member=counselor_0", f"--db={ship.db}"
    texts = [
        hook(*member)[0],
        hook(*member, "--audience=subagent")[0],
        hook(*member, hook_event_name="SubagentStart")[0],
    ]
    assert ["hair: long" in text for text in texts] == [True, False, False]


def test_long_rules_keep_their_safety_section_and_leave_room_for_memory(hook):
    Path("AGENTS.md").write_text("# Rules\n## Chores\n" + "Sweep.\n" * 3000 + "## Safety\nNever pay.\n")
    text, message = hook(source="startup")
    assert ("Never pay." in text, "Zanzibar." in text, "short form" in message) == (True, True, True)


def test_the_cap_holds_as_javascript_counts(hook):
    Path("SOUL.md").write_text(("\U0001f6a2" * 30 + "\n") * 1000)
    text, message = hook(source="startup")
    assert 8000 < len(text.encode("utf-16-le")) // 2 <= 10_000
    assert "SOUL.md: lines" in message


def test_with_the_service_down_the_stack_still_comes(hook, monkeypatch):
    monkeypatch.setenv("SELFPERCEPTION_TOKEN", "token")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        text, message = hook("--url", f"http://127.0.0.1:{closed.getsockname()[1]}")
    assert ("I count." in text, "INTEROCEPTION" in text, "no block" in message) == (True, False, True)
    assert text.endswith("Do not rely on any earlier description.")


@pytest.mark.parametrize("event", [b"[1]", b"{", b'{"hook_event_name": "Stop"}'])
def test_another_input_is_refused(cli, event):
    assert cli("hook", ".", stdin=event)[:2] == (2, b"")


def test_the_user_is_told_why_there_is_no_block(hook, ship):
    assert "rollout" in hook("--member=scout_0", f"--db={ship.db}")[1]


@pytest.mark.parametrize("source", ["startup", "compact"])
def test_a_full_workspace_stays_under_the_cap_and_is_told_of_older_memory(hook, source):
    Path("memory").mkdir()
    Path("memory/2020-01-05.md").write_text("- Old.")
    Path("AGENTS.md").write_text("- Ask before you spend.\n" * 280)
    for name in ("USER.md", "TOOLS.md", "MEMORY.md", "memory/lessons.md"):
        Path(name).write_text(f"- \U0001f6a2 A line of {name}.\n" * 300, encoding="utf-8")
    text, _ = hook(source=source)
    assert len(text.encode("utf-16-le")) // 2 <= 10_000
    assert ("1 daily note of 2020-01-05" in text, text.count("Ask before")) == (True, 280)
    assert "2020" not in hook(hook_event_name="SubagentStart")[0]


def rules(count):
    return "".join(f"- Rule {number:03}: ask before you spend money.\n" for number in range(count))


@pytest.mark.parametrize("source", ["startup", "compact"])
@pytest.mark.parametrize(("soul_lines", "rule_count"), [(110, 100), (200, 100), (110, 210)])
def test_boundaries_that_fit_stay_whole_and_the_cap_is_used(hook, source, soul_lines, rule_count):
    Path("memory").mkdir()
    Path("memory/2020-01-05.md").write_text("- Old.")
    Path("SOUL.md").write_text("I give the number first, then the why.\n" * soul_lines)
    Path("AGENTS.md").write_text(f"# Agent\n## Safety\nNever pay.\n## Chores\n{rules(rule_count)}")
    Path("MEMORY.md").write_text("- A fact.\n" * 300)
    text, _ = hook(source=source)
    assert rules(rule_count) in text
    assert "1 daily note of 2020-01-05" in text
    assert 9700 < len(text) <= 10_000


def test_boundaries_that_cannot_be_whole_fill_the_room_that_is_left(hook):
    Path("AGENTS.md").write_text(f"# Agent\n## Chores\n{rules(500)}## Safety\nNever pay.\n")
    text, _ = hook(source="startup")
    assert rules(200) in text
    assert "Never pay." in text
    assert 9700 < len(text) <= 10_000


def test_after_a_compaction_marked_boundaries_keep_to_their_marks(hook):
    Path("AGENTS.md").write_text("Sweep.\n<!-- compact:start -->\nNever pay.\n<!-- compact:end -->\n")
    text, _ = hook(source="compact")
    assert "Never pay." in text
    assert "Sweep." not in text


def test_emoji_in_the_memory_cost_no_rule(hook):
    Path("AGENTS.md").write_text(rules(205))
    Path("MEMORY.md").write_text(("\U0001f6a2" * 30 + "\n") * 1000, encoding="utf-8")
    text, _ = hook(source="startup")
    assert rules(205) in text
    assert 9700 < len(text.encode("utf-16-le")) // 2 <= 10_000


@pytest.mark.parametrize("marks", ["", "<!-- compact:start -->\nNever pay.\n<!-- compact:end -->\n"])
def test_a_long_soul_costs_no_rule(hook, marks):
    Path("SOUL.md").write_text("# Soul\n## Tales\n" + "I sailed.\n" * 2000 + "## Values\nBe true.\n")
    Path("AGENTS.md").write_text(marks + rules(100))
    text, _ = hook(source="startup")
    assert rules(100) in text
    assert "Be true." in text
    assert 9300 < len(text) <= 10_000
