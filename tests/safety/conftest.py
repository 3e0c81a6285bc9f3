import os
import re

import pytest

from avatar_safety import gate
from avatar_safety.pieces import Unreadable, read_pieces
from avatar_safety.report import Finding, Unsearched
from avatar_safety.scan import Scan
from avatar_safety.source import JAVASCRIPT, PYTHON, read_source
from tests.safety.cases import git, write


def scan_without_semgrep(files, projection, requirements):
    found = Scan("0")
    for path in files:
        try:
            pieces = read_pieces(path, holds_requirements=path in requirements)
        except Unreadable as error:
            found.unsearched.append(Unsearched(path, str(error)))
            continue
        if pieces is None:
            continue
        found.searched.add(path)
        if path in projection:
            found.projection_code.add(path)
        for number, row in enumerate(read_source(path).split("\n"), start=1):
            if "grab(" in row:
                found.findings.append(Finding(path, number, "capture-api", "`grab` captures.", 5, "grab"))
            if "grabber" in row:
                check = "capture-package-declared"
                if path.suffix in PYTHON | JAVASCRIPT and re.match("import|from", row):
                    check = "capture-package-python"
                found.findings.append(Finding(path, number, check, "`grabber` captures.", 5, "grabber"))
    return found


@pytest.fixture
def made_up_rules(monkeypatch):
    """In place of semgrep, which is slow to start: the call `grab(` and the package `grabber` are banned."""
    monkeypatch.setattr(gate, "scan", scan_without_semgrep)


@pytest.fixture
def git_commit(folder, monkeypatch):
    """An empty repository on `main`. Gives a function that writes files and commits everything."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Builder")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "builder@example.com")

    def make(files, *trailers):
        write(folder, files)
        git("add", "-A")
        git("commit", "-m", "Change", "-m", "\n".join(trailers))

    git("init", "-b", "main")
    return make
