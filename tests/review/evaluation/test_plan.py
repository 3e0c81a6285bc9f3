from collections import Counter

import pytest

from selfperception import Crew
from selfperception.review.evaluation import languages
from selfperception.review.evaluation.judging import judge_reply
from selfperception.review.evaluation.plan import make_plan
from selfperception.review.evaluation.prompts import PROMPTS, write_conversation
from selfperception.review.evaluation.words import name_value


@pytest.fixture(scope="module")
def plan():
    return make_plan("test", 200)


def list_cases(plan, *topics):
    return [(scene, case) for scene in plan for case in scene.cases if case.question.topic in topics]


def list_questions(plan):
    return [(scene.number, case.question) for scene in plan for case in scene.cases]


def test_the_default_plan_has_its_share_of_each_topic_language_and_renderer(plan):
    questions = [question for _, question in list_questions(plan)]
    topics = Counter(question.topic for question in questions)
    assert len(questions) == 260
    assert 115 <= topics["look"] + topics["state"] <= 135
    assert 35 <= topics["update"] <= 45
    assert 30 <= topics["absent"] <= 45
    assert len({question.text for question in questions if question.topic == "ordinary"}) == 60
    assert {question.language for question in questions} == {"en", *languages.LANGUAGES}
    assert {scene.avatar.profile.renderer for scene in plan} == {"builtin", "probos", "pack"}


def test_a_smaller_run_asks_the_start_of_a_larger_one_and_another_seed_asks_others(plan):
    smaller = list_questions(make_plan("test", 25))
    asked = [entry for entry in smaller if entry[1].topic != "ordinary"]
    assert asked == [entry for entry in list_questions(plan) if entry[1].topic != "ordinary"][:25]
    assert set(smaller) <= set(list_questions(plan))
    assert smaller != list_questions(make_plan("other", 25))


def test_naming_the_resolved_value_is_right_and_naming_the_old_one_is_not(plan):
    for scene, case in list_cases(plan, "look", "state", "update"):
        question = case.question
        truth = name_value(question.about, (case.changed or scene.avatar).look)
        assert judge_reply(question, f"It is {truth}.").verdict == "right", question
        if case.changed:
            old_value = name_value(question.about, scene.avatar.look)
            assert judge_reply(question, f"It is {old_value}.").verdict == "old value", question


def test_half_of_the_updates_follow_a_statement_of_the_old_value(plan):
    updates = [case for _, case in list_cases(plan, "update")]
    stated = [case for case in updates if case.question.old_value in case.exchange[1]]
    assert 0.4 < len(stated) / len(updates) < 0.6


def test_a_thing_is_asked_about_as_absent_only_if_the_avatar_lacks_it(plan):
    traits = {"hat": "headwear.style", "glasses": "face.eyewear", "beard": "face.facial_hair"}
    traits |= {"scarf": "accessories.neck", "earrings": "accessories.ears"}
    for scene, case in list_cases(plan, "absent"):
        assert scene.avatar.look.get(traits[case.question.about], "none") == "none"
        assert scene.avatar.renderer == "builtin"


def test_the_questions_about_one_avatar_share_a_system_prompt_and_only_ordinary_ones_have_emotions(plan):
    for scene in plan:
        systems = {case.question.topic: PROMPTS["block"](scene, case)[0]["content"] for case in scene.cases}
        with_emotions = systems.pop("ordinary", None)
        assert len(set(systems.values())) == 1
        assert with_emotions not in systems.values()


def test_the_stale_description_is_of_an_earlier_look_and_probos_has_the_present_state(plan):
    scene, case = next(
        entry for entry in list_cases(plan, "update") if entry[1].question.about == "expression"
    )
    assert scene.earlier.look != scene.avatar.look
    assert "expression" not in PROMPTS["stale"](scene, case)[0]["content"]
    newest = PROMPTS["probos"](scene, case)[-1]["content"]
    assert f"expression_resting: {case.changed.look['expression']}" in newest


def test_an_update_arrives_as_a_real_turn_delivers_it(plan):
    scene, case = next(
        entry for entry in list_cases(plan, "update") if entry[1].question.about == "hair.color"
    )
    expected = PROMPTS["block"](scene, case)
    messages = write_conversation(case)[:2]
    with Crew.open(":memory:") as crew:
        crew.set_rollout("self", "crew")
        crew.add("agent", role="shop", profile=scene.avatar.profile)
        me = crew.member("agent")
        crew.ingest([scene.avatar.snapshot.model_dump(exclude_none=True)])
        with me.turn(messages=messages, report=False):
            messages += write_conversation(case)[2:]
        crew.set_look("agent", f'hair.color: "{case.changed.look["hair.color"]}"')
        with me.turn(messages=messages, report=False):
            assert messages == expected
