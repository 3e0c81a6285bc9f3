"""The release's side of `.ci/released`. Here `selfperception` is the release, and `today` runs today's code.

The argument names a step, and standard input holds that step's facts as JSON.
"""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from pydantic_core import to_jsonable_python

from selfperception import Client, Crew, InputError, PeerClient, RefusedError, Workspace, parse_profile

FACTS = json.load(sys.stdin)
TODAYS_PYTHON = FACTS.pop("todays_python")
TIMEOUT = 60


def today(*arguments):
    command = [TODAYS_PYTHON, "-m", "selfperception", *map(str, arguments)]
    return subprocess.check_output(command, text=True).removesuffix("\n")


def equal(found, expected):
    assert found == expected, f"\nFound:\n{found}\nExpected:\n{expected}"


@contextmanager
def refused(code):
    try:
        yield
    except RefusedError as error:
        equal(error.code, code)
    else:
        raise AssertionError(f"not refused with {code}")


def captain_at(url, tokens):
    headers = {"Authorization": f"Bearer {tokens['captain']}"}
    hooks = {"response": [httpx.Response.raise_for_status]}
    return httpx.Client(base_url=f"{url}/v1", headers=headers, timeout=TIMEOUT, event_hooks=hooks)


def description(block):
    return re.search(r"(?ms)^body: .*^voice: .*?$", block)[0]


def every_word(url, tokens, members):
    assert members
    captain = captain_at(url, tokens)
    for member in members:
        try:
            check_word(url, captain, member)
        except Exception as error:
            error.add_note(f"The member has {member['setting']}.")
            raise
    print(f"The released client works with each of {len(members)} words and limits.")


def check_word(url, captain, member):
    with Client(url, member["token"], timeout=TIMEOUT) as me:
        equal(me.self_block(), member["block"])
        equal(me.projection().self_id, member["id"])
        with me.turn() as block:
            equal(block, member["block"])
    profile = captain.get(f"/crew/{member['id']}/profile").json()["profile"]
    equal(parse_profile(profile).model_dump(mode="json"), profile)
    with PeerClient(url, member["proposer"], timeout=TIMEOUT) as peer:
        equal(peer.observe(member["id"]), member["observation"])
    # Only the Captain chooses a renderer.
    if changes := {key: value for key, value in member["changes"].items() if key != "renderer"}:
        with Client(url, member["proposer"], timeout=TIMEOUT) as me:
            try:
                proposal = me.propose(json.dumps(changes), reason="A change.")
            except RefusedError as error:  # The word is the default.
                equal(error.code, "no_change")
            else:
                captain.post(f"/proposals/{proposal.id}/approve")
                equal([one.status for one in me.proposals()], ["approved"])
                assert me.projection().notices


def every_method(url, tokens):
    captain = captain_at(url, tokens)
    counselor, architect, cook = (
        Client(url, tokens[role], timeout=TIMEOUT) for role in ("counselor", "architect", "cook")
    )
    check_proposals_and_notices(cook, captain)
    check_reviews(counselor, architect, captain)
    asyncio.run(check_async(counselor.as_async(), captain))
    check_peers(url, tokens)
    check_refusals(url, cook, captain)
    print("The released client works through every method.")


def check_proposals_and_notices(me, captain):
    proposal = me.propose("hair.style: bun", reason="Tidier.")
    equal([(one.field, one.before, one.after) for one in proposal.changes], [("hair.style", "medium", "bun")])
    equal(me.proposals(), [proposal])
    captain.post(f"/proposals/{proposal.id}/approve", json={"note": "It suits you."})
    facts, block = me.projection(), today("crew", "block", "cook")
    equal(me.self_block(), block)
    equal((facts.hair_style, len(facts.notices)), ("bun", 1))
    assert "It suits you." in facts.notices[0].text
    equal(description(facts.block()), description(block))
    with suppress(InterruptedError), me.turn():
        raise InterruptedError
    with me.turn() as told:
        equal(told, block)
    equal(me.projection().notices, ())
    for decision, status in (("reject", "rejected"), ("return", "returned")):
        proposal = me.propose("face.jaw: soft", reason="Kinder.")
        captain.post(f"/proposals/{proposal.id}/{decision}")
        equal(me.proposals()[0].status, status)
    me.acknowledge([notice.id for notice in me.projection().notices])
    equal(me.projection().notices, ())
    second_round = me.propose("face.jaw: strong", reason="Firmer.")
    equal((second_round.round, me.withdraw(second_round.id).status), (2, "withdrawn"))


def check_reviews(counselor, architect, captain):
    for feature in ("vision", "divergence"):
        captain.put(f"/rollout/{feature}", json={"scope": "crew"})
    first, second = counselor.reviews()
    equal(counselor.sign(first.id, note="Agreed.").waiting_for, ("architect",))
    equal(architect.sign(first.id).status, "applied")
    objected = architect.object_to(second.id, note="Not yet.")
    equal((objected.status, objected.verdicts[0].note), ("objected", "Not yet."))


async def check_async(me, captain):
    proposal = await me.propose("face.eyewear: glasses", reason="For reading.")
    equal(await me.proposals(), [proposal])
    equal((await me.withdraw(proposal.id)).status, "withdrawn")
    for _ in range(2):
        captain.post(f"/proposals/{(await me.propose('face.jaw: soft', reason='Kinder.')).id}/reject")
    await me.acknowledge([(await me.projection()).notices[0].id])
    equal(len((await me.projection()).notices), 1)
    equal(await me.self_block(), block := today("crew", "block", "counselor"))
    async with me.turn() as told:
        equal(told, block)
    equal((await me.projection()).notices, ())
    captain.put("/rollout/divergence", json={"scope": "crew"})
    (review,) = await me.reviews()
    equal((await me.sign(review.id)).status, "open")
    equal((await me.object_to(review.id)).status, "objected")


