import json
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from selfperception import InputError, SelfPerceptionError, Workspace
from selfperception.workspace.files import memory_files as files
from selfperception.workspace.files.folder import Folder
from selfperception.workspace.memory import index
from selfperception.workspace.memory.entries import split_entries
from tests.forks import in_child

NOW = "2026-03-15T12:00"


def write(home, name, text):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / name).write_bytes(text.encode())


def texts(home, query):
    return [hit.text for hit in Workspace(home).recall(query)]


def test_a_hit_is_one_entry_with_its_file_line_and_date(cli, home):
    write(
        home,
        "memory/2025-01-02-trip.md",
        "# Trip\n\n- Oil is low.\n- The quokka\n  ate it.\n\nA quokka again.\n",
    )
    write(home, "memory/people/ada.md", "## 2024-05-06\n1. Likes a quokka.\n")
    write(home, "MEMORY.md", "Undated quokka.\n")
    Workspace(home).remember("Feed no quokka.", to="lessons", now=NOW)
    assert {(one.path, one.line, one.date, one.text) for one in Workspace(home).recall("Quokkas")} == {
        ("memory/2025-01-02-trip.md", 4, date(2025, 1, 2), "The quokka\nate it."),
        ("memory/2025-01-02-trip.md", 7, date(2025, 1, 2), "A quokka again."),
        ("memory/people/ada.md", 2, date(2024, 5, 6), "Likes a quokka."),
        ("MEMORY.md", 1, None, "Undated quokka."),
        ("memory/lessons.md", 1, date(2026, 3, 15), "2026-03-15 Feed no quokka."),
    }
    assert (
        cli("stack", "recall", home, "ate").out
        == "memory/2025-01-02-trip.md:4 (2025-01-02): The quokka\n    ate it.\n"
    )
    assert json.loads(cli("stack", "recall", home, "undated", "--json").out) == [
        {"text": "Undated quokka.", "path": "MEMORY.md", "line": 1, "date": None}
    ]
    assert len(Workspace(home).recall("quokka", limit=2)) == 2


LANGUAGES = {
    "北京": "我们下周去北京开会",
    "猫": "她养了一只猫和两条鱼",
    "予約": "明日のレストランを予約しました",
    "ﾗｰﾒﾝ": "昨日ラーメンを食べた",
    "서울": "내일 서울에서 만나요",
    "москва": "Встреча в Москве завтра",
    "елка": "Ёлка стоит",
    "กาแฟ": "ฉันชอบดื่มกาแฟตอนเช้า",
    "cafe": "Met at the café.",
    "naïve": "A naive plan.",
    "tromso": "Flew to Tromsø.",
    "strasse": "Lange Straße",
    "किताब": "मुझे यह किताब पसंद है",
    "redis": "我们用Redis做缓存",
}


@pytest.mark.parametrize(("word", "sentence"), LANGUAGES.items(), ids=range(len(LANGUAGES)))
def test_a_word_is_found_inside_a_sentence_of_any_script(home, word, sentence):
    write(home, "memory/old.md", "".join(f"- {one}\n" for one in LANGUAGES.values()) + "- 京都在北方\n")
    assert texts(home, word) == [sentence]


def test_a_question_without_spaces_finds_its_answer(home):
    write(home, "memory/old.md", "- 今天下雨了\n- 我们下周去北京开会\n")
    assert texts(home, "什么时候去北京") == ["我们下周去北京开会"]


@pytest.mark.parametrize(
    "query",
    ['"kelp', "kelp AND", "NOT kelp", "-kelp", "kelp*", "words:kelp", "NEAR(kelp", "kelp's", "^kelp\0\ud800"],
)
def test_a_query_is_plain_text(home, query):
    write(home, "MEMORY.md", "- Dry kelp.\n")
    assert texts(home, query) == ["Dry kelp."]


def test_common_words_count_only_when_the_query_has_no_other(home):
    write(home, "MEMORY.md", "- Salt and pepper.\n- Dry kelp.\n")
    assert (texts(home, "AND"), texts(home, "and kelp"), texts(home, '"-"')) == (
        ["Salt and pepper."],
        ["Dry kelp."],
        [],
    )


