"""A delayed report never replaces a later one, and a conversation shows the turns that are still running."""

import itertools
import json
import time
from contextlib import contextmanager

import pytest
from sqlalchemy import select

from selfperception import Crew, SelfPerceptionError
from selfperception.crew import tokens
from selfperception.crew.live import applying
from selfperception.crew.live.ordering import MAX_SENDERS
from selfperception.crew.live.watching import Watching
from selfperception.crew.membership import members
from selfperception.crew.store import tables
from selfperception.crew.store.database import Store

ME = "counselor_0"


@pytest.fixture(params=[None, "a"])
def conversation(request):
    return request.param


def frame(state, conversation=None, **more):
    return {"agent_id": ME, "working_state": state, "conversation": conversation, **more}


def report(sender, sequence, state, conversation=None, **more):
    in_turn = state in ("thinking", "responding", "working")
    reported_by = {"id": sender, "sequence": sequence, "in_turn": in_turn, **more}
    return frame(state, conversation, reported_by=reported_by)


def shown(ship, conversation=None):
    """The working state, on which the block, the crew's list and a viewer must agree."""
    state = ship.counselor.projection(conversation=conversation).traits["working_state"]
    snapshot = ship.do(members.get_status, ME, conversation).snapshot
    assert (snapshot and snapshot.working_state) == state
    assert Watching(ship.store).now(ME, conversation).working_state == state
    return state


@contextmanager
def overtaken(owner, name, later):
    """The first call of this function is held up until `later` has run."""
    original = getattr(owner, name)
    with pytest.MonkeyPatch.context() as patch:

        def held_up(*arguments):
            patch.undo()
            time.sleep(0.05)  # The store's clock is read with an error of one round trip.
            later()
            return original(*arguments)

        patch.setattr(owner, name, held_up)
        yield


def test_one_senders_reports_count_in_their_own_order_however_they_arrive(ship):
    states = list(enumerate(["thinking", "responding", "blocked", "idle"]))
    for number, arrivals in enumerate(itertools.permutations(states)):
        for sequence, state in arrivals:
            ship.crew.ingest(report("r", sequence, state, f"c{number}"))
        assert shown(ship, f"c{number}") == "idle"


def test_a_report_that_waited_loses_to_another_senders_later_one(ship, conversation):
    ship.crew.ingest(report("quick", 1, "idle", conversation))
    assert ship.crew.ingest(report("slow", 9, "blocked", conversation, age=13)).ignored == 1
    assert shown(ship, conversation) == "idle"


@pytest.mark.parametrize("skew", [-30, 0, 30])
@pytest.mark.parametrize("padding", [0, 3000])
def test_a_post_that_stalls_in_one_replica_loses_to_a_later_one(ship, conversation, skew, padding):
    with Crew.open(ship.db) as other:
        other._store.clock = lambda: ship.now + skew
        body = json.dumps(frame("responding", conversation)) + " " * padding
        with overtaken(tokens, "authenticate_token", lambda: other.ingest(frame("idle", conversation))):
            answer = ship.call("runtime", "POST /v1/telemetry", content=body)
    assert answer.json()["ignored"] == 1
    assert shown(ship, conversation) == "idle"


@pytest.mark.parametrize(
    "late", [frame("responding"), {"agent_id": ME, "changed": {"working_state": "working"}}]
)
def test_a_frame_that_waits_for_the_store_loses_to_a_later_one(ship, late):
    with overtaken(Store, "write_rows", lambda: ship.crew.ingest(frame("idle"))):
        ship.crew.ingest(late)
    assert shown(ship) == "idle"


def test_a_post_that_was_held_up_on_its_way_is_dated_by_its_header(ship):
    sent = ship.call("runtime", "POST /v1/telemetry", []).headers["store-time"]
    time.sleep(0.05)
    ship.crew.ingest(frame("idle"))
    ship.call("runtime", "POST /v1/telemetry", frame("responding"), {"Sent-Before": sent})
    assert shown(ship) == "idle"
    refused = ship.call("runtime", "POST /v1/telemetry", frame("responding"), {"Sent-Before": "nan"})
    assert refused.json()["code"] == "invalid_input"


@pytest.mark.parametrize("senders_lead", [0, 20, 3600])
@pytest.mark.parametrize("replicas_lag", [0, 30])
def test_frames_keep_the_order_of_their_times_whatever_the_clocks_say(ship, senders_lead, replicas_lag):
    senders_time = ship.now + senders_lead
    ship.crew.ingest(frame("idle", ts=senders_time))
    ship.now += 1 - replicas_lag
    ship.crew.ingest(frame("responding", ts=senders_time - 13))
    assert shown(ship) == "idle"


@pytest.mark.parametrize(("crossing_seconds", "state"), [(0, "idle"), (1000, "responding")])
def test_a_later_time_makes_up_for_a_short_delay_only(ship, monkeypatch, crossing_seconds, state):
    monkeypatch.setattr(applying, "CROSSING_SECONDS", crossing_seconds)
    with overtaken(Store, "write_rows", lambda: ship.crew.ingest(frame("idle", ts=ship.now - 5))):
        ship.crew.ingest(frame("responding", ts=ship.now + 30))
    assert shown(ship) == state


def test_reports_go_on_after_the_stores_clock_steps_back(ship):
    ship.crew.ingest(frame("idle"))
    ahead = json.dumps({"snapshot_at": time.time() + 3600})
    ship.do(lambda tx: tx.run(tables.telemetry.update().values(ordering=ahead)))
    ship.crew.ingest(frame("working"))
    assert shown(ship) == "working"


