"""The gate beside `semgrep scan` in both its modes, on the same rules and files. Run it with `make bench`."""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from avatar_safety.engine import find_semgrep
from avatar_safety.ruleset import EVERYWHERE, FOLDER, semgrep_rules

# Twelve of these make a file of about 80 lines.
PYTHON = """
def load_{n}(session, names):
    rows = [session.get("crew/" + name) for name in names if name != "skip{n}"]
    log.info("loaded %s rows", len(rows))
    return {{row["id"]: row.value * {n} for row in rows}}

"""
TYPESCRIPT = """
export async function load{n}(session: Session, names: string[]) {{
  const rows = await Promise.all(names.map((name) => session.get(`crew/${{name}}`)));
  console.info("loaded", rows.length);
  return rows.filter((row) => row["id"] !== {n});
}}
"""
VIOLATING = sorted(path for path in FOLDER.glob("capture-*") if path.suffix != ".yaml")

Findings = set[tuple[str, int]]


def write_tree(folder: Path, count: int, *, mentioning: bool) -> None:
    """One file in 20 is a fixture full of violations. `mentioning` makes the gate parse the rest too."""
    folder.mkdir()
    for n in range(count):
        if n % 20 == 0:
            fixture = VIOLATING[n // 20 % len(VIOLATING)]
            (folder / f"m{n}{fixture.suffix}").write_bytes(fixture.read_bytes())
            continue
        suffix, part, comment = (("py", PYTHON, "#"), ("ts", TYPESCRIPT, "//"))[n % 2]
        head = f"{comment} Takes no screenshot.\n" if mentioning else ""
        (folder / f"m{n}.{suffix}").write_text(head + "".join(part.format(n=n + k) for k in range(12)))


def timed(command: list[str], folder: Path) -> tuple[float, Findings]:
    start = time.perf_counter()
    output = json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout)
    seconds = time.perf_counter() - start
    if "findings" in output:
        return seconds, {(one["file"], one["line"]) for one in output["findings"]}
    return seconds, {(one["path"], one["start"]["line"]) for one in output["results"]}


def main() -> None:
    peer = [
        find_semgrep(),
        "scan",
        "--metrics=off",
        "--disable-version-check",
        "--json",
        "--config=../rules.json",
    ]
    commands = [peer, [*peer, "--experimental"], [sys.executable, "-m", "selfperception", "gate", "--json"]]
    print("\n| Files | semgrep | `--experimental` | Gate | Gate to default | Target | Findings | Lost |")
    print("|---|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        rules = [rule for rule in semgrep_rules() if rule["metadata"]["rule"] == EVERYWHERE]
        (Path(scratch) / "rules.json").write_text(json.dumps({"rules": rules}))
        for count, mentioning, rounds, target in (
            (20, False, 7, 0.5),
            (2000, False, 1, 1),
            (2000, True, 1, 1),
        ):
            folder = Path(scratch) / f"{count}-{mentioning}"
            write_tree(folder, count, mentioning=mentioning)
            runs = [[timed(command, folder) for command in commands] for _ in range(rounds)]
            default, quick, gate = (statistics.median(run[n][0] for run in runs) for n in range(3))
            *theirs, ours = (found for _, found in runs[0])
            print(
                f"| {count:,}{', all parsed' * mentioning} | {default:.2f} s | {quick:.2f} s | {gate:.2f} s "
                f"| {gate / default:.2f} | {target}: {'met' if gate / default <= target else 'missed'} "
                f"| {len(ours):,} | {len(set.union(*theirs) - ours)} of {len(theirs[0]):,} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
