import pytest

from selfperception import Crew


@pytest.fixture
def crew():
    with Crew.open(":memory:") as crew:
        crew.add("c", role="counselor")
        yield crew
