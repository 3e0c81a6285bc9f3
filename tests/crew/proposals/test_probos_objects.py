import asyncio
import html
import json
import re
from copy import deepcopy

import pytest
from pydantic import BaseModel

from selfperception import Client, InputError, parse_profile
from selfperception.crew.membership.exporting import to_probos_dsl
from selfperception.crew.notice_wording import describe_changes
from tests.server.http.test_description import misfits
from tests.serving import served
from tests.ship import refusal

DSL = {
    "body": {"type": "average", "height_cm": 170},
    "hair": {"style": "medium", "color_hsl": (30, 40, 30)},
    "face": {"warmth": 0.5, "jaw": "neutral", "eyes": "almond"},
    "outfit": {"style": "uniform", "primary_color": "#2A4A6A", "accents": []},
    "expression_resting": "neutral",
    "notes": "",
}
BUN = DSL | {"hair": {"style": "bun", "color_hsl": (30, 40, 30)}, "notes": 'Tidier. # "Really": 整齐 🙂'}


def join(ship, profile="renderer: probos"):
    ship.crew.add("ezri", role="counselor", profile=parse_profile(profile))
    return ship.crew.member("ezri")


def wanted(proposal):
    return {change.field: change.after for change in proposal.changes}


def test_the_changes_are_the_differences_and_the_notes_are_the_reason(ship):
    me = join(ship, 'renderer: probos  notes: "Mine."')
    before = ship.crew.profile("ezri")
    proposal = me.propose(BUN)
    assert wanted(proposal) == {"hair.style": "bun"}
    assert proposal.reason == BUN["notes"]
    assert ship.crew.profile("ezri") == before
    ship.crew.approve(proposal.id)
    assert ship.crew.profile("ezri") == parse_profile('renderer: probos  notes: "Mine."  hair.style: bun')


def test_what_probos_cannot_express_is_not_reset(ship):
    me = join(
        ship,
        "hair { style: afro  color: #123457 }  body.height_cm: 168.5  outfit.style: hoodie "
        "face { skin: dark brown  eyewear: glasses }  expression_resting: happy",
    )
    dsl = deepcopy(to_probos_dsl(ship.crew.profile("ezri")))
    assert refusal(me.propose, dsl).code == "no_change"
    dsl["face"]["jaw"] = "strong"
    assert wanted(me.propose(dsl)) == {"face.jaw": "strong"}


def test_an_object_with_no_difference_says_so(ship):
    refused = refusal(join(ship).propose, DSL | {"notes": "Only a new note."})
    assert refused.code == "no_change"
    assert "you already look like that" in str(refused)


def test_the_first_object_gives_an_unknown_look_all_of_its_traits(ship):
    me = join(ship, "renderer: probos  look: unknown")
    ship.crew.approve(me.propose(DSL).id)
    assert ship.crew.profile("ezri") == parse_profile("renderer: probos")


def test_a_field_that_is_left_out_stays(ship):
    me = join(ship, "renderer: probos  body.type: slim")
    assert wanted(me.propose({"hair": {"style": "bun"}})) == {"hair.style": "bun"}


def test_notes_may_be_empty_or_as_long_as_probos_allows_and_a_reason_replaces_them(ship):
    me = join(ship)
    assert me.propose(BUN | {"notes": ""}).reason == ""
    assert me.propose(BUN | {"notes": "\U0001f642" * 280}).reason == "\U0001f642" * 280
    assert me.propose(BUN, reason="Cooler.").reason == "Cooler."


def test_text_still_needs_a_reason(ship):
    with pytest.raises(InputError, match="a reason is needed"):
        ship.counselor.propose("hair.style: bun")


def test_a_pydantic_model_is_taken_as_it_is(ship):
    class Hair(BaseModel):
        style: str = "bun"
        color_hsl: tuple[int, int, int] = (30, 40, 30)

    class AvatarDSL(BaseModel):
        hair: Hair = Hair()
        notes: str = "Tidier."

    proposal = asyncio.run(join(ship).as_async().propose(AvatarDSL()))
    assert wanted(proposal) == {"hair.style": "bun"}


