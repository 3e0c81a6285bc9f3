import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the cap does not hold.")
@pytest.mark.slow
def test_each_limit_refuses_under_a_memory_cap():
    command = [sys.executable, "-m", "tests.faults.limits"]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=300, check=False
    )
    assert done.returncode == 0, done.stderr
    assert {row.split(" | ")[1] for row in done.stdout.splitlines()} == {"refused"}, done.stdout
