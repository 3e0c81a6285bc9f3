"""The real command, through the SDK's own client."""

import asyncio
import json
import os
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

from tests.consultation.work import answer
from tests.stub_model import completion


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


def test_a_member_has_its_block_proposals_reviews_and_memory(ship, folder):
    async def script(tools, call):
        taken = {name for tool in tools.values() for name in tool.input_schema["properties"]}
        assert taken == {"changes", "reason", "proposal_id", "review_id", "note", "text", "to"}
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


def test_it_needs_to_know_who_the_agent_is(cli):
    assert [
        cli("mcp", *options).status for options in ([], ["--member=a", "--profile=b"], ["--url=http://x"])
    ] == [2] * 3
