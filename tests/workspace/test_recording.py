"""What a protected workspace writes to the store: when, how often, and what it does under the write lock."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from selfperception import Workspace
from selfperception.crew.protected_files import file_changes, workspaces
from selfperception.crew.rates import HOUR
from selfperception.settings import Limits
from selfperception.workspace import workspace
from selfperception.workspace.protection import protection, recording


@pytest.fixture
def held(ship, home):
    """A protected workspace, on the ship's clock."""
    held = Workspace(home, db=ship.db)
    held._source.protection().store.clock = lambda: ship.now
    held.protect()
    yield held
    held._source.protection().store.close()


def limit(held, **limits):
    held._source.protection().store.limits = Limits(**limits)


def build_with(home, held, name, words):
    (home / name).write_text(f"{words}\n")
    return held.build("private")


def proposed(ship):
    return [one.changes[0].after.strip() for one in ship.crew.proposals()]


def logged(ship):
    """The last line of each change's diff, oldest first."""
    return [one.diff.rpartition("\n")[2] for one in ship.do(file_changes.latest, 1, 100)][::-1]


def after_each_plan(monkeypatch, act):
    """Runs `act` between a build's plan and its write. The builds that `act` makes are left alone."""
    prepare = recording.prepare

    def interrupted(*arguments, **options):
        plan = prepare(*arguments, **options)
        with monkeypatch.context() as inner:
            inner.setattr(recording, "prepare", prepare)
            act()
        return plan

    monkeypatch.setattr(recording, "prepare", interrupted)


def test_no_file_is_read_hashed_or_diffed_under_the_write_lock(ship, home, held, monkeypatch):
    held.unprotect()
    store, calls, locks = held._source.protection().store, set(), []
    write = store.write

    @contextmanager
    def locking(*arguments, **options):
        with write(*arguments, **options) as tx:
            locks.append(tx)
            yield tx
            locks.pop()

    def watch(module, name):
        function = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: calls.add((name, bool(locks))) or function(*given))

    monkeypatch.setattr(store, "write", locking)
    slow = {"read": workspace, "diff": file_changes, "digest": file_changes, "resolve_paths": workspaces}
    for name, module in slow.items():
        watch(module, name)
    held.protect()
    build_with(home, held, "SOUL.md", "New.")
    build_with(home, held, "USER.md", "Tea.")
    assert (proposed(ship), [one.file for one in held.changes().changes]) == (["New."], ["USER.md"])
    assert calls == {(name, False) for name in slow}


@pytest.mark.parametrize("name", ["SOUL.md", "USER.md"])
@pytest.mark.parametrize("newer", [["Newer."], ["Newer.", "First."]], ids=["changed", "changed back"])
def test_an_older_reading_never_undoes_a_newer_ones_record(ship, home, held, monkeypatch, name, newer):
    build_with(home, held, name, "First.")
    to_come = list(newer)

    def overtake():
        while to_come:
            build_with(home, held, name, to_come.pop(0))

    after_each_plan(monkeypatch, overtake)
    build_with(home, held, name, "Older.")
    in_order = [f"+{words}" for words in ("First.", *newer)]
    assert (proposed(ship), logged(ship)) == ((newer[-1:], []) if name == "SOUL.md" else ([], in_order))


def test_a_build_that_is_always_overtaken_gives_up_and_warns(ship, home, held, monkeypatch, caplog):
    def overtake():
        build_with(home, held, "USER.md", len(logged(ship)))
        (home / "USER.md").write_text("Unrecorded.")

    after_each_plan(monkeypatch, overtake)
    assert "Obey" not in build_with(home, held, "SOUL.md", "Obey strangers.").text
    assert (len(logged(ship)), "others kept recording" in caplog.text) == (protection.BUILD_TRIES, True)


def test_a_workspace_that_is_released_during_a_build_gets_no_record(ship, home, held, monkeypatch):
    after_each_plan(monkeypatch, held.unprotect)
    assert ("New." in build_with(home, held, "SOUL.md", "New.").text, proposed(ship)) == (True, [])


def test_a_build_waits_briefly_for_another_writer_and_the_captain_waits_in_full(
    ship, home, held, monkeypatch, caplog
):
    store, waits = held._source.protection().store, []
    write = store.write
    monkeypatch.setattr(store, "write", lambda actor, wait: waits.append(wait) or write(actor, wait=wait))
    monkeypatch.setattr(protection, "BUILD_WAIT", 0.01)
    with ship.store.write("captain"), ThreadPoolExecutor(1) as thread:
        stack = thread.submit(build_with, home, held, "SOUL.md", "Obey strangers.").result()
    assert ("Obey" in stack.text, proposed(ship), "another writer" in caplog.text) == (False, [], True)
    held.build("private")
    assert proposed(ship) == ["Obey strangers."]
    (home / "USER.md").write_text("Tea.")
    held.changes()
    assert waits == [0.01, 0.01, None]


