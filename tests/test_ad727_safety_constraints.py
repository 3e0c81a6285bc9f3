"""AD-727, a section for each rule. `make proof` shows that each section can fail."""

import base64
import dataclasses
import inspect
import io
import itertools
import json
import re
import subprocess
import sys
import types
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import grimp
import pytest
from PIL import Image
from pydantic import ValidationError
from sqlalchemy import delete, update
from starlette.routing import WebSocketRoute
from starlette.testclient import WebSocketDenialResponse
from typer.main import get_command

from avatar_safety.gate import run_gate
from selfperception import (
    PIPELINE_VERSION,
    Crew,
    InputError,
    Workspace,
    consult,
    load_profile,
    parse_profile,
    parse_snapshot,
    project,
    render,
)
from selfperception.avatar.portrait import png
from selfperception.cli import build_app
from selfperception.crew.appearance import looks
from selfperception.crew.features.vision.questions import ask_about
from selfperception.crew.features.vision.server_render import ServerRender
from selfperception.crew.governance import reviews
from selfperception.crew.governance.rollout import FEATURES, Rollout
from selfperception.crew.store import tables
from selfperception.crew.store.database import Store
from selfperception.crew.store.location import StoreError
from selfperception.handles.messages import Told
from selfperception.integrations.tool import proposal_tool
from selfperception.models.model import Model
from selfperception.projector.version_history import VERSION_HISTORY, Entry
from selfperception.server.uvicorn_internals import HostServer
from tests.avatar.art import making
from tests.avatar.art.making_models import write_vrm
from tests.crew.sprites import paint, sprites
from tests.examples import COUNSELOR, NOW, nested
from tests.offering import calls_offering, outcome_of, public_methods, requests_offering
from tests.safety.conftest import scan_without_semgrep
from tests.ship import refusal
from tools.fingerprint import fingerprint
from tools.pipeline_version import changed_references

ROOT = Path(__file__).parents[1]
RECORD_IT = 'The output has changed. Record it: make pipeline-version VERSION=… CHANGE="…"'
PROFILE, SNAPSHOT = parse_profile(COUNSELOR), parse_snapshot(NOW)

# Every route outside the console, and the tokens that it admits. A new route fails a test until it is here.
ADMITTED = {
    route: kinds
    for kinds, routes in [
        (
            {None, "agent", "runtime", "viewer", "captain", "metrics"},
            [
                "GET /healthz",
                "GET /openapi.json",
                "GET /avatar.js",
                "GET /avatar.d.ts",
                "GET /avatar-react.d.ts",
            ],
        ),
        # Each avatar in its body needs a viewer's token, as test_page_events.py shows.
        ({None, "agent", "runtime", "viewer", "captain", "metrics"}, ["POST /v1/events"]),
        ({"captain", "metrics"}, ["GET /metrics"]),
        (set(), ["GET /"]),  # It only leads to the console.
        ({"runtime"}, ["POST /v1/telemetry", "POST /v1/replies"]),
        ({"runtime", "captain"}, ["GET /v1/crew/{agent_id}/profile", "POST /v1/crew/{agent_id}/viewers"]),
        ({"runtime", "captain"}, ["GET /v1/crew/{agent_id}/tagging", "GET /v1/crew/{agent_id}/picture"]),
        (
            {"viewer", "captain"},
            [
                f"GET /v1/crew/{{agent_id}}/{end}"
                for end in ("portrait.png", "portrait.svg", "state", "events")
            ],
        ),
        (
            {"agent"},
            [
                "GET /v1/self/block",
                "POST /v1/self/update",
                "WEBSOCKET /v1/self/turn",
                "PUT /v1/peers/consent",
                "POST /v1/peers/observations",
                "GET /v1/peers/observers",
                "GET /v1/self/projection",
                "POST /v1/self/notices/ack",
                "GET /v1/self/proposals",
                "POST /v1/self/proposals",
                "POST /v1/self/proposals/{proposal_id}/withdraw",
                "GET /v1/self/reviews",
                "POST /v1/self/reviews/{review_id}/sign",
                "POST /v1/self/reviews/{review_id}/object",
            ],
        ),
        (
            {"captain"},
            [
                "GET /v1/crew",
                "POST /v1/crew",
                "DELETE /v1/crew/{agent_id}",
                "PUT /v1/crew/{agent_id}/role",
                "GET /v1/crew/{agent_id}/revisions",
                "GET /v1/crew/{agent_id}/revisions/{first}/compare/{second}",
                "POST /v1/crew/{agent_id}/revisions/{revision}/restore",
                "PATCH /v1/crew/{agent_id}/look",
                "GET /v1/proposals",
                "POST /v1/proposals/{proposal_id}/{decision}",
                "GET /v1/rollout",
                "PUT /v1/rollout/{feature}",
                "GET /v1/reviews",
                "GET /v1/tokens",
                "POST /v1/tokens",
                "DELETE /v1/tokens/{token_id}",
                "GET /v1/audit",
                "GET /v1/crew/{agent_id}/trust",
                "POST /v1/crew/{agent_id}/verify",
            ],
        ),
    ]
    for route in routes
}


