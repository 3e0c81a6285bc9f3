"""A `Workspace` in the frameworks for text."""

import asyncio
import threading
from contextlib import suppress
from functools import partial

import agents
import pytest

from selfperception import InputError, Workspace
from selfperception.integrations import langchain
from selfperception.integrations.openai_agents import add_self_perception
from selfperception.integrations.runs import NOT_PRIVATE
from selfperception.integrations.stack_fetcher import NO_BOUNDARIES, OUT_OF_DATE
from tests.integrations import provider as real
from tests.integrations.frameworks import OWN, LangChain, ModelDown, OpenAIAgents, PydanticAI
from tests.integrations.test_frameworks import fail
from tests.integrations.workspaces import NOTE, ON_THE_USER, RULE, SECRET, home_in, with_a_captains_note

NO_RULES = f"[SELF-MODEL topology]\ncaution: {NO_BOUNDARIES}\n[/SELF-MODEL topology]"
RECALL = {"tool": "recall", "query": "safe"}
REMEMBER = {"tool": "remember", "text": "Oil is low.", "to": "memory"}


@pytest.fixture(
    params=[(LangChain, False), (LangChain, True), (PydanticAI, True), (OpenAIAgents, False)],
    ids=lambda given: f"{given[0].__name__}{'-async' * given[1]}",
)
def talk(request):
    return partial(request.param[0], streams=request.param[1], timeout=30, audience="private")


@pytest.fixture
def home(tmp_path):
    return home_in(tmp_path)


def test_a_workspace_alone_gives_its_stack_and_then_the_file_that_changed(talk, home):
    conversation, prefix = talk(Workspace(home)), Workspace(home).build("private").prefix
    (first,) = conversation.say("One.")
    assert first.instructions.startswith(f"{OWN}\n\n{prefix}[SELF-MODEL topology]\naudience: private")
    assert (first.messages, "INTEROCEPTION" in first.instructions) == (["One."], False)
    (home / "USER.md").write_text("Ann is well.\n")
    (second,) = conversation.say("Two.")
    update = second.added_to(first)
    assert update.count("Ann is well.") == 1
    assert RULE not in update


@pytest.mark.parametrize(
    ("options", "audience"),
    [
        ({"audience": None}, "group"),
        ({"audience": "private"}, "private"),
        ({"conversation": "deck", "audience": None}, "group"),
        ({"conversation": "ann", "audience": "private"}, "private"),
        ({"audience": lambda run: "subagent"}, "subagent"),
        ({"audience": lambda run: None}, "group"),
    ],
    ids=["plain", "private", "conversation", "given", "subagent", "failed"],
)
def test_the_stack_and_the_block_are_the_audiences(talk, crew, home, options, audience):
    (prompt,) = talk(crew.member("c"), workspace=Workspace(home), **options).say("Hi.")
    assert RULE in prompt.instructions
    assert f"audience: {audience}" in prompt.instructions
    assert str(prompt).count("[INTEROCEPTION]") == (audience != "subagent")
    assert (ON_THE_USER in str(prompt)) == (audience == "private")


def test_a_run_whose_conversation_is_unknown_is_a_groups(talk, crew, home):
    options = {"workspace": Workspace(home), "conversation": lambda run: None, "audience": "private"}
    last = str(talk(crew.member("c"), **options).say("Hi."))
    assert RULE in last
    assert "INTEROCEPTION" not in last
    assert ON_THE_USER not in last


def test_the_memory_tools_answer_in_words(talk, home):
    steps = RECALL, {"tool": "recall", "query": " "}, REMEMBER, REMEMBER, REMEMBER | {"text": ""}, "Yes."
    answers = [prompt.tool_result for prompt in talk(Workspace(home)).say("Hi.", *steps)[1:]]
    assert answers[0] == f"memory/2020-01-05.md:1 (2020-01-05): {SECRET}"
    assert [one[:10] for one in answers[1:]] == ["Not search", "Added to M", "Already in", "Not added:"]


def test_a_change_of_state_repeats_nothing_of_the_stack(talk, crew, home):
    conversation = talk(crew.member("c"), workspace=Workspace(home))
    (first,) = conversation.say("One.")
    crew.ingest({"agent_id": "c", "working_state": "blocked", "mouth_active": False})
    (second,) = conversation.say("Two.")
    update = second.added_to(first)
    assert "working_state: blocked" in update
    assert RULE not in update
    assert "audience: " not in update


