"""Secrets that are only in the history, and repositories that are out of the ordinary."""

import hashlib
from pathlib import Path

import pytest

from selfperception.review.consultation import committed, history
from tests.review.consultation.work import commit, git, section, user, write

TOKEN = "Qk29fjq8Lm3yXw7Tz"
BEFORE, BEGAN, AFTER = "2020-03-14T09:00:00Z", "2020-03-14T10:00:00Z", "2020-03-14T11:00:00Z"


def begin(*options):
    git("init", "-b", "main", *options)
    Path(".git/info/exclude").write_text("*.jsonl\n")
    commit("Earlier work", {"old.sql": "select 'earlier'\n"}, BEFORE)
    git("tag", "start")


@pytest.fixture
def packet(cli, folder):
    def dry_run(*options):
        session = write(folder / "s.jsonl", user("Build the shop.", timestamp=BEGAN))
        run = cli("consult", "--dry-run", "--transcript", session, *options)
        assert run.status == 0, run.err
        return run.out

    return dry_run


@pytest.mark.parametrize(
    ("line", "secret"), [(f'pay("{TOKEN}")', TOKEN), ('password = "zebra7stripes"', "zebra7stripes")]
)
def test_a_secret_that_came_and_went_in_a_long_range_is_not_sent(packet, monkeypatch, line, secret):
    monkeypatch.setattr(committed, "SEPARATE_DIFFS", 1)
    begin()
    commit("Pay", {"a.py": f"{line}\n", "AGENTS.md": f"Never write {secret} again.\n"})
    commit(f"Drop {secret}", {"a.py": "pay(key())\n"})
    text = packet()
    assert (secret in text, "Drop [REDACTED]" in text, "+pay(key())" in text) == (False, True, True)


@pytest.mark.parametrize("name", ["other/a.py", "web/dist/a.js", "web/long.py"])
def test_a_secret_that_is_removed_where_no_diff_is_sent_is_not_sent(packet, monkeypatch, name):
    begin()
    commit("Pay", {name: "filler line\n" * 7000 + f'pay("{TOKEN}")\n'})
    commit(f"Drop {TOKEN}", {name: None, "web/b.py": "pay(key())\n"})
    monkeypatch.chdir("web")
    assert "Drop [REDACTED]" in packet()


@pytest.mark.parametrize("separate_diffs", [0, 20])
def test_a_secret_that_a_merge_drops_is_not_sent(packet, monkeypatch, separate_diffs):
    monkeypatch.setattr(committed, "SEPARATE_DIFFS", separate_diffs)
    begin()
    git("checkout", "-b", "side")
    commit("Side", {"a.py": f'pay("{TOKEN}")\n'})
    git("checkout", "main")
    commit("Main", {"a.py": "pay(key())\n"})
    git("merge", "-X", "ours", "side", "-m", f"Drop {TOKEN}")
    text = packet()
    assert "Drop [REDACTED]" in text
    assert TOKEN not in text


def test_many_removed_checksums_do_not_hide_a_removed_secret(packet):
    begin()
    sums = "".join(f'"{hashlib.sha256(str(n).encode()).hexdigest()[:32]}"\n' for n in range(700))
    commit("Add", {"a.txt": sums, "z.py": f'pay("{TOKEN}")\n'})
    commit("Remove", {"a.txt": None, "z.py": "pay(key())\n"})
    assert '+pay("[REDACTED]")' in packet()


@pytest.mark.parametrize(
    "line",
    [
        "stripe: {}  # live",
        "login --as {} --quiet",
        'get("https://example.com/hook/{}?v=2")',
        "<value>{}</value>",
        "pay({});",
        'send("Use {}.")',
    ],
)
def test_a_removed_secret_is_found_wherever_it_stands_in_its_line(packet, line):
    begin()
    commit("Add", {"a.txt": f"{line.format(TOKEN)}\n"})
    commit("Remove", {"a.txt": "gone\n"})
    text = packet()
    assert (TOKEN in text, "+gone" in text) == (False, True)


def test_removed_names_and_commit_hashes_are_not_taken_for_secrets(packet):
    begin()
    code = "sha256_digest(base64_encoded, Float32Array, utf8ToBase64, x86_64_linux, i18n_v2_url)"
    commit("Add", {"a.py": f"{code}\n# See 9fceb02d0ae598e95dc970b74767f19372d61af8 for why.\n"})
    commit("Remove", {"a.py": "gone\n"})
    assert "[REDACTED]" not in section(packet(), "Diff of a.py")


def test_a_history_too_long_to_search_says_so(packet, monkeypatch):
    monkeypatch.setattr(history, "MAX_OUTPUT", 2000)
    begin()
    commit("Add", {"a.lock": "line\n" * 1000})
    assert "search for removed secrets" in section(packet(), "Left out")


def test_a_commit_from_a_slow_clock_hides_no_work(packet):
    begin()
    commit("First", {"a.sql": "first\n"}, AFTER)
    commit("Slow clock", {"b.sql": "second\n"}, BEFORE)
    text = packet()
    assert ("+first" in text, "+second" in text, "Earlier work" in text) == (True, True, False)


def test_an_old_commit_from_the_future_brings_no_old_work(packet):
    begin()
    commit("Fast clock", {"a.sql": "old\n"}, "2090-01-01T00:00:00Z")
    commit("Also old", {"b.sql": "old\n"}, BEFORE)
    commit("New", {"c.sql": "new\n"}, AFTER)
    text = packet()
    assert ("+new" in text, "+old" in text) == (True, False)


def test_commits_that_all_came_before_the_transcript_are_mentioned(packet):
    begin()
    assert "--since REF" in section(packet(), "Left out")


def test_a_shallow_clones_first_commit_is_not_sent_as_new_work(packet, folder, monkeypatch):
    begin()
    commit("One", {"a.sql": "one\n"}, AFTER)
    commit("Two", {"b.sql": "two\n"}, AFTER)
    git("clone", "--depth=2", "--no-tags", folder.as_uri(), "clone")
    monkeypatch.chdir("clone")
    text = packet()
    assert ("+two" in text, "select 'earlier'" in text) == (True, False)
    assert "shallow" in section(text, "Left out")


@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
def test_an_empty_file_is_no_copy_of_an_empty_file_of_secrets(packet, hashes):
    begin(f"--object-format={hashes}")
    commit("Scaffold", {".env": "", "a.py": ""})
    commit("Fill", {"a.py": "work\n"})
    assert "+work" in packet()


def test_a_subject_that_looks_like_a_signature_is_kept(packet):
    begin()
    commit("group-by: sort in memory\n\nReviewed-by: CI")
    text = packet()
    assert ("group-by: sort in memory" in text, "Reviewed-by" in text) == (True, False)


def test_commits_that_git_cannot_read_are_not_passed_over_in_silence(packet):
    begin()
    commit("One", {"a.sql": "one\n"})
    commit("Two", {"b.sql": "two\n"})
    tree = history.git(Path(), "rev-parse", "HEAD~1^{tree}").decode().strip()
    Path(".git/objects", tree[:2], tree[2:]).unlink()
    assert "git could not read" in section(packet(), "Left out")
