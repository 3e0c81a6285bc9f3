import gc
import json
import tempfile
from collections import Counter

import pytest
from sqlalchemy import Pool, event

from selfperception import parse_profile
from selfperception.cli import governance, listing, output
from selfperception.crew import tokens
from selfperception.crew.appearance import looks
from selfperception.crew.governance import reviews
from selfperception.crew.store import batches
from selfperception.review.consultation import log
from tests.examples import COUNSELOR

COUNT = 12
LISTS = {
    "crew list": "MemberStatus",
    "crew history counselor_0": "Revision",
    "token list": "Token",
    "proposals list": "Proposal",
    "reviews list": "Review",
    "audit list --limit 1000": "AuditEntry",
    "decisions --all": "Decision",
}


@pytest.fixture
def run(ship, cli):
    """Runs a command on a store that has at least COUNT of everything."""
    with ship.store.write("captain") as tx:
        for n in range(COUNT):
            tokens.create(tx, "viewer", label="é" * n)
            log.add_slipped(tx, "project", f"Choice\n{n}", "")
            looks.replace(tx, "counselor_0", parse_profile(f"body.height_cm: {150 + n}"), "imported")
    for n in range(COUNT):
        ship.crew.add(f"member_{n}", role="counselor")
        ship.crew.member(f"member_{n}").propose("hair.style: bun", reason="Tidier.")
        ship.do(reviews.set_role, f"member_{n}", "architect")
    ship.do(looks.replace, "member_3", parse_profile(COUNSELOR), "imported")
    return lambda command, *more: cli(*command.split(), *more, "--db", ship.db)


def use_small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 2)
    monkeypatch.setattr(governance, "_PROPOSALS_AT_ONCE", 2)
    monkeypatch.setattr(listing, "MAX_IN_MEMORY", 1)


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize("count", [0, 1, 250])
def test_a_listing_prints_what_a_report_prints(as_json, count, capfdbinary):
    values = [{"n": [n, {}], "text": "é\u2028\n\ud800" * (n % 7)} for n in range(count)]
    rows = [(one["text"], one["n"][0], "") for one in values]
    output.report(values, as_json, ("TEXT", "N", "LAST"), rows, "None.")
    expected = capfdbinary.readouterr()
    with listing.listing(as_json, ("TEXT", "N", "LAST"), "None.") as add_row:
        for value, row in zip(values, rows, strict=True):
            add_row(value, row)
    assert capfdbinary.readouterr() == expected


def test_a_list_is_whole_and_in_order_however_it_is_split(run, monkeypatch):
    commands = [*LISTS, *(f"{command} --json" for command in LISTS)]
    expected = list(map(run, commands))
    assert all(len(json.loads(one.out)) >= COUNT for one in expected[len(LISTS) :])
    use_small_batches(monkeypatch)
    assert list(map(run, commands)) == expected
    assert [one["id"] for one in json.loads(run("decisions --all --limit 3 --json").out)] == [10, 11, 12]
    assert run("proposals list").err.startswith("warning: proposal 4: hair.style was medium")
    newest, *_, first = run("crew history counselor_0").out.splitlines()[1:]
    assert (newest.endswith("body.height_cm from 160 to 161"), first.endswith("added")) == (True, True)


def test_a_list_is_never_all_in_memory(run, monkeypatch):
    use_small_batches(monkeypatch)
    add, alive = listing.Spool.add, []

    def counting(spool, *row):
        if len(spool) == COUNT - 1:
            alive.append(Counter(type(one).__name__ for one in gc.get_objects()))
        add(spool, *row)

    monkeypatch.setattr(listing.Spool, "add", counting)
    gc.collect()
    gc.freeze()  # Only what is made from here on is counted.
    for command, kind in (LISTS | {"crew export --out out": "MemberStatus"}).items():
        run(command)
        counts = alive.pop()
        assert 1 <= counts[kind] < COUNT, command
        assert counts["Row"] < COUNT, command


def test_nothing_is_printed_while_a_connection_is_in_use(run, monkeypatch):
    in_use, at_each_write = set(), []
    listeners = {
        "checkout": lambda connection, record, proxy: in_use.add(record),
        "checkin": lambda connection, record: in_use.discard(record),
    }
    monkeypatch.setattr(output, "emit", lambda data: at_each_write.append(len(in_use)))
    for name, listener in listeners.items():
        event.listen(Pool, name, listener)
    try:
        for command in LISTS:
            at_each_write.clear()
            run(command)
            assert set(at_each_write) == {0}, command
    finally:
        for name, listener in listeners.items():
            event.remove(Pool, name, listener)


def test_a_temporary_file_that_cannot_be_made_is_an_error_and_no_partial_list(run, monkeypatch, folder):
    use_small_batches(monkeypatch)
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(folder / "missing"))
        results = [run(command) for command in LISTS]
    assert {(one.status, one.out, "TMPDIR" in one.err) for one in results} == {(2, "", True)}