def test_notes_and_notices_last_until_a_model_has_answered(talk, ship, home):
    with with_a_captains_note(ship, home) as workspace:
        ship.crew.approve(ship.counselor.propose("hair.style: bun", reason="Tidier.").id)
        assert NOTE not in str(talk(workspace, audience="group").say("Hi."))
        conversation = talk(ship.counselor, workspace=workspace)
        with pytest.raises(ModelDown):
            conversation.say("Hi.", fail)
        for _ in range(2):
            (prompt,) = conversation.say("Hi.")
            assert prompt.text.count(NOTE) == 1
            assert prompt.text.count("approved your proposal") == 1
        (prompt,) = talk(ship.counselor, workspace=workspace).say("Hi.")
        assert NOTE not in prompt.text
        assert "approved your proposal" not in prompt.text


def test_a_notice_that_does_not_fit_is_kept(crew, home):
    me = crew.member("c")
    crew.approve(me.propose("hair.style: bun", reason="Tidier.").id)
    (prompt,) = LangChain(me, workspace=Workspace(home), budget=1000).say("Hi.")
    assert ("approved your" in prompt.instructions, len(me.projection().notices)) == (False, 1)


def test_without_the_service_the_stack_is_whole(talk, crew, home):
    conversation = talk(crew.member("c"), workspace=Workspace(home))
    crew.remove("c")
    (prompt,) = conversation.say("Hi.")
    assert ON_THE_USER in prompt.instructions
    assert "INTEROCEPTION" not in prompt.text


def test_a_folder_that_has_gone_adds_nothing_to_a_conversation_that_has_its_stack(talk, crew, home, caplog):
    conversation = talk(crew.member("c"), workspace=Workspace(home))
    (first,) = conversation.say("One.")
    home.rename(home.with_name("away"))
    for _ in range(2):
        (later,) = conversation.say("Two.")
        assert "SELF-MODEL" not in later.added_to(first)
    assert caplog.text.count("without the stack") == 1


def test_a_folder_that_has_gone_leaves_the_last_boundaries_and_nothing_private(talk, crew, home):
    (home / "USER.md").write_text(f"[SELF-MODEL boundaries]\n{ON_THE_USER}\n[/SELF-MODEL boundaries]\n")
    old = talk(crew.member("c"), workspace=Workspace(home))
    new = talk(crew.member("c"), workspace=Workspace(home))
    assert ON_THE_USER in str(old.say("One."))
    away = home.rename(home.with_name("away"))
    old.history = []
    (first,) = old.say("One.")
    for part in (RULE, "I count twice.", OUT_OF_DATE, "hair: medium"):
        assert part in first.instructions
    assert ON_THE_USER not in first.text
    assert new.say("One.")[0].instructions == f"{OWN}\n\n{NO_RULES}\n{crew.member('c').self_block()}"
    away.rename(home)
    (second,) = old.say("Two.")
    assert ON_THE_USER in second.added_to(first)
    assert "no longer applies: caution" in second.added_to(first)


def test_unreadable_boundaries_forbid_action_and_are_logged_once_each_time(home, caplog):
    conversation = LangChain(Workspace(home))
    for is_readable in (False, False, True, False):
        (home / "AGENTS.md").write_bytes(b"Rules.\n" if is_readable else b"R\xe8gles \xff\x00\n")
        (prompt,) = conversation.say("Hi.")
        last_caution = prompt.text.rpartition("caution")[2]
        assert last_caution.startswith(f": {NO_BOUNDARIES}") != is_readable
    assert caplog.text.count("AGENTS.md") == 2


def test_a_folder_that_hangs_is_given_up_on(talk, home, monkeypatch, caplog):
    workspace, released = Workspace(home), threading.Event()
    monkeypatch.setattr(workspace._source, "folder", lambda *_: released.wait(60))
    try:
        first, second = talk(workspace, timeout=0.05).say("Hi.", RECALL, "Yes.")
    finally:
        released.set()
    assert first.instructions == f"{OWN}\n\n{NO_RULES}"
    assert second.tool_result == "Not searched: the workspace did not answer in 0.05 s"
    assert caplog.text.count("did not answer") == 1