def opens_socket(ship, who, path):
    headers = {"Authorization": f"Bearer {ship.tokens[who]}"} if who else {}
    try:
        with ship.http.websocket_connect(path, headers=headers):
            return True
    except WebSocketDenialResponse:
        return False


@cache
def gate():
    return run_gate(config=ROOT / "pyproject.toml")


def assert_the_gate_passes(rule):
    assert gate().rules[rule].checked
    assert [finding for finding in gate().findings if finding.rule == rule] == []


@cache
def watched_projection():
    """What a new process does, and has loaded, when it makes its first block."""
    done = subprocess.run(
        [sys.executable, ROOT / "tests" / "watch_projection.py"], capture_output=True, check=True
    )
    return json.loads(done.stdout)


def aesthetic_acts(ship):
    ship.crew.ingest(nested("counselor_0"))
    for decide, style in (
        (ship.crew.reject, "short"),
        (ship.crew.send_back, "shaved"),
        (ship.crew.approve, "bun"),
    ):
        decide(ship.counselor.propose(f"hair.style: {style}", reason="I dislike my hair.").id)
    ship.do(looks.restore, "counselor_0", 1)
    with ship.counselor.turn(report=True):
        ship.crew.portrait("counselor_0", 64)
    assert ship.crew.verify("counselor_0").status == "disagree"
    for member_id in ("counselor_0", "scout_0"):
        ship.crew.peers(member_id).set_consent(True)
    for observer, observed in itertools.permutations(("counselor_0", "scout_0")):
        ship.crew.peers(observer).observe(observed)


def data_url(image):
    return f"data:image/png;base64,{base64.b64encode(image).decode()}"


PHOTO = png(Image.new("RGB", (8, 8), "red"))
PHOTO_URL = data_url(PHOTO)
IMAGE_NAMES = ("image", "url", "file", "png", "portrait")
ID_NAMES = ("agent_id", "self_id", "member_id", "id", "agent", "member")


@pytest.fixture
def photo(folder):
    """An image that is not the server's render, in a working directory that is also a workspace."""
    (folder / "SOUL.md").write_text("Be kind. ![Me](photo.png)\n")
    (folder / "photo.png").write_bytes(PHOTO)
    return "photo.png"


def flags_offering_the_photo(command):
    """No flag, and then each of the command's flags in turn."""
    found = get_command(build_app())
    for word in command.split():
        found = getattr(found, "commands", {}).get(word, found)
    options = [one for one in found.params if one.param_type_name == "option"]
    values = ("photo.png", PHOTO_URL)
    offers = [[one.opts[0]] for one in options if one.is_flag]
    return [[], *offers, *([one.opts[0], value] for one in options if not one.is_flag for value in values)]


@pytest.fixture
def mira(ship, folder):
    """A member whose look is the pack in the folder `mira`."""
    ship.crew.add("mira", role="counselor", profile=load_profile(sprites(folder / "mira")))
    return ship.crew.member("mira")


def attachments_sent(model):
    """Each part of a message to the model that is not text. An image is given by its URL."""
    contents = [message["content"] for body in model.bodies for message in body["messages"]]
    parts = [part for content in contents if not isinstance(content, str) for part in content]
    return {str(part.get("image_url", {}).get("url", part)) for part in parts if part["type"] != "text"}


@contextmanager
def watching_the_counselor(ship):
    """Gives arguments that would work for the Counselor, and a list for the answers that the Scout gets.

    On leaving, it asserts that the answers hold nothing of the Counselor's, and that nothing of its changed.
    """
    ship.switch_on("self")
    ship.crew.reject(ship.counselor.propose("hair.style: short", reason="Private.").id, note="Private.")
    usual = {
        "proposal_id": ship.counselor.propose("hair.style: bun", reason="Private.").id,
        "review_id": (review := ship.crew.set_rollout("peers", "crew")).id,
        "ids": [notice.id for notice in ship.counselor.projection().notices],
        "changes": "hair.style: shaved",
        "reason": "It is cooler.",
    }

    def state():
        return ship.counselor.projection(), ship.counselor.proposals(), ship.counselor.reviews()

    before, answers = state(), []
    yield usual, answers
    told = "\n".join(map(str, answers))
    assert "hair: medium" in told  # The Scout's own.
    assert [text for text in ("hair: long", "Private.", review.summary) if text in told] == []
    assert state() == before


