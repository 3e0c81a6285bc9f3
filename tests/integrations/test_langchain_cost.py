"""The work that the middleware adds to a turn, counted and not timed."""

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import wrap_model_call
from langchain_core.language_models.fake_chat_models import FakeListChatModel
from langchain_core.messages import HumanMessage

from selfperception import AppearanceProfile, Crew, InputError
from selfperception.integrations.langchain import SelfPerception


def make_agent(model, *later_middleware, emotions=False):
    me = Crew.solo(AppearanceProfile(), emotions=emotions)
    return create_agent(model, middleware=[SelfPerception(me, report=True), *later_middleware])


def talk(agent, turns, messages=()):
    for _ in range(turns):
        messages = agent.invoke({"messages": [*messages, HumanMessage("Hello")]})["messages"]
    return messages


def test_a_message_that_needs_no_change_is_not_copied():
    sent = []

    @wrap_model_call
    def note(request, handler):
        sent[:] = request.messages
        return handler(request)

    messages = talk(make_agent(FakeListChatModel(responses=["Hi."]), note), 3)
    assert list(map(id, sent)) == list(map(id, messages[:-1]))


def test_the_model_describes_itself_once():
    described = []

    class Model(FakeListChatModel):
        def to_json(self):
            described.append(self)
            return super().to_json()

    talk(make_agent(Model(responses=["Hi."])), 3)
    assert len(described) == 1


def test_a_tag_whose_position_is_damaged_is_refused():
    agent = make_agent(FakeListChatModel(responses=["[happy] Hi."]), emotions=True)
    messages = talk(agent, 1)
    messages[-1].response_metadata["selfperception"]["cuts"][0]["pieces"] = {"first": "[happy] "}
    with pytest.raises(InputError, match="is damaged"):
        talk(agent, 1, messages)
