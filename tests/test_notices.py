"""Notices are stored as data and worded when read, and a group never reads the Captain's note."""

import json

import pytest
from sqlalchemy import insert, text, update

from selfperception import Client, Crew, Notice, Workspace, notices
from selfperception.store import migrations, tables
from selfperception.store.location import StoreError
from tests.ship import add_in_released_format
from tests.stub_model import StubModel

ME = "counselor_0"
PHRASE = " The Captain's note: "
REJECTED = "The Captain rejected your proposal 1 (hair.style from long to bun). Your look is unchanged."


def told_to(audience, avatar, folder):
    tail = Workspace(folder).build(audience, avatar=avatar).tail
    return [line.removeprefix("notice: ") for line in tail.splitlines() if line.startswith("notice: ")]


def test_each_kind_has_its_released_wording_without_the_stored_text(ship):
    ship.switch_on("divergence")
    for decide, note in ((ship.crew.reject, "No."), (ship.crew.send_back, ""), (ship.crew.approve, '"Aye"')):
        decide(ship.counselor.propose("hair.style: bun", reason="Tidier.").id, note=note)
    ship.call("captain", f"POST /v1/crew/{ME}/revisions/1/restore")
    ship.crew.reply(ME, "Fine. <intent emotion=warm>", ["intent_concerned"])
    expected = [
        f'{REJECTED}{PHRASE}"No."',
        "The Captain returned your proposal 2 (hair.style from long to bun). Your look is unchanged. "
        "You may propose again; a change of hair.style will be round 2 of 3.",
        "The Captain approved your proposal 3, and your look has changed: hair.style from long to bun."
        f"{PHRASE}\"'Aye'\"",
        "The Captain changed your look: hair.style from bun to long.",
        "In a recent reply you meant to sound warm, and the voice was concerned (match 0.00 of 1).",
    ]
    for_released_replicas = ship.do(lambda tx: tx.rows(text("SELECT text FROM notices ORDER BY id")))
    assert [row.text for row in for_released_replicas] == expected
    ship.do(lambda tx: tx.run(update(tables.notices).values(text="")))
    assert [notice.text for notice in ship.counselor.projection().notices] == expected


def test_a_group_reads_all_but_the_note_wherever_the_phrase_is(ship, folder):
    changes = [{"field": "hat", "before": "none", "after": f"a{PHRASE}b"}]
    values = {"number": 1, "status": "rejected", "changes": changes}
    ship.do(lambda tx: notices.tell(tx, [ME], "proposal", note=f"Secret.{PHRASE}More.", **values))
    shared = f"The Captain rejected your proposal 1 (hat from none to a{PHRASE}b). Your look is unchanged."
    with StubModel() as server, Client(server.url, "token") as client:
        server.replies = [(200, {}, ship.call("counselor", "GET /v1/self/projection").json())]
        for avatar in (ship.counselor, ship.counselor.projection(), client, client.projection()):
            assert told_to("group", avatar, folder) == [shared]
            assert told_to("private", avatar, folder) == [f'{shared}{PHRASE}"Secret.{PHRASE}More."']


def test_a_released_servers_notice_loses_its_note_in_a_group(ship, folder):
    ship.crew.reject(ship.counselor.propose("hair.style: bun", reason="Why not?").id, note=f"No.{PHRASE}No.")
    answer = ship.call("counselor", "GET /v1/self/projection").json()
    answer = {
        key: answer[key] for key in answer.keys() - {"traits", "description", "renderer", "renderer_version"}
    }
    answer["notices"] = [{"id": one["id"], "text": one["text"]} for one in answer["notices"]]
    with StubModel() as server, Client(server.url, "token") as client:
        server.replies = [(200, {}, answer)]
        assert told_to("group", client, folder) == [REJECTED]
        assert client.projection().notices == ship.counselor.projection().notices


def test_a_notice_that_a_released_replica_wrote_during_an_upgrade_is_told(ship, folder):
    row = {"member_id": ME, "kind": "proposal", "text": f'{REJECTED}{PHRASE}"No."'}
    ship.do(lambda tx: tx.run(insert(tables.notices), row))
    assert ship.counselor.projection().notices == (Notice("1", row["text"]),)
    assert told_to("group", ship.counselor, folder) == [REJECTED]


@pytest.mark.parametrize("details", ["{", "3", json.dumps({"colour": 1})])
def test_a_damaged_notice_is_a_clear_error(ship, details):
    row = {"member_id": ME, "kind": "look", "text": "", "details": details}
    ship.do(lambda tx: tx.run(insert(tables.notices), row))
    with pytest.raises(StoreError, match=f"a notice of {ME} is unreadable"):
        ship.counselor.self_block()


def test_the_migration_keeps_each_wording_and_separates_each_note(db, monkeypatch):
    odd = f'The Captain rejected your proposal 2 (x from a to b{PHRASE}"c"). Your look is unchanged.'
    stored = [
        ("proposal", REJECTED, ""),
        ("proposal", REJECTED, f'{PHRASE}"Caf\u00e9 :id %s"'),
        ("proposal", REJECTED, f"{PHRASE}\"One.{PHRASE}'Two.'{PHRASE}\""),
        ("proposal", odd, ""),
        ("proposal", odd, f'{PHRASE}"Secret."'),
        ("look", f'The Captain changed your look: x to{PHRASE}"y"', ""),
    ]
    rows = [{"kind": kind, "text": shared + note} for kind, shared, note in stored] * 200
    with monkeypatch.context() as earlier:
        earlier.setattr(migrations, "REVISIONS", migrations.REVISIONS[:4])
        with Crew.open(db, create=True) as crew, crew._store.write("") as tx:
            add_in_released_format(tx, ME)
            tx.run(text(f"INSERT INTO notices (member_id, kind, text) VALUES ('{ME}', :kind, :text)"), rows)
    with Crew.open(db) as crew:
        newest = crew.member(ME).projection().notices[-len(stored) :]
    assert [(one.kind, one.text_without_note, one.text) for one in newest] == [
        (kind, shared, shared + note) for kind, shared, note in stored
    ]
