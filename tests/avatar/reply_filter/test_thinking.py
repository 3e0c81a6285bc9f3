import pytest

from selfperception import IntentFilter
from selfperception.avatar.reply_filter.filter import filter_reply
from tests.avatar.reply_filter.streaming import filtered

SAD = "<intent emotion=sad>"


@pytest.mark.parametrize(
    ("text", "plain", "intent"),
    [
        (f"<think>Maybe {SAD} fits.</think>Hi", "<think>Maybe fits.</think>Hi", None),
        (f"<thinking>```\n</thinking>{SAD}Hi", "<thinking>```\n</thinking>Hi", "sad"),
        (f"<think>Cut off {SAD}", "<think>Cut off", None),
        (f"[happy] <think>{SAD}</think>Hi", "<think></think>Hi", "happy"),
        (f"Maybe {SAD}\n</think>\n[friendly] Hi", "Maybe</think>Hi", None),
        ("I could say\n[sad] no.</think>Hi", "I could say\nno.</think>Hi", None),
        ("[sad] It writes </think> last.", "It writes </think> last.", "sad"),
        ("[sad] It writes <think>this</think>.", "It writes <think>this</think>.", "sad"),
        (f"It writes <think> first. {SAD}", "It writes <think> first.", "sad"),
        (f"```\n<think>\n```\n{SAD}", "```\n<think>\n```", "sad"),
    ],
)
def test_thinking_is_passed_on_and_its_tags_do_not_count(text, plain, intent):
    assert filtered(text) == (plain, intent)


def test_the_filter_says_while_it_is_thinking():
    stream = IntentFilter()
    assert stream.feed("<think>Hm") == "<think>Hm"
    assert stream.is_thinking
    stream.feed("</think>")
    assert not stream.is_thinking


@pytest.mark.parametrize(
    "text",
    ["<think>Hm.</think>\n\nHi", "Hm.\n</think>\n\nHi", "Hm.</think>Hi", "<think></think>Hi\n</think>"],
)
def test_thinking_can_be_left_out(text):
    assert filter_reply(text, None, keeps_thinking=False).text.rstrip() == "Hi"
