import io
import json

from selfperception.review.transcripts import records

LARGE = "x" * records.CHUNK


def is_linked(items):
    return records.is_linked_list("list.json", io.BytesIO(json.dumps(items).encode()), start=1)


def test_one_large_message_is_enough_to_tell_a_plain_list(monkeypatch):
    parsed = []
    monkeypatch.setattr(records, "parsed", lambda line: parsed.append(line) or json.loads(line))
    assert not is_linked([{"role": "user", "content": LARGE}] * 3)
    assert len(parsed) == 1


def test_a_large_record_without_links_does_not_hide_the_linked_ones():
    assert is_linked([{"type": "summary", "summary": LARGE}, {"type": "user", "parentUuid": None}])
