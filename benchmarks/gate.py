"""The gate beside `semgrep scan`, on the same rules and files. Run it with `make bench`.

An argument sets the number of files.
"""

from __future__ import annotations

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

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
BROWSER_TEST = FOLDER / "browser-test.ts"

FILES = 100
ORDINARY_TARGET = 0.2
WORST_TARGET = 1

GATE = [sys.executable, "-m", "selfperception", "gate", "--json"]
SEMGREP_OPTIONS = ["scan", "--metrics=off", "--disable-version-check", "--json", "--config=../rules.json"]


class Run(NamedTuple):
    cpu_seconds: float
    findings: set[tuple[str, int]]


def write_repository(folder: Path, count: int, kind: str) -> None:
    folder.mkdir()
    for number in range(count):
        suffix, text = make_file(number, kind)
        (folder / f"m{number}{suffix}").write_text(text)


def make_file(number: int, kind: str) -> tuple[str, str]:
    """A file's suffix and text."""
    if kind == "browser tests" and number % 10 == 0:
        return ".spec.ts", BROWSER_TEST.read_text()
    if kind == "only violations":
        fixture = VIOLATING[number % len(VIOLATING)]
        return fixture.suffix, fixture.read_text()
    suffix, function, comment = ((".py", PYTHON, "#"), (".ts", TYPESCRIPT, "//"))[number % 2]
    text = "".join(function.format(n=number + offset) for offset in range(12))
    if kind == "words in each file":
        text = f"{comment} Runs no playwright, and takes no screenshot.\n{text}"
    return suffix, text


def measure_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], folder: Path) -> Run:
    before = measure_cpu()
    output = json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout)
    seconds = measure_cpu() - before
    if "findings" in output:
        return Run(seconds, {(finding["file"], finding["line"]) for finding in output["findings"]})
    return Run(seconds, {(result["path"], result["start"]["line"]) for result in output["results"]})


def compare(scratch: Path, count: int, kind: str, target: float) -> None:
    folder = scratch / f"{count} {kind}"
    write_repository(folder, count, kind)
    peer = run([find_semgrep(), *SEMGREP_OPTIONS], folder)
    ours = run(GATE, folder)
    ratio = ours.cpu_seconds / peer.cpu_seconds
    verdict = "met" if ratio <= target else "MISSED"
    lost = peer.findings - ours.findings
    print(
        f"| {count:,}, {kind} | {peer.cpu_seconds:.2f} s | {ours.cpu_seconds:.2f} s | {ratio:.2f} "
        f"| {target}: {verdict} | {len(lost)} of {len(peer.findings):,} |",
        flush=True,
    )


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else FILES
    print("\n| Files | semgrep's CPU time | The gate's | Ratio | Target | semgrep's findings lost |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        rules = [rule for rule in semgrep_rules() if rule["metadata"]["rule"] == EVERYWHERE]
        (scratch / "rules.json").write_text(json.dumps({"rules": rules}))
        compare(scratch, count, "browser tests", ORDINARY_TARGET)
        compare(scratch, count, "words in each file", WORST_TARGET)
        compare(scratch, count, "only violations", WORST_TARGET)


if __name__ == "__main__":
    main()
