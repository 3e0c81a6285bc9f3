"""A runtime's handle, in process and over HTTP."""

import asyncio
import gc
import threading
import time
import weakref

import pytest

from selfperception import AppearanceProfile, Client, Crew, InputError, Runtime, SelfPerceptionError
from selfperception.crew.live import report_queue as reporting
from selfperception.crew.live.report_queue import Activity
from selfperception.crew.live.reporter import Reporter
from selfperception.crew.records import Ingested
from tests.forks import in_child
from tests.serving import served
from tests.ship import refusal

ME = "counselor_0"


def state(me, conversation=None):
    return me.projection(conversation=conversation).traits["working_state"]


def eventually(check):
    deadline = time.monotonic() + 30
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("error", "last"), [(None, "idle"), (ValueError(), "blocked"), (asyncio.CancelledError(), "idle")]
)
def test_a_turn_starts_thinking_and_ends_at_rest(ship, error, last):
    runtime = ship.crew.runtime()
    turn = runtime.turn(ME, conversation="a")
    assert (runtime.flush(30), state(ship.counselor, "a"), state(ship.counselor)) == (True, "thinking", None)
    turn.end(error)
    turn.report("working")
    assert (runtime.flush(30), state(ship.counselor, "a")) == (True, last)


def test_a_conversation_rests_only_after_its_last_turn(ship):
    runtime = ship.crew.runtime()
    with runtime.turn(ME) as first:
        first.report("working")
        with runtime.turn(ME):
            pass
        assert (runtime.flush(30), state(ship.counselor)) == (True, "working")
    assert (runtime.flush(30), state(ship.counselor)) == (True, "idle")


@pytest.mark.parametrize("arguments", [("a b", "idle"), (ME, "sleepy")])
def test_a_mistake_in_a_report_is_refused_at_once(ship, arguments):
    with pytest.raises(InputError):
        ship.crew.runtime().report(*arguments)


def test_states_stay_fresh_until_the_runtime_is_closed():
    with Crew.open(":memory:", stale_after=0.3) as crew:
        crew.add(ME, role="counselor")
        me, runtime, now = crew.member(ME), crew.runtime(), [time.time()]
        crew._store.clock = lambda: now[0]
        runtime.report(ME, "idle")
        runtime.turn(ME, conversation="a")
        assert runtime.flush(30)
        now[0] += 100
        eventually(lambda: (state(me), state(me, "a")) == ("idle", "thinking"))
        runtime.close()
        now[0] += 100
        assert (state(me), state(me, "a")) == (None, None)


def test_an_agent_that_is_no_longer_used_is_collected_with_its_thread():
    me, before = Crew.solo(AppearanceProfile()), set(threading.enumerate())
    with me.turn(report=True):
        (thread,) = set(threading.enumerate()) - before
    store = weakref.ref(me._transport.store)
    del me
    eventually(lambda: gc.collect() >= 0 and store() is None and not thread.is_alive())


def test_a_service_that_hangs_holds_up_no_report_and_gets_a_bounded_backlog(monkeypatch):
    monkeypatch.setattr(reporting, "MAX_WAITING", 3)
    sent, entered, release = [], threading.Event(), threading.Event()

    def send(frames):
        entered.set()
        release.wait(30)
        sent.extend(one for one in frames if "conversation" in one)
        return Ingested(len(frames), 0, ()), 60

    reporter = Reporter(send)
    reporter.report((ME, None), Activity("idle"))
    entered.wait(30)
    for name in "abcde":
        for n in range(100):
            reporter.report((ME, name), Activity("responding", n % 2 == 0))
    assert not reporter.flush(0)
    release.set()
    assert reporter.flush(30)
    assert [one["conversation"] for one in sent] == ["c", "d", "e"]
    reporter.close()


def test_the_last_state_is_sent_again_after_a_failure_which_is_logged_once(caplog):
    outcomes, sent = [SelfPerceptionError("It is down."), RuntimeError("Still down.")], []

    def send(frames):
        if outcomes:
            raise outcomes.pop(0)
        sent.extend(frames)
        return Ingested(len(frames), 0, ()), 60

    reporter = Reporter(send)
    reporter.report((ME, "a"), Activity("idle"))
    assert reporter.flush(30)
    reporter.close()
    assert sent[0].pop("reported_by")["age"] > 0
    assert sent[0] == {"agent_id": ME, "conversation": "a", "working_state": "idle", "mouth_active": False}
    assert caplog.text.count("could not be reported") == 1


@pytest.mark.slow
def test_a_runtime_and_a_client_keep_conversations_apart_over_http(ship):
    with (
        served("--db", ship.db) as (url, _),
        Runtime(url, ship.crew.create_token("runtime", ME)) as runtime,
        Client(url, ship.tokens["counselor"]) as me,
    ):
        runtime.report(ME, "working", conversation="a")
        assert runtime.flush(30)
        in_child(lambda: (runtime.report(ME, "waiting", conversation="b"), runtime.flush(30)))()
        assert [state(me, one) for one in ("a", "b", None)] == ["working", "waiting", None]
        result = runtime.ingest([{"agent_id": one, "working_state": "idle"} for one in (ME, "scout_0")])
        assert (result.accepted, [(one.index, one.code) for one in result.rejected]) == (
            1,
            [(1, "unknown_member")],
        )
        assert runtime.reply(ME, "Hi. <intent emotion=warm>", conversation="a").text == "Hi."
        assert runtime.viewer_token(ME, conversation="a", expires_in=5).startswith("spviewer_")
        assert refusal(runtime.viewer_token, "scout_0").code == "forbidden"
        assert refusal(runtime.reply, "scout_0", "Hi.").code == "forbidden"


def test_a_state_from_outside_a_turn_does_not_come_back_after_the_turn(ship):
    runtime = ship.crew.runtime()
    runtime.report(ME, "listening")
    with runtime.turn(ME):
        pass
    assert (runtime.flush(30), state(ship.counselor)) == (True, "idle")


@pytest.mark.parametrize("intent", [7, "x" * 65, "a\nb"])
def test_a_bad_intent_is_refused_and_costs_no_state(ship, intent):
    runtime = ship.crew.runtime()
    with pytest.raises(InputError, match="intent"):
        runtime.report(ME, "idle", intent=intent)
    with runtime.turn(ME) as turn, pytest.raises(InputError, match="intent"):
        turn.report("working", intent=intent)
    assert (runtime.flush(30), state(ship.counselor)) == (True, "idle")


def test_an_async_turn_that_is_cancelled_before_its_block_comes_ends_idle(ship, monkeypatch):
    entered, release, view = threading.Event(), threading.Event(), ship.counselor._view
    monkeypatch.setattr(
        ship.counselor, "_view", lambda *given: (entered.set(), release.wait(30), view(*given))[2]
    )

    async def cancelled():
        task = asyncio.create_task(ship.counselor.as_async().turn(report=True).__aenter__())
        await asyncio.to_thread(entered.wait, 30)
        task.cancel()
        await asyncio.wait([task])
        release.set()  # Here, because `asyncio.run` waits for the thread.

    asyncio.run(cancelled())
    eventually(lambda: state(ship.counselor) == "idle")
