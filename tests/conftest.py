import io
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from selfperception.cli import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


class Run(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder, monkeypatch, capfdbinary):
    """Runs the command in this process, in an empty folder."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["selfperception", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as end:
            main()
        captured = capfdbinary.readouterr()
        return Run(end.value.code or 0, captured.out, captured.err.decode())

    return run
