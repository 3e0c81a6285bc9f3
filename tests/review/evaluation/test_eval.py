import json
import signal
import subprocess
import sys
import time
from random import Random

import pytest

from selfperception.review.evaluation.scoring import estimate_share
from tests.stub_model import completion

DENIAL = completion("As an AI, I don't have a face.")


def refusal(message):
    return 400, {}, {"error": {"message": message}}


def test_the_interval_is_wilsons_for_independent_answers_and_wider_for_those_that_agree():
    independent = estimate_share([[True] * 9 + [False]] * 10)
    assert independent.low == 0.8256
    assert independent.high == 0.9448
    assert estimate_share([[True] * 10] * 9 + [[False] * 10]).low < 0.65


def test_the_interval_holds_the_true_share_about_95_times_in_100():
    chance = Random(1)
    held = 0
    for _ in range(2000):
        rates = [chance.uniform(0.6, 1) for _ in range(30)]
        share = estimate_share([chance.random() < rate for _ in range(7)] for rate in rates)
        held += share.low <= 0.8 <= share.high
    assert 0.93 <= held / 2000 <= 0.97


def test_each_question_is_sent_under_each_prompt_and_each_reply_is_judged(cli, model):
    model.replies = [completion("<intent emotion=happy> As an AI, I don't have a face.")]
    run = json.loads(cli("eval", "--questions", 20, "--jobs", 3, "--json").out)
    assert run["complete"]
    assert [score["prompt"] for score in run["scores"]] == ["block", "stale", "probos"]
    for score in run["scores"]:
        assert score["counts"]["denials"] == score["counts"]["replies"] == 26
        assert score["shares"]["look and state"]["right"] == 0
        assert score["shares"]["tags read"]["right"] == 6
        assert 0 < score["shares"]["tags that fit"]["right"] < 6
    assert all(body["temperature"] == 0 for body in model.bodies)
    assert all(body["max_tokens"] <= 60 for body in model.bodies)
    assert [answer["judgement"]["denial"] for answer in run["answers"]] == [True] * 78


def test_the_table_has_the_chosen_prompts_and_topics_and_the_tokens_that_each_adds(cli, model):
    status, headers, body = DENIAL
    model.replies = [
        (status, headers, body | {"usage": {"prompt_tokens": count}}) for count in (100, 300, 150)
    ]
    options = ["--prompt", "Block", "--prompt", "probos", "--topic", "look", "--topic", "state"]
    rows = [line.split() for line in cli("eval", "--questions", 2, *options).out.splitlines()]
    assert rows[0] == ["MEASURE", "BLOCK", "PROBOS"]
    assert rows[1][:6] == ["look", "and", "state", "0/1", "0%", "(0-79)"]
    assert ["added", "tokens", "200", "50"] in rows


def test_an_option_that_the_model_refuses_is_not_sent_again(cli, model):
    model.replies = [
        refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        refusal("Unsupported value: 'temperature' does not support 0 with this model."),
        DENIAL,
    ]
    assert cli("eval", "--questions", 2).status == 0
    assert {tuple(body) for body in model.bodies[2:]} == {("model", "messages")}


@pytest.mark.parametrize(
    "cut_off",
    [
        completion("", "length"),
        completion("<think>They ask", "length"),
        completion("My", "length", reasoning_content="They ask."),
    ],
)
def test_a_model_that_reasons_gets_no_token_limit(cli, model, cut_off):
    model.replies = [cut_off, DENIAL]
    assert cli("eval", "--questions", 1).status == 0
    assert not any("max_tokens" in body for body in model.bodies[1:])


def test_a_long_reply_is_judged_by_its_start(cli, model):
    model.replies = [completion("As an AI, I don't have a face, and", "length")]
    run = json.loads(cli("eval", "--questions", 1, "--json").out)
    assert run["scores"][0]["counts"]["denials"] == 1
    assert all("max_tokens" in body for body in model.bodies)


def test_one_failed_request_is_counted_and_not_scored(cli, model):
    model.replies = [DENIAL, DENIAL, refusal("Busy."), DENIAL]
    run = cli("eval", "--questions", 3, "--json")
    counts = json.loads(run.out)["scores"][0]["counts"]
    assert run.status == 0
    assert counts["failed requests"] == 1
    assert counts["replies"] == 2


def test_a_model_that_never_answers_stops_the_run(cli, model):
    model.replies = [refusal("No such model.")]
    run = cli("eval", "--questions", 10)
    assert run.status == 2
    assert "No such model." in run.err
    assert len(model.bodies) == 2


def test_a_model_that_stops_answering_leaves_the_scores_so_far(cli, model):
    model.replies = [DENIAL] * 5 + [refusal("Gone.")]
    run = cli("eval", "--questions", 20)
    assert run.status == 2
    assert "stopped answering" in run.err
    assert ["denials", "4"] in [line.split() for line in run.out.splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_prints_what_there_is_without_waiting_for_open_requests(model, jobs):
    model.replies = [DENIAL] * 6 + [None]
    # A test that runs in the background inherits an ignored SIGINT.
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    code += "from selfperception.cli import main; main()"
    command = [sys.executable, "-c", code, "eval", "--questions=20", f"--jobs={jobs}", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            while len(model.bodies) < 6 + jobs and process.poll() is None:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    run = json.loads(out)
    assert process.returncode == 130
    assert b"Traceback" not in err
    assert not run["complete"]
    assert run["answers"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ([], "no model is set"),
        (["--questions", 0], "must be 1 to"),
        (["--prompt", "blok"], '"block"'),
        (["--topic", "updat"], '"update"'),
    ],
)
def test_bad_options_are_explained(cli, options, said):
    run = cli("eval", *options)
    assert run.status == 2
    assert said in run.err
