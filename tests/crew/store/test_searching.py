import re
from datetime import date
from functools import partial

import pytest
from sqlalchemy import event, literal, select, text

from selfperception import InputError
from selfperception.crew import audit, tokens
from selfperception.crew.appearance import looks
from selfperception.crew.audit import Filter
from selfperception.crew.membership import overview
from selfperception.crew.protected_files import workspaces
from selfperception.crew.store import searching
from selfperception.crew.tokens.listing import page_by_words
from tests.ship import Ship


def explain(tx, ask):
    """The steps of SQLite's plans for the queries that `ask` makes."""
    asked = []

    def note(connection, cursor, sql, values, *more):
        asked.append((sql, values))

    event.listen(tx.connection, "before_cursor_execute", note)
    ask(tx)
    event.remove(tx.connection, "before_cursor_execute", note)
    steps = set()
    for sql, values in asked:
        plan = tx.connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values)
        steps.update(step.detail for step in plan)
    return steps


def read_pages(tx):
    overview.search(tx, "", 24, "scout")
    tokens.page(tx, 24, "1.0 ab")
    for wanted in (
        Filter("captain"),
        Filter("7", "member.add"),
        Filter(owner="scout_0"),
        Filter("", "member.add", owner="scout_0"),
        Filter("", "member.add", date.max),
    ):
        audit.find(tx, wanted, 24)


def test_in_sqlite_no_page_and_no_owners_list_scans_or_sorts_a_table(tmp_path):
    with Ship(str(tmp_path / "crew.db")) as ship:
        steps = ship.do(explain, read_pages)
    slow = ("SCAN members", "SCAN tokens", "SCAN audit", "USE TEMP B-TREE")
    assert [step for step in steps if step.startswith(slow)] == []


def test_in_sqlite_every_index_for_searches_is_read(tmp_path):
    with Ship(str(tmp_path / "crew.db")) as ship, ship.store.read() as tx:
        steps = explain(tx, read_pages)
        steps |= explain(tx, partial(page_by_words, limit=24, after="", search="scout_0"))
        names = tx.run(text("SELECT name FROM sqlite_master WHERE name GLOB 'search_*'")).scalars().all()
    assert set(names) == set(re.findall(r"search_\w+", " ".join(steps)))


def test_the_searches_that_no_index_serves_have_a_limit_too(ship):
    for search, before, after in ((looks.search, ["scout_0"], [5, 9]), (workspaces.listed, [5, 0], [])):
        assert ship.do(search, *before, "x" * 500, *after) == []
        with pytest.raises(InputError, match="The limit is 500"):
            ship.do(search, *before, "x" * 501, *after)


@pytest.mark.parametrize(
    ("shown", "search", "is_found"),
    [
        ("deanna_troi", "TROI", True),
        ("Night watch", "night_watch", True),
        ("ÉQUIPE Ёлка", "équipe ЁЛКА", True),
        ("proposal 4, round 1", "Proposal 4", True),
        ("proposal 40, round 4", "proposal 4", False),
        ("agent-11", "agent-1", False),
        ("token ab4f", "4", False),
        ("edited SOUL.md", '"soul.md".', True),
        ("soulxmd", "soul.md", False),
        ("a[1]*? 100% c:\\d", "a[1]*? 100% c:\\d", True),
        ("ÉQUIPE-NUIT 3", "équipe-nuit_3", True),
        ("a b_c d_e", "a_b_c_d_e", True),
        ("a b_c d_x", "a_b_c_d_e", False),
        ("plain", "*", False),
        ("plain", "%", False),
        ("plain", "[a-z]", False),
    ],
)
def test_the_database_and_python_find_the_same_words(ship, shown, search, is_found):
    words = searching.parse_words(search)
    with ship.store.read() as tx:
        conditions = [searching.shows(tx, [literal(shown)], word) for word in words]
        assert bool(tx.rows(select(literal(1)).where(*conditions))) == is_found
    assert searching.shows_all(shown, words) == is_found


def test_a_search_that_reads_a_part_for_each_page_still_reaches_everything(ship, monkeypatch):
    monkeypatch.setattr(audit, "MAX_READ", 2)
    monkeypatch.setattr(overview, "MAX_READ", 2)
    assert ship.do(audit.page, Filter(words="pipeline"), 9) == ([], 3)
    assert [entry.seq for entry in ship.do(audit.find, Filter(words="pipeline"), 9)] == [1]
    first = ship.do(overview.search, "no telemetry", 9)
    second = ship.do(overview.search, "no telemetry", 9, first.next)
    ids = [listed.member.id for listed in first.members + second.members]
    assert ids == ["architect_0", "counselor_0", "scout_0"]
