"""The work that a turn does, counted and not timed."""

import threading

import pytest
from sqlalchemy import event

from selfperception import AppearanceProfile, Crew
from selfperception.crew.live import reporter
from selfperception.handles import threads
from selfperception.projector import updates


@pytest.fixture
def crew(monkeypatch):
    """Its reports are stored only when something waits for them."""
    monkeypatch.setattr(reporter, "GATHER_SECONDS", 600)
    monkeypatch.setattr(reporter, "QUICK_SECONDS", 30)
    with Crew.open(":memory:") as crew:
        crew.set_rollout("self", "crew")
        crew.set_rollout("emotions", "crew")
        crew.add("troi", role="agent", profile=AppearanceProfile(allowed_emotions=["happy", "sad"]))
        runtime = crew.runtime()
        runtime.report("troi", "idle")
        assert runtime.flush(30)
        yield crew


@pytest.fixture
def writes(crew):
    begun = []

    @event.listens_for(crew._store.connections.engine, "before_cursor_execute")
    def note(connection, cursor, statement, *rest):
        if statement == "BEGIN IMMEDIATE":
            begun.append(statement)

    return begun


def test_a_reported_turn_waits_only_for_the_write_of_its_end(crew, writes):
    with crew.member("troi").turn(report=True) as block:
        assert "working_state: responding" in block
        assert len(writes) == 0
    assert len(writes) == 1


def test_reports_that_come_together_share_a_write(crew, writes):
    runtime = crew.runtime()
    for state in ["thinking", "responding", "blocked"] * 5:
        runtime.report("troi", state)
    assert crew.member("troi").projection().working_state == "blocked"
    assert len(writes) == 1


def test_a_report_is_stored_though_nothing_waits_for_it(crew, monkeypatch):
    monkeypatch.setattr(reporter, "GATHER_SECONDS", 0.01)
    runtime = crew.runtime()
    sent = threading.Event()
    event.listen(crew._store.connections.engine, "commit", lambda connection: sent.set())
    runtime.report("troi", "working")
    assert sent.wait(10)


@pytest.mark.parametrize("conversation", [None, "room"])
@pytest.mark.parametrize("intent", [None, "sad", " SAD", "angry", "nonsense"])
@pytest.mark.parametrize("expression", [None, "concerned", "pose2"])
def test_a_block_is_the_same_before_and_after_its_state_is_stored(crew, conversation, intent, expression):
    runtime = crew.runtime()
    me = crew.member("troi")
    runtime.report("troi", "idle", conversation=conversation, intent="happy")
    assert runtime.flush(30)
    runtime.report(
        "troi", "working", conversation=conversation, mouth_active=True, intent=intent, expression=expression
    )
    before = me.self_block(conversation=conversation)
    assert runtime.flush(30)
    assert "working_state: working" in before
    assert me.self_block(conversation=conversation) == before


def test_an_unsent_state_reaches_no_other_member_or_conversation(crew):
    crew.add("data", role="agent")
    runtime = crew.runtime()
    runtime.report("troi", "working", conversation="room")
    assert crew.member("data").projection(conversation="room").working_state is None
    runtime.report("troi", "thinking", conversation="room")
    assert crew.member("troi").projection(conversation="hall").working_state is None


def test_an_update_that_was_told_many_times_is_read_once(crew, monkeypatch):
    me = crew.member("troi")
    runtime = crew.runtime()
    told = []
    for state in ["idle", "blocked", "waiting"]:
        runtime.report("troi", state)
        with me.turn(told=told) as text:
            told.append(text)
    first, blocked, waiting = told
    read = []
    apply_block = updates.apply_block
    monkeypatch.setattr(updates, "apply_block", lambda *given: read.append(1) or apply_block(*given))
    with me.turn(told=[first, waiting, *[blocked, waiting] * 500]) as text:
        assert text == ""
    assert len(read) == 3


def test_calls_in_a_row_share_a_few_threads():
    used = {threads.start_in_thread(threading.current_thread).result(30) for _ in range(200)}
    assert len(used) < 100
