import pytest

from tests.webhooks.receiving import receiving


@pytest.fixture
def hook(monkeypatch):
    with receiving(monkeypatch) as server:
        yield server