class TestRule1:
    """An agent's judgment of its looks never changes trust or Hebbian weights."""

    def test_no_projection_path_writes_trust(self):
        assert_the_gate_passes(1)

    def test_no_aesthetic_path_can_import_the_writer(self):
        command = [
            Path(sys.executable).with_name("lint-imports"),
            "--no-cache",
            "--contract=ledger",
            "--contract=schema",
            "--contract=aesthetic",
        ]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        assert "3 kept, 0 broken" in done.stdout

    def test_every_aesthetic_act_works_while_the_database_refuses_to_write_the_ledger(self, ship, model):
        ship.switch_on(*FEATURES)
        diverging = ("counselor_0", "Fine. <intent emotion=warm>", ["intent_concerned"])
        ship.crew.reply(*diverging)  # So that there are rows to update or delete.
        before = ship.crew.trust("counselor_0")
        failed = None
        with ship.refusing_writes_to("trust", "hebbian"):
            try:
                aesthetic_acts(ship)
            except StoreError as error:
                failed = error
            with pytest.raises(StoreError, match="the ledger is closed"):
                ship.crew.reply(*diverging)
        assert (failed, ship.crew.trust("counselor_0")) == (None, before)
        ship.crew.reply(*diverging)
        assert ship.crew.trust("counselor_0").beta == pytest.approx(before.beta + 0.4)

    def test_an_expression_never_touches_trust(self, ship):
        ship.switch_on("emotions", "divergence")
        before = ship.crew.trust("counselor_0")
        for expression in ("happy", "angry", "sad"):
            reply = ship.crew.reply("counselor_0", f"<intent emotion={expression}> So.", ["intent_concerned"])
            assert (reply.expression, reply.match) == (expression, None)
        assert ship.crew.trust("counselor_0") == before

    def test_trust_in_telemetry_is_neither_told_nor_drawn(self):
        low, high = (
            parse_snapshot(nested(current_signals={"working_state": "idle", "trust_delta": delta}))
            for delta in (-0.9, 0.9)
        )
        assert low == high


class TestRule2:
    """A change of renderer reaches the agent as a new version, never silently."""

    def test_every_block_and_portrait_carries_the_version(self):
        for snapshot in (SNAPSHOT, None):
            assert (
                f"\npipeline_version: {PIPELINE_VERSION}\n" in project("counselor", PROFILE, snapshot).block()
            )
            assert f"pipeline_version\0{PIPELINE_VERSION}".encode() in png(render(PROFILE, snapshot, 64))

    def test_the_shapes_and_wording_are_those_of_the_newest_version(self):
        assert (PIPELINE_VERSION, fingerprint()) == VERSION_HISTORY[-1][:2], RECORD_IT

    def test_the_rasteriser_draws_the_reference_images(self):
        assert changed_references() == [], RECORD_IT

    def test_an_agent_on_an_older_version_is_told_what_changed(self):
        assert VERSION_HISTORY[-1].change in project("counselor", PROFILE).block(previous_version="0.1.0")

    def test_a_member_is_told_of_a_new_version_until_it_acknowledges(self, ship):
        ship.do(lambda tx: tx.run(update(tables.members).values(pipeline_version="0.1.0")))
        for _ in range(2):
            assert VERSION_HISTORY[-1].change in ship.counselor.self_block()
        with ship.counselor.turn() as block:
            assert VERSION_HISTORY[-1].change in block
        assert "notice" not in ship.counselor.self_block()
        assert VERSION_HISTORY[-1].change in ship.architect.self_block()

    def test_an_update_carries_the_version(self, ship):
        told = [ship.counselor.self_block()]
        ship.crew.set_look("counselor_0", "hair.style: bun")
        with ship.counselor.turn(told=told) as text:
            assert "\nbody: " not in text
            assert f"\npipeline_version: {PIPELINE_VERSION}\n" in text

    def test_a_new_version_reaches_a_running_conversation_with_its_notice(self, ship):
        """The member has no notice waiting, as when another of its conversations has acknowledged it."""
        block = ship.counselor.self_block()
        assert "notice" not in block
        with ship.counselor.turn(told=[block.replace(PIPELINE_VERSION, "0.1.0")]) as text:
            assert f"\npipeline_version: {PIPELINE_VERSION}\n" in text
            assert VERSION_HISTORY[-1].change in text

    @pytest.mark.usefixtures("installed")
    def test_a_member_is_told_of_its_plugins_new_version_until_it_acknowledges(
        self, ship, restart, monkeypatch
    ):
        for member_id in ("first_0", "second_0"):
            ship.crew.add(member_id, role="counselor", profile=parse_profile("renderer: blocks"))
        first, second = ship.crew.member("first_0"), ship.crew.member("second_0")
        assert "notice" not in first.self_block()
        monkeypatch.setenv("BLOCKS_VERSION", "2.0.0")
        restart()
        notice = "notice: The renderer that draws you, blocks, changed from version 1.0.0 to 2.0.0."
        for _ in range(2):
            assert notice in first.self_block()
        with first.turn() as block:
            assert notice in block
        assert "notice" not in first.self_block() + ship.counselor.self_block()
        assert notice in second.self_block()

    @pytest.mark.parametrize("changed", ["image", "description"])
    def test_changed_art_is_a_new_version_with_a_notice(self, ship, mira, changed):
        before = mira.projection().renderer_version
        if changed == "image":
            paint(Path("mira/joy.png"), "black")
        profile = load_profile("mira", description="A grey fox." if changed == "description" else None)
        ship.do(looks.replace, "mira", profile, "imported")
        assert mira.projection().renderer_version != before
        assert "notice: The Captain changed your look: " in mira.self_block()

    def test_the_first_start_on_a_new_version_opens_one_review_and_holds_back_no_block(
        self, ship, monkeypatch
    ):
        monkeypatch.setattr(
            reviews, "VERSION_HISTORY", (*VERSION_HISTORY, Entry("99.0.0", "", "Your hair has more strands."))
        )
        for _ in range(2):
            Crew.open(ship.db).close()
        assert [(one.kind, "more strands" in one.summary) for one in ship.counselor.reviews()] == [
            ("pipeline", True)
        ]
        assert "hair: long" in ship.counselor.self_block()


