import logging

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from avatar_dsl.errors import SelfPerceptionError
from selfperception import mount_avatar
from selfperception.crew.live import watching
from selfperception.server.app import create_app
from selfperception.server.http import page_route, poller
from selfperception.settings import Limits
from tests.streaming import Events, eventually, running

ME = "counselor_0"
OTHER = "architect_0"
SITE = "https://app.example.com"


@pytest.fixture(autouse=True)
def _quick_polls(monkeypatch):
    monkeypatch.setattr(poller, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(poller, "REREAD_SECONDS", 0.02)


@pytest.fixture
def http(ship):
    with running(create_app(ship.store)) as client:
        yield client


def avatar(ship, conversation=None, member=ME, **options):
    token = ship.crew.runtime().viewer_token(member, conversation=conversation, **options)
    return {"member": member, "conversation": conversation, "token": token}


def follow(http, avatars, path="/v1/events"):
    """The stream, and the first event of each avatar, in the order of the list."""
    stream = Events(http, path, body={"avatars": avatars})
    first = [next(stream) for _ in avatars]
    return stream, sorted(first, key=lambda event: event[1]["avatar"])


def report(ship, state, conversation=None, member=ME):
    frame = {"agent_id": member, "working_state": state, "conversation": conversation}
    assert ship.crew.ingest(frame).accepted == 1


def next_state(stream):
    event = stream.state()
    return event["avatar"], event["state"]["working_state"]


@pytest.mark.parametrize("many_members", [1, 200])
def test_each_avatar_of_a_stream_gets_only_its_own_changes(ship, http, monkeypatch, many_members):
    monkeypatch.setattr(poller, "REREAD_SECONDS", 3600)
    monkeypatch.setattr(watching, "MANY_MEMBERS", many_members)
    keys = [("a", ME), ("b", ME), (None, ME), ("a", OTHER)]
    stream, _ = follow(http, [avatar(ship, *key) for key in keys])
    report(ship, "blocked", "unwatched")
    for place, key in enumerate(keys):
        report(ship, "thinking", *key)
        assert next_state(stream) == (place, "thinking")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"token": "wrong"}, "unauthorized"),
        ({"token": ""}, "unauthorized"),
        ({"token": "\0\ud800" * 1000}, "unauthorized"),
        ({"token": "captain"}, "forbidden"),
        ({"token": "runtime"}, "forbidden"),
        ({"token": "counselor"}, "forbidden"),
        ({"token": "viewer"}, "forbidden"),  # A crew-wide token cannot name a conversation.
        ({"member": OTHER}, "forbidden"),
        ({"conversation": "b"}, "forbidden"),
        ({"conversation": "\0\ud800"}, "forbidden"),
        ({"token": "viewer", "conversation": None, "member": "nobody"}, "not_found"),
        ({"token": "viewer", "conversation": None, "member": "\0\ud800"}, "not_found"),
    ],
)
def test_a_refused_avatar_is_dropped_alone(ship, http, change, code):
    good = avatar(ship, "a")
    bad = good | change
    bad["token"] = ship.tokens.get(bad["token"], bad["token"])
    stream, first = follow(http, [bad, good])
    assert first[0] == ("end", {"avatar": 0, "code": code})
    report(ship, "working", "a")
    assert next_state(stream) == (1, "working")


@pytest.mark.parametrize(
    ("cause", "code"),
    [
        (lambda ship, token: setattr(ship, "now", ship.now + 10), "unauthorized"),
        (lambda ship, token: ship.crew.revoke_token(token), "unauthorized"),
        (lambda ship, token: ship.crew.remove(ME), "not_found"),
    ],
)
def test_an_avatar_ends_with_its_token_and_the_stream_with_its_last_avatar(ship, http, cause, code):
    avatars = [avatar(ship, expires_in=10), avatar(ship, member=OTHER)]
    stream, _ = follow(http, avatars)
    cause(ship, avatars[0]["token"])
    assert next(stream) == ("end", {"avatar": 0, "code": code})
    report(ship, "working", member=OTHER)
    assert next_state(stream) == (1, "working")
    ship.crew.revoke_token(avatars[1]["token"])
    assert list(stream) == [("end", {"avatar": 1, "code": "unauthorized"})]


def test_a_stream_with_no_valid_token_closes_at_once(http):
    stream = Events(http, "/v1/events", body={"avatars": [{"member": ME, "token": "wrong"}]})
    assert list(stream) == [("end", {"avatar": 0, "code": "unauthorized"})]


def test_an_avatar_that_cannot_be_drawn_is_unavailable_alone(ship, http, monkeypatch):
    describe = watching.shown_state

    def fail_for_me(member_id, *rest):
        if member_id == ME:
            raise SelfPerceptionError("no renderer")
        return describe(member_id, *rest)

    monkeypatch.setattr(watching, "shown_state", fail_for_me)
    stream, first = follow(http, [avatar(ship), avatar(ship, member=OTHER)])
    assert first[0] == ("unavailable", {"avatar": 0, "code": "renderer_unavailable"})
    report(ship, "working", member=OTHER)
    assert next_state(stream) == (1, "working")


def test_each_avatar_counts_against_the_limits_until_its_stream_closes(ship, http):
    ship.store.limits = Limits(streams_per_token=1, streams_per_worker=2)
    twice = avatar(ship)
    stream, first = follow(http, [twice, twice, avatar(ship), avatar(ship)])
    assert [name for name, _ in first] == [None, "unavailable", None, "unavailable"]
    assert [data.get("code") for _, data in first] == [None, "rate_limited", None, "busy"]
    stream.close()
    eventually(lambda: follow(http, [twice])[1][0][0] is None)


