"""A conversation's id is any text, and is the same text wherever it goes."""

import json
import time
from html.parser import HTMLParser

import pytest
from fastapi import FastAPI

from avatar_dsl.snapshot import MAX_CONVERSATION
from selfperception import Client, InputError, Runtime, mount_avatar, parse_snapshot
from selfperception.crew.live.frames import MAX_BYTES
from selfperception.crew.live.report_queue import KEYS_AT_ONCE, Activity, ReportQueue
from tests.serving import served

ME = "counselor_0"
IDS = [
    "auth0|123",
    "+15551234567",
    "agent:main:telegram:dm:1",
    "a b",
    " a b ",
    " ",
    "../a/b?c=d&e#f",
    "100%20",
    "007",
    "null",
    "[1]",
    "\"'><b>\\u0041",
    "one\r\ntwo\u2028\t\x1b",
    "\u00e9",
    "e\u0301",
    "\U0001f98a" * MAX_CONVERSATION,
]


def frame(conversation, state="working"):
    return {"agent_id": ME, "working_state": state, "conversation": conversation}


def test_each_id_has_its_own_state_in_process_and_over_http(ship):
    for name in IDS:
        query = {"conversation": name}
        assert ship.counselor.projection(conversation=name).working_state is None
        assert ship.call("runtime", "POST /v1/telemetry", frame(name)).json()["accepted"] == 1
        assert ship.counselor.projection(conversation=name).working_state == "working"
        assert "working_state: working" in ship.call("counselor", "GET /v1/self/block", params=query).text
        shown = ship.call("captain", f"GET /v1/crew/{ME}/state", params=query)
        assert shown.json()["working_state"] == "working"
        assert parse_snapshot(json.dumps(frame(name))).conversation == name


def test_a_viewers_token_is_for_exactly_its_id(ship):
    for name in IDS:
        ship.crew.ingest(frame(name))
        made = ship.call("runtime", f"POST /v1/crew/{ME}/viewers", {"conversation": name})
        ship.tokens["viewer"] = made.json()["token"]
        route = f"GET /v1/crew/{ME}/state"
        assert ship.call("viewer", route, params={"conversation": name}).json()["working_state"] == "working"
        assert ship.call("viewer", route, params={"conversation": name[:-1] + "x"}).status_code == 403


@pytest.mark.slow
def test_a_client_and_a_runtime_carry_each_id(ship):
    with (
        served("--db", ship.db) as (url, _),
        Client(url, ship.tokens["counselor"]) as me,
        Runtime(url, ship.tokens["runtime"]) as runtime,
    ):
        for name in IDS:
            assert me.projection(conversation=name).working_state is None
            runtime.report(ME, "waiting", conversation=name)
            runtime.flush()
            assert me.projection(conversation=name).working_state == "waiting"


def test_the_command_takes_each_id(ship, cli):
    ship.store.clock = time.time
    for name in IDS:
        ship.crew.ingest(frame(name))
        assert (
            "working_state: working" in cli("crew", "block", ME, "--db", ship.db, "--conversation", name).out
        )


def test_a_browser_reads_each_id_from_the_tag(ship):
    read = []

    class Browser(HTMLParser):
        def handle_starttag(self, tag, attributes):
            if tag != "script":
                read.append(dict(attributes)["conversation"])

    avatar = mount_avatar(FastAPI(), ship.counselor)
    for name in IDS:
        # A browser does this to a page before it parses it.
        Browser().feed(avatar.tag(name).replace("\r\n", "\n").replace("\r", "\n"))
    assert read == IDS


def test_a_runtimes_batch_of_the_longest_ids_fits_in_a_request():
    queue = ReportQueue("sender")
    for number in range(KEYS_AT_ONCE):
        name = chr(0x1F600 + number) * MAX_CONVERSATION
        queue.add(("a" * 128, name), Activity("responding"), "turn", None)
    sent = 0
    while queue.waiting:
        taken, frames = queue.take()
        queue.remove_sent(taken)
        assert len(json.dumps(frames)) < MAX_BYTES
        sent += len(frames)
    assert sent == KEYS_AT_ONCE


@pytest.mark.parametrize("name", ["a\0b", "a\ud83e", "x" * 257], ids=["nul", "surrogate", "long"])
def test_what_no_database_can_keep_is_refused(ship, cli, name):
    with pytest.raises(InputError, match="conversation's id"):
        ship.counselor.self_block(conversation=name)
    assert ship.crew.ingest(frame(name)).accepted == 0
    as_json = {"Content-Type": "application/json"}
    posted = ship.call("runtime", "POST /v1/telemetry", content=json.dumps(frame(name)), headers=as_json)
    assert posted.status_code in (200, 422)
    assert not posted.json().get("accepted")
    body = json.dumps({"conversation": name})
    assert (
        ship.call("runtime", f"POST /v1/crew/{ME}/viewers", content=body, headers=as_json).status_code == 422
    )
    assert "conversation's id" in cli("crew", "block", ME, "--db", ship.db, "--conversation", name).err