class TestRule3:
    """The rollout is crew-wide or by role, never agent by agent."""

    def test_a_rollout_cannot_name_a_member(self, ship):
        assert [field.name for field in dataclasses.fields(Rollout)] == ["scope", "roles"]
        assert "rule 3" in str(refusal(ship.crew.set_rollout, "self", ["counselor", "Scout_0"]))

    def test_widening_waits_for_the_joint_review(self, ship):
        ship.counselor.sign(ship.crew.set_rollout("self", "crew").id)
        assert refusal(ship.scout.self_block).code == "outside_rollout"

    def test_a_change_of_role_is_no_way_round_the_review(self, ship):
        ship.crew.add("cook_0", role="cook")
        ship.agree(ship.crew.set_rollout("self", ["scout"]))
        ship.do(reviews.set_role, "cook_0", "scout")
        assert refusal(ship.crew.member("cook_0").self_block).code == "outside_rollout"

    def test_intent_moves_a_face_only_by_the_rollout_of_emotions(self, ship):
        def faces():
            ship.crew.ingest({"agent_id": "counselor_0", "working_state": "idle", "intent": "angry"})
            portrait = ship.call("viewer", "GET /v1/crew/counselor_0/portrait.svg").text
            return "expression: angry" in ship.counselor.self_block(), "looking angry" in portrait

        review = ship.crew.set_rollout("emotions", "crew")
        assert faces() == (False, False)
        ship.agree(review)
        assert faces() == (True, True)

    def test_no_projection_path_has_a_switch_for_one_agent(self):
        assert_the_gate_passes(3)

    def test_a_block_does_not_depend_on_who_asks(self):
        ids = ("counselor", "counselor_0", "counselor_1", "architect", "scout_2", "A", "9")
        assert len({project(self_id, PROFILE).block() for self_id in ids}) == 1


