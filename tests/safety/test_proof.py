import pytest

from tools.proof import problem_of

HEAD = "Caught by: test_another_agents_snapshot_is_refused\n\n"
NEW_FILE = "--- /dev/null\n+++ b/{}\n@@ -0,0 +1 @@\n+{}\n"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (HEAD + "--- a/LICENSE\n+++ b/LICENSE\n@@ -1 +1 @@\n-Gone\n+Here\n", "no longer applies"),
        (HEAD + NEW_FILE.format("harmless.py", "x = 1"), "does not catch it"),
        (HEAD + NEW_FILE.format("conftest.py", "broken("), "does not catch it"),
        (NEW_FILE.format("harmless.py", "x = 1"), "has no line"),
    ],
    ids=["stale", "harmless", "broken", "unnamed"],
)
@pytest.mark.slow
def test_a_patch_that_proves_nothing_is_a_failure(tmp_path, text, fault):
    patch = tmp_path / "rule-7-example.patch"
    patch.write_text(text)
    assert fault in problem_of(patch)
