"""What a process has reported shows in its own reads, though the report has yet to be stored."""

import threading
from contextlib import contextmanager

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from selfperception import Crew, SelfPerceptionError, mount_avatars
from selfperception.crew.live import live_state, reporter

WORKING = {"agent_id": "troi", "working_state": "working", "mouth_active": False}


@pytest.fixture
def crew(monkeypatch):
    """Its reports are stored only when something waits for them, and each write counts as slow."""
    monkeypatch.setattr(reporter, "GATHER_SECONDS", 600)
    monkeypatch.setattr(reporter, "QUICK_SECONDS", 0)
    monkeypatch.setattr(live_state, "STORED_SECONDS", 30)
    with Crew.open(":memory:") as crew:
        for feature in ("self", "emotions", "peers"):
            crew.set_rollout(feature, "crew")
        crew.add("troi", role="agent")
        crew.add("data", role="agent")
        crew.runtime().report("troi", "idle")
        assert crew.runtime().flush(30)
        yield crew


@contextmanager
def held_write(crew, write):
    """Calls `write` in a thread, and holds its report on the way to the store."""
    sender = live_state.get_reporter(crew._store)
    send = sender.send
    has_begun = threading.Event()
    may_end = threading.Event()

    def send_later(frames):
        has_begun.set()
        may_end.wait(30)
        return send(frames)

    sender.send = send_later
    thread = threading.Thread(target=write)
    thread.start()
    try:
        assert has_begun.wait(30)
        yield
    finally:
        may_end.set()
        thread.join()


@pytest.mark.parametrize("route", ["state", "portrait.svg"])
@pytest.mark.parametrize("conversation", [None, "room"])
def test_a_viewer_gets_what_was_just_reported(crew, route, conversation):
    app = FastAPI()
    token = mount_avatars(app, crew).member("troi").token(conversation)
    url = f"/avatar/v1/crew/troi/{route}?token={token}"
    if conversation:
        url += f"&conversation={conversation}"
    with TestClient(app) as client:
        before = client.get(url).text
        crew.runtime().report("troi", "blocked", conversation=conversation)
        at_once = client.get(url).text
        assert crew.runtime().flush(30)
        assert at_once != before
        assert at_once == client.get(url).text


def test_a_portrait_in_a_reported_turn_shows_the_turn(crew):
    before = crew.portrait("troi", 64)
    with crew.member("troi").turn(report=True):
        assert crew.portrait("troi", 64) != before


def test_a_peer_sees_a_reported_turn(crew):
    crew.peers("troi").set_consent(True)
    crew.peers("data").set_consent(True)
    with crew.member("troi").turn(report=True):
        assert "working_state: responding" in crew.peers("data").observe("troi")


def test_a_snapshot_replaces_the_report_before_it(crew):
    me = crew.member("troi")
    with me.turn(report=True):
        crew.ingest(WORKING)
        assert me.projection().working_state == "working"


def test_a_diff_changes_the_report_before_it(crew):
    diff = {"type": "diff", "agent_id": "data", "changed": {"mouth_active": True}}
    with crew.member("data").turn(report=True):
        assert crew.ingest(diff).accepted == 1


def test_a_turn_is_responding_while_another_report_is_being_stored(crew):
    crew.runtime().report("data", "working")
    with held_write(crew, crew.runtime().flush):
        turn = crew.member("troi").turn(report=True)
        block = turn.__enter__()
    turn.__exit__(None, None, None)
    assert "working_state: responding" in block


def test_a_block_has_the_state_and_the_emotion_that_are_being_stored(crew):
    crew.runtime().report("troi", "working", intent="happy")
    with held_write(crew, crew.runtime().flush):
        block = crew.member("troi").self_block()
    assert crew.runtime().flush(30)
    assert block == crew.member("troi").self_block()


def test_a_turn_is_responding_while_the_end_of_an_overlapping_one_is_being_stored(crew):
    me = crew.member("troi")
    first = me.turn(report=True)
    first.__enter__()
    with me.turn(report=True), held_write(crew, lambda: first.__exit__(None, None, None)):
        assert me.projection().working_state == "responding"


def test_an_emotion_outlasts_a_failed_write(crew):
    sender = live_state.get_reporter(crew._store)
    send = sender.send

    def fail_once(frames):
        sender.send = send
        raise SelfPerceptionError("It is down.")

    sender.send = fail_once
    crew.runtime().report("troi", "idle", intent="happy")
    assert crew.runtime().flush(30)
    assert "expression: happy" in crew.member("troi").self_block()