@pytest.mark.parametrize("late_path", ["frame", "reply", "posted reply"])
@pytest.mark.parametrize("later_path", ["frame", "reply"])
def test_a_delayed_emotion_loses_to_a_later_one(ship, conversation, late_path, later_path):
    def show(path, emotion):
        text = f"<intent emotion={emotion}>"
        if path == "frame":
            ship.crew.ingest(frame("idle", conversation, intent=emotion))
        elif path == "reply":
            ship.crew.reply(ME, text, conversation=conversation)
        else:
            body = {"agent_id": ME, "text": text, "conversation": conversation}
            ship.call("runtime", "POST /v1/replies", body).raise_for_status()

    ship.switch_on("emotions")
    stall = (tokens, "authenticate_token") if late_path == "posted reply" else (Store, "write_rows")
    with overtaken(*stall, lambda: show(later_path, "happy")):
        show(late_path, "sad")
    assert ship.counselor.projection(conversation=conversation).traits["expression"] == "happy"


def test_the_end_of_one_runtimes_turn_shows_the_latest_of_the_others(ship, conversation):
    for sender, state in [("first", "working"), ("long", "responding"), ("short", "thinking")]:
        ship.crew.ingest(report(sender, 1, state, conversation))
    ship.crew.ingest(report("first", 1, "working", conversation))  # A repeat takes nobody's place.
    assert shown(ship, conversation) == "thinking"
    for sender, state in [("short", "responding"), ("long", "working"), ("first", "idle")]:
        ship.crew.ingest(report(sender, 2, "idle", conversation))
        assert shown(ship, conversation) == state


def test_a_runtime_that_dies_gives_way_to_a_running_turn_with_no_further_write(ship, conversation):
    ship.crew.ingest(
        [report("alive", 1, "working", conversation), report("dead", 1, "responding", conversation)]
    )
    ship.now += 40
    ship.crew.ingest(report("alive", 1, "working", conversation))
    assert shown(ship, conversation) == "responding"
    ship.now += 21
    assert shown(ship, conversation) == "working"
    ship.now += 40
    assert shown(ship, conversation) is None


def test_a_runtime_that_dies_gives_way_to_one_at_rest(ship, conversation):
    ship.crew.ingest(report("dead", 1, "responding", conversation))
    ship.now += 40
    ship.crew.ingest(report("alive", 1, "idle", conversation))
    assert shown(ship, conversation) == "responding"
    ship.now += 21
    assert shown(ship, conversation) == "idle"


def test_a_state_from_outside_a_turn_is_not_brought_back_by_its_repeat(ship):
    listening = report("first", 1, "listening")
    ship.crew.ingest([listening, report("second", 1, "idle"), listening])
    assert shown(ship) == "idle"


def test_a_conversation_remembers_a_bounded_number_of_senders(ship):
    ship.crew.ingest([report(f"r{number}", 1, "working") for number in range(MAX_SENDERS * 2)])
    row = ship.do(lambda tx: tx.row(select(tables.telemetry).filter_by(member_id=ME)))
    assert len(json.loads(row.turns)) == MAX_SENDERS
    assert len(json.loads(row.ordering)["sequences"]) == MAX_SENDERS


@pytest.mark.parametrize(
    "bad",
    [
        frame("idle", reported_by="r"),
        frame("idle", reported_by={"id": "r"}),
        report("r" * 65, 1, "idle"),
        report("\ud800", 1, "idle"),
        report("r", 1.5, "idle"),
        report("r", 1, "idle", age=-1),
        {"agent_id": ME, "changed": {}, "reported_by": {"id": "r", "sequence": 1}},
    ],
)
def test_a_bad_sender_costs_only_its_own_frame(ship, bad):
    result = ship.crew.ingest([frame("working"), bad])
    assert "reported_by" in result.rejected[0].message
    assert shown(ship) == "working"


def test_a_members_reported_turns_overlap_with_each_other_and_with_a_runtimes(ship, conversation):
    with Crew.open(ship.db) as other, ship.counselor.turn(report=True, conversation=conversation):
        other._store.clock = ship.store.clock
        for member in (ship.counselor, other.member(ME)):
            with member.turn(report=True, conversation=conversation):
                pass
            assert shown(ship, conversation) == "responding"
        other.runtime().turn(ME, conversation=conversation).end()
        assert other.runtime().flush(30)
        assert shown(ship, conversation) == "responding"
    assert shown(ship, conversation) == "idle"


def test_a_turn_whose_states_cannot_be_stored_goes_on_and_does_not_stay_running(ship):
    def fail():
        raise SelfPerceptionError("It is down.")

    reporter = ship.crew.runtime()._transport.reporter
    send = reporter.send
    reporter.send = lambda frames: fail()
    with ship.counselor.turn(report=True):
        pass
    reporter.send = send
    assert reporter.flush(30)
    assert shown(ship) == "idle"


def test_closing_one_runtime_leaves_anothers_turn_running(ship):
    first = ship.crew.runtime()
    second = ship.crew.runtime()
    with first.turn(ME):
        second.turn(ME).end()
        second.close()
        ship.crew.runtime().turn(ME).end()
        assert first.flush(30)
        assert shown(ship) == "thinking"
        first.close()
    assert first.flush(30)
    assert shown(ship) == "idle"