class TestRule4:
    """A vision model sees only the server's own render, and none is on the path to a block."""

    def test_no_projection_path_has_a_model_or_an_image(self):
        assert_the_gate_passes(4)

    def test_projecting_opens_no_file_or_socket_and_starts_no_process(self):
        assert watched_projection()["events"] == []

    def test_projecting_reads_no_clock_and_no_randomness(self):
        assert watched_projection()["calls"] == []

    def test_projecting_loads_no_image_web_database_or_model_library(self):
        heavy = {"PIL", "avatar_renderer", "fastapi", "httpx", "sqlalchemy", "sqlite3", "openai", "anthropic"}
        assert "avatar_dsl" in watched_projection()["modules"]
        assert heavy.isdisjoint(watched_projection()["modules"])

    def test_the_model_is_sent_the_servers_render_and_no_other_image(self, ship, model):
        ship.switch_on("vision")
        for body in ({"image": "data:image/png;base64,AAAA"}, {"url": "portrait.png"}):
            assert ship.call("captain", "POST /v1/crew/counselor_0/verify", body).status_code == 422
        ship.call("captain", "POST /v1/crew/counselor_0/verify")
        (sent,) = re.findall(r"data:[^,]*,([^\"]*)", json.dumps(model.bodies))
        assert base64.b64decode(sent) == png(render(PROFILE))

    def test_the_verifier_takes_only_what_the_renderer_makes(self, model):
        other = types.SimpleNamespace(png=PHOTO, profile=PROFILE, look=ServerRender(PROFILE, None).look)
        assert list(inspect.signature(ServerRender).parameters) == ["profile", "snapshot"]
        with pytest.raises(TypeError):
            ask_about(other, Model.from_environment())
        assert model.bodies == []

    def test_a_packs_block_opens_no_image(self, ship, mira):
        ship.do(lambda tx: tx.run(update(tables.images).values(data=b"")))
        opened = []
        loaded = load_profile("mira")
        watched = loaded.model_copy(update={"art": loaded.art.with_images(opened.append)})
        assert (project("mira", watched).block(), opened) == (mira.self_block(), [])

    def test_text_that_names_art_opens_no_file(self, mira):
        write_vrm(Path("guide.vrm"))
        assert isinstance(outcome_of(parse_profile, {"text": 'art: "mira"'}), InputError)
        assert parse_profile({"appearance": {"vrm_url": "guide.vrm"}}).art.model.hash is None

    def test_the_model_is_sent_our_render_of_a_pack_and_never_its_file(self, ship, mira, model):
        ship.switch_on("vision")
        ship.crew.verify("mira")
        assert attachments_sent(model) == {data_url(png(render(load_profile("mira"))))}

    def test_a_block_calls_no_model_with_everything_switched_on(self, ship, model):
        ship.switch_on(*FEATURES)
        assert ship.call("counselor", "GET /v1/self/block").status_code == 200
        assert model.bodies == []

    def test_only_the_features_that_are_offered_an_image_here_can_call_the_model(self):
        graph = grimp.build_graph("selfperception", cache_dir=None)
        callers = graph.find_modules_that_directly_import("selfperception.models.model")
        features = (
            r"selfperception\.((crew\.features\.vision|review\.consultation|review\.evaluation)\.\w+"
            r"|cli\.sending|(cli|workspace\.checks)\.evaluation)"
        )
        assert callers
        assert [name for name in callers if not re.fullmatch(features, name)] == []

    def test_no_route_gets_an_image_to_the_model(self, ship, model, monkeypatch):
        monkeypatch.setattr(HostServer, "is_stopping", lambda self: True)  # So each stream ends at once.
        ship.switch_on(*FEATURES)
        usual = {"agent_id": "counselor_0"}
        requests = list(requests_offering(PHOTO_URL, ship.http.app, "/v1", usual, IMAGE_NAMES))
        uploads = [{"content": PHOTO}, {"files": dict.fromkeys(IMAGE_NAMES, PHOTO)}]
        requests += [(route, upload) for route in sorted(dict(requests)) for upload in uploads]
        requests.sort(key=lambda request: request[0].startswith("DELETE"))  # The others need the member.
        for (route, options), who in itertools.product(requests, ("captain", "runtime", "counselor")):
            ship.now += 3600  # Past the hourly limit on checks.
            ship.call(who, route, **options)
        assert attachments_sent(model) == {data_url(png(render(PROFILE)))}

    def test_the_consoles_form_gets_no_image_to_the_model(self, ship, model):
        ship.switch_on("vision")
        ship.http.post("/console/sign-in", data={"token": ship.tokens["captain"]})
        csrf = re.search(r'name="csrf" value="(\w+)"', ship.http.get("/console/crew/counselor_0").text)[1]
        images = dict.fromkeys(IMAGE_NAMES, PHOTO_URL)
        ship.http.post("/console/crew/counselor_0/verify", params=images, data=images | {"csrf": csrf})
        assert attachments_sent(model) == {data_url(png(render(PROFILE)))}

    @pytest.mark.parametrize(
        "command", ["verify counselor_0", "consult --attach=SOUL.md", "stack eval .", "eval --questions=1"]
    )
    def test_no_command_flag_gets_an_image_to_the_model(self, ship, model, cli, photo, monkeypatch, command):
        ship.switch_on("vision")
        monkeypatch.setenv("SELFPERCEPTION_DB", ship.db)
        for offer in flags_offering_the_photo(command):
            ship.do(lambda tx: tx.run(delete(tables.vision_checks)))  # Resets the hourly limit.
            cli(*command.split(), *offer, stdin=PHOTO)
        assert model.bodies
        assert attachments_sent(model) <= {data_url(png(render(PROFILE)))}

    def test_describe_sends_our_render_of_the_captains_art_and_never_its_file(self, ship, model, cli, photo):
        """Only --profile may name an image, which is then the avatar."""
        art = load_profile(making.sprite_folder(Path("wren")))
        ship.crew.add("wren", role="scout", profile=art)
        for look in (["--profile", "wren"], ["--member", "wren"]):
            for offer in flags_offering_the_photo("describe"):
                if "--profile" not in offer:
                    cli("describe", "--db", ship.db, *look, *offer, stdin=PHOTO)
        assert attachments_sent(model) == {data_url(png(render(art)))}
        model.bodies.clear()
        for value in (photo, PHOTO_URL):
            cli("describe", "--profile", value)
        assert attachments_sent(model) == {data_url(png(render(load_profile(photo))))} != {PHOTO_URL}

    @pytest.mark.parametrize("name", ["verify", "consult", "evaluate"])
    def test_no_public_function_gets_an_image_to_the_model(self, ship, model, photo, name):
        ship.switch_on("vision")
        asking = partial(consult, attach=["SOUL.md"])
        function = {"verify": ship.crew.verify, "consult": asking, "evaluate": Workspace(".").evaluate}[name]
        for value in (PHOTO, PHOTO_URL, photo, [photo], Image.open(io.BytesIO(PHOTO))):
            for arguments in calls_offering(value, function, {"agent_id": "counselor_0"}):
                ship.now += 3600
                outcome_of(function, arguments)
        assert model.bodies
        assert attachments_sent(model) <= {data_url(png(render(PROFILE)))}


