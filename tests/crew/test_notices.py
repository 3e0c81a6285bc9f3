"""Notices are stored as data and worded when read, and a group never reads the Captain's note."""

import json

import pytest
from sqlalchemy import insert, text, update

from selfperception import Client, Crew, Workspace, parse_profile
from selfperception.crew import notices
from selfperception.crew.store import tables
from selfperception.crew.store.location import StoreError
from tests.formats import stop_at_format
from tests.ship import add_in_released_format, open_in_earlier_format
from tests.stub_model import StubModel

ME = "counselor_0"
PHRASE = " The Captain's note: "
REJECTED = "The Captain rejected your proposal 1 (you asked for hair style bun)."


def told_to(audience, avatar, folder):
    tail = Workspace(folder).build(audience, avatar=avatar).tail
    return [line.removeprefix("notice: ") for line in tail.splitlines() if line.startswith("notice: ")]


def test_each_kind_is_worded_without_the_stored_text(ship):
    ship.switch_on("divergence")
    for decide, note in ((ship.crew.reject, "No."), (ship.crew.send_back, ""), (ship.crew.approve, '"Aye"')):
        decide(ship.counselor.propose("hair.style: bun", reason="Tidier.").id, note=note)
    ship.call("captain", f"PATCH /v1/crew/{ME}/look", {"changes": "hair.style: afro"})
    ship.crew.reply(ME, "Fine. <intent emotion=warm>", ["intent_concerned"])
    expected = [
        f'{REJECTED}{PHRASE}"No."',
        "The Captain returned your proposal 2 (you asked for hair style bun). "
        "You may propose again; a change of any of its fields will be round 2 of 3.",
        f"The Captain approved your proposal 3.{PHRASE}\"'Aye'\"",
        "In a recent reply you meant to sound warm, and the voice was concerned (match 0.00 of 1).",
        "The Captain changed your look: hair style from long to afro.",
    ]
    assert [notice.text for notice in ship.counselor.projection().notices] == expected


def test_a_group_reads_all_but_the_note_wherever_the_phrase_is(ship, folder):
    changes = [{"field": "costume", "before": "none", "after": f"a{PHRASE}b"}]
    values = {"number": 1, "status": "rejected", "changes": changes}
    ship.do(lambda tx: notices.tell(tx, [ME], "proposal", note=f"Secret.{PHRASE}More.", **values))
    shared = 'The Captain rejected your proposal 1 (you asked for costume "a The Captain\'s note: b").'
    with StubModel() as server, Client(server.url, "token") as client:
        server.replies = [(200, {}, ship.call("counselor", "GET /v1/self/projection").json())]
        for avatar in (ship.counselor, ship.counselor.projection(), client, client.projection()):
            assert told_to("group", avatar, folder) == [shared]
            assert told_to("private", avatar, folder) == [f'{shared}{PHRASE}"Secret.{PHRASE}More."']


@pytest.mark.parametrize("details", ["{", "3", json.dumps({"colour": 1})])
def test_a_damaged_notice_is_a_clear_error(ship, details):
    row = {"member_id": ME, "kind": "role", "text": "", "details": details}
    ship.do(lambda tx: tx.run(insert(tables.notices), row))
    with pytest.raises(StoreError, match=f"a notice of {ME} is unreadable"):
        ship.counselor.self_block()


def write_released_store(db, monkeypatch, profiles, told):
    """A store of release 1.1.0, with these revisions after the first, and these notices."""
    with monkeypatch.context() as earlier:
        stop_at_format(earlier, "0004")
        with open_in_earlier_format(db) as crew, crew._store.write("") as tx:
            add_in_released_format(tx, ME)
            for revision, (cause, profile) in enumerate(profiles, 2):
                look = {"profile": parse_profile(profile).model_dump_json(), "cause": cause, "created_at": 0}
                tx.run(insert(tables.looks), {"member_id": ME, "revision": revision, **look})
                tx.run(update(tables.members).values(revision=revision))
            rows = [{"kind": kind, "text": words} for kind, words in told]
            tx.run(text(f"INSERT INTO notices (member_id, kind, text) VALUES ('{ME}', :kind, :text)"), rows)


def test_the_migration_keeps_each_decision_and_separates_each_note(db, monkeypatch):
    released = "The Captain rejected your proposal 1 (hair.style from long to bun). Your look is unchanged."
    odd = f'The Captain rejected your proposal 1 (x from a to b{PHRASE}"c"). Your look is unchanged.'
    stored = [
        (released, ""),
        (released, f'{PHRASE}"Caf\u00e9 :id %s"'),
        (released, f"{PHRASE}\"One.{PHRASE}'Two.'{PHRASE}\""),
        (odd, ""),
        (odd, f'{PHRASE}"Secret."'),
    ] * 204
    write_released_store(db, monkeypatch, [], [("proposal", shared + note) for shared, note in stored])
    told = []
    with Crew.open(db) as crew:
        me = crew.member(ME)
        while waiting := me.projection().notices:
            told += [notice for notice in waiting if notice.kind != "more"]
            me.acknowledge([notice.id for notice in waiting])
    decided = "The Captain rejected your proposal 1."
    assert {notice.text_without_note for notice in told} == {decided}
    assert [notice.text for notice in told] == [decided + note for _, note in stored]


def test_a_notice_that_was_stored_with_no_values_keeps_its_words(db, monkeypatch):
    with monkeypatch.context() as earlier:
        stop_at_format(earlier, "0008")
        with open_in_earlier_format(db) as crew, crew._store.write("") as tx:
            add_in_released_format(tx, ME)
            tx.run(text(f"INSERT INTO notices (member_id, kind, text) VALUES ('{ME}', 'divergence', 'Off.')"))
    with Crew.open(db) as crew:
        assert [notice.text for notice in crew.member(ME).projection().notices] == ["Off."]


def test_a_change_that_a_release_told_is_not_told_again(db, monkeypatch):
    """A group's turn acknowledged the later change, and left the approval to wait with its note."""
    profiles = [("proposal 1", "hair.style: bun"), ("edited", "hair.style: long")]
    approved = "The Captain approved your proposal 1, and your look has changed: hair.style to bun."
    write_released_store(db, monkeypatch, profiles, [("proposal", f'{approved}{PHRASE}"Aye."')])
    with Crew.open(db) as crew:
        told = [notice.text for notice in crew.member(ME).projection().notices]
    assert told == [f'The Captain approved your proposal 1.{PHRASE}"Aye."']


def test_the_changes_that_a_release_left_unread_become_one(db, monkeypatch):
    profiles = [
        ("imported", "hair.style: short"),  # Its notice was acknowledged.
        ("proposal 1", "hair.style: bun"),
        ("imported", 'hair.style: bun  notes: "No notice told of this."'),
        ("imported", "hair.style: long"),
    ]
    approved = (
        "The Captain approved your proposal 1, and your look has changed: hair style from short to bun."
    )
    told = [
        ("proposal", f'{approved}{PHRASE}"Aye."'),
        ("look", "The Captain changed your look: hair style from bun to long."),
    ]
    write_released_store(db, monkeypatch, profiles, told)
    with Crew.open(db) as crew:
        assert [notice.text for notice in crew.member(ME).projection().notices] == [
            f'The Captain approved your proposal 1.{PHRASE}"Aye."',
            "The Captain changed your look: hair style from short to long.",
        ]
