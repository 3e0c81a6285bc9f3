import asyncio
import re
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import agents
import pydantic_ai
import pytest
from agents.run_config import ModelInputData
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain.agents.middleware import ModelRetryMiddleware, dynamic_prompt
from pydantic_ai.capabilities import AbstractCapability

from selfperception import Client, Crew, InputError, parse_profile
from selfperception.integrations.openai_agents import add_self_perception
from selfperception.projector.fixed_text import GUIDE
from tests.integrations.frameworks import OWN, LangChain, ModelDown, OpenAIAgents, PydanticAI

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(
    params=[(kind, streams) for kind in (LangChain, PydanticAI, OpenAIAgents) for streams in (False, True)],
    ids=lambda given: f"{given[0].__name__}{'-streamed' * given[1]}",
)
def talk(request):
    return partial(request.param[0], streams=request.param[1])


def fail():
    raise ModelDown


def test_the_block_joins_the_users_instructions_and_a_change_follows_the_tools_result(talk, crew):
    me = crew.member("c")
    before = me.self_block()

    def change_and_propose():
        crew.ingest({"agent_id": "c", "working_state": "blocked", "mouth_active": False})
        return {"changes": "hair.style: bun", "reason": "Tidier."}

    first, second = talk(me.as_async()).say("Hello.", change_and_propose, "Asked.")
    assert first.instructions == f"{OWN}\n\n{before}"
    assert "working_state: blocked" in second.added_to(first).partition("Proposal 1 waits")[2]
    assert [proposal.reason for proposal in crew.proposals()] == ["Tidier."]


def test_a_bad_proposal_is_answered_in_words(talk):
    prompts = talk(Crew.solo(parse_profile("")), propose=True).say(
        "Hello.", {"changes": "hair.style: bunn", "reason": "R"}, "Oh."
    )
    assert 'Did you mean "bun"' in prompts[1].tool_result


def test_a_notice_is_acknowledged_only_once_a_model_call_has_succeeded(talk, crew):
    me = crew.member("c")
    crew.approve(me.propose("hair.style: bun", reason="Tidier.").id)
    conversation = talk(me)
    with pytest.raises(ModelDown):
        conversation.say("Hello.", fail)

    def decide_meanwhile():
        crew.reject(me.propose("hair.style: long", reason="Warmer.").id)
        return "Yes."

    assert "approved your proposal 1" in conversation.say("Hello.", decide_meanwhile)[0].text
    assert ["rejected" in notice.text for notice in me.projection().notices] == [True]


def test_only_a_change_adds_to_a_conversation(talk, crew):
    conversation = talk(crew.member("c"))
    (first,) = conversation.say("One.")
    (second,) = conversation.say("Two.")
    crew.ingest({"agent_id": "c", "working_state": "blocked", "mouth_active": False})
    (third,) = conversation.say("Three.")
    (fourth,) = conversation.say("Four.")
    assert first.messages == ["One."]
    assert "INTEROCEPTION" not in second.added_to(first)
    update = third.added_to(second).partition("Three.")[2]
    assert "working_state: blocked" in update
    assert "hair:" not in update
    assert "INTEROCEPTION" not in fourth.added_to(third)


def test_when_the_service_fails_the_turn_goes_on_and_nothing_is_added(talk, crew, caplog):
    conversation = talk(crew.member("c"))
    (first,) = conversation.say("One.")
    assert "hair: medium" in first.instructions
    crew.remove("c")
    (second,) = conversation.say("Two.")
    assert second.added_to(first).endswith("Two.")
    assert "without a fresh block" in caplog.text


def test_a_block_that_comes_late_leaves_the_instructions_as_they_were(talk, crew):
    conversation = talk(crew.member("c"))
    crew.set_rollout("self", "off")
    conversation.say("Zero.")  # It may hold the notice of the switch.
    conversation.history = []
    (first,) = conversation.say("One.")
    crew.add("a", role="architect")
    if review := crew.set_rollout("self", "crew"):
        for reviewer in "ca":
            crew.member(reviewer).sign(review.id)
    (second,) = conversation.say("Two.")
    (third,) = conversation.say("Three.")
    assert first.instructions == OWN
    assert "hair: medium" in second.added_to(first)
    assert "hair: medium" not in third.added_to(second)


