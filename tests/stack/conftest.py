import shutil
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "workspace"


@pytest.fixture
def home(tmp_path):
    """A copy of the example workspace, with a folder for notes."""
    shutil.copytree(EXAMPLE, tmp_path / "home", copy_function=shutil.copy)
    (tmp_path / "home" / "memory").mkdir()
    return tmp_path / "home"
