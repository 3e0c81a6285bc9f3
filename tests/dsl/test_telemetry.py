import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatar_dsl.snapshot import disagreements
from selfperception import AvatarTelemetrySnapshot, InputError, load_snapshot, parse_profile, parse_snapshot
from tests.examples import NOW, damaged, diff, nested, problems, record, stream

BLOCKED = diff(current_signals={"working_state": "blocked"}, mouth_active=False)


def state(snapshot):
    return tuple(snapshot.model_dump(exclude={"agent_id", "dsl_summary"}).values())


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(NOW),
        "\ufeff" + json.dumps(NOW, indent="\t").replace("\n", "\r\n"),
        json.dumps(NOW, indent=2).replace("\n}", ", // the end\n};\n\n"),
        f"```json\n{json.dumps(NOW, indent=2)}\n```",
        json.dumps([NOW], indent=2),
        '{"ts": 1, "snap":\n' + json.dumps(NOW) + "}",
        json.dumps(NOW).encode(),
        [NOW],
        '{"agentId": "counselor", "WORKING-STATE": "Responding", "mouth_active": "True",'
        ' "expression_resting": "Focussed", "modulation_rate": "0.97", "modulation_pitch": 1.05}',
    ],
)
def test_a_snapshot_is_read_however_it_was_saved(text):
    assert parse_snapshot(text) == AvatarTelemetrySnapshot(**NOW)


@pytest.mark.parametrize(
    "given",
    [
        nested(),
        nested(type="snapshot"),
        nested(added_by_a_later_release=1),
        {"ts": 1000.5, "snap": nested()},
    ],
)
def test_probos_snapshots_frames_and_rows_are_read(given):
    assert state(parse_snapshot(given)) == ("responding", True, "alert", 0.9, 1.1)


def test_what_a_degraded_snapshot_lacks_is_unknown():
    snapshot = parse_snapshot(nested(expression_resting=None, applied_modulation=None))
    assert state(snapshot) == ("responding", True, None, None, None)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n", ",\n"])
def test_the_last_state_of_a_stream_counts(line_end):
    text = stream(nested(), {"type": "ping"}, BLOCKED, {"type": "error", "reason": "slow"})
    assert state(parse_snapshot(text.replace("\n", line_end))) == ("blocked", False, "alert", 0.9, 1.1)


def test_a_diff_replaces_each_named_key_whole():
    snapshot = parse_snapshot(stream(nested(), diff(applied_modulation={"rate_factor": 2})))
    assert (snapshot.modulation_rate, snapshot.modulation_pitch) == (2, None)


def test_a_full_snapshot_forgets_what_came_before():
    later = {"agent_id": "counselor", "working_state": "idle", "mouth_active": False}
    assert state(parse_snapshot(stream(NOW, later))) == ("idle", False, None, None, None)


def test_a_recording_may_start_between_snapshots():
    assert parse_snapshot(stream(BLOCKED, nested())).working_state == "responding"


def test_self_id_picks_one_agent_from_a_fleet_stream():
    text = stream(nested(), nested("scout", "idle"), BLOCKED, diff("scout", mouth_active=False))
    assert parse_snapshot(text, self_id="scribe_0").working_state == "blocked"
    assert state(parse_snapshot(text, self_id="scout"))[:2] == ("idle", False)
    assert "several agents: scout, scribe_0" in str(problems(parse_snapshot, text)[0])
    assert "another agent's" in str(problems(parse_snapshot, text, self_id="surgeon")[0])


def test_a_line_that_is_still_being_written_is_left_out(caplog):
    assert parse_snapshot(stream(nested(), BLOCKED)[:-20]).working_state == "responding"
    assert "<text>:2: the last line is unfinished" in caplog.text


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (NOW | {"modulation_rate": float("nan")}, "voice rate is NaN"),
        (NOW | {"modulation_rate": 0.09}, "voice rate 0.09 is out of range"),
        (NOW | {"modulation_pitch": 2.01}, "voice pitch 2.01 is out of range"),
        (NOW | {"working_state": "bloked"}, 'Did you mean "blocked"?'),
        (NOW | {"mouth_active": 2}, "Use true or false."),
        (NOW | {"agent_id": "a\n"}, "is not an agent id"),
        (NOW | {"agent_id": "a" * 129}, "is not an agent id"),
        (NOW | {"Mouth_Active": True}, "mouth_active is set twice"),
        (json.dumps(NOW).replace("_rate", "_rat"), 'Did you mean "modulation_rate"?'),
        (json.dumps(nested()).replace("rate_factor", "rate_facter"), 'Did you mean "rate_factor"?'),
        (nested(applied_modulation={"rate": 0.9}), 'Did you mean "rate_factor"?'),
        (json.dumps(nested()).replace("expression_resting", "expression"), '"expression_resting"?'),
        (nested(current_signals={}), "the working state is missing"),
        ({"agent_id": "a", "mouth_active": True}, "working_state is missing"),
        (nested(type="snapshop"), 'Did you mean "snapshot"?'),
        (record(), "this is a profile, not telemetry"),
        ("agent_id: a\nworking_state: idle", "this is not JSON"),
        ("", "it holds no snapshot"),
        (stream(BLOCKED), "diffs, but no snapshot"),
        (stream(nested(), diff(mouth_active="maybe")), "<text>:2:"),
        (stream(NOW) + '{"agent_id": "coun\n' + stream(NOW), "<text>:2:"),
        (stream(NOW, {"type": "ping", "pad": "x" * 65_536}), "<text>:2: too large"),
        ("{\n" + " \n" * 40_000 + "}", "too large"),
        ("[" * 60_000, "nested more than 32 levels"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_refusal_names_its_cause(given, cause):
    (problem,) = problems(parse_snapshot, given)
    assert cause in str(problem)


def peak_memory(path):
    tracemalloc.start()
    try:
        load_snapshot(path, self_id="scribe_0")
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_long_stream_takes_no_more_memory_than_a_short_one(folder):
    for name, count in (("short", 500), ("long", 3000)):
        others = (nested(f"agent{n}") for n in range(count))
        (folder / name).write_text(stream(nested(), *others, BLOCKED), newline="\r\n")
    assert load_snapshot("long", self_id="scribe_0").working_state == "blocked"
    assert peak_memory("long") < peak_memory("short") + 100_000


def test_a_runtime_that_draws_something_else_is_noticed():
    summary = {"body_type": "slim", "hair_style": "bun", "primary_color": "#2A4A6A", "color_palette_hint": ""}
    snapshot = parse_snapshot(nested(dsl_summary=summary))
    assert disagreements(snapshot, parse_profile("body.type: slim")) == [
        'the runtime draws hair.style as "bun", but the profile has "medium"'
    ]


@pytest.mark.parametrize("style", ["medium", "bun"])
def test_a_runtime_that_draws_a_trait_that_the_kind_lacks_is_noticed(style):
    snapshot = parse_snapshot(nested(dsl_summary={"hair_style": style}))
    assert disagreements(snapshot, parse_profile("body.kind: fox")) == [
        f'the runtime draws hair.style as "{style}", but a fox has none'
    ]


@settings(max_examples=500)
@given(st.sampled_from([json.dumps(NOW, indent=1), stream(nested(), BLOCKED)]).flatmap(damaged))
def test_damaged_text_gives_a_snapshot_or_our_error(text):
    try:
        result = parse_snapshot(text)
    except InputError as error:
        result = str(error)
    assert isinstance(result, AvatarTelemetrySnapshot) or result.startswith("<text>")
