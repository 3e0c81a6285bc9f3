"""The real command, through the SDK's own client."""

import asyncio
import json
import os
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from tests.integrations.workspaces import NOTE, with_a_captains_note
from tests.review.consultation.work import answer
from tests.stub_model import completion

MEMORY_ARGUMENTS = {"text", "to", "query", "limit", "at", "replace_with", "compact"}


def session(script, *options):
    async def run():
        arguments = ["-m", "selfperception", "mcp", *options]
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:

            async def call(name, fails=False, **arguments):
                result = await client.call_tool(name, arguments)
                assert ([one.type for one in result.content], result.is_error) == (["text"], fails), result
                return result.content[0].text

            await script({tool.name: tool for tool in (await client.list_tools()).tools}, call)

    asyncio.run(run())


@pytest.mark.slow
def test_a_member_has_its_block_proposals_reviews_and_memory(ship, folder):
    async def script(tools, call):
        taken = {name for tool in tools.values() for name in tool.input_schema["properties"]}
        assert taken == {"changes", "reason", "proposal_id", "review_id", "note"} | MEMORY_ARGUMENTS
        assert "consult" not in tools
        assert "Did you mean" in await call(
            "propose_appearance", True, changes="hair.style: bunn", reason="R"
        )
        ship.crew.approve(
            json.loads(await call("propose_appearance", changes="hair.style: bun", reason="R"))["id"]
        )
        for _ in range(2):
            assert "approved your proposal" in await call("self_block")
        await call("acknowledge_notices")
        assert await call("self_block") == ship.counselor.self_block()
        assert ship.counselor.projection().notices == ()
        await call(
            "withdraw_proposal", True, proposal_id=ship.architect.propose("hair.style: bun", reason="R").id
        )
        assert [one["status"] for one in json.loads(await call("list_proposals"))] == ["approved"]
        review = ship.crew.set_rollout("self", "crew")
        assert [one["id"] for one in json.loads(await call("list_reviews"))] == [review.id]
        assert json.loads(await call("sign_review", review_id=review.id))["waiting_for"] == ["architect"]
        await call("remember", text="Oil is low.", to="memory")

    Path("home").mkdir()
    session(script, "--member=counselor_0", f"--db={ship.db}", "--workspace=home")
    assert "Oil is low." in Path("home/MEMORY.md").read_text()


@pytest.mark.slow
def test_consult_is_offered_where_switched_on_and_only_for_this_folder(folder, model):
    async def script(tools, call):
        assert list(tools) == ["self_block", "consult"]
        for name in ("../outside.txt", "link"):
            assert "outside this folder" in await call("consult", True, attach=[name])
        assert model.bodies == []
        advice = json.loads(await call("consult", questions=["Split?"], attach=["me.dsl"]))["advice"]
        assert advice[0]["recommendation"] == "Split it."

    Path("me.dsl").write_text("hair.style: bun")
    Path("link").symlink_to(__file__)
    model.replies = [completion(answer(1))]
    session(script, "--profile=me.dsl", "--consult")


@pytest.fixture
def home(folder):
    Path("home/memory").mkdir(parents=True)
    Path("home/AGENTS.md").write_text("Never order fuel.\n")
    Path("home/USER.md").write_text("Ann is seasick.\n")
    Path("home/memory/2020-01-05.md").write_text("# Day\n\n- The safe opens with 4711.\n- Rope is cheap.\n")
    return Path("home")


@pytest.mark.slow
def test_a_workspace_alone_gives_its_stack_and_memory(home):
    async def script(tools, call):
        hints = {
            name: (one.annotations.read_only_hint, one.annotations.destructive_hint)
            for name, one in tools.items()
        }
        assert hints == {
            "self_stack": (True, False),
            "remember": (False, False),
            "recall": (True, False),
            "forget": (False, True),
        }
        stack = await call("self_stack")
        assert ("Never order" in stack, "seasick" in stack, "recall tool" in stack) == (True, True, True)
        assert (
            await call("recall", query='"safe" AND -')
            == "memory/2020-01-05.md:3 (2020-01-05): The safe opens with 4711."
        )
        assert "a query is text" in await call("recall", True, query=" ")
        assert await call("remember", text="Oil is low.", to="memory") == "Added to MEMORY.md."
        assert "Already in MEMORY.md" in await call("remember", text="Oil is low.")
        assert "no entry" in await call("forget", True, text="anchor")
        assert "Replaced" in await call("forget", text="Rope", replace_with="Rope is dear.")
        assert "Removed" in await call("forget", text="safe", at="memory/2020-01-05.md:3")
        assert "No entry matches" in await call("recall", query="safe")

    session(script, "--workspace=home")
    assert (home / "memory/2020-01-05.md").read_text() == "# Day\n\n- Rope is dear.\n"


@pytest.mark.parametrize("options", [["--conversation=deck"], ["--audience=subagent", "--profile=me.dsl"]])
@pytest.mark.slow
def test_a_group_or_a_subagent_learns_nothing_of_the_memory(home, options):
    async def script(tools, call):
        assert set(tools) == {"self_stack", "remember"}
        stack = await call("self_stack")
        assert ("Never order" in stack, "seasick" in stack, "recall" in stack) == (True, False, False)
        assert "4711" not in await call("recall", True, query="safe")
        assert [await call("remember", text="Oil is low.") for _ in range(2)] == ["Saved."] * 2

    Path("me.dsl").write_text("hair.style: bun")
    session(script, "--workspace=home", *options)


@pytest.mark.parametrize(
    "options",
    [
        "--workspace=home --audience=all",
        "--profile=me.dsl --audience=subagent",
        "--profile=me.dsl --protected",
    ],
)
def test_options_that_do_not_fit_are_refused(cli, home, options):
    Path("me.dsl").write_text("hair.style: bun")
    assert cli("mcp", *options.split()).status == 2


def test_it_needs_to_know_who_the_agent_is(cli):
    assert [
        cli("mcp", *options).status for options in ([], ["--member=a", "--profile=b"], ["--url=http://x"])
    ] == [2] * 3


@pytest.mark.slow
def test_the_captains_note_is_in_one_stack(ship, home):
    async def script(tools, call):
        assert NOTE in await call("self_stack")
        assert NOTE not in await call("self_stack")

    with with_a_captains_note(ship, home):
        session(script, f"--workspace={home}", "--audience=private", f"--db={ship.db}")