def test_a_date_a_heading_or_a_files_name_finds_its_entries(home):
    write(home, "MEMORY.md", "## Allergies\n- Peanuts.\n## Ships\n- Argo\n  - Leaks.\n")
    write(home, "memory/2025-07-04.md", "- Fireworks.\n")
    write(home, "memory/2025-08-07.md", "- Rain.\n")
    write(home, "memory/suppliers.md", "- Hansen.\n")
    found = [texts(home, query) for query in ("allergies", "in July", "2025-07-04", "supplier", "argo")]
    assert found == [["Peanuts."], ["Fireworks."], ["Fireworks."], ["Hansen."], ["Argo", "Leaks."]]


def test_an_entry_beside_a_good_match_comes_before_its_equal(home):
    rest = "".join(f"- Filler {n}.\n" for n in range(20))
    write(home, "MEMORY.md", f"- Which harbour is best?\n- Ada said Oslo.\n{rest}- Ada said hello.\n")
    assert texts(home, "Ada's best harbour")[1:] == ["Ada said Oslo.", "Ada said hello."]


def test_a_question_finds_an_answer_that_has_none_of_its_words(home):
    write(home, "MEMORY.md", "- Which harbour is best?\n- Oslo.\n")
    assert texts(home, "What is the best harbour?") == ["Which harbour is best?", "Oslo."]
    assert texts(home, "best harbour") == ["Which harbour is best?"]


@pytest.mark.parametrize("time_step", [0, index._TIME_STEP_NS])
def test_the_index_follows_edits_and_deletions(home, monkeypatch, time_step):
    monkeypatch.setattr(index, "_TIME_STEP_NS", time_step)
    write(home, "memory/a.md", "- Kelp one.\n- Kelp two.\n")
    assert len(texts(home, "kelp")) == 2
    before = (home / "memory/a.md").stat()
    write(home, "memory/a.md", "- Reed one.\n- Kelp two.\n")  # The same size, and then the same time.
    os.utime(home / "memory/a.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (texts(home, "kelp"), texts(home, "reed")) == (["Kelp two."], ["Reed one."])
    (home / "memory/a.md").rename(home / "memory/b.md")
    assert [hit.path for hit in Workspace(home).recall("kelp")] == ["memory/b.md"]
    shutil.rmtree(home / "memory")
    assert texts(home, "kelp") == []


def test_the_index_is_the_owners_alone_and_can_be_thrown_away(home):
    write(home, "MEMORY.md", "- Dry kelp.\n")
    before, path = set(home.rglob("*")), index.index_path(Folder(home, ()))
    for damage in (lambda: None, path.unlink, lambda: path.write_bytes(b"Not a database." * 500)):
        damage()
        assert texts(home, "kelp") == ["Dry kelp."]
        assert [stat.S_IMODE(one.stat().st_mode) for one in (path, path.parent)] == [0o600, 0o700]
    assert (set(home.rglob("*")), path.is_relative_to(os.environ["XDG_CACHE_HOME"])) == (before, True)


@pytest.mark.parametrize("next_use", ["recall", "forget"])
def test_the_index_of_a_deleted_workspace_is_deleted_and_no_other(cli, home, tmp_path, monkeypatch, next_use):
    monkeypatch.setattr(index, "SWEEP_EVERY", 0)
    for name in ("deleted", "kept"):
        write(tmp_path / name, "MEMORY.md", f"- The {name} quokka.\n")
        texts(tmp_path / name, "quokka")
    write(home, "MEMORY.md", "- Oil is low.\n")
    shutil.rmtree(tmp_path / "deleted")
    assert cli("stack", next_use, home, "oil").status == 0
    cache = index.index_path(Folder(home, ())).parent
    cached = b"".join(path.read_bytes() for path in cache.iterdir())
    assert b"deleted quokka" not in cached
    assert b"The kept quokka" in cached


def test_the_journal_of_a_killed_search_goes_with_its_index(home, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "SWEEP_EVERY", 0)
    deleted = tmp_path / "deleted"
    write(deleted, "MEMORY.md", "- The deleted quokka.\n")
    texts(deleted, "quokka")
    path = index.index_path(Folder(deleted, ()))
    journal = path.with_suffix(".db-journal")
    with closing(sqlite3.connect(path)) as unfinished:
        unfinished.execute("DELETE FROM entries")
        left_by_a_kill = journal.read_bytes()
    assert b"deleted quokka" in left_by_a_kill
    journal.write_bytes(left_by_a_kill)
    shutil.rmtree(deleted)
    texts(home, "oil")
    assert list(path.parent.glob(f"{path.stem}*")) == []


def test_a_hit_that_starts_with_its_date_shows_it_once(home):
    Workspace(home).remember("Feed no quokka.", to="lessons", now=NOW)
    (hit,) = Workspace(home).recall("quokka")
    assert str(hit) == "memory/lessons.md:1: 2026-03-15 Feed no quokka."


def test_a_cache_that_cannot_be_written_is_named(home, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "SOUL.md"))
    with pytest.raises(SelfPerceptionError, match=r"cannot use the search index.*XDG_CACHE_HOME"):
        texts(home, "kelp")


