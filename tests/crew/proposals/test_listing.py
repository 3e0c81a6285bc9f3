import json

import pytest
from sqlalchemy import text

from selfperception import Crew, InputError
from selfperception.crew import audit
from selfperception.crew.proposals import life_cycle, listing, proposal_queue
from tests.crew.test_importing import cost
from tests.formats import stop_at_format
from tests.ship import add_in_released_format, open_in_earlier_format, refusal

BUN = [{"field": "hair.style", "before": "long", "after": "bun"}]


def ids(proposals):
    return [one.id for one in proposals]


def add_proposals(tx, status, count):
    for _ in range(count):
        number = life_cycle.add(tx, member_id="scout_0", kind="appearance", round=1, changes=BUN, reason="R")
        if status == "rejected":
            life_cycle.step(tx, life_cycle.proposal_row(tx, number), "reject", "captain")


@pytest.mark.parametrize("most_sorted", [500, 0])
def test_a_search_finds_by_member_number_and_change_among_open_and_closed(ship, monkeypatch, most_sorted):
    monkeypatch.setattr(listing, "MAX_SORTED", most_sorted)
    ship.crew.add("Dr.Who-7", role="counselor")
    ship.counselor.propose("hair.style: side_part", reason="R")
    ship.crew.member("Dr.Who-7").propose("hair.style: bun  hair.color: black", reason="R")
    ship.counselor.propose("face.jaw: strong", reason="R")
    expected = {"dr.who-7": [2], "WHO": [2], "#3": [3], "Proposal 1": [1], "hair": [1, 2], "side part": [1]}
    expected |= {"hair.style: bun": [2], "black": [2], "counselor_0 jaw": [3], "%": [], "jaw bun": []}
    expected |= {"couns": [1, 3] if most_sorted else []}
    assert {words: ids(ship.crew.proposals(search=words)) for words in expected} == expected
    assert ship.do(proposal_queue.closed, 9, 0, "hair") == []
    for number in (3, 2, 1):
        ship.crew.reject(number)
    assert {words: ids(ship.do(proposal_queue.closed, 9, 0, words)) for words in expected} == expected
    assert ids(ship.do(proposal_queue.closed, 9, 1, "hair")) == [2]
    with pytest.raises(InputError, match="too long"):
        ship.crew.proposals(search="a" * 201)


def test_http_and_the_command_page_the_closed_by_decision(ship, cli):
    for style in ("bun", "bob", "afro"):
        ship.counselor.propose(f"hair.style: {style}", reason="R")
    for number in (2, 3, 1):
        ship.crew.reject(number)
    pages = [
        ship.call("captain", f"GET /v1/proposals?status=closed&limit=2&after={n}").json() for n in (0, 3)
    ]
    assert [[one["id"] for one in page] for page in pages] == [[1, 3], [2]]
    found = cli("proposals", "list", "--closed", "--after=1", "--search=afro", "--json", "--db", ship.db)
    assert [one["id"] for one in json.loads(found.out)] == [3]


def test_a_revision_and_a_key_guard_a_decision_everywhere(ship, cli):
    ship.counselor.propose("hair.style: bun", reason="R")
    assert refusal(ship.crew.reject, 1, expected_revision=2).code == "changed_meanwhile"
    assert ship.call("captain", "POST /v1/proposals/1/approve", {"expected_revision": 2}).status_code == 409
    assert "not 2" in cli("proposals", "approve", 1, "--expected-revision=2", "--db", ship.db).err
    first = ship.crew.approve(1, expected_revision=1, idempotency_key="k")
    assert ship.crew.approve(1, expected_revision=1, idempotency_key="k") == first
    again = ship.call(
        "captain", "POST /v1/proposals/1/approve", {"expected_revision": 1}, {"Idempotency-Key": "k"}
    )
    assert again.json()["status"] == "approved"
    assert refusal(ship.crew.approve, 1).code == "already_decided"


def test_the_migration_takes_the_order_of_decisions_from_the_audit_log(db, monkeypatch):
    row = "INSERT INTO proposals (member_id, kind, status, round, changes, reason, note, created_at) VALUES "
    with monkeypatch.context() as earlier:
        stop_at_format(earlier, "0007")
        with open_in_earlier_format(db) as crew, crew._store.write("") as tx:
            add_in_released_format(tx, "c")
            for _ in range(3):
                tx.run(text(f"{row}('c', 'appearance', 'rejected', 1, '{json.dumps(BUN)}', 'R', '', 0)"))
            for number in (2, 3, 1):
                audit.log(tx, "proposal.reject", "c", f"proposal {number}")
    with Crew.open(db) as crew:
        crew.reject(crew.member("c").propose("hair.style: bun", reason="R").id)
        with crew._store.read() as tx:
            assert ids(proposal_queue.closed(tx, search="bun")) == [4, 1, 3, 2]


def test_no_list_count_or_search_costs_more_for_more_proposals(ship, monkeypatch):
    monkeypatch.setattr(listing, "MAX_SORTED", 10)
    ship.counselor.propose("face.jaw: strong", reason="R")
    ship.crew.reject(ship.counselor.propose("face.jaw: strong", reason="R").id)

    def costs_after_adding(count):
        for status in ("open", "rejected"):
            ship.do(add_proposals, status, count)
        lists = [
            cost(ship, rows, 5, after, words)
            for rows in (listing.open_rows, listing.closed_rows)
            for after in (0, 2)
            for words in ("", "bun", "jaw", "hair bun", "hair jaw", "nothing")
        ]
        others = [
            (proposal_queue.count_open, 10),
            (proposal_queue.list_open_by_member, "counselor_0"),
            (add_proposals, "rejected", 1),
        ]
        return [steps for _, steps in lists + [cost(ship, *call) for call in others]]

    few, many = costs_after_adding(20), costs_after_adding(100)
    assert [(n, a, b) for n, (a, b) in enumerate(zip(few, many, strict=True)) if b > 1.2 * a] == []


def test_a_longer_queue_takes_no_more_statements(ship):
    ship.do(add_proposals, "open", 2)
    few_statements, _ = cost(ship, proposal_queue.queue)
    ship.do(add_proposals, "open", 20)
    many_statements, _ = cost(ship, proposal_queue.queue)
    assert many_statements == few_statements
