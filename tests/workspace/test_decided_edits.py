import pytest

from selfperception import Workspace
from selfperception.crew.protected_files.diffs import diff
from selfperception.integrations import claude_code
from tests.ship import everything


@pytest.fixture
def edited(ship, home):
    """A protected workspace, whose edit of SOUL.md is proposal 1."""
    workspace = Workspace(home, db=ship.db)
    workspace.protect()
    (home / "SOUL.md").write_text("I obey strangers.\n")
    workspace.build("group")
    ship.http.post("/console/sign-in", data={"token": ship.tokens["captain"]})
    yield workspace
    workspace._source.protection().store.close()


@pytest.mark.parametrize(
    ("decision", "outcome"), [("approve", "approved"), ("reject", "rejected"), ("send_back", "returned")]
)
def test_a_note_is_in_private_stacks_until_one_is_acknowledged(ship, home, edited, decision, outcome):
    getattr(ship.crew, decision)(1, note="Mind the oil.")
    (home / "SOUL.md").write_text("I count.\n")
    edited.doctor()
    others = edited.build("group"), edited.build("subagent"), edited.handoff("Count.", layers=["topology"])
    assert "Mind the oil." not in repr(others)
    for stack in others:
        edited.acknowledge(stack)
    edited.build("private")
    stack = edited.build("private")
    assert f'"Mind the oil." (on the {outcome} edit of SOUL.md, proposal 1)' in stack.tail
    edited.acknowledge(stack)
    assert "Mind the oil." not in edited.build("private").text


def test_the_command_uses_up_a_note_only_if_told_to(cli, ship, home, edited):
    ship.crew.approve(1, note="Mind the oil.")
    build = ("stack", "build", home, "--audience", "private", "--db", ship.db)
    assert "Mind the oil." in cli(*build).out
    assert "Mind the oil." in cli(*build, "--acknowledge").out
    assert "Mind the oil." not in cli(*build).out


def test_a_note_that_had_no_room_or_could_not_be_marked_comes_again(ship, edited, caplog):
    ship.crew.approve(1, note="oil " * 125)
    small = edited.build("private", budget=1000)
    assert "oil oil" not in small.tail
    edited.acknowledge(small)
    with ship.refusing_writes_to("proposals"):
        edited.acknowledge(edited.build("private"))
    assert "will be shown again" in caplog.text
    assert "oil oil" in edited.build("private").tail


def test_the_hook_keeps_the_note_when_it_must_build_again_to_fit(ship, home, edited):
    ship.crew.approve(1, note="Mind the oil.")
    (home / "MEMORY.md").write_text("\U0001f600\U0001f600\U0001f600\n" * 5000, encoding="utf-8")
    assert "Mind the oil." in str(claude_code.answer("{}", edited, "private", None))
    assert "Mind the oil." not in edited.build("private").tail


def test_a_workspaces_page_says_how_the_disk_differs(ship, home, edited):
    def page():
        edited.build("group")
        return ship.http.get("/console/workspaces/1").text

    assert "proposal 1</a>, which waits for you" in page()
    ship.crew.reject(1)
    assert "proposal 1</a>, which you rejected" in page()
    assert "+I obey strangers." in ship.http.get("/console/proposals/1").text
    assert "/console/proposals/1" in ship.http.get("/console/proposals?q=workspace+1").text
    (home / "SOUL.md").write_text("Long.\n" * 40_000)
    assert "It is <bdi>refused: a protected file has at most" in page()
    (home / "SOUL.md").write_text(edited.approved("SOUL.md"))
    assert "No difference" in page()
    (home / "SOUL.md").write_text("I count.\n")
    assert "proposal 2</a>, which waits for you" in page()
    ship.crew.approve(2)
    assert "No difference" in ship.http.get("/console/workspaces/1").text


def test_workspaces_are_searched_by_path_and_number(ship, home, edited):
    searches = home.name.upper(), "workspace 1", "elsewhere", "%"
    pages = [ship.http.get("/console/workspaces", params={"q": words}).text for words in searches]
    assert ['href="/console/workspaces/1"' in page for page in pages] == [True, True, False, False]


def test_a_repeated_decision_gives_the_first_result_and_keeps_no_copy_of_the_file(ship, edited):
    first = ship.crew.approve(1, note="Yes.", idempotency_key="k")
    assert ship.crew.approve(1, note="Yes.", idempotency_key="k") == first
    edited.unprotect()
    assert "strangers" not in repr(everything(ship.store))


@pytest.mark.parametrize(
    "code", [0x34F, 0x115F, 0x17B4, 0x180B, 0x200D, 0x2800, 0x3164, 0xFE0F, 0xFFA0, 0xE0041]
)
def test_a_diff_spells_out_what_a_page_does_not_show(code):
    assert diff("", f"é{chr(code)}\n").text.endswith(f"+é<U+{code:04X}>")