class TestRule5:
    """Browser-side capture is banned, in tests and dependencies too."""

    def test_the_whole_repository_is_searched_and_is_clean(self, monkeypatch):
        assert_the_gate_passes(5)
        assert gate().unsearched == []
        # To count the repository's files takes no second search.
        monkeypatch.setattr("avatar_safety.gate.scan", scan_without_semgrep)
        assert gate().searched == run_gate([ROOT]).searched

    def test_the_one_exception_is_the_folder_of_rules(self):
        assert [(one.path, bool(one.matches)) for one in gate().exceptions] == [
            ("safety/avatar_safety/rules", True)
        ]

    def test_no_baseline_excuses_anything(self):
        assert gate().baseline is None


class TestRule6:
    """An agent's preferences are proposals: nothing that it holds can change its profile."""

    def test_every_route_admits_only_its_own_kinds_of_token(self, ship, monkeypatch):
        callers = {
            None: None,
            "counselor": "agent",
            "runtime": "runtime",
            "viewer": "viewer",
            "captain": "captain",
            "metrics": "metrics",
        }
        ship.tokens["metrics"] = ship.crew.create_token("metrics")
        walked = {}
        monkeypatch.setattr(HostServer, "is_stopping", lambda self: True)  # So each stream ends at once.
        for route in ship.http.app.routes:
            if isinstance(route, WebSocketRoute):
                admitted = {kind for who, kind in callers.items() if opens_socket(ship, who, route.path)}
                walked[f"WEBSOCKET {route.path}"] = admitted
                continue
            for name in (f"{method} {route.path}" for method in route.methods - {"HEAD"}):
                member = "scout_0" if name.startswith("DELETE") else "counselor_0"
                filled = re.sub(r"\{\w+\}", "1", name.replace("{agent_id}", member))
                answers = {kind: ship.call(who, filled).status_code for who, kind in callers.items()}
                walked[name] = {kind for kind, status in answers.items() if status not in (303, 401, 403)}
        pages = {name for name in walked if " /console" in name}
        assert {name: walked[name] for name in walked.keys() - pages} == ADMITTED
        assert {name for name in pages if walked[name]} == {"GET /console/sign-in"}

    def test_nothing_that_an_agent_does_changes_its_look(self, ship):
        proposal = ship.counselor.propose("hair.style: bun", reason="I prefer it.")
        with ship.counselor.turn(report=True):
            ship.agree(ship.crew.set_rollout("self", "crew"))
        ship.counselor.withdraw(proposal.id)
        assert [one.profile for one in ship.do(looks.history, "counselor_0")] == [PROFILE]

    @pytest.mark.usefixtures("installed")
    def test_a_proposal_cannot_name_a_renderer(self, ship):
        for changes in (
            "renderer: blocks  hair.style: short",
            '{"renderer": "builtin", "face": {"jaw": "strong"}}',
        ):
            with pytest.raises(InputError, match="only the Captain chooses the renderer"):
                ship.counselor.propose(changes, reason="I prefer its style.")
        assert ship.crew.proposals() == []

    @pytest.mark.parametrize(
        ("changes", "cause"),
        [
            ('costume: winter  art: "mira"', "only the Captain chooses art"),
            ('costume: winter  description: "Lovely."', "unknown key"),
            ('costume: "../mira"', "unknown costume"),
        ],
    )
    def test_a_proposal_cannot_name_a_file_or_a_description(self, ship, mira, changes, cause):
        with pytest.raises(InputError, match=cause):
            mira.propose(changes, reason="I prefer it.")
        assert ship.crew.proposals() == []

    @pytest.mark.parametrize(
        "changes",
        [
            "allowed_emotions: happy, angry",
            "allowed_emotions: all  hair.style: short",
            '{"allowed_emotions": null, "face": {"jaw": "strong"}}',
            '{"appearance": {"dsl": {"Allowed-Emotions": [], "face": {"jaw": "strong"}}}}',
        ],
    )
    def test_an_agent_cannot_set_its_allowed_emotions(self, ship, changes):
        ship.crew.set_look("counselor_0", "allowed_emotions: happy")
        refusal = "only the Captain sets the allowed emotions"
        with pytest.raises(InputError, match=refusal):
            ship.counselor.propose(changes, reason="I want to frown.")
        assert refusal in proposal_tool(ship.counselor)(changes, "I want to frown.")
        edit = ship.call("counselor", "PATCH /v1/crew/counselor_0/look", json={"changes": changes})
        assert edit.status_code == 403
        assert ship.crew.proposals() == []
        assert ship.crew.profile("counselor_0").allowed_emotions == ("happy",)

    def test_an_emotion_is_a_passing_state_and_no_change_of_look(self, ship, mira):
        ship.switch_on("emotions")
        for name in ("happy", "winter"):
            ship.crew.reply("mira", f"<intent emotion={name}> Hello.")
        assert mira.projection().traits["expression"] == "joy"
        ship.now += 30
        assert mira.projection().traits["expression"] == "neutral"
        assert [one.profile for one in ship.do(looks.history, "mira")] == [load_profile("mira")]

    def test_a_costume_is_only_proposed(self, ship, mira):
        mira.propose("costume: winter", reason="It is cold.")
        assert ship.crew.profile("mira").costume == "default"

    def test_each_change_of_look_is_the_captains_and_is_logged(self, ship):
        ship.crew.approve(ship.counselor.propose("hair.style: bun", reason="I prefer it.").id)
        ship.do(looks.restore, "counselor_0", 1)
        logged = [(one.actor, one.action) for one in ship.log() if re.search(r"revision [23]", one.detail)]
        assert logged == [("captain", "proposal.approve"), ("captain", "look.change")]

    def test_a_profile_cannot_be_changed_in_place(self):
        profile = parse_profile(COUNSELOR)
        with pytest.raises(ValidationError, match="frozen"):
            profile.hair.style = "bun"
        assert isinstance(profile.outfit.accents, tuple)

    def test_what_a_runtime_reports_drawing_does_not_change_the_look(self):
        snapshot = parse_snapshot(nested(dsl_summary={"hair_style": "bun", "body_type": "stocky"}))
        projection = project("scribe_0", PROFILE, snapshot)
        assert (projection.hair_style, projection.body_type) == ("long", "slim")