def test_a_request_has_limits(ship):
    def status(avatars):
        return ship.http.post("/v1/events", json={"avatars": avatars}).status_code

    wrong = {"member": ME, "token": "wrong"}
    misplaced = avatar(ship) | {"member": OTHER}  # Its token is valid, and its stream ends at once.
    assert status([misplaced] * page_route.MAX_AVATARS) == 200
    assert status([misplaced] * (page_route.MAX_AVATARS + 1)) == 422
    assert status([]) == 422
    assert status([wrong | {"token": "x" * (1 << 20)}]) == 413
    assert status([[]] * page_route.MAX_BRACKETS) == 413
    assert status([wrong | {"unknown": 1}]) == 200


def test_an_invalid_request_does_not_repeat_its_tokens(ship):
    token = ship.tokens["viewer"]
    answer = ship.http.post("/v1/events", json={"avatars": [{"token": token}]})
    assert answer.status_code == 422
    assert token not in answer.text


def test_all_of_a_pages_tokens_are_checked_in_one_query(ship, monkeypatch):
    queries = []
    look_up = ship.store.look_up
    monkeypatch.setattr(
        ship.store, "look_up", lambda *given, **values: queries.append(given) or look_up(*given, **values)
    )
    ship.http.post("/v1/events", json={"avatars": [{"member": ME, "token": f"t{n}"} for n in range(50)]})
    assert len(queries) == 1


def test_a_ticket_opens_one_states_portrait_while_its_token_lasts(ship, http):
    viewer = avatar(ship, "a")
    stream, [(_, first)] = follow(http, [viewer])
    report(ship, "thinking", "a")
    second = stream.state()
    portrait = first["state"]["portrait"]
    ticket = first["ticket"]
    assert http.get(f"{portrait}&ticket={ticket}").text.startswith("<svg")
    for url in (
        f"{second['state']['portrait']}&ticket={ticket}",
        f"{portrait}&state={second['state']['portrait'].partition('=')[2]}&ticket={ticket}",
        f"{portrait.replace(ME, OTHER)}&ticket={ticket}",
        f"{portrait.replace('.svg', '.png')}&ticket={ticket}",
        f"{portrait}&ticket={ticket[:13]}{'0' * 32}",
        f"{portrait}&ticket=%00é",
        f"{portrait}&token={ticket}",
        *(f"/v1/crew/{ME}/{route}?ticket={ticket}" for route in ("portrait.svg", "state", "events")),
    ):
        assert http.get(url).status_code == 401, url
    ship.crew.revoke_token(viewer["token"])
    assert http.get(f"{portrait}&ticket={ticket}").status_code == 401


def test_a_mount_streams_only_its_member_and_logs_no_secret(ship, caplog):
    caplog.set_level(logging.INFO, "uvicorn.access")
    app = FastAPI()
    mount_avatar(app, ship.counselor)
    mine = avatar(ship, "a")
    with running(app) as http:
        _, [(_, shown), refused] = follow(http, [mine, avatar(ship, member=OTHER)], "/avatar/v1/events")
        assert http.get(f"{shown['state']['portrait']}&ticket={shown['ticket']}").status_code == 200
    assert refused == ("end", {"avatar": 1, "code": "not_found"})
    logged = "".join(record.getMessage() for record in caplog.records if record.name == "uvicorn.access")
    assert "/avatar/v1/events" in logged
    assert mine["token"].split("_")[2] not in logged
    assert shown["ticket"].split(".")[1] not in logged


def test_only_a_listed_origin_may_read_the_stream(ship):
    def allowed_origin(origin):
        body = '{"avatars": [{"member": "a", "token": "wrong"}]}'
        answer = http.post(
            "/v1/events", content=body, headers={"Origin": origin, "Content-Type": "text/plain"}
        )
        assert answer.status_code == 200
        return answer.headers.get("access-control-allow-origin")

    http = TestClient(create_app(ship.store, [SITE]))
    assert allowed_origin(SITE) == SITE
    assert allowed_origin("https://example.org") is None


def flood(http):
    """Large requests with no valid token, from the address that a proxy gives every viewer."""
    for _ in range(6):
        http.post("/v1/events", json={"avatars": [{"member": ME, "token": "x" * 1_000_000}]})


def expired_page(ship, count):
    expired = avatar(ship, expires_in=1)
    ship.now += 2
    return [expired] * count


def test_a_flood_does_not_keep_out_a_large_page_with_one_valid_token(ship, http, monkeypatch):
    monkeypatch.setattr(page_route, "REFUSAL_PAUSE", 0)
    page = [*expired_page(ship, page_route.MAX_AVATARS - 1), avatar(ship)]
    flood(http)
    _, events = follow(http, page)
    assert "state" in events[-1][1]


def test_in_a_flood_a_page_still_learns_that_its_tokens_have_expired(ship, http, monkeypatch):
    monkeypatch.setattr(page_route, "REFUSAL_PAUSE", 0)
    page = expired_page(ship, 50)
    flood(http)
    _, events = follow(http, page)
    assert events == [("end", {"avatar": place, "code": "unauthorized"}) for place in range(50)]


def test_a_large_body_with_no_valid_token_is_refused_unparsed(ship, monkeypatch):
    monkeypatch.delattr(page_route, "with_json_body")
    refused = ship.http.post("/v1/events", json={"avatars": expired_page(ship, 500)})
    assert refused.status_code == 401
    assert refused.json()["code"] == "unauthorized"
