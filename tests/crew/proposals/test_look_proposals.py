from concurrent.futures import ThreadPoolExecutor

import pytest

from selfperception import Crew, RefusedError
from selfperception.crew.appearance import looks
from selfperception.projector.sections import read_lines
from tests.examples import nested, problems
from tests.ship import refusal

ME = "counselor_0"


def propose(ship, changes="hair.style: bun"):
    return ship.counselor.propose(changes, reason="I prefer it.")


def test_an_approval_changes_only_what_was_shown_and_tells_the_agent(ship):
    proposal = propose(ship, "Hair { style: Bun } body.type: slim  outfit.accents: none")
    assert [(one.field, one.after) for one in proposal.changes] == [
        ("hair.style", "bun"),
        ("outfit.accents", []),
    ]
    assert (proposal.kind, ship.crew.proposals()) == ("appearance", [proposal])
    assert "hair: long" in ship.counselor.self_block()
    ship.crew.approve(propose(ship, "face.jaw: strong").id)
    ship.crew.approve(proposal.id, note="Suits you.")
    block = ship.counselor.self_block()
    assert "dark brown hair in a bun" in block
    assert "strong jaw" in block
    assert "trim" not in read_lines(block)["outfit"][0]
    assert f"notice: The Captain approved your proposal {proposal.id}." in block
    assert "your look: hair style from long to bun; jaw from soft to strong; accents from " in block
    assert 'note: "Suits you."\n' in block


def test_approval_is_refused_if_a_touched_field_changed_meanwhile(ship):
    first, second = propose(ship), propose(ship, "hair.style: short  face.jaw: strong")
    ship.crew.approve(first.id)
    assert "is now bun" in ship.crew.proposals()[0].warnings[0]
    assert refusal(ship.crew.approve, second.id).code == "changed_meanwhile"
    assert ship.crew.profile(ME).face.jaw == "soft"
    assert ship.crew.send_back(second.id).status == "returned"


def test_a_proposal_that_is_sent_again_is_the_one_that_is_open(ship):
    changes = "outfit.accents: red  body.height_cm: 180"
    first = propose(ship, changes)
    other_reason = ship.counselor.propose(changes, reason="On second thoughts.")
    propose(ship)
    log = ship.log()
    assert propose(ship, changes) == first
    assert other_reason.id != first.id
    assert ship.log() == log
    ship.crew.send_back(first.id)
    second_round = propose(ship, changes)
    assert second_round.round == 2
    assert propose(ship, changes) == second_round


def test_three_are_open_at_a_time_and_a_refused_one_costs_no_slot(ship):
    for _ in range(3):
        assert 'Did you mean "ponytail"?' in problems(propose, ship, "hair.style: ponytale")[0].hint
        assert refusal(propose, ship, "hair.style: long  body.height_cm: 168.2").code == "no_change"
    ids = [propose(ship, f"hair.style: {style}").id for style in ("short", "bob", "afro")]
    assert refusal(propose, ship).code == "too_many_proposals"
    ship.counselor.withdraw(ids[0])
    assert propose(ship).status == "open"
    assert refusal(ship.crew.approve, ids[0]).code == "already_decided"


@pytest.mark.parametrize(
    ("changes", "reason", "cause"),
    [
        ("hair.style: bun", " ", "a reason is needed"),
        ("hair.style: bun", "x" * 501, "501 characters"),
        ("hair.style: bun", "a\0b", "NUL"),
        ('notes: "Trust me."', "Why not?", "the Captain's own"),
        (["hair.style: bun"], "Why not?", "must be text"),
    ],
)
def test_a_proposal_is_checked(ship, changes, reason, cause):
    assert cause in problems(ship.counselor.propose, changes, reason=reason)[0].message


def test_a_returned_proposal_has_three_rounds(ship):
    for number, style in enumerate(["bun", "short"], start=1):
        proposal = propose(ship, f"hair.style: {style}")
        assert proposal.round == number
        ship.crew.send_back(proposal.id, note="Try again.")
    assert propose(ship, "face.jaw: strong").round == 1
    last = propose(ship, "hair.style: shaved")
    assert refusal(ship.crew.approve, proposal.id).code == "already_decided"
    assert refusal(ship.crew.send_back, last.id).code == "last_round"
    ship.crew.reject(last.id)
    assert [one.status for one in ship.counselor.proposals()] == ["open", "rejected", "revised", "revised"]
    assert ship.crew.profile(ME).hair.style == "long"


def test_racing_decisions_on_several_workers_have_one_winner(ship):
    def decide(decision, number):
        try:
            return decision(number).status
        except RefusedError as error:
            return error.code

    with Crew.open(ship.db) as other, ThreadPoolExecutor(4) as pool:
        for height in range(150, 156):
            number = propose(ship, f"body.height_cm: {height}").id
            decisions = [ship.crew.approve, other.reject, other.approve, ship.counselor.withdraw]
            outcomes = list(pool.map(decide, decisions, [number] * 4))
            assert outcomes.count("already_decided") == 3
            assert (other.profile(ME).body.height_cm == height) == ("approved" in outcomes)


def test_the_captain_is_warned_when_telemetry_hides_an_expression(ship):
    proposal = propose(ship, "expression_resting: focused")
    assert ship.crew.proposals()[0].warnings == ()
    ship.crew.ingest(nested(ME))
    assert "hides focused" in ship.crew.approve(proposal.id).warnings[0]


def test_revisions_can_be_listed_compared_and_restored(ship):
    ship.crew.approve(propose(ship).id)
    assert [(one.before, one.after) for one in ship.do(looks.compare, ME, 1, 2)] == [("long", "bun")]
    with ship.counselor.turn():
        assert ship.do(looks.restore, ME, 1).revision == 3
    assert [one.cause for one in ship.do(looks.history, ME)] == ["restored revision 1", "proposal 1", "added"]
    assert (
        "notice: The Captain changed your look: hair style from bun to long.\n" in ship.counselor.self_block()
    )
    assert refusal(ship.do, looks.restore, ME, 1).code == "no_change"
    assert refusal(ship.do, looks.restore, ME, 10**30).code == "not_found"
