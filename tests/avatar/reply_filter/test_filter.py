import random
import tracemalloc

import pytest

from selfperception import IntentFilter
from selfperception.avatar.reply_filter.filter import ReplyFilter, filter_reply
from selfperception.avatar.reply_filter.near_misses import collect_emotions
from selfperception.avatar.reply_filter.prose import ProseSplitter
from selfperception.avatar.reply_filter.recitals import RecitalFinder
from selfperception.avatar.reply_filter.streams import MAX_WAIT
from selfperception.projector.fixed_text import GUIDE, TAG_REQUEST, UPDATE
from tests.avatar.reply_filter.streaming import streamed, without_tags
from tests.examples import problems

TAG = "<intent emotion=warm>"
PIECES = [
    *(
        TAG,
        TAG,
        "<intent emotion='formal' />",
        "</intent>",
        "<intent>",
        "<intent emotion=",
        "</int",
        "<",
        ">",
    ),
    *(" ", "  ", "    ", "\t", "\n", "\n", "\n\n", "\r\n", "\r", "> ", "- ", "1. ", "---", "#", "[a]: /b"),
    *("`", "``", "```", "```", "~~~", ".", "a", "warm", "x" * 260),
]


NEAR_MISSES = [
    *("[happy]", "[friendly]", "<sad>", "</sad>", "<face sad>", "<emotion>", "</emotion>", "happy", "[", "]"),
    *("*", "**", "(", ":", " http", "{", '"', "<think>", "</think>", " ", "    ", "\n", "`", "a", ".", TAG),
    *("(sad)", "[sad, kind]", "[smug]", " So", " we go", ",", "\U0001f60a", "```"),
]
RECITALS = [
    *("[INTEROCEPTION]", "[/INTEROCEPTION]", "[intero", "\u2063", "body: a", "Hair:", "notice: ", "1.", "*"),
    *("pipeline_version: 2.0.0", "The Captain's note:", UPDATE, '{"', '"', "\\n", "\\", "(", "> ", " ", "a"),
    *("\n", "\n", "\n", "\r\n", "[happy]", "```"),
    *(" we go", ". ", "`", "```\n[INTEROCEPTION]", "[/INTEROCEPTION]\n```", GUIDE, TAG_REQUEST),
    *("\u2063[ /int", "working_state: idle", 'THE CAPTAIN\u2019S NOTE: "'),
]


@pytest.mark.parametrize("pieces", [PIECES, NEAR_MISSES, RECITALS], ids=["tags", "near misses", "recitals"])
def test_however_a_reply_is_split_the_result_is_that_of_the_whole(pieces):
    pick = random.Random(0)
    for _ in range(2000):
        text = "".join(pick.choices(pieces, k=pick.randint(1, 14)))
        cuts = sorted(pick.choices(range(len(text)), k=pick.choice([1, 5, 80])))
        chunks = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
        emotions = pick.choice([collect_emotions(), collect_emotions(), None])
        stream = ReplyFilter(lambda emotions=emotions: emotions)
        shown = "".join(map(stream.feed, chunks)) + stream.close()
        assert (shown, stream.first_name, stream.name) == filter_reply(text, emotions), chunks


@pytest.mark.parametrize(
    ("text", "plain", "intent"),
    [
        ("Hi <intent emo", "Hi", None),
        ("Hi <inte", "Hi", None),
        ('Hi <intent emotion="wa', "Hi", None),
        ('Hi <intent emotion="warm" intensity=0.', "Hi", None),
        ("Hi <intent>warm</int", "Hi", None),
        (f"{TAG}Hi </inten", "Hi", "warm"),
        ("Hi <intent>warm</intent>", "Hi", "warm"),
        ("<INTENT> Gentle Smile </INTENT>\nHi", "Hi", "gentle_smile"),
        (f"Hi </intent> there {TAG}", "Hi there", "warm"),
        ("<intent emotion=joy>Hi", "Hi", "joy"),
        (f"{TAG}Hi <intent emotion=smug>", "Hi", None),
        pytest.param(
            "```\n" + "x" * 5000 + f"``` {TAG}", "```\n" + "x" * 5000 + "```", "warm", id="long code"
        ),
    ],
)
def test_a_tag_that_is_cut_off_or_written_as_an_element_is_removed(text, plain, intent):
    assert (streamed(text), without_tags(text)[0]) == ((plain, intent), plain)