@pytest.mark.parametrize("kind", [real.LangChain, real.PydanticAI, real.OpenAIAgents])
@pytest.mark.parametrize("report", [False, True])
def test_of_two_conversations_at_once_only_the_private_one_recalls(kind, report, crew, home, monkeypatch):
    workspace, together = Workspace(home), threading.Barrier(2, timeout=30)
    draft = workspace._draft
    # Neither is built until both runs are under way. An event loop that was blocked would break the barrier.
    monkeypatch.setattr(workspace, "_draft", lambda *given: (together.wait(), draft(*given))[1])
    options = {"audience": lambda run: "private" if kind.customer_of(run) == "ann" else "group"}

    async def both(agent):
        return await asyncio.gather(agent.texts("run", "ann"), agent.texts("stream", "deck"))

    with real.Provider() as provider:
        provider.scripts = {
            "ann": [real.CallOf("recall", query="safe"), ["Yes."]],
            "deck": [real.CallOf("look_up"), ["Yes."]],
        }
        asyncio.run(
            both(kind(provider, crew.member("c"), workspace=workspace, report=report, timeout=60, **options))
        )
    last = {body["messages"][1]["content"]: body["messages"] for body in provider.bodies}
    assert [(ON_THE_USER in str(last[one]), SECRET in str(last[one])) for one in ("ann", "deck")] == [
        (True, True),
        (False, False),
    ]
    assert [message["role"] for message in last["ann"][:4]] == ["system", "user", "assistant", "tool"]


def test_a_tool_that_is_called_outside_any_run_is_refused(home):
    recall, _ = langchain.SelfPerception(Workspace(home), audience=lambda run: "private").tools
    assert recall.invoke({"query": "safe"}) == NOT_PRIVATE


def test_reviews_are_for_a_private_run(talk, ship):
    review = ship.crew.set_rollout("self", "crew")
    sign = {"tool": "sign_review", "review_id": review.id}
    with suppress(
        agents.ModelBehaviorError
    ):  # The Agents SDK ends a run that calls a tool it was not offered.
        talk(ship.counselor, review=True, audience=lambda run: "group").say("Hi.", sign, "Yes.")
    assert len(ship.counselor.reviews()[0].waiting_for) == 2
    prompts = talk(ship.counselor, review=True, audience=lambda run: "private").say("Hi.", sign, "Yes.")
    assert prompts[1].tool_result == f"Review {review.id} waits for one Architect."


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({}, ["propose_appearance"]),
        ({"audience": "private"}, ["propose_appearance", "recall", "remember"]),
        ({"audience": "private", "memory": False}, ["propose_appearance"]),
        ({"conversation": lambda run: "deck"}, ["propose_appearance"]),
        ({"audience": "subagent"}, []),
    ],
)
def test_by_default_a_tool_is_offered_only_if_some_run_can_use_it(crew, home, options, names):
    tools = langchain.SelfPerception(crew.member("c"), workspace=Workspace(home), **options).tools
    assert [one.name for one in tools] == names


def test_a_clone_keeps_no_tool_for_the_others_memory_but_keeps_the_users_own(crew, home):
    own = agents.function_tool(lambda: "Mine.", name_override="recall")
    for first, tools in ((Workspace(home), []), (crew.member("c"), [own])):
        agent = add_self_perception(agents.Agent("a", tools=tools), first, audience="private")
        assert (
            add_self_perception(agent.clone(instructions="Other."), crew.member("c"), propose=False).tools
            == tools
        )


def test_options_that_do_not_fit_are_refused_at_once(crew, home):
    me, workspace = crew.member("c"), Workspace(home)
    alone = {"report": True}, {"review": True}, {"propose": True}, {"workspace": workspace}, {"budget": 5}
    without = {"workspace": str(home)}, {"memory": True}, {"budget": 5000}, {"audience": "subagent"}
    for first, cases in ((workspace, (*alone, {"timeout": 0}, {"memory": "no"})), (me, without)):
        for options in cases:
            with pytest.raises(InputError):
                langchain.SelfPerception(first, **options)


@pytest.mark.parametrize(
    ("name", "forbids"),
    [("AGENTS.md", True), ("CLAUDE.md", True), ("HEARTBEAT.md", False), ("self-model.toml", False)],
)
def test_an_added_file_is_no_substitute_for_the_main_boundaries(home, name, forbids):
    (home / "self-model.toml").write_text("boundaries = ['HEARTBEAT.md']")
    (home / "HEARTBEAT.md").write_text("Check the bilge.")
    (home / name).write_bytes(b"R\xe8gles\n")
    instructions = LangChain(Workspace(home)).say("Hi.")[0].instructions
    assert (NO_BOUNDARIES in instructions, f"{name}: refused" in instructions) == (forbids, True)