def test_a_service_that_never_answers_is_given_up_on(talk, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        me = Client(f"http://127.0.0.1:{silent.getsockname()[1]}", "token", timeout=600)
        assert talk(me, timeout=0.05).say("Hello.")[0].instructions == OWN
    assert "did not answer in 0.05 s" in caplog.text


def test_a_member_who_leaves_the_rollout_is_told_once(talk, crew):
    conversation = talk(crew.member("c"))
    (first,) = conversation.say("One.")
    crew.set_rollout("self", "off")
    (second,) = conversation.say("Two.")
    (third,) = conversation.say("Three.")
    assert "switched off" in second.added_to(first)
    assert "no longer applies: " in second.added_to(first)
    assert third.added_to(second).endswith("Three.")


@pytest.mark.parametrize("options", [{"member": "c"}, {"timeout": 0}], ids=repr)
def test_a_bad_argument_is_refused_at_once(crew, options):
    with pytest.raises(InputError):
        LangChain(**{"member": crew.member("c")} | options)


class Excusing(AbstractCapability):
    async def on_model_request_error(self, ctx, *, request_context, error):
        return pydantic_ai.ModelResponse([pydantic_ai.TextPart("Sorry.")])


@pytest.mark.parametrize(
    ("kind", "other", "step"),
    [
        (LangChain, ModelRetryMiddleware(max_retries=0), fail),
        (LangChain, dynamic_prompt(lambda request: "Mine."), "Yes."),
        (PydanticAI, Excusing(), fail),
        (OpenAIAgents, lambda call: ModelInputData(call.model_data.input, "Mine."), "Yes."),
    ],
    ids=["retried", "replaced", "excused", "filtered"],
)
def test_a_notice_that_no_answering_model_saw_is_kept(crew, kind, other, step):
    me = crew.member("c")
    crew.approve(me.propose("hair.style: bun", reason="Tidier.").id)
    kind(me, others=[other]).say("Hello.", step)
    assert len(me.projection().notices) == 1


@pytest.mark.parametrize("set_later", [False, True])
def test_an_agents_own_hooks_run_beside_the_acknowledging(crew, set_later):
    ran, me = [], crew.member("c")
    crew.approve(me.propose("hair.style: shaved", reason="Cooler.").id)
    assert "notice:" in me.self_block()

    class Hooks(agents.AgentHooks):
        async def on_start(self, *arguments):
            ran.append("start")

        async def on_llm_end(self, *arguments):
            ran.append("answered")

    agent = agents.Agent("Counselor", hooks=Hooks(), model=ScriptedModel([[assistant_message("Yes.")]]))
    config = agents.RunConfig(tracing_disabled=True)
    wrapped = add_self_perception(agent, me)
    if set_later:
        wrapped.hooks = Hooks()
    asyncio.run(agents.Runner.run(wrapped, "Hello.", run_config=config))
    assert (ran, "notice:" in me.self_block()) == (["start", "answered"], False)


def test_a_crew_of_one_is_offered_no_captain(crew):
    members = Crew.solo(parse_profile("")).as_async(), crew.member("c")
    assert [len(add_self_perception(agents.Agent("A"), member).tools) for member in members] == [0, 1]


def test_each_agent_in_a_ring_of_handoffs_has_its_own_block():
    steps = [[function_call(f"transfer_to_{name}", {}, call_id=name)] for name in "ba"]
    model = ScriptedModel([*steps, [assistant_message("Yes.")]])
    a = agents.Agent("a", model=model)
    a.handoffs.append(agents.Agent("b", model=model, handoffs=[a]))
    for agent, style in ((a, "bun"), (a.handoffs[0], "shaved")):
        add_self_perception(agent, Crew.solo(parse_profile(f"hair.style: {style}")))
    asyncio.run(agents.Runner.run(a, "Hello.", run_config=agents.RunConfig(tracing_disabled=True)))
    told = [re.findall("hair in a (.*)", call.system_instructions) for call in model.calls]
    assert told == [["bun"], ["buzz cut"], ["bun"]]
    for call in model.calls:
        assert "hair: " not in str(call.input)


def test_a_clone_takes_another_members_block_only_in_place_of_the_first(crew):
    first = add_self_perception(agents.Agent("A"), crew.member("c"))
    with pytest.raises(InputError, match="already has"):
        add_self_perception(first.clone(), crew.member("c"))
    second = add_self_perception(first.clone(instructions="Other."), Crew.solo(parse_profile("")))
    assert (len(first.tools), len(second.tools)) == (1, 0)


@pytest.mark.parametrize("name", ["langchain", "pydantic_ai", "openai_agents"])
@pytest.mark.slow
def test_each_example_shows_the_block_that_its_model_received(name):
    done = subprocess.run(
        [sys.executable, EXAMPLES / f"with_{name}.py"], capture_output=True, text=True, check=True
    )
    me = Crew.solo(parse_profile("hair.style: bun"))
    assert me.self_block().partition(GUIDE)[0] + "working_state: thinking" in done.stdout
    assert done.stdout.endswith(f"{GUIDE}\n[/INTEROCEPTION]\nIn a bun.\n")
