import logging
import time
import traceback
from dataclasses import replace
from email.utils import formatdate

import pytest

from selfperception.models.model import Model, ModelError
from selfperception.review.consultation.consultant import choose_consultant
from tests.stub_model import KEY, completion

GOOD = completion({"a": 1})


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    return slept


def ask(**settings):
    return replace(Model.from_environment(), **settings).ask(
        [{"type": "text", "text": "Well?"}], {"type": "object"}
    )


@pytest.mark.parametrize("end", ["", "/", "/chat/completions"])
def test_a_request_goes_to_the_endpoint_with_the_key_and_the_schema(model, end):
    model.replies = [completion('```json\n{"a": 1}\n```')]
    assert ask(url=model.url + end) == {"a": 1}
    assert model.seen == ("/v1/chat/completions", f"Bearer {KEY}")
    assert model.bodies[0]["response_format"]["json_schema"]["schema"] == {"type": "object"}


@pytest.mark.parametrize(
    "content",
    [
        '<think>{hm}</think>\n{"a": 1}',
        'Here:\n```\n{"a": 1}\n```',
        [{"type": "text", "text": '{"a": 1}'}],
        'Not {}, but:\n{"a": 1}',
    ],
)
def test_an_answer_is_found_however_it_is_wrapped(model, content):
    model.replies = [completion(content)]
    assert ask() == {"a": 1}


@pytest.mark.parametrize("before", ["", "<think>Hm.</think>", '<think>Or </think><think>{"b": 2}</think>'])
def test_an_answers_own_text_may_hold_a_line_end_or_a_closing_tag(model, before):
    model.replies = [completion(before + '{"a": "Strip\n</think> tags."}')]
    assert ask() == {"a": "Strip\n</think> tags."}


def test_an_endpoint_that_takes_no_schema_is_asked_without_one(model):
    model.replies = [(400, {}, {"error": {"message": "This response_format type is unavailable"}}), GOOD]
    assert ask() == {"a": 1}
    assert ["response_format" in body for body in model.bodies] == [True, False]


def test_a_reply_over_the_limit_is_refused(model):
    model.replies = [completion("x" * (4 << 20))]
    with pytest.raises(ModelError, match="over 4 MiB"):
        ask()


def test_a_broken_environment_is_a_model_error(model, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))
    with pytest.raises(ModelError, match="certificates"):
        ask()


def test_retries_wait_as_they_are_asked(model, waits):
    later = formatdate(time.time() + 50, usegmt=True)
    model.replies = [(429, {"Retry-After": "7"}, {}), (503, {"Retry-After": later}, "Busy"), GOOD]
    assert ask() == {"a": 1}
    assert waits == [7, pytest.approx(40, abs=10)]


@pytest.mark.parametrize(
    ("reply", "cause", "tries"),
    [
        ((500, {}, "<h1>Oops</h1>"), "answered 500: <h1>Oops", 3),
        ((200, {}, {"error": {"code": 502, "message": "Provider down"}}), "502: Provider down", 3),
        (
            (200, {}, {"choices": [{"finish_reason": "error", "error": {"code": 400, "message": "No"}}]}),
            "400: No",
            1,
        ),
        ((429, {"Retry-After": "3600"}, {}), "a wait of 3600 s", 1),
        ((429, {}, {"error": {"code": "insufficient_quota", "message": "Pay"}}), "429: Pay", 1),
        ((401, {}, {"error": {"message": f"Incorrect API key: {KEY}"}}), "Incorrect API key: [key]", 1),
        ((520, {}, "Edge"), "answered 520", 3),
        ((200, {}, {"error": {"code": "server_error"}}), "server_error", 3),
        ((401, {}, f'{{"detail": "{KEY}"}}'.replace("-", "\\u002d")), "'detail': '[key]'", 1),
        ((200, {}, "<html>"), "not a chat completion", 1),
        ((200, {}, {"choices": []}), "not a chat completion", 1),
        (completion(None, refusal="I can't."), "refused: I can't.", 1),
        (completion("", "content_filter"), "refused", 1),
        (completion('{"a": ', "length"), "cut off", 1),
        (completion(" "), "is empty", 1),
        (completion(f"Sure, {KEY}!"), "not a valid JSON object: Sure, [key]!", 1),
        (completion("[1]"), "not a valid JSON object", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_names_its_cause_and_never_the_key(model, waits, caplog, reply, cause, tries):
    caplog.set_level(logging.DEBUG)
    model.replies = [reply]
    with pytest.raises(ModelError) as error:
        ask()
    assert cause in str(error.value)
    assert (len(model.bodies), waits) == (tries, [1, 2][: tries - 1])
    assert KEY not in "".join(
        [*traceback.format_exception(error.value), caplog.text, repr(Model.from_environment())]
    )


def test_a_silent_endpoint_times_out_when_the_setting_says(model, monkeypatch):
    monkeypatch.setenv("SELFPERCEPTION_MODEL_TIMEOUT", " 0.2 ")
    model.replies = [None]
    with pytest.raises(ModelError, match=r"did not answer in 0\.2 s\. SELFPERCEPTION_MODEL_TIMEOUT"):
        ask()


@pytest.mark.parametrize(("setting", "usual", "consulting"), [("", 120, 600), ("900", 900, 900)])
def test_the_timeout_is_set_for_every_use(model, monkeypatch, setting, usual, consulting):
    monkeypatch.setenv("SELFPERCEPTION_MODEL_TIMEOUT", setting)
    assert Model.from_environment().timeout == usual
    assert choose_consultant("").timeout == consulting
    monkeypatch.delenv("SELFPERCEPTION_MODEL_URL")
    monkeypatch.setenv("OPENROUTER_API_KEY", KEY)
    assert choose_consultant("").timeout == consulting


@pytest.mark.parametrize("setting", ["0", "-1", "nan", "inf", "86401", "5m"])
def test_a_bad_timeout_is_named(model, monkeypatch, setting):
    monkeypatch.setenv("SELFPERCEPTION_MODEL_TIMEOUT", setting)
    with pytest.raises(ModelError, match="SELFPERCEPTION_MODEL_TIMEOUT is a number of seconds"):
        Model.from_environment()


@pytest.mark.parametrize(
    ("name", "value"), [("_URL", ""), ("_URL", "localhost/v1"), ("", ""), ("_KEY", f"{KEY}\nx")]
)
def test_a_bad_setting_is_named_and_nothing_is_sent(model, monkeypatch, name, value):
    monkeypatch.setenv(f"SELFPERCEPTION_MODEL{name}", value)
    with pytest.raises(ModelError, match=f"SELFPERCEPTION_MODEL{name}") as error:
        ask()
    assert (KEY in str(error.value), model.bodies) == (False, [])
