import base64
import logging
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from selfperception import InputError, Workspace
from selfperception.crew import audit
from selfperception.crew.store.location import StoreError
from selfperception.server.webhooks import backlog, receiver, sender
from selfperception.server.webhooks.events import Event
from tests.logged_server import eventually
from tests.server.webhooks.receiving import PATH, SECRET


def sender_for(ship):
    """A worker that starts now. Its `counts` are those of the metric."""
    backlog.switch(ship.store, is_on=True)
    counts = Counter()
    one = sender.Sender(
        ship.store, receiver.receiver_from_environment(), lambda outcome, n: counts.update({outcome: n})
    )
    one.counts = counts
    return one


def send_all(one):
    while one.send_next() == 0:
        pass


def propose(ship, style="bun"):
    proposal = ship.counselor.propose(f"hair.style: {style}", reason="a private reason")
    ship.crew.reject(proposal.id, note="a private note")
    return proposal.id


def ids(hook):
    return [one.event["data"]["id"] for one in hook.received]


def test_each_kind_of_event_is_sent_once_with_no_note_or_reason(ship, hook, tmp_path):
    one, time = sender_for(ship), "2027-01-15T08:00:00+00:00"
    propose(ship)
    review = ship.crew.set_rollout("peers", "crew")
    (tmp_path / "home").mkdir()
    (tmp_path / "home/SOUL.md").write_text("I count.")
    workspace = Workspace(tmp_path / "home", db=ship.db)
    with closing(workspace._source.protection().store) as own_store:
        own_store.clock = ship.store.clock
        workspace.protect()
        (tmp_path / "home/SOUL.md").write_text("I guess.")
        workspace.build("private")
    send_all(one)
    send_all(one)
    look = {"id": 1, "kind": "appearance", "agent_id": "counselor_0", "round": 1, "file": None}
    file = {"id": 2, "kind": "workspace", "agent_id": "workspace 1", "round": 1, "file": "SOUL.md"}
    assert [got.event for got in hook.received] == [
        {"type": "proposal.opened", "timestamp": time, "data": look},
        {"type": "review.opened", "timestamp": time, "data": {"id": review.id, "summary": review.summary}},
        {"type": "proposal.opened", "timestamp": time, "data": file},
    ]
    assert len({got.headers["webhook-id"] for got in hook.received}) == 3
    assert (one.counts, ship.do(backlog.count)) == ({"delivered": 3}, 0)


def test_the_reference_library_accepts_either_secret_and_no_changed_body(ship, hook, monkeypatch):
    reference = pytest.importorskip("standardwebhooks")
    newer = "whsec_" + base64.b64encode(b"n" * 25).decode()
    monkeypatch.setenv("SELFPERCEPTION_WEBHOOK_SECRET", f" {newer.rstrip('=')}, {SECRET}\r\n")
    one = sender_for(ship)
    propose(ship)
    send_all(one)
    (got,) = hook.received
    for secret in (SECRET, newer):
        assert reference.Webhook(secret).verify(got.body, got.headers) == got.event
    with pytest.raises(reference.WebhookVerificationError):
        reference.Webhook(SECRET).verify(got.body + b" ", got.headers)


def test_a_signature_is_the_one_that_openssl_gives():
    # printf 'msg_1.1700000000.{}' | openssl dgst -sha256 -hmac kkkkkkkkkkkkkkkkkkkkkkkk -binary | base64
    expected = "v1,E3sCg9uS8x43RKlJqcda1EcaYZxNkN+l2u7RBZBSZQQ="
    assert receiver.signature(b"k" * 24, Event("msg_1", b"{}"), 1_700_000_000) == expected


def test_what_happened_while_it_was_off_is_not_sent(ship, hook):
    propose(ship)
    one = sender_for(ship)
    first = propose(ship)
    send_all(one)
    backlog.switch(ship.store, is_on=False)
    propose(ship)
    one = sender_for(ship)
    second = propose(ship)
    send_all(one)
    assert ids(hook) == [first, second]


def test_a_restart_and_a_replica_without_a_webhook_lose_nothing(ship, hook):
    one = sender_for(ship)
    backlog.switch(ship.store, is_on=False)
    send_all(one)
    number = propose(ship)
    send_all(sender_for(ship))
    assert ids(hook) == [number]


@pytest.mark.parametrize("answer", [500, 400, (307, {"Location": "/elsewhere"}), "close", "hang", "drip"])
def test_a_failure_is_logged_and_tried_again_with_the_same_id(ship, hook, answer, caplog, monkeypatch):
    monkeypatch.setenv("SELFPERCEPTION_WEBHOOK_URL", hook.url.replace("//", "//me:private%40word@"))
    one, hook.answers = sender_for(ship), [answer]
    propose(ship)
    with caplog.at_level(logging.DEBUG, "httpx"), monkeypatch.context() as patch:
        if answer in ("hang", "drip"):
            patch.setattr(receiver, "ANSWER_SECONDS", 0.3)
        send_all(one)
    send_all(one)
    assert (len(hook.received), ship.do(backlog.count)) == (1, 1)
    ship.now += sender.FIRST_RETRY_SECONDS
    send_all(one)
    first, second = hook.received
    assert (second.path, second.body) == (PATH, first.body)
    assert second.headers["webhook-id"] == first.headers["webhook-id"]
    assert second.headers["authorization"] == f"Basic {base64.b64encode(b'me:private@word').decode()}"
    assert one.counts == {"failed": 1, "delivered": 1}
    assert f"did not take {first.headers['webhook-id']}" in caplog.text
    assert "private" not in caplog.text