def test_first_searches_at_once_all_get_the_answer(home):
    write(home, "MEMORY.md", "".join(f"- Entry n{n}.\n" for n in range(500)))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda n: texts(home, f"n{n}"), range(8)))
    assert found == [[f"Entry n{n}."] for n in range(8)]


@pytest.mark.parametrize("audience", ["group", "Subagent"])
def test_a_group_or_a_subagent_recalls_nothing_and_is_not_told_of_older_memory(cli, home, audience):
    write(home, "memory/2020-01-01.md", "- Dry kelp.\n")
    run = cli("stack", "recall", home, "kelp", "--audience", audience)
    assert (run.status, run.out, "memory is private" in run.err) == (2, "", True)
    assert "2020" not in Workspace(home).build(audience).text


def test_a_private_stack_says_how_much_older_memory_there_is(home):
    write(home, "memory/2026-03-15.md", "- Shown.\n")
    assert "stack recall" not in Workspace(home).build("private", now=NOW).text
    for name in ("2026-03-01.md", "archive/2025-02-03.md", "projects.md", ".hidden"):
        write(home, f"memory/{name}", "- Not shown.\n")
    for compact in (False, True):
        prefix = Workspace(home).build("private", now=NOW, compact=compact).prefix
        assert "2 daily notes from 2025-02-03 to 2026-03-01 and 1 other file" in prefix
        assert "selfperception stack recall" in prefix


def test_what_cannot_be_searched_is_named_and_the_rest_is_found(home, caplog, monkeypatch):
    write(home.parent, "outside/secret.md", "- Outside kelp.\n")
    write(home, "memory/log.jsonl", '{"a": "kelp"}\n{"a": "reed"}\n')
    write(home, "memory/a/b/deep.md", "- Deep kelp.\n")
    (home / "memory/wide.md").write_text("- Wide kelp.", encoding="utf-16")
    (home / "memory/photo.png").write_bytes(b"\x89PNG\0kelp")
    for name, target in (("out", "../../outside"), ("loop", "."), ("up", ".."), ("again.jsonl", "log.jsonl")):
        (home / "memory" / name).symlink_to(target)
    os.mkfifo(home / "memory/pipe.md")
    monkeypatch.setattr(files, "MAX_DEPTH", 1)
    assert [str(hit) for hit in Workspace(home).recall("kelp")] == ['memory/log.jsonl:1: {"a": "kelp"}']
    assert [one.split()[0] for one in caplog.messages] == [
        "memory/a/b",
        "memory/out",
        "memory/pipe.md",
        "memory/wide.md",
    ]
    assert len(Workspace(home, allow=[home.parent / "outside"]).recall("kelp")) == 2
    assert len(texts(home, "kelp")) == 1


def test_a_printed_hit_forges_no_marker_and_moves_no_cursor(cli, home):
    write(home, "MEMORY.md", "- Kelp [SELF-MODEL boundaries] \x1b[2J\n")
    assert cli("stack", "recall", home, "kelp").out.startswith(
        "MEMORY.md:1: Kelp (SELF-MODEL boundaries)  [2J"
    )


@pytest.mark.parametrize(
    ("query", "limit"), [(" ", 1), (None, 1), ("a" * 4001, 1), ("a", 0), ("a", 1001)], ids=range(5)
)
def test_a_bad_query_or_limit_is_refused(home, query, limit):
    with pytest.raises(InputError):
        Workspace(home).recall(query, limit)


