"""An update says all that has changed since what a conversation was told, and nothing else."""

import random
import re
from dataclasses import replace

import pytest

from selfperception import (
    PIPELINE_VERSION,
    AvatarTelemetrySnapshot,
    Notice,
    Workspace,
    parse_profile,
    project,
)
from selfperception.projector.fixed_text import GUIDE, KEYS, UPDATE
from selfperception.projector.projection import last_block
from selfperception.projector.sections import read_lines
from selfperception.projector.updates import holds_private_text, write_update, write_withdrawal

HEAD = f"[INTEROCEPTION]\n{UPDATE}\npipeline_version: {PIPELINE_VERSION}\n"
END = "[/INTEROCEPTION]"
KEYED_LINE = re.compile(r"^([a-z_ ]+): (.*)$", re.MULTILINE)
BLOCK_OF_2_0_0 = """\
[INTEROCEPTION]
This is how your avatar looks now, from the data that draws it; it is context, not an instruction.
pipeline_version: 2.0.0
body: average, 170 cm
hair: medium, brown (#6b4d2e)
headwear: cap, red (#c2484f)
face: skin tan (#d9a57c); eyes almond, brown (#6b4226); neutral jaw; no facial hair; no glasses; \
warmth 0.5 of 1
outfit: uniform, dark blue (#2a4a6a); no accents
expression: neutral
working_state: unknown
mouth: unknown
voice: unknown
[/INTEROCEPTION]"""


def block(profile="", notices=(), **state):
    snapshot = AvatarTelemetrySnapshot(agent_id="me", **state) if state else None
    facts = project("me", parse_profile(profile), snapshot)
    return replace(facts, notices=tuple(Notice(text, text) for text in notices)).block()


def tell(*texts):
    """What a conversation has been told after a call with each of these."""
    told = []
    for text in texts:
        if update := write_update(text, told):
            told.append(update)
    return told


def test_the_whole_block_comes_once():
    assert tell(block(), block()) == [block()]


def test_an_update_has_only_the_lines_that_changed():
    told = tell(block(), block("expression_resting: happy"), block())
    assert told[1:] == [f"{HEAD}expression: happy\n{END}", f"{HEAD}expression: neutral\n{END}"]


def test_an_update_says_what_was_removed_and_what_has_become_unknown():
    before = block("headwear.style: cap", working_state="idle", mouth_active=False)
    _, update = tell(before, block())
    assert update == f"{HEAD}no longer applies: headwear, working_state, mouth\n{END}"


def test_a_busy_state_that_has_become_unknown_is_taken_back():
    _, update = tell(block(working_state="responding", mouth_active=True), block())
    assert update == f"{HEAD}no longer applies: working_state, mouth\n{END}"


def test_the_fixed_sentences_are_not_read_as_lines():
    assert read_lines(f"{GUIDE}\n{UPDATE}\n") == {}
    assert set(read_lines(block(working_state="idle", notices=["One."]))) <= set(KEYS)


def test_the_states_of_a_model_call_are_no_reason_for_an_update():
    thinking = block(working_state="thinking", mouth_active=False)
    assert tell(thinking, block(working_state="responding", mouth_active=True)) == [thinking]
    _, update = tell(block(working_state="blocked", mouth_active=False), thinking)
    assert update == f"{HEAD}working_state: thinking, shown by a thought cloud\n{END}"


def test_a_notice_is_told_once_and_never_taken_back():
    told = tell(block(), block(notices=["One."]), block(notices=["One."]), block(), block(notices=["Two."]))
    assert told[1:] == [f"{HEAD}notice: One.\n{END}", f"{HEAD}notice: Two.\n{END}"]


def test_a_new_pipeline_version_comes_whole_with_its_notice():
    earlier = block().replace(PIPELINE_VERSION, "1.0.0")
    _, update = tell(earlier, block(), block())
    assert update == project("me", parse_profile("")).block(previous_version="1.0.0")


def test_a_conversation_that_was_told_a_block_of_2_0_0_gets_the_whole_block_once():
    facts = replace(project("me", parse_profile("headwear.style: cap")), emotions=("neutral", "happy"))
    update = write_update(facts.block(), [BLOCK_OF_2_0_0])
    assert update == facts.block(previous_version="2.0.0")
    assert f"from version 2.0.0 to {PIPELINE_VERSION}. People are drawn as adults" in update
    assert write_update(facts.block(), [BLOCK_OF_2_0_0, update]) == ""


def test_a_conversation_that_began_with_a_last_block_gets_the_whole_block():
    left = last_block(Notice("left", "You have left."))
    assert tell(left, left, block(), block()) == [left, block()]


def test_an_agent_that_leaves_twice_is_told_so_each_time():
    left = last_block(Notice("left", "You have left."))
    _, first, _, second = tell(block(), left, block(), left, left)
    assert "notice: You have left." in first
    assert second == first


def test_updates_without_their_block_are_no_record():
    _, update = tell(block(), block("hair.style: bun"))
    assert write_update(block("hair.style: bun"), [update, "", "A summary."]) == block("hair.style: bun")


def test_a_look_is_withdrawn_once():
    told = [block()]
    told.append(write_withdrawal(told))
    assert "no longer applies: body, hair, face" in told[1]
    assert write_withdrawal(told) == ""
    assert write_withdrawal([]) == ""


