"""Show that each rule's checks can fail: apply each violating patch to a copy of the tree, and run them."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[1]
PATCHES = ROOT / "safety" / "avatar_safety" / "rules" / "patches"
CHECKS = "tests/test_ad727_safety_constraints.py"
PATCHES_PER_RULE = 2

# Bytecode and .pytest_cache, which has the secret detector's rules, are copied to save compiling them again.
_NOT_COPIED = shutil.ignore_patterns(".git", ".venv", ".uv", ".hypothesis", ".mypy_cache", "dist")


def run_checks(patch: Path | None, *selected: str) -> subprocess.CompletedProcess[str]:
    """pytest's result on a patched copy, or git's if the patch does not apply."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(ROOT, Path(scratch) / "tree", ignore=_NOT_COPIED)
        folders = os.pathsep.join(str(copy / name) for name in (".", "dsl", "renderer", "safety"))
        environment = os.environ | {"PYTHONPATH": folders, "GIT_CEILING_DIRECTORIES": scratch}
        steps = []
        if patch:
            steps.append(["git", "apply", str(patch)])
        steps.append([sys.executable, "-m", "pytest", "-q", "--tb=line", *selected])
        for step in steps:
            result = subprocess.run(
                step, cwd=copy, env=environment, capture_output=True, text=True, check=False
            )
            if result.returncode:
                break
        return result


def problem_of(patch: Path) -> str | None:
    """Why the patch proves nothing, or None if the test that it names catches it."""
    test_name = re.search(r"^Caught by: (\w+)$", patch.read_text(encoding="utf-8"), re.MULTILINE)
    if not test_name:
        return 'it has no line "Caught by: TEST"'
    result = run_checks(patch, f"{CHECKS}::TestRule{_rule_number(patch)}::{test_name[1]}")
    if result.args[0] == "git":
        return f"it no longer applies: {result.stderr.strip()}"
    # A test that crashes on a broken patch has not noticed a violation.
    if result.returncode == 1 and re.search(
        r": (?:assert |AssertionError|Failed: DID NOT RAISE)", result.stdout
    ):
        return None
    return f"{test_name[1]} does not catch it:\n{result.stdout[-1500:]}{result.stderr[-500:]}"


def _rule_number(patch: Path) -> int:
    return int(patch.name.split("-")[1])


def main() -> None:
    patches = sorted(PATCHES.glob("rule-*.patch"))
    counts = Counter(map(_rule_number, patches))
    for rule in range(1, 8):
        if counts[rule] < PATCHES_PER_RULE:
            sys.exit(f"Rule {rule} has fewer than {PATCHES_PER_RULE} violating patches.")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        unpatched = pool.submit(run_checks, None, CHECKS)
        problems = list(pool.map(problem_of, patches))
    if unpatched.result().returncode:
        sys.exit(f"The checks fail with no patch:\n{unpatched.result().stdout}")
    for patch, problem in zip(patches, problems, strict=True):
        print(f"{patch.stem}: {problem or 'caught'}")
    print(f"{problems.count(None)} of {len(patches)} violating patches were caught.")
    sys.exit(any(problems))


if __name__ == "__main__":
    main()
