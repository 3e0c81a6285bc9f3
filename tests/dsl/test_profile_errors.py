import json
import pickle

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from avatar_dsl.traits import TRAITS
from selfperception import AppearanceProfile, InputError, load_profile, parse_profile
from tests.examples import COUNSELOR, NOW, PROBOS_PROFILE, damaged, problems, record


def test_an_error_gives_place_caret_and_suggestion(folder):
    (folder / "counselor.dsl").write_text("\n\nhair { style: ponytale }\n")
    (problem,) = problems(load_profile, "counselor.dsl")
    assert str(problem) == (
        'counselor.dsl:3:15: unknown hair style "ponytale"\n'
        "  hair { style: ponytale }\n"
        "                ^^^^^^^^\n"
        f'  Did you mean "ponytail"? One of: {", ".join(TRAITS["hair.style"].values)}.'
    )


@pytest.mark.parametrize(
    ("text", "places"),
    [
        (
            "hair { style: x }\nbody { hieght_cm: 1  type: }\noutfit.accents: red, nope",
            [(1, 15), (2, 8), (2, 22), (3, 22)],
        ),
        ('{"hair": {"style": "x"},\n "outfit": {"accents": ["red", 5]}}', [(1, 20), (2, 32)]),
        ("hair:\n  style: x\nface:\n  warmth: 7\n  jw: soft", [(2, 10), (4, 11), (5, 3)]),
    ],
)
def test_one_run_reports_every_invalid_value(text, places):
    assert [(problem.line, problem.column) for problem in problems(parse_profile, text)] == places


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hairr { style: bun }", 'Did you mean "hair"?'),
        ("style: bun", 'Did you mean "hair.style" or "headwear.style" or "outfit.style"?'),
        ("hair_style: bun", 'Did you mean "hair.style"?'),
        ("hair: long", "hair is a group of keys"),
        ("hair.style: bun\u200b", r'"bun\u200b"'),
        ("face.warmth: nan", "warmth is NaN"),
        ('{"face": {"warmth": NaN}}', "warmth is NaN"),
        ("face:\n  warmth: .inf", "warmth is infinite"),
        ('{"face": {"warmth": true}}', "must be a number, not true"),
        ("face.warmth: 0,8", "Write decimals with a point."),
        ("body.height_cm: 139.9", "height_cm 139.9 is out of range"),
        ('{"body": {"height_cm": ' + "9" * 5000 + "}}", "height_cm is infinite"),
        ("hair.style: bun\nhair { Style: bun }", "hair.style is set twice"),
        ("hair { color: red  color_hsl: [1, 2, 3] }", "hair.color is set twice"),
        ('{"hair": {"style": "bun", "style": "long"}}', "hair.style is set twice"),
        ("hair:\n  style: bun\n  style: long", "hair.style is set twice"),
        ("hair.color: 3b2a20", "Did you mean #3b2a20?"),
        ("hair.color: dark brwon", 'Did you mean "dark brown"?'),
        ("hair.color: dark brown (#3b2a2)", "3 or 6 digits"),
        ("kept.face.eyes: round", 'unknown key "kept.face.eyes"'),
        ("kept: bun", "kept is a group of keys"),
        ("hair.style: bun  kept { hair.style: long }", "hair.style is set twice"),
        ("hair.color: #12345", "3 or 6 digits"),
        ("hair.color: rgb(0, 0, 256)", 'blue "256" is out of range'),
        ("outfit.accents: red, red, red, red, red", "at most 4"),
        ("outfit.accents: gold #fff", "an accent or a comment?"),
        ("outfit.accents: gold, #ggg", "an accent or a comment?"),
        ("outfit.accents:\n #ffd700\n #ffffff\n", "an accent or a comment?"),
        ("outfit.accents: [\n #ffd700\n #ffffff\n]", "an accent or a comment?"),
        ("outfit:\n  accents: gold #ffffff", "Put a comma between colours."),
        ("hair:\n  color: #3b2a2g", "3 or 6 digits"),
        ("hair.color_hsl: (30, 40, 30)", "A list is written [30, 40, 30]"),
        ('{"agent_id": "a", "hair_style": "bun"}', '"hair_style" is in the wrong place'),
        ('{"appearance": {"avatar_dsl": {"hair": {}}}}', '"avatar_dsl" is in the wrong place'),
        (f'notes: "{"x" * 281}"', "The limit is 280."),
        ("hair { style: long\nbody { type: slim }", '1:6: this "{" is never closed'),
        ("outfit { accents: [gold, red }", '1:19: this "[" is never closed'),
        ("hair { style long }", 'Did you mean "style: long"?'),
        ('hair { "style": bun }', "A key takes no quotes"),
        ('notes: "abc', "this quote is never closed"),
        ("// mine\nhair.style: bun", 'A comment starts with "#".'),
        ('{"hair": {"style": "bun"}', "the JSON ends too early"),
        ("body:\n\ttype: slim\n  height_cm: 170", "Indent with spaces only."),
        (json.dumps(NOW), "this is telemetry, not a profile"),
        ('{"agent_id": "a", "apperance": {}}', 'Did you mean "appearance"?'),
        ('{"agent_id": "a", "hair": {"style": "bun"}}', '"hair" is in the wrong place'),
    ],
    ids=lambda text: text[:40],
)
def test_a_refusal_names_its_cause(text, cause):
    (problem,) = problems(parse_profile, text)
    assert cause in str(problem)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("p.dsl", b'hair.style: bun\nnotes: "caf\xe9"', "p.dsl:2: not UTF-8 text: byte 0xe9"),
        ("p.dsl", "hair.style: bun".encode("utf-16"), "not UTF-8 text"),
        ("p.json", b"", "the file is empty"),
        ("p.dsl", b"#" * (64 * 1024 + 1), "the limit for a profile is 64 KiB"),
        ("p.json", b"[" * 60_000, "nested more than 32 levels"),
        ("p.json", b'["\n", ' + b"[" * 60_000, "nested more than 32 levels"),
        ("p.json", b'{"notes": "a\nb", "hair": {"style": "x"}}', "p.json:2:23: unknown hair style"),
        ("p.yaml", b"[" * 60_000, "nested more than 32 levels"),
        ("p.yaml", b"hair: &a [*a]", "Does an alias refer to itself?"),
        ("p.yaml", b"hair: !!python/object/apply:os.getcwd []", "hair is a group of keys"),
        (
            "p.yaml",
            b"a0: &a0 [x, x]\n"
            + b"".join(b"a%d: &a%d [*a%d, *a%d]\n" % (n + 1, n + 1, n, n) for n in range(25)),
            "aliases expand to more than 40,000 values",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_a_profile_is_refused(folder, name, data, cause):
    (folder / name).write_bytes(data)
    assert cause in str(problems(load_profile, name)[0])


def test_a_profile_of_exactly_the_limit_is_read():
    assert parse_profile("hair.style: bun #".ljust(64 * 1024, "x")).hair.style == "bun"


@pytest.mark.parametrize(("path", "cause"), [("absent.dsl", "No such file"), (".", "it holds no pictures")])
def test_a_path_that_cannot_be_read_is_named(folder, path, cause):
    (problem,) = problems(load_profile, path)
    assert problem.source == path
    assert cause in problem.message


def test_a_file_of_another_kind_does_not_fill_the_screen():
    found = problems(parse_profile, "".join(f"key{n}: 1\n" for n in range(500)))
    assert len(found) == 31
    assert found[-1].message == "stopped after 30 problems"


def test_a_message_cannot_move_the_cursor():
    (problem,) = problems(parse_profile, 'hair.style: "\x1b[2J"')
    assert "\x1b" not in str(problem)


def test_an_error_can_cross_processes():
    error = InputError(*problems(parse_profile, "hair.style: x"))
    assert pickle.loads(pickle.dumps(error)).problems == error.problems


@settings(max_examples=600)
@given(st.sampled_from([COUNSELOR, json.dumps(record()), yaml.safe_dump(PROBOS_PROFILE)]).flatmap(damaged))
@pytest.mark.slow
def test_damaged_text_gives_a_profile_or_our_error(text):
    try:
        result = parse_profile(text)
    except InputError as error:
        result = str(error)
    assert isinstance(result, AppearanceProfile) or result.startswith("<text>")