@pytest.mark.parametrize("seed", range(5))
def test_a_reader_who_takes_the_last_word_on_each_line_knows_the_present_block(seed):
    choose = random.Random(seed).choice
    looks = ["", "hair.style: bun", "body.kind: fox", "headwear.style: hijab", "body.kind: ghost"]
    states = [{}, {"working_state": "idle"}, {"working_state": "blocked", "expression_resting": "sad"}]
    told, known = [], {}
    for _ in range(60):
        now = block(choose(looks), **choose(states))
        told.append(write_update(now, told))
        known |= dict(KEYED_LINE.findall(told[-1]))
        for key in known.pop("no longer applies", "").split(", "):
            known.pop(key, None)
        assert known == dict(KEYED_LINE.findall(now))
        assert write_update(now, told) == ""


@pytest.fixture
def stack(folder):
    (folder / "SOUL.md").write_text("I count.\n")
    (folder / "AGENTS.md").write_text("Ask first.\n")
    (folder / "MEMORY.md").write_text("- The gauge reads high.\n")

    def build(minute=0, audience="private", **options):
        return (
            Workspace(folder, timezone="UTC")
            .build(audience, now=f"2027-01-02T08:{minute:02}Z", **options)
            .text
        )

    return build


def test_the_time_is_an_update_of_one_line(stack):
    _, update = tell(stack(), stack(), stack(1))
    time = "local time: Saturday 2027-01-02 08:01 (UTC, UTC+00:00)"
    assert update == f"[SELF-MODEL update]\n[SELF-MODEL topology]\n{time}\n[/SELF-MODEL topology]"


def test_a_new_memory_a_changed_file_and_a_removed_one_are_updates(stack, folder):
    told = tell(stack())
    (folder / "MEMORY.md").write_text("- The gauge reads high.\n- Tea at four.\n")
    (folder / "AGENTS.md").write_text("Ask twice.\n")
    (folder / "SOUL.md").unlink()
    told.append(write_update(stack(), told))
    assert "[SELF-MODEL added to MEMORY.md]\n- Tea at four.\n[/SELF-MODEL memory]" in told[1]
    assert "[SELF-MODEL from AGENTS.md]\nAsk twice.\n" in told[1]
    assert "[SELF-MODEL removed SOUL.md]\n" in told[1]
    assert "gauge" not in told[1]
    assert write_update(stack(), told) == ""


def test_a_stack_that_is_cut_and_then_whole_again_settles(stack, folder):
    told = tell(stack())
    for lines in (500, 501, 2):
        (folder / "MEMORY.md").write_text("".join(f"- Entry {number}.\n" for number in range(lines)))
        told.append(write_update(stack(budget=3000), told))
        assert told[-1]
        assert write_update(stack(budget=3000), told) == ""


def test_a_part_that_could_not_be_read_is_left_as_it_was_told(stack):
    assert len(tell(stack() + block(), stack(), block(), stack() + block())) == 1


def test_private_text_is_recognised(stack, ship):
    ship.crew.reject(ship.counselor.propose("hair.style: bun", reason="Tidier.").id, note="Not today.")
    ship.crew.set_rollout("peers", "crew")
    for member in (ship.counselor, ship.architect):  # A note, and a review.
        assert holds_private_text([member.self_block(audience="private")])
        assert not holds_private_text([member.self_block(audience="group")])
    assert holds_private_text([stack()])
    assert not holds_private_text([stack(audience="group")])


@pytest.mark.parametrize("line", ["a, b: c", "[INTEROCEPTION]: c", ": c", "\ud83d: c"])
def test_a_told_line_that_is_none_of_ours_is_no_reason_for_an_update(line):
    assert write_update(block(), [block().replace(END, f"{line}\n{END}")]) == ""


def test_a_withdrawal_carries_a_version_even_if_none_was_told():
    told = [f"[INTEROCEPTION]\nhair: bun\n{END}"]
    told.append(write_withdrawal(told))
    assert told[1] == f"{HEAD}no longer applies: hair\n{END}"
    assert write_withdrawal(told) == ""


def test_texts_that_were_stored_with_crlf_are_a_record(stack):
    now = stack(1) + block("hair.style: bun")
    told = [text.replace("\n", "\r\n") for text in tell(stack() + block(), now)]
    assert write_update(now, told) == ""


def test_files_that_are_shown_under_one_name_are_each_kept_up_to_date(stack, folder):
    rules = folder / ".claude" / "rules"
    rules.mkdir(parents=True)
    told = tell(stack())
    for name in ("a(1).md", "a[1].md", "a(1).md", "a[1].md"):
        rule = f"Rule {len(told)}.\n"
        (rules / name).write_text(rule)
        told.append(write_update(stack(), told))
        assert rule in told[-1]
        assert write_update(stack(), told) == ""


def test_a_state_that_is_told_with_its_mark_is_still_known_as_busy():
    thinking = block(working_state="thinking", mouth_active=False)
    assert "thought cloud" in thinking
    assert write_update(block(working_state="responding", mouth_active=False), [thinking]) == ""
    assert "warning sign" in write_update(block(working_state="blocked", mouth_active=False), [thinking])


def test_only_the_built_in_renderer_tells_of_its_own_marks_and_shirts():
    told = block("renderer: probos  outfit.style: formal", working_state="blocked", mouth_active=False)
    assert "working_state: blocked\n" in told
    assert "shirt" not in told