def check_peers(url, tokens):
    cook, counselor = (PeerClient(url, tokens[role], timeout=TIMEOUT) for role in ("cook", "counselor"))
    with refused("no_consent"):
        counselor.observe("cook")
    counselor.set_consent(True)
    cook.set_consent(True)
    assert "hair: bun" in counselor.observe("cook")
    equal([one.observer_id for one in cook.observers()], ["counselor"])
    cook.set_consent(False)
    with refused("peer_unavailable"):
        counselor.observe("cook")


def check_refusals(url, me, captain):
    try:
        me.propose("hair.style: ponytale", reason="A slip.")
    except InputError as error:
        equal(error.problems[0].message, 'unknown hair style "ponytale"')
    else:
        raise AssertionError("an unknown word was accepted")
    with refused("unauthorized"):
        Client(url, "not_a_real_token", timeout=TIMEOUT).self_block()
    with refused("no_change"):
        me.propose("hair.style: bun", reason="The same.")
    with refused("not_found"):
        me.withdraw(1_000_000)
    with refused("already_decided"):
        me.withdraw(me.proposals()[0].id)
    with refused("not_a_reviewer"):
        me.reviews()
    with refused("too_many_proposals"):
        for style in ("short", "long", "shaved", "ponytail"):
            me.propose(f"hair.style: {style}", reason="One more.")
    captain.put("/rollout/self", json={"scope": "off"})
    with refused("outside_rollout"):
        me.projection()
    last_block = today("crew", "block", "cook")
    with me.turn() as told:
        equal(told, last_block)
    with refused("outside_rollout"):
        me.self_block()


def write_store():
    """A store with an unacknowledged notice of each kind, and with open proposals and an open review."""
    with Crew.open("crew.db", create=True) as crew:
        for feature in ("self", "divergence", "peers"):
            crew.set_rollout(feature, "crew")
        tokens = {"captain": crew.create_token("captain")}
        for role in ("counselor", "architect", "cook"):
            crew.add(role, role=role, profile=parse_profile("hair.style: long  outfit.accents: gold"))
            crew.peers(role).set_consent(True)
            tokens[role] = crew.create_token("agent", role)
        me = crew.member("counselor")
        for decide, style in ((crew.approve, "bun"), (crew.reject, "short"), (crew.send_back, "shaved")):
            decide(me.propose(f"hair.style: {style}", reason="Tidier.").id, note="Caf\u00e9 at noon.")
        me.propose("face.eyewear: glasses", reason="For reading.")
        crew.ingest({"agent_id": "counselor", "working_state": "responding", "mouth_active": True})
        crew.reply("counselor", "Fine. <intent emotion=warm>", ["intent_concerned"])
        crew.peers("cook").observe("counselor")
        command = [sys.executable, "-I", "-m", "selfperception", "crew", "restore", "counselor", "1"]
        subprocess.run(command, check=True, capture_output=True)
        crew.set_rollout("self", ["counselor", "architect"])
        review = crew.set_rollout("vision", "crew")
        me.sign(review.id)
        Path("workspace").mkdir()
        Path("workspace/SOUL.md").write_text("I count.\n")
        Workspace("workspace").protect()
        Path("workspace/SOUL.md").write_text("I count twice.\n")
        Workspace("workspace").changes()
        facts = {
            "tokens": tokens,
            "blocks": {role: crew.member(role).self_block() for role in ("counselor", "architect", "cook")},
            "proposals": to_jsonable_python(me.proposals()),
            "open": [one.id for one in crew.proposals()],
            "review": review.id,
            "trust": crew.trust("counselor").score,
        }
    Path("written.json").write_text(json.dumps(facts))


def read_store(url):
    written = json.loads(Path("written.json").read_text())
    tokens = written["tokens"]
    captain, clients = captain_at(url, tokens), {}
    for role, old in written["blocks"].items():
        clients[role] = Client(url, tokens[role], timeout=TIMEOUT)
        block = clients[role].self_block()
        equal(block, today("crew", "block", role))
        # A later pipeline has another version, and adds its own notice.
        kept = re.findall(r"(?m)^(?!pipeline_version)\w+: .*$", old)
        equal([line for line in block.split("\n") if line in kept], kept)
    me = clients["counselor"]
    equal(to_jsonable_python(me.proposals()), written["proposals"])
    equal(captain.get("/crew/counselor/trust").json()["score"], written["trust"])
    equal([one.observer_id for one in PeerClient(url, tokens["counselor"]).observers()], ["cook"])
    equal(clients["architect"].sign(written["review"]).status, "applied")
    equal([one["id"] for one in captain.get("/proposals").json()], written["open"])
    for number in written["open"]:
        captain.post(f"/proposals/{number}/approve")
    equal(today("stack", "approved", "workspace", "SOUL.md").strip(), "I count twice.")
    with me.turn():
        equal(me.projection().eyewear, "glasses")
    # A new pipeline opens a joint review. Its notice stays until the review is signed.
    equal([one.id for one in me.projection().notices], [f"review:{one.id}" for one in me.reviews()])
    for review in me.reviews():
        me.sign(review.id)
    equal(me.projection().notices, ())
    today("audit", "verify")
    print("Today's code serves a store that the release wrote.")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (every_word, every_method, write_store, read_store)}
    steps[sys.argv[1]](**FACTS)