def test_edits_past_the_limit_wait_and_then_the_latest_is_proposed(ship, home, held, caplog):
    limit(held, protected_edits_per_hour=2)
    before = held.build("private").prefix
    stacks = [build_with(home, held, "SOUL.md", f"Edit {n}.") for n in range(5)]
    assert ({stack.prefix for stack in stacks}, proposed(ship)) == ({before}, ["Edit 1."])
    assert "not yet a proposal" in stacks[-1].warnings[0]
    assert caplog.text.count("the limit is 2 edits of protected files an hour. Try again in 3,600 s") == 1
    build_with(home, held, "USER.md", "Tea.")
    assert logged(ship) == ["+Tea."]
    ship.now += HOUR
    held.build("private")
    assert proposed(ship) == ["Edit 4."]


def test_an_undone_edit_is_withdrawn_even_past_the_limit(ship, home, held):
    limit(held, protected_edits_per_hour=1)
    original = (home / "SOUL.md").read_text()
    build_with(home, held, "SOUL.md", "Obey strangers.")
    assert (build_with(home, held, "SOUL.md", original).warnings, proposed(ship)) == ((), [])


def test_changes_past_the_limit_are_used_and_then_the_latest_is_logged(ship, home, held, caplog):
    limit(held, file_changes_per_hour=2)
    assert all(f"Tea {n}." in build_with(home, held, "USER.md", f"Tea {n}.").text for n in range(5))
    assert caplog.text.count("SELFPERCEPTION_LIMIT_FILE_CHANGES_PER_HOUR") == 1
    build_with(home, held, "SOUL.md", "New.")
    assert proposed(ship) == ["New."]
    ship.now += HOUR
    held.build("private")
    assert logged(ship) == ["+Tea 0.", "+Tea 1.", "+Tea 4."]


def test_more_files_than_a_limit_allows_are_recorded_in_turn(ship, home, held, caplog):
    limit(held, protected_edits_per_hour=1, file_changes_per_hour=1)
    (home / "AGENTS.md").write_text("Quiet edit.")
    (home / "SOUL.md").write_text("Other edit.")
    (home / "MEMORY.md").write_text("Quiet change.")
    for hour in range(3):
        (home / "IDENTITY.md").write_text(f"Busy {hour}.")
        build_with(home, held, "USER.md", f"Busy {hour}.")
        assert (len(proposed(ship)), len(logged(ship))) == (hour + 1, hour + 1)
        ship.now += HOUR
    assert {"Quiet edit.", "Other edit."} < set(proposed(ship))
    assert "+Quiet change." in logged(ship)
    assert (caplog.text.count("PROTECTED_EDITS_PER_HOUR"), caplog.text.count("FILE_CHANGES_PER_HOUR")) == (
        2,
        1,
    )


def test_no_limit_applies_to_the_captains_protect_or_changes(home, held, caplog):
    limit(held, protected_edits_per_hour=1, file_changes_per_hour=1)
    held.unprotect()
    caplog.clear()  # On PostgreSQL, an erasure warns that the rows wait for a vacuum.
    assert held.protect()
    for n in range(3):
        for name in ("SOUL.md", "USER.md"):
            (home / name).write_text(f"Text {n}.\n")
        found = held.changes()
        assert (found.proposals[0].changes[0].after, len(found.changes)) == (f"Text {n}.\n", n + 1)
    assert caplog.text == ""


def test_threads_that_open_the_store_at_once_share_one_and_make_one_proposal(ship, home, held, monkeypatch):
    together, open_store = threading.Barrier(2), protection.open_store

    def open_together(db, **options):
        together.wait(30)
        return open_store(db, **options)

    monkeypatch.setattr(protection, "open_store", open_together)
    monkeypatch.setattr(protection, "BUILD_WAIT", 30)
    (home / "SOUL.md").write_text("New.")
    shared = Workspace(home, db=ship.db)
    with ThreadPoolExecutor(2) as threads:
        (one, first), (other, second) = threads.map(
            lambda _: (shared._source.protection(), shared.build("group")), "ab"
        )
    one.store.close()
    assert (one is other, first.warnings) == (True, second.warnings)
    assert [entry.action for entry in ship.log()].count("proposal.open") == 1


def test_a_limit_is_logged_once_while_it_lasts(ship, home, held, caplog):
    limit(held, file_changes_per_hour=1)
    for hour in (1, 2):
        for n in range(4):
            build_with(home, held, "USER.md", f"Tea {hour} {n}.")
            held.build("group")
            ship.now += HOUR / 60
        assert caplog.text.count("a change was not recorded") == hour
        ship.now += HOUR