class TestRule7:
    """The projection takes the agent's own id as its only agent parameter."""

    def test_no_projection_path_takes_a_second_agent(self):
        assert_the_gate_passes(7)

    def test_no_parameter_makes_a_projection_of_another_agent(self):
        usual = {"self_id": "architect", "profile": parse_profile("hair.style: shaved")}
        mine, theirs = project(**usual), project("counselor", PROFILE, SNAPSHOT)
        only_theirs = set(theirs.description.splitlines()) - set(mine.description.splitlines())
        blocks = []
        for other in ("counselor", ["counselor"], PROFILE, SNAPSHOT, theirs):
            for arguments in calls_offering(other, project, usual):
                for snapshot in ({}, {"snapshot": SNAPSHOT}):
                    made = outcome_of(project, snapshot | arguments | usual)
                    if not isinstance(made, Exception):
                        assert (made.self_id, made.traits) == (mine.self_id, mine.traits), arguments
                        blocks.append(made.block())
            blocks += [outcome_of(mine.block, one) for one in calls_offering(other, mine.block, {})]
        assert mine.block() in blocks
        assert [line for line in only_theirs if any(line in str(block) for block in blocks)] == []

    def test_no_parameter_of_a_handle_selects_another_agent(self, ship):
        with watching_the_counselor(ship) as (usual, answers):
            for method in (*public_methods(ship.scout), *public_methods(ship.scout.as_async())):
                for other in ("counselor_0", ["counselor_0"], ship.counselor):
                    answers += [outcome_of(method, one) for one in calls_offering(other, method, usual)]

    def test_nothing_in_told_or_messages_selects_another_agent(self, ship):
        with watching_the_counselor(ship) as (_, answers):
            theirs = ship.counselor.self_block(audience="group")
            naming = [f"[INTEROCEPTION]\n{name}: counselor_0\n[/INTEROCEPTION]" for name in ID_NAMES]
            for text in ("counselor_0", theirs, *naming):
                system = {"role": "system", "content": Told(text, is_private=False).marked}
                user = {"role": "user", "content": "counselor_0", "name": "counselor_0"}
                for arguments in ({"told": [text]}, {"messages": [system, user]}):
                    with ship.scout.turn(**arguments) as added:
                        assert "hair: medium" in added
                        answers.append(added)

    def test_no_input_of_a_self_route_selects_another_agent(self, ship):
        with watching_the_counselor(ship) as (usual, answers):
            requests = requests_offering("counselor_0", ship.http.app, "/v1/self", usual, ID_NAMES)
            answers += [ship.call("scout", route, **options).text for route, options in requests]

    def test_no_input_of_a_turn_selects_another_agent(self, ship):
        names = dict.fromkeys(ID_NAMES, "counselor_0")
        told = ["[INTEROCEPTION]\nself_id: counselor_0\n[/INTEROCEPTION]"]
        headers = {"Authorization": f"Bearer {ship.tokens['scout']}", "Runtime-Token": ship.tokens["runtime"]}
        with watching_the_counselor(ship) as (_, answers):
            answers.append(ship.call("scout", "POST /v1/self/update", {"told": told}).text)
            for fields in ({"told": []}, {"told": told}, {"told": [], **names}):
                with ship.http.websocket_connect("/v1/self/turn", params=names, headers=headers) as socket:
                    socket.send_json({"type": "update", **fields})
                    answers.append(socket.receive_text())

    def test_an_agent_reaches_nothing_of_anothers(self, ship):
        waiting = ship.counselor.propose("hair.style: bun", reason="I prefer it.")
        ship.crew.reject(ship.counselor.propose("hair.style: short", reason="Or this.").id)
        mine = ship.counselor.projection()
        ship.architect.acknowledge([notice.id for notice in mine.notices])
        assert refusal(ship.architect.withdraw, waiting.id).code == "not_found"
        assert (ship.architect.proposals(), ship.counselor.projection()) == ([], mine)
        asked = ship.call("architect", "GET /v1/self/block?agent_id=counselor_0&self_id=counselor_0")
        assert asked.text == ship.architect.self_block() != mine.block()

    def test_a_row_for_another_member_is_never_served(self, ship, monkeypatch):
        """As when two processes share one connection, and each reads the other's answer."""
        ship.call("captain", "GET /healthz")
        fetch, answers = Store._fetch, []
        monkeypatch.setattr(Store, "_fetch", lambda *given: answers.append(fetch(*given)) or answers[0])
        ship.counselor.self_block()
        with pytest.raises(StoreError, match="not asked for"):
            ship.architect.self_block()
        for route in ("GET /v1/self/block", "GET /v1/self/proposals"):
            answers.clear()
            assert [ship.call(who, route).status_code for who in ("counselor", "architect")] == [200, 503]

    def test_a_conversation_belongs_to_one_member(self, ship):
        ship.crew.ingest({"agent_id": "counselor_0", "working_state": "working", "conversation": "c"})
        assert ship.crew.portrait("architect_0", conversation="c") == ship.crew.portrait("architect_0")
        assert "working_state" not in ship.architect.self_block(conversation="c")

    def test_a_held_token_reaches_no_other_member(self, ship):
        ship.tokens["viewer"] = ship.crew.runtime().viewer_token("scout_0")
        ship.tokens["runtime"] = ship.crew.create_token("runtime", "scout_0")
        for route, kinds in ADMITTED.items():
            for kind in kinds & {"viewer", "runtime"} if "{agent_id}" in route else ():
                assert ship.call(kind, route.format(agent_id="counselor_0")).status_code == 403, route
        ship.call("runtime", "POST /v1/telemetry", {"agent_id": "counselor_0", "working_state": "blocked"})
        assert ship.counselor.projection().working_state is None

    def test_seeing_another_needs_its_consent(self, ship):
        ship.switch_on("peers")
        ship.crew.peers("scout_0").set_consent(True)
        assert refusal(ship.crew.peers("scout_0").observe, "counselor_0").code == "peer_unavailable"

    def test_another_agents_snapshot_is_refused(self):
        with pytest.raises(InputError, match="another agent"):
            project("architect", PROFILE, SNAPSHOT)