@pytest.mark.parametrize(
    "text",
    [
        "a < b",
        "a <",
        "x <i",
        "cost < intent",
        "The <intent> element",
        "<intent><action/></intent>",
        "<intent emotion=warm and then the whole reply",
        "```\n<intent emo",
        "`<intent>warm</intent>`",
    ],
)
def test_other_text_survives(text):
    assert streamed(text) == without_tags(text) == (text, None)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Hello there", "Hello there"),
        ("Hello <int", "Hello"),
        ("a < b", "a < b"),
        ("See [1", "See [1"),
        ("Body: Dear Ann", "Body: Dear Ann"),
        ("[INTEROCEPTION] We open", "We open"),
        ("[happy] We open", "We open"),
        ("Hello <b", "Hello <b"),
        ("```python\nx", "```python\nx"),
        ("A stray ` tick", "A stray ` tick"),
        (f"```\n{TAG}", f"```\n{TAG}"),
        (f"Use `{TAG}` here", f"Use `{TAG}` here"),
        (f"{TAG} Hi", "Hi"),
    ],
)
def test_only_what_could_be_a_tag_is_held_back(text, shown):
    assert "".join(map(IntentFilter().feed, text)) == shown


def test_plain_words_are_shown_and_spoken_as_they_come():
    stream = ReplyFilter(collect_emotions)
    for word in ["We", *[" go", ","] * 200]:
        assert stream.feed(word) == word
        assert stream.is_speaking
    assert stream.feed(" on ") == " on"
    assert stream.feed("[sad]") == ""
    assert not stream.is_speaking
    assert stream.close() == ""
    assert stream.name == "sad"


def test_the_intent_is_known_as_the_tag_closes_and_lasts_until_the_next_reply():
    stream = IntentFilter(["Bedside"])
    assert (stream.feed("<intent emotion=bedside"), stream.intent) == ("", None)
    assert (stream.feed(">"), stream.intent) == ("", "bedside")
    assert (stream.feed("Hi <"), stream.close(), stream.close(), stream.intent) == ("Hi", " <", "", "bedside")
    assert (stream.feed("Next"), stream.intent) == ("Next", None)


@pytest.mark.parametrize(
    "start",
    [
        *("", "<", "</intent", "</intent>", f"` {TAG}", f"```\n``` x```{TAG}", TAG),
        *("a [sad]", "<think>", "body: ", "[INTEROCEPTION]\nbody: a\nb"),
    ],
)
@pytest.mark.parametrize("filler", [" ", "\n", "`", "a", "- "])
def test_a_long_stream_is_not_kept(start, filler):
    stream, chunk = IntentFilter(), filler * (MAX_WAIT // 4)
    stream.feed(start)
    tracemalloc.start()
    for _ in range(40):
        stream.feed(chunk)
    kept = tracemalloc.take_snapshot().traces
    tracemalloc.stop()
    assert max((trace.size for trace in kept), default=0) < 4 * MAX_WAIT


def test_what_is_not_text_is_refused():
    assert "must be text" in problems(IntentFilter().feed, b"Hi")[0].message
    assert "list of names" in problems(IntentFilter, "bedside")[0].message
    assert "True or False" in problems(lambda: IntentFilter(emotions=["happy"]))[0].message


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        ("The ferry is in. You may board: it is free.", None),
        ("[happy] The ferry is in. You may board.", "happy"),
    ],
)
def test_a_common_reply_is_read_neither_line_by_line_nor_as_markdown(monkeypatch, reply, name):
    monkeypatch.delattr(RecitalFinder, "feed")
    monkeypatch.delattr(ProseSplitter, "feed")
    assert filter_reply(reply, collect_emotions()) == (reply.removeprefix("[happy] "), name, name)