@pytest.mark.parametrize(
    "dsl",
    [
        BUN | {"renderer": "builtin"},
        BUN | {"art": "me.vrm"},
        BUN | {"look": "known"},
        BUN | {"allowed_emotions": "all"},
        BUN | {"custom_emotions": {"bedside": "warm"}},
        BUN | {"face": {"skin": "tan"}},
        BUN | {"agent_id": "scout_0"},
        {"agent_id": "scout_0", "appearance": {"dsl": BUN}},
        {"agent_id": "scout_0", "dsl": BUN},
        {"dsl": BUN},
        {"vrm_url": "me.vrm"},
        BUN | {"notes": "x" * 281},
        BUN | {"notes": 7},
        BUN | {"notes": "\0"},
        BUN | {"hair": {"style": "bunn"}},
        BUN | {"hair": {"color_hsl": [400, 0, 0]}},
    ],
    ids=lambda dsl: "-".join(list(dsl)[-2:]),
)
def test_anything_but_probos_fields_is_refused(ship, dsl):
    with pytest.raises(InputError):
        ship.counselor.propose(dsl)
    assert ship.call("counselor", "POST /v1/self/proposals", {"changes": dsl}).status_code == 422
    assert ship.crew.proposals() == []


@pytest.mark.parametrize("value", [{1, 2}, float("nan"), "\ud800"])
def test_what_is_not_json_is_an_input_error(ship, value):
    with pytest.raises(InputError):
        ship.counselor.propose(BUN | {"notes": value})


def test_a_member_with_a_model_is_told_why_it_cannot_propose_traits(ship):
    profile = parse_profile({"agent_type": "counselor", "appearance": {"vrm_url": "Ezri.vrm"}})
    ship.crew.add("ezri", role="counselor", profile=profile)
    with pytest.raises(InputError, match="your look is a model"):
        ship.crew.member("ezri").propose(DSL)


@pytest.mark.parametrize("profile", ["renderer: probos", "renderer: probos  look: unknown"])
def test_over_http_the_captain_then_sees_before_and_after(ship, profile):
    join(ship, profile)
    headers = {"Authorization": f"Bearer {ship.crew.create_token('agent', 'ezri')}"}
    answer = ship.call(None, "POST /v1/self/proposals", {"changes": BUN | {"notes": ""}}, headers)
    assert answer.status_code == 201
    ship.http.post("/console/sign-in", data={"token": ship.tokens["captain"]})
    page = ship.http.get(f"/console/proposals/{answer.json()['id']}").text
    assert "No reason was given." in page
    urls = re.findall(r'src="(/console/proposals/\d+/(?:before|after)\.png[^"]*)"', page)
    before, after = (ship.http.get(html.unescape(url)) for url in urls)
    assert before.status_code == 200
    assert after.status_code == 200
    assert before.content != after.content


def test_the_api_describes_the_object():
    body = json.loads(json.dumps({"changes": BUN}))
    assert misfits("POST /v1/self/proposals", "request", body) == []


@pytest.mark.slow
def test_a_remote_handle_takes_the_object(ship):
    join(ship)
    token = ship.crew.create_token("agent", "ezri")
    with served("--db", ship.db) as (url, _), Client(url, token) as me:
        assert wanted(me.propose(BUN)) == {"hair.style": "bun"}
        assert me.proposals()[0].reason == BUN["notes"]
        assert refusal(me.propose, DSL).code == "no_change"


def test_the_captain_is_not_shown_defaults_as_an_unknown_looks_traits(ship):
    dsl = DSL | {"body": {"height_cm": 165}, "hair": {"style": "bun", "color_hsl": [0, 0, 0]}}
    proposal = join(ship, "renderer: probos  look: unknown").propose(dsl)
    ship.http.post("/console/sign-in", data={"token": ship.tokens["captain"]})
    page = ship.http.get(f"/console/proposals/{proposal.id}").text
    assert len(re.findall(r"<td>\s*unknown\s*</td>", page)) == len(proposal.changes)
    assert "hair.style from unknown to bun" in describe_changes(proposal.changes)
