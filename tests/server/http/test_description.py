"""The OpenAPI description types every JSON request and answer, and real ones fit those types."""

from functools import cache

import pytest
from jsonschema import Draft202012Validator

from avatar_dsl.kinds import KINDS
from selfperception import Crew, load_profile, parse_profile
from selfperception.server.app import create_app
from tests.crew.sprites import sprites
from tests.examples import diff, nested

FLAT = {"agent_id": "counselor_0", "working_state": "thinking"}


def untyped(part, place=""):
    """The places of the schemas that allow any value, or an object with any values."""
    if not isinstance(part, dict | list):
        return
    for key, child in part.items() if isinstance(part, dict) else enumerate(part):
        is_a_value = key in ("schema", "items") or place.endswith((" properties", " anyOf", " oneOf"))
        if is_a_value and isinstance(child, dict):
            is_open = child.get("type") == "object" and child.get("additionalProperties", True) is True
            if child.keys() <= {"title", "description"} or (is_open and "properties" not in child):
                yield f"{place} {key}"
        if key != "allOf":  # Conditions on fields whose types are given elsewhere.
            yield from untyped(child, f"{place} {key}")


@cache
def build_description():
    """Every app has the same, and it takes longer to build than a test takes to run."""
    with Crew.open(":memory:") as crew:
        return create_app(crew._store).openapi()


def misfits(route, part, value):
    document = build_description()
    method, path = route.split()
    operation = document["paths"][path][method.lower()]
    message = operation["requestBody"] if part == "request" else operation["responses"][str(part)]
    schema = message["content"]["application/json"]["schema"] | {"components": document["components"]}
    return [error.message for error in Draft202012Validator(schema).iter_errors(value)]


def test_no_json_request_or_answer_is_untyped(ship):
    assert list(untyped(ship.call(None, "GET /openapi.json").json())) == []
    loose = {"properties": {"any": {}, "open": {"type": "object"}, "text": {"type": "string"}}}
    assert list(untyped(loose)) == [" properties any", " properties open"]


def test_each_form_of_frame_is_both_described_and_accepted(ship):
    frames = [
        FLAT,
        FLAT | {"type": "snapshot", "conversation": "c1", "intent": "happy", "modulation_rate": 1.1},
        nested("counselor_0"),
        diff("counselor_0", mouth_active=False, current_signals={"working_state": "idle"}),
        {"ts": 2000.5, "snap": nested("counselor_0")},
        {"type": "alive", "agent_id": "counselor_0"},
        {"type": "ping", "timestamp": 1.5},
    ]
    for body in (*frames, frames):
        assert misfits("POST /v1/telemetry", "request", body) == []
        assert ship.call("runtime", "POST /v1/telemetry", body).json()["rejected"] == []


@pytest.mark.parametrize("frame", [7, {}, {"working_state": "idle"}, FLAT | {"working_state": "dancing"}])
def test_a_frame_outside_the_description_does_not_fail_its_batch(ship, frame):
    assert misfits("POST /v1/telemetry", "request", [frame])
    answer = ship.call("runtime", "POST /v1/telemetry", [frame, FLAT]).json()
    assert (answer["accepted"], len(answer["rejected"])) == (1, 1)


def test_the_projection_and_profile_of_every_kind_of_look_fit(ship, tmp_path):
    ship.switch_on("emotions")
    texts = ("renderer: probos", *(f"body.kind: {kind}" for kind in KINDS))
    components = build_description()["components"]["schemas"]
    for n, profile in enumerate([load_profile(sprites(tmp_path / "art")), *map(parse_profile, texts)]):
        ship.crew.add(f"m{n}", role="counselor", profile=profile)
        ship.tokens["member"] = ship.crew.create_token("agent", f"m{n}")
        if n % 2:
            ship.crew.ingest(nested(f"m{n}"))
        facts = ship.call("member", "GET /v1/self/projection").json()
        assert misfits("GET /v1/self/projection", 200, facts) == []
        only_facts = {"$ref": "#/components/schemas/Projection", "components": {"schemas": components}}
        Draft202012Validator(only_facts).validate(facts)
        assert facts.keys() == components["Projection"]["properties"].keys()
        look = ship.call("runtime", f"GET /v1/crew/m{n}/profile").json()
        assert misfits("GET /v1/crew/{agent_id}/profile", 200, look) == []


def test_the_last_projection_of_a_member_who_has_left_fits(ship):
    ship.counselor.self_block()
    ship.crew.set_rollout("self", "off")
    last = ship.call("counselor", "GET /v1/self/projection").json()
    assert "traits" not in last
    assert misfits("GET /v1/self/projection", 200, last) == []


@pytest.mark.parametrize(
    ("route", "name", "body", "status"),
    [
        ("PUT /v1/crew/{agent_id}/role", "scout_0", {"role": "cook"}, 200),
        ("PUT /v1/crew/{agent_id}/role", "scout_0", {"role": "counselor"}, 202),
        ("PUT /v1/rollout/{feature}", "self", {"scope": "off"}, 200),
        ("PUT /v1/rollout/{feature}", "self", {"scope": "crew"}, 202),
    ],
)
def test_the_captains_answers_fit_the_type_of_their_status(ship, route, name, body, status):
    answer = ship.call("captain", route.format(agent_id=name, feature=name), body)
    assert answer.status_code == status
    assert misfits(route, status, answer.json()) == []
