"""Records a release's public surface in tests/releases, where tests hold every later change to it.

Run it once for each release: python -m tools.release_surface COMMIT
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]


def git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", "-C", ROOT, *arguments])


def record(commit: str, packages: list[str]) -> dict[str, dict[str, Any]]:
    """Runs today's recorder on the packages as they were at that commit."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["tar", "-x", "-C", scratch], input=git("archive", commit, *packages), check=True)
        folders = [*(Path(scratch, package).parent for package in packages), ROOT]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}
        command = [sys.executable, "-m", "tests.releases.surface"]
        return dict(json.loads(subprocess.check_output(command, cwd=scratch, env=environment)))


def as_text(commit: str, sections: dict[str, dict[str, Any]]) -> str:
    """JSON with one item on each line, so that a search for an item shows all that is recorded about it."""
    parts = [f'"commit": "{commit}"']
    for section, items in sections.items():
        lines = (f"  {json.dumps(name)}: {json.dumps(facts)}" for name, facts in sorted(items.items()))
        parts.append(f'"{section}": {{\n' + ",\n".join(lines) + "\n}")
    return "{\n" + ",\n".join(parts) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    try:
        commit = git("rev-parse", "--verify", f"{parser.parse_args().commit}^{{commit}}").decode().strip()
    except subprocess.CalledProcessError:
        parser.error("that is not a commit of this repository")
    project = tomllib.loads(git("show", f"{commit}:pyproject.toml").decode())
    file = ROOT / f"tests/releases/{project['project']['version']}.json"
    if file.exists():
        raise SystemExit(f"{file} exists, and the record of a release never changes.")
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    file.write_text(as_text(commit, record(commit, packages)), encoding="utf-8")


if __name__ == "__main__":
    main()