def test_a_receiver_that_is_down_is_tried_less_and_less_often(ship, hook, monkeypatch, caplog):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        monkeypatch.setenv("SELFPERCEPTION_WEBHOOK_URL", f"http://127.0.0.1:{unheard.getsockname()[1]}")
        one = sender_for(ship)
        propose(ship)
        for _ in range(60):
            pause = one.send_next()
            ship.now += 10
    assert one.counts["failed"] in (7, 8)  # After 5, 10, 20 ... 320 s, each less up to a fifth.
    assert pause >= sender.POLL_SECONDS
    assert "cannot connect" in caplog.text


def test_retry_after_is_followed(ship, hook):
    one, hook.answers = sender_for(ship), [(429, {"Retry-After": "120"})]
    propose(ship)
    assert one.send_next() == 120
    for seconds, attempts in ((119, 1), (1, 2)):
        ship.now += seconds
        send_all(one)
        assert len(hook.received) == attempts


def test_an_event_that_is_refused_holds_back_no_other(ship, hook):
    one, hook.answers = sender_for(ship), [422]
    numbers = [propose(ship), propose(ship)]
    send_all(one)
    send_all(one)
    assert (ids(hook), ship.do(backlog.count)) == (numbers, 1)


def test_the_event_of_a_worker_that_died_is_sent_when_its_claim_ends(ship, hook):
    one = sender_for(ship)
    propose(ship)
    backlog.collect(ship.store)
    lost = backlog.claim(ship.store)
    send_all(one)
    assert hook.received == []
    ship.now += backlog.CLAIM_SECONDS
    send_all(one)
    assert [got.headers["webhook-id"] for got in hook.received] == [lost.event.id]


def test_workers_that_race_send_each_event_once(ship, hook):
    senders = [sender_for(ship) for _ in range(4)]
    ship.do(audit.log_many, "review.open", [(f"review {n}", "") for n in range(40)])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(send_all, senders))
    assert sorted(ids(hook)) == list(range(40))


def test_the_backlog_is_bounded_in_length_and_age(ship, hook, caplog):
    one, hook.usual_answer = sender_for(ship), 503
    ship.do(audit.log_many, "review.open", [(f"review {n}", "") for n in range(backlog.MAX_EVENTS + 7)])
    one.send_next()
    assert (ids(hook), ship.do(backlog.count), one.counts["dropped"]) == ([7], backlog.MAX_EVENTS, 7)
    ship.now += backlog.MAX_SECONDS + 1
    one.send_next()
    assert (ids(hook), ship.do(backlog.count)) == ([7], 0)
    assert "10000 events were dropped" in caplog.text


def test_the_thread_outlives_a_store_that_fails(ship, hook, monkeypatch, caplog):
    monkeypatch.setattr(sender, "POLL_SECONDS", 0.01)
    one = sender_for(ship)
    number = propose(ship)
    with ship.refusing_writes_to("webhook_events"), pytest.raises(StoreError):
        one.send_next()
    with monkeypatch.context() as patch:
        patch.setattr(backlog, "claim", lambda store: 1 / 0)
        with one.running():
            eventually(lambda: "the webhook failed" in caplog.text)
            patch.undo()
            assert eventually(lambda: ids(hook)) == [number]


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("URL", "private.example", "not an http"),
        ("URL", "ftp://private.example", "not an http"),
        ("URL", "http:///private", "not an http"),
        ("URL", "http://private..example", "not an http"),
        ("URL", "http://private.example:99999", "not an http"),
        ("URL", "http://private.example:x", "not an http"),
        ("SECRET", "", "needs SELFPERCEPTION_WEBHOOK_SECRET"),
        ("SECRET", "whsec_private0", "24 to 64 bytes"),
        ("SECRET", "whsec_" + "private\xe9" * 5, "24 to 64 bytes"),
        ("SECRET", "whsec_" + "private0" * 20, "24 to 64 bytes"),
        ("SECRET", f"{SECRET} " * 5, "more than 4"),
    ],
)
def test_a_bad_setting_is_refused_and_not_shown(hook, monkeypatch, name, value, said):
    monkeypatch.setenv(f"SELFPERCEPTION_WEBHOOK_{name}", value)
    with pytest.raises(InputError, match=said) as refused:
        receiver.receiver_from_environment()
    assert "private" not in str(refused.value)


def test_a_receiver_that_is_gone_is_sent_nothing_more_and_no_event_is_lost(ship, hook, caplog):
    worker = sender_for(ship)
    hook.answers.append(410)
    proposed = [propose(ship), propose(ship, "afro")]
    assert worker.send_next() is None
    assert "410 Gone" in caplog.text
    ship.now += backlog.CLAIM_SECONDS
    send_all(sender_for(ship))
    assert sorted(ids(hook)[1:]) == proposed