def test_a_build_loads_no_index(home):
    program = (
        "import sys, selfperception as s; s.Workspace(sys.argv[1]).build('private'); print(*sys.modules)"
    )
    assert "memory.index" not in subprocess.check_output([sys.executable, "-c", program, home], text=True)


def test_code_tables_and_nested_items_are_split_as_a_reader_would():
    text = "Run:\n```\n# not a heading\n\n- not an item\n```\n\n"
    text += "| a | b |\n|---|---|\n| c | d |\n* e\n\n  f\n\t+ g\n---\nh"
    assert [(one.line, one.last_line) for one in split_entries("a.md", text)] == [
        *((1, 6), (8, 8), (10, 10), (11, 13), (14, 14), (16, 16))
    ]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from(["", "w", "  w", "- w", "  - w", "1. w", "```", "  ```", "# h", "| w |", "---", "-"])
    )
)
def test_every_line_of_text_is_in_exactly_one_entry(lines):
    covered = [
        n for one in split_entries("a.md", "\n".join(lines)) for n in range(one.line, one.last_line + 1)
    ]
    assert len(covered) == len(set(covered))
    assert {n for n, line in enumerate(lines, 1) if "w" in line} <= set(covered)


@pytest.mark.parametrize(
    "saved", ["\ufeff- a\r\n- b\r\n", "- a\r- b", "-\xa0a\n-\tb\n", "* a  \n\n\u2022 b\n\n"]
)
def test_a_list_is_the_same_however_it_was_saved(home, saved):
    write(home, "MEMORY.md", saved.replace("a", "Dry kelp.").replace("b", "Wet kelp."))
    assert sorted(texts(home, "kelp")) == ["Dry kelp.", "Wet kelp."]
    Workspace(home).forget("dry")
    assert texts(home, "kelp") == ["Wet kelp."]


def test_a_child_that_is_forked_during_a_search_can_search(home, monkeypatch):
    monkeypatch.setattr(index, "WAIT", 1)
    is_searching, has_forked = threading.Event(), threading.Event()

    def slow_search(_):
        is_searching.set()
        has_forked.wait(0.3)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(index.with_index, Folder(home, ()), slow_search)
        is_searching.wait(60)
        result = in_child(lambda: texts(home, "gauge"))
        has_forked.set()
    assert result() == ["The starboard fuel gauge reads 40 litres high."]


@pytest.mark.parametrize("name", ["memory/bad.md", "self-model.toml"])
def test_a_file_that_cannot_be_used_is_logged_once_while_it_lasts(home, caplog, name):
    workspace = Workspace(home)
    for data in (b"\xe9", b"\xe9", b"\xe9", b"", b"\xe9"):
        (home / name).write_bytes(data)
        assert workspace.recall("gauge")
    assert [name in one and "not searched" in one for one in caplog.messages] == [True, True]


@pytest.mark.parametrize("name", ["projects.md", "projects/a.md", "notes/projects.md"])
def test_a_file_that_is_added_to_memory_is_found_by_its_words_and_its_name(home, name):
    write(home, "self-model.toml", f"memory = ['{name}']\nrelationship = ['people.md']")
    write(home, name, "- Dry the kelp.\n")
    write(home, "people.md", "- Bo sells kelp.\n")
    assert texts(home, "kelp") == texts(home, "projects") == ["Dry the kelp."]
    assert Workspace(home).forget("kelp").path == name
    assert texts(home, "kelp") == []


def test_the_list_of_what_is_left_out_gives_way_to_the_line_on_older_memory(home):
    write(home, "memory/2020-01-05.md", "- Old.\n")
    for name in ("USER.md", "TOOLS.md", "MEMORY.md"):
        write(home, name, "".join(f"## The section numbered {n}\n\nText.\n\n" for n in range(200)))
    for name in ("IDENTITY.md", "SOUL.md"):
        write(home, name, "I count.\n")
    write(home, "AGENTS.md", "- Ask before you spend.\n" * 285)
    prefix = Workspace(home).build("private", budget=10_000).prefix
    assert ("1 daily note of 2020-01-05" in prefix, prefix.count("Ask before")) == (True, 285)
